//! A node count and the time it took, as `perft` and `bench` print them.

use std::time::Duration;

use serde::Serialize;

use crate::exit::Failure;
use crate::output;

#[derive(Serialize)]
pub(crate) struct Speed {
    nodes: u64,
    seconds: f64,
}

impl Speed {
    pub(crate) fn new(nodes: u64, time: Duration) -> Self {
        Self { nodes, seconds: time.as_secs_f64() }
    }

    pub(crate) fn print(&self, json: bool) -> Result<(), Failure> {
        if json {
            return output::print_json(self);
        }
        let Self { nodes, seconds } = self;
        let millions = *nodes as f64 / seconds.max(1e-9) / 1e6;
        output::print(format_args!(
            "{nodes} nodes in {seconds:.3} s ({millions:.2} million a second)"
        ))
    }
}
