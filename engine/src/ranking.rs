//! A list that hands out its moves from the highest rank down.
//!
//! A refutation comes early or not at all, so the list is never sorted. Each move is found by one
//! pass of vector instructions. Moves of equal rank come in an order of their own, not in the list's.

use std::ops::DerefMut;

use arrayvec::ArrayVec;
use smallvec::SmallVec;

/// A move in 16 bits. 0 is no move.
pub(crate) type Code = u16;

const LANES: usize = 16;
/// The words that a ranking needs beyond its moves.
pub(crate) const PADDING: usize = LANES;

/// Where a [`Ranking`] keeps its words.
pub(crate) trait Words: Default + DerefMut<Target = [u32]> {
    fn clear(&mut self);
    fn push(&mut self, word: u32);
    fn pad(&mut self);
}

impl<const N: usize> Words for ArrayVec<u32, N> {
    #[inline(always)]
    fn clear(&mut self) {
        self.clear();
    }

    #[inline(always)]
    fn push(&mut self, word: u32) {
        self.push(word);
    }

    #[inline(always)]
    fn pad(&mut self) {
        let fits = self.try_extend_from_slice(&[0; LANES - 1]);
        debug_assert!(fits.is_ok());
    }
}

/// Drops can give a position thousands of moves, so these spill to the heap.
pub(crate) type Unbounded = SmallVec<[u32; 256]>;

impl Words for Unbounded {
    #[inline(always)]
    fn clear(&mut self) {
        self.clear();
    }

    #[inline(always)]
    fn push(&mut self, word: u32) {
        self.push(word);
    }

    #[inline(always)]
    fn pad(&mut self) {
        if !self.is_empty() {
            self.extend([0; LANES - 1]);
        }
    }
}

pub(crate) struct Ranking<W> {
    /// Each has the rank in its upper half, and the move in its lower. Zeros fill the last lanes.
    words: W,
    /// The words above this have been handed out.
    ceiling: u32,
}

impl<W: Words> Ranking<W> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { words: W::default(), ceiling: u32::MAX }
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.ceiling = u32::MAX;
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, code: Code, rank: u16) {
        self.words.push(u32::from(rank) << 16 | u32::from(code));
    }

    /// Must follow the last [`push`](Self::push).
    #[inline(always)]
    pub(crate) fn close(&mut self) {
        self.words.pad();
    }

    #[inline(always)]
    pub(crate) fn retain(&mut self, keeps: impl Fn(Code) -> bool) {
        for word in self.words.iter_mut() {
            *word *= u32::from(keeps(*word as Code));
        }
    }

    /// The next move, with its rank.
    #[inline(always)]
    pub(crate) fn next(&mut self) -> Option<(Code, u16)> {
        // For a word above the ceiling, the distance wraps round to more than the ceiling.
        let mut nearest = self.ceiling;
        for words in self.words.as_chunks::<LANES>().0 {
            let distances = words.iter().map(|&word| self.ceiling.wrapping_sub(word));
            nearest = nearest.min(distances.fold(u32::MAX, u32::min));
            // This exit also makes the compiler put the lanes into a vector, and not the chunks.
            if nearest == 0 {
                break;
            }
        }
        let word = self.ceiling - nearest;
        self.ceiling = word.saturating_sub(1);
        (word != 0).then_some((word as Code, (word >> 16) as u16))
    }
}
