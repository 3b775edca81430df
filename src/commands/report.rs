//! `kingrace report`

use std::path::PathBuf;

use kingrace_arena::recorded::Recorded;
use kingrace_reports::Explained;
use kingrace_rules::Variant;
use kingrace_studies::explain::Explainer;
use kingrace_studies::history::History;
use kingrace_studies::recorded::Counting;

use crate::args::{FaultsArg, ReportArgs, SprtArgs};
use crate::exit::{Exit, Failure};
use crate::files::Files;
use crate::output;
use crate::project::Project;

/// Give the statistics of recorded games, with ratings for three players or more
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kingrace report games.csv --html games.html
  kingrace report monday.pgn tuesday.pgn --player new --sprt 0,5
  kingrace report games.csv --explain
  kingrace report runs --anchor base")]
pub(crate) struct Args {
    /// CSV with at least the columns white, black and result; or PGN, named *.pgn, *.pgn.gz or
    /// *.pgn.zip; or folders. One folder gives a history of the runs under it
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The player to put first: the tested one, and the one that ratings are fixed to
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true, visible_alias = "anchor")]
    player: Option<String>,
    /// Add why the first player did better or worse, from the move notes or the PGN's comments
    #[arg(long)]
    explain: bool,
    /// The game, where the file names none [default in PGN: chess]
    #[arg(long, value_name = "NAME")]
    variant: Option<Variant>,
    /// Count one label as one player, even where the manifests show different engines
    #[arg(long)]
    pool: bool,
    /// Count games from one start as independent, where no manifest says that they are
    #[arg(long)]
    independent: bool,
    #[command(flatten)]
    sprt: SprtArgs,
    #[command(flatten)]
    faults: FaultsArg,
    #[command(flatten)]
    report: ReportArgs,
}

pub(crate) fn run(args: Args, project: &Project) -> Result<Exit, Failure> {
    let warn = &mut output::warn;
    let mut recorded = Recorded::find(&args.files, args.variant, warn)?;
    args.report.declare(Files::of(project).reading_games(&recorded)).check()?;
    let Args { player: first_player, pool, independent, .. } = args;
    let (sprt, max_faults) = (args.sprt.sprt()?, args.faults.max_faults);
    let counting = Counting { first_player, sprt, max_faults, pool, independent };
    if let [folder] = &args.files[..]
        && folder.is_dir()
        && !(args.explain || args.pool || (sprt.is_some() && !project.has_default_sprt))
    {
        let counting = Counting { sprt: None, ..counting };
        args.report.deliver(&History::of(&recorded, folder, &counting, warn)?)?;
        return Ok(Exit::Done);
    }
    recorded.with_notes = args.explain || args.report.has_page();
    let mut explainer = Explainer::default();
    let summary = &counting.summary(&recorded, warn, &mut |record, facts, place| {
        recorded.with_notes.then(|| explainer.add(record, facts, Some(place)));
    })?;
    match summary.labels.len() {
        0 | 1 if args.explain => {
            return Err(Failure::bad_input(
                "--explain compares two players, and these games have fewer",
            ));
        }
        players if args.explain || (players == 2 && recorded.with_notes) => {
            let explanation = &mut explainer.finish();
            // A manifest has its run's rules.
            let has_foreign_file =
                recorded.sources.iter().any(|it| it.is_pgn() || it.manifest.is_none());
            if has_foreign_file {
                let variant = args.variant.map(|it| ["--variant".to_owned(), it.to_string()]);
                explanation.replay_flags =
                    project.rules_flag().chain(variant.into_iter().flatten()).collect();
            }
            args.report.deliver_explained(&Explained { summary, explanation }, args.explain)?
        }
        _ => args.report.deliver(summary)?,
    }
    Ok(Exit::Done)
}
