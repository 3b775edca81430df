//! What the engine's search and the levels' lookahead both need of a position.

use std::borrow::Cow;

use kingrace_rules::{Color, Game, Move, Outcome, Square};

use crate::ranking::{Code, Ranking, Words};

/// Tables of moves tell this many kinds of piece apart, and number them from the least valuable.
pub(crate) const PIECE_SLOTS: usize = 6;

/// The positions of a game that a search can repeat, by their keys.
pub(crate) struct Past<'a> {
    /// Those that would end the game by standing once more.
    pub(crate) seen_twice: Vec<u64>,
    /// All before the current one.
    pub(crate) earlier: Cow<'a, [u64]>,
}

/// A position that can be played on from. Every move here is legal.
pub(crate) trait Playable: Sized + Send + Sync + 'static {
    /// Room for the moves of any position.
    type Words: Words;

    /// The current position, if the game is of a variant that this type plays.
    fn of(game: &Game) -> Option<Self>;

    /// The past of the `game` whose current position this is.
    fn past<'a>(&self, game: &'a Game) -> Past<'a>;

    /// Positions with equal keys have the same moves.
    fn key(&self) -> u64;

    fn side(&self) -> Color;

    fn halfmove_clock(&self) -> u32;

    /// The result that the position alone gives, without asking for moves or history.
    fn decided(&self) -> Option<Outcome>;

    /// The draw by the halfmove clock.
    fn exhausted(&self) -> Option<Outcome>;

    /// The result when the side to move has no legal move.
    fn without_moves(&self) -> Outcome;

    /// The result when the move from here to `child` ends the game by a repetition.
    fn repeating(&self, child: &Self) -> Outcome;

    fn after(&self, mv: Move) -> Self;

    fn pack(&self, mv: Move) -> Code;

    fn unpack(&self, code: Code) -> Move;

    /// The slot of the piece that moves.
    fn mover(&self, mv: Move) -> usize;

    /// The slot of the enemy piece on a move's target, or 0 if there is none.
    fn victim(&self, to: Square) -> usize;

    /// Whether an enemy piece stands on the move's target.
    fn takes(&self, mv: Move) -> bool;

    /// Whether the game can turn on this move even if it is quiet, so that a level never skips it
    /// for coming late. In a race, those are the king's moves.
    fn is_urgent(&self, mv: Move) -> bool;

    /// Drops all other moves from a ranking.
    #[inline(always)]
    fn keep_urgent(&self, moves: &mut Ranking<Self::Words>) {
        moves.retain(|code| self.is_urgent(self.unpack(code)));
    }
}
