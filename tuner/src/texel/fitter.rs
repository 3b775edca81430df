//! Fits the weights to one round's positions, and records the figures.

use std::f64::consts::LN_10;

use kingrace_arena::{Observer, RunError, Session, Stage, thread_pool};
use kingrace_engine::training::SCALE;
use kingrace_engine::{RACES, Section};

use super::corpus::Corpus;
use super::descent::{Descent, Problem};
use super::{State, Texel};
use crate::{TuneError, Tuning};

/// The K at which a centipawn means what it does to a network.
const USUAL_K: f64 = 400.0 / (SCALE as f64 * LN_10);

/// A checked Texel tuning, with its threads.
pub(super) struct Fitter<'a> {
    pub(super) texel: &'a Texel,
    pub(super) tuning: &'a Tuning,
    pub(super) session: &'a Session,
    /// Every weight at the start, of which those at `indices` are the tunables.
    start: Vec<f64>,
    indices: &'a [usize],
    /// Whether each fit is scaled to [`USUAL_K`]. A derived evaluation has no scale of its own, and
    /// left alone it grows until the search's margins and a temperature mean something else.
    is_rescaled: bool,
    pub(super) pool: rayon::ThreadPool,
}

impl<'a> Fitter<'a> {
    pub(super) fn new(
        texel: &'a Texel,
        tuning: &'a Tuning,
        session: &'a Session,
    ) -> Result<Self, TuneError> {
        let refuse = |problem: String| Err(TuneError::Setting(problem));
        let Some((start, indices)) = tuning.subject.built_in() else {
            return refuse("Texel fits the built-in evaluation; use tune spsa for options".into());
        };
        let mut chosen = indices.iter().map(|&index| &start.parameters()[index]);
        if let Some(margin) = chosen.find(|parameter| parameter.section != Section::Eval) {
            let name = &margin.name;
            return refuse(format!("{name} is no part of the evaluation; use tune spsa for it"));
        }
        let pool = thread_pool(session.scheduling.threads)?;
        let evaluation = start.parameters().iter().filter(|it| it.section == Section::Eval);
        let is_rescaled =
            !RACES.contains(&start.variant().usual()) && evaluation.count() == indices.len();
        let start = start.values().iter().map(|&value| value.into()).collect();
        Ok(Self { texel, tuning, session, start, indices, is_rescaled, pool })
    }

    /// Advances `state` by one round. An error leaves it unchanged.
    pub(super) fn fit(
        &self,
        corpus: &Corpus,
        state: &mut State,
        observer: &mut dyn Observer,
    ) -> Result<(), TuneError> {
        let Corpus { training, validation, .. } = corpus;
        let (indices, tunables) = (self.indices, &self.tuning.subject.tunables);
        let mut weights = self.start.clone();
        indices.iter().zip(&state.values).for_each(|(&index, &value)| weights[index] = value);
        let is_at_start = weights == self.start;

        observer.stage(Stage { title: "fitting", unit: "passes", done: 0, total: 0 });
        let k = self.pool.install(|| training.best_k(&weights));
        let lambda = self.texel.lambda;
        let problem = Problem { training, validation, weights, indices, tunables, lambda };
        let mut descent = self.pool.install(|| Descent::begin(problem, k));
        let mut passes = 0;
        while passes < self.texel.max_passes && !descent.has_converged() {
            if self.session.scheduling.stop.is_requested() {
                return Err(RunError::Interrupted.into());
            }
            self.pool.install(|| descent.pass());
            passes += 1;
            let loss = descent.best().validation_loss;
            observer.advance(passes, &format!("validation loss {loss:.6}"));
        }

        let found = &mut state.findings;
        found.rounds += 1;
        found.games += corpus.games;
        found.skipped_games += corpus.skipped_games;
        found.training_positions += training.count();
        found.validation_positions += validation.count();
        found.passes += passes;
        let is_discarded = descent.best().values == descent.passes[0].values;
        found.discarded_rounds += u64::from(is_discarded);
        found.k = Some(k);
        found.loss_before = Some(self.pool.install(|| {
            validation.loss(&self.start, if is_at_start { k } else { training.best_k(&self.start) })
        }));
        found.loss_after = Some(descent.best().validation_loss);
        for pass in &descent.passes {
            let step = state.trace.points.len() as u64;
            state.trace.add(step, &[pass.training_loss, pass.validation_loss], &pass.values);
        }
        let best = tunables.iter().zip(&descent.best().values);
        let scale = if self.is_rescaled && !is_discarded { k / USUAL_K } else { 1.0 };
        let scaled = best.map(|(tunable, &value)| tunable.settled(tunable.clip(scale * value)));
        state.values = scaled.collect();
        Ok(())
    }
}
