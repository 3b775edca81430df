//! Quiet positions as feature counts, and the loss and its gradient over them.
//!
//! Sums run block by block and the blocks are added in order, so no result depends on the threads.

use std::f64::consts::LN_10;

use kingrace_engine::{FEATURE_UNIT, quiet_features};
use kingrace_rules::Game;
use rayon::prelude::*;

use super::corpus::Kept;

/// A block is closed by the game that brings it to this many positions.
const BLOCK_POSITIONS: usize = 4096;
/// The most sums of curvature that are held at once, each of which has a number for every two
/// weights.
const MAX_SHARES: usize = 128;
/// Nor do they hold more numbers than this together.
const MAX_CURVATURES: usize = 4 << 20;

/// A weight's index, and how often it counts for White, in [`FEATURE_UNIT`]s. A position's are in
/// rising order.
pub(super) type Feature = (u16, i16);

#[inline(always)]
fn count(units: i16) -> f64 {
    f64::from(units) / f64::from(FEATURE_UNIT)
}

#[derive(Default)]
pub(super) struct Positions {
    blocks: Vec<Block>,
    count: u64,
    features: u64,
}

/// Whole games, each from its last position to its first. It takes 4 bytes a feature and 4 a
/// position, with no allocation for each.
#[derive(Default)]
struct Block {
    features: Vec<Feature>,
    positions: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    features: u16,
    /// White's, in its game.
    half_points: u8,
    is_last_of_game: bool,
}

impl Entry {
    fn result(self) -> f64 {
        f64::from(self.half_points) / 2.0
    }
}

/// The loss at some weights, and how it changes with them.
pub(super) struct Slopes {
    /// The mean squared error against the results.
    pub(super) loss: f64,
    /// That against the targets, of which the rest are the derivatives.
    pub(super) target_loss: f64,
    pub(super) gradient: Vec<f64>,
    /// A triangle, row by row.
    curvature: Vec<f64>,
}

impl Slopes {
    fn zero(weights: usize) -> Self {
        let (gradient, curvature) = (vec![0.0; weights], vec![0.0; row_start(weights)]);
        Self { loss: 0.0, target_loss: 0.0, gradient, curvature }
    }

    /// The second derivative by two weights, as Gauss and Newton approximate it.
    pub(super) fn curvature(&self, one: usize, other: usize) -> f64 {
        self.curvature[row_start(one.max(other)) + one.min(other)]
    }

    /// Adds a position whose predicted score misses by `error`, and rises by `rise` a centipawn.
    fn add_position(&mut self, features: &[Feature], error: f64, rise: f64) {
        self.target_loss += error * error;
        for (at, &(index, times)) in features.iter().enumerate() {
            let (index, slope) = (usize::from(index), 2.0 * rise * count(times));
            self.gradient[index] += slope * error;
            let (row, bend) = (&mut self.curvature[row_start(index)..], slope * rise);
            for &(other, times) in &features[..=at] {
                row[usize::from(other)] += bend * count(times);
            }
        }
    }

    fn add_scaled(&mut self, share: &Self, scale: f64) {
        self.loss += scale * share.loss;
        self.target_loss += scale * share.target_loss;
        let sums = self.gradient.iter_mut().chain(&mut self.curvature);
        let parts = share.gradient.iter().chain(&share.curvature);
        sums.zip(parts).for_each(|(sum, part)| *sum += scale * part);
    }
}

fn row_start(row: usize) -> usize {
    row * (row + 1) / 2
}

impl Block {
    /// Each position with its features and the score that its evaluation predicts.
    fn predicted<'a>(
        &'a self,
        weights: &'a [f64],
        k: f64,
    ) -> impl Iterator<Item = (Entry, &'a [Feature], f64)> {
        let mut rest = &self.features[..];
        self.positions.iter().map(move |&entry| {
            let features;
            (features, rest) = rest.split_at(entry.features.into());
            let term = |&(index, times): &Feature| weights[usize::from(index)] * count(times);
            let centipawns: f64 = features.iter().map(term).sum();
            (entry, features, 1.0 / (1.0 + libm::exp(-k * centipawns * (LN_10 / 400.0))))
        })
    }
}

impl Kept for Positions {
    type Position = Vec<Feature>;

    fn position(game: &Game) -> Option<Vec<Feature>> {
        quiet_features(game)
    }

