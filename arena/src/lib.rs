//! Seeded, parallel matches and their statistics for kingrace.

#![warn(clippy::missing_errors_doc)]

pub mod clock;
#[doc(hidden)]
pub mod count;
pub mod games;
pub mod messages;
pub mod pgn;
#[doc(hidden)]
pub mod platform;
pub mod recorded;
pub mod stats;
#[doc(hidden)]
pub mod store;
pub mod uci;

mod adjudication;
mod digest;
mod error;
mod held;
mod identity;
mod limits;
mod manifest;
mod move_limits;
mod player;
mod precision;
mod referee;
mod revision;
mod rules;
mod run;
mod run_files;
mod sampling;
mod schedule;
mod session;
mod spec;
mod stop;
mod stored_variant;
mod workers;

pub use adjudication::{Adjudication, DrawRule, ResignRule, RuleError};
pub use error::{MergeError, ObserverError, RunError, SlurmError};
pub use games::MoveNote;
pub use identity::{Build, Inputs, PlayerIdentity};
pub use limits::{MAX_PLAYERS, MAX_PLIES, MAX_ROUNDS, MAX_SHARDS, MAX_THREADS};
pub use manifest::Manifest;
pub use move_limits::MoveLimits;
pub use player::{NoMove, Player, Reply, StartError, Turn};
pub use precision::games_for_precision;
pub use referee::PlayedGame;
pub use revision::{Pins, Revision};
pub use rules::Rules;
#[doc(hidden)]
pub use run::growing;
#[cfg(fuzzing)]
pub use run::read_queue;
pub use run::{
    DEFAULT_SEED, Merge, NewDefault, Observer, Progress, Run, RunEnd, RunOutcome, ShardProgress,
    Stage, Tap, WorkerPool,
};
pub use run_files::RunFiles;
pub use schedule::{Format, Shard, ShardError};
pub use session::{Output, Scheduling, Session, Slurm};
pub use spec::{PlayerSpec, Roster, SpecError, StaticEvaluator};
pub use stop::Stop;
pub use workers::{all_cores, thread_pool};
