//! The network file: one line of text, and then the weights as little-endian integers.

use kingrace_rules::Variant;

use super::race::{FEATURE_ROWS, KING_FEATURE_ROWS};
use super::{HEADS, LANES, Layers, Shape, digest, is_width};

const MAGIC: &str = "kingrace-network";
/// The races' versions, with their feature rows.
pub(super) const RACE_VERSIONS: [(u32, usize); 3] =
    [(1, 0), (2, KING_FEATURE_ROWS), (4, FEATURE_ROWS)];
/// The version for every other variant, which has no feature rows.
const GENERAL_VERSION: u32 = 3;
const NEWEST_VERSION: u32 = 4;
const LONGEST_HEADER_BYTES: usize = 128;

/// Why a network file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file does not begin as a network does.
    #[error("it is no kingrace network; give a file that `kingrace tune nnue` wrote")]
    Foreign,
    /// The file is of a later format.
    #[error("it has format version {0}, which this kingrace is too old to read; upgrade kingrace")]
    Newer(u32),
    /// The file is for another game.
    #[error("it is a network for {found}, not {wanted}; add --variant {found}, or give another")]
    OtherVariant {
        /// The file's variant.
        found: Variant,
        /// The variant being played.
        wanted: Variant,
    },
    /// The file is for a variant of a rules file, and not for these rules.
    #[error(
        "it was trained for other rules ({found}) than those of {wanted}; train another with `kingrace tune nnue`"
    )]
    OtherRules {
        /// The name and the digest of the file's rules.
        found: String,
        /// The variant being played.
        wanted: Variant,
    },
    /// The file is shorter or longer than its first line says.
    #[error("it holds {found} bytes of weights, not {expected}; copy it again, as a binary file")]
    Length {
        /// The bytes after the first line.
        found: usize,
        /// The bytes that a network of its width has.
        expected: usize,
    },
    /// The weights are not those that were written.
    #[error("its weights do not match its checksum; copy it again, as a binary file")]
    Damaged,
}

/// The versions that a variant's networks can have, each with its feature rows.
fn versions(variant: Variant) -> impl Iterator<Item = (u32, usize)> {
    let is_race = Shape::of(variant).feature_rows > 0;
    if is_race { &RACE_VERSIONS[..] } else { &[(GENERAL_VERSION, 0)] }.iter().copied()
}

pub(super) fn write(variant: Variant, layers: &Layers) -> Vec<u8> {
    let (width, checksum) = (layers.width, digest(layers));
    let version = versions(variant).find(|&(_, rows)| rows * LANES == layers.features.len());
    let (version, _) = version.expect("a network has the rows of one version");
    let header = format!("{MAGIC} {version} {} {width} {checksum:016x}\n", variant.stamp());
    let mut bytes = header.into_bytes();
    bytes.extend(layers.inputs.iter().flat_map(|weight| weight.to_le_bytes()));
    bytes.extend(layers.outputs.iter().flat_map(|weight| weight.to_le_bytes()));
    bytes.extend(layers.biases.iter().flat_map(|weight| weight.to_le_bytes()));
    bytes.extend(layers.features.iter().flat_map(|weight| weight.to_le_bytes()));
    bytes
}

pub(super) fn read(wanted: Variant, bytes: &[u8]) -> Result<(Variant, Layers), NetworkError> {
    let end = bytes.iter().take(LONGEST_HEADER_BYTES).position(|&byte| byte == b'\n');
    let (header, body) = bytes.split_at(end.ok_or(NetworkError::Foreign)? + 1);
    let (version, found, width, checksum) = read_header(&String::from_utf8_lossy(header), wanted)?;
    if found.usual() != wanted.usual() {
        return Err(NetworkError::OtherVariant { found, wanted });
    }
    let (_, feature_rows) =
        versions(wanted).find(|it| it.0 == version).ok_or(NetworkError::Foreign)?;
    let rows = Shape::of(wanted).rows;
    let expected = 2 * rows * width + HEADS * width + 2 * HEADS + 2 * feature_rows * LANES;
    if body.len() != expected {
        return Err(NetworkError::Length { found: body.len(), expected });
    }
    let (inputs, rest) = body.split_at(2 * rows * width);
    let (outputs, rest) = rest.split_at(HEADS * width);
    let (biases, features) = rest.split_at(2 * HEADS);
    let words =
        |bytes: &[u8]| bytes.as_chunks().0.iter().map(|&two| i16::from_le_bytes(two)).collect();
    let outputs = outputs.iter().map(|&byte| byte as i8).collect();
    let layers = Layers {
        width,
        inputs: words(inputs),
        outputs,
        biases: words(biases),
        features: words(features),
    };
    if digest(&layers) == checksum { Ok((found, layers)) } else { Err(NetworkError::Damaged) }
}

/// The version, the variant, the width and the checksum.
fn read_header(line: &str, wanted: Variant) -> Result<(u32, Variant, usize, u64), NetworkError> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let [MAGIC, version, rest @ ..] = &words[..] else { return Err(NetworkError::Foreign) };
    let fields = match (version.parse(), rest) {
        (Ok(version), _) if version > NEWEST_VERSION => return Err(NetworkError::Newer(version)),
        (Ok(1..), [stamp, _, _]) if stamp.contains('@') && !wanted.has_stamp(stamp) => {
            return Err(NetworkError::OtherRules {
                found: stamp.escape_debug().to_string(),
                wanted,
            });
        }
        (Ok(version @ 1..), [stamp, width, checksum]) => (|| {
            let width = width.parse().ok().filter(|&width| is_width(width))?;
            let variant = if stamp.contains('@') { wanted } else { stamp.parse().ok()? };
            Some((version, variant, width, u64::from_str_radix(checksum, 16).ok()?))
        })(),
        _ => None,
    };
    fields.ok_or(NetworkError::Foreign)
}
