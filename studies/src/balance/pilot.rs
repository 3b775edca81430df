//! A few games that are thrown away, to learn how long a study's games are and how long they take.

use std::time::{Duration, Instant};

use kingrace_arena::games::GameRecord;
use kingrace_arena::{Run, RunEnd, RunError, RunOutcome, Scheduling, Tap, WorkerPool};
use kingrace_engine::is_quiet;

/// A forecast plays one game in this many of each run, and begins none after this time.
const GAMES_PER_TRIAL: u64 = 20;
const TRIAL_TIME: Duration = Duration::from_millis(300);

/// The means of a run's games. They are the same on every machine, so sizes may depend on them.
pub(super) struct Length {
    pub(super) plies: u64,
    pub(super) quiet_positions: u64,
}

pub(super) fn length(run: &Run, scheduling: &Scheduling) -> Result<Length, RunError> {
    let (mut plies, mut quiet) = (0, 0);
    let count = |record: &GameRecord| {
        plies += record.moves().len() as u64;
        let _ = record.replay(|game, _, _| quiet += u64::from(is_quiet(game)));
    };
    let games = play(run, scheduling, count)?.games;
    Ok(Length { plies: plies / games, quiet_positions: quiet / games })
}

/// A sentence on how long the runs take.
pub(super) fn forecast(runs: &[Run], scheduling: &Scheduling) -> Result<String, RunError> {
    let (mut scheduling, mut seconds) = (scheduling.clone(), 0.0);
    for run in runs {
        let mut trial = run.clone();
        trial.rounds = run.rounds.div_ceil(GAMES_PER_TRIAL);
        scheduling.deadline = Some(Instant::now() + TRIAL_TIME);
        let RunOutcome { thinking, games, .. } = play(&trial, &scheduling, |_| ())?;
        seconds += thinking.as_secs_f64() / games as f64 * run.rounds as f64;
    }
    let threads = scheduling.threads;
    Ok(format!(
        "The whole study takes {} on this machine with --threads {threads}, less any games that are \
         stored.",
        roughly(seconds / threads as f64)
    ))
}

fn play(
    run: &Run,
    scheduling: &Scheduling,
    mut each: impl FnMut(&GameRecord),
) -> Result<RunOutcome, RunError> {
    let each = |record: &GameRecord| {
        each(record);
        Ok(())
    };
    let tap = &mut Tap { observer: &mut (), each };
    let outcome = WorkerPool::new(scheduling.threads)?.play(run, None, scheduling, tap)?;
    if outcome.end == RunEnd::Interrupted { Err(RunError::Interrupted) } else { Ok(outcome) }
}

fn roughly(seconds: f64) -> String {
    match seconds {
        ..10.0 => "a few seconds".to_owned(),
        ..100.0 => format!("about {:.0}0 seconds", seconds / 10.0),
        ..6000.0 => format!("about {:.0} minutes", seconds / 60.0),
        _ => format!("about {:.0} hours", seconds / 3600.0),
    }
}
