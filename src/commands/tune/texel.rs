//! `kingrace tune texel`

use std::path::PathBuf;

use clap::value_parser;
use kingrace_arena::MoveLimits;
use kingrace_tuner::Texel;

use super::ENDING_HELP;
use super::shared::{MAX_NODES, SharedArgs};
use super::weight_args::WeightArgs;
use crate::exit::{Exit, Failure};
use crate::project::Project;

const DEFAULT_NODES: u64 = 100;

const EXAMPLES: &str = "\
Examples:
  kingrace tune texel --weights start.toml --out tuned.toml --html tuned.html
  kingrace tune texel games.csv more.pgn --only material,king_rank --out tuned.toml";

/// Fit the evaluation to the results of games
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{ENDING_HELP}"))]
pub(crate) struct Args {
    /// Games files to learn from: CSV, or PGN named *.pgn [default: self-play]
    #[arg(value_name = "GAMES")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    weights: WeightArgs,
    #[arg(long, value_name = "N", conflicts_with = "files")]
    #[arg(help = format!("The games of all rounds together [default: {}]", Texel::USUAL_GAMES))]
    games: Option<u64>,
    /// How often to play with the latest weights and fit them [default: 4, fewer for few games]
    #[arg(long, value_name = "N", conflicts_with = "files")]
    rounds: Option<u64>,
    /// The nodes that the engine searches for each move
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_NODES))]
    nodes: u64,
    /// The most passes of a round; its fit ends sooner if validation stops improving
    #[arg(long, value_name = "N", default_value_t = Texel::USUAL_PASSES)]
    passes: u64,
    /// Below 1, blend each game's later evaluations into its result, which is less noisy
    /// [default: 0.7, or 1 in Racing Kings and Drawless]
    #[arg(long, value_name = "L")]
    lambda: Option<f64>,
    #[command(flatten)]
    shared: SharedArgs,
}

pub(super) fn run(args: &Args, project: &Project) -> Result<Exit, Failure> {
    let session =
        args.shared.session(args.weights.files(project).reading("a games file", &args.files))?;
    let rules = args.shared.games.rules();
    let subject = args.weights.subject(rules.variant, MoveLimits::nodes(args.nodes))?;
    let Args { games, rounds, passes: max_passes, .. } = *args;
    let lambda = args.lambda.unwrap_or(Texel::usual_lambda(rules.variant));
    let texel = Texel { games, rounds, files: args.files.clone(), max_passes, lambda };
    args.shared.tune(subject, args.weights.given(), rules, |tuning, observer| {
        texel.run(tuning, &session, observer)
    })
}
