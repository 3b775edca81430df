//! Names for content.

use sha2::{Digest, Sha256};

/// The first 64 bits of the SHA-256 of `content`, in hexadecimal.
pub(crate) fn short(content: impl AsRef<[u8]>) -> String {
    Sha256::digest(content)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
