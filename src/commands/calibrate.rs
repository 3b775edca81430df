//! `kingrace calibrate`

use std::path::PathBuf;

use clap::value_parser;
use kingrace_arena::PlayerSpec;
use kingrace_arena::clock::TimeControl;
use kingrace_studies::calibrate::{Finding, Plan};

use crate::args::{Clock, EachArg, GameArgs, PLAYERS_HELP, ReportArgs, StoredArgs, ThreadsArg};
use crate::exit::{Exit, Failure};
use crate::files::Files;
use crate::monitor::Monitor;
use crate::project::Project;

const EXAMPLES: &str = "\
Examples:
  kingrace calibrate level:sight=2+2,noise=0..1500 --against jogger --score 75
  kingrace calibrate engine:nodes=50..5000 --against sprinter --score 50 --pairs 200

The exit code is 1 if no value in the range gives the score.";

/// Find the setting at which a player makes a given score against another
#[derive(clap::Args)]
#[command(after_help = format!("{PLAYERS_HELP}\n\n{EXAMPLES}"))]
pub(crate) struct Args {
    /// The player, with a range of whole numbers, LOW..HIGH, for one of its keys
    player: String,
    /// Its opponent
    #[arg(long, value_name = "PLAYER")]
    against: String,
    #[command(flatten)]
    each: EachArg,
    /// The score to find
    #[arg(long, value_name = "PERCENT", value_parser = score)]
    score: f64,
    /// The pairs that measure the result; the search plays up to 8 times as many
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(40..=1_000_000))]
    pairs: u64,
    #[command(flatten, next_help_heading = "Games")]
    games: GameArgs,
    /// A clock for each player that sets no time of its own, such as 10+0.1
    #[arg(long, value_name = "CONTROL", value_parser = TimeControl::parse_or_none)]
    tc: Option<Clock>,

    #[command(flatten, next_help_heading = "Output")]
    report: ReportArgs,
    /// The folder for the games
    #[arg(long, value_name = "DIR", default_value = "runs/calibration")]
    out_dir: PathBuf,
    #[command(flatten)]
    stored: StoredArgs,
    #[command(flatten, next_help_heading = "Machine")]
    threads: ThreadsArg,
}

pub(super) fn score(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok().filter(|it| (1.0..=99.0).contains(it));
    percent.map(|percent: f64| percent / 100.0).ok_or("give a percentage from 1 to 99, such as 75")
}

pub(crate) fn run(args: Args, project: &Project) -> Result<Exit, Failure> {
    let rules = args.games.rules();
    let resolved = |player| args.each.resolve(&[player], project).map(|mut only| only.remove(0));
    let plan = Plan {
        player: resolved(args.player)?,
        opponent: resolved(args.against)?,
        target: args.score,
        pairs: args.pairs,
        openings: args.games.openings.openings(rules.variant)?,
        rules,
        clock: args.tc.flatten(),
        seed: args.games.seed,
    };
    let opponent = PlayerSpec::parse(&plan.opponent, plan.rules.variant, plan.clock).ok();
    let files =
        Files::of(project).reading("--book", &args.games.openings.file.book).playing(&opponent);
    args.report.declare(files).check()?;
    let mut session = args.stored.session(args.out_dir)?;
    session.scheduling.threads = args.threads.count_for(opponent.as_slice());
    let calibration = plan.play(&session, &mut Monitor::counting(|_| false))?;
    args.report.deliver(&calibration)?;
    Ok(match calibration.finding {
        Finding::Reached => Exit::Done,
        Finding::OutOfReach | Finding::Missed => Exit::Failed,
        Finding::Unmeasured => Exit::Broken,
    })
}
