//! Tells cheaply whether a file has changed.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

/// The length of a plain file, and when it was last written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub bytes: u64,
    pub modified: SystemTime,
}

impl Stamp {
    /// `None` for anything but a plain file. A link could lead anywhere, and a pipe could block.
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self { bytes: file.len(), modified: file.modified().ok()? })
    }
}
