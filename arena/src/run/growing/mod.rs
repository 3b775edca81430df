//! Reads a run that another process is playing. It takes no lock and writes nothing.
//!
//! The pairs go through the run's own reader and scoreboard, so a test ends where the run ends it.

#![allow(missing_docs, clippy::missing_errors_doc, reason = "no other program uses these items")]

mod find;
mod part;
mod stamp;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use super::RunEnd;
use super::recorded::Mark;
use super::scoreboard::Scoreboard;
use crate::games::GameRecord;
use crate::stats::{FaultLimit, SprtState};
use crate::{Manifest, MergeError, RunError, Shard};
pub use find::{Found, FoundRun};
use part::{Bookmark, Part};
pub use stamp::Stamp;

/// A run's files, as far as they have been read.
pub struct GrowingRun {
    parts: Vec<Part>,
    bookmarks: Vec<Bookmark>,
    /// That of the whole run if the pairs count in order, and else that of a shard.
    manifest: Manifest,
    board: Scoreboard,
    is_behind: bool,
    outlived_fault_limit: bool,
}

/// Where a pair can be read again.
#[derive(Clone, Copy, Debug)]
pub struct PairPlace {
    part: usize,
    mark: Mark,
}

/// Why a reading stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// The files hold no more that counts.
    CaughtUp,
    /// Its time ran out.
    Behind,
    /// A file was written anew, so the run must be opened again.
    Replaced,
}

impl GrowingRun {
    /// Opens the files of a [`FoundRun`], and reads no game yet.
    pub fn open(files: &[PathBuf], max_faults: FaultLimit) -> Result<Self, RunError> {
        let parts = files.iter().map(|path| Part::open(path)).collect::<Result<Vec<_>, _>>()?;
        let first = &parts.first().ok_or(MergeError::NoFiles)?.manifest;
        // A test needs every shard, and any other run can count whatever has been played.
        let is_whole_test = first.sprt().is_some() && parts.len() >= first.share().count() as usize;
        let manifest = if is_whole_test { first.for_shard(None) } else { first.clone() };
        Ok(Self {
            bookmarks: parts.iter().map(|_| Bookmark::default()).collect(),
            board: Scoreboard::new(&manifest, max_faults),
            parts,
            manifest,
            is_behind: true,
            outlived_fault_limit: false,
        })
    }

    /// The same, with each game's move notes.
    pub fn with_notes(mut self) -> Self {
        for (part, bookmark) in self.parts.iter().zip(&mut self.bookmarks) {
            bookmark.notes = part.notes();
        }
        self
    }

    /// Shows `each` the pairs that count and are new, with the test as each leaves it. It reads at
    /// least one, and no more once it is `until`.
    pub fn read(
        &mut self,
        until: Instant,
        mut each: impl FnMut(&[GameRecord], PairPlace, Option<SprtState>),
    ) -> Result<Reading, RunError> {
        if !self.is_behind && !self.parts.iter().any(Part::has_changed) {
            return Ok(Reading::CaughtUp);
        }
        self.is_behind = true;
        for part in &mut self.parts {
            if !part.look_again()? {
                return Ok(Reading::Replaced);
            }
        }
        let (planned, in_order) = (self.planned_pairs(), self.manifest.shard.is_none());
        let mut readers = Vec::new();
        for (part, bookmark) in self.parts.iter().zip(&mut self.bookmarks) {
            let Some(pairs) = part.pairs_after(bookmark)? else { return Ok(Reading::Replaced) };
            readers.push(pairs);
        }
        let due = readers.iter().enumerate().map(|(part, it)| Reverse((it.next_index(), part)));
        let mut due = BinaryHeap::from_iter(due);
        while let Some(Reverse((index, part))) = due.pop() {
            let end = self.board.end(planned);
            // Only the run writes its own file, so a further pair there shows a higher limit.
            let is_own_file = self.parts[part].manifest.shard.is_none();
            let may_go_on = end.is_none_or(|end| end == RunEnd::TooManyForfeits && is_own_file);
            if !may_go_on || (in_order && index > self.board.pairs) {
                continue;
            }
            let (mark, bookmark) = (readers[part].mark(), &mut self.bookmarks[part]);
            let Some(mut pair) = readers[part].next_pair()? else { continue };
            due.push(Reverse((readers[part].next_index(), part)));
            if !in_order || index == self.board.pairs {
                if let Some(notes) = &mut bookmark.notes {
                    for game in &mut pair {
                        game.notes = notes.of_game(game.number(), game.moves().len())?;
                    }
                }
                self.outlived_fault_limit |= end.is_some();
                self.board.count(&self.manifest, &pair);
                each(&pair, PairPlace { part, mark }, self.board.state());
            }
            bookmark.last = Some((mark, pair));
            if Instant::now() >= until {
                return Ok(Reading::Behind);
            }
        }
        self.is_behind = false;
        Ok(Reading::CaughtUp)
    }

