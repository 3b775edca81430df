//! The endings that a position decides by itself.

use cozy_chess::Color;

use super::position::Position;
use super::rule_set::{ABSENT, Kind, RuleSet};
use super::values::Verdict;
use crate::board::bitboard::{Squares, bit};
use crate::moves::Move;
use crate::outcome::{DrawReason, Outcome, WinReason};

impl Verdict {
    /// The outcome if this is the verdict for `color`.
    pub fn outcome(self, color: Color, reason: WinReason, draw: DrawReason) -> Outcome {
        match self {
            Self::Win => Outcome::Win { winner: color, reason },
            Self::Loss => Outcome::Win { winner: !color, reason },
            Self::Draw => Outcome::Draw(draw),
        }
    }
}

impl Position {
    /// The result of a game that is over whatever moves there are.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn decided(&self, rules: &RuleSet) -> Option<Outcome> {
        let (endings, them) = (&rules.endings, !self.side);
        if let Some(verdict) = endings.extinction
            && let Some(color) = (self.is_extinct(rules, them).then_some(them))
                .or(self.is_extinct(rules, self.side).then_some(self.side))
        {
            return Some(verdict.outcome(color, WinReason::Extinction, DrawReason::Extinction));
        }
        if self.on_flag(rules, Color::White) | self.on_flag(rules, Color::Black) != 0
            && let Some(outcome) = self.race_result(rules)
        {
            return Some(outcome);
        }
        let has_checked_enough = endings.counts_checks && self.checks_left[them as usize] == 0;
        has_checked_enough.then_some(Outcome::Win { winner: them, reason: WinReason::Checks })
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn is_extinct(&self, rules: &RuleSet, color: Color) -> bool {
        let endings = &rules.endings;
        let count = |color: Color, kind: Kind| {
            self.of(color, kind).count_ones() + u32::from(self.hands[color as usize][kind])
        };
        let needed = endings.extinction_opponent_count
            + u32::from(endings.extinction_claim && color == self.side);
        endings
            .extinction_kinds
            .iter()
            .any(|&it| count(color, it) <= endings.extinction_count && count(!color, it) >= needed)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn on_flag(&self, rules: &RuleSet, color: Color) -> u64 {
        self.of(color, rules.side(color).flag_piece) & rules.side(color).flag_region
    }

    pub fn has_reached_flag(&self, rules: &RuleSet, color: Color) -> bool {
        let (endings, there) = (&rules.endings, self.on_flag(rules, color));
        let is_blocked =
            endings.flag_blocked_win && rules.side(color).flag_region & !self.occupied() == 0;
        // A piece that has survived the reply need not be safe any more.
        let must_be_safe = endings.flag_safe
            && (!endings.flag_reply || color != self.side)
            && there.count_ones() == endings.flag_count;
        there != 0
            && (there.count_ones() >= endings.flag_count || is_blocked)
            && !(must_be_safe && Squares(there).any(|it| self.is_attacked(rules, it, !color)))
    }

    fn race_result(&self, rules: &RuleSet) -> Option<Outcome> {
        let (endings, us) = (&rules.endings, self.side);
        let is_kings_race =
            |color: Color| rules.king != ABSENT && rules.side(color).flag_piece == rules.king;
        let [we_have, they_have] = [us, !us].map(|color| self.has_reached_flag(rules, color));
        let win = |winner| Some(Outcome::Win { winner, reason: WinReason::Goal });
        if we_have && (endings.flag_reply || endings.flag_safe) {
            let can_tie =
                if endings.flag_reply { us == Color::White && is_kings_race(!us) } else { true };
            return if can_tie && they_have {
                Some(Outcome::Draw(DrawReason::BothGoal))
            } else {
                win(us)
            };
        }
        let has_reply = match endings.flag_reply {
            // Only Black's king gets a reply, and only if that can draw.
            true if is_kings_race(us) => {
                us == Color::Black && they_have && self.can_king_reach_flag(rules)
            }
            reply => reply && !endings.flag_safe,
        };
        if they_have && !has_reply { win(!us) } else { None }
    }

    fn can_king_reach_flag(&self, rules: &RuleSet) -> bool {
        let mut moves = Vec::<Move>::new();
        self.generate(rules, &mut moves);
        let reaches = |mv: &Move| {
            bit(mv.from()) & self.kinds[rules.king] != 0
                && bit(mv.to()) & rules.side(self.side).flag_region != 0
        };
        self.checkers(rules) == 0 && moves.iter().any(reaches)
    }

    /// The result when the side to move has no legal move.
    pub fn without_moves(&self, rules: &RuleSet) -> Outcome {
        let (endings, us, checkers) = (&rules.endings, self.side, self.checkers(rules));
        if self.has_new_piece && checkers != 0 && checkers & !self.kinds[endings.no_drop_mate] == 0
        {
            return Outcome::Win { winner: us, reason: WinReason::PawnDropMate };
        } else if self.is_in_check(rules, us) {
            return endings.checkmate.outcome(us, WinReason::Checkmate, DrawReason::Checkmate);
        }
        let [ours, theirs] = [us, !us].map(|color| self.pieces(color).count_ones());
        let verdict = if endings.stalemate_counts && ours == theirs {
            Verdict::Draw
        } else {
            endings.stalemate
        };
        let color = if endings.stalemate_counts && ours > theirs { !us } else { us };
        verdict.outcome(color, WinReason::Stalemate, DrawReason::Stalemate)
    }
}
