//! What a session at a tuning has to report.

use std::path::PathBuf;

use kingrace_arena::stats::Estimate;
use kingrace_arena::{RunEnd, Session};
use kingrace_rules::Variant;
use serde::Serialize;

use crate::params::Tunable;
use crate::{Curve, Findings, GateOutcome, Trace};

/// A tuning, as far as it has come.
#[derive(Clone, Debug, Serialize)]
pub struct Tuned {
    /// The game.
    pub variant: Variant,
    /// The tuning's seed. The gate's is derived from it.
    pub seed: u64,
    /// The openings, in words.
    pub openings: String,
    /// Whether the same settings give the same result: false when a clock has a say.
    pub repeatable: bool,
    /// Whether the method and the gate have both run their course.
    pub status: Status,
    /// The method's own figures.
    #[serde(flatten)]
    pub findings: Findings,
    /// Each tuned number, before and after.
    pub weights: Vec<Change>,
    /// The output file, once the method has finished.
    pub out: Option<PathBuf>,
    /// The player that plays with that file.
    pub player: Option<String>,
    /// Whether that player has the hand-written evaluation, where plain `engine` has a network.
    #[serde(skip)]
    pub is_classical: bool,
    /// How it does against plain `engine`, if the gate does not say.
    #[serde(skip)]
    pub against_default: Option<AgainstDefault>,
    /// The trace as CSV.
    pub trace_file: PathBuf,
    /// The path taken.
    #[serde(skip)]
    pub trace: Trace,
    /// The test against the start, once it has begun.
    #[serde(skip)]
    pub gate: Option<GateOutcome>,
}

/// Why a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Nothing is left to do.
    Finished,
    /// The time budget ran out.
    Paused,
    /// A stop was requested.
    Interrupted,
}

impl Status {
    pub(crate) fn after(end: RunEnd) -> Self {
        match end {
            RunEnd::Paused => Self::Paused,
            RunEnd::Interrupted => Self::Interrupted,
            _ => Self::Finished,
        }
    }

    /// Why a method must take no further step, if it must not.
    pub(crate) fn due(session: &Session) -> Option<Self> {
        let is_late =
            session.scheduling.deadline.is_some_and(|time| std::time::Instant::now() >= time);
        if session.scheduling.stop.is_requested() {
            Some(Self::Interrupted)
        } else {
            is_late.then_some(Self::Paused)
        }
    }
}

/// One tuned number.
#[derive(Clone, Debug, Serialize)]
pub struct Change {
    /// The weight or the option.
    pub name: String,
    /// Its value at the start.
    pub before: f64,
    /// Its value in the result, or so far.
    pub after: f64,
    /// Whether it ends on its minimum or maximum, so that a better value may lie beyond. A switch
    /// between two values never does.
    pub at_bound: bool,
    /// How Elo changes with it, if the method has a model of that.
    #[serde(flatten)]
    pub curve: Option<Curve>,
}

impl Change {
    pub(crate) fn of(tunable: &Tunable, value: f64) -> Self {
        let after = tunable.settled(value);
        let is_switch = tunable.is_whole && tunable.max - tunable.min < 2.0;
        let at_bound =
            tunable.min < tunable.max && !is_switch && [tunable.min, tunable.max].contains(&after);
        Self {
            name: tunable.name.clone(),
            before: tunable.settled(tunable.start),
            after,
            at_bound,
            curve: None,
        }
    }
}

/// A match of the result against the default engine, under the gate's limits.
#[derive(Clone, Debug)]
pub struct AgainstDefault {
    /// The pairs that were finished.
    pub pairs: u64,
    /// The result's score.
    pub score: Option<Estimate>,
    /// The games.
    pub games_file: PathBuf,
}
