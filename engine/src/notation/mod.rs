//! Positions and moves as text.

pub(crate) mod fen;
pub(crate) mod san;

use cozy_chess::Piece;

/// A man's capital letter.
fn letter(piece: Piece) -> char {
    char::from(piece).to_ascii_uppercase()
}
