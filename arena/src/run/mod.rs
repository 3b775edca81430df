//! The one run mechanism: a pair of games is a pure function of the manifest and the pair's index.
//!
//! So any thread or machine may play any pair, and a games file is always a prefix of its run.

mod earlier;
mod file;
pub mod growing;
mod ledger;
mod locked;
mod merge;
mod native;
mod notes_file;
mod observer;
mod outcome;
mod plan;
mod play;
mod pool;
mod recorded;
mod reuse;
mod scheduler;
mod scoreboard;
mod slurm;
mod vouch;
mod window;

pub use earlier::NewDefault;
pub use merge::Merge;
pub use observer::{Observer, Progress, ShardProgress, Stage, Tap};
pub use outcome::{RunEnd, RunOutcome};
pub use plan::{DEFAULT_SEED, Run};
pub use pool::WorkerPool;
#[cfg(fuzzing)]
pub use slurm::read_queue;

use crate::{RunError, Session};

impl Run {
    /// Starts the run in the session's file, or continues it there.
    ///
    /// # Errors
    /// As for [`Self::manifest`]; or a test has one player on both sides, the file holds another
    /// run or is in use, a player will not start, the disk fails, or the observer ends the run.
    /// The games so far are kept.
    pub fn play(
        &self,
        session: &Session,
        observer: &mut dyn Observer,
    ) -> Result<RunOutcome, RunError> {
        let Session { output, scheduling, slurm } = session;
        let stored =
            (!output.overwrite).then(|| self.as_stored(None, |_| output.path.clone())).flatten();
        let run = stored.as_ref().unwrap_or(self);
        match slurm {
            Some(slurm) => slurm.submit_or_serve(run, session, observer),
            None => {
                WorkerPool::new(scheduling.threads)?.play(run, Some(output), scheduling, observer)
            }
        }
    }
}
