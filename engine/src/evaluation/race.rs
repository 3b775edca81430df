//! The evaluators of the two races. The hand-written one is a sum of features, each times its weight.

use kingrace_rules::Color;

use super::{Evaluated, Evaluator, FEATURE_UNIT};
use crate::network::{Network, RaceInference};
use crate::score::EVALUATION_LIMIT;
use crate::variants::Race;
use crate::variants::race::{Described, RaceSearch, Tally};
use crate::weights::{Section, Weights};

/// Room for either race's weights; a power of two, so that masking replaces bounds checks.
const WEIGHT_SLOTS: usize = 128;

/// The evaluator that sums features with a set of [`Weights`].
pub(crate) struct Classical([i32; WEIGHT_SLOTS]);

impl<P: Described + RaceSearch> Evaluated for Race<P> {
    type Classical = Classical;
    type Learned = RaceInference;

    fn classical(weights: &Weights) -> Classical {
        let values = weights.section(Section::Eval);
        let mut slots = [0; WEIGHT_SLOTS];
        slots[..values.len()].copy_from_slice(values);
        Classical(slots)
    }

    fn learned(network: &Network) -> RaceInference {
        RaceInference::new(network)
    }

    fn counts(&self) -> impl Iterator<Item = i32> {
        let mut counts = [0; WEIGHT_SLOTS];
        self.0.describe(&mut counts);
        counts.into_iter().map(|times| times * i32::from(FEATURE_UNIT))
    }
}

struct Sum<'a> {
    weights: &'a [i32; WEIGHT_SLOTS],
    total: i32,
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn record(&mut self, index: usize, times: i32) {
        self.total += self.weights[index % WEIGHT_SLOTS] * times;
    }
}

impl<P: Described> Evaluator<Race<P>> for Classical {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn evaluate(&mut self, Race(position): &Race<P>) -> i32 {
        let mut sum = Sum { weights: &self.0, total: 0 };
        position.describe(&mut sum);
        let for_white = sum.total.clamp(-EVALUATION_LIMIT, EVALUATION_LIMIT);
        if position.board().side() == Color::White { for_white } else { -for_white }
    }
}

impl Tally for [i32; WEIGHT_SLOTS] {
    fn record(&mut self, index: usize, times: i32) {
        self[index] += times;
    }
}

impl<P: RaceSearch> Evaluator<Race<P>> for RaceInference {
    #[inline(always)]
    fn evaluate(&mut self, position: &Race<P>) -> i32 {
        self.score(&position.0)
    }
}
