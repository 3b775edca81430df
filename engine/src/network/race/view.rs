//! How a king sees the board: which rows of input weights each piece switches on.
//!
//! A view is turned so that its king runs up the board on the left half. In Racing Kings both kings
//! run to rank 8, so neither view is turned upside down, and Black's has a row and heads of its own.

use arrayvec::ArrayVec;
use kingrace_rules::board::Board;
use kingrace_rules::board::bitboard::{Squares, count};
use kingrace_rules::{Color, Piece, Square};

use super::features::Features;
use crate::network::viewed::{Viewed, head};
use crate::variants::race::RaceSearch;

/// The six kinds of the viewer's pieces, and then the six of the other side's.
const KINDS: usize = 12;
/// A piece stands from 3 files left of a king on the left half to 7 right of it.
const FILE_OFFSETS: usize = 11;
const OFFSETS: usize = 15 * FILE_OFFSETS;

/// The input rows: each kind on each square, and then each kind at each offset from the king.
pub(in crate::network) const ROWS: usize = KINDS * (64 + OFFSETS);

#[derive(Clone, Copy)]
pub(super) struct View {
    color: Color,
    /// What turns a square's number into the view's.
    turn: usize,
    /// The viewer's king, in the view.
    king: usize,
    contrary: bool,
}

impl View {
    #[inline(always)]
    pub(super) fn new(color: Color, heading: Color, king: Square) -> Self {
        let turn = 56 * heading as usize + if king as usize & 4 != 0 { 7 } else { 0 };
        Self { color, turn, king: king as usize ^ turn, contrary: heading != color }
    }

    /// The rows of one piece: for its square, and for its offset from the king.
    #[inline(always)]
    pub(super) fn rows(self, color: Color, piece: Piece, square: Square) -> [u16; 2] {
        let kind = piece as usize + 6 * usize::from(color != self.color);
        let square = square as usize ^ self.turn;
        let offset =
            (7 + square / 8 - self.king / 8) * FILE_OFFSETS + 3 + square % 8 - self.king % 8;
        // The king's offset from itself says nothing, so that row tells the two colours apart.
        let offset = offset + usize::from(self.contrary && square == self.king);
        [(kind * 64 + square) as u16, (KINDS * 64 + kind * OFFSETS + offset) as u16]
    }

    #[inline(always)]
    pub(super) fn head(self, side: Color) -> usize {
        head(self.contrary, self.color != side, self.king / 8)
    }
}

/// A position in 56 bytes.
#[derive(Clone, Copy, Debug)]
pub(in crate::network) struct RaceSnapshot {
    occupied: u64,
    /// Four bits for each occupied square, lowest first: the colour, and then the kind.
    pieces: [u64; 2],
    kings: [Square; 2],
    headings: [Color; 2],
    side: Color,
    features: Features,
}

impl RaceSnapshot {
    pub(in crate::network) fn new<P: RaceSearch>(position: &P) -> Self {
        let board = position.board();
        debug_assert!(count(board.occupied()) <= 32, "a FEN has at most 16 men a side");
        let mut pieces = [0; 2];
        for (at, square) in Squares(board.occupied()).enumerate() {
            let code = (color_on(board, square) as u64) << 3 | board.piece_on(square) as u64;
            pieces[at / 16] |= code << (4 * (at % 16));
        }
        Self {
            occupied: board.occupied(),
            pieces,
            kings: Color::ALL.map(|color| board.king(color)),
            headings: Color::ALL.map(P::heading),
            side: board.side(),
            features: Features::of(position),
        }
    }

    /// The view of the side to move, and the other side's.
    #[inline(always)]
    pub(in crate::network) fn views(&self) -> [Viewed; 2] {
        [self.side, !self.side].map(|viewer| {
            let view =
                View::new(viewer, self.headings[viewer as usize], self.kings[viewer as usize]);
            let mut rows = ArrayVec::new();
            for (at, square) in Squares(self.occupied).enumerate() {
                let code = (self.pieces[at / 16] >> (4 * (at % 16))) as usize;
                rows.extend(view.rows(Color::index(code >> 3 & 1), Piece::index(code & 7), square));
            }
            let mut feature_rows = ArrayVec::from_iter(self.features.king_rows(viewer));
            if viewer == self.side {
                feature_rows.extend(self.features.tactic_rows(viewer));
            }
            Viewed { rows, feature_rows, head: view.head(self.side) }
        })
    }
}

/// The colour of the piece on an occupied square.
#[inline(always)]
pub(super) fn color_on(board: &Board, square: Square) -> Color {
    Color::index((board.pieces(Color::Black) >> square as u32 & 1) as usize)
}
