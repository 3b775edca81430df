//! All that a side's rooks, bishops and queens attack, which the search and the levels ask at
//! nearly every node.

use super::bitboard::{Squares, bishop_attacks, rook_attacks};

/// Every square that one of the `straight` or `diagonal` sliders attacks.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn attacks(straight: u64, diagonal: u64, occupied: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if std::is_x86_feature_detected!("avx2") {
        // SAFETY: the function touches no memory, and needs only AVX2, which has just been found.
        return unsafe { all_at_once(straight, diagonal, occupied) };
    }
    one_by_one(straight, diagonal, occupied)
}

#[cfg_attr(target_arch = "x86_64", cold, inline(never))]
fn one_by_one(straight: u64, diagonal: u64, occupied: u64) -> u64 {
    let lines = Squares(straight).map(|from| rook_attacks(from, occupied));
    let diagonals = Squares(diagonal).map(|from| bishop_attacks(from, occupied));
    lines.chain(diagonals).fold(0, |all, reach| all | reach)
}

/// A Kogge–Stone fill, with a direction in each lane. It has no branch and reads no table.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn all_at_once(straight: u64, diagonal: u64, occupied: u64) -> u64 {
    use std::arch::x86_64::{
        __m256i, _mm_cvtsi128_si64, _mm_or_si128, _mm_unpackhi_epi64, _mm256_add_epi64 as add,
        _mm256_and_si256 as and, _mm256_castsi256_si128, _mm256_extracti128_si256,
        _mm256_or_si256 as or, _mm256_set_epi64x, _mm256_sllv_epi64, _mm256_srlv_epi64,
    };

    use super::bitboard::{FILE_A, FILE_H};

    let lanes = |[a, b, c, d]: [u64; 4]| _mm256_set_epi64x(a as i64, b as i64, c as i64, d as i64);
    let (sliders, steps) = (lanes([straight, straight, diagonal, diagonal]), lanes([1, 8, 9, 7]));
    let empty = lanes([!occupied; 4]);
    let fill = |landings: __m256i, is_upward: bool| {
        let shift = |set, by| {
            if is_upward { _mm256_sllv_epi64(set, by) } else { _mm256_srlv_epi64(set, by) }
        };
        let (mut reached, mut open, mut length) = (sliders, and(empty, landings), steps);
        for _ in 0..3 {
            reached = or(reached, and(open, shift(reached, length)));
            (open, length) = (and(open, shift(open, length)), add(length, length));
        }
        and(landings, shift(reached, steps))
    };
    let up = fill(lanes([!FILE_A, !0, !FILE_A, !FILE_H]), true);
    let down = fill(lanes([!FILE_H, !0, !FILE_H, !FILE_A]), false);
    let four = or(up, down);
    let two = _mm_or_si128(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
    _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::mix;

    #[test]
    fn the_fill_agrees_with_the_tables() {
        for trial in 0..20_000 {
            let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|word| mix(5 * trial + word));
            let occupied = if trial % 2 == 0 { a & b } else { a & b & e.swap_bytes() };
            let (straight, diagonal) = (occupied & c & e, occupied & d & e);
            assert_eq!(
                attacks(straight, diagonal, occupied),
                one_by_one(straight, diagonal, occupied)
            );
        }
    }
}
