//! Gives each pair of a run or shard its opening.

use std::ops::Range;

use kingrace_openings::{Draw, Opening};

use super::schedule::{Schedule, Shard};
use super::{Manifest, Run, RunError};
use crate::games::GameRecord;

/// A pair that is yet to be played.
pub(super) struct Deal {
    /// In the whole run, from 0.
    pub(super) index: u64,
    pub(super) opening: Opening,
}

impl Deal {
    /// Whether `records` start from its opening.
    pub(super) fn opens(&self, records: &[GameRecord]) -> bool {
        let due = (self.opening.number, self.opening.plies, &self.opening.game.fen());
        records.iter().all(|it| (it.opening, it.opening_plies, &it.start_fen) == due)
    }
}

/// The pairs of a run or shard, in order.
pub(super) struct Dealer {
    openings: Draw,
    schedule: Schedule,
    share: Shard,
    positions: Range<u64>,
}

impl Dealer {
    pub(super) fn new(run: &Run, manifest: &Manifest) -> Self {
        Self {
            openings: run.openings.draw(run.seed),
            schedule: manifest.schedule(),
            share: manifest.share(),
            positions: 0..manifest.planned_pairs(),
        }
    }

    /// Passes over the next pair, and says whether `records` start from its opening.
    pub(super) fn has_next(&mut self, records: &[GameRecord]) -> Result<bool, RunError> {
        Ok(self.next().transpose()?.is_some_and(|deal| deal.opens(records)))
    }
}

impl Iterator for Dealer {
    type Item = Result<Deal, RunError>;

    fn next(&mut self) -> Option<Self::Item> {
        let index = self.share.index(self.positions.next()?);
        let opening = self.openings.get(self.schedule.round(index));
        Some(opening.map(|opening| Deal { index, opening }).map_err(RunError::from))
    }
}
