//! Where a piece gets to from each square, as tables.

use cozy_chess::{Color, Square};

use super::betza::{Direction, Offset, Travel};
use crate::board::bitboard::{Squares, bishop_attacks, bit, rook_attacks};

/// One piece's moves, captures or first moves, for one side.
pub struct Gait {
    pub from: [Reach; 64],
    /// The ways to travel that the sets of [`Reach`] do not cover, each with the directions of its kind.
    rare: Vec<(Travel, Offset)>,
}

/// The squares that a piece reaches from one square of an empty board.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// In any way.
    pub all: u64,
    /// Whatever stands between.
    pub(super) leaps: u64,
    straight: u64,
    diagonal: u64,
}

/// The squares at 1, 2, 3 and more times `offset` from a square.
fn ray(from: Square, (files, ranks): Offset) -> impl Iterator<Item = Square> {
    std::iter::successors(Some(from), move |square| square.try_offset(files, ranks)).skip(1)
}

/// The directions of an offset's kind. Along files and along ranks are two kinds, except for lame leaps.
fn alike((files, ranks): Offset, travel: Travel) -> impl Iterator<Item = Offset> {
    let is_turned = files * ranks != 0 || travel == Travel::Lame;
    let shapes = [Some((files, ranks)), is_turned.then_some((ranks, files))].into_iter().flatten();
    shapes.flat_map(|(files, ranks)| {
        [(files, ranks), (-files, ranks), (files, -ranks), (-files, -ranks)]
    })
}

impl Gait {
    pub(super) fn new(directions: &[Direction], color: Color, board: u64) -> Self {
        let sign = if color == Color::White { 1 } else { -1 };
        let mut gait = Self { from: [Reach::default(); 64], rare: Vec::new() };
        let mut rides = Vec::new();
        for &Direction { offset: (files, ranks), travel, range, .. } in directions {
            let is_slide = travel == Travel::Ride && files.abs() <= 1 && ranks.abs() <= 1;
            let kinds = if is_slide { &mut rides } else { &mut gait.rare };
            if travel != Travel::Leap && !kinds.contains(&(travel, (files, ranks))) {
                kinds.extend(alike((files, ranks), travel).map(|offset| (travel, offset)));
            }
            for from in Squares(board) {
                let squares = ray(from, (sign * files, sign * ranks))
                    .take(range.into())
                    .fold(0, |set, it| set | bit(it))
                    & board;
                gait.from[from as usize].all |= squares;
                gait.from[from as usize].leaps |= if travel == Travel::Leap { squares } else { 0 };
            }
        }
        gait.rare.sort_unstable_by_key(|&(travel, offset)| (travel as u8, offset));
        gait.rare.dedup();
        // As in the format's own engine, a way to travel serves every square of its kind that is in reach.
        for (from, &(_, offset)) in
            Squares(board).flat_map(|from| rides.iter().map(move |it| (from, it)))
        {
            let reach = &mut gait.from[from as usize];
            let squares = ray(from, offset).fold(0, |set, it| set | bit(it)) & reach.all;
            *(if offset.0 * offset.1 == 0 { &mut reach.straight } else { &mut reach.diagonal }) |=
                squares;
        }
        gait
    }

    /// Whether it only leaps and slides, so that only a piece in line can block it.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn is_plain(&self) -> bool {
        self.rare.is_empty()
    }

    /// The squares that it reaches, whatever stands on them.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn targets(&self, from: Square, occupied: u64) -> u64 {
        let reach = &self.from[from as usize];
        let mut targets = reach.leaps;
        if reach.straight != 0 {
            targets |= reach.straight & rook_attacks(from, occupied);
        }
        if reach.diagonal != 0 {
            targets |= reach.diagonal & bishop_attacks(from, occupied);
        }
        if self.is_plain() {
            targets
        } else {
            targets | self.rare_targets(from, occupied) & reach.all
        }
    }

    fn rare_targets(&self, from: Square, occupied: u64) -> u64 {
        let (is_empty, mut targets) = (|square: &Square| occupied & bit(*square) == 0, 0);
        for &(travel, offset) in &self.rare {
            let mut squares = ray(from, offset);
            if matches!(travel, Travel::Hop | Travel::Grasshop) {
                squares.find(|it| !is_empty(it));
            }
            for to in squares {
                if travel != Travel::Lame || lame_path(from, offset) & occupied == 0 {
                    targets |= bit(to);
                }
                if !is_empty(&to) || matches!(travel, Travel::Lame | Travel::Grasshop) {
                    break;
                }
            }
        }
        targets
    }
}

/// The squares that a lame leap crosses: straight along its long side first, and then diagonally.
fn lame_path(from: Square, (mut files, mut ranks): Offset) -> u64 {
    let (mut square, mut path) = (from, 0);
    while files.abs().max(ranks.abs()) > 1 {
        let step = |own: i8, other: i8| if own.abs() >= other.abs() { own.signum() } else { 0 };
        let (file_step, rank_step) = (step(files, ranks), step(ranks, files));
        (square, files, ranks) =
            (square.offset(file_step, rank_step), files - file_step, ranks - rank_step);
        path |= bit(square);
    }
    path
}

/// The squares of the smallest rectangle that holds two squares. No move between them leaves it.
pub(super) fn rectangle(first: Square, second: Square) -> u64 {
    let span = |a: u32, b: u32| (a.min(b), a.max(b));
    let (left, right) = span(first.file() as u32, second.file() as u32);
    let (bottom, top) = span(first.rank() as u32, second.rank() as u32);
    let files = (0xFF << left & 0xFF >> (7 - right)) * crate::board::bitboard::FILE_A;
    files & !0 << (8 * bottom) & !0 >> (56 - 8 * top)
}
