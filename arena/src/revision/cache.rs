//! Builds a revision once, and keeps it.
//!
//! An engine runs in the folder where it was built, because a build may write that path into the
//! program. A folder counts as built only once its marker exists, which is written last.

use std::collections::VecDeque;
use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::ExitStatus;
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;

use super::Revision;
use super::error::RevisionError;
use super::repository::{GIT_VARIABLES, Repository};
use crate::digest;
use crate::platform::process::{Process, Received};
use crate::platform::{create_private_folder, means_no_locks, shell};

const MARKER: &str = "built";
const LOCK: &str = "lock";
/// A build that has not been used for this long is deleted.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);
const TAIL_BYTES: usize = 8000;
const TAIL_LINES: usize = 30;

/// How a checkout becomes an engine.
pub(crate) struct Recipe<'a> {
    /// A line for the shell.
    pub(crate) build: &'a str,
    /// The program that it leaves, from the checkout's root.
    pub(crate) cmd: &'a Path,
}

impl Recipe<'_> {
    /// What an engine is made from, which is the same on every machine.
    pub(crate) fn source(&self, revision: &Revision) -> String {
        let recipe = digest::short(format!("{}\0{}", self.build, self.cmd.display()));
        format!("tree {} built by {recipe}", revision.tree)
    }

    /// The checkout of `revision` with its engine in it. `begins` is called if it has to be built.
    pub(crate) fn built(
        &self,
        repository: &Repository,
        revision: &Revision,
        begins: &mut dyn FnMut(),
    ) -> Result<PathBuf, RevisionError> {
        let cache = cache_folder()?;
        let folder = cache.join(digest::short(format!("{} {OS} {ARCH}", self.source(revision))));
        let marker = folder.with_extension(MARKER);
        let is_built = || marker.exists() && self.program_in(&folder).is_some();
        if !is_built() {
            let lock = folder.with_extension(LOCK);
            let _lock = wait_for_lock(&lock).map_err(RevisionError::writing(&lock))?;
            if !is_built() {
                begins();
                delete_unused(&cache);
                delete(&folder).map_err(RevisionError::writing(&folder))?;
                self.build_in(&folder, repository, revision)
                    .inspect_err(|_| _ = delete(&folder))?;
                File::create(&marker).map_err(RevisionError::writing(&marker))?;
            }
        }
        let _ =
            File::options().write(true).open(&marker).map(|it| it.set_modified(SystemTime::now()));
        Ok(folder)
    }

    /// Only the checkout is looked in, so a program of the working tree or the `PATH` never stands in.
    pub(crate) fn program_in(&self, folder: &Path) -> Option<PathBuf> {
        which::which(folder.join(self.cmd)).ok()
    }

    fn build_in(
        &self,
        folder: &Path,
        repository: &Repository,
        revision: &Revision,
    ) -> Result<(), RevisionError> {
        repository.check_out(&revision.tree, folder)?;
        let (status, tail) = self.run(folder).map_err(RevisionError::writing(folder))?;
        if !status.success() {
            let (revision, status) = (revision.to_string(), status.to_string());
            return Err(RevisionError::Failed { revision, status, tail });
        }
        let program = self.program_in(folder).ok_or_else(|| RevisionError::NoProgram {
            revision: revision.to_string(),
            cmd: self.cmd.to_owned(),
        })?;
        delete_intermediates(folder, &program);
        // After a power cut, the marker must not vouch for a program that never reached the disk.
        let _ = File::open(&program).and_then(|file| file.sync_all());
        Ok(())
    }

    /// How the build ended, and the end of its output. It cannot outlive this process.
    fn run(&self, folder: &Path) -> io::Result<(ExitStatus, String)> {
        let mut command = shell(self.build);
        // Revisions that shared one target folder would overwrite each other's programs.
        GIT_VARIABLES.iter().chain(&["CARGO_TARGET_DIR"]).for_each(|it| _ = command.env_remove(it));
        command
            .current_dir(folder)
            .env("GIT_CEILING_DIRECTORIES", folder.parent().unwrap_or(folder));
        let (mut process, mut tail) = (Process::spawn(command)?, VecDeque::new());
        process.close_input();
        loop {
            let status = process.exit_status();
            match (process.read(Duration::from_millis(10))?, status) {
                (Received::Output(bytes) | Received::Errors(bytes), _) => {
                    tail.extend(bytes);
                    tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
                }
                (_, Some(status)) => return Ok((status, last_lines(tail.make_contiguous()))),
                (_, None) => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }
}

fn last_lines(output: &[u8]) -> String {
    let text = String::from_utf8_lossy(output);
    let indented = |line: &str| format!("  {}", line.replace(char::is_control, " "));
    let lines = Vec::from_iter(text.lines().map(indented));
    lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n")
}

fn cache_folder() -> Result<PathBuf, RevisionError> {
    let named = std::env::var_os("KINGRACE_CACHE").filter(|it| !it.is_empty()).map(PathBuf::from);
    let cache = named.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir()));
    let folder = cache.ok_or(RevisionError::NoCache)?.join("kingrace-builds");
    let make = || {
        if !folder.is_dir() {
            create_private_folder(&folder)?;
            // It may lie in a working tree.
            fs::write(folder.join(".gitignore"), "*\n")?;
        }
        path::absolute(&folder)
    };
    make().map_err(RevisionError::writing(&folder))
}

/// Another command may be building the same revision.
fn wait_for_lock(path: &Path) -> io::Result<File> {
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.lock().or_else(|error| if means_no_locks(&error) { Ok(()) } else { Err(error) })?;
    Ok(file)
}

fn delete(folder: &Path) -> io::Result<()> {
    let if_there = |result: io::Result<()>| {
        result.or_else(|it| if it.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(it) })
    };
    if_there(fs::remove_file(folder.with_extension(MARKER)))?;
    if_there(fs::remove_dir_all(folder))
}

/// Deletes old builds, and what killed ones have left. Whatever stays only takes room.
fn delete_unused(cache: &Path) {
    let paths = cache.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    for folder in paths.filter(|path| path.is_dir()) {
        let Ok(lock) = File::options().write(true).open(folder.with_extension(LOCK)) else {
            continue;
        };
        if lock.try_lock().is_ok() {
            let used = folder.with_extension(MARKER).metadata().and_then(|it| it.modified());
            if !used.is_ok_and(|used| used.elapsed().unwrap_or_default() < KEPT_FOR) {
                let _ = delete(&folder);
            }
        }
    }
}

/// Cargo leaves hundreds of megabytes beside a program, in a folder that it tags as a cache.
fn delete_intermediates(folder: &Path, program: &Path) {
    let mut around = program.ancestors().take_while(|it| *it != folder);
    if around.any(|it| it.join("CACHEDIR.TAG").exists()) {
        let is_spare =
            |path: &PathBuf| path.extension().is_some_and(|it| it == "rlib" || it == "rmeta");
        let files = program.with_file_name("deps").read_dir().into_iter().flatten().flatten();
        files.map(|it| it.path()).filter(is_spare).for_each(|path| _ = fs::remove_file(path));
        let _ = fs::remove_dir_all(program.with_file_name("incremental"));
    }
}
