//! Which moves the kings, and the pieces that count as kings, forbid.

use cozy_chess::{Color, Square};

use super::gait::rectangle;
use super::position::{Play, Position};
use super::rule_set::RuleSet;
use crate::board::bitboard::{Squares, between, bit, first, grown};

/// What is known of a position's checks and pins, so that most moves need no test of their own.
pub(super) struct Guard {
    king: u64,
    /// The pseudo-royal pieces of the side to move, and of the other.
    royals: u64,
    their_royals: u64,
    /// A move from one of these squares must be tested.
    pub(super) doubtful_origins: u64,
    /// So must a move to one of these.
    pub(super) doubtful_targets: u64,
    /// Any other move is legal just if it goes to one of these.
    pub(super) answers: u64,
}

impl Position {
    /// A side's pieces that are the last of a pseudo-royal kind.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn royals(&self, rules: &RuleSet, color: Color) -> u64 {
        let mut royals = 0;
        for &kind in &rules.pseudo_royal {
            let pieces = self.of(color, kind);
            let are_last = pieces.count_ones() <= rules.endings.extinction_count + 1;
            royals |= if are_last { pieces } else { 0 };
        }
        royals
    }

    /// Whether a side's king or one of its pseudo-royal pieces is attacked.
    pub(super) fn is_in_check(&self, rules: &RuleSet, color: Color) -> bool {
        let exposed = self.of(color, rules.king)
            | self.royals(rules, color) & !shelter(rules, self.royals(rules, !color));
        Squares(exposed).any(|square| self.is_attacked(rules, square, !color))
    }
}

/// Where a side cannot capture, since the blast would take one of its `royals`.
#[cfg_attr(not(unoptimised), inline(always))]
fn shelter(rules: &RuleSet, royals: u64) -> u64 {
    if rules.has_blasts { grown(royals) } else { 0 }
}

impl Guard {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn of(position: &Position, rules: &RuleSet) -> Self {
        let (us, occupied) = (position.side, position.occupied());
        let (king, royals, their_royals) =
            (position.of(us, rules.king), position.royals(rules, us), position.royals(rules, !us));
        let blasts = if rules.has_blasts && royals != 0 { position.pieces(!us) } else { 0 };
        let doubtful_targets = if rules.allows_checks { blasts } else { !0 };
        let mut guard = Self {
            king,
            royals,
            their_royals,
            doubtful_origins: king | royals,
            doubtful_targets,
            answers: !0,
        };
        for target in Squares(king | royals & !shelter(rules, their_royals)) {
            for (piece, &squares) in rules.pieces.iter().zip(&position.kinds) {
                let (backwards, theirs) = (
                    &piece.sides[us as usize].captures.from[target as usize],
                    &piece.sides[!us as usize],
                );
                let candidates = squares & position.pieces(!us) & backwards.all;
                for from in Squares(if candidates != 0 && theirs.region & bit(target) != 0 {
                    candidates
                } else {
                    0
                }) {
                    let blockers = between(from, target) & occupied;
                    if backwards.leaps & bit(from) != 0 {
                        guard.answers &= bit(from);
                    } else if !theirs.captures.is_plain() {
                        let zone = if between(from, target) == 0 {
                            rectangle(from, target)
                        } else {
                            between(from, target) | bit(from)
                        };
                        guard.doubtful_origins |= zone;
                        guard.doubtful_targets |= zone;
                        guard.answers &=
                            if theirs.captures.targets(from, occupied) & bit(target) != 0 {
                                zone
                            } else {
                                !0
                            };
                    } else if blockers == 0 {
                        guard.answers &= between(from, target) | bit(from);
                    } else if blockers.is_power_of_two() {
                        guard.doubtful_origins |= blockers;
                    }
                }
            }
        }
        guard
    }

    /// Whether a move is legal, unless a capture is forced.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn allows(&self, position: &Position, rules: &RuleSet, play: &Play) -> bool {
        let (them, to) = (!position.side, bit(play.to));
        let occupied =
            position.occupied() & !play.from & !play.victim & !play.rook_from | to | play.rook_to;
        let among = position.pieces(them) & !play.victim;
        let king = if self.king & play.from != 0 { to } else { self.king };
        let forbids_check = !rules.allows_checks || (play.from == 0 && !rules.allows_drop_checks);
        (king == 0 || position.attackers(rules, first(king), them, among, occupied) == 0)
            && (rules.pseudo_royal.is_empty()
                || self.spares_royals(position, rules, play, occupied))
            && !(forbids_check && position.after(rules, play).was_check(rules, play))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn spares_royals(
        &self,
        position: &Position,
        rules: &RuleSet,
        play: &Play,
        mut occupied: u64,
    ) -> bool {
        let (us, to) = (position.side, bit(play.to));
        if rules.has_blasts && play.victim != 0 {
            occupied &= !position.blast(rules, play.to);
        }
        let mut royals =
            if self.royals & play.from != 0 { self.royals ^ play.from ^ to } else { self.royals };
        if (play.from == 0 || play.is_pawn_promotion) && rules.pseudo_royal.contains(&play.becomes)
        {
            let others = position.of(us, play.becomes);
            // With one more of their kind, they are no longer the last.
            let are_enough =
                play.is_pawn_promotion && others.count_ones() > rules.endings.extinction_count;
            royals = if are_enough { royals & !others } else { royals | to };
        }
        let among = position.pieces(!us) & occupied & !to;
        let is_safe = |square: Square| position.attackers(rules, square, !us, among, occupied) == 0;
        royals & !occupied == 0
            && (self.their_royals & !occupied != 0
                || Squares(royals & !shelter(rules, self.their_royals)).all(is_safe))
    }

    /// The same for a castling whose way is clear. No royal piece castles out of or through an attack.
    pub(super) fn allows_castling(
        &self,
        position: &Position,
        rules: &RuleSet,
        play: &Play,
    ) -> bool {
        let (them, crossed) = (!position.side, between(first(play.from), play.to) | play.from);
        let is_safe = |squares: u64, occupied| {
            Squares(squares)
                .all(|it| position.attackers(rules, it, them, position.pieces(them), occupied) == 0)
        };
        let exposed = crossed & !shelter(rules, self.their_royals);
        (self.king & play.from == 0
            || is_safe(crossed | bit(play.to), position.occupied())
                && is_safe(bit(play.to), position.occupied() ^ play.rook_from))
            && (self.royals & play.from == 0 || is_safe(exposed, position.occupied() ^ play.from))
            && self.allows(position, rules, play)
    }
}
