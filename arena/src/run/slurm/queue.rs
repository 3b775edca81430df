//! One run's jobs in Slurm's queue, through `sbatch`, `squeue` and `scancel`.
//!
//! The jobs are found by name, so a later command finds those of one that was killed.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{FOLDER_VARIABLE, Slurm, options};
use crate::SlurmError;

/// The tasks that have not ended, by the number of their shard.
pub(super) type Tasks = BTreeMap<u32, Task>;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Task {
    job: String,
    pub(super) is_waiting: bool,
}

pub(super) struct Queue {
    /// The name of its jobs.
    pub(super) name: String,
    folder: PathBuf,
    /// The option that picks each cluster, or none for the local one. `scancel` takes one at a time.
    clusters: Vec<Option<String>>,
}

impl Queue {
    /// The jobs that write to `folder`, which is absolute.
    pub(super) fn of(folder: &Path, slurm: &Slurm) -> Self {
        let digest = crate::digest::short(folder.as_os_str().as_encoded_bytes());
        let named = options::clusters(&slurm.sbatch_arguments).into_iter();
        let mut clusters: Vec<_> = named.map(|name| Some(format!("--clusters={name}"))).collect();
        clusters.resize(clusters.len().max(1), None);
        Self { name: format!("kingrace-{digest}"), folder: folder.to_owned(), clusters }
    }

    pub(super) fn tasks(&self) -> Result<Tasks, SlurmError> {
        let mut tasks = Tasks::new();
        for cluster in &self.clusters {
            tasks.extend(self.tasks_on(cluster.as_deref())?);
        }
        Ok(tasks)
    }

    fn tasks_on(&self, cluster: Option<&str>) -> Result<Tasks, SlurmError> {
        if cluster == Some("--clusters=all") {
            let cause = "it cannot cancel on all clusters; name them in --clusters".to_owned();
            return Err(SlurmError::Command { program: "scancel".to_owned(), cause });
        }
        let mut squeue = without_defaults("squeue");
        squeue.args(cluster);
        squeue.args(["--me", "--all", "--array", "--noheader", "--format=%K %F %T", "--name"]);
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
        sbatch.args(["--parsable", "--open-mode=append"]);
        sbatch.arg(format!("--output={}", self.log_pattern().as_deref().unwrap_or("/dev/null")));
        let throttle = options::throttle(&slurm.sbatch_arguments);
        sbatch.arg(format!("--array={}{throttle}", numbers.join(",")));
        sbatch.arg("--job-name").arg(&self.name).arg("--chdir").arg(&self.folder);
        let answer = output_of(&mut sbatch, script.into())?;
        Ok(answer.trim().split(';').next().unwrap_or_default().to_owned())
    }

    /// Cancels all that have not ended, and says whether there were any.
    pub(super) fn cancel(&self) -> Result<bool, SlurmError> {
        let mut found_jobs = false;
        for cluster in self.clusters.iter().map(Option::as_deref) {
            let tasks = self.tasks_on(cluster)?.into_values();
            let jobs: BTreeSet<String> = tasks.map(|task| task.job).collect();
            if !jobs.is_empty() {
                let mut scancel = without_defaults("scancel");
                output_of(scancel.args(cluster).arg("--quiet").args(jobs), Stdio::null())?;
                found_jobs = true;
            }
        }
        Ok(found_jobs)
    }

    /// Where a shard's output goes.
    pub(super) fn log(&self, number: u32) -> PathBuf {
        self.folder.join(format!("{number}.log"))
    }

    /// The logs as `sbatch` names them. It expands `%` anywhere in the path, and cannot be given a
    /// backslash; the script then opens its log itself.
    fn log_pattern(&self) -> Option<String> {
        let folder = self.folder.to_str().filter(|folder| !folder.contains('\\'))?;
        Some(format!("{}/%a.log", folder.replace('%', "%%")))
    }

    fn script(&self, command: &[String]) -> std::io::Result<std::fs::File> {
        let quoted = |path: &Path| shell_words::quote(&path.to_string_lossy()).into_owned();
        let mut script = tempfile::tempfile()?;
        writeln!(script, "#!/bin/sh")?;
        writeln!(script, "export {FOLDER_VARIABLE}={}", quoted(&self.folder))?;
        if self.log_pattern().is_none() {
            writeln!(script, "exec >>\"${FOLDER_VARIABLE}/$SLURM_ARRAY_TASK_ID.log\" 2>&1")?;
        }
        let here = quoted(&std::env::current_dir()?);
        writeln!(script, "cd {here} && exec {}", shell_words::join(command))?;
        script.rewind()?;
        Ok(script)
    }
}

/// `program`, free of the user's defaults for it, which could hide jobs or spare them.
fn without_defaults(program: &str) -> Command {
    let mut command = Command::new(program);
    let prefix = format!("{}_", program.to_uppercase());
    for (name, _) in std::env::vars_os() {
        if name.as_encoded_bytes().starts_with(prefix.as_bytes()) || name == "SLURM_CLUSTERS" {
            command.env_remove(name);
        }
    }
    command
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
    crate::platform::shield_from_ctrl_c(command);
    let cause = match command.stdin(input).output() {
        Ok(output) if output.status.success() => {
            return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
        }
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        Err(error) => format!("{error}; --slurm needs Slurm's commands on the PATH"),
    };
    Err(SlurmError::Command { program, cause })
}
