//! The network in real numbers: its scores, their gradient, and the way to and from integers.
//!
//! Every sum has a fixed order and nothing is fused, so vector instructions change no result.

use kingrace_engine::Stream;
use kingrace_engine::training::{
    HEADS, INPUT_ONE, LANES, Layers, MAX_WIDTH, OUTPUT_ONE, SCALE, Shape, Viewed,
};
use multiversion::multiversion;

use super::positions::{TrainingPosition, expectation};

pub(super) type Block = [f32; LANES];

/// No weight may be larger, or an output weight would not fit its byte.
pub(super) const WEIGHT_LIMIT: f32 = i8::MAX as f32 / OUTPUT_ONE as f32;

/// Weights, or a number for each weight.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) shape: Shape,
    /// The blocks of one row or head.
    span: usize,
    /// The input rows, the heads, the feature rows, and a block that begins with the heads' biases.
    pub(super) blocks: Vec<Block>,
}

impl Model {
    pub(super) fn zero(shape: Shape, width: usize) -> Self {
        let span = width / LANES;
        let blocks = (shape.rows + HEADS) * span + shape.feature_rows + 1;
        Self { shape, span, blocks: vec![[0.0; LANES]; blocks] }
    }

    /// Small random weights. All heads begin alike, but for the sign of the waiting side's.
    pub(super) fn random(shape: Shape, width: usize, stream: &mut Stream) -> Self {
        let mut model = Self::zero(shape, width);
        let mut draw = |spread: f64| (spread * (2.0 * stream.unit() - 1.0)) as f32;
        let (inputs, rest) = model.blocks.as_flattened_mut().split_at_mut(shape.rows * width);
        inputs.fill_with(|| draw(0.04));
        let shared: Vec<f32> = (0..width).map(|_| draw(0.3)).collect();
        for (head, weights) in rest.chunks_mut(width).take(HEADS).enumerate() {
            let sign = if Viewed::is_movers(head) { 1.0 } else { -1.0 };
            weights.iter_mut().zip(&shared).for_each(|(weight, shared)| *weight = sign * shared);
        }
        model
    }

    pub(super) fn from_layers(shape: Shape, layers: &Layers) -> Self {
        let input = |&weight: &i16| f32::from(weight) / INPUT_ONE as f32;
        let inputs = layers.inputs.iter().map(input);
        let padded = layers.features.iter().map(input).chain(std::iter::repeat(0.0));
        let features = padded.take(shape.feature_rows * LANES);
        let outputs = layers.outputs.iter().map(|&weight| f32::from(weight) / OUTPUT_ONE as f32);
        let biases = layers.biases.iter().map(|&bias| f32::from(bias) / SCALE as f32);
        let mut model = Self::zero(shape, layers.width);
        let slots = model.blocks.as_flattened_mut().iter_mut();
        slots
            .zip(inputs.chain(outputs).chain(features).chain(biases))
            .for_each(|(slot, value)| *slot = value);
        model
    }

    /// The nearest network of integers.
    pub(super) fn quantised(&self) -> Layers {
        let width = self.width();
        let (inputs, rest) = self.blocks.as_flattened().split_at(self.shape.rows * width);
        let (outputs, rest) = rest.split_at(HEADS * width);
        let (features, biases) = rest.split_at(self.shape.feature_rows * LANES);
        let whole = |weight: f32, one: i32| libm::roundf(weight * one as f32);
        let input = |&weight: &f32| whole(weight, INPUT_ONE) as i16;
        Layers {
            width,
            inputs: inputs.iter().map(input).collect(),
            outputs: outputs.iter().map(|&weight| whole(weight, OUTPUT_ONE) as i8).collect(),
            features: features.iter().map(input).collect(),
            biases: biases[..HEADS].iter().map(|&bias| whole(bias, SCALE) as i16).collect(),
        }
    }

    pub(super) fn width(&self) -> usize {
        self.span * LANES
    }

    /// The blocks of the feature rows that feed one block of a view's neurons.
    #[inline(always)]
    fn feature_blocks(&self, view: &Viewed, block: usize) -> impl Iterator<Item = usize> {
        let first = (self.shape.rows + HEADS) * self.span;
        let rows = if block == 0 { &view.feature_rows[..] } else { &[] };
        rows.iter().map(move |&row| first + usize::from(row))
    }

    /// The expected score of the side to move. Leaves each view's clipped neurons in `neurons`.
    #[inline(always)]
    fn predict(&self, views: &[Viewed; 2], neurons: &mut Neurons) -> f32 {
        let mut weighed = [0.0; 8];
        let mut bias = 0.0;
        for (view, neurons) in views.iter().zip(neurons) {
            for (block, neurons) in neurons[..self.span].iter_mut().enumerate() {
                let mut sums = [0.0; LANES];
                for &row in &view.rows {
                    add(&mut sums, &self.blocks[usize::from(row) * self.span + block]);
                }
                for at in self.feature_blocks(view, block) {
                    add(&mut sums, &self.blocks[at]);
                }
                let weights = &self.blocks[(self.shape.rows + view.head) * self.span + block];
                for lane in 0..LANES {
                    neurons[lane] = sums[lane].clamp(0.0, 1.0);
                    sums[lane] = neurons[lane] * neurons[lane] * weights[lane];
                }
                sums.as_chunks().0.iter().for_each(|part| add(&mut weighed, part));
            }
            bias += self.blocks[self.blocks.len() - 1][view.head];
        }
        expectation(weighed.iter().sum::<f32>() + bias)
    }
}

