//! `kingrace balance`

use std::path::PathBuf;

use clap::value_parser;
use kingrace_arena::{DEFAULT_SEED, MAX_PLIES, MAX_ROUNDS, PlayerSpec, Shard};
use kingrace_reports::{BalanceReport, Report, shell_path};
use kingrace_rules::Variant;
use kingrace_studies::balance::Plan;

use crate::args::{
    ClusterArgs, EachArg, PLAYERS_HELP, PrecisionArg, StoredArgs, ThreadsArg, declare_study,
};
use crate::exit::{Exit, Failure};
use crate::files::{Files, write};
use crate::monitor::Monitor;
use crate::output;
use crate::project::Project;

const EXAMPLES: &str = "\
Examples:
  kingrace balance --quick --out-dir fair
  kingrace balance --variant losalamos --precision 2 --out-dir small
  kingrace balance --variant racingkings --variant racingkings:reply=off --out-dir reply
  kingrace balance runner engine:nodes=2000,temperature=60 --variant drawless --out-dir mine";

/// Study a game: who is favoured, what the pieces are worth, and how its games go
///
/// Unless the game is Racing Kings or Drawless, the engine's evaluation is first fitted to it.
#[derive(clap::Args)]
#[command(after_help = format!("{PLAYERS_HELP}\n\n{EXAMPLES}"))]
pub(crate) struct Args {
    /// From the weakest up; the strongest whose games can tell gives the answer [default: the levels, then the engine]
    players: Vec<String>,
    #[command(flatten)]
    each: EachArg,
    /// A rule set, such as drawless:escort=off. May be repeated; the first is the base
    #[arg(long, value_name = "NAME", default_values_t = [Variant::default()])]
    variant: Vec<Variant>,
    /// Play from this position instead of the game's start. May be repeated; the first is the base
    #[arg(long, value_name = "FEN")]
    start: Vec<String>,
    /// The games of each player under each rule set [default: 200 to 8000, by its speed]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(2..=MAX_ROUNDS))]
    games: Option<u64>,
    #[command(flatten)]
    precision: PrecisionArg,
    /// The games to which the evaluation is fitted first, or 0 for no fit [default: up to 6000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=100_000))]
    fit_games: Option<u64>,
    /// Play only the quicker players: under a minute on two cores
    #[arg(long)]
    quick: bool,
    /// Decides the players' randomness
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Cut a game off, unfinished, after this many plies [default: 1000 in Drawless]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_PLIES)))]
    max_plies: Option<u32>,

    /// The folder for index.html, report.md, report.json, games/ and weights/
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out_dir: PathBuf,
    /// Print one JSON object
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten, next_help_heading = "Output")]
    stored: StoredArgs,

    #[command(flatten, next_help_heading = "Machines")]
    threads: ThreadsArg,
    /// Play only share I of N of every run; the same command without this joins the shares
    #[arg(long, value_name = "I/N", conflicts_with = "slurm")]
    shard: Option<Shard>,
    #[command(flatten)]
    cluster: ClusterArgs,
}

pub(crate) fn run(args: Args, project: &Project) -> Result<Exit, Failure> {
    let players = args.each.resolve(&args.players, project)?;
    let mut session = args.stored.session(&args.out_dir)?;
    session.slurm = args.cluster.slurm(args.threads, project)?;
    let parsed = players.iter().flat_map(|it| PlayerSpec::parse(it, args.variant[0], None));
    let parsed = Vec::from_iter(parsed);
    declare_study(Files::of(project).playing(&parsed), &args.out_dir, "index.html").check()?;
    session.scheduling.threads = args.threads.count_for(&parsed);
    let Args { variant: variants, start: starts, games, fit_games, quick, seed, max_plies, .. } =
        args;
    let precision = args.precision.half_width();
    let plan =
        Plan { variants, starts, players, games, precision, fit_games, quick, max_plies, seed };
    if let Some(shard) = args.shard {
        plan.play_shard(shard, &session, &mut Monitor::counting(|_| false))?;
        output::note(format_args!(
            "This is only shard {shard}. With all shards in {:?}, the same command without --shard \
             gives the report.",
            args.out_dir.join("games")
        ));
        return Ok(Exit::Done);
    }
    let balance = plan.play(&session, &mut Monitor::counting(|_| false))?;

    let mut flags = Vec::from_iter(project.rules_flag());
    // Nothing else undoes a project's default of --quick. The plan holds all its other settings.
    if quick && !std::env::args_os().any(|word| word == "--quick") {
        flags.push("--no-config".to_owned());
    }
    flags.extend(["--out-dir".to_owned(), shell_path(&args.out_dir)]);
    let report = BalanceReport::new(&balance).with_plan(&plan, &flags);
    let page = args.out_dir.join("index.html");
    let json = serde_json::to_string_pretty(&report).map_err(Failure::broken)? + "\n";
    write(&args.out_dir.join("report.json"), &json)?;
    write(&args.out_dir.join("report.md"), &report.markdown())?;
    write(&page, &report.html())?;
    output::print(if args.json { json } else { report.text() })?;
    output::note(format_args!("The report is {}", page.display()));
    Ok(Exit::Done)
}
