//! `kingrace merge`

use std::path::PathBuf;

use kingrace_arena::{MAX_SHARDS, Merge, Session};

use crate::args::faults::FaultsArg;
use crate::args::report::ReportArgs;
use crate::exit::{Exit, Failure};
use crate::monitor::Monitor;
use crate::{interrupt, session};

const EXAMPLE: &str = "\
Example:
  kingrace match runner jogger --pairs 200 --shard 1/2 --out part1.csv
  kingrace match runner jogger --pairs 200 --shard 2/2 --out part2.csv
  kingrace merge part1.csv part2.csv --out whole.csv

For an SPRT the merged file ends at the verdict, which is the exit code, as in `match`.";

/// Join shards into the games file that one run would have written
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub(crate) struct Args {
    /// The shards' games files, in any order, each with its manifest beside it
    #[arg(required = true, num_args = 1..=MAX_SHARDS as usize)]
    files: Vec<PathBuf>,
    /// The merged games file
    #[arg(long, value_name = "FILE.csv")]
    out: PathBuf,
    /// Throw away what that file holds
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    faults: FaultsArg,
    #[command(flatten)]
    report: ReportArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    args.report.check_apart_from(&args.files)?;
    args.report.check_apart_from(std::slice::from_ref(&args.out))?;
    let merge = Merge::of(&args.files)?;
    let mut session = Session::new(args.out);
    session.overwrite = args.overwrite;
    session.max_faults = args.faults.max_faults;
    session.stop = interrupt::on_ctrl_c()?;
    let monitor = Monitor::counting(|_| true);
    let ended =
        session::watch(merge.manifest(), &session, monitor, |it| merge.write(&session, it))?;
    args.report.deliver(&ended.summary)?;
    ended.exit()
}
