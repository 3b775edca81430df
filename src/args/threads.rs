//! The `--threads` flag.

use clap::builder::RangedU64ValueParser;
use kingrace_arena::{MAX_THREADS, all_cores};

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct ThreadsArg {
    /// How many threads work at once [default: all cores]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    pub(crate) threads: Option<usize>,
}

impl ThreadsArg {
    pub(crate) fn count(self) -> usize {
        self.threads.unwrap_or_else(all_cores)
    }
}
