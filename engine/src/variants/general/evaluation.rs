//! What the general evaluation counts.
//!
//! A position is described once, to a [`Counter`]. Play sums the description and tuning records it,
//! so the two cannot drift apart.

use kingrace_rules::Color::{self, Black, White};
use kingrace_rules::Square;
use kingrace_rules::board::bitboard::{FILE_A, Squares, beside, bit, count, first, grown, pushed};
use kingrace_rules::defined::{KINDS, Kind};

use super::General;
use super::features::{self as slot, NEAR_GOAL, first_slot};
use super::questions::distance;
use super::survey::RINGS;
use crate::variants::Playable;

/// The lateness of a board with no force left on it. That of the start is 0.
pub(crate) const LATEST: i32 = 16;

/// Receives the features of a position.
pub(crate) trait Counter {
    /// Counts a slot's feature `times` times for `color`.
    fn add(&mut self, color: Color, slot: usize, times: i32);

    /// Counts the features of a piece's [`placement`](super::placement).
    fn place(&mut self, color: Color, kind: Kind, square: Square);
}

/// What is known of one side while its pieces are gone through, from the least valuable up.
struct Army {
    color: Color,
    pawns: u64,
    king: u64,
    /// The king's square and those beside it.
    zone: u64,
    /// The files that hold its pawns.
    pawn_files: u64,
    /// The squares that it attacks: at all, twice, by pawns, and by pieces of less worth than the
    /// kind that is being counted.
    attacks: u64,
    twice: u64,
    by_pawns: u64,
    by_lesser: u64,
    /// Its pieces that attack the other king's zone.
    attackers: usize,
    force: i32,
}

impl General {
    /// Counts the features of an undecided position, and gives its lateness.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn describe(&self, counter: &mut impl Counter) -> i32 {
        let (survey, pawns) = (self.survey, self.pawns());
        let (mut white, mut black) = (self.army(White, pawns), self.army(Black, pawns));
        let (mut reach, mut class_worth) = ([[0; 2]; KINDS], 0);
        for &kind in &survey.by_worth {
            // Pieces within a quarter of each other's worth are traded evenly.
            if 4 * survey.worth[kind] > 5 * class_worth || kind == survey.royal {
                (white.by_lesser, black.by_lesser) = (white.attacks, black.attacks);
                class_worth = survey.worth[kind];
            }
            reach[kind][0] = self.describe_kind(kind, &mut white, &black, counter);
            reach[kind][1] = self.describe_kind(kind, &mut black, &white, counter);
        }
        for (kind, &[by_white, by_black]) in reach[..self.rules.pieces.len()].iter().enumerate() {
            self.describe_threats(kind, by_white, &white, &black, counter);
            self.describe_threats(kind, by_black, &black, &white, counter);
        }
        self.describe_side(&white, &black, counter);
        self.describe_side(&black, &white, counter);
        if survey.runners[0].len() + survey.runners[1].len() > 0 {
            let distances = [
                self.describe_runners(White, &black, counter),
                self.describe_runners(Black, &white, counter),
            ];
            let us = self.side();
            let leader = if distances[us as usize] <= distances[!us as usize] { us } else { !us };
            if distances[leader as usize] <= NEAR_GOAL {
                counter.add(leader, slot::GOAL_LEAD + distances[leader as usize] - 1, 1);
            }
        }
        counter.add(self.side(), slot::TEMPO, 1);
        LATEST - (LATEST * (white.force + black.force) / survey.start_force).min(LATEST)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn army(&self, color: Color, pawns: u64) -> Army {
        let (king, pawns) = (self.king(color), pawns & self.position.pieces(color));
        Army {
            color,
            pawns,
            king,
            zone: grown(king) & self.rules.board,
            pawn_files: pawns | ahead(White, pawns) | ahead(Black, pawns),
            attacks: 0,
            twice: 0,
            by_pawns: 0,
            by_lesser: 0,
            attackers: 0,
            force: 0,
        }
    }

