//! `kingrace tune texel`

use std::path::PathBuf;

use kingrace_tuner::Texel;

use super::ENDING_HELP;
use super::engine_args::EngineArgs;
use super::shared::SharedArgs;
use super::weight_args::WeightArgs;
use crate::exit::{Exit, Failure};
use crate::project::Project;

const EXAMPLES: &str = "\
Examples:
  kingrace tune texel --weights start.toml --out tuned.toml --html tuned.html
  kingrace tune texel games.csv more.pgn --only material,king_rank --out tuned.toml
  kingrace tune texel games.pgn --engine uci:cmd=./mine,nodes=5000 --only Knight,Rook --out options.toml";

/// Fit the evaluation to the results of games
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{ENDING_HELP}"), mut_args(only_for_engines))]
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
    /// The most passes of a round; its fit ends sooner if validation stops improving
    #[arg(long, value_name = "N", default_value_t = Texel::USUAL_PASSES)]
    passes: u64,
    /// Below 1, blend each game's later evaluations into its result, which is less noisy
    /// [default: 0.7, or 1 in Racing Kings and Drawless and for --engine]
    #[arg(long, value_name = "L")]
    lambda: Option<f64>,
    /// The command that makes --engine print its static evaluation
    #[arg(long, value_name = "TEXT", default_value = Texel::USUAL_EVAL_COMMAND, value_parser = one_line)]
    eval_command: String,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    shared: SharedArgs,
}

/// The built-in evaluation is fitted to quick games that are played out, whatever a project's defaults.
fn only_for_engines(flag: clap::Arg) -> clap::Arg {
    let ids =
        ["tc", "time_margin", "resign", "draw", "affinity", "hang_timeout", "move_timeout", "log"];
    if ids.contains(&flag.get_id().as_str()) { flag.requires("engine") } else { flag }
}

fn one_line(text: &str) -> Result<String, &'static str> {
    let is_fit = !text.trim().is_empty() && !text.contains(char::is_control);
    is_fit.then(|| text.to_owned()).ok_or("give one line, such as eval")
}

pub(super) fn run(args: &Args, project: &Project) -> Result<Exit, Failure> {
    let Args { games, rounds, passes: max_passes, ref weights, ref engine, ref shared, .. } = *args;
    let mut rules = shared.games.rules();
    engine.referee.apply(&mut rules)?;
    let files = weights.files(project).reading("a games file", &args.files);
    let built_in = |limits| weights.subject(rules.variant, limits);
    let (session, subject) = engine.begin((shared, weights), files, &rules, project, built_in)?;
    let usual_lambda =
        if engine.engine.is_some() { 1.0 } else { Texel::usual_lambda(rules.variant) };
    let (lambda, eval_command) = (args.lambda.unwrap_or(usual_lambda), args.eval_command.clone());
    let texel =
        Texel { games, rounds, files: args.files.clone(), max_passes, lambda, eval_command };
    shared.tune(subject, weights.given(), rules, |tuning, observer| {
        texel.run(tuning, &session, observer)
    })
}
