//! What a run tells its caller while it goes.

use std::path::Path;

use super::Manifest;
use crate::games::GameRecord;
use crate::referee::PlayedGame;
use crate::stats::{Sample, SprtState};

/// Follows a run, on the thread that started it.
pub trait Observer {
    /// The games go to this file instead of the session's, as [`Session::may_move`] allows.
    ///
    /// [`Session::may_move`]: crate::Session::may_move
    fn moved(&mut self, _path: &Path) {}

    /// The games file is locked and is this run's. No game has been reported yet.
    fn begin(&mut self, _manifest: &Manifest) -> Result<(), ObserverError> {
        Ok(())
    }

    /// The next game in schedule order, which the file already holds. `played` is `None` for a
    /// game that was reused or merged. An error ends the run.
    fn game(
        &mut self,
        _record: &GameRecord,
        _played: Option<&PlayedGame>,
    ) -> Result<(), ObserverError> {
        Ok(())
    }

    /// How far the run has come: about ten times a second, and once at the end.
    fn progress(&mut self, _progress: &Progress<'_>) {}

    /// Something that the user should hear, such as the number of a submitted job.
    fn notice(&mut self, _text: &str) {}
}

impl Observer for () {}

/// An observer's reason to end the run.
#[derive(Debug, thiserror::Error)]
#[error("{source}")]
#[non_exhaustive]
pub struct ObserverError {
    /// The cause.
    pub source: Box<dyn std::error::Error + Send + Sync>,
    /// Whether the request was at fault, rather than the machine or an engine.
    pub bad_input: bool,
}

impl ObserverError {
    /// The run cannot go on as it was asked for.
    pub fn bad_input(source: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self { source: source.into(), bad_input: true }
    }

    /// Something broke.
    pub fn broken(source: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self { source: source.into(), bad_input: false }
    }
}

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// Who plays, and how.
    pub manifest: &'a Manifest,
    /// The games so far, reused ones included.
    pub games: u64,
    /// Those that the file already held.
    pub reused_games: u64,
    /// The games of the whole run or shard, unless a test ends it sooner.
    pub planned_games: u64,
    /// The first player's pairs. In self-play, White's games.
    pub sample: &'a Sample,
    /// Where the test stands.
    pub sprt: Option<SprtState>,
    /// On a cluster, how the shards stand.
    pub shards: Option<ShardProgress>,
}

/// How the shards of a run on a cluster stand.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShardProgress {
    /// Their games, merged or not.
    pub games: u64,
    /// The shards at work.
    pub running: usize,
    /// Those in the queue.
    pub waiting: usize,
    /// Those that have finished or failed.
    pub ended: usize,
}
