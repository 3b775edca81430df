//! The evaluators of every other variant.

use kingrace_rules::board::bitboard::Squares;
use kingrace_rules::defined::Kind;
use kingrace_rules::{Color, Square};
use multiversion::multiversion;

use super::{Evaluated, Evaluator, FEATURE_UNIT};
use crate::network::{GeneralInference, Network};
use crate::score::EVALUATION_LIMIT;
use crate::variants::general::{Counter, LATEST, SLOTS, Survey, placement};
use crate::variants::{General, Playable};
use crate::weights::{Section, Weights};

/// A weight, plus 2^32 times its late twin, so that one sum serves both.
type Pair = i64;

/// The evaluator that sums features with a set of [`Weights`].
pub(crate) struct Classical {
    slots: Box<[Pair; SLOTS]>,
    /// By kind, side and square: the sum of the slots of a piece's placement.
    placements: Box<[[[Pair; 64]; 2]]>,
}

impl Evaluated for General {
    type Classical = Classical;
    type Learned = GeneralInference;

    fn classical(weights: &Weights) -> Classical {
        let (survey, mut slots) = (Survey::of(weights.variant()), Box::new([0; SLOTS]));
        for ((slot, is_late), &value) in parameters(survey).zip(weights.section(Section::Eval)) {
            slots[slot] += Pair::from(value) << if is_late { 32 } else { 0 };
        }
        let mut placements = vec![[[0; 64]; 2]; survey.rules.pieces.len()];
        for (kind, sums) in placements.iter_mut().enumerate() {
            for (color, square) in
                Squares(survey.rules.board).flat_map(|it| Color::ALL.map(|color| (color, it)))
            {
                let parts = placement(survey, color, kind, square).map(|slot| slots[slot]);
                sums[color as usize][square as usize] = parts.iter().sum();
            }
        }
        Classical { slots, placements: placements.into() }
    }

    fn learned(network: &Network) -> GeneralInference {
        GeneralInference::new(network)
    }

    fn counts(&self) -> impl Iterator<Item = i32> {
        let mut record = Record { survey: self.survey, counts: [0; SLOTS] };
        let lateness = self.describe(&mut record) * i32::from(FEATURE_UNIT) / LATEST;
        let share = move |is_late| if is_late { lateness } else { FEATURE_UNIT.into() };
        parameters(self.survey).map(move |(slot, is_late)| record.counts[slot] * share(is_late))
    }
}

/// The slot of each parameter, and whether it is the late one.
fn parameters(survey: &Survey) -> impl Iterator<Item = (usize, bool)> {
    let features = survey.features.iter();
    features.flat_map(|it| (it.slot..it.slot + it.term.len).map(|slot| (slot, it.term.is_late)))
}

impl Evaluator<General> for Classical {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn evaluate(&mut self, position: &General) -> i32 {
        evaluate(self, position)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn evaluate(weights: &Classical, position: &General) -> i32 {
    let mut sum = Sum { weights, total: 0 };
    let lateness = position.describe(&mut sum);
    let (always, late) = (sum.total as i32, (sum.total + (1 << 31)) >> 32);
    let for_white = i64::from(always) + late * i64::from(lateness) / i64::from(LATEST);
    let for_white = for_white.clamp((-EVALUATION_LIMIT).into(), EVALUATION_LIMIT.into()) as i32;
    if position.side() == Color::White { for_white } else { -for_white }
}

struct Sum<'a> {
    weights: &'a Classical,
    total: Pair,
}

impl Counter for Sum<'_> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn add(&mut self, color: Color, slot: usize, times: i32) {
        let value = self.weights.slots[slot % SLOTS] * Pair::from(times);
        self.total += if color == Color::White { value } else { -value };
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn place(&mut self, color: Color, kind: Kind, square: Square) {
        let value = self.weights.placements[kind][color as usize][square as usize];
        self.total += if color == Color::White { value } else { -value };
    }
}

struct Record {
    survey: &'static Survey,
    counts: [i32; SLOTS],
}

impl Counter for Record {
    fn add(&mut self, color: Color, slot: usize, times: i32) {
        self.counts[slot] += if color == Color::White { times } else { -times };
    }

    fn place(&mut self, color: Color, kind: Kind, square: Square) {
        for slot in placement(self.survey, color, kind, square) {
            self.add(color, slot, 1);
        }
    }
}

impl Evaluator<General> for GeneralInference {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn evaluate(&mut self, position: &General) -> i32 {
        self.score(position)
    }
}
