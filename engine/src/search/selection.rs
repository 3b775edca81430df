//! Which moves deserve less than a full search.

use super::Searchable;
use super::exchange::gains;
use super::margins::Margins;
use crate::moves::Move;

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

/// A move's merit where all its history speaks for it.
const FULL_MERIT: i32 = 16_384;

/// Moves are skipped with at most this many plies left.
const SKIPPING_DEPTH: i32 = 5;

/// Whether a move gives away more than the plies that are left could win back.
#[inline(always)]
pub(super) fn is_wasteful<P: Searchable>(
    margins: &Margins,
    depth: i32,
    position: &P,
    mv: Move,
) -> bool {
    P::TRUSTS_EXCHANGES
        && depth <= SKIPPING_DEPTH
        && !gains(position, mv, -margins.exchange * depth)
}

/// Whether the rest of a node's quiet moves can be skipped: `tried` others have failed, or the
/// evaluation lies `shortfall` below alpha, which is more than a quiet move can make up.
#[inline(always)]
pub(super) fn is_hopeless(margins: &Margins, depth: i32, tried: i32, shortfall: i32) -> bool {
    depth <= SKIPPING_DEPTH
        && (tried >= margins.late_moves + 2 * depth * depth
            || shortfall >= margins.quiet * (depth + 1))
}

/// The plies to take off a quiet move's first search, after `tried` others at a node of `depth`.
#[inline(always)]
pub(super) fn reduction(
    margins: &Margins,
    depth: i32,
    tried: i32,
    merit: i32,
    principal: bool,
) -> i32 {
    let logarithm = |number: i32| LOGARITHMS[number.clamp(0, 63) as usize];
    let growth = logarithm(depth) * logarithm(tried + 1) * margins.reduction_growth / 64;
    let hundredths = margins.reduction_base + growth - merit * margins.reduction_merit / FULL_MERIT;
    (hundredths / 100 - i32::from(principal)).min(depth - 2).max(0)
}
