//! Any variant of a rules file, and chess: played by what can be derived from the rules.

mod evaluation;
mod exchange;
mod features;
mod levels;
mod questions;
mod search;
mod survey;
mod symmetry;

use kingrace_rules::board::bitboard::{Squares, bit};
use kingrace_rules::board::mix;
use kingrace_rules::defined::{Position, RuleSet, Verdict};
use kingrace_rules::{Color, DrawReason, Game, Move, Outcome, Square, Variant, WinReason};

use super::{Past, Playable};
use crate::ranking::{Code, Unbounded};
pub(crate) use evaluation::{Counter, LATEST};
pub(crate) use features::{SLOTS, placement};
pub(crate) use survey::Survey;

/// The search margins of every such variant.
pub(crate) const MARGINS: &str = include_str!("margins.toml");

/// A position under a rule set.
pub(crate) struct General {
    pub(crate) position: Position,
    rules: &'static RuleSet,
    pub(crate) survey: &'static Survey,
    /// The part of the key that comes from the pieces on the board.
    placement: u64,
    key: u64,
    reversible_plies: u32,
    /// Whether too little material to mate draws, as in the built-in chess.
    is_chess: bool,
}

impl General {
    fn new(variant: Variant, position: &Position, reversible_plies: u32) -> Self {
        let survey = Survey::of(variant);
        let rules = survey.rules;
        let placement = placement_key(rules, position, !0);
        Self {
            position: *position,
            rules,
            survey,
            placement,
            key: placement ^ state_key(rules, position),
            reversible_plies,
            is_chess: variant.defined().is_none(),
        }
    }
}

/// The key of the pieces on some squares. The levels' noise depends on it, so it never changes.
#[cfg_attr(not(unoptimised), inline(always))]
fn placement_key(rules: &RuleSet, position: &Position, squares: u64) -> u64 {
    let mut key = 0;
    for square in Squares(squares & position.occupied()) {
        // What a piece was promoted from decides what a hand gains by taking it.
        let origin =
            if rules.captures_go_to_hand { position.origins[square as usize].0 } else { 0 };
        let piece = position.kind_on(square) as u64 * 2 + position.color_on(square) as u64;
        key ^= mix(u64::from(origin) << 16 | piece << 8 | square as u64);
    }
    key
}

/// The key of all else.
#[cfg_attr(not(unoptimised), inline(always))]
fn state_key(rules: &RuleSet, position: &Position) -> u64 {
    let checks = u64::from(u16::from_le_bytes(position.checks_left));
    let is_drop_check = position.has_new_piece
        && position.kinds[rules.endings.no_drop_mate] != 0
        && position.checkers(rules) != 0;
    let small = 1 << 32 | u64::from(is_drop_check) << 24 | checks << 8;
    let mut key = mix(mix(small | position.side as u64) ^ position.castling_rooks);
    if position.en_passant != 0 {
        key = mix(key ^ position.en_passant);
    }
    if rules.has_drops {
        let words = position.hands.as_flattened().as_chunks().0;
        for (index, &word) in (1..).zip(words) {
            key ^= mix(u64::from_le_bytes(word) ^ mix(index << 40));
        }
    }
    key
}

impl Playable for General {
    type Words = Unbounded;

    fn of(game: &Game) -> Option<Self> {
        let current = game.defined_positions(1)?;
        let comes_back = Survey::of(game.variant()).rules.captures_go_to_hand;
        let clock = if comes_back { game.moves().len() as u32 } else { game.halfmove_clock() };
        Some(Self::new(game.variant(), current.last()?, clock))
    }

    fn past<'a>(&self, game: &'a Game) -> Past<'a> {
        let positions = game.defined_positions(usize::MAX).unwrap_or_default();
        let key = |it: &Position| placement_key(self.rules, it, !0) ^ state_key(self.rules, it);
        let mut keys: Vec<u64> = positions.iter().map(key).collect();
        let mut seen_twice = keys.clone();
        // Where the rules allow more repetitions, or any number, a third still gets nowhere.
        if !(1..=2).contains(&self.rules.endings.repetitions) {
            seen_twice.sort_unstable();
            seen_twice =
                seen_twice.windows(2).filter(|it| it[0] == it[1]).map(|it| it[0]).collect();
        }
        keys.pop();
        Past { seen_twice, earlier: keys.into() }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn key(&self) -> u64 {
        self.key
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn side(&self) -> Color {
        self.position.side
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn halfmove_clock(&self) -> u32 {
        self.position.halfmove_clock
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn decided(&self) -> Option<Outcome> {
        if self.is_chess {
            return self.is_dead().then_some(Outcome::Draw(DrawReason::InsufficientMaterial));
        }
        self.position.decided(self.rules)
    }

    /// A mate on the last move of the rule stands.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn exhausted(&self) -> Option<Outcome> {
        let is_due = (1..=self.halfmove_clock() / 2).contains(&self.rules.endings.move_rule);
        (is_due && self.position.can_move(self.rules))
            .then_some(Outcome::Draw(DrawReason::MoveRule))
    }

    fn without_moves(&self) -> Outcome {
        self.position.without_moves(self.rules)
    }

    /// A check on the last move or the one before is taken for a perpetual one.
    fn repeating(&self, child: &Self) -> Outcome {
        let endings = &self.rules.endings;
        let is_checked = |it: &Self| endings.perpetual_check_loses && it.in_check();
        let (verdict, color) = match (is_checked(self), is_checked(child)) {
            _ if endings.repetitions == 0 => (Verdict::Draw, self.side()),
            (true, true) => (Verdict::Draw, self.side()),
            (true, false) => (Verdict::Win, self.side()),
            (false, true) => (Verdict::Win, child.side()),
            _ if endings.repetition_is_whites => (endings.repetition, Color::White),
            _ => (endings.repetition, child.side()),
        };
        verdict.outcome(color, WinReason::Repetition, DrawReason::Repetition)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn after(&self, mv: Move) -> Self {
        let (rules, before) = (self.rules, &self.position);
        let play = before.play_of(rules, mv);
        let mut next = Self { position: *before, ..*self };
        before.play_on(&mut next.position, rules, &play);
        let after = &next.position;
        let changed = (before.occupied() ^ after.occupied()) | bit(play.to) | play.rook_to;
        next.placement ^=
            placement_key(rules, before, changed) ^ placement_key(rules, after, changed);
        next.key = next.placement ^ state_key(rules, after);
        next.reversible_plies = match rules.captures_go_to_hand {
            true => self.reversible_plies + 1,
            false => after.halfmove_clock,
        };
        next
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn pack(&self, mv: Move) -> Code {
        self.rules.pack(mv)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn unpack(&self, code: Code) -> Move {
        self.rules.unpack(code)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn mover(&self, mv: Move) -> usize {
        self.survey.slot(self.kind_of(mv))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn victim(&self, to: Square) -> usize {
        let is_enemy = self.position.pieces(!self.side()) & bit(to) != 0;
        if is_enemy { self.survey.slot(self.position.kind_on(to)) } else { 0 }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn takes(&self, mv: Move) -> bool {
        self.position.pieces(!self.side()) & bit(mv.to()) != 0
    }

    /// A step to within two moves of the flag, and a check where checks count or drops can follow.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn is_urgent(&self, mv: Move) -> bool {
        self.nears_goal(mv, 2) || self.has_urgent_checks() && self.gives_check(mv)
    }
}
