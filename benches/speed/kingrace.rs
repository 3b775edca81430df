//! The binary, run as a user runs it, and timed from outside.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::{NamedTempFile, TempDir};
use wait4::Wait4;

use crate::Fallible;

/// Runs commands in a scratch folder under `target`, which unlike `/tmp` is never memory.
pub(crate) struct Kingrace {
    folder: TempDir,
}

/// What a command cost, from its start to its exit.
pub(crate) struct Cost {
    pub(crate) seconds: f64,
    /// On all threads, in the kernel too.
    pub(crate) processor_seconds: f64,
    pub(crate) peak_megabytes: f64,
    pub(crate) stderr: String,
}

impl Kingrace {
    pub(crate) fn new() -> Fallible<Self> {
        Ok(Self { folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))? })
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kingrace"));
        command.args(line.split(' ')).current_dir(&self.folder);
        command
    }

    /// Starts a command. What is returned waits for it, and fails unless it succeeds.
    pub(crate) fn start(&self, line: &str) -> Fallible<impl FnOnce() -> Fallible<Cost> + use<>> {
        let errors = NamedTempFile::new_in(&self.folder)?;
        let started = Instant::now();
        let process = self.command(line).stdout(Stdio::null()).stderr(errors.reopen()?).spawn()?;
        let line = line.to_owned();
        Ok(move || {
            let wait4::ResUse { status, rusage } = process.wait4()?;
            let seconds = started.elapsed().as_secs_f64();
            let stderr = fs::read_to_string(&errors)?;
            if !status.success() {
                return Err(format!("`kingrace {line}` failed ({status}): {stderr}").into());
            }
            let processor_seconds = (rusage.utime + rusage.stime).as_secs_f64();
            let peak_megabytes = rusage.maxrss as f64 / 1e6;
            Ok(Cost { seconds, processor_seconds, peak_megabytes, stderr })
        })
    }

    pub(crate) fn run(&self, line: &str) -> Fallible<Cost> {
        self.start(line)?()
    }
}
