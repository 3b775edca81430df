//! The flags that choose the openings.

use kingrace_engine::{Game, Variant};
use kingrace_openings::{DEFAULT_PLIES, Openings};

use crate::args::book::BookArgs;
use crate::exit::Failure;
use crate::output;

#[derive(Clone, clap::Args)]
pub(crate) struct OpeningArgs {
    #[command(flatten)]
    pub(crate) file: BookArgs,
    /// Without a book, generate openings of this many random plies; 0 is the real start
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PLIES, conflicts_with_all = ["book", "book_plies"])]
    opening_plies: u32,
    /// Play every game from this position
    #[arg(long, value_name = "FEN", conflicts_with_all = ["book", "book_plies", "opening_plies"])]
    start: Option<String>,
    /// Go round the openings again when they run out; each still counts as one sample
    #[arg(long)]
    reuse_openings: bool,
}

impl OpeningArgs {
    /// Loads the openings, and warns of any that a book had to drop.
    pub(crate) fn openings(&self, variant: Variant) -> Result<Openings, Failure> {
        let openings = match (self.file.load(variant)?, &self.start) {
            (Some(book), _) => Ok(book),
            (_, Some(fen)) => Openings::one_start(
                &Game::from_fen(variant, fen)
                    .map_err(|error| Failure::bad_input(format_args!("--start: {error}")))?,
            ),
            _ => Openings::generated(variant, self.opening_plies),
        };
        let openings = openings.map_err(Failure::bad_input)?;
        for warning in openings.warnings() {
            output::note(format_args!("warning: {warning}"));
        }
        Ok(openings.reusing(self.reuse_openings))
    }
}
