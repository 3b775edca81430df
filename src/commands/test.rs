//! `kingrace test`

use std::path::{Path, PathBuf};

use clap::{Arg, value_parser};
use kingrace_arena::{Format, MAX_ROUNDS, PlayerSpec, Revision, Run, RunError, store};

use super::r#match::DEFAULT_SPRT_PAIRS;
use crate::args::{RunArgs, SprtArgs};
use crate::exit::{Exit, Failure};
use crate::output;
use crate::project::Project;

const DEFAULT_BOUNDS: &str = "0,5";
const DEFAULT_CLOCK: &str = "10+0.1";

const EXAMPLES: &str = "\
Examples:
  kingrace test
  kingrace test HEAD HEAD~1 --tc 2+0.02
  kingrace test my-branch v1.2 --each nodes=5000 --sprt=-5,0 --explain

kingrace.toml says how to build the engine:
  [engine]
  build = \"make\"
  cmd = \"./my-engine\"

Without a limit there or here, the games are at 10+0.1. Running the same command again continues the test.
The exit code is the verdict: 0 passed, 1 failed, 3 undecided, 4 too many forfeits. A build that fails
gives 2, and so do two sides that are the same engine.";

/// Build two revisions of your engine, and test whether the first is stronger
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_args(always_tested))]
pub(crate) struct Args {
    /// The revision under test [default: the working tree, with its uncommitted changes]
    dev: Option<String>,
    /// Its opponent [default: the merge base of DEV and the main branch]
    base: Option<String>,
    /// End the test undecided after this many pairs
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SPRT_PAIRS)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_ROUNDS))]
    pairs: u64,
    /// Add why one side did worse, and where the two first chose differently; turns on --notes
    #[arg(long)]
    explain: bool,
    /// Exit 0 without a game if both sides are the same engine, as after a change to documents
    #[arg(long)]
    allow_same: bool,
    #[command(flatten)]
    sprt: SprtArgs,
    #[command(flatten)]
    shared: RunArgs,
}

fn always_tested(flag: Arg) -> Arg {
    SprtArgs::always(flag, DEFAULT_BOUNDS, "Test whether DEV leads by ELO1 rather than by ELO0")
}

pub(crate) fn run(mut args: Args, project: &Project) -> Result<Exit, Failure> {
    let (sprt, players) = (args.sprt.sprt()?, args.players()?);
    if !PlayerSpec::sets_a_limit(&args.shared.each.in_full(&players, project)?[0]) {
        args.shared.tc.get_or_insert(DEFAULT_CLOCK.parse().ok());
    }
    let mut run = args.shared.run(Format::Match, &players, args.pairs, project)?;
    run.sprt = sprt;
    refuse_unseen_changes(&run, project)?;
    let Some(sameness) = sameness(&run)? else {
        return args.shared.test(run, args.explain, project);
    };
    if !args.allow_same {
        return Err(Failure::bad_input(format_args!(
            "{sameness} To test the last commit, run `kingrace test HEAD HEAD~1`; --allow-same \
             makes this a success"
        )));
    }
    args.shared.deliver_sameness(&sameness, project).map(|()| Exit::Done)
}

impl Args {
    fn players(&self) -> Result<[String; 2], Failure> {
        let bare = |name: &String| name.strip_prefix("git:").unwrap_or(name).to_owned();
        let dev = self.dev.as_ref().map_or(Revision::WORKING_TREE.to_owned(), bare);
        let base = self.base.as_ref().map_or(format!("{}{dev}", Revision::MERGE_BASE_OF), bare);
        let player = |revision: &str, label| {
            PlayerSpec::edited("git", &[("rev", Some(revision)), ("name", Some(label))])
                .map_err(Failure::bad_input)
        };
        Ok([player(&dev, "dev")?, player(&base, "base")?])
    }
}

/// Both sides are built and set up by the working tree's settings, so no game would test a change to those.
fn refuse_unseen_changes(run: &Run, project: &Project) -> Result<(), Failure> {
    let versions = |file: &Path| {
        [0, 1].map(|place| store::read_settings(&run.players[place].version_of(file)?).ok())
    };
    let recipe = |text: Option<String>| {
        let mut table = text?.parse::<toml::Table>().ok()?.remove("engine")?;
        table.as_table_mut()?.retain(|key, _| !["tc", "nodes", "depth", "movetime"].contains(&key));
        Some(table)
    };
    let has_new_recipe = |file: &&PathBuf| matches!(versions(file).map(recipe), [Some(new), Some(old)] if new != old);
    let has_changed = |file: &&PathBuf| matches!(versions(file), [new, old] if new != old);
    let options = || run.players[0].settings_files().iter().find(has_changed);
    let Some(file) = project.file.as_ref().filter(has_new_recipe).or_else(options) else {
        return Ok(());
    };
    Err(Failure::bad_input(format_args!(
        "the engine's settings in {} differ between dev and base, but a test gives both sides the same. \
         Give each its own, as in `kingrace match git:HEAD git:main,build=COMMAND,options=FILE --sprt 0,5`",
        file.display()
    )))
}

/// The sentence that says so, if both sides are the same engine.
fn sameness(run: &Run) -> Result<Option<String>, RunError> {
    let [dev, base] = [0, 1].map(|place| &run.players[place]);
    let (Some(new), Some(old)) = (dev.revision(), base.revision()) else { return Ok(None) };
    output::note(format_args!("dev is {new}\nbase is {old}"));
    let why = if new.tree == old.tree { "have the same files" } else { "build the same program" };
    let is_same = dev.is_same_engine_as(base, &run.rules)?;
    Ok(is_same.then(|| format!("dev and base {why}, so there is nothing to test.")))
}
