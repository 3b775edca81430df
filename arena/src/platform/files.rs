//! Locks, owners and the identity of files.

use std::fs::Metadata;
use std::io;
use std::path::Path;

/// Unix lets another program empty a locked file, and a write in place would then leave a hole.
/// Windows does not, and cannot shorten a file that is open for appending.
pub(crate) const LOCKED_FILES_APPEND: bool = cfg!(unix);

/// NFS without its lock service answers ENOLCK, and Cray's DVS the kernel's own ENOTSUPP.
pub(crate) fn means_no_locks(error: &io::Error) -> bool {
    #[cfg(unix)]
    if [Some(rustix::io::Errno::NOLCK.raw_os_error()), Some(524)].contains(&error.raw_os_error()) {
        return true;
    }
    error.kind() == io::ErrorKind::Unsupported
}

/// Makes a folder, and those above it, that other users cannot read. Windows goes by the parent's rights.
pub(crate) fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Differs between a file and one that has taken its name.
#[cfg(unix)]
pub(crate) fn file_identity(metadata: &Metadata) -> impl Eq + use<> {
    use std::os::unix::fs::MetadataExt;
    (metadata.dev(), metadata.ino())
}

#[cfg(not(unix))]
pub(crate) fn file_identity(metadata: &Metadata) -> impl Eq + use<> {
    metadata.created().ok()
}

/// Whether a file belongs to another user. As for git, it is also ours if it belongs to the user
/// who called `sudo`.
#[cfg(unix)]
pub fn is_anothers(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let user = rustix::process::geteuid();
    let caller =
        std::env::var("SUDO_UID").ok().and_then(|it| it.parse().ok()).filter(|_| user.is_root());
    let owners =
        [path.symlink_metadata(), path.metadata()].into_iter().flatten().map(|it| it.uid());
    { owners }.any(|owner| owner != user.as_raw() && Some(owner) != caller)
}

/// Owners are not checked on Windows.
#[cfg(not(unix))]
pub fn is_anothers(_: &Path) -> bool {
    false
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_without_locks_is_told_from_a_broken_one() {
        // ENOLCK, ENOSYS, EOPNOTSUPP and ENOTSUPP; then EIO.
        for (number, expected) in [(37, true), (38, true), (95, true), (524, true), (5, false)] {
            assert_eq!(means_no_locks(&io::Error::from_raw_os_error(number)), expected, "{number}");
        }
    }
}
