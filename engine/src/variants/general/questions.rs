//! What the search, the evaluation and the levels ask of the board.

use kingrace_rules::board::bitboard::{Squares, count};
use kingrace_rules::defined::{ABSENT, Kind, Verdict};
use kingrace_rules::{Color, Move, Square};

use super::General;
use super::survey::RINGS;
use crate::variants::Playable;

const LIGHT_SQUARES: u64 = 0x55AA_55AA_55AA_55AA;

impl General {
    /// The kind of the piece that moves.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn kind_of(&self, mv: Move) -> Kind {
        match mv.dropped() {
            None => self.position.kind_on(mv.from()),
            Some(letter) => self.rules.kind_of(letter).unwrap_or_default(),
        }
    }

    /// The squares that a piece attacks or defends.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn attacks(&self, color: Color, kind: Kind, from: Square) -> u64 {
        let piece = self.rules.piece(kind, color);
        piece.captures.targets(from, self.position.occupied()) & piece.region
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn attacked_by(&self, color: Color) -> u64 {
        let mut attacked = 0;
        for (piece, squares) in self.rules.pieces.iter().zip(&self.position.kinds) {
            let (own, mut targets) = (&piece.sides[color as usize], 0);
            for from in Squares(squares & self.position.pieces(color)) {
                targets |= own.captures.targets(from, self.position.occupied());
            }
            attacked |= targets & own.region;
        }
        attacked
    }

    /// Where a piece could go, were it its side's turn and nothing forbidden.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn steps(&self, color: Color, kind: Kind, from: Square) -> u64 {
        let (piece, occupied) = (self.rules.piece(kind, color), self.position.occupied());
        self.attacks(color, kind, from) & self.position.pieces(!color)
            | piece.moves.targets(from, occupied) & piece.region & !occupied
    }

    /// The fewest moves that one of a side's pieces needs to reach the flag on an empty board.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn goal_distance(&self, color: Color) -> Option<usize> {
        let mut nearest = RINGS;
        for runner in &self.survey.runners[color as usize] {
            nearest = nearest.min(runner.distance(self.position.of(color, runner.kind)));
        }
        (nearest < RINGS).then_some(nearest)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn pawns(&self) -> u64 {
        let mut pawns = 0;
        for &kind in &self.survey.pawns {
            pawns |= self.position.kinds[kind];
        }
        pawns
    }

    /// A side's king, or what stands for one.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn king(&self, color: Color) -> u64 {
        self.position.of(color, self.survey.royal)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn in_check(&self) -> bool {
        self.rules.king != ABSENT && self.position.checkers(self.rules) != 0
    }

    /// Of chess: only the kings are left, with one knight or with bishops of one shade.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn is_dead(&self) -> bool {
        let [pawns, knights, bishops, rooks, queens, ..] = self.position.kinds;
        let has_one_shade = bishops & LIGHT_SQUARES == 0 || bishops & !LIGHT_SQUARES == 0;
        pawns | rooks | queens == 0
            && (count(knights | bishops) <= 1 || knights == 0 && has_one_shade)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn has_urgent_checks(&self) -> bool {
        self.rules.endings.counts_checks || self.rules.has_drops
    }

    /// Whether the piece comes nearer to the flag, and then needs at most `within` moves.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn nears_goal(&self, mv: Move, within: usize) -> bool {
        for runner in &self.survey.runners[self.side() as usize] {
            let left = runner.distances[mv.to() as usize];
            let is_nearer = left < runner.distances[mv.from() as usize] || mv.from() == mv.to();
            if usize::from(left) <= within && is_nearer && self.kind_of(mv) == runner.kind {
                return true;
            }
        }
        false
    }

    /// Whether the piece that moves then attacks the other king.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn gives_check(&self, mv: Move) -> bool {
        let (us, kind) = (self.side(), self.kind_of(mv));
        let king = self.king(!us);
        self.rules.piece(kind, us).captures.from[mv.to() as usize].all & king != 0
            && self.attacks(us, kind, mv.to()) & king != 0
    }

    /// The pieces whose loss would lose the game, other than a king.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn vital(&self, color: Color) -> u64 {
        let (endings, position) = (&self.rules.endings, &self.position);
        let mut vital = position.royals(self.rules, color);
        if endings.extinction == Some(Verdict::Loss) {
            for &kind in &endings.extinction_kinds {
                let held = u32::from(position.hands[color as usize][kind]);
                let is_last =
                    position.of(color, kind).count_ones() + held <= endings.extinction_count + 1;
                vital |= if is_last { position.of(color, kind) } else { 0 };
            }
        }
        vital
    }

    /// The files and the ranks between a square and the middle of the board, added up.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn steps_from_centre(&self, square: Square) -> i32 {
        let steps = |at: usize, size: usize| (2 * at + 1).abs_diff(size) as i32 / 2;
        steps(square as usize % 8, self.rules.files) + steps(square as usize / 8, self.rules.ranks)
    }

    /// The pieces of a side on the board and in its hand.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn number(&self, color: Color, kind: Kind) -> i32 {
        count(self.position.of(color, kind)) + i32::from(self.position.hands[color as usize][kind])
    }
}

/// The king steps between two squares.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn distance(one: Square, other: Square) -> i32 {
    static STEPS: [[u8; 64]; 64] = {
        let (mut steps, mut at) = ([[0; 64]; 64], 0_usize);
        while at < 64 * 64 {
            let (one, other) = (at / 64, at % 64);
            let (ranks, files) = ((one / 8).abs_diff(other / 8), (one % 8).abs_diff(other % 8));
            steps[one][other] = if ranks > files { ranks } else { files } as u8;
            at += 1;
        }
        steps
    };
    STEPS[one as usize][other as usize].into()
}
