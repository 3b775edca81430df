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
    .about("Hundredths of a ply by which every late move is searched less deeply.");
const REDUCTION_GROWTH: Term = REDUCTION_BASE
    .then("reduction_growth", 1, 4)
    .within(0, 100)
    .about("How fast that reduction grows with the depth and with the moves already tried.");
const REDUCTION_HISTORY: Term = REDUCTION_GROWTH
    .then("reduction_merit", 1, 25)
    .within(0, 1000)
    .about("Hundredths of a ply that a move's best possible history takes off that reduction.");
const EXCHANGE_MARGIN: Term = REDUCTION_HISTORY
    .then("exchange_margin", 1, 20)
    .within(0, 20000)
    .about("For each ply left, the material that a move near the horizon may give away.");
const ASPIRATION_WINDOW: Term = EXCHANGE_MARGIN
    .then("aspiration_window", 1, 8)
    .within(1, 5000)
    .about("How far from the last depth's score the next one is first looked for.");
const QUIET_MARGIN: Term = ASPIRATION_WINDOW
    .then("quiet_margin", 1, 20)
    .within(0, 5000)
    .about("What a quiet move near the horizon may gain, for each ply left and once more.");
const LATE_MOVES: Term = QUIET_MARGIN
    .then("late_moves", 1, 2)
    .within(0, 500)
    .about("Moves that are always tried near the horizon, before quiet ones are skipped.");
const LATE_MOVES_GROWTH: Term = LATE_MOVES.then("late_moves_growth", 2, 20).within(0, 2000).about(
    "Hundredths of a further move for each ply squared: if the evaluation has fallen, and risen.",
);
const IMPROVING_MARGIN: Term = LATE_MOVES_GROWTH
    .then("improving_margin", 1, 20)
    .within(0, 2000)
    .about("Taken off the futility margin if the evaluation has risen since the side's last turn.");
const RAZOR_MARGIN: Term = IMPROVING_MARGIN
    .then("razor_margin", 1, 60)
    .within(0, 20000)
    .about("For each ply left, how far below alpha a node must be for only captures to be tried.");
const NULL_MOVE_MARGIN: Term = RAZOR_MARGIN
    .then("null_move_margin", 1, 40)
    .within(1, 20000)
    .about("The lead over beta that saves one more ply after passing the turn.");
const PROBCUT_MARGIN: Term = NULL_MOVE_MARGIN
    .then("probcut_margin", 1, 40)
    .within(1, 20000)
    .about("How far above beta a short search of a capture must end to cut a node off.");
const SINGULAR_DEPTH: Term = PROBCUT_MARGIN
    .then("singular_depth", 1, 1)
    .within(4, 200)
    .about("The plies left from which a move far better than all others is extended.");
const SINGULAR_MARGIN: Term = SINGULAR_DEPTH.then("singular_margin", 2, 8).within(0, 2000).about(
    "The lead that earns that extension, for each 8 plies left, and the further lead for a second.",
);
const HISTORY_MARGIN: Term = SINGULAR_MARGIN
    .then("history_margin", 1, 800)
    .within(0, 32000)
    .about("For each ply left, how bad a quiet move's history must be for it to be skipped.");
const HISTORY_STEP: Term = HISTORY_MARGIN
    .then("history_step", 2, 40)
    .within(0, 2000)
    .about("For each ply left, the history that a refutation gains and the moves before it lose.");
const REDUCTION_NODE: Term = HISTORY_STEP.then("reduction_node", 3, 30).within(-400, 400).about(
    "Added to the reduction at a principal node, where a cutoff is due, and if the evaluation fell.",
);
const REDUCTION_MOVE: Term = REDUCTION_NODE
    .then("reduction_move", 2, 40)
    .within(-600, 400)
    .about("Added to the reduction of a capture, and of a king's step toward its goal.");
const HORIZON_EXCHANGE: Term = REDUCTION_MOVE
    .then("horizon_exchange", 1, 30)
    .within(0, 20000)
    .about("The material that a capture past the horizon may give away.");
const CORRECTION_LIMIT: Term = HORIZON_EXCHANGE
    .then("correction_limit", 1, 15)
    .within(0, 500)
    .about("The most that each of five kinds of earlier errors may correct the evaluation by.");
const MOVES_EXPECTED: Term = CORRECTION_LIMIT
    .then("moves_expected", 1, 3)
    .within(1, 200)
    .about("Over how many more moves a clock is shared out.");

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
    LATE_MOVES_GROWTH,
    IMPROVING_MARGIN,
    RAZOR_MARGIN,
    NULL_MOVE_MARGIN,
    PROBCUT_MARGIN,
    SINGULAR_DEPTH,
    SINGULAR_MARGIN,
    HISTORY_MARGIN,
    HISTORY_STEP,
    REDUCTION_NODE,
    REDUCTION_MOVE,
    HORIZON_EXCHANGE,
    CORRECTION_LIMIT,
    MOVES_EXPECTED,
];

pub(crate) struct Margins {
    pub(crate) futility: i32,
    pub(crate) improving: i32,
    pub(crate) razor: i32,
    pub(crate) null_move_reduction: i32,
    pub(crate) null_move: i32,
    pub(crate) probcut: i32,
    pub(crate) singular_depth: i32,
    pub(crate) singular: [i32; 2],
    pub(crate) reduction_base: i32,
    pub(crate) reduction_growth: i32,
    pub(crate) reduction_history: i32,
    pub(crate) reduction_node: [i32; 3],
    pub(crate) reduction_move: [i32; 2],
    pub(crate) exchange: i32,
    pub(crate) quiet: i32,
    pub(crate) late_moves: i32,
    pub(crate) late_moves_growth: [i32; 2],
    pub(crate) history: i32,
    pub(crate) history_step: [i32; 2],
    pub(crate) delta: i32,
    pub(crate) horizon_exchange: i32,
    pub(crate) correction: i32,
    pub(crate) aspiration: i32,
    pub(crate) moves_expected: u32,
}

impl Margins {
    pub(crate) fn new(weights: &Weights) -> Self {
        let section = weights.section(Section::Search);
        let value = |term: Term| section[term.start];
        Self {
            futility: value(FUTILITY_MARGIN),
            improving: value(IMPROVING_MARGIN),
            razor: value(RAZOR_MARGIN),
            null_move_reduction: value(NULL_MOVE_REDUCTION),
            null_move: value(NULL_MOVE_MARGIN),
            probcut: value(PROBCUT_MARGIN),
            singular_depth: value(SINGULAR_DEPTH),
            singular: values(section, SINGULAR_MARGIN),
            reduction_base: value(REDUCTION_BASE),
            reduction_growth: value(REDUCTION_GROWTH),
            reduction_history: value(REDUCTION_HISTORY),
            reduction_node: values(section, REDUCTION_NODE),
            reduction_move: values(section, REDUCTION_MOVE),
            exchange: value(EXCHANGE_MARGIN),
            quiet: value(QUIET_MARGIN),
            late_moves: value(LATE_MOVES),
            late_moves_growth: values(section, LATE_MOVES_GROWTH),
            history: value(HISTORY_MARGIN),
            history_step: values(section, HISTORY_STEP),
            delta: value(DELTA_MARGIN),
            horizon_exchange: value(HORIZON_EXCHANGE),
            correction: value(CORRECTION_LIMIT),
            aspiration: value(ASPIRATION_WINDOW),
            moves_expected: value(MOVES_EXPECTED).unsigned_abs(),
        }
    }
}

fn values<const N: usize>(section: &[i32], term: Term) -> [i32; N] {
    std::array::from_fn(|at| section[term.start + at])
}
