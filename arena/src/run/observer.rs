//! What a run tells its caller while it goes.

use std::path::Path;

use crate::games::GameRecord;
use crate::referee::PlayedGame;
use crate::stats::{Sample, SprtState};
use crate::{Manifest, ObserverError};

/// Follows a run, or a job of several, on the thread that started it.
pub trait Observer {
    /// The games go to this file instead of the session's, as [`Output::may_move`] allows.
    ///
    /// [`Output::may_move`]: crate::Output::may_move
    fn moved(&mut self, _path: &Path) {}

    /// The games file is locked and is this run's. No game has been reported yet.
    ///
    /// # Errors
    /// An error ends the run.
    fn begin(&mut self, _manifest: &Manifest) -> Result<(), ObserverError> {
        Ok(())
    }

    /// The next game in schedule order, which the file already holds. `played` is `None` for a
    /// game that was reused or merged.
    ///
    /// # Errors
    /// An error ends the run.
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

    /// A stage of a longer job begins.
    fn stage(&mut self, _stage: Stage<'_>) {}

    /// A stage that is not one run has come this far.
    fn advance(&mut self, _done: u64, _standing: &str) {}
}

/// A stretch of work with a progress bar of its own.
#[derive(Clone, Copy, Debug)]
pub struct Stage<'a> {
    /// Its name.
    pub title: &'a str,
    /// What it counts.
    pub unit: &'static str,
    /// The work that earlier sessions did.
    pub done: u64,
    /// All of its work, or 0 if that is not known.
    pub total: u64,
}

impl Observer for () {}

/// Shows each game of a run to `each`, and passes everything on to `observer`.
pub struct Tap<'a, F> {
    /// Hears of all that happens.
    pub observer: &'a mut dyn Observer,
    /// An error ends the run.
    pub each: F,
}

impl<F: FnMut(&GameRecord) -> Result<(), ObserverError>> Observer for Tap<'_, F> {
    fn moved(&mut self, path: &Path) {
        self.observer.moved(path);
    }

    fn begin(&mut self, manifest: &Manifest) -> Result<(), ObserverError> {
        self.observer.begin(manifest)
    }

    fn game(
        &mut self,
        record: &GameRecord,
        played: Option<&PlayedGame>,
    ) -> Result<(), ObserverError> {
        (self.each)(record)?;
        self.observer.game(record, played)
    }

    fn progress(&mut self, progress: &Progress<'_>) {
        self.observer.progress(progress);
    }

    fn notice(&mut self, text: &str) {
        self.observer.notice(text);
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
    /// The first player's pairs that were worth 0, ½, 1, 1½ and 2 points.
    pub pentanomial: [u64; 5],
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
