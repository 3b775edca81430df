//! Where each side's pieces bear, and where the rules let them go.
//!
//! Lines are followed by Kogge–Stone fills of four sets at once. Tables of attacks would push the
//! network's weights out of the processor's cache.

use kingrace_rules::Color::{self, Black, White};
use kingrace_rules::Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
use kingrace_rules::board::Board;
use kingrace_rules::board::bitboard::{
    FILE_A, FILE_H, king_attacks, knight_attacks, knights_attacks, pawn_attacks,
};

/// One side's sets of squares. Each includes those on which its own pieces stand, which it defends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reach {
    /// All that it attacks, as by [`Board::attacked_by`].
    pub(super) attacked: u64,
    /// All that it attacks other than along a rank or a file.
    pub(super) aslant: u64,
    /// Where its pawns and knights may take.
    pub(super) leapers: u64,
    pub(super) bishops: u64,
    pub(super) rooks: u64,
    pub(super) queens: u64,
    /// The pieces that shield a king. They are taken to have no move.
    pub(super) frozen: u64,
}

type Four = [u64; 4];

impl Reach {
    /// White's and Black's, in a game where any piece may go where it bears.
    #[inline(always)]
    pub(super) fn unrestrained(board: &Board) -> [Self; 2] {
        // A king casts no shadow, since it cannot flee along the line that attacks it.
        let empty = |color: Color| !board.occupied() | board.of(!color, King);
        let empty = [empty(White), empty(White), empty(Black), empty(Black)];
        let [straight, diagonal] = by_kind(board, !0, empty);
        let side = |color: Color| {
            let (others, queens) = (2 * color as usize, 2 * color as usize + 1);
            let leapers = leapers(board, color, !0);
            let aslant = leapers | steps(board, color) | diagonal[others] | diagonal[queens];
            Self {
                attacked: aslant | straight[others] | straight[queens],
                aslant,
                leapers,
                bishops: diagonal[others],
                rooks: straight[others],
                queens: straight[queens] | diagonal[queens],
                frozen: 0,
            }
        };
        [side(White), side(Black)]
    }

    /// The same, in a game where no move may give check or uncover one.
    #[inline(always)]
    pub(super) fn without_checks(board: &Board) -> [Self; 2] {
        let with_kings = |sliders: u64| {
            let [white, black] = Color::ALL.map(|color| board.pieces(color));
            [sliders & white, sliders & black, board.of(Black, King), board.of(White, King)]
        };
        let empty = [!board.occupied(); 4];
        let sliders = [with_kings(board.straight_sliders()), with_kings(board.diagonal_sliders())];
        let axes @ [ranks, files, rising, falling] = along_axes(&sliders, &empty);
        // A shield is seen along one line by a slider and by the king that it aims at.
        let shields = |all: u64, seen: &Four| all | seen[0] & seen[2] | seen[1] & seen[3];
        let frozen = axes.iter().fold(0, shields) & board.occupied();
        let [straight, diagonal] = by_kind(board, !frozen, empty);
        let side = |color: Color| {
            let (own, rival) = (color as usize, color as usize + 2);
            let (others, queens) = (2 * own, 2 * own + 1);
            let (lines, diagonals) = (ranks[rival] | files[rival], rising[rival] | falling[rival]);
            let aslant =
                leapers(board, color, !0) | steps(board, color) | rising[own] | falling[own];
            Self {
                attacked: aslant | ranks[own] | files[own],
                aslant,
                leapers: leapers(board, color, !frozen) & !knight_attacks(board.king(!color)),
                bishops: diagonal[others] & !diagonals,
                rooks: straight[others] & !lines,
                queens: (straight[queens] | diagonal[queens]) & !lines & !diagonals,
                frozen: frozen & board.pieces(color),
            }
        };
        [side(White), side(Black)]
    }

    /// Where a piece other than the king may take.
    #[inline(always)]
    pub(super) fn pieces(&self) -> u64 {
        self.leapers | self.bishops | self.rooks | self.queens
    }
}

#[inline(always)]
fn leapers(board: &Board, color: Color, free: u64) -> u64 {
    pawn_attacks(color, board.of(color, Pawn)) | knights_attacks(board.of(color, Knight) & free)
}

#[inline(always)]
fn steps(board: &Board, color: Color) -> u64 {
    king_attacks(board.king(color))
}

