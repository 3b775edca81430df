//! The largest runs and games.

/// The most players of a tournament.
pub const MAX_PLAYERS: usize = 100;

/// The most openings of a run.
pub const MAX_ROUNDS: u64 = 100_000_000;

/// The most shards of one run: what a Slurm job array holds by default.
pub const MAX_SHARDS: u32 = 1000;

/// The most threads that play at once.
pub const MAX_THREADS: usize = 1024;

/// The longest game that is ever played. One that gets this far is cut off unfinished.
pub const MAX_PLIES: u32 = 100_000;
