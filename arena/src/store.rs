//! What every continuable job needs of its files: one writer, whole writes, and the same settings.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Write};
use std::path::Path;

use kingrace_engine::{Network, Variant, Weights};

use crate::RunError;

/// The largest file of settings, such as weights or a manifest.
const MAX_SETTINGS_BYTES: u64 = 1 << 20;
/// The most lines that [`list`] shows.
const LISTED: usize = 8;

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
    let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path);
    let file = file.map_err(cannot_open)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(RunError::InUse { path: path.to_owned() }),
        // Some cluster file systems are mounted without locks, and runs must work there too.
        Err(TryLockError::Error(error)) if error.kind() == io::ErrorKind::Unsupported => Ok(file),
        Err(TryLockError::Error(source)) => Err(cannot_open(source)),
    }
}

/// Replaces a file with `content`, whole or not at all.
pub fn write_whole(path: &Path, content: &[u8]) -> io::Result<()> {
    write_whole_with(path, |file| file.write_all(content))
}

/// Replaces a file with what `fill` writes, whole or not at all.
pub(crate) fn write_whole_with(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    // A fixed name, so that the draft which a kill leaves behind is used up by the next write.
    let draft = path.with_added_extension("kingrace-draft");
    let write = || {
        let mut file = File::create(&draft)?;
        fill(&mut file)?;
        file.sync_data()?;
        fs::rename(&draft, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Whether `stored`, which may be torn anywhere, begins as `start` does. A power cut can leave
/// zeros where the last bytes were to go.
pub(crate) fn could_begin_with(stored: &[u8], start: &str) -> bool {
    let written = stored.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    stored[..written].iter().zip(start.bytes()).all(|(&found, wanted)| found == wanted)
}

/// The first few of `lines` for a message, each indented on a line of its own.
pub fn list(lines: &[String]) -> String {
    let shown = lines.iter().take(LISTED).map(|line| format!("\n  {line}"));
    let rest = lines.len().saturating_sub(LISTED);
    shown.chain((rest > 0).then(|| format!("\n  and {rest} more"))).collect()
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
