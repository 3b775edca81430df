//! A game of any variant: a start position and the moves since.

use std::borrow::Cow;
use std::fmt;

use cozy_chess::{Color, Piece, Square};

use crate::defined;
use crate::fen::FenError;
use crate::history::{AnyHistory, History};
use crate::moves::{Move, MoveError, MoveKind};
use crate::outcome::{DrawReason, Outcome};
use crate::variants::{Listed, Variant, VariantHistory};

/// A game that only ever holds legal moves.
///
/// ```
/// use kingrace_rules::{Game, MoveError, Variant};
///
/// let mut game = Game::new(Variant::RacingKings);
/// assert_eq!(game.parse_move("Nc3"), Err(MoveError::GivesCheck));
/// game.play(game.parse_move("Kh3")?)?;
/// assert_eq!(game.fen(), "8/8/8/8/8/7K/krbnNBR1/qrbnNBRQ b - - 1 1");
/// # Ok::<(), MoveError>(())
/// ```
#[derive(Clone)]
pub struct Game {
    variant: Variant,
    start_move_number: u32,
    moves: Vec<Move>,
    history: Box<VariantHistory>,
}

impl Game {
    /// A game at the variant's usual start.
    pub fn new(variant: Variant) -> Self {
        Self::from_fen(variant, variant.start_fen()).expect("every variant's start is valid")
    }

