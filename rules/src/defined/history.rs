//! The positions of one game under a rule set, and the endings that need them all.

use cozy_chess::{Color, Piece, Square};
use multiversion::multiversion;

use super::position::Position;
use super::rule_set::RuleSet;
use super::san::Notation;
use super::{fen, keys};
use crate::board::bitboard::{bit, first};
use crate::fen::FenError;
use crate::history::AnyHistory;
use crate::moves::{Move, MoveError, MoveKind};
use crate::outcome::{DrawReason, Outcome, WinReason};

/// Every position of a game, from its start to the current one.
#[derive(Clone)]
pub struct DefinedHistory {
    rules: &'static RuleSet,
    positions: Vec<Position>,
    keys: Vec<u64>,
    /// None once the game is over.
    legal: Vec<Move>,
    outcome: Option<Outcome>,
}

impl DefinedHistory {
    /// The history of a FEN, and its move number.
    pub(super) fn starting_at(rules: &'static RuleSet, fen: &str) -> Result<(Self, u32), FenError> {
        let (start, move_number) = fen::read(rules, fen)?;
        let mut history = Self {
            rules,
            positions: vec![start],
            keys: vec![start.key(rules)],
            legal: Vec::new(),
            outcome: None,
        };
        history.judge();
        Ok((history, move_number))
    }

    /// A history that knows only what the current position's FEN says.
    pub(crate) fn restarted(&self) -> Self {
        let fen = self.fen(self.positions.len() - 1, 1);
        Self::starting_at(self.rules, &fen).expect("a position's own FEN is valid").0
    }

    /// The last `count` positions, or fewer: those that a later one can repeat.
    pub(crate) fn repeatable(&self, count: usize) -> &[Position] {
        &self.positions[self.positions.len() - count.min(self.horizon() + 1)..]
    }

    /// The plies since the oldest position that the current one can repeat.
    fn horizon(&self) -> usize {
        let now = self.positions.len() - 1;
        // A captured piece can come back from a hand.
        let clock = self.current().halfmove_clock as usize;
        if self.rules.captures_go_to_hand { now } else { now.min(clock) }
    }

    fn current(&self) -> &Position {
        self.positions.last().expect("a history always holds its start")
    }

    fn notation(&self) -> Notation<'_> {
        Notation { rules: self.rules, position: self.current(), legal: &self.legal }
    }

    /// Finds the current position's moves and result.
    fn judge(&mut self) {
        let (rules, position) = (self.rules, &self.positions[self.positions.len() - 1]);
        let move_rule = rules.endings.move_rule;
        self.legal.clear();
        position.generate(rules, &mut self.legal);
        let is_exhausted = move_rule > 0 && position.halfmove_clock >= 2 * move_rule;
        let exhausted = Outcome::Draw(if move_rule == 50 {
            DrawReason::FiftyMoves
        } else {
            DrawReason::MoveRule
        });
        self.outcome = (position.decided(rules))
            .or_else(|| self.legal.is_empty().then(|| position.without_moves(rules)))
            .or(is_exhausted.then_some(exhausted))
            .or_else(|| self.repetition());
        if self.outcome.is_some() {
            self.legal.clear();
        }
    }

    fn repetition(&self) -> Option<Outcome> {
        let (rules, endings, now, position) =
            (self.rules, &self.rules.endings, self.keys.len() - 1, self.current());
        let mut repeats = (4..=self.horizon())
            .step_by(2)
            .filter(|plies| self.keys[now - plies] == self.keys[now]);
        let span = repeats
            .nth(endings.repetitions.saturating_sub(2) as usize)
            .filter(|_| endings.repetitions > 0)?;
        let was_always_checked = |first: usize| {
            endings.perpetual_check_loses
                && (first..=span)
                    .step_by(2)
                    .all(|plies| self.positions[now - plies].checkers(rules) != 0)
        };
        let us = position.side;
        Some(match [0, 1].map(was_always_checked) {
            [true, true] => Outcome::Draw(DrawReason::Repetition),
            [true, false] => Outcome::Win { winner: us, reason: WinReason::PerpetualCheck },
            [false, true] => Outcome::Win { winner: !us, reason: WinReason::PerpetualCheck },
            [false, false] => {
                let color = if endings.repetition_is_whites { Color::White } else { us };
                endings.repetition.outcome(color, WinReason::Repetition, DrawReason::Repetition)
            }
        })
    }
}

