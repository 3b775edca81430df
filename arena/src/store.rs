//! What every continuable job needs of its files: one writer, whole writes, and the same settings.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use kingrace_engine::{Network, Weights};
use kingrace_rules::Variant;

pub use crate::digest::of_file as digest;
use crate::platform::{LOCKED_FILES_APPEND, means_no_locks};
use crate::{RunError, RunFiles};

/// The largest file of settings, such as weights or a manifest.
const MAX_SETTINGS_BYTES: u64 = 1 << 20;

/// Reads a file of settings as UTF-8, and refuses one too large to be that.
pub fn read_settings(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SETTINGS_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_SETTINGS_BYTES {
        return Err(io::Error::other("it is over the limit of 1 MiB; is it the right file?"));
    }
    String::from_utf8(bytes).map_err(|_| io::Error::other("it is not UTF-8 text; save it as UTF-8"))
}

/// Reads a weights file.
pub fn read_weights(path: &Path, variant: Variant) -> io::Result<Weights> {
    Weights::from_toml(variant, &read_settings(path)?).map_err(io::Error::other)
}

/// Reads a network file, and refuses one too large to be that.
pub fn read_network(path: &Path, variant: Variant) -> io::Result<Network> {
    let mut bytes = Vec::new();
    File::open(path)?.take(Network::MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Network::from_bytes(variant, &bytes).map_err(io::Error::other)
}

/// Opens or creates a file, with its folder, and changes no byte of it. Until the handle is
/// dropped or its process dies, any other attempt is refused.
pub fn open_locked(path: &Path) -> Result<File, RunError> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(RunError::NotAFile { path: path.to_owned() });
    }
    let cannot_open = |source| RunError::Open { path: path.to_owned(), source };
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(cannot_open)?;
    }
    let mut options = OpenOptions::new();
    options.read(true).write(true).append(LOCKED_FILES_APPEND).create(true).truncate(false);
    let file = options.open(path).map_err(cannot_open)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(RunError::InUse { path: path.to_owned() }),
        // Some cluster file systems are mounted without locks, and runs must work there too.
        Err(TryLockError::Error(error)) if means_no_locks(&error) => Ok(file),
        Err(TryLockError::Error(source)) => Err(cannot_open(source)),
    }
}

/// Replaces a file with `content`, whole or not at all.
pub fn write_whole(path: &Path, content: &[u8]) -> io::Result<()> {
    write_whole_with(path, |file| file.write_all(content))
}

/// Replaces a file with what `fill` writes, whole or not at all. Its permissions stay, and so does
/// a link to it. A pipe or a device is simply written to.
pub fn write_whole_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &File| {
        let mut file = BufWriter::new(file);
        fill(&mut file).and_then(|()| file.flush())
    };
    let old = fs::metadata(path).ok();
    if is_stream(path) || old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&File::create(path)?);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // Nobody can guess the draft's name, and it is never a file or a link that was there before.
    let mut names = tempfile::Builder::new();
    let folder = path.parent().unwrap_or(&path);
    let draft = names.prefix(".kingrace-draft-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        // Not every file system keeps permissions.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    fill(draft.as_file())?;
    draft.as_file().sync_data()?;
    draft.persist(&path).map(drop).map_err(|error| error.error)
}

/// Whether `path` names an open stream, such as `/dev/stdout`.
pub fn is_stream(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.parent() == Some(Path::new("/dev"))
}

impl RunFiles {
    /// When the run began, in nanoseconds since 1970, if it says.
    pub(crate) fn start_time(&self) -> Option<u128> {
        read_settings(&self.started).ok()?.trim().parse().ok()
    }

    /// Records that the run begins now.
    pub(crate) fn mark_start(&self) -> Result<(), RunError> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        if self.started.exists() && self.start_time().is_none() {
            return Ok(());
        }
        write_whole(&self.started, format!("{now}\n").as_bytes())
            .map_err(RunError::writing(&self.started))
    }

    /// Gives the run another name. A kill leaves the games with a manifest.
    pub(crate) fn move_to(&self, other: &Self) -> Result<(), RunError> {
        let _lock = open_locked(&self.games)?;
        let moved = || {
            fs::copy(&self.manifest, &other.manifest)?;
            for (from, to) in self.all().iter().zip(other.all()) {
                if from.exists() && *from != self.manifest {
                    fs::rename(from, to)?;
                }
            }
            fs::remove_file(&self.manifest)
        };
        moved().map_err(RunError::writing(&other.games))
    }
}

/// Whether `stored`, which may be torn anywhere, begins as `start` does. A power cut can leave
/// zeros where the last bytes were to go.
pub(crate) fn could_begin_with(stored: &[u8], start: &str) -> bool {
    let written = stored.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    stored[..written].iter().zip(start.bytes()).all(|(&found, wanted)| found == wanted)
}

/// Each setting in which two jobs differ, such as `seed: "1" in the file, "2" now`. Each job comes
/// with the words that say where its settings stand.
pub fn differences(jobs: [(&BTreeMap<String, String>, &str); 2]) -> Vec<String> {
    let [(first, _), (second, _)] = jobs;
    let names: BTreeSet<&String> = first.keys().chain(second.keys()).collect();
    let describe = |name: &String| {
        let values = jobs.map(|(settings, place)| match settings.get(name) {
            Some(value) => format!("{value:?} {place}"),
            None => format!("not set {place}"),
        });
        format!("{}: {}", name.escape_debug(), values.join(", "))
    };
    names.into_iter().filter(|&name| first.get(name) != second.get(name)).map(describe).collect()
}
