//! Enters a run's pairs on its scoreboard, and reports them to its observer.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use kingrace_rules::Color;

use super::scoreboard::Scoreboard;
use super::{Observer, Progress, RunEnd, RunOutcome, ShardProgress};
use crate::games::GameRecord;
use crate::referee::PlayedGame;
use crate::{Manifest, RunError, Scheduling};

/// How often an observer hears of progress.
pub(super) const TICK: Duration = Duration::from_millis(100);

/// Counts pairs and tests them, and passes them on to an observer.
pub(super) struct Ledger<'a> {
    manifest: &'a Manifest,
    pub(super) observer: &'a mut dyn Observer,
    games_per_pair: u64,
    planned_pairs: u64,
    board: Scoreboard,
    reused_pairs: u64,
    pub(super) shards: Option<ShardProgress>,
    thinking: Duration,
    warnings: HashSet<String>,
    last_tick: Instant,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(
        manifest: &'a Manifest,
        scheduling: &Scheduling,
        observer: &'a mut dyn Observer,
    ) -> Self {
        Self {
            manifest,
            observer,
            games_per_pair: manifest.format().games_per_pair(),
            planned_pairs: manifest.planned_pairs(),
            board: Scoreboard::new(manifest, scheduling.max_faults),
            reused_pairs: 0,
            shards: None,
            thinking: Duration::ZERO,
            warnings: HashSet::new(),
            last_tick: Instant::now(),
        }
    }

    pub(super) fn begin(&mut self) -> Result<(), RunError> {
        self.observer.begin(self.manifest).map_err(RunError::Observer)
    }

    /// The pairs that have been counted.
    pub(super) fn pairs(&self) -> u64 {
        self.board.pairs
    }

    /// The index in the whole run of the pair that is due.
    pub(super) fn next_index(&self) -> u64 {
        self.manifest.share().index(self.pairs())
    }

    /// Why no more pairs are wanted, if that is so.
    pub(super) fn end(&self) -> Option<RunEnd> {
        self.board.end(self.planned_pairs)
    }

    /// Counts and reports a pair that the file already held.
    pub(super) fn reuse(&mut self, records: &[GameRecord]) -> Result<(), RunError> {
        self.reused_pairs += 1;
        self.enter(records, &[])
    }

    /// Counts and reports a new pair. `played` is empty if it was played elsewhere.
    pub(super) fn enter(
        &mut self,
        records: &[GameRecord],
        played: &[PlayedGame],
    ) -> Result<(), RunError> {
        self.count(records);
        let notes = played.iter().flat_map(|game| &game.notes);
        self.thinking += notes.map(|note| note.time).sum::<Duration>();
        for (record, game) in records.iter().zip(played) {
            for &(color, quirk) in &game.quirks {
                let label = if color == Color::White { &record.white } else { &record.black };
                let warning = format!("warning: {label} {quirk}");
                if self.warnings.insert(warning.clone()) {
                    self.observer.notice(&warning);
                }
            }
        }
        for (index, record) in records.iter().enumerate() {
            self.observer.game(record, played.get(index)).map_err(RunError::Observer)?;
        }
        self.tick();
        Ok(())
    }

    /// Counts the pair that is due.
    pub(super) fn count(&mut self, records: &[GameRecord]) {
        self.board.count(self.manifest, records);
    }

    /// Tells the observer of the progress, if it is time to.
    pub(super) fn tick(&mut self) {
        if self.last_tick.elapsed() >= TICK {
            self.show_progress();
        }
    }

    pub(super) fn show_progress(&mut self) {
        self.last_tick = Instant::now();
        self.observer.progress(&Progress {
            manifest: self.manifest,
            games: self.pairs() * self.games_per_pair,
            reused_games: self.reused_pairs * self.games_per_pair,
            planned_games: self.manifest.planned_games(),
            sample: self.board.sample(self.manifest.format()),
            pentanomial: self.board.pentanomial,
            sprt: self.board.state(),
            shards: self.shards,
        });
    }

    /// Closes the count. `otherwise` is why it ends if more pairs are wanted.
    pub(super) fn close(mut self, otherwise: RunEnd) -> RunOutcome {
        self.show_progress();
        RunOutcome {
            end: self.end().unwrap_or(otherwise),
            games: self.pairs() * self.games_per_pair,
            reused_games: self.reused_pairs * self.games_per_pair,
            sprt: self.board.state(),
            score: self
                .board
                .state()
                .and_then(|_| self.board.sample(self.manifest.format()).score()),
            thinking: self.thinking,
        }
    }
}
