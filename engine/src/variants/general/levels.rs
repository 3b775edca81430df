//! The five levels of any variant. Frozen: stored ladders rest on every number here.

use kingrace_rules::board::bitboard::{Squares, count, first, grown};
use kingrace_rules::defined::Wanted;
use kingrace_rules::{Color, Move, Outcome};

use super::General;
use super::questions::distance;
use super::survey::RINGS;
use crate::variants::{Care, Judged, Playable, Searchable, Style};

/// By the moves that the nearest piece needs to the flag.
const PROGRESS: [i32; RINGS] = [500, 260, 170, 115, 75, 45, 20, 0];
/// Divided by the checks that a side must still give.
const CHECKS: i32 = 720;
/// Plies without a capture or a pawn's move that a level bears before it presses.
const PATIENCE: u32 = 20;
/// A side with no more pieces than this is watched for stalemate.
const FEW_PIECES: i32 = 4;

impl General {
    /// How well a side stands, apart from its material.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn standing(&self, color: Color, style: &Style) -> i32 {
        let (position, survey) = (&self.position, self.survey);
        let mut standing =
            self.goal_distance(color).map_or(0, |it| PROGRESS[it] * style.urge / 100);
        if self.rules.endings.counts_checks {
            standing += CHECKS / i32::from(position.checks_left[color as usize].max(1));
        }
        if survey.is_losing {
            return standing;
        }
        let pawns = self.pawns();
        for pawn in Squares(pawns & position.pieces(color)) {
            let rank = (survey.rank_of(color, pawn) + 8 - self.rules.ranks) as i32;
            standing += rank * rank * rank / 3;
        }
        let king = self.king(!color);
        if king != 0 && position.pieces(!color) & !pawns == king {
            standing += 10 * self.steps_from_centre(first(king))
                - 8 * distance(first(king), first(self.king(color)));
        }
        if style.care != Care::Blind {
            let attacked = self.attacked_by(color);
            standing += 4 * count(attacked) + 10 * count(attacked & grown(king));
        }
        standing
    }
}

impl Judged for General {
    const LADDER: [Style; 5] = [
        Style { sight: 1, tactics: 1, noise: 600, urge: 100, care: Care::Blind },
        Style { sight: 1, tactics: 2, noise: 200, urge: 100, care: Care::Thorough },
        Style { sight: 2, tactics: 3, noise: 100, urge: 100, care: Care::Selective },
        Style { sight: 3, tactics: 4, noise: 30, urge: 100, care: Care::Selective },
        Style { sight: 5, tactics: 4, noise: 10, urge: 100, care: Care::Selective },
    ];
    const REFERENCE: Style =
        Style { sight: 1, tactics: 4, noise: 0, urge: 100, care: Care::Thorough };

    /// Material counts from the start's, so that unequal armies begin level.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn lead(&self, style: &Style, error: i32, _: [i32; 2]) -> i32 {
        let (survey, us) = (self.survey, self.side());
        let lead = |kind| self.number(Color::White, kind) - self.number(Color::Black, kind);
        let worth: i32 = (0..self.rules.pieces.len()).map(|it| survey.worth[it] * lead(it)).sum();
        let for_white = survey.value_of(worth - survey.start_lead);
        let material = if us == Color::White { for_white } else { -for_white };
        material + self.standing(us, style) - self.standing(!us, style) + error
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn quiet_ceiling(&self, _: &Style) -> Option<i32> {
        None
    }

    fn impatience(&self) -> i32 {
        self.halfmove_clock().saturating_sub(PATIENCE).min(500) as i32 * 2
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn is_calm(&self) -> bool {
        self.has_steady_evaluation() && !self.is_threatened()
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn ended(&self) -> Option<Outcome> {
        let may_be_stuck =
            || count(self.position.pieces(self.side())) <= FEW_PIECES || self.is_threatened();
        let is_stuck = || may_be_stuck() && !self.position.can_move(self.rules);
        self.decided()
            .or_else(|| is_stuck().then(|| self.without_moves()))
            .or_else(|| self.exhausted())
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn must_capture(&self) -> bool {
        self.position.must_capture(self.rules)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn candidates(&self, only_forcing: bool, visit: impl FnMut(usize, Move)) {
        self.visit(if only_forcing { Wanted::Noisy } else { Wanted::All }, visit);
    }
}
