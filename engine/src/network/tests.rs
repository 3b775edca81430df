//! What the tests of both kinds of network share.

use kingrace_rules::Variant;

use super::{HEADS, LANES, Layers, Shape, Snapshot};
use crate::Stream;

/// The same score from nothing, one number at a time.
pub(super) fn scalar_twin(layers: &Layers, snapshot: &Snapshot) -> i32 {
    let (mut weighed, mut bias) = (0, 0);
    for view in snapshot.views(false) {
        for neuron in 0..layers.width {
            let weight = |&row: &u16| layers.inputs[usize::from(row) * layers.width + neuron];
            let features = |&row: &u16| {
                layers
                    .features
                    .get(usize::from(row) * LANES + neuron)
                    .filter(|_| neuron < LANES)
                    .copied()
            };
            let features = view.feature_rows.iter().filter_map(features);
            let sum = view.rows.iter().map(weight).chain(features).fold(0, i16::wrapping_add);
            let output = layers.outputs[view.head * layers.width + neuron];
            weighed += i64::from(sum.clamp(0, 255)).pow(2) * i64::from(output);
        }
        bias += i64::from(layers.biases[view.head]);
    }
    (weighed * 256 / (255 * 255 * 64) + bias).clamp(-10_000, 10_000) as i32
}

pub(super) fn random_layers(
    variant: Variant,
    width: usize,
    spread: u64,
    stream: &mut Stream,
) -> Layers {
    let Shape { rows, feature_rows } = Shape::of(variant);
    // Two widths stand for the earlier formats.
    let feature_rows = match width {
        192 => 0,
        128 => feature_rows.min(super::race::KING_FEATURE_ROWS),
        _ => feature_rows,
    };
    let mut draw = |count: usize, spread: u64| -> Vec<i16> {
        (0..count).map(|_| (stream.below(2 * spread) as i64 - spread as i64) as i16).collect()
    };
    Layers {
        width,
        inputs: draw(rows * width, spread),
        outputs: draw(HEADS * width, 128).into_iter().map(|weight| weight as i8).collect(),
        biases: draw(HEADS, 100),
        features: draw(feature_rows * LANES, spread),
    }
}
