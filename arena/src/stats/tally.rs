//! The running count of a match's pairs.

use std::collections::HashMap;

use super::{Points, Sample};

/// Turns pairs, as they finish, into a [`Sample`].
#[derive(Clone, Debug, Default)]
pub struct PairTally {
    sample: Sample,
    by_opening: HashMap<u64, Points>,
}

impl PairTally {
    /// Adds a pair, worth 0 to 4 half points, whose opening no other pair has.
    pub fn add(&mut self, half_points: u32) {
        self.sample.add(Points::of_pair(half_points));
    }

    /// Adds a pair whose opening may come again. All pairs of one opening are one sample.
    pub fn add_reused(&mut self, opening: u64, half_points: u32) {
        let points = self.by_opening.entry(opening).or_default();
        self.sample.remove(*points);
        *points = *points + Points::of_pair(half_points);
        self.sample.add(*points);
    }

    /// The pairs so far.
    pub fn sample(&self) -> &Sample {
        &self.sample
    }
}
