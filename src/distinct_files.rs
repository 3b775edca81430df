//! Refuses one file in two roles, where writing it for one would ruin it for the other.

use std::path::{self, Path, PathBuf};

use crate::exit::Failure;

/// Each file comes with the words for its role, such as `--pgn`.
pub(crate) fn require(files: &[(&str, Option<&Path>)]) -> Result<(), Failure> {
    let files: Vec<_> =
        files.iter().filter_map(|&(role, path)| Some((role, resolved(path?)))).collect();
    for (index, (role, path)) in files.iter().enumerate() {
        if let Some((earlier, _)) = files[..index].iter().find(|(_, other)| other == path) {
            return Err(Failure::bad_input(format_args!(
                "{earlier} and {role} are the same file, {path:?}; give each its own name"
            )));
        }
    }
    Ok(())
}

/// Follows links as far as the path exists.
fn resolved(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve =
        |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.clone())
}
