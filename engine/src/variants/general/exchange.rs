//! What a move wins, at once and after both sides have finished taking on its square.

use kingrace_rules::Move;
use kingrace_rules::board::bitboard::{Squares, bit, first};
use kingrace_rules::defined::{Kind, Play};
use multiversion::multiversion;

use super::General;
use crate::variants::Playable;

/// Stands for the gain of a move that may well win the game.
const DECISIVE: i32 = 4000;
/// What a king loses by being taken.
const KING_WORTH: i32 = 10_000;

impl General {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn gain(&self, mv: Move) -> i32 {
        let position = &self.position;
        let is_simple = mv.is_plain() && position.en_passant == 0 && self.survey.has_plain_captures;
        if !is_simple {
            return gain_of(self, &position.play_of(self.rules, mv));
        }
        if self.takes(mv) { self.survey.worth[position.kind_on(mv.to())] } else { 0 }
    }

    /// In a losing game, and where a capture blows up the taker, no exchange follows the first move.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn exchange(&self, mv: Move, threshold: i32) -> bool {
        let balance = self.gain(mv) - threshold;
        if self.survey.is_losing || self.rules.has_blasts || balance < 0 {
            return self.survey.is_losing || balance >= 0;
        }
        let balance = balance - self.stake(self.kind_of(mv));
        balance >= 0 || outlasts_recaptures(self, mv, balance)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn stake(&self, kind: Kind) -> i32 {
        if kind == self.survey.royal { KING_WORTH } else { self.survey.worth[kind] }
    }
}

#[inline(never)]
fn gain_of(general: &General, play: &Play) -> i32 {
    let General { position, rules, survey, .. } = general;
    let (us, worth) = (general.side(), |square| survey.worth[position.kind_on(square)]);
    if survey.is_losing {
        return (play.victim != 0).into();
    }
    let mut gain = survey.worth[play.becomes] - survey.worth[play.kind];
    if play.victim != 0 {
        let blown = if rules.has_blasts { position.blast(rules, play.to) | play.from } else { 0 };
        let (won, lost) =
            ((blown | play.victim) & position.pieces(!us), blown & position.pieces(us));
        gain += Squares(won).map(worth).sum::<i32>() - Squares(lost).map(worth).sum::<i32>();
        gain += if won & general.vital(!us) != 0 { DECISIVE } else { 0 };
    }
    gain.clamp(-2 * DECISIVE, 2 * DECISIVE)
}

/// Whether the mover gains back the `balance` that it is short if its piece is simply taken.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn outlasts_recaptures(general: &General, mv: Move, mut balance: i32) -> bool {
    let General { position, rules, survey, .. } = general;
    let mut others = position.occupied() & !bit(mv.from()) & !bit(mv.to());
    // The side whose turn it is has the worse of the exchange unless it can take again.
    let mut turn = !general.side();
    while let Some((kind, takers)) = survey.by_worth.iter().find_map(|&kind| {
        let candidates = position.of(turn, kind) & others;
        let takers = rules.pieces[kind].attackers(mv.to(), turn, candidates, others | bit(mv.to()));
        (takers != 0).then_some((kind, takers))
    }) {
        turn = !turn;
        balance = -balance - 1 - general.stake(kind);
        if balance >= 0 {
            break;
        }
        others ^= bit(first(takers));
    }
    turn != general.side()
}
