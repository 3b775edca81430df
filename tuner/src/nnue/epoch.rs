//! One pass of Adam (Kingma and Ba, with decoupled weight decay) over shuffled positions.

use kingrace_engine::Stream;
use kingrace_engine::training::{LANES, Shape};
use multiversion::multiversion;
use rayon::prelude::*;

use super::model::{Block, Model, WEIGHT_LIMIT, add, loss};
use super::positions::TrainingPosition;

/// A batch is summed in parts of at most this size, whatever the threads, so they change no result.
const PART: usize = 1024;
const FEWEST_PARTS: usize = 4;
const MOST_PARTS: usize = 32;
/// Few positions get small batches, so that an epoch still takes about this many steps.
const FEWEST_STEPS: usize = 256;
/// Many positions get more parts, for more threads, as long as this many steps are left.
const AMPLE_STEPS: usize = 2048;
const BLOCKS_PER_TASK: usize = 512;

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;

/// How far the steps of one epoch move the weights.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The learning rates at its start and its end.
    pub(super) rates: [f32; 2],
    /// The pull toward zero, as a share of the weight for each unit of the rate.
    pub(super) decay: f32,
}

/// All that one epoch hands to the next.
pub(super) struct Learner {
    pub(super) model: Model,
    /// The running means of each weight's slope, and of its square.
    averages: Vec<[Block; 2]>,
    /// How much of each average is still the zero that it began as.
    faded: [f32; 2],
}

/// The mean squared error.
pub(super) fn mean_loss(model: &Model, positions: &[TrainingPosition]) -> f64 {
    let parts = positions.par_chunks(PART).map(|part| loss(model, part, None));
    parts.collect::<Vec<_>>().iter().sum::<f64>() / positions.len() as f64
}

impl Learner {
    pub(super) fn new(model: Model) -> Self {
        Self { averages: vec![[[0.0; LANES]; 2]; model.blocks.len()], faded: [1.0; 2], model }
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let blocks = self.model.blocks.iter_mut().chain(self.averages.as_flattened_mut());
        blocks.flatten().chain(&mut self.faded)
    }

    /// Every number, little-endian.
    pub(super) fn bytes(&mut self) -> Vec<u8> {
        self.numbers().flat_map(|number| number.to_le_bytes()).collect()
    }

    /// The learner that [`bytes`](Self::bytes) came from, unless they are no such thing. That of an
    /// earlier format gets the feature rows that it lacks.
    pub(super) fn restored(shape: Shape, width: usize, bytes: &[u8]) -> Option<Self> {
        let mut shapes = std::iter::once(shape).chain(shape.earlier());
        let mut learner = shapes.find_map(|shape| Self::read(shape, width, bytes))?;
        let (end, added) =
            (learner.averages.len() - 1, shape.feature_rows - learner.model.shape.feature_rows);
        learner.model.blocks.splice(end..end, vec![[0.0; LANES]; added]);
        learner.averages.splice(end..end, vec![[[0.0; LANES]; 2]; added]);
        learner.model.shape = shape;
        Some(learner)
    }

    fn read(shape: Shape, width: usize, bytes: &[u8]) -> Option<Self> {
        let mut learner = Self::new(Model::zero(shape, width));
        for (number, &four) in learner.numbers().zip(bytes.as_chunks().0) {
            *number = Some(f32::from_le_bytes(four)).filter(|number| number.is_finite())?;
        }
        (bytes.len() == 4 * learner.numbers().count()).then_some(learner)
    }

    /// Trains on every position once, and returns their mean loss as they were met.
    pub(super) fn train(
        &mut self,
        positions: &[TrainingPosition],
        pace: Pace,
        stream: &mut Stream,
    ) -> f64 {
        let mut order: Vec<u32> = (0..positions.len() as u32).collect();
        stream.shuffle(&mut order);
        let parts = (positions.len() / (AMPLE_STEPS * PART)).clamp(FEWEST_PARTS, MOST_PARTS);
        let batches = order.chunks((positions.len() / FEWEST_STEPS).clamp(64, parts * PART));
        let mut gradients = vec![Model::zero(self.model.shape, self.model.width()); parts];
        let (steps, [first, last]) = (batches.len() as f32, pace.rates);
        let mut total = 0.0;
        for (done, batch) in batches.enumerate() {
            let shares = batch.par_chunks(batch.len().div_ceil(parts)).zip(&mut gradients);
            let losses = shares.map(|(part, gradient)| {
                let part = Vec::from_iter(part.iter().map(|&at| positions[at as usize].clone()));
                loss(&self.model, &part, Some(gradient))
            });
            total += losses.collect::<Vec<_>>().iter().sum::<f64>();
            self.faded = [self.faded[0] * MOMENTUM, self.faded[1] * MEMORY];
            let rate = first + (last - first) * done as f32 / steps;
            let scale = 1.0 / batch.len() as f32;
            self.step(Step { rate, decay: pace.decay, scale, faded: self.faded }, &mut gradients);
        }
        total / positions.len() as f64
    }

