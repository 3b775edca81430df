//! What the hand-written evaluation counts in Drawless, beside the race itself.

use kingrace_rules::board::bitboard::{
    RANK_1, Squares, beside, count, facing, king_attacks, ranks_above,
};
use kingrace_rules::{Color, Drawless, Piece};

use crate::term::Term;
use crate::variants::race::features::{self, Runner, TEMPO};
use crate::variants::race::{Described, Tally};

const MATERIAL: Term =
    TEMPO.then("material", 5, 25).about("Each pawn, knight, bishop, rook and queen.");
const PAWN_RANK: Term = MATERIAL.then("pawn_rank", 5, 8).about("Each pawn on its rank 3 to 7.");
const PASSED_PAWN: Term = PAWN_RANK
    .then("passed_pawn", 1, 5)
    .about("Each rank gained by a pawn that no enemy pawn can stop.");
const CENTRE: Term =
    PASSED_PAWN.then("centre", 2, 6).about("Each pawn, and each knight or bishop, in the centre.");
const KING_EXPOSURE: Term = CENTRE
    .then("king_exposure", 2, 8)
    .about("Each attacked square beside the king, without and with an enemy queen on the board.");
const KING_AMONG_ENEMIES: Term = KING_EXPOSURE
    .then("king_among_enemies", 1, 2)
    .about("Each rank that the king has gained, for each enemy piece; a queen counts three times.");
const ESCORT_THREAT: Term = KING_AMONG_ENEMIES
    .then("escort_threat", 2, 12)
    .about("Each Escort forward to an unattacked square, from the king's own half and beyond.");
const DECOY_THREAT: Term =
    ESCORT_THREAT.then("decoy_threat", 1, 12).about("Each Decoy forward to an unattacked square.");
const HOME_GUARD: Term = DECOY_THREAT
    .then("home_guard", 7, 15)
    .about("A rook or queen on its first rank, while the other king is on its rank 1 to 7.");

pub(super) const TERMS: &[Term] = &[
    MATERIAL,
    PAWN_RANK,
    PASSED_PAWN,
    CENTRE,
    KING_EXPOSURE,
    KING_AMONG_ENEMIES,
    ESCORT_THREAT,
    DECOY_THREAT,
    HOME_GUARD,
];

/// c4 to f5.
const CENTRE_SQUARES: u64 = 0x0000_003C_3C00_0000;

impl Described for Drawless {
    #[inline(always)]
    fn describe(&self, tally: &mut impl Tally) {
        let [white, black] = features::describe(self, false, tally);
        describe_pieces(self, Color::White, tally);
        describe_pieces(self, Color::Black, tally);
        describe_king(self, Color::White, &white, &black, tally);
        describe_king(self, Color::Black, &black, &white, tally);
    }
}

#[inline(always)]
fn describe_pieces(position: &Drawless, color: Color, tally: &mut impl Tally) {
    let board = &position.0;
    for piece in [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
        tally.add(color, &MATERIAL, piece as usize, count(board.of(color, piece)));
    }
    let pawns = facing(color, board.of(color, Piece::Pawn));
    for slot in 0..PAWN_RANK.len {
        tally.add(color, &PAWN_RANK, slot, count(pawns & RANK_1 << (8 * (slot + 2))));
    }
    let enemy_pawns = facing(color, board.of(!color, Piece::Pawn));
    let mut stopped = (enemy_pawns | beside(enemy_pawns)) >> 8;
    for shift in [8, 16, 32] {
        stopped |= stopped >> shift;
    }
    for pawn in Squares(pawns & !stopped) {
        tally.add(color, &PASSED_PAWN, 0, pawn as i32 / 8 - 1);
    }
    let central = board.pieces(color) & CENTRE_SQUARES;
    let minors = board.all(Piece::Knight) | board.all(Piece::Bishop);
    tally.add(color, &CENTRE, 0, count(central & board.all(Piece::Pawn)));
    tally.add(color, &CENTRE, 1, count(central & minors));
}

#[inline(always)]
fn describe_king(
    position: &Drawless,
    color: Color,
    own: &Runner,
    rival: &Runner,
    tally: &mut impl Tally,
) {
    let board = &position.0;
    let king = board.king(color);
    let queens = count(board.of(!color, Piece::Queen));
    let exposure = count(king_attacks(king) & rival.reach.by_all);
    tally.add(color, &KING_EXPOSURE, usize::from(queens > 0), exposure);
    let pieces = count(board.pieces(!color) & !board.all(Piece::Pawn)) - 1;
    tally.add(color, &KING_AMONG_ENEMIES, 0, own.rank as i32 * (pieces + 2 * queens));

    let forward = facing(color, ranks_above(king.relative_to(color))) & !rival.reach.by_all;
    let escorts = count(position.escort_landings(color) & forward);
    tally.add(color, &ESCORT_THREAT, usize::from(own.rank >= 4), escorts);
    tally.add(color, &DECOY_THREAT, 0, count(position.decoy_landings(color) & forward));
    let guards = board.straight_sliders() & board.pieces(color) & facing(color, RANK_1);
    tally.add(color, &HOME_GUARD, rival.rank, (guards != 0).into());
}
