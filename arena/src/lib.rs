//! Seeded, parallel matches and their statistics for kingrace.

pub mod clock;
pub mod games;
pub mod pgn;
pub mod stats;
#[doc(hidden)]
pub mod store;
pub mod uci;

mod adjudication;
mod digest;
mod held;
mod player;
mod precision;
mod referee;
mod run;
mod stop;
mod workers;

pub use adjudication::{Adjudication, DrawRule, ResignRule, RuleError};
pub use player::{MoveLimits, PlayerSpec, SpecError, StartError};
pub use precision::games_for_precision;
pub use referee::{MAX_PLIES, MoveNote, PlayedGame, Rules};
#[cfg(fuzzing)]
pub use run::read_queue;
pub use run::{
    DEFAULT_SEED, Format, MAX_PLAYERS, MAX_ROUNDS, MAX_SHARDS, Manifest, Merge, MergeError,
    Observer, ObserverError, Progress, Run, RunEnd, RunError, RunOutcome, Session, Shard,
    ShardError, ShardProgress, Slurm, SlurmError,
};
pub use stop::Stop;
pub use workers::{MAX_THREADS, all_cores};
#[doc(hidden)]
pub use workers::{PairJob, Workers, thread_pool};
