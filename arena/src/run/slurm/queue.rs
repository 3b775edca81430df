//! One run's jobs in Slurm's queue, through `sbatch`, `squeue` and `scancel`.
//!
//! The jobs are found by name, so a later command finds those of one that was killed.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{FOLDER_VARIABLE, Slurm, SlurmError};

/// The tasks that have not ended, by the number of their shard.
pub(super) type Tasks = BTreeMap<u32, Task>;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Task {
    job: String,
    pub(super) is_waiting: bool,
}

pub(super) struct Queue {
    name: String,
    folder: PathBuf,
}

impl Queue {
    /// The jobs that write to `folder`, which is absolute.
    pub(super) fn of(folder: &Path) -> Self {
        let digest = crate::digest::short(folder.as_os_str().as_encoded_bytes());
        Self { name: format!("kingrace-{digest}"), folder: folder.to_owned() }
    }

    pub(super) fn tasks(&self) -> Result<Tasks, SlurmError> {
        let mut squeue = Command::new("squeue");
        squeue.args(["--me", "--all", "--array", "--noheader", "--format=%K %F %T", "--name"]);
        // A user's defaults for the look of the queue must not hide jobs.
        for filter in ["SQUEUE_STATES", "SQUEUE_PARTITION", "SQUEUE_ACCOUNT", "SQUEUE_QOS"] {
            squeue.env_remove(filter);
        }
        Ok(parse_tasks(&output_of(squeue.arg(&self.name), Stdio::null())?))
    }

    /// Submits the shards with these numbers as one array, and returns the job's number.
    pub(super) fn submit(
        &self,
        slurm: &Slurm,
        numbers: &[u32],
        threads: usize,
    ) -> Result<String, SlurmError> {
        let script = self.script(&slurm.command).map_err(|error| SlurmError::Command {
            program: "sbatch".to_owned(),
            cause: format!("cannot make its script: {error}"),
        })?;
        let numbers: Vec<String> = numbers.iter().map(u32::to_string).collect();
        let mut sbatch = Command::new("sbatch");
        // The last of a repeated option counts, so the user's can replace only those before them.
        sbatch.arg(format!("--cpus-per-task={threads}")).arg("--requeue");
        sbatch.args(&slurm.sbatch_arguments);
        sbatch.args(["--parsable", "--open-mode=append", "--output=%a.log"]);
        sbatch.arg(format!("--array={}", numbers.join(",")));
        sbatch.arg("--job-name").arg(&self.name).arg("--chdir").arg(&self.folder);
        let answer = output_of(&mut sbatch, script.into())?;
        Ok(answer.trim().split(';').next().unwrap_or_default().to_owned())
    }

    /// Cancels all that have not ended.
    pub(super) fn cancel(&self) -> Result<(), SlurmError> {
        let jobs: BTreeSet<String> = self.tasks()?.into_values().map(|task| task.job).collect();
        if !jobs.is_empty() {
            output_of(Command::new("scancel").arg("--quiet").args(jobs), Stdio::null())?;
        }
        Ok(())
    }

    /// Where a shard's output goes.
    pub(super) fn log(&self, number: u32) -> PathBuf {
        self.folder.join(format!("{number}.log"))
    }

    fn script(&self, command: &[String]) -> std::io::Result<std::fs::File> {
        let quoted = |path: &Path| shell_words::quote(&path.to_string_lossy()).into_owned();
        let mut script = tempfile::tempfile()?;
        writeln!(script, "#!/bin/sh")?;
        writeln!(script, "export {FOLDER_VARIABLE}={}", quoted(&self.folder))?;
        let here = quoted(&std::env::current_dir()?);
        writeln!(script, "cd {here} && exec {}", shell_words::join(command))?;
        script.rewind()?;
        Ok(script)
    }
}

fn parse_tasks(listing: &str) -> Tasks {
    let task = |line: &str| {
        let mut words = line.split_whitespace();
        let (number, job, state) = (words.next()?.parse().ok()?, words.next()?, words.next()?);
        Some((number, Task { job: job.to_owned(), is_waiting: state == "PENDING" }))
    };
    listing.lines().filter_map(task).collect()
}

/// Reads `output` as that of `squeue`, for the fuzzer. No ordinary build has this function.
#[cfg(fuzzing)]
pub fn read_queue(output: &[u8]) {
    let listing = String::from_utf8_lossy(output);
    let tasks = parse_tasks(&listing);
    assert!(tasks.len() <= listing.lines().count());
    assert!(tasks.values().all(|task| !task.job.contains(char::is_whitespace)), "{tasks:?}");
}

fn output_of(command: &mut Command, input: Stdio) -> Result<String, SlurmError> {
    let program = command.get_program().to_string_lossy().into_owned();
    // Out of reach of the terminal's Ctrl-C, which could lose track of a job as it is submitted.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let cause = match command.stdin(input).output() {
        Ok(output) if output.status.success() => {
            return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
        }
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        Err(error) => format!("{error}; --slurm needs Slurm's commands on the PATH"),
    };
    Err(SlurmError::Command { program, cause })
}
