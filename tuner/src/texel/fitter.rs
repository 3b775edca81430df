//! Fits an evaluation to one round's positions, and records the figures.

use kingrace_arena::{Observer, RunError, Session};

use super::corpus::{Corpus, Kept};
use super::descent::Pass;
use super::{State, Texel};
use crate::{TuneError, Tuning};

/// A checked Texel tuning, with its threads.
pub(super) struct Fitter<'a> {
    pub(super) texel: &'a Texel,
    pub(super) tuning: &'a Tuning,
    pub(super) session: &'a Session,
    pub(super) pool: rayon::ThreadPool,
}

/// The built-in evaluation, or an outside engine's.
pub(super) trait Evaluation {
    type Kept: Kept;

    /// Refuses an evaluation that cannot be fitted. Without `positions` it makes some of its own.
    fn check(&self, _positions: Option<&Self::Kept>) -> Result<(), TuneError> {
        Ok(())
    }

    /// Fits the tunables, from these `values` on.
    fn fit(
        &self,
        corpus: &Corpus<Self::Kept>,
        values: &[f64],
        observer: &mut dyn Observer,
    ) -> Result<Fit, TuneError>;
}

/// The result of one round.
pub(super) struct Fit {
    pub(super) values: Vec<f64>,
    pub(super) k: f64,
    /// From the round's start, as pass 0.
    pub(super) passes: Vec<Pass>,
    /// Whether no pass did better on the held-out games.
    pub(super) is_discarded: bool,
    /// The validation loss of the tuning's start, and of the result.
    pub(super) losses: [f64; 2],
}

impl Fitter<'_> {
    pub(super) fn go_on(&self) -> Result<(), RunError> {
        if self.session.scheduling.stop.is_requested() {
            Err(RunError::Interrupted)
        } else {
            Ok(())
        }
    }
}

impl State {
    /// Advances by one round. An error leaves the state unchanged.
    pub(super) fn fit<E: Evaluation>(
        &mut self,
        evaluation: &E,
        corpus: &Corpus<E::Kept>,
        observer: &mut dyn Observer,
    ) -> Result<(), TuneError> {
        let fit = evaluation.fit(corpus, &self.values, observer)?;
        let found = &mut self.findings;
        found.rounds += 1;
        found.games += corpus.games;
        found.skipped_games += corpus.skipped_games;
        found.training_positions += corpus.training.count();
        found.validation_positions += corpus.validation.count();
        found.passes += fit.passes.len() as u64 - 1;
        found.discarded_rounds += u64::from(fit.is_discarded);
        found.k = Some(fit.k);
        [found.loss_before, found.loss_after] = fit.losses.map(Some);
        for pass in &fit.passes {
            let step = self.trace.points.len() as u64;
            self.trace.add(step, &[pass.training_loss, pass.validation_loss], &pass.values);
        }
        self.values = fit.values;
        Ok(())
    }
}
