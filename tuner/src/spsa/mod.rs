//! SPSA: play a perturbed engine against its mirror image, and move toward the winner.

mod walk;

use std::ops::Range;

use kingrace_arena::games::{Ending, GameRecord};
use kingrace_arena::{Format, Observer, Run, RunEnd, Session, Stage, Tap, Venue};
use kingrace_engine::Color;
use serde::{Deserialize, Serialize};

use crate::checkpoint::Checkpoint;
use crate::tuning::Reached;
use crate::{Findings, SpsaFindings, Status, Trace, TuneError, Tuned, Tuning};
use walk::{Probe, Schedule};

const SIDES: [&str; 2] = ["plus", "minus"];
const MAX_PAIRS: u64 = 10_000_000;
const MAX_BATCH: u64 = 4096;
/// The trace has about this many points, however long the tuning.
const TRACE_POINTS: u64 = 200;

/// The settings of an SPSA tuning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spsa {
    /// The planned pairs. The whole schedule depends on them, so they cannot change later. By
    /// default [`Spsa::USUAL_PAIRS`], or four fifths of a book that is a little too small.
    pub pairs: Option<u64>,
    /// The pairs that are played with the same values, between two steps.
    pub batch: u64,
    /// The last learning rate of parameters that no file gives one. By default it falls as the
    /// planned pairs grow.
    pub r_end: Option<f64>,
}

impl Default for Spsa {
    fn default() -> Self {
        Self { pairs: None, batch: 4, r_end: None }
    }
}

#[derive(Serialize, Deserialize)]
struct State {
    pairs: u64,
    forfeits: u64,
    values: Vec<f64>,
    trace: Trace,
}

impl Spsa {
    /// Enough to mend a whole evaluation.
    pub const USUAL_PAIRS: u64 = 12_000;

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
        let schedule = self.schedule(tuning)?;
        let planned_pairs = schedule.planned_pairs;
        let seen = tuning.own_openings(planned_pairs)?;
        tuning.check_gate(&seen)?;
        let settings = tuning.settings(&[
            ("method", "spsa".to_owned()),
            ("pairs", planned_pairs.to_string()),
            ("batch", self.batch.to_string()),
            ("r-end", schedule.r_end.to_string()),
            ("openings played", seen.len().to_string()),
        ]);
        let values: Vec<f64> = tuning.subject.tunables().iter().map(|it| it.start).collect();
        let width = values.len();
        let mut trace = Trace::new("pairs", &[]);
        trace.add(0, &[], &values);
        let fresh = State { pairs: 0, forfeits: 0, values, trace: trace.clone() };
        let (mut checkpoint, mut state) = Checkpoint::open(session, settings, fresh, |state| {
            state.pairs <= planned_pairs
                && tuning.subject.allows(&state.values)
                && state.trace.continues(&trace, width)
        })?;

        let reused_pairs = state.pairs;
        observer.stage(Stage {
            title: "spsa",
            unit: "pairs",
            done: state.pairs,
            total: planned_pairs,
        });
        let walker = Walker { tuning, schedule, batch: self.batch, openings: seen.len() as u64 };
        let walked = walker.walk(&mut state, &mut checkpoint, session, observer);
        checkpoint.save(&state)?;
        let State { pairs, forfeits, values, trace } = state;
        let batch = self.batch;
        let findings =
            Findings::Spsa(SpsaFindings { pairs, reused_pairs, planned_pairs, batch, forfeits });
        let reached = Reached { status: walked?, findings, values, trace };
        tuning.conclude(reached, &seen, &checkpoint, session, observer)
    }

    fn schedule<'a>(&self, tuning: &'a Tuning) -> Result<Schedule<'a>, TuneError> {
        let planned_pairs = self.pairs.unwrap_or_else(|| tuning.default_count(Self::USUAL_PAIRS));
        TuneError::require_count("--pairs", planned_pairs, MAX_PAIRS)?;
        TuneError::require_count("--batch", self.batch, MAX_BATCH)?;
        let r_end = self.r_end.unwrap_or_else(|| walk::default_r_end(planned_pairs));
        if !(r_end > 0.0 && r_end <= 10.0) {
            let problem = format!("--r-end is {r_end}; give a number above 0 and up to 10");
            return Err(TuneError::Setting(problem));
        }
        let tunables = tuning.subject.tunables();
        Ok(Schedule { tunables, planned_pairs, r_end, seed: tuning.seed })
    }
}

struct Walker<'a> {
    tuning: &'a Tuning,
    schedule: Schedule<'a>,
    batch: u64,
    /// How many openings the tuning may go round.
    openings: u64,
}

impl Walker<'_> {
    /// Plays batch after batch. `state` is whole after each, however this ends.
    fn walk(
        &self,
        state: &mut State,
        checkpoint: &mut Checkpoint,
        session: &Session,
        observer: &mut dyn Observer,
    ) -> Result<Status, TuneError> {
        let (planned, first) = (self.schedule.planned_pairs, state.pairs);
        let mut venue = Venue::new(session.threads)?;
        // The checkpoint holds all that a batch has shown, and a batch is never left half played.
        let mut in_memory = session.clone();
        (in_memory.on_disk, in_memory.deadline) = (false, None);
        while state.pairs < planned {
            // One batch is always played, so that every session gets somewhere.
            if let Some(status) = Status::due(session).filter(|_| state.pairs > first) {
                return Ok(status);
            }
            let probe = self.schedule.probe(&state.values, state.pairs);
            let end = planned.min(state.pairs + self.batch);
            let (mut net_wins, mut forfeits) = (0, 0);
            let each = |record: &GameRecord| {
                net_wins += net_wins_of_plus(record);
                forfeits += u64::from(matches!(record.ending, Ending::Forfeit { .. }));
                Ok(())
            };
            let run = self.run(&probe, state.pairs..end);
            if venue.play(&run, &in_memory, &mut Tap { observer: &mut (), each })?.end
                != RunEnd::Complete
            {
                return Ok(Status::Interrupted);
            }

            self.schedule.learn(&mut state.values, &probe, net_wins);
            state.forfeits += forfeits;
            if end * TRACE_POINTS / planned > state.pairs * TRACE_POINTS / planned {
                state.trace.add(end, &[], &state.values);
            }
            state.pairs = end;
            checkpoint.save_if_due(state)?;
            observer.advance(end, "");
        }
        Ok(Status::Finished)
    }

    /// The match of a probe's two sides, on these pairs of the whole tuning.
    fn run(&self, probe: &Probe, pairs: Range<u64>) -> Run {
        let Tuning { subject, rules, openings, seed, .. } = self.tuning;
        let sides = probe.sides.iter().zip(SIDES);
        let players = sides.map(|(values, label)| subject.player(values, None).with_label(label));
        let (openings, rounds) = (openings.clone().first(self.openings), pairs.end - pairs.start);
        let mut run = Run::new(Format::Match, players.collect(), rules.clone(), openings, rounds);
        (run.seed, run.first_round) = (*seed, pairs.start);
        run
    }
}

/// 1 if the plus side won, and -1 if it lost. An unfinished game counts for neither.
fn net_wins_of_plus(record: &GameRecord) -> i64 {
    let plus = if record.white == SIDES[0] { Color::White } else { Color::Black };
    record.ending.result().half_points(plus).map_or(0, |half_points| i64::from(half_points) - 1)
}
