//! Which moves deserve less than a full search.

use kingrace_rules::Move;
use kingrace_rules::board::bitboard::bit;

use super::history::{MoveHistory, Setting};
use super::node::{Glance, Node};
use crate::variants::Searchable;
use crate::weights::Margins;

/// Eight times the binary logarithm of each number, rounded down.
const LOGARITHMS: [i32; 64] = {
    let mut table = [0; 64];
    let mut number = 1;
    while number < table.len() {
        table[number] = (number as u64).pow(8).ilog2() as i32;
        number += 1;
    }
    table
};

/// About the history score of a move that always refutes.
const FULL_HISTORY: i32 = 32_768;

/// Moves are skipped with at most this many plies left.
const PRUNING_DEPTH: i32 = 6;

/// A move that is about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    mv: Move,
    /// How many moves came before it.
    tried: i32,
    /// The slot of the piece that moves.
    pub(super) piece: usize,
    pub(super) is_quiet: bool,
    is_urgent: bool,
    presses: bool,
    /// Whether the other side attacks the square that it goes to.
    is_exposed: bool,
    history_score: i32,
}

impl Candidate {
    #[inline(always)]
    pub(super) fn new<P: Searchable>(
        position: &P,
        mv: Move,
        tried: i32,
        history: &MoveHistory,
        setting: Setting,
    ) -> Self {
        let (piece, is_quiet) = (position.mover(mv), position.is_quiet_move(mv));
        let history_score = match is_quiet {
            true => history.at_node(position, setting).score(piece, mv.from(), mv.to()),
            false => history.noisy_score(position, piece, mv.to()),
        };
        let (is_urgent, presses) = (position.is_urgent(mv), position.presses(mv));
        let is_exposed = setting.attacked & bit(mv.to()) != 0;
        Self { mv, tried, piece, is_quiet, is_urgent, presses, is_exposed, history_score }
    }
}

/// Whether a move has a bad history, or gives away more than the plies that are left could win back.
#[inline(always)]
pub(super) fn is_pruned<P: Searchable>(
    margins: &Margins,
    position: &P,
    candidate: Candidate,
    depth: i32,
    reduced: i32,
) -> bool {
    if depth > PRUNING_DEPTH + 2 || candidate.is_urgent && !candidate.is_exposed {
        return false;
    }
    let left = (depth - reduced / 2).max(1);
    candidate.is_quiet && candidate.history_score < -margins.history * depth
        || left <= PRUNING_DEPTH
            && candidate.is_exposed
            && !position.exchange_at_least(candidate.mv, -margins.exchange * left)
}

/// Late-move pruning: whether the quiet moves that follow `tried` failed ones can be skipped.
#[inline(always)]
pub(super) fn is_late(margins: &Margins, depth: i32, glance: &Glance, tried: i32) -> bool {
    let growth = margins.late_moves_growth[usize::from(glance.is_improving)];
    depth <= PRUNING_DEPTH && tried >= margins.late_moves + growth * depth * depth / 100
}

/// Futility pruning: the most that a quiet move can be hoped to score, near the horizon.
#[inline(always)]
pub(super) fn futile_hope(margins: &Margins, depth: i32, evaluation: i32) -> Option<i32> {
    (depth <= PRUNING_DEPTH).then_some(evaluation + margins.quiet * (depth.max(1) + 1))
}

/// The plies to take off a move's first search.
#[inline(always)]
pub(super) fn reduction(
    margins: &Margins,
    node: Node,
    glance: &Glance,
    candidate: Candidate,
) -> i32 {
    let Candidate { tried, history_score, .. } = candidate;
    if tried < 1 + i32::from(node.is_principal()) || node.depth < 3 {
        return 0;
    }
    let logarithm = |number: i32| LOGARITHMS[number.clamp(0, 63) as usize];
    let growth = logarithm(node.depth) * logarithm(tried + 1) * margins.reduction_growth / 64;
    let ([principal, cutoff, worsening], [noisy, run]) =
        (margins.reduction_node, margins.reduction_move);
    let hundredths = margins.reduction_base + growth
        - history_score * margins.reduction_history / FULL_HISTORY
        + principal * i32::from(node.is_principal())
        + cutoff * i32::from(node.expects_cutoff)
        + worsening * i32::from(!glance.is_improving)
        + noisy * i32::from(!candidate.is_quiet)
        + run * i32::from(candidate.presses);
    (hundredths / 100).clamp(0, node.depth - 2)
}
