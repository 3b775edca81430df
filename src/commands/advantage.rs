//! `kingrace advantage`

use clap::value_parser;
use kingrace_arena::{Format, MAX_ROUNDS, NewDefault, PlayerSpec};
use kingrace_openings::Openings;

use crate::args::{PLAYERS_HELP, PrecisionArg, RunArgs};
use crate::exit::{Exit, Failure};
use crate::project::Project;

const EXAMPLES: &str = "\
Examples:
  kingrace advantage runner --games 2000
  kingrace advantage engine:nodes=1000 --variant drawless --precision 2
  kingrace advantage runner --book balanced";

/// Measure White's score: a player against itself, from the game's real start
///
/// From one start, an engine without a temperature gets temperature=60, so that its games differ.
/// With --book or --opening-plies, the score is the bias of those openings instead.
#[derive(clap::Args)]
#[command(after_help = format!("{PLAYERS_HELP}\n\n{EXAMPLES}"))]
pub(crate) struct Args {
    /// The player of both sides
    player: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_ROUNDS))]
    games: u64,
    #[command(flatten)]
    precision: PrecisionArg,
    #[command(flatten)]
    shared: RunArgs,
}

pub(crate) fn run(args: Args, project: &Project) -> Result<Exit, Failure> {
    let mut run = args.shared.run(Format::SelfPlay, &[args.player], args.games, project)?;
    if let Some(half_width) = args.precision.half_width() {
        run.rounds = kingrace_arena::games_for_precision(half_width, &run.rules);
    }
    let (earlier_default, flags) = (run.clone(), &args.shared.games.openings);
    if !flags.are_chosen() {
        run.openings = Openings::generated(run.rules.variant, 0).map_err(Failure::bad_input)?;
    }
    if !flags.are_chosen() || (run.openings.is_one_start() && !run.openings.are_reused()) {
        run.players = run.players.into_iter().map(PlayerSpec::with_randomness).collect();
    }
    args.shared.play(run, Some((earlier_default, NewDefault::RealStart)), false, project)
}