    /// Counts one side's pieces of a kind, and gives the squares that they hold or can move to.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn describe_kind(
        &self,
        kind: Kind,
        own: &mut Army,
        other: &Army,
        counter: &mut impl Counter,
    ) -> u64 {
        let (color, position, first_slot) = (own.color, &self.position, first_slot(kind));
        let (pieces, number) = (position.of(color, kind), self.number(color, kind));
        if number == 0 {
            return 0;
        }
        own.force += number * self.survey.force[kind];
        let (piece, occupied, mut reach) = (self.rules.piece(kind, color), position.occupied(), 0);
        let is_pawn = pieces & own.pawns != 0;
        for from in Squares(pieces) {
            counter.place(color, kind, from);
            let attacks = piece.captures.targets(from, occupied) & piece.region;
            own.twice |= own.attacks & attacks;
            own.attacks |= attacks;
            reach |= attacks;
            if is_pawn {
                continue;
            }
            let steps = if piece.is_uniform { attacks } else { self.steps(color, kind, from) };
            let moves = count(steps & !position.pieces(color) & !other.by_lesser);
            counter.add(color, first_slot + slot::MOBILITY, moves);
            counter.add(
                color,
                first_slot + slot::CRAMPED + moves.min(2) as usize,
                (moves <= 2).into(),
            );
            counter.add(color, first_slot + slot::KING_DISTANCE, distance(from, first(own.king)));
            counter.add(
                color,
                first_slot + slot::KING_DISTANCE + 1,
                distance(from, first(other.king)),
            );
            own.attackers += usize::from(attacks & other.zone != 0);
        }
        if is_pawn {
            own.by_pawns |= reach;
        } else {
            counter.add(color, first_slot + slot::OPEN_FILE, count(pieces & !own.pawn_files));
            counter.add(color, first_slot + slot::OPEN_FILE + 1, count(pieces & !other.pawn_files));
        }
        let waits = usize::from(color != self.side());
        counter.add(color, first_slot + slot::THREATENED + waits, count(pieces & other.by_lesser));
        counter.add(color, first_slot + slot::KING_ATTACK, count(reach & other.zone));
        counter.add(color, first_slot + slot::HAND, number - count(pieces));
        counter.add(color, first_slot + slot::PAIR, (number >= 2).into());
        let is_alone = number == 1 && position.pieces(color) & !own.king == pieces;
        counter.add(color, first_slot + slot::ALONE, is_alone.into());
        // A pawn gives check by a push, and a piece in the hand from any empty square.
        let moves = if is_pawn { pushed(color, pieces) & !occupied } else { reach };
        pieces | moves | if number > count(pieces) { !occupied } else { 0 }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn describe_threats(
        &self,
        kind: Kind,
        reach: u64,
        own: &Army,
        other: &Army,
        counter: &mut impl Counter,
    ) {
        if reach == 0 {
            return;
        }
        let (color, first_slot) = (own.color, first_slot(kind));
        let (pieces, waits) = (self.position.of(color, kind), usize::from(color != self.side()));
        counter.add(
            color,
            first_slot + slot::HANGING + waits,
            count(pieces & other.attacks & !own.attacks),
        );
        counter.add(color, first_slot + slot::DEFENDED, count(pieces & own.attacks));
        let safe = reach & !other.attacks & !self.position.pieces(color);
        if safe != 0 && other.king != 0 {
            // The other side's piece moves as this one would backwards.
            let checks = self.attacks(!color, kind, first(other.king));
            counter.add(color, first_slot + slot::SAFE_CHECK, (checks & safe != 0).into());
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn describe_side(&self, own: &Army, other: &Army, counter: &mut impl Counter) {
        let color = own.color;
        counter.add(color, slot::CONTROL, count(own.attacks));
        if self.rules.endings.counts_checks {
            let left = self.position.checks_left[color as usize]
                .min(self.rules.endings.checks[color as usize]);
            counter.add(color, slot::CHECKS_LEFT + usize::from(left.saturating_sub(1)), 1);
        }
        self.describe_pawns(own, other, counter);
        if other.king == 0 {
            return;
        }
        counter.add(
            color,
            slot::KING_ATTACKERS + own.attackers.clamp(1, 4) - 1,
            (own.attackers > 0).into(),
        );
        counter.add(color, slot::WEAK_SQUARES, count(other.zone & own.attacks & !other.twice));
        counter.add(color, slot::WEAK_SQUARES + 1, count(other.zone & own.twice));
        let next = pushed(!color, other.king | beside(other.king));
        let (second, third) = (pushed(!color, next), pushed(!color, pushed(!color, next)));
        counter.add(!color, slot::SHELTER, count(next & other.pawns));
        counter.add(!color, slot::SHELTER + 1, count(second & other.pawns));
        counter.add(!color, slot::SHELTER + 2, count((next | second | third) & own.pawns));
        if other.force == 0 && own.force > 0 {
            counter.add(color, slot::CORNERED, self.steps_from_centre(first(other.king)));
            counter.add(
                color,
                slot::CORNERED + 1,
                7 - distance(first(own.king), first(other.king)),
            );
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn describe_pawns(&self, own: &Army, other: &Army, counter: &mut impl Counter) {
        let (color, pawns, occupied) = (own.color, own.pawns, self.position.occupied());
        let rank = |square| self.survey.rank_of(color, square);
        let stopped = ahead(!color, other.pawns | beside(other.pawns));
        for pawn in Squares(pawns & !stopped & !ahead(!color, pawns)) {
            let (rank, next) = (rank(pawn), pushed(color, bit(pawn)));
            counter.add(color, slot::PASSED + rank, 1);
            counter.add(
                color,
                slot::PASSED_FREE + rank,
                (next & (occupied | other.attacks) == 0).into(),
            );
            let advance = rank.saturating_sub(1) as i32;
            counter.add(
                color,
                slot::PASSED_KINGS,
                advance * distance(first(next), first(own.king)),
            );
            counter.add(
                color,
                slot::PASSED_KINGS + 1,
                advance * distance(first(next), first(other.king)),
            );
        }
        for pawn in Squares(pawns & own.by_pawns) {
            counter.add(color, slot::SUPPORTED + rank(pawn), 1);
        }
        for pawn in Squares(pawns & (pawns & !FILE_A) >> 1) {
            counter.add(color, slot::PHALANX + rank(pawn), 1);
        }
        counter.add(color, slot::PAWN_FLAWS, count(pawns & ahead(color, pawns)));
        counter.add(color, slot::PAWN_FLAWS + 1, count(pawns & !beside(own.pawn_files)));
        counter.add(color, slot::PAWN_FLAWS + 2, count(pushed(color, pawns) & occupied));
    }

    /// Gives the moves that the nearest piece off the flag needs to reach it.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn describe_runners(&self, color: Color, other: &Army, counter: &mut impl Counter) -> usize {
        let (mut nearest, mut can_step) = (RINGS, [false; NEAR_GOAL]);
        for runner in &self.survey.runners[color as usize] {
            let pieces = self.position.of(color, runner.kind);
            counter.add(color, slot::GOAL_DISTANCE, count(pieces & runner.rings[0]));
            nearest = nearest.min(runner.distance(pieces & !runner.rings[0]));
            for (ring, can_step) in can_step.iter_mut().enumerate() {
                for from in Squares(pieces & runner.rings[ring + 1]) {
                    let steps = self.steps(color, runner.kind, from);
                    *can_step |= steps & runner.rings[ring] & !other.attacks != 0;
                }
            }
        }
        if nearest < RINGS {
            counter.add(color, slot::GOAL_DISTANCE + nearest, 1);
        }
        for (ring, &can_step) in can_step.iter().enumerate() {
            counter.add(color, slot::GOAL_STEP + ring, can_step.into());
        }
        nearest
    }
}

/// The squares that lie before a set's on their files, as `color`'s pawns go.
#[cfg_attr(not(unoptimised), inline(always))]
fn ahead(color: Color, set: u64) -> u64 {
    let step = |set: u64, ranks: u32| match color {
        White => set << (8 * ranks),
        Black => set >> (8 * ranks),
    };
    let one = step(set, 1);
    let two = one | step(one, 1);
    let four = two | step(two, 2);
    four | step(four, 4)
}