    /// Reads one game of a pair again, with its notes unless they are damaged.
    pub fn game(&self, place: PairPlace, number: u64) -> Result<GameRecord, RunError> {
        let part = &self.parts[place.part];
        let mut pairs = part.pairs_from(place.mark)?;
        let found = pairs.next_pair()?.into_iter().flatten().find(|it| it.number() == number);
        let mut game = found.ok_or_else(|| pairs.edited("the game is no longer there"))?;
        let notes = part.notes().and_then(|mut it| it.of_game(number, game.moves().len()).ok());
        game.notes = notes.unwrap_or_default();
        Ok(game)
    }

    /// Its manifest. It is a shard's while some shards of a test are missing.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The games file, unless there are only several shards.
    pub fn own_file(&self) -> Option<&Path> {
        let first = &self.parts[0];
        (first.manifest.shard.is_none() || self.parts.len() == 1).then_some(&first.path)
    }

    /// Why the run is over, if what has been read shows that it is.
    pub fn end(&self) -> Option<RunEnd> {
        let planned = self.planned_pairs();
        match self.board.end(planned)? {
            RunEnd::TooManyForfeits if self.outlived_fault_limit && self.board.pairs < planned => {
                None
            }
            _ if !self.missing_shards().is_empty() => None,
            end => Some(end),
        }
    }

    /// Whether the run went on where the given limit on forfeits would have ended it.
    pub fn outlived_fault_limit(&self) -> bool {
        self.outlived_fault_limit
    }

    pub fn test(&self) -> Option<SprtState> {
        self.board.state()
    }

    /// The games that its files are to hold, unless a test ends it sooner.
    pub fn planned_games(&self) -> u64 {
        self.planned_pairs().saturating_mul(self.manifest.format().games_per_pair())
    }

    /// The games that it is expected to play yet.
    pub fn games_left(&self) -> Option<u64> {
        let format = self.manifest.format();
        let played = self.board.pairs * format.games_per_pair();
        let to_limit = self.planned_games().saturating_sub(played);
        match self.manifest.sprt().filter(|_| self.test().is_some()) {
            Some(sprt) => Some(sprt.games_left(self.board.sample(format))?.min(to_limit)),
            None => Some(to_limit),
        }
    }

    /// When a games file was last written to.
    pub fn modified(&self) -> Option<SystemTime> {
        self.parts.iter().filter_map(|part| Some(part.stamps[0]?.modified)).max()
    }

    /// Each shard that is read, with the games that have been taken from it.
    pub fn shards(&self) -> impl Iterator<Item = (Shard, u64)> {
        let games = self.manifest.format().games_per_pair();
        let parts = self.parts.iter().zip(&self.bookmarks);
        parts.filter_map(move |(part, read)| Some((part.manifest.shard?, read.pairs() * games)))
    }

    /// The shards of its split that have no file.
    pub fn missing_shards(&self) -> Vec<Shard> {
        let split = self.parts[0].manifest.share();
        let all = (0..split.count().into()).map(|index| split.owner_of(index));
        all.filter(|&shard| self.parts.iter().all(|it| it.manifest.share() != shard)).collect()
    }

    /// The shard that has the next pair of a test to play, which all the others wait for.
    pub fn awaited_shard(&self) -> Option<Shard> {
        let split = self.parts.last()?.manifest.shard.filter(|_| self.test().is_some())?;
        Some(split.owner_of(self.board.pairs))
    }

    fn planned_pairs(&self) -> u64 {
        let manifests = self.parts.iter().map(|part| &part.manifest);
        match self.parts[0].manifest.shard {
            None => self.parts[0].manifest.planned_pairs(),
            Some(_) => {
                let pairs = manifests.clone().map(|it| it.schedule().pairs(it.rounds)).max();
                manifests.map(|it| it.share().share_of(pairs.unwrap_or(0))).sum()
            }
        }
    }
}
