//! What the hand-written evaluation counts in Racing Kings, beside the race itself.

use kingrace_rules::board::bitboard::{RANK_8, count, king_attacks, ranks_above};
use kingrace_rules::{Color, Piece, RacingKings};

use crate::term::Term;
use crate::variants::race::features::{self, Runner, TEMPO};
use crate::variants::race::{Described, Tally};

const MATERIAL: Term = TEMPO.then("material", 4, 30).about("Each knight, bishop, rook and queen.");
const AHEAD_OF_KING: Term = MATERIAL
    .then("ahead_of_king", 4, 12)
    .about("Each knight, bishop, rook and queen on a higher rank than the other king.");
const GOAL_GUARD: Term = AHEAD_OF_KING
    .then("goal_guard", 7, 15)
    .about("A rook or queen on rank 8, while the other king is on rank 1 to 7.");
const KING_FREEDOM: Term =
    GOAL_GUARD.then("king_freedom", 1, 5).about("Each square that the king can step to.");
const KING_ON_EDGE: Term =
    KING_FREEDOM.then("king_on_edge", 1, 10).about("The king on the a-file or the h-file.");
const WHITE: Term =
    KING_ON_EDGE.then("white", 1, 10).about("Being White, who must allow a last reply.");

pub(super) const TERMS: &[Term] =
    &[MATERIAL, AHEAD_OF_KING, GOAL_GUARD, KING_FREEDOM, KING_ON_EDGE, WHITE];

impl Described for RacingKings {
    #[inline(always)]
    fn describe(&self, tally: &mut impl Tally) {
        let [white, black] = features::describe(self, self.has_reply(), tally);
        describe_side(self, Color::White, &black, tally);
        describe_side(self, Color::Black, &white, tally);
        tally.add(Color::White, &WHITE, 0, 1);
    }
}

#[inline(always)]
fn describe_side(position: &RacingKings, color: Color, rival: &Runner, tally: &mut impl Tally) {
    let board = &position.0;
    let ahead = ranks_above(board.king(!color));
    for piece in [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
        let pieces = board.of(color, piece);
        tally.add(color, &MATERIAL, piece as usize - 1, count(pieces));
        tally.add(color, &AHEAD_OF_KING, piece as usize - 1, count(pieces & ahead));
    }
    let guards = board.straight_sliders() & board.pieces(color) & RANK_8;
    tally.add(color, &GOAL_GUARD, rival.rank, (guards != 0).into());
    let around = king_attacks(board.king(color));
    tally.add(color, &KING_FREEDOM, 0, count(around & !board.pieces(color) & !rival.reach.by_all));
    tally.add(color, &KING_ON_EDGE, 0, matches!(board.king(color) as u8 % 8, 0 | 7).into());
}
