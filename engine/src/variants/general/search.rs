//! What the search knows of any variant. Each kind of pruning is switched off by the rules that make
//! it unsound.

use kingrace_rules::board::bitboard::{Squares, bit, count, first, grown};
use kingrace_rules::defined::Wanted;
use kingrace_rules::{Color, Move, Square};

use super::{General, state_key};
use crate::score::ProvenResult;
use crate::variants::searchable::hashed;
use crate::variants::{Moves, Playable, Searchable};

/// With this many pawns, a side is sure to have a harmless move.
const MANY_PAWNS: i32 = 9;

impl General {
    /// Whether the waiting side could take, or blow up, a piece that the mover cannot do without.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn has_vital_piece_attacked(&self) -> bool {
        let (position, rules, us) = (&self.position, self.rules, self.side());
        let mut exposed = self.vital(us);
        if exposed != 0 && rules.has_blasts {
            exposed = grown(exposed) & position.pieces(us) & !grown(self.vital(!us));
        }
        exposed != 0 && Squares(exposed).any(|square| position.is_attacked(rules, square, !us))
    }

    /// Whether a side is on the flag, or seems able to get there, with all the pieces that it needs.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn is_at_goal(&self, color: Color) -> bool {
        let (position, rules, side) = (&self.position, self.rules, self.rules.side(color));
        let pieces = position.of(color, side.flag_piece);
        let arrived = (pieces & side.flag_region).count_ones();
        if side.flag_region == 0 || arrived + 1 != rules.endings.flag_count {
            return side.flag_region != 0 && arrived >= rules.endings.flag_count;
        }
        for runner in &self.survey.runners[color as usize] {
            for from in Squares(position.of(color, runner.kind) & runner.rings[1]) {
                for to in Squares(self.steps(color, runner.kind, from) & side.flag_region) {
                    if runner.kind != rules.king || !position.is_attacked(rules, to, !color) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Whether a move to the flag wins at once.
    #[inline(never)]
    fn can_finish(&self) -> bool {
        let (flag, mut wins) = (self.rules.side(self.side()).flag_region, false);
        self.position.for_each_move(self.rules, Wanted::Noisy, |mv| {
            let winner = || self.after(mv).decided()?.winner();
            wins = wins || flag & bit(mv.to()) != 0 && winner() == Some(self.side());
        });
        wins
    }

    /// Whether the side to move has something to answer, other than a forced capture.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn is_threatened(&self) -> bool {
        self.in_check() || self.has_vital_piece_attacked() || self.is_at_goal(!self.side())
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn visit(&self, wanted: Wanted, mut visit: impl FnMut(usize, Move)) {
        self.position.for_each_move(
            self.rules,
            wanted,
            #[cfg_attr(not(unoptimised), inline(always))]
            |mv| visit(self.mover(mv), mv),
        );
    }
}

impl Searchable for General {
    const HAS_EXACT_REPETITION: bool = false;

    #[cfg_attr(not(unoptimised), inline(always))]
    fn proven_result(&self) -> Option<ProvenResult> {
        (self.is_at_goal(self.side()) && self.can_finish()).then(|| ProvenResult::win_in(1))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn in_danger(&self) -> bool {
        self.is_threatened() || self.position.must_capture(self.rules)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn has_few_answers(&self) -> bool {
        !self.rules.must_capture || self.position.count_captures(self.rules) <= 1
    }

    /// A quiet move can start a long line of forced captures, and in a losing game a sacrifice is the point.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn has_steady_evaluation(&self) -> bool {
        !self.rules.must_capture && !self.survey.is_losing
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn after_null_move(&self) -> Option<Self> {
        let (us, pieces) = (self.side(), self.position.pieces(self.side()));
        let has_officer = pieces & !self.pawns() & !self.king(us) != 0;
        (has_officer || count(pieces) >= MANY_PAWNS).then(|| {
            let position = self.position.after_null_move();
            let key = self.placement ^ state_key(self.rules, &position);
            Self { position, key, reversible_plies: 0, ..*self }
        })
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn reversible_plies(&self) -> u32 {
        self.reversible_plies
    }

    fn longest_clock(&self) -> usize {
        match self.rules.endings.move_rule {
            0 => usize::MAX / 2,
            moves => 2 * moves as usize,
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn generate(&self, moves: Moves, mut visit: impl FnMut(usize, Move)) {
        let has_urgent_moves = || {
            self.has_urgent_checks() || self.goal_distance(self.side()).is_some_and(|it| it <= 3)
        };
        if moves == Moves::Noisy {
            self.visit(Wanted::Noisy, visit);
        } else if moves == Moves::Quiet || has_urgent_moves() {
            self.visit(
                Wanted::Quiet,
                #[cfg_attr(not(unoptimised), inline(always))]
                |piece, mv| {
                    if moves == Moves::Quiet || self.is_urgent(mv) {
                        visit(piece, mv);
                    }
                },
            );
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn is_quiet_move(&self, mv: Move) -> bool {
        let goals = self.rules.piece(self.kind_of(mv), self.side()).goals_from(mv.from());
        (goals | self.position.pieces(!self.side())) & bit(mv.to()) == 0
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn presses(&self, mv: Move) -> bool {
        self.gives_check(mv) || self.nears_goal(mv, 3)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn material_gain(&self, mv: Move) -> i32 {
        self.gain(mv)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn exchange_at_least(&self, mv: Move, threshold: i32) -> bool {
        self.exchange(mv, threshold)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn attacked(&self) -> u64 {
        self.attacked_by(!self.side())
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn rival_king(&self) -> Square {
        first(self.king(!self.side()))
    }

    /// The kings' squares, the pawns, and White's and Black's other pieces.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn likenesses(&self) -> [usize; 4] {
        let (white, black) =
            (self.position.pieces(Color::White), self.position.pieces(Color::Black));
        let (pawns, kings) = (self.pawns(), self.position.kinds[self.survey.royal]);
        let both = (pawns & white).rotate_left(32).wrapping_mul(3) ^ pawns & black;
        [hashed(kings), hashed(both), hashed(white & !pawns), hashed(black & !pawns)]
    }
}
