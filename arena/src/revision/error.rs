//! Why a revision cannot be built.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub(crate) enum RevisionError {
    #[error("cannot run git: {0}; install it, or name a built engine with uci:cmd=PROGRAM")]
    NoGit(io::Error),
    #[error("git {command} failed: {said}")]
    Git { command: String, said: String },
    #[error("cannot open a repository in {folder:?}: {said}; run this in the engine's repository")]
    NoRepository { folder: PathBuf, said: String },
    #[error(
        "the repository has no commit {name:?}; give a branch, a tag or a hash, and in a shallow \
         clone fetch it first"
    )]
    Unknown { name: String },
    #[error(
        "{name:?} has no merge base with a branch main or master; name the base, as in \
         `kingrace test HEAD trunk`, and in a shallow clone fetch it first"
    )]
    NoMergeBase { name: String },
    #[error("the submodule {path:?} lacks commit {commit}; run `git submodule update --init`")]
    NoSubmodule { path: PathBuf, commit: String },
    #[error("there is no folder for the builds; name one in KINGRACE_CACHE")]
    NoCache,
    #[error("cannot write {path:?}: {source}; KINGRACE_CACHE names another folder for the builds")]
    Write { path: PathBuf, source: io::Error },
    #[error(
        "the build of {revision} failed ({status}), at the root of a clean checkout. The end of its output:\n{tail}"
    )]
    Failed { revision: String, status: String, tail: String },
    #[error(
        "the build of {revision} left no program {cmd:?}; correct cmd, which starts from the root \
         of the repository"
    )]
    NoProgram { revision: String, cmd: PathBuf },
}

impl RevisionError {
    pub(super) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Write { path: path.to_owned(), source }
    }
}
