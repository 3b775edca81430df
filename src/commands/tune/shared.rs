//! The flags that every method shares, and one session at the tuning that they set up.

use std::path::PathBuf;

use kingrace_arena::{Observer, Rules, Session};
use kingrace_reports::TuningReport;
use kingrace_studies::summary::Summary;
use kingrace_tuner::{Status, Subject, TuneError, Tuned, Tuning};

use super::gate_args::GateArgs;
use crate::args::{
    ClusterArgs, FaultsArg, GameArgs, MinutesArg, ReportArgs, StoredArgs, ThreadsArg,
};
use crate::exit::{Exit, Failure};
use crate::files::{Files, Replaces};
use crate::forfeits::no_verdict;
use crate::monitor::Monitor;
use crate::output;
use crate::project::Project;

/// The most nodes a move of a tuning's games.
pub(super) const MAX_NODES: u64 = 1_000_000_000;

#[derive(clap::Args)]
pub(super) struct SharedArgs {
    #[command(flatten, next_help_heading = "Games")]
    pub(super) games: GameArgs,

    #[command(flatten, next_help_heading = "Gate")]
    gate: GateArgs,
    #[command(flatten)]
    faults: FaultsArg,

    #[command(flatten, next_help_heading = "Output")]
    report: ReportArgs,
    /// The result. Its checkpoint, trace and games go into a folder beside it, such as tuned.tuning
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    stored: StoredArgs,

    #[command(flatten, next_help_heading = "Machine")]
    pub(super) threads: ThreadsArg,
    #[command(flatten)]
    cluster: ClusterArgs,
    #[command(flatten)]
    minutes: MinutesArg,
}

impl SharedArgs {
    /// Begins a session, unless it would write over one of the method's `files`.
    pub(super) fn session(&self, files: Files, project: &Project) -> Result<Session, Failure> {
        let files = files.reading("--book", &self.games.openings.file.book);
        self.report.declare(files.writing("--out", Some(&self.out), Replaces::Any)).check()?;
        let mut session = self.stored.session(&self.out)?;
        session.scheduling.max_faults = self.faults.max_faults;
        session.scheduling.threads = self.threads.count();
        session.slurm = self.cluster.slurm(self.threads, project)?;
        session.output.overwrite &= !session.is_slurm_task();
        session.scheduling.deadline = self.minutes.deadline();
        Ok(session)
    }

    /// Lets `method` start or continue the tuning of `subject`, which came from the `given` files, and reports on it.
    pub(super) fn tune(
        &self,
        subject: Subject,
        given: Vec<PathBuf>,
        rules: Rules,
        method: impl FnOnce(&Tuning, &mut dyn Observer) -> Result<Tuned, TuneError>,
    ) -> Result<Exit, Failure> {
        let openings = self.games.openings.openings(rules.variant)?;
        let gate = self.gate.gate(self.games.openings.for_tests(rules.variant))?;
        let tuning = Tuning { subject, rules, openings, seed: self.games.seed, gate, given };
        let mut monitor = Monitor::counting(|run| run.sprt().is_some());
        let tuned = method(&tuning, &mut monitor)?;
        let gate_games = monitor.finish().map(|mut games| {
            games.facts_mut().max_faults = self.faults.max_faults;
            Summary::of_games(games.finish())
        });
        let report = TuningReport::new(&tuned, gate_games);
        self.report.deliver(&report)?;
        report.warnings().for_each(output::warn);
        let games_file = tuned.gate.as_ref().and_then(|gate| gate.games_file.as_deref());
        if let Some((alarm, games_file)) = report.too_many_forfeits().zip(games_file) {
            return Err(no_verdict(&alarm, games_file));
        }
        Ok(match tuned.status {
            Status::Interrupted => Exit::Interrupted,
            Status::Paused => Exit::Undecided,
            Status::Finished => Exit::after(tuned.gate.as_ref().map(|gate| gate.verdict)),
        })
    }
}

impl From<TuneError> for Failure {
    fn from(error: TuneError) -> Self {
        match error {
            TuneError::Run(error) => error.into(),
            _ if error.is_bad_input() => Self::bad_input(error),
            _ => Self::broken(error),
        }
    }
}
