//! The count of a run's pairs, in order, which decides when the run is over.

use kingrace_rules::Color;

use super::RunEnd;
use crate::Manifest;
use crate::games::{Ending, GameRecord};
use crate::schedule::Format;
use crate::stats::{FaultLimit, Points, Sample, Sprt, SprtState, TestTally, Unit, Verdict};

/// A run and whoever follows its files keep the same scoreboard, so they reach the same verdict.
#[derive(Debug)]
pub(super) struct Scoreboard {
    pub(super) pairs: u64,
    /// The first player's finished pairs, by the half points that it took.
    pub(super) pentanomial: [u64; 5],
    first_player: TestTally,
    /// The games that the first player has forfeited, and its opponent.
    forfeits: [u64; 2],
    max_faults: FaultLimit,
    white: Sample,
    /// A shard holds no contiguous prefix, so it has no test.
    sprt: Option<(Sprt, SprtState)>,
}

impl Scoreboard {
    pub(super) fn new(manifest: &Manifest, max_faults: FaultLimit) -> Self {
        let first_player = TestTally::default();
        let sprt = manifest.sprt().filter(|_| manifest.shard.is_none());
        Self {
            pairs: 0,
            pentanomial: [0; 5],
            sprt: sprt.map(|sprt| (sprt, sprt.test(first_player.sample()))),
            first_player,
            forfeits: [0; 2],
            max_faults,
            white: Sample::new(Unit::Game),
        }
    }

    /// Why no more pairs are wanted, if that is so.
    pub(super) fn end(&self, planned_pairs: u64) -> Option<RunEnd> {
        if self.has_too_many_forfeits() {
            return Some(RunEnd::TooManyForfeits);
        }
        if self.sprt.is_some_and(|(_, state)| state.verdict != Verdict::Undecided) {
            return Some(RunEnd::Verdict);
        }
        (self.pairs >= planned_pairs).then_some(RunEnd::Complete)
    }

    /// Where the test stands.
    pub(super) fn state(&self) -> Option<SprtState> {
        self.sprt.map(|(_, state)| state)
    }

    /// The first player's pairs. In self-play, White's games.
    pub(super) fn sample(&self, format: Format) -> &Sample {
        if format == Format::SelfPlay { &self.white } else { self.first_player.sample() }
    }

    fn has_too_many_forfeits(&self) -> bool {
        let is_over = |&forfeits: &u64| self.max_faults.is_exceeded(forfeits, 2 * self.pairs);
        self.sprt.is_some() && self.forfeits.iter().any(is_over)
    }

    /// Counts the pair that is due.
    pub(super) fn count(&mut self, manifest: &Manifest, records: &[GameRecord]) {
        self.pairs += 1;
        let points = |record: &GameRecord, color| record.result.half_points(color);
        match records {
            [only] => {
                if let Some(half_points) = points(only, Color::White) {
                    self.white.add(Points::of_game(half_points));
                }
            }
            [first, second] if first.white == manifest.label(0) => {
                let opponent_forfeits = self.forfeits[1];
                for (record, first_colour) in [(first, Color::White), (second, Color::Black)] {
                    if let Some(Ending::Forfeit { loser, .. }) = record.ending {
                        self.forfeits[usize::from(loser != first_colour)] += 1;
                    }
                }
                let both = points(first, Color::White).zip(points(second, Color::Black));
                if let Some((as_white, as_black)) = both {
                    let opening =
                        first.opening.filter(|_| manifest.reuse_openings && !manifest.one_start);
                    let is_gift = self.forfeits[1] > opponent_forfeits;
                    self.first_player.add(opening, as_white + as_black, is_gift);
                    self.pentanomial[(as_white + as_black) as usize] += 1;
                }
                self.test();
            }
            _ => {}
        }
    }

    fn test(&mut self) {
        let is_void = self.has_too_many_forfeits();
        if let Some((sprt, state)) = &mut self.sprt {
            *state = self.first_player.test(*sprt, self.max_faults);
            if is_void {
                state.verdict = Verdict::Undecided;
            }
        }
    }
}
