//! `kingrace ladder`

use std::path::{Path, PathBuf};

use clap::value_parser;
use kingrace_engine::OwnLevel;
use kingrace_reports::Report;
use kingrace_studies::ladder::{Ladder, Plan, STEPS};

use super::calibrate::score;
use crate::args::{GameArgs, ReportArgs, StoredArgs, ThreadsArg};
use crate::exit::{Exit, Failure};
use crate::files::{Files, Replaces, sealed, seen_from, write};
use crate::monitor::Monitor;
use crate::output;
use crate::project::Project;

const EXAMPLES: &str = "\
Examples:
  kingrace ladder --scores 75,90,90,90 --out ladder.toml
  kingrace ladder --variant losalamos --scores 75,75,75,75 --out small.toml
  kingrace match level_3 level_2 --config small.toml

The exit code is 1 if the game does not allow a step. Running the same command again continues.";

/// Make five levels, each of which makes a given score against the one below
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The scores of levels 2, 3, 4 and 5
    #[arg(long, value_name = "PERCENT,...", required = true, value_delimiter = ',', value_parser = score)]
    scores: Vec<f64>,
    /// The pairs that measure each step; its search plays up to 8 times as many
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(40..=1_000_000))]
    pairs: u64,
    /// The most plies in which a level tries every move; each more is several times slower
    #[arg(long, value_name = "N", default_value_t = 6)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(*OwnLevel::SIGHT.end())))]
    max_sight: u32,
    #[command(flatten, next_help_heading = "Games")]
    games: GameArgs,

    #[command(flatten, next_help_heading = "Output")]
    report: ReportArgs,
    /// The project file with the levels. Without --html, their chart goes beside it
    #[arg(long, value_name = "FILE.toml")]
    out: PathBuf,
    /// The folder for the games
    #[arg(long, value_name = "DIR", default_value = "runs/ladder")]
    out_dir: PathBuf,
    #[command(flatten)]
    stored: StoredArgs,
    #[command(flatten, next_help_heading = "Machine")]
    threads: ThreadsArg,
}

pub(crate) fn run(args: Args, project: &Project) -> Result<Exit, Failure> {
    let targets = <[f64; STEPS]>::try_from(args.scores).ok();
    let targets = targets.filter(|all| all.iter().all(|&score| score > 0.5)).ok_or_else(|| {
        Failure::bad_input("--scores: give four percentages above 50, such as 75,90,90,90")
    })?;
    let page = (!args.report.has_page()).then(|| args.out.with_extension("html"));
    let files = Files::of(project)
        .reading("--book", &args.games.openings.file.book)
        .writing("--out", [&args.out], Replaces::Unedited)
        .writing("the chart beside --out", &page, Replaces::STUDY);
    args.report.declare(files).check()?;
    let mut session = args.stored.session(args.out_dir)?;
    session.scheduling.threads = args.threads.count();

    let (rules, seed) = (args.games.rules(), args.games.seed);
    let openings = args.games.openings.openings(rules.variant)?;
    let plan =
        Plan { targets, max_sight: args.max_sight, pairs: args.pairs, rules, openings, seed };
    let ladder = plan.play(&session, &mut Monitor::counting(|_| false))?;
    args.report.deliver(&ladder)?;
    if ladder.missed().is_some() {
        output::note(format_args!("{} was not written.", args.out.display()));
        return Ok(Exit::Failed);
    }
    let rules_file = project.rules.as_ref().map(|rules| seen_from(&args.out, rules));
    write(&args.out, &sealed(&project_file(&ladder, rules_file.as_deref())))?;
    output::note(format_args!("The levels are in {}", args.out.display()));
    if let Some(page) = page {
        write(&page, &ladder.html())?;
        output::note(format_args!("Their chart is {}", page.display()));
    }
    Ok(Exit::Done)
}

fn project_file(ladder: &Ladder, rules: Option<&Path>) -> String {
    let line = |key: &str, value: &str| format!("{key} = {}\n", toml::Value::from(value));
    let rules = rules.map(|path| line("rules", &path.to_string_lossy())).unwrap_or_default();
    let variant = line("variant", &ladder.variant.to_string());
    let players = String::from_iter(ladder.levels().map(|(name, player)| line(&name, player)));
    format!("\n[defaults]\n{rules}{variant}\n[players]\n{players}")
}
