//! Which moves deserve less than a full search.

use kingrace_rules::Move;

use crate::exchange::exchange_at_least;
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

/// The highest history score.
const FULL_HISTORY: i32 = 16_384;

/// Moves are skipped with at most this many plies left.
const PRUNING_DEPTH: i32 = 5;

/// Whether a move gives away more than the plies that are left could win back.
#[inline(always)]
pub(super) fn is_pruned_by_exchange<P: Searchable>(
    margins: &Margins,
    depth: i32,
    position: &P,
    mv: Move,
) -> bool {
    P::TRUSTS_EXCHANGES
        && depth <= PRUNING_DEPTH
        && !exchange_at_least(position, mv, -margins.exchange * depth)
}

/// Late-move pruning: whether the quiet moves that follow `tried` failed ones can be skipped.
#[inline(always)]
pub(super) fn is_late(margins: &Margins, depth: i32, tried: i32) -> bool {
    depth <= PRUNING_DEPTH && tried >= margins.late_moves + 2 * depth * depth
}

/// Futility pruning: whether no quiet move can make up an evaluation `shortfall` below alpha.
#[inline(always)]
pub(super) fn is_futile(margins: &Margins, depth: i32, shortfall: i32) -> bool {
    depth <= PRUNING_DEPTH && shortfall >= margins.quiet * (depth + 1)
}

/// The plies to take off a quiet move's first search, after `tried` others at a node of `depth`.
#[inline(always)]
pub(super) fn reduction(
    margins: &Margins,
    depth: i32,
    tried: i32,
    history_score: i32,
    principal: bool,
) -> i32 {
    let logarithm = |number: i32| LOGARITHMS[number.clamp(0, 63) as usize];
    let growth = logarithm(depth) * logarithm(tried + 1) * margins.reduction_growth / 64;
    let hundredths =
        margins.reduction_base + growth - history_score * margins.reduction_history / FULL_HISTORY;
    (hundredths / 100 - i32::from(principal)).min(depth - 2).max(0)
}
