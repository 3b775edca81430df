//! The list of commands. Each has a file with its arguments and its `run`.

mod completions;
mod stats;

use crate::exit::{Exit, Failure};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Stats(stats::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<Exit, Failure> {
        match self {
            Self::Stats(args) => stats::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
