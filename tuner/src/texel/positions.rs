//! Quiet positions as feature counts, and the loss and its gradient over them.
//!
//! Sums run block by block and the blocks are added in order, so no result depends on the threads.

use std::f64::consts::LN_10;

use rayon::prelude::*;

/// A block is closed when it holds this many positions: the unit of parallel work.
const BLOCK_POSITIONS: usize = 4096;

/// A weight's index, and how often it counts for White.
pub(super) type Feature = (u16, i16);

#[derive(Default)]
pub(super) struct Positions {
    blocks: Vec<Block>,
    count: u64,
}

/// About 4 bytes a feature and 4 a position, with no allocation for each.
#[derive(Default)]
struct Block {
    features: Vec<Feature>,
    /// Each position's number of features, and White's half points in its game.
    positions: Vec<(u16, u8)>,
}

impl Block {
    /// Each position's features, its evaluation and White's result.
    fn evaluated<'a>(
        &'a self,
        weights: &'a [f64],
    ) -> impl Iterator<Item = (&'a [Feature], f64, f64)> {
        let mut rest = &self.features[..];
        self.positions.iter().map(move |&(count, half_points)| {
            let features;
            (features, rest) = rest.split_at(count.into());
            let term = |&(index, times): &Feature| weights[usize::from(index)] * f64::from(times);
            (features, features.iter().map(term).sum(), f64::from(half_points) / 2.0)
        })
    }
}

/// The score that an evaluation of `centipawns` predicts.
fn predicted(k: f64, centipawns: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-k * centipawns * (LN_10 / 400.0)))
}

impl Positions {
    pub(super) fn add(&mut self, features: &[Feature], half_points: u8) {
        if self.blocks.last().is_none_or(|last| last.positions.len() == BLOCK_POSITIONS) {
            self.blocks.last_mut().into_iter().for_each(|full| full.features.shrink_to_fit());
            self.blocks.push(Block::default());
        }
        let block = self.blocks.last_mut().expect("a block with room has just been seen to");
        block.features.extend_from_slice(features);
        block.positions.push((features.len() as u16, half_points));
        self.count += 1;
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// The mean squared error of the predicted scores.
    pub(super) fn loss(&self, weights: &[f64], k: f64) -> f64 {
        let block_sum = |block: &Block| -> f64 {
            let errors =
                block.evaluated(weights).map(|(_, score, result)| predicted(k, score) - result);
            errors.map(|error| error * error).sum()
        };
        let sums: Vec<f64> = self.blocks.par_iter().map(block_sum).collect();
        sums.iter().sum::<f64>() / self.count as f64
    }

    /// The loss, and its exact derivative by each weight.
    pub(super) fn loss_and_gradient(&self, weights: &[f64], k: f64) -> (f64, Vec<f64>) {
        let block_sums = |block: &Block| {
            let (mut loss, mut gradient) = (0.0, vec![0.0; weights.len()]);
            for (features, score, result) in block.evaluated(weights) {
                let expected = predicted(k, score);
                let error = expected - result;
                let slope = error * expected * (1.0 - expected);
                loss += error * error;
                for &(index, times) in features {
                    gradient[usize::from(index)] += slope * f64::from(times);
                }
            }
            (loss, gradient)
        };
        let sums: Vec<(f64, Vec<f64>)> = self.blocks.par_iter().map(block_sums).collect();
        let count = self.count as f64;
        let scale = 2.0 * k * LN_10 / (400.0 * count);
        let derivative = |index: usize| scale * sums.iter().map(|sum| sum.1[index]).sum::<f64>();
        let loss = sums.iter().map(|sum| sum.0).sum::<f64>() / count;
        (loss, (0..weights.len()).map(derivative).collect())
    }

    /// The K from 1/16 to 16 with the least loss, or 1 if the weights predict nothing.
    ///
    /// The loss can have several dips, so a grid finds the best and golden section refines it.
    pub(super) fn best_k(&self, weights: &[f64]) -> f64 {
        let loss = |k: f64| self.loss(weights, k);
        let grid: Vec<f64> = (-8..=8).map(|halves| libm::exp2(f64::from(halves) / 2.0)).collect();
        let losses: Vec<f64> = grid.iter().map(|&k| loss(k)).collect();
        let best = (0..grid.len()).min_by(|&a, &b| losses[a].total_cmp(&losses[b])).unwrap_or(0);
        if best == 0 {
            return 1.0;
        }
        golden_section(grid[best - 1], grid[(best + 1).min(grid.len() - 1)], loss)
    }
}

/// The minimum of `loss` between two ends, to about six digits.
fn golden_section(mut low: f64, mut high: f64, loss: impl Fn(f64) -> f64) -> f64 {
    let ratio = (5.0_f64.sqrt() - 1.0) / 2.0;
    let probe = |at: f64| (at, loss(at));
    let mut left = probe(high - ratio * (high - low));
    let mut right = probe(low + ratio * (high - low));
    for _ in 0..26 {
        if left.1 < right.1 {
            (high, right) = (right.0, left);
            left = probe(high - ratio * (high - low));
        } else {
            (low, left) = (left.0, right);
            right = probe(low + ratio * (high - low));
        }
    }
    (low + high) / 2.0
}

#[cfg(test)]
pub(super) mod tests {
    use kingrace_arena::stats::expected_score;
    use kingrace_engine::Stream;

    use super::*;

    /// Positions of three features whose results are drawn as `truth` predicts at K = 1.
    pub(in crate::texel) fn simulated(truth: [f64; 3], count: usize, seed: u64) -> Positions {
        let mut stream = Stream::new(seed, "positions", 0);
        let mut positions = Positions::default();
        for _ in 0..count {
            let features = [0, 1, 2].map(|index| (index, stream.below(5) as i16 - 2));
            let score =
                features.iter().zip(truth).map(|(it, weight)| f64::from(it.1) * weight).sum();
            positions.add(&features, if stream.unit() < expected_score(score) { 2 } else { 0 });
        }
        positions
    }

    #[test]
    fn the_loss_and_k_of_a_worked_example() {
        let mut positions = Positions::default();
        let scores = [-300, -120, -40, 0, 35, 90, 180, 400];
        for (score, half_points) in scores.into_iter().zip([0, 1, 0, 1, 2, 1, 2, 2]) {
            positions.add(&[(0, score)], half_points);
        }
        assert!((positions.loss(&[1.0], 1.0) - 0.067699).abs() < 1e-6);
        let k = positions.best_k(&[1.0]);
        assert!((k - 1.91827).abs() < 1e-5, "{k}");
        assert!((positions.loss(&[1.0], k) - 0.058707).abs() < 1e-6);
        assert_eq!([positions.best_k(&[0.0]), positions.best_k(&[-1.0])], [1.0, 1.0]);
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let positions = simulated([100.0, -40.0, 10.0], 10_000, 1);
        let weights = [30.0, 20.0, -50.0];
        let (loss, gradient) = positions.loss_and_gradient(&weights, 1.3);
        assert_eq!(loss, positions.loss(&weights, 1.3));
        for (index, derivative) in gradient.into_iter().enumerate() {
            let [above, below] = [0.01, -0.01].map(|nudge| {
                let mut nudged = weights;
                nudged[index] += nudge;
                positions.loss(&nudged, 1.3)
            });
            assert!(((above - below) / 0.02 / derivative - 1.0).abs() < 1e-6, "weight {index}");
        }
    }
}
