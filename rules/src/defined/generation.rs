//! The legal moves of a position.

use cozy_chess::{Color, Square};
use multiversion::multiversion;

use super::legality::Guard;
use super::position::{Play, Position};
use super::rule_set::{ABSENT, EVERY, Kind, PieceSide, RuleSet};
use crate::board::bitboard::{FILE_A, FILE_H, Squares, bit, pawn_attacks, pushed, square};
use crate::moves::{Move, Suffix};

/// Takes moves a set at a time, so that counting them needs no list.
pub(super) trait Sink {
    /// A drop has no origin.
    fn add(&mut self, from: Option<Square>, targets: u64, suffix: Suffix);
    /// The moves of pieces that each go this many squares up the numbering.
    fn add_steps(&mut self, targets: u64, step: i32);
    fn is_empty(&self) -> bool;
}

impl Sink for Vec<Move> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn add(&mut self, from: Option<Square>, targets: u64, suffix: Suffix) {
        self.extend(Squares(targets).map(|to| Move::with_suffix(from.unwrap_or(to), to, suffix)));
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn add_steps(&mut self, targets: u64, step: i32) {
        self.extend(
            Squares(targets).map(|to| Move::new(square((to as i32 - step) as u32), to, None)),
        );
    }

    fn is_empty(&self) -> bool {
        self[..].is_empty()
    }
}

/// A count of moves.
impl Sink for u32 {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn add(&mut self, _: Option<Square>, targets: u64, _: Suffix) {
        *self += targets.count_ones();
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn add_steps(&mut self, targets: u64, _: i32) {
        *self += targets.count_ones();
    }

    fn is_empty(&self) -> bool {
        *self == 0
    }
}

/// Hands each move to a function, and remembers whether there was one.
struct Visitor<F> {
    visit: F,
    is_empty: bool,
}

impl<F: FnMut(Move)> Sink for Visitor<F> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn add(&mut self, from: Option<Square>, targets: u64, suffix: Suffix) {
        self.is_empty &= targets == 0;
        for to in Squares(targets) {
            (self.visit)(Move::with_suffix(from.unwrap_or(to), to, suffix));
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn add_steps(&mut self, targets: u64, step: i32) {
        self.is_empty &= targets == 0;
        for to in Squares(targets) {
            (self.visit)(Move::new(square((to as i32 - step) as u32), to, None));
        }
    }

    fn is_empty(&self) -> bool {
        self.is_empty
    }
}

/// Which of the legal moves to generate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    All,
    Captures,
    /// Captures, and the moves that take a piece into its [goals](super::PieceSide::goals).
    Noisy,
    /// The moves that are not noisy.
    Quiet,
}

struct Generator<'a, S> {
    wanted: Wanted,
    position: &'a Position,
    rules: &'a RuleSet,
    guard: Guard,
    sink: &'a mut S,
}

