//! Follows the exact gradient with Adam (Kingma and Ba, 2015) until validation stops improving.

use serde::{Deserialize, Serialize};

use super::positions::Positions;
use crate::Trace;
use crate::params::Tunable;

/// A weight moves by at most about this many of its own steps in a pass.
const LEARNING_RATE: f64 = 0.25;
const MOMENTUM_DECAY: f64 = 0.9;
const SCALE_DECAY: f64 = 0.999;
/// Damps weights that so few positions speak of that their gradient is mostly chance.
const SCALE_FLOOR: f64 = 1e-5;
/// The fit ends after this many passes in which the validation loss has not fallen by `PROGRESS`.
const PATIENCE: u64 = 30;
const PROGRESS: f64 = 2e-6;

/// What a fit works on.
pub(super) struct Problem<'a> {
    pub(super) training: &'a Positions,
    pub(super) validation: &'a Positions,
    /// Every weight of the engine, of which those at `indices` are the tunables.
    pub(super) weights: Vec<f64>,
    pub(super) indices: &'a [usize],
    pub(super) tunables: &'a [Tunable],
}

/// A fit in progress; all of it goes into the checkpoint.
#[derive(Serialize, Deserialize)]
pub(super) struct Descent {
    /// Fitted once, at the start: were it free, it would trade scale with the weights.
    pub(super) k: f64,
    /// The point of each pass, from the start as pass 0.
    pub(super) trace: Trace,
    /// The pass with the least validation loss, which is the result.
    pub(super) best_pass: u64,
    next_values: Vec<f64>,
    momentum: Vec<f64>,
    scale: Vec<f64>,
}

impl Descent {
    pub(super) fn empty_trace() -> Trace {
        Trace::new("pass", &["training_loss", "validation_loss"])
    }

    /// Fits K, and measures the start.
    pub(super) fn begin(problem: &Problem<'_>) -> Self {
        let zeros = vec![0.0; problem.tunables.len()];
        let mut descent = Self {
            k: problem.training.best_k(&problem.weights),
            trace: Self::empty_trace(),
            best_pass: 0,
            next_values: problem.tunables.iter().map(|tunable| tunable.start).collect(),
            momentum: zeros.clone(),
            scale: zeros,
        };
        descent.pass(problem);
        descent
    }

    /// Measures the next values, and steps on from them.
    pub(super) fn pass(&mut self, problem: &Problem<'_>) {
        let mut weights = problem.weights.clone();
        for (&index, &value) in problem.indices.iter().zip(&self.next_values) {
            weights[index] = value;
        }
        let (training_loss, gradient) = problem.training.loss_and_gradient(&weights, self.k);
        let validation_loss = problem.validation.loss(&weights, self.k);
        let pass = self.trace.points.len() as u64;
        self.trace.add(pass, &[training_loss, validation_loss], &self.next_values);
        if validation_loss < self.validation_loss(self.best_pass) {
            self.best_pass = pass;
        }

        let warm_up = |decay: f64| 1.0 - libm::pow(decay, pass as f64 + 1.0);
        for (at, (tunable, &index)) in problem.tunables.iter().zip(problem.indices).enumerate() {
            let slope = gradient[index] * tunable.c_end;
            self.momentum[at] += (1.0 - MOMENTUM_DECAY) * (slope - self.momentum[at]);
            self.scale[at] += (1.0 - SCALE_DECAY) * (slope * slope - self.scale[at]);
            let scale = (self.scale[at] / warm_up(SCALE_DECAY)).sqrt() + SCALE_FLOOR;
            let steps = LEARNING_RATE * self.momentum[at] / warm_up(MOMENTUM_DECAY) / scale;
            self.next_values[at] = tunable.clip(self.next_values[at] - steps * tunable.c_end);
        }
    }

    pub(super) fn passes(&self) -> u64 {
        self.trace.points.len() as u64 - 1
    }

    pub(super) fn validation_loss(&self, pass: u64) -> f64 {
        self.trace.points[pass as usize].measures[1]
    }

    pub(super) fn best_values(&self) -> &[f64] {
        &self.trace.points[self.best_pass as usize].values
    }

    pub(super) fn has_converged(&self) -> bool {
        self.passes().checked_sub(PATIENCE).is_some_and(|earlier| {
            let best_then =
                (0..=earlier).map(|pass| self.validation_loss(pass)).fold(1.0, f64::min);
            best_then - self.validation_loss(self.best_pass) < PROGRESS
        })
    }

    /// Whether a checkpoint's fit has the shape of one of `width` weights.
    pub(super) fn has_width(&self, width: usize) -> bool {
        [&self.next_values, &self.momentum, &self.scale].iter().all(|list| list.len() == width)
            && self.trace.measures == Self::empty_trace().measures
            && self.trace.has_width(width)
            && self.best_pass < self.trace.points.len() as u64
            && self.k.abs() <= 100.0
            && self.scale.iter().all(|&scale| scale >= 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::params::tests::tunable;
    use crate::texel::positions::tests::simulated;

    #[test]
    fn the_fit_recovers_the_weights_behind_the_results_and_stops() {
        let truth = [100.0, -40.0, 60.0];
        let tunables = [tunable("a,20,-500,500,10,1"), tunable("b,20,-500,500,10,1")];
        let (training, validation) = (&simulated(truth, 20_000, 1), &simulated(truth, 5000, 2));
        let weights = vec![20.0, 20.0, 60.0];
        let problem =
            Problem { training, validation, weights, indices: &[0, 1], tunables: &tunables };
        let mut descent = Descent { k: 1.0, ..Descent::begin(&problem) };
        while !descent.has_converged() {
            descent.pass(&problem);
            assert!(descent.passes() < 500);
        }
        for (fitted, expected) in descent.best_values().iter().zip(truth) {
            assert!((fitted - expected).abs() < 8.0, "{:?}", descent.best_values());
        }
    }
}
