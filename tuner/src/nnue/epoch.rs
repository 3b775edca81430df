//! One pass of Adam (Kingma and Ba, with decoupled weight decay) over shuffled positions.

use kingrace_engine::Stream;
use kingrace_engine::training::LANES;
use multiversion::multiversion;
use rayon::prelude::*;

use super::model::{Block, Model, WEIGHT_LIMIT, add, loss};
use super::positions::TrainingPosition;

/// A batch is always summed in this many parts, so that the threads change no result.
const PARTS: usize = 4;
const LARGEST_BATCH: usize = 4096;
/// Fewer positions get smaller batches, so that an epoch still takes about this many steps.
const FEWEST_STEPS: usize = 256;
const BLOCKS_PER_TASK: usize = 512;

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;

/// How far one step moves the weights.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub(super) rate: f32,
    /// The pull toward zero, as a share of the weight for each unit of `rate`.
    pub(super) decay: f32,
}

/// The mean squared error.
pub(super) fn mean_loss(model: &Model, positions: &[TrainingPosition]) -> f64 {
    let parts = positions.par_chunks(LARGEST_BATCH).map(|part| loss(model, part, None));
    parts.collect::<Vec<_>>().iter().sum::<f64>() / positions.len() as f64
}

/// Trains `model` on every position once, and returns their mean loss as they were met.
///
/// Adam's averages start afresh, so the network is all that a checkpoint needs.
pub(super) fn train(
    model: &mut Model,
    positions: &[TrainingPosition],
    pace: Pace,
    stream: &mut Stream,
) -> f64 {
    let mut order: Vec<u32> = (0..positions.len() as u32).collect();
    stream.shuffle(&mut order);
    let zero = Model::zero(model.width());
    let mut gradients: [Model; PARTS] = std::array::from_fn(|_| zero.clone());
    let mut averages = vec![[[0.0; LANES]; 2]; zero.blocks.len()];
    let mut step = Step { pace, scale: 0.0, faded: [1.0; 2] };
    let mut total = 0.0;
    for batch in order.chunks((positions.len() / FEWEST_STEPS).clamp(64, LARGEST_BATCH)) {
        let parts = batch.par_chunks(batch.len().div_ceil(PARTS)).zip(&mut gradients);
        let losses = parts.map(|(part, gradient)| {
            let part: Vec<TrainingPosition> =
                part.iter().map(|&at| positions[at as usize]).collect();
            loss(model, &part, Some(gradient))
        });
        total += losses.collect::<Vec<_>>().iter().sum::<f64>();
        step.scale = 1.0 / batch.len() as f32;
        step.faded = [step.faded[0] * MOMENTUM, step.faded[1] * MEMORY];
        let [a, b, c, d] = gradients.each_mut().map(|it| it.blocks.par_chunks_mut(BLOCKS_PER_TASK));
        let weights = model.blocks.par_chunks_mut(BLOCKS_PER_TASK);
        (weights, averages.par_chunks_mut(BLOCKS_PER_TASK), a, b, c, d).into_par_iter().for_each(
            |(weights, averages, a, b, c, d)| descend(step, weights, averages, [a, b, c, d]),
        );
    }
    total / positions.len() as f64
}

#[derive(Clone, Copy)]
struct Step {
    pace: Pace,
    /// Turns a sum over the batch into a mean.
    scale: f32,
    /// How much of each average is still the zero that it began as.
    faded: [f32; 2],
}

/// Moves the weights against their gradients, which it leaves at zero.
#[multiversion(targets("x86_64+avx2"))]
fn descend(
    step: Step,
    weights: &mut [Block],
    averages: &mut [[Block; 2]],
    gradients: [&mut [Block]; PARTS],
) {
    let mut gradients = gradients;
    // The first steps are short, since the averages then rest on few batches.
    let rate = step.pace.rate * (1.0 - step.faded[0]);
    let correction = (1.0 - step.faded[1]).sqrt() / (1.0 - step.faded[0]);
    for (at, (weights, [means, squares])) in weights.iter_mut().zip(averages).enumerate() {
        let mut slopes = [0.0; LANES];
        for gradient in &mut gradients {
            add(&mut slopes, &std::mem::replace(&mut gradient[at], [0.0; LANES]));
        }
        for lane in 0..LANES {
            let slope = slopes[lane] * step.scale;
            means[lane] = MOMENTUM * means[lane] + (1.0 - MOMENTUM) * slope;
            squares[lane] = MEMORY * squares[lane] + (1.0 - MEMORY) * slope * slope;
            let pull = correction * means[lane] / (squares[lane].sqrt() + 1e-8);
            let moved = weights[lane] - rate * (pull + step.pace.decay * weights[lane]);
            weights[lane] = moved.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }
}
