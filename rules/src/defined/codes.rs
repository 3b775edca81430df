//! The moves of one variant in 16 bits each, as hash tables and self-play files keep them.
//!
//! The squares have the twelve bits that they have in a [`Move`], and the other four hold a tag: the
//! place of the move's suffix in the variant's list. A drop has its letter in place of an origin.

use super::error::Flaw;
use crate::moves::{Move, Suffix};

const DROP_TAG: usize = 15;
/// The tags that are left beside those of a plain move, of `+` and of a drop.
const MOST_PROMOTIONS: usize = 13;
const TAG_BITS: u16 = 0x8007;

#[derive(Default)]
pub(super) struct MoveCodes(Vec<Suffix>);

impl MoveCodes {
    pub(super) fn new(promotions: impl Iterator<Item = Suffix>) -> Result<Self, Flaw> {
        let suffixes: Vec<_> = [Suffix::NONE, Suffix::PLUS].into_iter().chain(promotions).collect();
        if suffixes.len() > DROP_TAG {
            let problem = format!("offer at most {MOST_PROMOTIONS} kinds of piece");
            return Err(Flaw::new("promotionPieceTypes", problem));
        }
        Ok(Self(suffixes))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn pack(&self, mv: Move) -> u16 {
        if mv.is_plain() {
            return mv.bits();
        }
        let (origin, tag) = match mv.dropped() {
            Some(letter) => (letter as u16 & 31, DROP_TAG),
            None => {
                (mv.from() as u16, self.0.iter().position(|&it| it == mv.suffix()).unwrap_or(0))
            }
        };
        origin << 9 | (mv.to() as u16) << 3 | (tag as u16 * 0x1001) & TAG_BITS
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn unpack(&self, code: u16) -> Move {
        let plain = Move::from_bits(code & !TAG_BITS);
        if code & TAG_BITS == 0 {
            return plain;
        }
        let (from, to) = (plain.from(), plain.to());
        match self.0.get(usize::from(code & 7 | code >> 12 & 8)) {
            Some(&suffix) => Move::with_suffix(from, to, suffix),
            None => Move::with_suffix(to, to, Suffix::drop(char::from(from as u8))),
        }
    }
}
