//! What the pieces can do next move: the network's inputs for captures and for barriers.
//!
//! A barrier is a rook or a queen on a rank before the other king, which cannot cross its line.

use kingrace_rules::Color;
use kingrace_rules::Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
use kingrace_rules::board::Board;
use kingrace_rules::board::bitboard::{FILE_A, RANK_1, beside, facing, grown, pawn_attacks};

use super::features::{rows_of, starts};
use super::reach::Reach;

/// The sizes of one side's groups of rows, of each of which one row is on.
const GROUPS: [usize; 6] = [128, 256, 432, 128, 256, 256];
const STARTS: [usize; 7] = starts(GROUPS);

/// The rows for one side's tactics.
pub(super) const TACTIC_ROWS: usize = STARTS[GROUPS.len()];
/// How many of them are on.
pub(super) const TACTICS: usize = GROUPS.len();

/// How one side stands. A mirrored board gives the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tactics {
    /// Its king's rank, and on which of the next three ranks and the last a barrier could be put safely.
    cuts: u8,
    /// Those ranks for the other side's rooks, and for its queen.
    cutters: u8,
    /// Its numbers of knights, bishops, rooks and queens.
    material: u8,
    /// Whether a barrier stands on the next rank, whether it can be blocked, and what that would open.
    barrier: u8,
    /// The [`Peril`] of its minor pieces, rooks and queen, and whether its king or one of those two is frozen.
    perils: u8,
    /// Which kinds of its pieces can take something, and how many of their victims are undefended.
    takers: u8,
}

/// One side's pieces that can be taken.
#[derive(Clone, Copy)]
struct Peril {
    attacked: u64,
    /// Those that a lesser piece can take, and the hanging ones.
    losing: u64,
    /// Those whose taker cannot be taken in turn.
    hanging: u64,
}

/// One side, with the rank that its king runs to as the eighth.
#[derive(Clone, Copy)]
struct Side<'a> {
    color: Color,
    heading: Color,
    reach: &'a Reach,
    king_steps: u64,
    king: u64,
    rank: u32,
}

impl Side<'_> {
    #[inline(always)]
    fn takes(&self) -> u64 {
        self.reach.pieces() | self.king_steps
    }

    #[inline(always)]
    fn peril(&self, board: &Board, other: &Self) -> Peril {
        let (own, Reach { leapers, bishops, rooks, .. }) = (board.pieces(self.color), other.reach);
        let attacked = own & other.takes();
        let hanging = attacked & !self.reach.pieces() & !grown(self.king);
        let by_pawns = pawn_attacks(other.color, board.of(other.color, Pawn));
        let by_lesser = !board.all(Pawn) & by_pawns
            | board.straight_sliders() & (leapers | bishops)
            | board.all(Queen) & rooks;
        Peril { attacked, losing: own & by_lesser | hanging, hanging }
    }
}

impl Tactics {
    /// White's and Black's.
    #[inline(always)]
    pub(super) fn both(board: &Board, headings: [Color; 2], reaches: &[Reach; 2]) -> [Self; 2] {
        let (white, black) = (
            side(board, Color::White, headings, reaches),
            side(board, Color::Black, headings, reaches),
        );
        let perils = [white.peril(board, &black), black.peril(board, &white)];
        [
            Self::new(board, &white, &black, perils),
            Self::new(board, &black, &white, [perils[1], perils[0]]),
        ]
    }

    #[inline(always)]
    fn new(board: &Board, own: &Side<'_>, other: &Side<'_>, [peril, prey]: [Peril; 2]) -> Self {
        let pieces = board.pieces(own.color);
        let safe = !board.pieces(other.color) & !own.takes();
        let cut = |reach: u64| {
            let ranks = ranks(facing(own.heading, reach & safe));
            (ranks >> 1 >> own.rank & 7 | ranks >> 7 << 3) as u8
        };
        let (by_rooks, by_queens) = (cut(other.reach.rooks), cut(other.reach.queens));
        let count = |piece, most: u32| (pieces & board.all(piece)).count_ones().min(most) as u8;
        let level = |kinds: u64| {
            any(kinds & peril.attacked) + any(kinds & peril.losing) + any(kinds & peril.hanging)
        };
        Self {
            cuts: (own.rank as u8) << 4 | by_rooks | by_queens,
            cutters: by_rooks << 4 | by_queens,
            material: count(Knight, 2)
                + 3 * count(Bishop, 2)
                + 9 * count(Rook, 2)
                + 27 * count(Queen, 1),
            barrier: barrier(board, own, other),
            perils: level(board.all(Knight) | board.all(Bishop))
                | level(board.all(Rook)) << 2
                | level(board.all(Queen)) << 4
                | any(own.reach.frozen & own.king) << 6
                | any(own.reach.frozen & board.straight_sliders()) << 7,
            takers: takers(board, own, prey),
        }
    }

    /// The rows that are on. What its pieces are worth depends on how far the `other` king has come.
    #[inline(always)]
    pub(super) fn rows(self, other: Self) -> [u16; TACTICS] {
        let Self { cuts, cutters, material, barrier, perils, takers } = self;
        let mut within = [cuts, cutters, material, barrier, perils, takers].map(usize::from);
        within[2] = 8 * within[2] + usize::from(other.cuts >> 4);
        rows_of(&STARTS, within)
    }
}