impl AnyHistory for DefinedHistory {
    fn side_at(&self, plies: usize) -> Color {
        self.positions[plies].side
    }

    fn fen(&self, plies: usize, move_number: u32) -> String {
        fen::write(self.rules, &self.positions[plies], move_number)
    }

    fn halfmove_clock(&self) -> u32 {
        self.current().halfmove_clock
    }

    fn key(&self) -> u64 {
        self.keys[self.keys.len() - 1]
    }

    fn letter_at(&self, square: Square) -> Option<char> {
        let position = self.current();
        (position.occupied() & bit(square) != 0)
            .then(|| self.rules.letter(position.kind_on(square), position.color_on(square)))
    }

    fn piece_at(&self, square: Square) -> Option<(Color, Piece)> {
        let position = Some(self.current()).filter(|it| it.occupied() & bit(square) != 0)?;
        let piece = &self.rules.pieces[position.kind_on(square)];
        Some((position.color_on(square), keys::picture(piece.slot, piece.letter)?))
    }

    fn hand(&self, color: Color) -> Option<String> {
        self.rules.has_drops.then(|| fen::hand(self.rules, self.current(), color))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn legal(&self) -> &[Move] {
        &self.legal
    }

    fn refusal(&self, _: Move) -> MoveError {
        if self.outcome.is_some() { MoveError::GameOver } else { MoveError::NoSuchMove }
    }

    fn kind(&self, mv: Move) -> MoveKind {
        match self.current().play_of(self.rules, mv) {
            play if play.rook_from != 0 => {
                MoveKind::Castle { from: first(play.rook_from), to: first(play.rook_to) }
            }
            play if play.victim & !bit(play.to) != 0 => {
                MoveKind::EnPassant { captured: first(play.victim) }
            }
            _ => MoveKind::Plain,
        }
    }

    fn write_san(&self, legal_move: Move) -> String {
        let (rules, position, mut replies) = (self.rules, self.current(), 0);
        let next = position.after(rules, &position.play_of(rules, legal_move));
        let is_check = next.is_in_check(rules, next.side);
        if is_check && next.decided(rules).is_none() {
            next.generate(rules, &mut replies);
        }
        self.notation().write(legal_move)
            + if !is_check {
                ""
            } else if replies == 0 {
                "#"
            } else {
                "+"
            }
    }

    fn read_san(&self, text: &str) -> Result<Move, MoveError> {
        self.notation().read(text).map_err(|error| {
            if error == MoveError::NoSuchMove { self.refusal(Move::NONE) } else { error }
        })
    }

    fn last_reply_pending(&self) -> bool {
        self.outcome.is_none() && self.current().has_reached_flag(self.rules, !self.current().side)
    }

    fn perft(&self, depth: u32) -> u64 {
        leaves(self.rules, self.current(), &mut vec![Vec::new(); depth as usize])
    }

    fn push(&mut self, legal_move: Move) {
        let next =
            self.current().after(self.rules, &self.current().play_of(self.rules, legal_move));
        self.keys.push(next.key(self.rules));
        self.positions.push(next);
        self.judge();
    }

    fn pop(&mut self) {
        self.positions.pop();
        self.keys.pop();
        self.judge();
    }
}

/// Counts the sequences of as many plies as there are `lists` to hold their moves.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn leaves(rules: &RuleSet, position: &Position, lists: &mut [Vec<Move>]) -> u64 {
    let Some((moves, deeper)) = lists.split_first_mut() else { return 1 };
    if position.decided(rules).is_some() {
        return 0;
    } else if deeper.is_empty() {
        let mut count = 0;
        position.generate(rules, &mut count);
        return count.into();
    }
    moves.clear();
    position.generate(rules, moves);
    let mut total = 0;
    for &mv in moves.iter() {
        total += leaves(rules, &position.after(rules, &position.play_of(rules, mv)), deeper);
    }
    total
}
