//! Turns uncommitted changes into a commit that no branch has, as `git stash create` does.

use std::collections::HashSet;
use std::fs::{self, File};

use super::error::RevisionError;
use super::file_kinds::{extension, is_output, is_source};
use super::repository::{Index, Repository, SNAPSHOT_AUTHOR, output};
use crate::messages::listed;

impl Repository {
    /// The hash of a commit with the files of the working tree: `HEAD`, if nothing has changed.
    ///
    /// An untracked file counts if it is a source, in a language that git tracks here. Any other could be
    /// a stale product of a build, a result that changes with every test, or a secret.
    pub(crate) fn snapshot(&self, notice: &mut dyn FnMut(&str)) -> Result<String, RevisionError> {
        let (head, index) = (self.commit("HEAD")?, self.copy_of_index()?);
        let git = |args: &[&str]| output(index.git(self).args(args));
        let for_each = |args: &[&str], paths: &[&str]| {
            let each = |paths| output(index.git(self).args(args).arg("--").args(paths)).map(drop);
            paths.chunks(100).try_for_each(each)
        };
        let listing = git(&["ls-files", "-z", "-v"])?;
        let tracked = Vec::from_iter(listing.split('\0').filter_map(|it| it.split_once(' ')));
        // Git has been told not to look at these, but the user's build would.
        let is_hidden = |(tag, path): &&(&str, &str)| {
            !["H", "M"].contains(tag) && self.root.join(path).exists()
        };
        let hidden = Vec::from_iter(tracked.iter().filter(is_hidden).map(|(_, path)| *path));
        for_each(&["update-index", "--no-assume-unchanged"], &hidden)?;
        for_each(&["update-index", "--no-skip-worktree"], &hidden)?;
        git(&["add", "--update"])?;

        let kinds: HashSet<_> = tracked.iter().map(|(_, path)| extension(path)).collect();
        let untracked = self.ask(&["ls-files", "-z", "--others", "--exclude-standard"])?;
        let untracked = untracked.split_terminator('\0').filter(|path| !is_output(path));
        let (sources, others): (Vec<_>, Vec<_>) =
            untracked.partition(|path| is_source(path) && kinds.contains(extension(path)));
        for_each(&["add"], &sources)?;
        for (paths, fate) in
            [(sources, "New, and tested"), (others, "Left out until you `git add` them")]
        {
            let names = Vec::from_iter(paths.iter().map(|it| it.escape_debug().to_string()));
            if !names.is_empty() {
                notice(&format!("{fate}: {}", listed(&names)));
            }
        }
        for (path, _) in self.submodules(&git(&["write-tree"])?)? {
            if let Some(inner) = self.submodule(&path) {
                git(&["update-index", "--cacheinfo", "160000", &inner.snapshot(notice)?, &path])?;
            }
        }
        let (tree, committed) = (git(&["write-tree"])?, self.revision(&head)?);
        if tree == committed.tree {
            return Ok(head);
        }
        let mut commit = self.git();
        commit.args([
            "commit-tree",
            "--no-gpg-sign",
            "-m",
            "Uncommitted changes",
            "-p",
            &head,
            &tree,
        ]);
        // What a merge in progress has brought in is no part of the change.
        commit.args(self.commit("MERGE_HEAD").iter().flat_map(|merged| ["-p", merged]));
        for role in ["AUTHOR", "COMMITTER"] {
            commit.env(format!("GIT_{role}_NAME"), "kingrace");
            commit.env(format!("GIT_{role}_EMAIL"), SNAPSHOT_AUTHOR);
            commit.env(format!("GIT_{role}_DATE"), &committed.date);
        }
        output(&mut commit)
    }

    /// The copy keeps the index's date, by which git knows which files may have changed unseen.
    fn copy_of_index(&self) -> Result<Index, RevisionError> {
        let own = self.root.join(self.ask(&["rev-parse", "--git-path", "index"])?);
        let index = Index::new()?;
        let copy = || {
            let date = own.metadata()?.modified()?;
            fs::copy(&own, index.path())?;
            File::options().write(true).open(index.path())?.set_modified(date)
        };
        copy().map_err(RevisionError::writing(&index.path()))?;
        Ok(index)
    }
}
