//! The record of all that is said to and by outside engines.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::error::UciError;
use super::printable;
use crate::held;

/// How often a log that has been deleted or rotated is noticed, and begun again under its name.
const LOOK_INTERVAL: Duration = Duration::from_millis(100);

/// A file that all the engines of a run append to. Its clones are the same log.
///
/// A line holds the seconds since the start, the player's label with a number for its process, a
/// mark, and the text. The marks are `>` to the engine, `<` from it, and `!` for its standard error.
#[derive(Clone, Debug)]
pub struct Log(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    path: PathBuf,
    /// Opened at the first line, so that a run that is refused leaves no file. It comes with the
    /// time at which it was last seen in its place.
    file: Mutex<Option<(File, Instant)>>,
    started: Instant,
    processes: AtomicU64,
}

impl Log {
    /// A log that will be appended to the file at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(Arc::new(Shared {
            path: path.into(),
            file: Mutex::new(None),
            started: Instant::now(),
            processes: AtomicU64::new(0),
        }))
    }

    pub(super) fn for_process(&self, label: &str) -> ProcessLog {
        let number = self.0.processes.fetch_add(1, Ordering::Relaxed) + 1;
        ProcessLog { log: self.clone(), speaker: format!("{label}[{number}]") }
    }

    /// Unbuffered, since the last lines before a hang or a kill are the ones that matter.
    fn append(&self, line: &str) -> io::Result<()> {
        let mut file = self.0.file.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((open, seen)) = file.as_mut().filter(|it| it.1.elapsed() >= LOOK_INTERVAL) {
            *seen = Instant::now();
            if !held::is_in_place(open, &self.0.path)? {
                *file = None;
            }
        }
        let open = || File::options().create(true).append(true).open(&self.0.path);
        let (file, _) = match &mut *file {
            Some(file) => file,
            closed => closed.insert((open()?, Instant::now())),
        };
        file.write_all(line.as_bytes())
    }
}

impl PartialEq for Log {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// One process's share of a log.
pub(super) struct ProcessLog {
    log: Log,
    speaker: String,
}

impl ProcessLog {
    pub(super) fn record(&self, mark: char, text: &str) -> Result<(), UciError> {
        let seconds = self.log.0.started.elapsed().as_secs_f64();
        let mut line = format!("{seconds:.6} {} {mark} ", self.speaker);
        line.extend(printable(text).chain(['\n']));
        self.log.append(&line).map_err(|error| UciError::Log {
            path: self.log.0.path.clone(),
            cause: error.to_string(),
        })
    }
}
