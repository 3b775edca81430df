//! `kingrace pgn`

use std::path::PathBuf;

use kingrace_arena::pgn::{PgnGames, PgnOutputError};

use crate::args::book::BookArgs;
use crate::args::variant::VariantArg;
use crate::exit::{Exit, Failure};
use crate::{distinct_files, output};

/// Write the games of a games file as PGN
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kingrace pgn games.csv --out games.pgn")]
pub(crate) struct Args {
    /// The games file. --variant applies to rows that name none
    file: PathBuf,

    /// The PGN file, instead of standard output
    #[arg(long, value_name = "FILE", visible_alias = "pgn")]
    out: Option<PathBuf>,

    /// Replace the PGN file if it exists
    #[arg(long, requires = "out")]
    overwrite: bool,

    #[command(flatten)]
    variant: VariantArg,

    #[command(flatten, next_help_heading = "The run's PGN book, whose moves and tags are added")]
    book: BookArgs,
}

impl From<PgnOutputError> for Failure {
    fn from(error: PgnOutputError) -> Self {
        if error.is_bad_input() { Self::bad_input(error) } else { Self::broken(error) }
    }
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    distinct_files::require(&[
        ("the games file", Some(&args.file)),
        ("--book", args.book.book.as_deref()),
        ("--out", args.out.as_deref()),
    ])?;
    let mut games = PgnGames::open(&args.file, args.variant.variant)?;
    if let Some(book) = args.book.load(games.variant().unwrap_or(args.variant.variant))? {
        games = games.with_book(&book);
    }
    match &args.out {
        None => print(games)?,
        Some(out) if out.exists() && !args.overwrite => {
            let message = format!("{out:?} exists; give another name, or --overwrite");
            return Err(Failure::bad_input(message));
        }
        Some(out) => games.save(out)?,
    }
    Ok(Exit::Done)
}

/// A reader that has gone away ends the work.
fn print(games: PgnGames) -> Result<(), Failure> {
    for text in games {
        if output::write(&text?)?.is_break() {
            break;
        }
    }
    Ok(())
}
