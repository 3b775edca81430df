//! The learned evaluation: a network of small integers with one hidden layer.
//!
//! Each side has a view of the board, which switches on some rows of input weights. The rows' sum is
//! clipped, squared and weighed, and both views' results add up to the score.

mod file;
mod general;
mod neurons;
mod race;
mod snapshot;
#[cfg(test)]
mod tests;
mod viewed;

use std::fmt;
use std::sync::Arc;

pub use file::NetworkError;
pub(crate) use general::GeneralInference;
use neurons::Block;
pub(crate) use race::RaceInference;
pub use snapshot::Snapshot;
pub use viewed::{HEADS, Viewed};

use crate::variants::assets;
use crate::variants::general::Survey;
use kingrace_rules::Variant;
use kingrace_rules::board::mix;

/// What `kingrace-tuner` needs to train a network. It may change in any release.
pub mod training {
    pub use super::{
        HEADS, INPUT_ONE, LANES, Layers, MAX_WIDTH, OUTPUT_ONE, SCALE, Shape, Snapshot, Viewed,
    };
}

/// The hidden layer is summed in blocks of this many neurons.
pub const LANES: usize = 64;
/// The widest hidden layer whose weighed sum fits 32 bits.
pub const MAX_WIDTH: usize = 256;
/// The input weight that stands for 1, and the value at which a neuron is clipped.
pub const INPUT_ONE: i32 = 255;
/// The output weight that stands for 1.
pub const OUTPUT_ONE: i32 = 64;
/// The centipawns that multiply the odds of winning by e.
pub const SCALE: i32 = 256;

/// A network's numbers, as a trainer makes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layers {
    /// The neurons of each view: a multiple of [`LANES`], up to [`MAX_WIDTH`].
    pub width: usize,
    /// `width` weights for each input row.
    pub inputs: Vec<i16>,
    /// `width` weights for each head.
    pub outputs: Vec<i8>,
    /// Centipawns for each head.
    pub biases: Vec<i16>,
    /// The weights of the first [`LANES`] neurons for each feature row. An earlier format has fewer rows.
    pub features: Vec<i16>,
}

/// The rows of a variant's networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Those that feed every neuron.
    pub rows: usize,
    /// Those that feed only the first [`LANES`].
    pub feature_rows: usize,
}

impl Shape {
    /// The shape of a new network for a variant.
    pub fn of(variant: Variant) -> Self {
        match assets(variant) {
            Some(_) => Self { rows: race::ROWS, feature_rows: race::FEATURE_ROWS },
            None => Self { rows: general::rows(Survey::of(variant)), feature_rows: 0 },
        }
    }

    /// The shapes of the earlier formats, whose feature rows are the first of this one's.
    pub fn earlier(self) -> impl Iterator<Item = Self> {
        let rows = file::RACE_VERSIONS.into_iter().map(|(_, rows)| rows);
        let fewer = rows.filter(move |&it| it < self.feature_rows);
        fewer.map(move |feature_rows| Self { feature_rows, ..self })
    }
}

/// A trained evaluation for one variant. Clones are cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct Network(Arc<Packed>);

#[derive(PartialEq, Eq)]
struct Packed {
    variant: Variant,
    digest: u64,
    /// The blocks of one row or head.
    blocks: usize,
    inputs: Vec<Block>,
    outputs: Vec<Block>,
    features: Vec<Block>,
    biases: Vec<i16>,
}

impl Network {
    /// No network file is larger, so a caller need read no more than one byte past this.
    pub const MAX_FILE_BYTES: u64 = 4 << 20;

    /// The network that the engine ships with, which it has for the [`RACES`](crate::RACES).
    pub fn embedded(variant: Variant) -> Option<Self> {
        Self::from_bytes(variant, assets(variant)?.network).ok()
    }

    /// Reads a network file.
    ///
    /// # Errors
    /// If the file is no network, is damaged or cut short, or is for another variant.
    pub fn from_bytes(variant: Variant, bytes: &[u8]) -> Result<Self, NetworkError> {
        file::read(variant, bytes).map(|(found, layers)| Self::from_layers(found, &layers))
    }

    /// The network as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(self.0.variant, &self.layers())
    }

    /// The variant that it was trained for. It serves under any of its rule switches.
    pub fn variant(&self) -> Variant {
        self.0.variant
    }

    /// Text that changes whenever a weight does.
    pub fn fingerprint(&self) -> String {
        format!("{:016x}", self.0.digest)
    }

    pub(crate) fn digest(&self) -> u64 {
        self.0.digest
    }

    /// The network of a trainer's quantised weights.
    pub fn from_layers(variant: Variant, layers: &Layers) -> Self {
        let Layers { width, inputs, outputs, biases, features } = layers;
        let shape = Shape::of(variant);
        assert!(shape.earlier().chain([shape]).any(|it| it.feature_rows * LANES == features.len()));
        let expected = [shape.rows * width, HEADS * width, HEADS];
        assert!(is_width(*width) && [inputs.len(), outputs.len(), biases.len()] == expected);
        let outputs: Vec<i16> = outputs.iter().map(|&weight| weight.into()).collect();
        let blocks = |weights: &[i16]| weights.as_chunks().0.iter().copied().map(Block).collect();
        Self(Arc::new(Packed {
            variant,
            digest: digest(layers),
            blocks: width / LANES,
            inputs: blocks(inputs),
            outputs: blocks(&outputs),
            features: blocks(features),
            biases: biases.clone(),
        }))
    }

    /// Its weights, as a trainer takes them.
    pub fn layers(&self) -> Layers {
        let Packed { blocks, inputs, outputs, biases, features, .. } = &*self.0;
        Layers {
            width: blocks * LANES,
            features: features.iter().flat_map(|block| block.0).collect(),
            inputs: inputs.iter().flat_map(|block| block.0).collect(),
            outputs: outputs.iter().flat_map(|block| block.0).map(|weight| weight as i8).collect(),
            biases: biases.clone(),
        }
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} network {}", self.variant(), self.fingerprint())
    }
}

fn is_width(width: usize) -> bool {
    width.is_multiple_of(LANES) && (LANES..=MAX_WIDTH).contains(&width)
}

/// FNV-1a over 16-bit words, as the file format has it. Libraries hash bytes.
fn digest(layers: &Layers) -> u64 {
    let outputs = layers.outputs.iter().map(|&weight| i16::from(weight));
    let weights = layers
        .inputs
        .iter()
        .copied()
        .chain(outputs)
        .chain(layers.biases.iter().chain(&layers.features).copied());
    mix(weights.fold(0xCBF2_9CE4_8422_2325, |hash, weight| {
        (hash ^ u64::from(weight as u16)).wrapping_mul(0x0100_0000_01B3)
    }))
}
