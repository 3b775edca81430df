//! The arithmetic of a network's neurons. Sums wrap, so their order never matters, and every machine
//! gets the same score.

use super::{INPUT_ONE, LANES, OUTPUT_ONE, SCALE};
use crate::score::EVALUATION_LIMIT;

/// One block of neurons, on cache lines of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Block(pub(super) [i16; LANES]);

#[inline(always)]
pub(super) fn add(sums: &mut Block, terms: &Block) {
    for lane in 0..LANES {
        sums.0[lane] = sums.0[lane].wrapping_add(terms.0[lane]);
    }
}

/// A neuron times its weight fits 16 bits, so the square costs one multiply-and-add of pairs.
#[inline(always)]
pub(super) fn weigh<const BLOCKS: usize>(sums: &[Block; BLOCKS], weights: &[Block; BLOCKS]) -> i32 {
    let mut total = 0;
    for block in 0..BLOCKS {
        for lane in 0..LANES {
            let neuron = sums[block].0[lane].clamp(0, INPUT_ONE as i16);
            total += i32::from(neuron * weights[block].0[lane]) * i32::from(neuron);
        }
    }
    total
}

#[inline(always)]
pub(super) fn centipawns(weighed: i64, bias: i32) -> i32 {
    let score = weighed * i64::from(SCALE) / i64::from(INPUT_ONE * INPUT_ONE * OUTPUT_ONE);
    (score as i32 + bias).clamp(-EVALUATION_LIMIT, EVALUATION_LIMIT)
}
