//! `kingrace match`

use clap::value_parser;
use kingrace_arena::{Format, MAX_ROUNDS};

use crate::args::{PLAYERS_HELP, RunArgs, SprtArgs};
use crate::exit::{Exit, Failure};
use crate::project::Project;

const DEFAULT_PAIRS: u64 = 100;
pub(super) const DEFAULT_SPRT_PAIRS: u64 = 100_000;

const EXAMPLES: &str = "\
Examples:
  kingrace match runner jogger --pairs 200
  kingrace match engine:nodes=5000,weights=mine.toml engine:nodes=5000,eval=classical --sprt 0,10

With --sprt the exit code is the verdict: 0 passed, 1 failed, 3 undecided at the limit,
4 no verdict because of forfeits. A test of a player against itself is refused with 2.";

/// Play two players against each other: each opening twice, colours swapped
#[derive(clap::Args)]
#[command(after_help = format!("{PLAYERS_HELP}\n\n{EXAMPLES}"))]
pub(crate) struct Args {
    /// The player under test
    player: String,
    /// Its opponent
    opponent: String,
    /// How many pairs of games to play [default: 100; with --sprt, at most 100000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_ROUNDS))]
    pairs: Option<u64>,
    /// Add why one player did worse, as `report --explain` would; turns on --notes
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    sprt: SprtArgs,
    #[command(flatten)]
    shared: RunArgs,
}

pub(crate) fn run(args: Args, project: &Project) -> Result<Exit, Failure> {
    let sprt = args.sprt.sprt()?;
    let pairs = args.pairs.unwrap_or(sprt.map_or(DEFAULT_PAIRS, |_| DEFAULT_SPRT_PAIRS));
    let mut run = args.shared.run(Format::Match, &[args.player, args.opponent], pairs, project)?;
    run.sprt = sprt;
    match sprt {
        Some(_) => args.shared.test(run, args.explain, project),
        None => args.shared.play(run, None, args.explain, project),
    }
}
