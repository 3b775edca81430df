//! Correction history: how far searches have found the evaluation off, in positions of one kind.

use super::history::{Step, adjust};
use crate::variants::Searchable;

/// No entry grows past this, either way.
const LIMIT: i32 = 1024;
const TABLES: usize = 5;
const KINDS: usize = 1 << 12;

/// For each side to move, the positions with one of the same [`likenesses`](Searchable::likenesses),
/// and those after the same move.
pub(super) struct Corrections(Box<[[[i16; KINDS]; TABLES]; 2]>);

/// The entries of [`Corrections`] that bear on one position.
#[derive(Clone, Copy)]
pub(super) struct Kinds {
    side: usize,
    entries: [usize; TABLES],
}

impl Kinds {
    #[inline(always)]
    pub(super) fn of(position: &impl Searchable, last: Step) -> Self {
        let [first, second, third, fourth] = position.likenesses();
        Self {
            side: position.side() as usize,
            entries: [first, second, third, fourth, last.index()],
        }
    }
}

impl Corrections {
    pub(super) fn new() -> Self {
        Self(Box::new([[[0; KINDS]; TABLES]; 2]))
    }

    pub(super) fn clear(&mut self) {
        self.0.as_flattened_mut().as_flattened_mut().fill(0);
    }

    /// The centipawns to add to an evaluation, of which each entry gives at most `limit`.
    #[inline(always)]
    pub(super) fn of(&self, kinds: Kinds, limit: i32) -> i32 {
        let tables = self.0[kinds.side].iter().zip(kinds.entries);
        tables.map(|(table, entry)| i32::from(table[entry % KINDS])).sum::<i32>() * limit / LIMIT
    }

    /// Learns that a search to `depth` scored `error` above the corrected evaluation.
    #[inline(always)]
    pub(super) fn learn(&mut self, kinds: Kinds, error: i32, depth: i32) {
        let change = (error * depth / 8).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, entry) in self.0[kinds.side].iter_mut().zip(kinds.entries) {
            adjust::<LIMIT>(&mut table[entry % KINDS], change);
        }
    }
}