    fn add_game(&mut self, positions: &[Vec<Feature>], half_points: u8) {
        if self.blocks.last().is_none_or(|last| last.positions.len() >= BLOCK_POSITIONS) {
            self.blocks.last_mut().into_iter().for_each(|full| full.features.shrink_to_fit());
            self.blocks.push(Block::default());
        }
        let block = self.blocks.last_mut().expect("a block with room has just been seen to");
        for (from_end, features) in positions.iter().rev().enumerate() {
            block.features.extend_from_slice(features);
            self.features += features.len() as u64;
            let (features, is_last_of_game) = (features.len() as u16, from_end == 0);
            block.positions.push(Entry { features, half_points, is_last_of_game });
        }
        self.count += positions.len() as u64;
    }

    fn count(&self) -> u64 {
        self.count
    }

    fn bytes(&self) -> u64 {
        4 * (self.count + self.features)
    }
}

impl Positions {
    /// The mean squared error of the predicted scores.
    pub(super) fn loss(&self, weights: &[f64], k: f64) -> f64 {
        let block_sum = |block: &Block| -> f64 {
            let errors =
                block.predicted(weights, k).map(|(entry, _, score)| score - entry.result());
            errors.map(|error| error * error).sum()
        };
        let sums: Vec<f64> = self.blocks.par_iter().map(block_sum).collect();
        sums.iter().sum::<f64>() / self.count as f64
    }

    /// The loss and its exact derivatives, with each position's target held fixed.
    ///
    /// At a `lambda` of 1 the target is the game's result. Below that it is Sutton's λ-return: the
    /// next position's target, blended with that position's predicted score.
    pub(super) fn slopes(&self, weights: &[f64], k: f64, lambda: f64) -> Slopes {
        let share_of = |blocks: &[Block]| {
            let (mut share, mut target) = (Slopes::zero(weights.len()), 0.0);
            for (entry, features, score) in blocks.iter().flat_map(|it| it.predicted(weights, k)) {
                if entry.is_last_of_game {
                    target = entry.result();
                }
                share.loss += (score - entry.result()) * (score - entry.result());
                let rise = k * (LN_10 / 400.0) * score * (1.0 - score);
                share.add_position(features, score - target, rise);
                target = lambda * target + (1.0 - lambda) * score;
            }
            share
        };
        let most_shares = (MAX_CURVATURES / row_start(weights.len())).clamp(4, MAX_SHARES);
        let blocks_per_share = self.blocks.len().div_ceil(most_shares).max(1);
        let shares: Vec<Slopes> = self.blocks.par_chunks(blocks_per_share).map(share_of).collect();
        let mut mean = Slopes::zero(weights.len());
        shares.iter().for_each(|share| mean.add_scaled(share, 1.0 / self.count as f64));
        mean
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
            let features =
                [0, 1, 2].map(|index| (index, FEATURE_UNIT * (stream.below(5) as i16 - 2)));
            let score =
                features.iter().zip(truth).map(|(it, weight)| super::count(it.1) * weight).sum();
            positions.add_game(
                &[features.to_vec()],
                if stream.unit() < expected_score(score) { 2 } else { 0 },
            );
        }
        positions
    }

    #[test]
    fn the_loss_and_k_of_a_worked_example() {
        let mut positions = Positions::default();
        let scores = [-300, -120, -40, 0, 35, 90, 180, 400];
        for (score, half_points) in scores.into_iter().zip([0, 1, 0, 1, 2, 1, 2, 2]) {
            positions.add_game(&[vec![(0, FEATURE_UNIT * score)]], half_points);
        }
        assert!((positions.loss(&[1.0], 1.0) - 0.067699).abs() < 1e-6);
        let k = positions.best_k(&[1.0]);
        assert!((k - 1.91827).abs() < 1e-5, "{k}");
        assert!((positions.loss(&[1.0], k) - 0.058707).abs() < 1e-6);
        assert_eq!([positions.best_k(&[0.0]), positions.best_k(&[-1.0])], [1.0, 1.0]);
    }

    #[test]
    fn lambda_blends_the_result_with_the_later_predictions_of_the_same_game() {
        let mut positions = Positions::default();
        for half_points in [2, 0] {
            positions.add_game(&vec![vec![(0, 0)]; 3], half_points);
        }
        // Every prediction is 1/2, so the errors halve with each position from the end.
        let slopes = positions.slopes(&[1.0], 1.0, 0.5);
        assert!((slopes.target_loss - (0.25 + 0.0625 + 0.015625) / 3.0).abs() < 1e-12);
        assert!((slopes.loss - 0.25).abs() < 1e-12);
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let positions = simulated([100.0, -40.0, 10.0], 10_000, 1);
        let weights = [30.0, 20.0, -50.0];
        let Slopes { loss, gradient, .. } = positions.slopes(&weights, 1.3, 1.0);
        assert!((loss - positions.loss(&weights, 1.3)).abs() < 1e-12);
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
