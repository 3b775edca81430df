//! `kingrace tune nnue`

use std::path::PathBuf;

use clap::value_parser;
use kingrace_arena::MoveLimits;
use kingrace_tuner::{Nnue, Subject};

use super::ENDING_HELP;
use super::shared::{MAX_NODES, SharedArgs};
use super::weight_args::start_weights;
use crate::args::EvaluationArgs;
use crate::exit::{Exit, Failure};
use crate::files::Files;
use crate::project::Project;

const DEFAULT_NODES: u64 = 1000;

const EXAMPLES: &str = "\
Examples:
  kingrace tune nnue --eval classical --generations 4 --out mine.nnue
  kingrace tune nnue --net mine.nnue --nodes 5000 --minutes 60 --out better.nnue
  kingrace tune nnue mine.nnue.tuning/*.games --games 0 --width 192 --out wide.nnue";

/// Train a network by generations of self-play, starting from the embedded one if the game has one
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{ENDING_HELP}"))]
pub(crate) struct Args {
    /// Self-play files of other trainings, to learn from as well
    #[arg(value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// Start from the hand-written evaluation with these weights, and search with their margins
    #[arg(long, value_name = "START")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    /// Rounds of self-play, training and gate; a larger number later goes on from the last
    #[arg(long, value_name = "N", default_value_t = Nnue::default().generations)]
    generations: u64,
    /// The games of each generation
    #[arg(long, value_name = "N", default_value_t = Nnue::default().games)]
    games: u64,
    /// The nodes that the engine searches for each move
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_NODES))]
    nodes: u64,
    /// Learn from the games of this many generations
    #[arg(long, value_name = "N", default_value_t = Nnue::default().window, help_heading = "Training")]
    window: u64,
    /// The passes over the positions in each generation [default: 3 from the embedded network, else 8]
    #[arg(long, value_name = "N", help_heading = "Training")]
    epochs: Option<u64>,
    #[arg(long, value_name = "N", help_heading = "Training")]
    #[arg(help = format!("Neurons for each side: 64, 128, 192 or 256 [default: the start's, or {}]", Nnue::USUAL_WIDTH))]
    width: Option<usize>,
    /// The learning rate at which each generation begins [default: 0.0003 from the embedded network,
    /// else 0.008]
    #[arg(long, value_name = "R", help_heading = "Training")]
    rate: Option<f32>,
    /// How hard the weights are pulled toward zero; fewer games need more [default: 0 from the
    /// embedded network, else 0.3]
    #[arg(long, value_name = "D", help_heading = "Training")]
    decay: Option<f32>,
    /// From 0, to learn each position's own score, to 1, to learn its game's result
    #[arg(long, value_name = "L", default_value_t = Nnue::default().lambda, help_heading = "Training")]
    lambda: f32,
    #[command(flatten)]
    shared: SharedArgs,
}

pub(super) fn run(args: &Args, project: &Project) -> Result<Exit, Failure> {
    let files = Files::of(project)
        .reading("--weights", &args.weights)
        .reading("--net", &args.evaluation.net);
    let session = args.shared.session(files.reading("a self-play file", &args.files), project)?;
    let rules = args.shared.games.rules();
    let weights = start_weights(args.weights.as_deref(), rules.variant)?;
    let network = args.evaluation.network(rules.variant, args.weights.is_some())?;
    let subject = Subject::evaluation(weights, network, MoveLimits::nodes(args.nodes))?;
    let usual = Nnue::usual(&subject, args.width, &session);
    let Args { generations, games, window, width, lambda, .. } = *args;
    let (epochs, files) = (args.epochs.unwrap_or(usual.epochs), args.files.clone());
    let (rate, decay) = (args.rate.unwrap_or(usual.rate), args.decay.unwrap_or(usual.decay));
    let nnue = Nnue { generations, games, files, window, epochs, width, rate, decay, lambda };
    let given = args.weights.iter().chain(&args.evaluation.net).cloned().collect();
    args.shared.tune(subject, given, rules, |tuning, observer| nnue.run(tuning, &session, observer))
}