/// The straight and the diagonal attacks of the `free` sliders: White's rooks or bishops, White's
/// queens, and then the same for Black.
#[inline(always)]
fn by_kind(board: &Board, free: u64, empty: Four) -> [Four; 2] {
    let [white, black] = Color::ALL.map(|color| board.pieces(color) & free);
    let queens = board.all(Queen);
    let four = |others: u64| [others & white, queens & white, others & black, queens & black];
    let [ranks, files, rising, falling] =
        along_axes(&[four(board.all(Rook)), four(board.all(Bishop))], &empty);
    let either = |one: Four, other: Four| [0, 1, 2, 3].map(|lane| one[lane] | other[lane]);
    [either(ranks, files), either(rising, falling)]
}

/// What four sets of straight and of diagonal sliders attack along ranks, files and both diagonals.
/// Only as a function of its own does this become vector instructions.
#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn along_axes([straight, diagonal]: &[Four; 2], empty: &Four) -> [Four; 4] {
    let mut axes = [[0; 4]; 4];
    for lane in 0..4 {
        axes[0][lane] = both_ways::<1>(straight[lane], empty[lane], [!FILE_A, !FILE_H]);
        axes[1][lane] = both_ways::<8>(straight[lane], empty[lane], [!0, !0]);
        axes[2][lane] = both_ways::<9>(diagonal[lane], empty[lane], [!FILE_A, !FILE_H]);
        axes[3][lane] = both_ways::<7>(diagonal[lane], empty[lane], [!FILE_H, !FILE_A]);
    }
    axes
}

/// `landings` keep a step up and a step down from wrapping round the board's edge.
#[inline(always)]
fn both_ways<const STEP: u32>(sliders: u64, empty: u64, landings: [u64; 2]) -> u64 {
    let (mut up, mut down) = (sliders, sliders);
    let (mut open_up, mut open_down) = (empty & landings[0], empty & landings[1]);
    for length in [STEP, 2 * STEP, 4 * STEP] {
        up |= open_up & up << length;
        down |= open_down & down >> length;
        open_up &= open_up << length;
        open_down &= open_down >> length;
    }
    up << STEP & landings[0] | down >> STEP & landings[1]
}

#[cfg(test)]
mod tests {
    use kingrace_rules::board::bitboard::bit;
    use kingrace_rules::{Drawless, Game, Listed, RacingKings, Variant};

    use super::*;
    use crate::{Bot, Stream};

    /// Holds `reaches` against the rules on the positions of random games.
    fn compare<P: Listed>(variant: Variant, reaches: fn(&Board) -> [Reach; 2]) {
        let (mut game, mut stream) = (Game::new(variant), Stream::new(3, "reach", 0));
        let mut with_shields = 0;
        for _ in 0..4000 {
            let Some(mv) = Bot::Random.choose(&game, &mut stream) else {
                game = Game::new(variant);
                continue;
            };
            let board = *game.history_of::<P>().unwrap().current().board();
            let both = reaches(&board);
            assert_eq!(both.map(|it| it.attacked), Color::ALL.map(|it| board.attacked_by(it)));
            let (us, reach) = (board.side(), both[board.side() as usize]);
            let legal = |piece| {
                let movers = board.of(us, piece) & !reach.frozen;
                let moves = game.legal_moves().to_vec().into_iter();
                moves.filter(|mv| movers & bit(mv.from()) != 0).fold(0, |to, mv| to | bit(mv.to()))
            };
            // In Drawless a line goes on behind the king that it attacks.
            if !board.king_attacked(!us) {
                let found = [reach.bishops, reach.rooks, reach.queens];
                let found = found.map(|it| it & !board.pieces(us));
                assert_eq!(found, [Bishop, Rook, Queen].map(legal), "{game:?}");
            }
            if board.all(Pawn) == 0 {
                assert_eq!(reach.leapers & !board.pieces(us), legal(Knight), "{game:?}");
            }
            with_shields += u32::from(reach.frozen != 0);
            game.play(mv).unwrap();
        }
        assert_eq!(with_shields > 100, variant == Variant::RacingKings, "{with_shields}");
    }

    #[test]
    fn a_piece_that_is_not_frozen_reaches_just_the_targets_of_its_legal_moves() {
        compare::<RacingKings>(Variant::RacingKings, Reach::without_checks);
        compare::<Drawless>(Variant::Drawless, Reach::unrestrained);
    }
}
