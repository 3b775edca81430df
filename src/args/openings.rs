//! The flags that choose the openings.

use clap::value_parser;
use kingrace_openings::{DEFAULT_PLIES, Openings};
use kingrace_rules::{Game, Variant};

use crate::args::BookArgs;
use crate::exit::Failure;
use crate::output;

#[derive(Clone, clap::Args)]
pub(crate) struct OpeningArgs {
    #[command(flatten)]
    pub(crate) file: BookArgs,
    /// Play the book in the order of its file, from its Nth opening [default: in the seed's order]
    #[arg(long, value_name = "N", requires = "book", value_parser = value_parser!(u64).range(1..))]
    book_start: Option<u64>,
    /// Without a book, generate openings of this many random plies; 0 is the real start
    /// [default: 6, of which a test of Racing Kings picks level ones; 0 in `advantage`]
    #[arg(long, value_name = "N", conflicts_with_all = ["book", "book_plies"])]
    opening_plies: Option<u32>,
    /// Play every game from this position
    #[arg(long, value_name = "FEN", conflicts_with_all = ["book", "book_plies", "opening_plies"])]
    start: Option<String>,
    /// Go round the openings again when they run out; each still counts as one sample
    #[arg(long)]
    reuse_openings: bool,
}

impl OpeningArgs {
    /// Whether any flag says where games begin.
    pub(crate) fn are_chosen(&self) -> bool {
        self.file.book.is_some() || self.opening_plies.is_some() || self.start.is_some()
    }

    /// The openings of a test or a gate, if no flag chooses any and they are not the usual ones.
    pub(crate) fn for_tests(&self, variant: Variant) -> Option<Openings> {
        Some(Openings::level(variant).filter(|_| !self.are_chosen())?.reusing(self.reuse_openings))
    }

    /// Loads the openings, and warns of any that a book had to drop.
    pub(crate) fn openings(&self, variant: Variant) -> Result<Openings, Failure> {
        let openings = match (self.file.load(variant)?, &self.start) {
            (Some(book), _) => match self.book_start {
                Some(start) => book.in_file_order(start),
                None => Ok(book),
            },
            (_, Some(fen)) => Openings::one_start(
                &Game::from_fen(variant, fen)
                    .map_err(|error| Failure::bad_input(format_args!("--start: {error}")))?,
            ),
            _ => Openings::generated(variant, self.opening_plies.unwrap_or(DEFAULT_PLIES)),
        };
        let openings = openings.map_err(Failure::bad_input)?;
        openings.warnings().into_iter().for_each(output::warn);
        Ok(openings.reusing(self.reuse_openings))
    }
}
