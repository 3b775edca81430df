//! Notices when a file that is held open for writing is taken away or changed by another program.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use crate::platform::file_identity;

/// Whether `path` still names `file`. Windows does not let go of a locked file.
pub(crate) fn is_in_place(file: &File, path: &Path) -> io::Result<bool> {
    let named = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
        named => named?,
    };
    Ok(file_identity(&named) == file_identity(&file.metadata()?))
}

/// Adds `bytes`, whole or not at all, to a file from `open_locked` that should be `length` long.
/// False, with nothing added, if its length is another.
pub(crate) fn append(mut file: &File, length: u64, bytes: &[u8]) -> io::Result<bool> {
    if let Err(error) = file.write_all(bytes) {
        // Should this fail too, the next run drops the torn tail.
        let _ = file.metadata().and_then(|now| file.set_len(length.min(now.len())));
        return Err(error);
    }
    let start = file.stream_position()?.saturating_sub(bytes.len() as u64);
    if start != length {
        file.set_len(start)?;
    }
    Ok(start == length)
}
