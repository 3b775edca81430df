//! Writes generated openings to a book file.

use std::io::Write;

use kingrace_rules::Variant;
use kingrace_rules::pgn::PgnExport;

use crate::generator::{Filter, Generator, check_plies};
use crate::{MAX_ENTRIES, OpeningsError};

/// All that decides a generated book. A larger `count` only appends to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The game.
    pub variant: Variant,
    /// The number of openings.
    pub count: u64,
    /// The random plies of each.
    pub plies: u32,
    /// Without a window, the book holds the openings that a run with this seed generates.
    pub seed: u64,
    /// Keeps only openings whose evaluation is within this many centipawns of equality.
    pub window: Option<u32>,
}

impl Recipe {
    /// A book with no evaluation window.
    pub fn new(variant: Variant, count: u64, plies: u32, seed: u64) -> Self {
        Self { variant, count, plies, seed, window: None }
    }

    /// Writes the book as PGN, or else with one FEN a line.
    ///
    /// # Errors
    /// The recipe is past a limit or gives too few openings, or the writing fails.
    pub fn write(&self, out: &mut dyn Write, as_pgn: bool) -> Result<(), OpeningsError> {
        if !(1..=MAX_ENTRIES).contains(&self.count) {
            return Err(OpeningsError::BadCount(self.count));
        }
        check_plies(self.plies)?;
        let mut generator = Generator::new(
            self.variant,
            self.plies,
            self.seed,
            self.window.map_or(Filter::All, Filter::Window),
        );
        for found in 0..self.count {
            let game =
                generator.next().ok_or(OpeningsError::TooFewFound { count: self.count, found })?;
            let written = match as_pgn {
                true => write!(out, "{}", PgnExport::new(&game).tag("Round", found + 1)),
                false => writeln!(out, "{}", game.fen()),
            };
            written.map_err(OpeningsError::Write)?;
        }
        Ok(())
    }
}
