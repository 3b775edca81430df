//! What lies before each king: the network's inputs for attacked squares.

use kingrace_rules::board::Board;
use kingrace_rules::board::bitboard::{beside, facing};
use kingrace_rules::{Color, Piece};

use super::features::{rows_of, starts};

/// The sizes of the groups of rows, of each of which one row is on. The first five are for the
/// viewer's [`KingFeatures`], the next four for the other king's, and the last for both kings' ranks.
const GROUPS: [usize; 10] = [256, 256, 128, 64, 64, 256, 128, 64, 64, 128];
const STARTS: [usize; 11] = starts(GROUPS);

/// The input rows for king features.
pub(in crate::network) const KING_FEATURE_ROWS: usize = STARTS[GROUPS.len()];
/// How many of them are on.
pub(super) const KING_FEATURES: usize = GROUPS.len();

/// One king's way ahead, mirrored like its view. The first four begin with its rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct KingFeatures {
    /// Which of the three squares before it and the two beside it are closed.
    near: u8,
    /// Which of the five squares two ranks on are attacked.
    second: u8,
    /// Whether it has the move, and the ranks that it could run straight over unattacked squares.
    run: u8,
    /// The ranks that it could run with a step aside on each.
    detour: u8,
    /// Whether it has the move, and which kinds of its pieces are attacked, or hang.
    threats: u8,
}

impl KingFeatures {
    /// White's and Black's, given the squares that each attacks.
    #[inline(always)]
    pub(super) fn both(
        board: &Board,
        [white, black]: [Color; 2],
        [by_white, by_black]: [u64; 2],
    ) -> [Self; 2] {
        let [white_king, black_king] = Color::ALL.map(|color| board.of(color, Piece::King));
        let [straight, winding] = runs(
            (facing(white, white_king), facing(black, black_king)),
            (facing(white, by_black), facing(black, by_white)),
        );
        let [white_runs, black_runs] = [0, 1].map(|side| [straight[side], winding[side]]);
        [
            Self::new(board, Color::White, white, [by_black, by_white], white_runs),
            Self::new(board, Color::Black, black, [by_white, by_black], black_runs),
        ]
    }

    #[inline(always)]
    fn new(
        board: &Board,
        color: Color,
        heading: Color,
        [attacked, defended]: [u64; 2],
        [straight, winding]: [u64; 2],
    ) -> Self {
        let state = |kinds: u64| {
            let threatened = kinds & board.pieces(color) & attacked;
            u8::from(threatened != 0) + u8::from(threatened & !defended != 0)
        };
        let minors = state(board.all(Piece::Knight) | board.all(Piece::Bishop));
        let threats =
            minors + 3 * state(board.all(Piece::Rook)) + 9 * state(board.all(Piece::Queen));

        let king = facing(heading, board.of(color, Piece::King));
        let (attacked, own) = (facing(heading, attacked), facing(heading, board.pieces(color)));
        let square = king.trailing_zeros() & 63;
        let (rank, file) = ((square / 8) as u8, square % 8);
        // The five squares around the king's file, with those off the board set.
        let around = |set: u64| {
            let five = (((set >> (square & 56)) as u32 & 0xFF) << 2 | 0xC03) >> file & 31;
            if file >= 4 { MIRRORED[five as usize] } else { five as u8 }
        };
        let (level, next) = (around(attacked | own), around((attacked | own) >> 8));
        let top = |reached: u64| ((reached | 1).ilog2() / 8) as u8;
        let moves = u8::from(board.side() == color);
        Self {
            near: rank << 5 | next << 1 & 0b11100 | level >> 2 & 2 | level >> 1 & 1,
            second: rank << 5 | around(attacked >> 16),
            run: rank << 4 | moves << 3 | top(straight),
            detour: rank << 3 | top(winding),
            threats: moves << 5 | threats,
        }
    }

    /// The rows that are on in this king's view.
    #[inline(always)]
    pub(super) fn rows(self, other: Self) -> [u16; GROUPS.len()] {
        let ranks = self.run & 0b111_1000 | other.run >> 4;
        let Self { near, second, run, detour, threats } = self;
        let within = [
            near,
            second,
            run,
            detour,
            threats,
            other.near,
            other.run,
            other.detour,
            other.threats,
            ranks,
        ];
        rows_of(&STARTS, within.map(usize::from))
    }
}

/// Where the two kings could get to in a straight run, and with a step aside on each rank. Only as
/// a function of its own does this become vector instructions.
#[multiversion::multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
#[inline(never)]
fn runs(kings: (u64, u64), attacked: (u64, u64)) -> [[u64; 2]; 2] {
    let (kings, attacked) = (<[u64; 2]>::from(kings), <[u64; 2]>::from(attacked));
    let (mut straight, mut winding) = (kings, kings);
    for _ in 0..7 {
        for side in 0..2 {
            let open = !attacked[side];
            let forward = |reached: u64| reached | (reached | beside(reached)) << 8 & open;
            straight[side] = forward(straight[side]);
            winding[side] = forward(winding[side] | beside(winding[side]) & open);
        }
    }
    [straight, winding]
}

/// Each number of five bits, backward.
const MIRRORED: [u8; 32] = {
    let mut table = [0; 32];
    let mut bits = 0;
    while bits < table.len() {
        table[bits] = (bits as u8).reverse_bits() >> 3;
        bits += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use kingrace_rules::{Game, RacingKings, Variant};

    use super::super::features::Features;
    use super::*;

    fn king_features(fen: &str) -> [KingFeatures; 2] {
        let game = Game::from_fen(Variant::RacingKings, fen).unwrap();
        Features::of(game.history_of::<RacingKings>().unwrap().current()).kings
    }

    #[test]
    fn a_rook_across_the_way_stops_a_run_and_the_edge_counts_as_closed() {
        let [white, black] = king_features("8/8/8/8/r7/8/k7/7K w - - 0 1");
        let (near, second) = (0b00101, 0b00011);
        assert_eq!(white, KingFeatures { near, second, run: 8 + 2, detour: 2, threats: 32 });
        let (near, second) = (32 + near, 32 + second);
        assert_eq!(black, KingFeatures { near, second, run: 16 + 7, detour: 8 + 7, threats: 0 });
    }

    #[test]
    fn a_mirrored_board_has_the_same_king_features_and_a_hanging_piece_shows() {
        let both = king_features("8/8/2n3R1/8/8/1k6/5K2/8 b - - 0 1");
        assert_eq!(both, king_features("8/8/1R3n2/8/8/6k1/2K5/8 b - - 0 1"));
        assert_eq!(both.map(|features| features.threats), [0, 32 + 2]);
    }
}
