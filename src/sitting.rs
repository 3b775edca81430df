//! One sitting at a run, as the user sees it: progress, then a summary and an exit code.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use kingrace_arena::games::GameRecord;
use kingrace_arena::stats::Verdict;
use kingrace_arena::{
    Manifest, Observer, ObserverError, PlayedGame, Progress, Run, RunEnd, RunError, RunOutcome,
    Session, Shard,
};
use kingrace_reports::{Accumulator, RunFacts, Summary};

use crate::exit::{Exit, Failure};
use crate::faults_arg::no_verdict;
use crate::output;
use crate::progress::ProgressBar;
use crate::report_args::ReportArgs;

/// How long a requeued task waits for a lost node's lock, which a file server keeps for minutes.
const LOCK_PATIENCE: Duration = Duration::from_secs(15 * 60);

/// A sitting that is over.
pub(crate) struct Sitting {
    outcome: RunOutcome,
    summary: Summary,
    games_file: PathBuf,
    elapsed: Duration,
}

/// Shows the progress of `work`, and sums up the games that it reports.
pub(crate) fn watch(
    manifest: &Manifest,
    session: &Session,
    work: impl FnOnce(&mut dyn Observer) -> Result<RunOutcome, RunError>,
) -> Result<Sitting, Failure> {
    let started = Instant::now();
    let facts = RunFacts::from(manifest);
    let mut watcher = Watcher {
        bar: ProgressBar::new("", 0, "games"),
        games: Accumulator::new(facts),
        games_file: session.path.clone(),
    };
    let outcome = work(&mut watcher)?;
    let elapsed = started.elapsed();
    let Watcher { bar, mut games, games_file } = watcher;
    drop(bar);

    let facts = games.facts_mut();
    facts.max_faults = session.max_faults;
    facts.reused_games = Some(outcome.reused_games);
    facts.identical_players = outcome.end == RunEnd::IdenticalPlayers;
    facts.games_file = (!facts.identical_players).then(|| games_file.clone());
    if facts.identical_players {
        facts.sprt = manifest.sprt();
    }
    Ok(Sitting { outcome, summary: games.finish(), games_file, elapsed })
}

/// Plays one task of a Slurm array. The command that submitted it does the reporting.
pub(crate) fn play_task(mut run: Run, shard: Shard, session: &Session) -> Result<Exit, Failure> {
    run.shard = Some(shard);
    let started = Instant::now();
    let outcome = loop {
        match run.play(session, &mut ProgressBar::new("", 0, "games")) {
            Err(RunError::InUse { .. }) if started.elapsed() < LOCK_PATIENCE => {
                std::thread::sleep(Duration::from_secs(1));
            }
            outcome => break outcome?,
        }
    };
    let (games, reused) = (outcome.games, outcome.reused_games);
    output::note(format_args!("shard {shard} holds {games} games, {reused} of them reused"));
    Ok(if outcome.end == RunEnd::Interrupted { Exit::Interrupted } else { Exit::Done })
}

impl Sitting {
    /// Prints the summary, and gives the exit code that the run has earned.
    pub(crate) fn report(&self, report: &ReportArgs) -> Result<Exit, Failure> {
        report.deliver(&self.summary)?;
        if self.outcome.end == RunEnd::Interrupted {
            output::note("Interrupted. The same command continues the run.");
            return Ok(Exit::Interrupted);
        }
        if self.outcome.end == RunEnd::TooManyForfeits {
            let alarm = self.summary.too_many_forfeits().unwrap_or_default();
            return Err(no_verdict(&alarm, &self.games_file));
        }
        Ok(match self.outcome.verdict() {
            None | Some(Verdict::Pass) => Exit::Done,
            Some(Verdict::Fail) => Exit::Failed,
            Some(Verdict::Undecided) => Exit::Undecided,
        })
    }

    /// Where the time went, as one line of JSON.
    pub(crate) fn timing(&self, threads: usize) -> serde_json::Value {
        serde_json::json!({
            "played_games": self.outcome.games - self.outcome.reused_games,
            "threads": threads,
            "seconds": self.elapsed.as_secs_f64(),
            "search_seconds": self.outcome.thinking.as_secs_f64(),
        })
    }
}

struct Watcher {
    bar: ProgressBar,
    games: Accumulator,
    games_file: PathBuf,
}

impl Observer for Watcher {
    fn moved(&mut self, path: &Path) {
        path.clone_into(&mut self.games_file);
    }

    fn begin(&mut self, manifest: &Manifest) -> Result<(), ObserverError> {
        // Only now is it known whether an engine has shown chance of its own.
        *self.games.facts_mut() = manifest.into();
        Ok(())
    }

    fn game(&mut self, record: &GameRecord, _: Option<&PlayedGame>) -> Result<(), ObserverError> {
        self.games.add(&record.clone().into()).map_err(ObserverError::broken)
    }

    fn progress(&mut self, progress: &Progress<'_>) {
        self.bar.progress(progress);
    }

    fn notice(&mut self, text: &str) {
        self.bar.notice(text);
    }
}

impl From<RunError> for Failure {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Interrupted => Self { exit: Exit::Interrupted, message: error.to_string() },
            _ if error.is_bad_input() => Self::bad_input(error),
            _ => Self::broken(error),
        }
    }
}
