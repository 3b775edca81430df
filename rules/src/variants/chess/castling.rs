//! Castling rights as FENs spell them.

use cozy_chess::{Color, File, Piece, Rank, Square};

use crate::board::Board;
use crate::board::bitboard::Squares;
use crate::fen::FenError;

/// The files of the rooks that may castle, in the order of `KQkq`.
pub(super) type CastlingRooks = [Option<File>; 4];

/// The rook on the home rank that is farthest from the king, on the side of a castling right.
pub(super) fn outermost_rook(board: &Board, right: usize) -> Option<File> {
    let color = Color::ALL[right / 2];
    let home = Rank::First.relative_to(color).bitboard().0;
    let mut rooks = Squares(board.of(color, Piece::Rook) & home);
    if right.is_multiple_of(2) { rooks.last() } else { rooks.next() }.map(Square::file)
}

/// Reads Shredder-FEN, which names each rook's file, and X-FEN, which does so for an inner rook.
pub(super) fn read_shuffled_castling(board: &Board, field: &str) -> Option<CastlingRooks> {
    let mut rooks = [None; 4];
    for symbol in field.chars().filter(|_| field != "-") {
        let color = if symbol.is_ascii_uppercase() { Color::White } else { Color::Black };
        let (short, long) = (2 * color as usize, 2 * color as usize + 1);
        let (right, file) = match symbol.to_ascii_lowercase() {
            'k' => (short, outermost_rook(board, short)?),
            'q' => (long, outermost_rook(board, long)?),
            letter => {
                let file = File::try_from(letter).ok()?;
                (if file > board.king(color).file() { short } else { long }, file)
            }
        };
        rooks[right] = Some(file);
    }
    Some(rooks)
}

/// Rights that chess refuses are those of Chess960 if each has a rook on its side of the king.
pub(super) fn castling_error(board: &Board) -> FenError {
    let has_rook = |right: &usize| {
        let color = Color::ALL[right / 2];
        let (home, king) = (Square::A1.relative_to(color).rank(), board.of(color, Piece::King));
        let is_beside = |rook: Square| {
            let fits =
                |king: Square| king.rank() == home && (rook > king) == right.is_multiple_of(2);
            rook.rank() == home && Squares(king).any(fits)
        };
        Squares(board.of(color, Piece::Rook)).any(is_beside)
    };
    let mut held = (0..4).filter(|right| board.castling() >> right & 1 == 1);
    if held.all(|right| has_rook(&right)) { FenError::Chess960 } else { FenError::Castling }
}
