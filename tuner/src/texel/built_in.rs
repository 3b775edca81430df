//! Fits the built-in evaluation, which is a sum of weights.

use std::f64::consts::LN_10;

use kingrace_arena::{Observer, Stage};
use kingrace_engine::training::SCALE;
use kingrace_engine::{RACES, Section, Weights};

use super::corpus::Corpus;
use super::descent::{Descent, Problem};
use super::fitter::{Evaluation, Fit, Fitter};
use super::positions::Positions;
use crate::TuneError;

/// The K at which a centipawn means what it does to a network.
const USUAL_K: f64 = 400.0 / (SCALE as f64 * LN_10);

pub(super) struct BuiltIn<'a> {
    fitter: &'a Fitter<'a>,
    /// Every weight at the start, of which those at `indices` are the tunables.
    start: Vec<f64>,
    indices: &'a [usize],
    /// Whether each fit is scaled to [`USUAL_K`]. A derived evaluation has no scale of its own, and
    /// left alone it grows until the search's margins and a temperature mean something else.
    is_rescaled: bool,
}

impl<'a> BuiltIn<'a> {
    pub(super) fn new(
        fitter: &'a Fitter<'a>,
        start: &Weights,
        indices: &'a [usize],
    ) -> Result<Self, TuneError> {
        let mut chosen = indices.iter().map(|&index| &start.parameters()[index]);
        if let Some(margin) = chosen.find(|parameter| parameter.section != Section::Eval) {
            let problem =
                format!("{} is no part of the evaluation; use tune spsa for it", margin.name);
            return Err(TuneError::Setting(problem));
        }
        let evaluation = start.parameters().iter().filter(|it| it.section == Section::Eval);
        let is_rescaled =
            !RACES.contains(&start.variant().usual()) && evaluation.count() == indices.len();
        let start = start.values().iter().map(|&value| value.into()).collect();
        Ok(Self { fitter, start, indices, is_rescaled })
    }
}

impl Evaluation for BuiltIn<'_> {
    type Kept = Positions;

    fn fit(
        &self,
        Corpus { training, validation, .. }: &Corpus<Positions>,
        values: &[f64],
        observer: &mut dyn Observer,
    ) -> Result<Fit, TuneError> {
        let Fitter { texel, tuning, pool, .. } = self.fitter;
        let (start, indices, tunables) = (&self.start, self.indices, &tuning.subject.tunables);
        let mut weights = start.clone();
        indices.iter().zip(values).for_each(|(&index, &value)| weights[index] = value);
        let is_at_start = weights == *start;

        observer.stage(Stage { title: "fitting", unit: "passes", done: 0, total: 0 });
        let k = pool.install(|| training.best_k(&weights));
        let lambda = texel.lambda;
        let problem = Problem { training, validation, weights, indices, tunables, lambda };
        let mut descent = pool.install(|| Descent::begin(problem, k));
        while descent.passes.len() as u64 <= texel.max_passes && !descent.has_converged() {
            self.fitter.go_on()?;
            pool.install(|| descent.pass());
            let loss = descent.best().validation_loss;
            observer
                .advance(descent.passes.len() as u64 - 1, &format!("validation loss {loss:.6}"));
        }

        let before = pool.install(|| {
            validation.loss(start, if is_at_start { k } else { training.best_k(start) })
        });
        let is_discarded = descent.best().values == descent.passes[0].values;
        let scale = if self.is_rescaled && !is_discarded { k / USUAL_K } else { 1.0 };
        let best = tunables.iter().zip(&descent.best().values);
        let values = best.map(|(tunable, &value)| tunable.settled(scale * value)).collect();
        let losses = [before, descent.best().validation_loss];
        Ok(Fit { values, k, passes: descent.passes, is_discarded, losses })
    }
}
