//! The one run mechanism: a pair of games is a pure function of the manifest and the pair's index.
//!
//! So any thread or machine may play any pair, and a games file is always a prefix of its run.

mod deal;
mod error;
mod file;
mod ledger;
mod manifest;
mod merge;
mod observer;
mod play;
mod recorded;
mod replay;
mod schedule;
mod slurm;
mod window;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use kingrace_openings::Openings;

pub use error::RunError;
pub use manifest::Manifest;
pub use merge::{Merge, MergeError};
pub use observer::{Observer, ObserverError, Progress, ShardProgress};
pub use schedule::{Format, MAX_SHARDS, Shard, ShardError};
#[cfg(fuzzing)]
pub use slurm::read_queue;
pub use slurm::{Slurm, SlurmError};

use crate::stats::{FaultLimit, Sprt, SprtState, Verdict};
use crate::{PlayerSpec, Rules, Stop, all_cores};
use schedule::Schedule;

/// The seed of a run that is given none.
pub const DEFAULT_SEED: u64 = 1;

/// The most players of a tournament.
pub const MAX_PLAYERS: usize = 100;

/// The most openings of a run.
pub const MAX_ROUNDS: u64 = 100_000_000;

/// What is to be played.
#[derive(Clone)]
#[non_exhaustive]
pub struct Run {
    /// Who meets whom.
    pub format: Format,
    /// The players. The first is the one that a match tests.
    pub players: Vec<PlayerSpec>,
    /// What the referee enforces.
    pub rules: Rules,
    /// Where the openings come from.
    pub openings: Openings,
    /// Orders the openings, and keys the players' random streams.
    pub seed: u64,
    /// A test that ends a match at its verdict.
    pub sprt: Option<Sprt>,
    /// The openings to play: pairs for each pairing, or games in self-play.
    pub rounds: u64,
    /// The share to play, if not all.
    pub shard: Option<Shard>,
}

/// One sitting at a run. Nothing here changes a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Session {
    /// The games file.
    pub path: PathBuf,
    /// How many games are played at once.
    pub threads: usize,
    /// Whether to throw away whatever the file holds.
    pub overwrite: bool,
    /// Whether a file that a rebuilt engine no longer fits gives way to one beside it, rather than
    /// being refused. [`Observer::moved`] hears of it.
    pub may_move: bool,
    /// Interrupts the run at once.
    pub stop: Stop,
    /// After this no pair is begun.
    pub deadline: Option<Instant>,
    /// A test gives no verdict once a player has forfeited more than this.
    pub max_faults: FaultLimit,
}

impl Session {
    /// A sitting on all cores that continues the file at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            threads: all_cores(),
            overwrite: false,
            may_move: false,
            stop: Stop::new(),
            deadline: None,
            max_faults: FaultLimit::default(),
        }
    }
}

/// Why a sitting ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunEnd {
    /// Every planned game is in the file.
    Complete,
    /// The test reached a bound.
    Verdict,
    /// The test's two players are one and the same, so nothing was played or written.
    IdenticalPlayers,
    /// The deadline passed.
    Paused,
    /// A stop was requested.
    Interrupted,
    /// A player of the test is over [`Session::max_faults`], so it stays undecided.
    TooManyForfeits,
}

/// How a sitting ended.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RunOutcome {
    /// Why.
    pub end: RunEnd,
    /// The games that count, reused ones included.
    pub games: u64,
    /// Those that the file already held.
    pub reused_games: u64,
    /// Where the test stands. A shard has none.
    pub sprt: Option<SprtState>,
    /// The time that players spent choosing the moves of the new games, summed over threads.
    pub thinking: Duration,
    verdict: Option<Verdict>,
}

impl RunOutcome {
    /// The test's verdict. Identical players fail it, unless its upper bound is the nearer to 0.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }
}

impl Run {
    /// A whole run with the default seed and no test.
    pub fn new(
        format: Format,
        players: Vec<PlayerSpec>,
        rules: Rules,
        openings: Openings,
        rounds: u64,
    ) -> Self {
        Self {
            format,
            players,
            rules,
            openings,
            seed: DEFAULT_SEED,
            sprt: None,
            rounds,
            shard: None,
        }
    }

    /// Checks that the run can be played, and describes it.
    pub fn manifest(&self) -> Result<Manifest, RunError> {
        let players = self.players.len();
        let labels: HashSet<&str> = self.players.iter().map(PlayerSpec::label).collect();
        let suits_format = players <= MAX_PLAYERS && Schedule::new(self.format, players).is_some();
        if !suits_format || labels.len() < players {
            return Err(RunError::PlayerCount { players });
        }
        if !(1..=MAX_ROUNDS).contains(&self.rounds) {
            return Err(RunError::RoundCount { rounds: self.rounds });
        }
        if self.sprt.is_some() && self.format != Format::Match {
            return Err(RunError::SprtWithoutMatch);
        }
        if self.sprt.is_none() {
            self.openings.require(self.seed, self.rounds)?;
            return Ok(Manifest::of(self, self.rounds));
        }
        // A test plays until the openings end.
        self.openings.require(self.seed, 1)?;
        Ok(Manifest::of(self, self.openings.available(self.seed, self.rounds)))
    }

    /// Starts the run in the session's file, or continues it there.
    pub fn play(
        &self,
        session: &Session,
        observer: &mut dyn Observer,
    ) -> Result<RunOutcome, RunError> {
        let manifest = self.manifest()?;
        if self.tests_identical_players() {
            return Ok(
                ledger::Ledger::new(&manifest, session, observer).close(RunEnd::IdenticalPlayers)
            );
        }
        play::play(self, manifest, session, observer)
    }

    fn tests_identical_players(&self) -> bool {
        let variant = self.rules.variant;
        self.sprt.is_some() && self.players[0].plays_exactly_like(&self.players[1], variant)
    }
}