#[inline(always)]
fn side<'a>(
    board: &Board,
    color: Color,
    headings: [Color; 2],
    reaches: &'a [Reach; 2],
) -> Side<'a> {
    let (heading, reach) = (headings[color as usize], &reaches[color as usize]);
    let king = board.of(color, King);
    let king_steps = grown(king & !reach.frozen) & !reaches[!color as usize].attacked;
    let rank = facing(heading, king).trailing_zeros() / 8 % 8;
    Side { color, heading, reach, king_steps, king, rank }
}

#[inline(always)]
fn barrier(board: &Board, own: &Side<'_>, other: &Side<'_>) -> u8 {
    let seen = |set| facing(own.heading, set);
    let front = seen(own.king) << 8;
    let barriers =
        seen(board.straight_sliders() & board.pieces(other.color)) & RANK_1 << 8 << (8 * own.rank);
    // The squares between the king's file and the barriers on either side of it.
    let (left, right) = (barriers & front.wrapping_sub(1), barriers & !front.wrapping_sub(1));
    let line = (front.wrapping_sub(left & left.wrapping_neg()) * u64::from(left != 0))
        | (1u64 << (right | 1).ilog2()).saturating_sub(front) & !front & !RANK_1;
    let blocks = line & seen(own.reach.pieces() & !board.occupied());
    let open = (front | beside(front)) & !seen(other.reach.aslant | board.pieces(own.color));
    (own.rank.clamp(3, 6) as u8 - 3) << 5
        | any(barriers) << 4
        | any(blocks) << 3
        | any(blocks & !seen(other.reach.aslant)) << 2
        | open.count_ones() as u8
}

#[inline(always)]
fn takers(board: &Board, own: &Side<'_>, prey: Peril) -> u8 {
    let victims = board.pieces(!own.color);
    let by_king = facing(own.heading, own.king_steps & victims);
    any(own.reach.leapers & victims)
        | any(own.reach.bishops & victims) << 1
        | any(own.reach.rooks & victims) << 2
        | any(own.reach.queens & victims) << 3
        | any(by_king) << 4
        | any(by_king >> 8 >> (8 * own.rank)) << 5
        | (prey.hanging.count_ones().min(3) as u8) << 6
}

#[inline(always)]
fn any(set: u64) -> u8 {
    u8::from(set != 0)
}

/// A bit for each rank on which the set has a square.
#[inline(always)]
fn ranks(set: u64) -> u64 {
    let seven = !(FILE_A << 7);
    let tops = (((set & seven) + seven) | set) & !seven;
    tops.wrapping_mul(0x0002_0408_1020_4081) >> 56
}

#[cfg(test)]
mod tests {
    use kingrace_rules::{Drawless, Game, Listed, RacingKings, Variant};

    use super::super::features::Features;
    use super::*;
    use crate::variants::race::RaceSearch;
    use crate::{Bot, Stream};

    fn features<P: Listed + RaceSearch>(variant: Variant, fen: &str) -> Features {
        Features::of(Game::from_fen(variant, fen).unwrap().history_of::<P>().unwrap().current())
    }

    fn racing(placement: &str) -> [Tactics; 2] {
        features::<RacingKings>(Variant::RacingKings, &format!("{placement} w - - 0 1")).tactics
    }

    #[test]
    fn a_capture_that_would_give_check_is_no_peril() {
        // The rook bears on the knight, and from there it would bear on a king on the g-file.
        let [free, barred] = ["8/8/r5N1/8/8/8/k6K/8", "8/8/r5N1/8/8/8/k5K1/8"].map(racing);
        assert_eq!((free[0].perils, free[1].takers), (3, 1 << 6 | 1 << 2));
        assert_eq!((barred[0].perils, barred[1].takers), (0, 0));
    }

    #[test]
    fn a_barrier_shows_whether_it_can_be_blocked_and_where_the_next_can_stand() {
        // The rook on b5 holds the king on g4. From d3 the knight can step between, and from a1 not.
        let [near, far] = ["8/8/8/1r6/6K1/3N4/k7/8", "8/8/8/1r6/6K1/8/k7/N7"].map(racing);
        assert_eq!([near[0].barrier, far[0].barrier], [0b11100 + 3, 0b10000 + 3]);
        // It could move to each of the next three ranks, and to the last.
        assert_eq!((far[0].cuts, far[0].cutters), (3 << 4 | 0b1111, 0b1111 << 4));
    }

    #[test]
    fn a_mirrored_board_has_the_same_features() {
        fn check<P: Listed + RaceSearch>(variant: Variant) {
            let (mut game, mut stream) = (Game::new(variant), Stream::new(4, "mirror", 0));
            for _ in 0..1500 {
                let Some(mv) = Bot::Random.choose(&game, &mut stream) else {
                    game = Game::new(variant);
                    continue;
                };
                let fen = game.fen();
                let words = Vec::from_iter(fen.split(' '));
                let ranks = words[0].split('/').map(|rank| String::from_iter(rank.chars().rev()));
                let [plain, mirrored] = [words[0].to_owned(), Vec::from_iter(ranks).join("/")]
                    .map(|it| features::<P>(variant, &format!("{it} {} - - 0 1", words[1])));
                assert_eq!(plain, mirrored, "{fen}");
                game.play(mv).unwrap();
            }
        }
        check::<RacingKings>(Variant::RacingKings);
        check::<Drawless>(Variant::Drawless);
    }
}
