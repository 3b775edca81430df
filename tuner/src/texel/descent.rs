//! One fit: follows the exact gradient, scaled by the loss's curvature (Gauss–Newton), until the
//! validation loss stops improving.

use kingrace_arena::stats::solve;

use super::corpus::Kept;
use super::positions::{Positions, Slopes};
use crate::params::Tunable;

/// Moving a weight by its `c_end` from the start costs this many mean squared errors, and the
/// cost grows with the square. Without it, noise decides the weights that few games bear on, and
/// the search then steers into the positions that they misjudge.
const PULL: f64 = 22.0;
/// The share of a full Gauss–Newton step that is taken, so that validation can stop the fit early.
const DAMPING: f64 = 0.6;
/// The fit ends after this many passes in which the validation loss has not fallen by `PROGRESS`.
const PATIENCE: usize = 3;
const PROGRESS: f64 = 2e-6;

/// What a fit works on.
pub(super) struct Problem<'a> {
    pub(super) training: &'a Positions,
    pub(super) validation: &'a Positions,
    /// Every weight of the evaluation at the start, of which those at `indices` are the tunables.
    pub(super) weights: Vec<f64>,
    pub(super) indices: &'a [usize],
    pub(super) tunables: &'a [Tunable],
    /// See [`Positions::slopes`].
    pub(super) lambda: f64,
}

/// Some values of the tunables, measured.
pub(super) struct Pass {
    pub(super) values: Vec<f64>,
    pub(super) training_loss: f64,
    pub(super) validation_loss: f64,
}

/// A fit in progress.
pub(super) struct Descent<'a> {
    problem: Problem<'a>,
    /// Fitted once, at the start: were it free, it would trade scale with the weights.
    pub(super) k: f64,
    /// From the start, as pass 0.
    pub(super) passes: Vec<Pass>,
    next_weights: Vec<f64>,
}

impl<'a> Descent<'a> {
    /// Measures the start.
    pub(super) fn begin(problem: Problem<'a>, k: f64) -> Self {
        let next_weights = problem.weights.clone();
        let mut descent = Self { problem, k, passes: Vec::new(), next_weights };
        descent.pass();
        descent
    }

    /// Measures the next values, and steps on from them.
    pub(super) fn pass(&mut self) {
        let Problem { training, validation, indices, lambda, .. } = self.problem;
        let slopes = training.slopes(&self.next_weights, self.k, lambda);
        self.passes.push(Pass {
            values: indices.iter().map(|&index| self.next_weights[index]).collect(),
            training_loss: slopes.loss,
            validation_loss: validation.loss(&self.next_weights, self.k),
        });
        self.step(&slopes);
    }

    /// Each weight is counted in its own `c_end`, and the loss as half the sum of squared errors.
    fn step(&mut self, slopes: &Slopes) {
        let Problem { training, weights: start, indices, tunables, .. } = &self.problem;
        let scale = training.count() as f64 / 2.0;
        let stiffness = PULL * slopes.target_loss;
        let weights = &mut self.next_weights;
        // A weight that presses against its bound stays there, and the others are fitted round it.
        let free: Vec<(usize, &Tunable, f64)> = (indices.iter().zip(*tunables))
            .filter_map(|(&index, tunable)| {
                let pull = stiffness * (weights[index] - start[index]) / tunable.c_end;
                let slope = scale * slopes.gradient[index] * tunable.c_end + pull;
                let bound = if slope > 0.0 { tunable.min } else { tunable.max };
                (weights[index] != bound).then_some((index, tunable, slope))
            })
            .collect();
        let row = |&(index, tunable, _): &(usize, &Tunable, f64)| {
            let entries = free.iter().map(|&(other, beside, _)| {
                let pull = if index == other { stiffness } else { 0.0 };
                scale * slopes.curvature(index, other) * tunable.c_end * beside.c_end + pull
            });
            entries.collect()
        };
        let gradient: Vec<f64> = free.iter().map(|&(.., slope)| slope).collect();
        // Only a perfect fit or absurd steps defeat the solver. The weights then stay, which ends the fit.
        let steps = solve(free.iter().map(row).collect(), &gradient).unwrap_or_default();
        for (&(index, tunable, _), steps) in free.iter().zip(steps) {
            weights[index] = tunable.clip(weights[index] - DAMPING * steps * tunable.c_end);
        }
    }

    /// The pass with the least validation loss, which is the result.
    pub(super) fn best(&self) -> &Pass {
        best_of(&self.passes)
    }

    pub(super) fn has_converged(&self) -> bool {
        self.passes.len() > PATIENCE && {
            let earlier = best_of(&self.passes[..self.passes.len() - PATIENCE]);
            earlier.validation_loss - self.best().validation_loss < PROGRESS
        }
    }
}

fn best_of(passes: &[Pass]) -> &Pass {
    let best = passes.iter().min_by(|a, b| a.validation_loss.total_cmp(&b.validation_loss));
    best.expect("a fit begins by measuring its start")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::params::tests::tunable;
    use crate::texel::positions::tests::simulated;

    /// The first two of three weights, and a fourth that no position counts.
    fn fitted(lines: [&str; 3]) -> Vec<f64> {
        let truth = [100.0, -40.0, 60.0];
        let (training, validation) = (&simulated(truth, 20_000, 1), &simulated(truth, 5000, 2));
        let (weights, tunables) = (vec![20.0, 20.0, 60.0, 7.0], &lines.map(tunable));
        let problem =
            Problem { training, validation, weights, indices: &[0, 1, 3], tunables, lambda: 1.0 };
        let mut descent = Descent::begin(problem, 1.0);
        while !descent.has_converged() {
            descent.pass();
            assert!(descent.passes.len() < 30);
        }
        descent.best().values.clone()
    }

    #[test]
    fn the_fit_recovers_the_weights_behind_the_results_and_stops() {
        let values = fitted(["a,20,-500,500,30,1", "b,20,-500,500,30,1", "c,7,-500,500,30,1"]);
        assert!((values[0] - 100.0).abs() < 8.0 && (values[1] + 40.0).abs() < 8.0, "{values:?}");
        assert_eq!(values[2], 7.0);
    }

    #[test]
    fn a_weight_stops_at_its_bound() {
        let values = fitted(["a,20,-500,500,30,1", "b,20,-10,500,30,1", "c,7,7,7,10,1"]);
        assert!((values[0] - 100.0).abs() < 10.0, "{values:?}");
        assert_eq!(values[1..], [-10.0, 7.0]);
    }
}
