//! The flags that choose the openings.

use std::path::PathBuf;

use kingrace_engine::Variant;
use kingrace_openings::{DEFAULT_PLIES, Openings};

use crate::exit::Failure;
use crate::output;

#[derive(Clone, clap::Args)]
pub(crate) struct OpeningArgs {
    /// Take openings from an EPD, FEN or PGN file, or from the built-in book `balanced`
    #[arg(long, value_name = "FILE")]
    pub(crate) book: Option<PathBuf>,
    /// Without a book, generate openings of this many random plies
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PLIES, conflicts_with = "book")]
    opening_plies: u32,
    /// Go round the openings again when they run out; each still counts as one sample
    #[arg(long)]
    reuse_openings: bool,
}

impl OpeningArgs {
    /// Loads the openings, and warns of any that a book had to drop.
    pub(crate) fn openings(&self, variant: Variant) -> Result<Openings, Failure> {
        let openings = match &self.book {
            Some(path) => Openings::book(variant, path),
            None => Openings::generated(variant, self.opening_plies),
        };
        let openings = openings.map_err(Failure::bad_input)?;
        for warning in openings.warnings() {
            output::note(format_args!("warning: {warning}"));
        }
        Ok(openings.reusing(self.reuse_openings))
    }
}
