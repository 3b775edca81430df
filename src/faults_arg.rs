//! The option that says how many forfeits are too many, and the ending of a test that has them.

use std::path::Path;

use kingrace_arena::stats::FaultLimit;

use crate::exit::Failure;

#[derive(clap::Args)]
pub(crate) struct FaultsArg {
    /// Give no verdict once a player has forfeited 3 games and over this share; 100 allows any
    #[arg(long, value_name = "PERCENT", default_value_t, allow_negative_numbers = true)]
    pub(crate) max_faults: FaultLimit,
}

/// The failure of a test whose games are in `games_file`. `alarm` says who forfeited.
pub(crate) fn no_verdict(alarm: &str, games_file: &Path) -> Failure {
    Failure::broken(format_args!(
        "no verdict: {alarm}\nMend the engine or give it more time, and delete {games_file:?} to \
         play afresh. --max-faults PERCENT allows more forfeits."
    ))
}
