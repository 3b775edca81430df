//! SPSA: play a perturbed engine against its mirror image, and move toward the winner.

mod walk;

use std::path::PathBuf;

use kingrace_arena::{Observer, Session};
use serde::{Deserialize, Serialize};

use crate::batches::{Batch, Batches, Learner, MAX_BATCH};
use crate::checkpoint::{self, Checkpoint, Settings};
use crate::driver::Driver;
use crate::{BatchFindings, Findings, Trace, TuneError, Tuned, Tuning};
use walk::Schedule;

const MAX_PAIRS: u64 = 10_000_000;
/// The trace has about this many points, however long the tuning.
const TRACE_POINTS: u64 = 200;

/// The settings of an SPSA tuning.
#[derive(Clone, Debug)]
pub struct Spsa {
    /// The planned pairs. The whole schedule depends on them, so only a finished tuning takes
    /// more. By default [`Spsa::USUAL_PAIRS`], or four fifths of a book that is a little too small.
    pub pairs: Option<u64>,
    /// The pairs that are played with the same values, between two steps.
    pub batch: u64,
    /// The last learning rate of parameters that no file gives one. By default it falls as the
    /// planned pairs and the parameters grow.
    pub r_end: Option<f64>,
    /// Where the games of the batches are written.
    pub pgn: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct State {
    pairs: u64,
    forfeits: u64,
    values: Vec<f64>,
    trace: Trace,
    /// The pairs at which it had finished before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    extended_at: Vec<u64>,
}

struct Walker<'a> {
    schedule: Schedule<'a>,
    state: State,
}

impl Learner for Walker<'_> {
    fn state(&self) -> &impl Serialize {
        &self.state
    }

    fn played(&self) -> (u64, u64) {
        (self.state.pairs, self.state.forfeits)
    }

    fn sides(&mut self) -> [Vec<f64>; 2] {
        self.schedule.probe(&self.state.values, self.state.pairs).sides
    }

    fn learn(&mut self, _: [Vec<f64>; 2], batch: Batch) {
        let Self { schedule, state } = self;
        let (probe, end) = (schedule.probe(&state.values, state.pairs), state.pairs + batch.pairs);
        schedule.learn(&mut state.values, &probe, batch.net_wins);
        let point = |pairs| pairs * TRACE_POINTS / schedule.planned_pairs;
        if point(end) > point(state.pairs) {
            state.trace.add(end, &[], &state.values);
        }
        (state.pairs, state.forfeits) = (end, state.forfeits + batch.forfeits);
    }
}

impl Spsa {
    /// Enough to mend a whole evaluation.
    pub const USUAL_PAIRS: u64 = 12_000;
    /// The default of [`Spsa::batch`].
    pub const USUAL_BATCH: u64 = 4;

    /// Starts or continues the tuning, and then its gate.
    ///
    /// # Errors
    /// A setting is out of range, the files belong to another tuning, or an engine or the disk fails.
    pub fn run(
        &self,
        tuning: &Tuning,
        session: &Session,
        observer: &mut dyn Observer,
    ) -> Result<Tuned, TuneError> {
        let tuning = &tuning.continued(session, observer);
        let stored = checkpoint::stored_settings(session);
        let schedule = self.schedule(tuning, stored.as_ref())?;
        let planned_pairs = schedule.planned_pairs;
        let seen = tuning.own_openings(planned_pairs)?;
        tuning.check_gate(&seen)?;
        let plan = [
            ("pairs", planned_pairs.to_string()),
            ("r-end", schedule.r_end.to_string()),
            ("openings played", seen.len().to_string()),
        ];
        let mut settings = tuning.settings(&plan);
        settings.set(&[("method", "spsa".to_owned()), ("batch", self.batch.to_string())]);
        // The pairs of a stored plan that --pairs extends.
        let shorter = stored.as_ref().and_then(|it| it.get::<u64>("pairs"));
        let shorter = shorter.filter(|&earlier| self.pairs.is_some_and(|pairs| earlier < pairs));
        if let Some(stored) = stored.filter(|_| shorter.is_some()) {
            let kept = plan.iter().filter_map(|(name, _)| Some((*name, stored.get(name)?)));
            settings.set(&kept.collect::<Vec<_>>());
        }
        let values: Vec<f64> = tuning.subject.tunables.iter().map(|it| it.start).collect();
        let width = values.len();
        let mut trace = Trace::new("pairs", &[]);
        trace.add(0, &[], &values);
        let fresh =
            State { pairs: 0, forfeits: 0, values, trace: trace.clone(), extended_at: Vec::new() };
        let (mut checkpoint, mut state) = Checkpoint::open(session, settings, fresh, |state| {
            state.pairs <= planned_pairs
                && tuning.subject.allows(&state.values)
                && state.trace.continues(&trace, width)
        })?;
        if let Some(earlier) = shorter {
            if state.pairs < earlier {
                return Err(TuneError::Setting(format!(
                    "this tuning has played {} of its {earlier} pairs; finish it with --pairs \
                     {earlier} before you extend it, or start again with --overwrite",
                    state.pairs
                )));
            }
            observer.notice(&format!(
                "The tuning goes on from its {earlier} pairs, with the steps that a plan of \
                 {planned_pairs} has there. Its gate is a new test."
            ));
            state.extended_at.push(earlier);
            checkpoint.settings.set(&plan);
        }
        checkpoint.replaces_result |= !state.extended_at.is_empty();

        let (reused_pairs, batch) = (state.pairs, self.batch);
        let mut driver = Driver { tuning, checkpoint, session: session.clone(), observer };
        let (openings, pgn) = (seen.len() as u64, self.pgn.as_deref());
        let batches =
            Batches { method: "spsa", tuning, planned_pairs, pairs_each: batch, openings, pgn };
        let mut walker = Walker { schedule, state };
        let walked = batches.play(&mut walker, &mut driver);
        let State { pairs, forfeits, values, trace, .. } = walker.state;
        let findings = BatchFindings { pairs, reused_pairs, planned_pairs, batch, forfeits };
        let tuned = driver.describe(walked?, Findings::Spsa(findings), &values, trace);
        driver.conclude(tuned, &seen)
    }

    fn schedule<'a>(
        &self,
        tuning: &'a Tuning,
        stored: Option<&Settings>,
    ) -> Result<Schedule<'a>, TuneError> {
        let planned_pairs = self.pairs.unwrap_or_else(|| tuning.default_count(Self::USUAL_PAIRS));
        TuneError::require("--pairs", planned_pairs, 1..=MAX_PAIRS)?;
        TuneError::require("--batch", self.batch, 1..=MAX_BATCH)?;
        let (tunables, idle) = (&tuning.subject.tunables, tuning.subject.idle());
        // A stored tuning keeps its rate, whatever the default has become.
        let stored = stored.filter(|it| it.get("pairs") == Some(planned_pairs));
        let default = || walk::default_r_end(planned_pairs, tunables.len());
        let r_end = self.r_end.or_else(|| stored?.get("r-end")).unwrap_or_else(default);
        if !(r_end > 0.0 && r_end <= 10.0) {
            let problem = format!("--r-end is {r_end}; give a number above 0 and up to 10");
            return Err(TuneError::Setting(problem));
        }
        Ok(Schedule { tunables, planned_pairs, r_end, seed: tuning.seed, idle })
    }
}
