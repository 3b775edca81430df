//! `kingrace tune spsa`

use kingrace_tuner::Spsa;

use super::ENDING_HELP;
use super::batch_args::BatchArgs;
use crate::exit::{Exit, Failure};
use crate::project::Project;

const EXAMPLES: &str = "\
Examples:
  kingrace tune spsa --weights start.toml --out tuned.toml
  kingrace tune spsa --only search --nodes 2000 --minutes 30 --out margins.toml
  kingrace tune spsa --engine uci:cmd=./mine,nodes=5000 --params spsa.txt --out options.toml";

/// Tune weights, search margins or an outside engine's options by playing games
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{ENDING_HELP}"))]
pub(crate) struct Args {
    #[arg(long, value_name = "N")]
    #[arg(help = format!("The planned pairs of games; a larger number extends a finished tuning \
                          [default: {}]", Spsa::USUAL_PAIRS))]
    pairs: Option<u64>,
    /// The last learning rate, as on fishtest [default: falls as the pairs and the weights grow]
    #[arg(long, value_name = "R", conflicts_with = "params")]
    r_end: Option<f64>,
    #[command(flatten)]
    batches: BatchArgs,
}

pub(super) fn run(args: &Args, project: &Project) -> Result<Exit, Failure> {
    let Args { pairs, r_end, ref batches } = *args;
    let spsa = Spsa { pairs, batch: batches.batch, r_end, pgn: batches.pgn.clone() };
    batches.tune(project, |tuning, session, observer| spsa.run(tuning, session, observer))
}
