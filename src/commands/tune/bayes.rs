//! `kingrace tune bayes`

use kingrace_tuner::{Bayes, Tuning};

use super::ENDING_HELP;
use super::batch_args::BatchArgs;
use crate::exit::{Exit, Failure};
use crate::project::Project;

const EXAMPLES: &str = "\
Examples:
  kingrace tune bayes --only futility_margin,late_moves --nodes 2000 --out margins.toml --html margins.html
  kingrace tune bayes --engine git:main --tc 2+0.02 --only Contempt,Margin --out options.toml";

/// Tune a few parameters in few games, with an interval and a curve for each
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{ENDING_HELP}"))]
pub(crate) struct Args {
    #[arg(long, value_name = "N")]
    #[arg(help = format!("The pairs of games to play; a larger number later goes on from them \
                          [default: {}]", Bayes::USUAL_PAIRS))]
    pairs: Option<u64>,
    #[command(flatten)]
    batches: BatchArgs,
}

pub(super) fn run(args: &Args, project: &Project) -> Result<Exit, Failure> {
    let Args { pairs, ref batches } = *args;
    let bayes = Bayes { pairs, batch: batches.batch, pgn: batches.pgn.clone() };
    batches.tune(project, |tuning, session, observer| {
        let level = batches.shared.games.openings.for_tests(tuning.rules.variant);
        let openings = level.unwrap_or_else(|| tuning.openings.clone());
        bayes.run(&Tuning { openings, ..tuning.clone() }, session, observer)
    })
}
