//! The flags of the test that ends a tuning.

use clap::{Arg, value_parser};
use kingrace_arena::{MAX_ROUNDS, MoveLimits};
use kingrace_openings::Openings;
use kingrace_tuner::Gate;

use super::shared::MAX_NODES;
use crate::args::SprtArgs;
use crate::exit::Failure;

#[derive(clap::Args)]
#[command(mut_args(always_tested))]
pub(super) struct GateArgs {
    #[command(flatten)]
    sprt: SprtArgs,
    /// End the test after this many pairs: undecided, unless they show a loss
    #[arg(long, value_name = "N", default_value_t = Gate::DEFAULT_PAIRS)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_ROUNDS))]
    gate_pairs: u64,
    /// Test at this many nodes a move [default: the limits of the tuning]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_NODES))]
    gate_nodes: Option<u64>,
    /// Skip the test, and exit 0 when the tuning has finished
    #[arg(long, conflicts_with_all = ["sprt", "alpha", "beta", "sprt_model", "gate_pairs", "gate_nodes"])]
    no_verify: bool,
}

fn always_tested(flag: Arg) -> Arg {
    let help = "Test whether the result leads the start by ELO1 rather than by ELO0";
    SprtArgs::always(flag, Gate::DEFAULT_BOUNDS, help)
}

impl GateArgs {
    pub(super) fn gate(&self, openings: Option<Openings>) -> Result<Option<Gate>, Failure> {
        let sprt = self.sprt.sprt()?.filter(|_| !self.no_verify);
        let limits = self.gate_nodes.map(MoveLimits::nodes);
        Ok(sprt.map(|sprt| Gate { sprt, pairs: self.gate_pairs, limits, openings }))
    }
}