impl Position {
    /// Gives an empty `sink` the moves that are legal if the game goes on.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn generate(&self, rules: &RuleSet, sink: &mut impl Sink) {
        self.generate_some(rules, Wanted::All, sink);
    }

    /// Visits some of those moves.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn for_each_move(&self, rules: &RuleSet, wanted: Wanted, visit: impl FnMut(Move)) {
        if wanted != Wanted::Quiet || !self.must_capture(rules) {
            self.generate_some(rules, wanted, &mut Visitor { visit, is_empty: true });
        }
    }

    /// Whether the side to move has a capture, and the rules force it to make one.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn must_capture(&self, rules: &RuleSet) -> bool {
        rules.must_capture && self.count_captures(rules) > 0
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn can_move(&self, rules: &RuleSet) -> bool {
        count_moves(self, rules, false) > 0
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn count_captures(&self, rules: &RuleSet) -> u32 {
        count_moves(self, rules, true)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn generate_some(&self, rules: &RuleSet, wanted: Wanted, sink: &mut impl Sink) {
        let mut generator =
            Generator { wanted, position: self, rules, guard: Guard::of(self, rules), sink };
        let enemies = if wanted == Wanted::Quiet { 0 } else { self.pieces(!self.side) };
        if self.en_passant != 0 && wanted != Wanted::Quiet {
            generator.en_passant();
        }
        if wanted == Wanted::Captures || rules.must_capture && wanted != Wanted::Quiet {
            generator.board_moves(enemies, 0);
            if wanted == Wanted::Captures || !generator.sink.is_empty() {
                return;
            }
        }
        generator.board_moves(if rules.must_capture { 0 } else { enemies }, !self.occupied());
        if wanted == Wanted::Noisy {
            return;
        }
        if rules.has_drops && self.hands[self.side as usize][EVERY] > 0 {
            generator.drops();
        }
        if self.castling_rooks & self.pieces(self.side) != 0 {
            generator.castlings();
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn count_moves(position: &Position, rules: &RuleSet, only_captures: bool) -> u32 {
    let mut count = 0;
    match only_captures {
        true => position.generate_some(rules, Wanted::Captures, &mut count),
        false => position.generate(rules, &mut count),
    }
    count
}

impl PieceSide {
    /// The squares that a quiet move from a square becomes noisy by reaching.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn goals_from(&self, from: Square) -> u64 {
        if self.goals & bit(from) == 0 { self.goals } else { 0 }
    }
}

impl<S: Sink> Generator<'_, S> {
    /// The captures on `enemies` and the moves to `empty`.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn board_moves(&mut self, enemies: u64, empty: u64) {
        let (position, rules, us) = (self.position, self.rules, self.position.side);
        let left = position.pieces(us)
            & !if rules.pawn == ABSENT { 0 } else { self.pawn_moves(enemies, empty) };
        for ((kind, piece), squares) in rules.pieces.iter().enumerate().zip(&position.kinds) {
            let own = &piece.sides[us as usize];
            for from in Squares(squares & left) {
                let (captures, moves) = position.reach(rules, kind, from);
                let empty = match self.wanted {
                    Wanted::Noisy => empty & own.goals_from(from),
                    Wanted::Quiet => empty & !own.goals_from(from),
                    _ => empty,
                };
                let targets = captures & enemies | moves & empty;
                let mut plain = targets & own.landing;
                if targets & own.pawn_zone != 0 || piece.promoted != ABSENT {
                    plain &= !self.promotions(kind, from, targets);
                }
                self.add(from, plain, Suffix::NONE, false);
            }
        }
    }

    /// Adds at once the moves of all the pawns that neither promote nor need a test, and gives those.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn pawn_moves(&mut self, enemies: u64, empty: u64) -> u64 {
        let (position, rules, guard, us) =
            (self.position, self.rules, &self.guard, self.position.side);
        let (pawn, side) = (rules.piece(rules.pawn, us), rules.side(us));
        let special = pawn.goals | guard.doubtful_targets;
        let step_before = pushed(!us, special & empty);
        let unusual = step_before
            | pushed(!us, step_before) & side.double_steps
            | pawn_attacks(!us, special & enemies);
        let pawns =
            position.of(us, rules.pawn) & !(unusual | guard.doubtful_origins | side.triple_steps);
        let (up, allowed) = (if us == Color::White { 8 } else { -8 }, pawn.landing & guard.answers);
        let empty = if self.wanted == Wanted::Noisy { 0 } else { empty };
        let halfway = pushed(us, pawns & side.double_steps) & empty & pawn.region;
        self.sink.add_steps(pushed(us, pawns) & empty & allowed, up);
        self.sink.add_steps(pushed(us, halfway) & empty & allowed, 2 * up);
        self.sink.add_steps(pushed(us, pawns & !FILE_A) >> 1 & enemies & allowed, up - 1);
        self.sink.add_steps(pushed(us, pawns & !FILE_H) << 1 & enemies & allowed, up + 1);
        pawns
    }

    /// Adds a piece's promotions, and gives the targets where it must promote by `+`.
    fn promotions(&mut self, kind: Kind, from: Square, targets: u64) -> u64 {
        let (position, rules, us) = (self.position, self.rules, self.position.side);
        let (piece, side) = (&rules.pieces[kind], rules.side(us));
        let has_room = |kind: Kind| position.of(us, kind).count_ones() < rules.pieces[kind].limit;
        for &becomes in side.promotions.iter().filter(|&&it| has_room(it)) {
            let changes_royals = rules.pseudo_royal.contains(&becomes);
            self.add(
                from,
                targets & rules.piece(kind, us).pawn_zone,
                rules.pieces[becomes].suffix,
                changes_royals,
            );
        }
        let is_pawn = kind == rules.pawn;
        if piece.promoted == ABSENT || !(is_pawn || has_room(piece.promoted)) {
            return 0;
        }
        let promoting = if !is_pawn && side.promotion_zone & bit(from) != 0 {
            targets
        } else {
            targets & side.promotion_zone
        };
        self.add(from, promoting, Suffix::PLUS, false);
        if piece.must_be_promoted { promoting } else { 0 }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn add(&mut self, from: Square, targets: u64, suffix: Suffix, is_doubtful: bool) {
        let (position, rules, guard) = (self.position, self.rules, &self.guard);
        let is_doubtful = is_doubtful || guard.doubtful_origins & bit(from) != 0;
        let doubtful = if is_doubtful { targets } else { targets & guard.doubtful_targets };
        let mut legal = targets & !doubtful & guard.answers;
        for to in Squares(doubtful) {
            let play = if suffix == Suffix::NONE {
                position.plain(from, to)
            } else {
                position.play_of(rules, Move::with_suffix(from, to, suffix))
            };
            legal |= if guard.allows(position, rules, &play) { bit(to) } else { 0 };
        }
        self.sink.add(Some(from), legal, suffix);
    }

    fn en_passant(&mut self) {
        let (position, rules) = (self.position, self.rules);
        let takers = (0..rules.pieces.len())
            .filter(|&kind| rules.piece(kind, position.side).takes_en_passant);
        for (kind, from) in takers
            .flat_map(|kind| Squares(position.of(position.side, kind)).map(move |it| (kind, it)))
        {
            for to in Squares(position.en_passant_targets(rules, kind, from)) {
                let play =
                    Play { victim: position.en_passant_victim(to), ..position.plain(from, to) };
                let has_victim =
                    play.victim & position.pieces(!position.side) & !position.kinds[rules.king]
                        != 0;
                if has_victim && self.guard.allows(position, rules, &play) {
                    self.sink.add(Some(from), bit(to), Suffix::NONE);
                }
            }
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn drops(&mut self) {
        let (position, rules, guard, us) =
            (self.position, self.rules, &self.guard, self.position.side);
        for (kind, piece) in
            rules.pieces.iter().enumerate().filter(|it| position.hands[us as usize][it.0] > 0)
        {
            let mut targets = piece.sides[us as usize].drop_region & !position.occupied();
            if kind == rules.not_doubled.0 {
                let is_full =
                    |file: &u64| (file & position.of(us, kind)).count_ones() >= rules.not_doubled.1;
                targets = (0..8)
                    .map(|file| FILE_A << file)
                    .filter(is_full)
                    .fold(targets, |left, file| left & !file);
            }
            let is_doubtful = !rules.allows_drop_checks || rules.pseudo_royal.contains(&kind);
            let doubtful = if is_doubtful { targets } else { targets & guard.doubtful_targets };
            let mut legal = targets & !doubtful & guard.answers;
            for to in Squares(doubtful) {
                let play = position.drop(kind, to);
                legal |= if guard.allows(position, rules, &play) { bit(to) } else { 0 };
            }
            self.sink.add(None, legal, Suffix::drop(piece.letter));
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn castlings(&mut self) {
        let (position, rules) = (self.position, self.rules);
        for rook in Squares(position.castling_rooks & position.pieces(position.side)) {
            if let Some((play, mv)) = position.castling(rules, rook)
                && self.guard.allows_castling(position, rules, &play)
            {
                self.sink.add(Some(mv.from()), bit(mv.to()), Suffix::NONE);
            }
        }
    }
}
