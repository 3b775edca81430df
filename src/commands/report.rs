//! `kingrace report`

use std::path::PathBuf;

use kingrace_engine::Variant;
use kingrace_studies::recorded::RecordedGames;

use crate::args::faults::FaultsArg;
use crate::args::report::ReportArgs;
use crate::args::sprt::SprtArgs;
use crate::exit::{Exit, Failure};
use crate::output;

/// Give the statistics of recorded games, with ratings for three players or more
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kingrace report games.csv --html games.html
  kingrace report monday.pgn tuesday.pgn --player new --sprt 0,5")]
pub(crate) struct Args {
    /// CSV with at least the columns white, black and result; or PGN, named *.pgn or *.pgn.gz
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The player to put first: the tested one, and the one that ratings are fixed to
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    player: Option<String>,
    /// The game, where the file names none [default in PGN: chess]
    #[arg(long, value_name = "NAME")]
    variant: Option<Variant>,
    /// Count one label as one player, even where the manifests show different engines
    #[arg(long)]
    pool: bool,
    /// Count games from one start as independent, where no manifest says that they are
    #[arg(long)]
    independent: bool,
    #[command(flatten)]
    sprt: SprtArgs,
    #[command(flatten)]
    faults: FaultsArg,
    #[command(flatten)]
    report: ReportArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    args.report.check_apart_from(&args.files)?;
    let games = RecordedGames {
        files: args.files,
        first_player: args.player,
        pool: args.pool,
        independent: args.independent,
        variant: args.variant,
        sprt: args.sprt.sprt()?,
        max_faults: args.faults.max_faults,
    };
    let summary = games.summary(&mut |warning| output::note(format_args!("warning: {warning}")));
    args.report.deliver(&summary.map_err(Failure::bad_input)?)?;
    Ok(Exit::Done)
}
