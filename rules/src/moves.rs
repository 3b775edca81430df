//! Moves, and lists of them.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use arrayvec::ArrayVec;
use cozy_chess::{Piece, Square};

use crate::board::bitboard::square;

/// More than the moves of any position of a built-in game: 15 queens with 27 each, and a king with 16.
pub const MOVE_CAPACITY: usize = 424;

/// A move as UCI writes it: an Escort, a Decoy or castling is the king's move. In Chess960,
/// castling is the king's move onto its rook.
///
/// Moves are ordered by origin, then target, then promotion. Those that chess lacks, such as the drop
/// `P@e4`, come after the rest. That order never changes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u32);

/// The bits of a [`Move`] that are not its squares. A chess promotion lies below those, so that a
/// move of a built-in game fits 16 bits. Any other letter lies above them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Suffix(u32);

impl Suffix {
    pub(crate) const NONE: Self = Self(0);
    /// A promotion to the one piece that the mover can become, as in shogi.
    pub(crate) const PLUS: Self = Self(1 << 21);
    const DROP: u32 = 1 << 22;

    /// Of a letter in lower case, here and below.
    pub(crate) fn promotion(letter: char) -> Self {
        Self("nbrq".find(letter).map_or((letter as u32 & 31) << 16, |index| index as u32 + 1))
    }

    #[inline(always)]
    pub(crate) fn drop(letter: char) -> Self {
        Self((letter as u32 & 31) << 16 | Self::DROP)
    }
}

impl Move {
    /// Stands for no move in the search's tables: a1 to a1.
    pub const NONE: Self = Self(0);

    /// The move from one square to another, with the piece that a pawn becomes.
    #[inline(always)]
    pub fn new(from: Square, to: Square, promotion: Option<Piece>) -> Self {
        Self::with_suffix(from, to, Suffix(promotion.map_or(0, |piece| piece as u32)))
    }

    #[inline(always)]
    pub(crate) fn with_suffix(from: Square, to: Square, suffix: Suffix) -> Self {
        Self((from as u32) << 9 | (to as u32) << 3 | suffix.0)
    }

    #[inline(always)]
    pub(crate) fn suffix(self) -> Suffix {
        Suffix(self.0 & !0x7FF8)
    }

    /// Whether it is neither a promotion nor a drop.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.suffix() == Suffix::NONE
    }

    /// The letter, in lower case, of the piece that it drops.
    #[inline(always)]
    pub fn dropped(self) -> Option<char> {
        self.letter().filter(|_| self.0 & Suffix::DROP != 0)
    }

    /// The letter, in lower case, of what a pawn becomes.
    pub fn promotion_letter(self) -> Option<char> {
        self.promotion().map(char::from).or(self.letter().filter(|_| self.0 & Suffix::DROP == 0))
    }

    #[inline(always)]
    fn letter(self) -> Option<char> {
        Some(self.0 >> 16 & 31).filter(|&it| it > 0).map(|it| char::from(b'`' + it as u8))
    }

    /// Where the piece starts. For a drop, where it lands.
    #[inline(always)]
    pub fn from(self) -> Square {
        square(self.0 >> 9)
    }

    /// Where the piece lands.
    #[inline(always)]
    pub fn to(self) -> Square {
        square(self.0 >> 3)
    }

    /// What a pawn becomes, if that has the letter of a knight, bishop, rook or queen.
    #[inline(always)]
    pub fn promotion(self) -> Option<Piece> {
        match self.0 & 7 {
            0 => None,
            index => Piece::try_index(index as usize),
        }
    }

    /// A move of a built-in game in 16 bits, as hash tables and self-play files keep it.
    #[inline(always)]
    pub fn bits(self) -> u16 {
        self.0 as u16
    }

    /// The move whose [`bits`](Self::bits) these are.
    #[inline(always)]
    pub fn from_bits(bits: u16) -> Self {
        Self(bits.into())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(letter) = self.dropped() {
            return write!(f, "{}@{}", letter.to_ascii_uppercase(), self.to());
        }
        write!(f, "{}{}", self.from(), self.to())?;
        let plus = (self.0 & Suffix::PLUS.0 != 0).then_some('+');
        self.promotion_letter().or(plus).map_or(Ok(()), |sign| write!(f, "{sign}"))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = MoveError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, MoveError> {
        let &[first, second, file, rank, ref rest @ ..] = text.as_bytes() else {
            return Err(MoveError::Unreadable);
        };
        let square_at = |file: u8, rank: u8| {
            let (file, rank) = (file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
            (file | rank < 8).then(|| square(u32::from(rank * 8 + file)))
        };
        let (from, to) =
            (square_at(first, second), square_at(file, rank).ok_or(MoveError::Unreadable)?);
        let (from, suffix) = match *rest {
            [] if second == b'@' && first.is_ascii_alphabetic() => {
                (Some(to), Suffix::drop(first.into()))
            }
            [] => (from, Suffix::NONE),
            [b'+'] => (from, Suffix::PLUS),
            [letter] if letter.is_ascii_lowercase() => (from, Suffix::promotion(letter.into())),
            _ => return Err(MoveError::Unreadable),
        };
        Ok(Self::with_suffix(from.ok_or(MoveError::Unreadable)?, to, suffix))
    }
}

/// What a move does besides taking one piece from its origin to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveKind {
    /// Nothing, beyond a capture on the target or a promotion.
    Plain,
    /// A pawn takes one that has just passed it.
    EnPassant {
        /// Where the taken pawn stood.
        captured: Square,
    },
    /// The king castles.
    Castle {
        /// Where the rook starts.
        from: Square,
        /// Where the rook lands.
        to: Square,
    },
    /// A piece slides beside its king, which leaps over it.
    Escort {
        /// Where the escorting piece starts.
        from: Square,
        /// Where the escorting piece lands.
        to: Square,
    },
    /// The king swaps with a pawn.
    Decoy,
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// In Racing Kings, the other king would be attacked.
    #[error("it would give check, which Racing Kings forbids; choose another move")]
    GivesCheck,
    /// The mover's king would be attacked.
    #[error("it leaves the king attacked; choose another move")]
    LeavesKingAttacked,
    /// The game has ended.
    #[error("the game is already over; remove the moves after its end")]
    GameOver,
    /// The text is no move at all.
    #[error("it is not a move; write UCI such as h2h3, or SAN such as Kh3")]
    Unreadable,
    /// The text fits several legal moves.
    #[error("it fits more than one move; add the file or rank that the piece starts on")]
    Ambiguous,
    /// No piece of the side to move goes that way.
    #[error("the side to move has no such move; `kingrace show` lists the legal ones")]
    NoSuchMove,
}

/// The moves of a position of a built-in game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(pub(crate) ArrayVec<Move, MOVE_CAPACITY>);

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}
