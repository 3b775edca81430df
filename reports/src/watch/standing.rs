//! How a watched item stands, in a few words.

use std::time::{Duration, SystemTime};

use kingrace_arena::RunEnd;
use kingrace_arena::stats::Verdict;
use kingrace_studies::summary::Summary;
use kingrace_studies::watch::{Item, Kind, Phase, RunFigures};

use super::{study, tuning};
use crate::phrase::{Worded, counted, grouped, share_in_full, signed};

/// A word for the phase. A finished test has its verdict instead.
pub(super) fn word(item: &Item<'_>, phase: Phase) -> &'static str {
    let test = item.figures().and_then(|it| it.run.test().zip(it.run.end()));
    match (phase, test) {
        _ if item.problem().is_some() => "Unreadable",
        (Phase::Reading, _) => "Reading",
        (Phase::Running, _) => "Running",
        (Phase::Silent(_), _) => "Waiting",
        (Phase::Finished, None) => "Finished",
        (Phase::Finished, Some((_, RunEnd::TooManyForfeits))) => "No verdict",
        (Phase::Finished, Some((state, _))) => match state.verdict {
            Verdict::Pass => "Passed",
            Verdict::Fail => "Failed",
            Verdict::Undecided => "Undecided",
        },
    }
}

/// The work that is done, the forfeits, and the time.
pub(super) fn progress(item: &Item<'_>, phase: Phase, now: SystemTime) -> Vec<String> {
    if matches!(item.kind, Kind::Folder) {
        let count = |wanted| item.parts.iter().filter(|it| it.phase(now) == wanted).count();
        let counts = [(Phase::Running, "running"), (Phase::Finished, "finished")];
        return counts.map(|(phase, word)| format!("{} {word}", count(phase))).into();
    }
    let mut parts = Vec::from_iter(count(item).map(|(done, planned, unit)| match planned {
        Some(planned) if done < planned => {
            format!("{} of {}", grouped(done), counted(planned, unit))
        }
        _ => counted(done, unit),
    }));
    if let Some(RunFigures { summary, .. }) = item.figures() {
        let forfeits = summary.forfeits.faults.values().flat_map(|it| it.values()).sum();
        parts.push(if forfeits == 0 {
            "no forfeits".to_owned()
        } else {
            counted(forfeits, "forfeit")
        });
    }
    let is_before_gate = matches!(item.kind, Kind::Tuning(_)) && item.gate().is_none();
    parts.extend(match phase {
        Phase::Running => item.time_left().map(|left| {
            format!(
                "about {} {}",
                span(left),
                if is_before_gate { "to its result" } else { "left" }
            )
        }),
        Phase::Silent(Duration::ZERO) | Phase::Reading | Phase::Finished => None,
        Phase::Silent(silence) => Some(format!("nothing new for {}", span(silence))),
    });
    parts
}

/// What is done, what is planned, and their unit. A test ends when it will.
pub(super) fn count(item: &Item<'_>) -> Option<(u64, Option<u64>, &'static str)> {
    if let Kind::Tuning(tuning) = item.kind {
        return Some(tuning.snapshot.as_ref()?.progress);
    }
    let RunFigures { run, summary, .. } = item.figures()?;
    Some((summary.games, run.test().is_none().then(|| run.planned_games()), "game"))
}

/// The main figure, for a list of items.
pub(super) fn answer(item: &Item<'_>, now: SystemTime) -> Option<String> {
    match item.kind {
        _ if item.problem().is_some() => item.problem().map(str::to_owned),
        Kind::Run(_) => item.figures().map(|it| of_run(&it.summary)),
        Kind::Tuning(it) => Some(tuning::finding(item, it.snapshot.as_ref()?, now)),
        Kind::Study(None) => study::finding(item),
        Kind::Study(Some(_)) => Some("A study, with its report.".to_owned()),
        Kind::Folder => None,
    }
}

fn of_run(summary: &Summary) -> String {
    match &summary.labels[..] {
        [only] => format!("{only} against itself: White scores {}", share_in_full(summary.white())),
        [first, second] => {
            let elo = summary.score().map(|it| format!(": Elo {}", Worded::elo_of(it).in_full()));
            let llr = summary.test.as_ref().map(|it| format!(", LLR {}", signed(it.state.llr, 2)));
            format!(
                "{first} against {second}{}{}",
                elo.unwrap_or_default(),
                llr.unwrap_or_default()
            )
        }
        all => format!("A tournament of {} players", all.len()),
    }
}

/// `40 seconds`, `12 minutes`, `5 hours`
fn span(time: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let fitting = units.into_iter().find(|&(seconds, _)| time.as_secs() >= 2 * seconds);
    let (seconds, unit) = fitting.unwrap_or((1, "second"));
    counted((time.as_secs_f64() / seconds as f64).round().max(1.0) as u64, unit)
}
