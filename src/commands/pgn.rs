//! `kingrace pgn`

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use kingrace_arena::pgn::{PgnGames, PgnOutputError};

use crate::distinct_files;
use crate::exit::{Exit, Failure};
use crate::variant_arg::VariantArg;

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
}

impl From<PgnOutputError> for Failure {
    fn from(error: PgnOutputError) -> Self {
        if error.is_bad_input() { Self::bad_input(error) } else { Self::broken(error) }
    }
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    distinct_files::require(&[
        ("the games file", Some(&args.file)),
        ("--out", args.out.as_deref()),
    ])?;
    let games = PgnGames::open(&args.file, args.variant.variant)?;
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

/// A reader that has gone away ends the work, and is no failure.
fn print(games: PgnGames) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    for text in games {
        match output.write_all(text?.as_bytes()) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
            Err(error) => {
                return Err(Failure::broken(format_args!(
                    "cannot write to standard output: {error}"
                )));
            }
        }
    }
    Ok(())
}