type Neurons = [[Block; MAX_WIDTH / LANES]; 2];

#[inline(always)]
pub(super) fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N]) {
    for lane in 0..N {
        sums[lane] += terms[lane];
    }
}

/// The sum of the positions' squared errors. Its gradient is added to `gradient`, if there is one.
#[multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512bw+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
pub(super) fn loss(
    model: &Model,
    positions: &[TrainingPosition],
    gradient: Option<&mut Model>,
) -> f64 {
    let mut gradient = gradient;
    let mut neurons: Neurons = [[[0.0; LANES]; MAX_WIDTH / LANES]; 2];
    let mut total = 0.0;
    for (at, entry) in positions.iter().enumerate() {
        // The order is shuffled, so each epoch mirrors another half.
        let views = entry.position.views(at % 2 == 1);
        let predicted = model.predict(&views, &mut neurons);
        let error = predicted - entry.target;
        total += f64::from(error * error);
        if let Some(gradient) = &mut gradient {
            let slope = 2.0 * error * predicted * (1.0 - predicted);
            for (view, neurons) in views.iter().zip(&neurons) {
                propagate(model, gradient, view, &neurons[..model.span], slope);
            }
        }
    }
    total
}

/// Adds one view's part of the gradient, given the loss's `slope` in the network's output.
#[inline(always)]
fn propagate(model: &Model, gradient: &mut Model, view: &Viewed, neurons: &[Block], slope: f32) {
    for (block, neurons) in neurons.iter().enumerate() {
        let head = (model.shape.rows + view.head) * model.span + block;
        let (weights, head_slopes) = (&model.blocks[head], &mut gradient.blocks[head]);
        let mut slopes = [0.0; LANES];
        for lane in 0..LANES {
            let neuron = neurons[lane];
            head_slopes[lane] += slope * neuron * neuron;
            let unclipped = if neuron < 1.0 { neuron } else { 0.0 };
            slopes[lane] = 2.0 * slope * unclipped * weights[lane];
        }
        for &row in &view.rows {
            add(&mut gradient.blocks[usize::from(row) * model.span + block], &slopes);
        }
        for at in model.feature_blocks(view, block) {
            add(&mut gradient.blocks[at], &slopes);
        }
    }
    gradient.blocks[model.blocks.len() - 1][view.head] += slope;
}

#[cfg(test)]
mod tests {
    use kingrace_engine::bench_positions;
    use kingrace_engine::training::Snapshot;
    use kingrace_rules::Variant;

    use super::*;

    fn positions() -> Vec<TrainingPosition> {
        let positions = bench_positions(Variant::Drawless);
        let snapshots = positions.iter().filter_map(Snapshot::of);
        snapshots.map(|position| TrainingPosition { position, target: 0.9 }).collect()
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let shape @ Shape { rows, feature_rows } = Shape::of(Variant::Drawless);
        let (positions, mut model) =
            (positions(), Model::random(shape, 128, &mut Stream::new(1, "test", 0)));
        let mut gradient = Model::zero(shape, 128);
        loss(&model, &positions, Some(&mut gradient));
        let slopes = gradient.blocks.as_flattened().iter().copied().enumerate();
        let steep: Vec<_> = slopes.filter(|(_, slope)| slope.abs() > 0.02).collect();
        let (heads, features) = (rows * 128, (rows + HEADS) * 128);
        let biases = features + feature_rows * LANES;
        for layer in [0..heads, heads..features, features..biases, biases..biases + HEADS] {
            let sample: Vec<_> =
                steep.iter().filter(|(at, _)| layer.contains(at)).take(10).collect();
            assert!(!sample.is_empty(), "{layer:?}");
            for &(at, slope) in sample {
                let weight = model.blocks.as_flattened()[at];
                let [below, above, _] = [-0.004, 0.004, 0.0].map(|step| {
                    model.blocks.as_flattened_mut()[at] = weight + step;
                    loss(&model, &positions, None)
                });
                let expected = (above - below) as f32 / 0.008;
                assert!((slope - expected).abs() < 0.02 * slope.abs(), "{at}: {slope}, {expected}");
            }
        }
    }

    #[test]
    fn quantising_twice_changes_nothing() {
        let shape = Shape::of(Variant::Drawless);
        let layers = Model::random(shape, 64, &mut Stream::new(2, "test", 0)).quantised();
        assert!(Model::from_layers(shape, &layers).quantised() == layers);
    }
}
