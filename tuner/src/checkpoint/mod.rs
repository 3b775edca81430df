//! The folder in which a tuning keeps its work, and the checkpoint in it.

mod settings;

use std::fs::{self, File};
use std::io::{BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use kingrace_arena::{Manifest, Run, RunError, Session, store};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::{FORMAT_VERSION, TuneError};
pub(crate) use settings::Settings;

/// The most work that a kill can cost.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// Holds a replaced output until the new tuning has something to report.
const OLD_RESULT: &str = "old-result";
pub(crate) const MAX_CHECKPOINT_BYTES: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored<M, S> {
    pub(crate) format_version: u64,
    pub(crate) manifest: M,
    pub(crate) state: S,
}

/// One tuning's folder. No other process can open it meanwhile.
pub(crate) struct Checkpoint {
    pub(crate) folder: PathBuf,
    /// Stored with every save.
    pub(crate) settings: Settings,
    /// Whether the output may hold an earlier result: the engine was rebuilt, or the plan extended.
    pub(crate) replaces_result: bool,
    last_save: Instant,
    /// The output that `overwrite` has set aside.
    replaced: Option<PathBuf>,
    /// A task on a cluster has none. It only reads the checkpoint, to find the run of its shard.
    lock: Option<File>,
}

/// `tuned.tuning` for the output `tuned.toml`.
pub(crate) fn folder_beside(out: &Path) -> PathBuf {
    match out.extension() {
        Some(extension) if extension == "toml" => out.with_extension("tuning"),
        _ => out.with_added_extension("tuning"),
    }
}

/// The settings of the checkpoint that the session continues. Any damage is left for its opening to report.
pub(crate) fn stored_settings(session: &Session) -> Option<Settings> {
    let file = File::open(path_in(&folder_beside(&session.output.path)))
        .ok()
        .filter(|_| !session.output.overwrite)?;
    let stored = serde_json::from_reader(BufReader::new(file.take(MAX_CHECKPOINT_BYTES)));
    stored.ok().map(|stored: Stored<Settings, IgnoredAny>| stored.manifest)
}

impl Checkpoint {
    /// Opens the tuning whose output is the session's file, with its saved state or else `fresh`.
    /// `is_sound` guards a method against a state that was edited.
    pub(crate) fn open<S: Serialize + DeserializeOwned>(
        session: &Session,
        settings: Settings,
        fresh: S,
        is_sound: impl FnOnce(&S) -> bool,
    ) -> Result<(Self, S), TuneError> {
        let out = &session.output.path;
        let folder = folder_beside(out);
        if out.file_name().is_none() || fs::metadata(out).is_ok_and(|found| !found.is_file()) {
            return Err(TuneError::Setting(format!(
                "--out {out:?} is no file; name one such as tuned.toml"
            )));
        }
        if !session.output.overwrite && out.exists() && !path_in(&folder).exists() {
            return Err(TuneError::ForeignOutput { path: out.clone() });
        }
        let lock = (!session.is_slurm_task()).then(|| store::open_locked(&folder.join("lock")));
        let (lock, last_save) = (lock.transpose()?, Instant::now());
        let mut checkpoint =
            Self { folder, settings, replaces_result: false, last_save, replaced: None, lock };
        if session.output.overwrite && out.exists() {
            // An old verdict must not outlive the tuning that earned it.
            fs::rename(out, checkpoint.folder.join(OLD_RESULT))
                .map_err(|source| TuneError::Write { path: out.clone(), source })?;
            checkpoint.replaced = Some(out.clone());
        }
        if !session.output.overwrite
            && let Some(state) = checkpoint.load(is_sound)?
        {
            return Ok((checkpoint, state));
        }
        checkpoint.save(&fresh)?;
        Ok((checkpoint, fresh))
    }

    fn load<S: DeserializeOwned>(
        &mut self,
        is_sound: impl FnOnce(&S) -> bool,
    ) -> Result<Option<S>, TuneError> {
        let path = path_in(&self.folder);
        let damaged = |cause: String| TuneError::DamagedCheckpoint { path: path.clone(), cause };
        let unreadable = |error: serde_json::Error| damaged(error.to_string());
        let input = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(source) => return Err(TuneError::Read { path, source }),
            Ok(file) => BufReader::new(file.take(MAX_CHECKPOINT_BYTES)),
        };
        let json: serde_json::Value = serde_json::from_reader(input).map_err(unreadable)?;
        if let Some(version) = json["format_version"].as_u64().filter(|&it| it > FORMAT_VERSION) {
            return Err(RunError::NewerFormat { path, version }.into());
        }
        // The settings come before the state, which another method's checkpoint shapes otherwise.
        let stored: Stored<Settings, serde_json::Value> =
            serde_json::from_value(json).map_err(unreadable)?;
        self.replaces_result = stored.manifest.is_rebuilt(&self.settings);
        let differences = stored.manifest.differences(&self.settings);
        if !differences.is_empty() {
            return Err(TuneError::OtherSettings { path, differences });
        }
        self.settings = stored.manifest;
        let state = serde_json::from_value(stored.state).map_err(unreadable)?;
        if !is_sound(&state) {
            return Err(damaged("its state does not fit its settings".to_owned()));
        }
        Ok(Some(state))
    }

    /// Replaces the checkpoint, whole or not at all. Real values survive to the last bit.
    pub(crate) fn save(&mut self, state: &impl Serialize) -> Result<(), TuneError> {
        if self.is_read_only() {
            return Ok(());
        }
        let stored = Stored { format_version: FORMAT_VERSION, manifest: &self.settings, state };
        let text = serde_json::to_string(&stored).expect("a state is plain numbers and names");
        write(&path_in(&self.folder), text + "\n")?;
        self.last_save = Instant::now();
        Ok(())
    }

    /// Saves now and then, so that quick steps do not wait for the disk.
    pub(crate) fn save_if_due(&mut self, state: &impl Serialize) -> Result<(), TuneError> {
        if self.last_save.elapsed() < SAVE_INTERVAL { Ok(()) } else { self.save(state) }
    }

    pub(crate) fn is_read_only(&self) -> bool {
        self.lock.is_none()
    }

    /// The place in the folder for the games of `run`, named after its settings.
    pub(crate) fn games_file(&self, run: &Run) -> Result<PathBuf, TuneError> {
        Ok(self.file_of(&run.manifest()?))
    }

    pub(crate) fn file_of(&self, run: &Manifest) -> PathBuf {
        self.folder.join(run.default_path().file_name().unwrap_or_default())
    }

    /// Deletes the output that `overwrite` set aside, once the tuning has something to report.
    pub(crate) fn forget_old_result(&self) {
        let _ = fs::remove_file(self.folder.join(OLD_RESULT));
    }
}

/// A session that fails puts back the output that it was to replace.
impl Drop for Checkpoint {
    fn drop(&mut self) {
        if let Some(out) = self.replaced.as_ref().filter(|out| !out.exists()) {
            let _ = fs::rename(self.folder.join(OLD_RESULT), out);
        }
    }
}

/// Folds one more value into the hash by which a checkpoint knows its input. Order counts.
pub(crate) fn chained(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

pub(crate) fn path_in(folder: &Path) -> PathBuf {
    folder.join("checkpoint.json")
}

pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<(), TuneError> {
    store::write_whole(path, content.as_ref())
        .map_err(|source| TuneError::Write { path: path.to_owned(), source })
}
