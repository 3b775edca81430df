//! The option that says how many forfeits are too many.

use kingrace_arena::stats::FaultLimit;

#[derive(clap::Args)]
pub(crate) struct FaultsArg {
    /// Give no verdict once a player has forfeited 3 games and over this share; 100 allows any
    #[arg(long, value_name = "PERCENT", default_value_t, allow_negative_numbers = true)]
    pub(crate) max_faults: FaultLimit,
}
