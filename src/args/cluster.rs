//! The flags that send the games to a Slurm cluster.

use std::ffi::OsString;

use clap::value_parser;
use kingrace_arena::{MAX_SHARDS, Slurm};

use super::threads::ThreadsArg;
use crate::exit::Failure;
use crate::project::Project;

#[derive(clap::Args)]
pub(crate) struct ClusterArgs {
    /// Play on a Slurm cluster in N shards, each with --threads threads (1 by default)
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_SHARDS)))]
    slurm: Option<u32>,
    /// One more option for sbatch, such as --sbatch=--time=2:00:00; may be repeated
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Vec<String>,
}

impl ClusterArgs {
    /// Each task of the array runs this same command line, and learns its shard from Slurm.
    pub(crate) fn slurm(
        &self,
        threads: ThreadsArg,
        project: &Project,
    ) -> Result<Option<Slurm>, Failure> {
        let Some(shards) = self.slurm else { return Ok(None) };
        let program = std::env::current_exe().map_err(Failure::broken)?;
        let pins = project.pins.borrow();
        let pinned = (!pins.is_empty()).then(|| format!("--pinned={}", serde_json::json!(*pins)));
        let mut words =
            Vec::from_iter([program.into()].into_iter().chain(std::env::args_os().skip(1)));
        let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.splice(end..end, pinned.map(OsString::from));
        let command = words.into_iter().map(|word| word.into_string()).collect::<Result<_, _>>();
        let command = command.map_err(|word| {
            Failure::bad_input(format_args!("--slurm needs a command in UTF-8; rename {word:?}"))
        })?;
        let mut slurm = Slurm::new(shards, command).map_err(Failure::bad_input)?;
        slurm.sbatch_arguments.clone_from(&self.sbatch);
        slurm.task_threads = Some(threads.threads.unwrap_or(1));
        Ok(Some(slurm))
    }
}