    /// A game that starts at a FEN, whose two counters may be missing.
    ///
    /// # Errors
    /// If the text is no FEN, or the variant cannot hold the position.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self, FenError> {
        let (history, start_move_number) = VariantHistory::from_fen(variant, fen)?;
        Ok(Self { variant, start_move_number, moves: Vec::new(), history: Box::new(history) })
    }

    /// A game that starts at the current position and knows nothing of the earlier ones.
    pub fn restarted(&self) -> Self {
        Self {
            variant: self.variant,
            start_move_number: self.fullmove_number(),
            moves: Vec::new(),
            history: Box::new(self.history.restarted()),
        }
    }

    /// The rules being played.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Many GUIs and sites play on after a repetition or fifty moves until someone claims the draw.
    /// A game that has ended so begins anew from its position, and any other stays as it is.
    pub fn past_unclaimed_draw(self) -> Self {
        let Some(Outcome::Draw(
            DrawReason::Repetition | DrawReason::FiftyMoves | DrawReason::MoveRule,
        )) = self.outcome()
        else {
            return self;
        };
        let fen = self.fen();
        let without_counters = fen.rsplitn(3, ' ').last().unwrap_or_default();
        Self::from_fen(self.variant(), without_counters).unwrap_or(self)
    }

    /// The current position.
    pub fn fen(&self) -> String {
        self.history.fen(self.moves.len(), self.fullmove_number())
    }

    /// The position that the game began at.
    pub fn start_fen(&self) -> String {
        self.history.fen(0, self.start_move_number)
    }

    /// The moves played since the start.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Color {
        self.history.side_at(self.moves.len())
    }

    /// The number of the move being played, as in a FEN.
    pub fn fullmove_number(&self) -> u32 {
        self.start_move_number + (self.moves.len() as u32 + self.history.side_at(0) as u32) / 2
    }

    /// The plies before the current position, by its move number. Many books reset that number to 1, so there it
    /// says nothing, and the answer is 0 for "unknown".
    pub fn plies_before(&self) -> u32 {
        match self.fullmove_number() {
            0 | 1 => 0,
            number => {
                let whites_move = u32::from(self.side_to_move() == Color::Black);
                (number - 1).saturating_mul(2).saturating_add(whites_move)
            }
        }
    }

    /// The plies that count toward the fifty-move rule, as in a FEN.
    pub fn halfmove_clock(&self) -> u32 {
        self.history.halfmove_clock()
    }

    /// A hash of the current position without its counters, the same in every release.
    pub fn key(&self) -> u64 {
        self.history.key()
    }

    /// The letter of the piece on a square: a capital for White's.
    pub fn letter_at(&self, square: Square) -> Option<char> {
        self.history.letter_at(square)
    }

    /// The letters of the pieces in a side's hand, if the variant has drops.
    pub fn hand(&self, color: Color) -> Option<String> {
        self.history.hand(color)
    }

    /// The piece on a square, if the picture of a chess piece suits it.
    pub fn piece_at(&self, square: Square) -> Option<(Color, Piece)> {
        self.history.piece_at(square)
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.history.outcome()
    }

    /// The legal moves in [`Move`]'s order; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = self.history.legal().to_vec();
        moves.sort_unstable();
        moves
    }

    /// Whether a move is legal.
    pub fn is_legal(&self, mv: Move) -> bool {
        self.history.legal().contains(&mv)
    }

    /// The fewest king steps to the goal over squares that the other side does not attack, or
    /// `None` if the king is blocked.
    pub fn race_distance(&self, color: Color) -> Option<u32> {
        self.history.race_distance(color)
    }

    /// Whether the side to move has one move left to answer a king that has reached its goal.
    pub fn last_reply_pending(&self) -> bool {
        self.history.last_reply_pending()
    }

    /// Whether `color` wins if its opponent runs out of time. In chess it needs the material to
    /// mate by some series of legal moves (FIDE Laws, 6.9). The other games have no such rule.
    pub fn can_win_on_time(&self, color: Color) -> bool {
        self.history.can_win(color)
    }

    /// What a legal move does. Any other move is [`MoveKind::Plain`].
    pub fn move_kind(&self, mv: Move) -> MoveKind {
        self.check(mv).map_or(MoveKind::Plain, |mv| self.history.kind(mv))
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If the move is not legal, in which case nothing changes.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.check(mv)?;
        self.history.push(mv);
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        self.moves.pop().inspect(|_| self.history.pop())
    }

    /// Reads a legal move in UCI, SAN or long algebraic, ignoring `+`, `#`, `!` and `?`.
    ///
    /// # Errors
    /// If the text does not name exactly one legal move.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let bare = text.trim_end_matches(['+', '#', '!', '?']);
        // In UCI, `+` is a promotion.
        match text.parse().ok().filter(|&mv| self.is_legal(mv)).map_or_else(|| bare.parse(), Ok) {
            Ok(mv) => self.check(mv),
            Err(_) => self.history.read_san(bare),
        }
    }

    /// Writes a move in SAN.
    ///
    /// # Errors
    /// If the move is not legal.
    pub fn san(&self, mv: Move) -> Result<String, MoveError> {
        Ok(self.history.write_san(self.check(mv)?))
    }

    fn check(&self, mv: Move) -> Result<Move, MoveError> {
        if self.is_legal(mv) { Ok(mv) } else { Err(self.history.refusal(mv)) }
    }

    /// The positions so far, without their type.
    pub fn history(&self) -> &dyn AnyHistory {
        &**self.history
    }

    /// Up to `count` of the last positions that a later one can repeat, the current one last, under
    /// the rules of [`Variant::as_defined`].
    pub fn defined_positions(&self, count: usize) -> Option<Cow<'_, [defined::Position]>> {
        if let VariantHistory::Defined(history) = &*self.history {
            return Some(history.repeatable(count).into());
        }
        let defined = self.variant.as_defined()?;
        let back = (self.halfmove_clock() as usize).min(count.saturating_sub(1));
        let first = self.moves.len().saturating_sub(back);
        let (rules, mut last) = (defined.rule_set(), defined.position(&self.history.fen(first, 1)));
        let mut positions = vec![last];
        for &mv in &self.moves[first..] {
            last = last.after(rules, &last.play_of(rules, mv));
            positions.push(last);
        }
        Some(positions.into())
    }

    /// The history as its variant's own type, if that is `P`.
    pub fn history_of<P: Listed>(&self) -> Option<&History<P>> {
        P::history(&self.history)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} game from {} with {:?}", self.variant, self.start_fen(), self.moves)
    }
}

/// The number of move sequences of exactly `depth` plies from the current position.
///
/// A position that the board alone decides has no moves; repetition and the halfmove clock are
/// ignored.
pub fn perft(game: &Game, depth: u32) -> u64 {
    game.history().perft(depth)
}