    /// Shares the blocks out among the threads, each with its slice of every gradient.
    fn step(&mut self, step: Step, gradients: &mut [Model]) {
        let mut slices: Vec<_> =
            gradients.iter_mut().map(|it| it.blocks.chunks_mut(BLOCKS_PER_TASK)).collect();
        let weights = self.model.blocks.chunks_mut(BLOCKS_PER_TASK);
        let tasks = weights.zip(self.averages.chunks_mut(BLOCKS_PER_TASK));
        let tasks: Vec<_> = tasks
            .map(|task| (task, slices.iter_mut().flat_map(Iterator::next).collect::<Vec<_>>()))
            .collect();
        tasks.into_par_iter().for_each(|((weights, averages), mut gradients)| {
            descend(step, weights, averages, &mut gradients);
        });
    }
}

#[derive(Clone, Copy)]
struct Step {
    rate: f32,
    decay: f32,
    /// Turns a sum over the batch into a mean.
    scale: f32,
    faded: [f32; 2],
}

/// Moves the weights against their gradients, which it leaves at zero.
#[multiversion(targets("x86_64+avx2"))]
fn descend(
    step: Step,
    weights: &mut [Block],
    averages: &mut [[Block; 2]],
    gradients: &mut [&mut [Block]],
) {
    // The first steps are short, since the averages then rest on few batches.
    let rate = step.rate * (1.0 - step.faded[0]);
    let correction = (1.0 - step.faded[1]).sqrt() / (1.0 - step.faded[0]);
    for (at, (weights, [means, squares])) in weights.iter_mut().zip(averages).enumerate() {
        let mut slopes = [0.0; LANES];
        for gradient in gradients.iter_mut() {
            add(&mut slopes, &std::mem::replace(&mut gradient[at], [0.0; LANES]));
        }
        for lane in 0..LANES {
            let slope = slopes[lane] * step.scale;
            means[lane] = MOMENTUM * means[lane] + (1.0 - MOMENTUM) * slope;
            squares[lane] = MEMORY * squares[lane] + (1.0 - MEMORY) * slope * slope;
            // Numbers that have all but vanished would slow the processor down.
            means[lane] = if means[lane].abs() < 1e-20 { 0.0 } else { means[lane] };
            squares[lane] = squares[lane].max(1e-30);
            let pull = correction * means[lane] / (squares[lane].sqrt() + 1e-8);
            let moved = weights[lane] - rate * (pull + step.decay * weights[lane]);
            let moved = if moved.abs() < 1e-10 { 0.0 } else { moved };
            weights[lane] = moved.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }
}

#[cfg(test)]
mod tests {
    use kingrace_rules::Variant;

    use super::*;

    #[test]
    fn a_learner_of_an_earlier_format_keeps_every_number_and_gains_blank_rows() {
        let shape = Shape::of(Variant::RacingKings);
        let earlier = shape.earlier().last().unwrap();
        // 2,748 input rows, 32 heads, 1,408 feature rows and the biases, as commit aace4be had them.
        let blocks = 2748 + 32 + 1408 + 1;
        let numbers = Vec::from_iter((1..=3 * blocks * LANES + 2).map(|it| it as f32));
        let bytes = Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes()));
        let mut learner = Learner::restored(shape, 64, &bytes).unwrap();
        let added = shape.feature_rows - earlier.feature_rows;
        assert_eq!((learner.model.shape, learner.averages.len()), (shape, blocks + added));
        assert_eq!(learner.model.blocks[blocks + added - 1][0], numbers[(blocks - 1) * LANES]);
        assert_eq!(learner.averages[blocks + added - 1][0][0], numbers[(3 * blocks - 2) * LANES]);
        assert!(learner.numbers().map(|it| *it).filter(|&it| it != 0.0).eq(numbers));
        assert!(Learner::restored(shape, 64, &bytes[4..]).is_none());
    }
}
