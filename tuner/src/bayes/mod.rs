//! Model-based tuning: fit Elo over the parameters to all games so far, and play where that learns most.

mod axis;
mod curves;
mod design;
mod model;
mod seeker;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use kingrace_arena::{Observer, Session};

use crate::batches::{Batches, MAX_BATCH};
use crate::checkpoint::Checkpoint;
use crate::driver::Driver;
use crate::{BatchFindings, Findings, Status, Trace, TuneError, Tuned, Tuning};
use model::{Duel, Space};
use seeker::{Seeker, State};

const MAX_PARAMETERS: usize = 12;
const MAX_BATCHES: u64 = 50_000;

/// The settings of a model-based tuning.
#[derive(Clone, Debug)]
pub struct Bayes {
    /// The pairs to play. No choice depends on them, so a tuning may be given more at any time. By
    /// default [`Bayes::USUAL_PAIRS`], or four fifths of a book that is a little too small.
    pub pairs: Option<u64>,
    /// The pairs that are played between the same two settings.
    pub batch: u64,
    /// Where the games of the batches are written.
    pub pgn: Option<PathBuf>,
}

impl Bayes {
    /// Enough for a few parameters to lose only some Elo.
    pub const USUAL_PAIRS: u64 = 3000;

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
        let planned_pairs = self.pairs.unwrap_or_else(|| tuning.default_count(Self::USUAL_PAIRS));
        let (subject, batch) = (&tuning.subject, self.batch);
        self.check(tuning, planned_pairs)?;
        let seen = tuning.own_openings(planned_pairs)?;
        tuning.check_gate(&seen)?;
        let settings =
            tuning.settings(&[("method", "bayes".to_owned()), ("batch", batch.to_string())]);
        let trace = Trace::new("pairs", &[]);
        let fresh = State { trace: trace.clone(), ..State::default() };
        let is_sound = |duel: &Duel| {
            duel.sides.iter().all(|values| subject.allows(values))
                && (duel.net_wins.unsigned_abs()..=2 * batch).contains(&duel.games)
        };
        let (mut checkpoint, state) = Checkpoint::open(session, settings, fresh, |state| {
            state.duels.iter().all(is_sound)
                && state.forfeits / 2 <= state.pairs
                && state.trace.continues(&trace, subject.tunables.len())
        })?;
        let reused_pairs = state.pairs;
        if reused_pairs > planned_pairs {
            return Err(TuneError::Setting(format!(
                "this tuning has played {reused_pairs} pairs; give --pairs at least that, or start \
                 again with --overwrite"
            )));
        } else if state.has_finished && reused_pairs < planned_pairs {
            observer.notice("The tuning goes on from its earlier result. Its gate is a new test.");
        }
        checkpoint.replaces_result |= state.has_finished;

        let mut driver = Driver { tuning, checkpoint, session: session.clone(), observer };
        let (openings, pgn) = (seen.len() as u64, self.pgn.as_deref());
        let batches =
            Batches { method: "bayes", tuning, planned_pairs, pairs_each: batch, openings, pgn };
        let mut seeker = Seeker::new(Space::of(&subject.tunables), tuning.seed, batch, state);
        let status = batches.play(&mut seeker, &mut driver)?;
        seeker.state.has_finished |= status == Status::Finished;
        driver.checkpoint.save(&seeker.state)?;

        let (values, curves) = seeker.conclude();
        let State { pairs, forfeits, mut trace, .. } = seeker.state;
        trace.add(pairs, &[], &values);
        let findings = BatchFindings { pairs, reused_pairs, planned_pairs, batch, forfeits };
        let mut tuned = driver.describe(status, Findings::Bayes(findings), &values, trace);
        tuned.weights.iter_mut().zip(curves).for_each(|(weight, curve)| weight.curve = Some(curve));
        driver.conclude(tuned, &seen)
    }

    fn check(&self, tuning: &Tuning, planned_pairs: u64) -> Result<(), TuneError> {
        TuneError::require("--batch", self.batch, 1..=MAX_BATCH)?;
        TuneError::require("--pairs", planned_pairs, 1..=MAX_BATCHES * self.batch)?;
        let (count, refuse) = (tuning.subject.tunables.len(), |it| Err(TuneError::Setting(it)));
        if count > MAX_PARAMETERS {
            return refuse(format!(
                "tune bayes takes up to {MAX_PARAMETERS} parameters, and these are {count}; choose \
                 some with --only or --params, or use tune spsa"
            ));
        }
        Ok(())
    }
}
