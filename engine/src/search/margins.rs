//! The numbers under `[search]` in a weights file.

use crate::weights::term::Term;
use crate::weights::{Section, Weights};

const FUTILITY_MARGIN: Term = Term::first("futility_margin", 1, 20)
    .within(0, 2000)
    .about("For each ply left, how far above beta the evaluation must be to cut a node off.");
const NULL_MOVE_REDUCTION: Term = FUTILITY_MARGIN
    .then("null_move_reduction", 1, 1)
    .within(1, 8)
    .about("Plies saved on the search after passing the turn.");
const DELTA_MARGIN: Term = NULL_MOVE_REDUCTION
    .then("delta_margin", 1, 40)
    .within(0, 3000)
    .about("What a capture at the horizon may gain beyond its victim.");

pub(crate) const TERMS: &[Term] = &[FUTILITY_MARGIN, NULL_MOVE_REDUCTION, DELTA_MARGIN];

pub(super) struct Margins {
    pub(super) futility: i32,
    pub(super) null_move_reduction: i32,
    pub(super) delta: i32,
}

impl Margins {
    pub(super) fn new(weights: &Weights) -> Self {
        let value = |term: Term| weights.section(Section::Search)[term.start];
        Self {
            futility: value(FUTILITY_MARGIN),
            null_move_reduction: value(NULL_MOVE_REDUCTION),
            delta: value(DELTA_MARGIN),
        }
    }
}
