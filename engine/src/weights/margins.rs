//! The numbers under `[search]` in a weights file.

use crate::term::Term;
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
const REDUCTION_BASE: Term = DELTA_MARGIN
    .then("reduction_base", 1, 20)
    .within(-200, 400)
    .about("Hundredths of a ply by which every late quiet move is searched less deeply.");
const REDUCTION_GROWTH: Term = REDUCTION_BASE
    .then("reduction_growth", 1, 4)
    .within(0, 100)
    .about("How fast that reduction grows with the depth and with the moves already tried.");
const REDUCTION_HISTORY: Term = REDUCTION_GROWTH
    .then("reduction_merit", 1, 25)
    .within(0, 1000)
    .about("Hundredths of a ply that a move's best possible history takes off that reduction.");
const EXCHANGE_MARGIN: Term =
    REDUCTION_HISTORY.then("exchange_margin", 1, 20).within(0, 20000).about(
        "For each ply left, the material that a move near the horizon may give away in Drawless.",
    );
const ASPIRATION_WINDOW: Term = EXCHANGE_MARGIN
    .then("aspiration_window", 1, 8)
    .within(1, 5000)
    .about("How far from the last depth's score the next one is first looked for.");
const QUIET_MARGIN: Term = ASPIRATION_WINDOW
    .then("quiet_margin", 1, 20)
    .within(0, 5000)
    .about("What a quiet move near the horizon may gain, for each ply left and once more.");
const LATE_MOVES: Term = QUIET_MARGIN.then("late_moves", 1, 2).within(0, 500).about(
    "Moves tried near the horizon, beyond twice the depth squared, before quiet ones are skipped.",
);

pub(crate) const TERMS: &[Term] = &[
    FUTILITY_MARGIN,
    NULL_MOVE_REDUCTION,
    DELTA_MARGIN,
    REDUCTION_BASE,
    REDUCTION_GROWTH,
    REDUCTION_HISTORY,
    EXCHANGE_MARGIN,
    ASPIRATION_WINDOW,
    QUIET_MARGIN,
    LATE_MOVES,
];

pub(crate) struct Margins {
    pub(crate) futility: i32,
    pub(crate) null_move_reduction: i32,
    pub(crate) delta: i32,
    pub(crate) reduction_base: i32,
    pub(crate) reduction_growth: i32,
    pub(crate) reduction_history: i32,
    pub(crate) exchange: i32,
    pub(crate) aspiration: i32,
    pub(crate) quiet: i32,
    pub(crate) late_moves: i32,
}

impl Margins {
    pub(crate) fn new(weights: &Weights) -> Self {
        let value = |term: Term| weights.section(Section::Search)[term.start];
        Self {
            futility: value(FUTILITY_MARGIN),
            null_move_reduction: value(NULL_MOVE_REDUCTION),
            delta: value(DELTA_MARGIN),
            reduction_base: value(REDUCTION_BASE),
            reduction_growth: value(REDUCTION_GROWTH),
            reduction_history: value(REDUCTION_HISTORY),
            exchange: value(EXCHANGE_MARGIN),
            aspiration: value(ASPIRATION_WINDOW),
            quiet: value(QUIET_MARGIN),
            late_moves: value(LATE_MOVES),
        }
    }
}
