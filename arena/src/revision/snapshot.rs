//! Turns uncommitted changes into a commit that no branch has, as `git stash create` does.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;

use super::error::RevisionError;
use super::repository::{Index, Repository, SNAPSHOT_AUTHOR, output};

/// An untracked file of these kinds is more often a result or a note than a source. Counting it
/// would make another engine of the same code after every test.
const RESULTS: [&str; 13] = [
    "csv", "epd", "games", "html", "json", "log", "md", "out", "pgn", "started", "toml", "tsv",
    "txt",
];

impl Repository {
    /// The hash of a commit with the files of the working tree: `HEAD`, if nothing has changed.
    ///
    /// An untracked file counts if git does not ignore it, and tracks others with its extension. So
    /// new sources are built, and a stale object file or a program is never taken for one.
    pub(crate) fn snapshot(&self) -> Result<String, RevisionError> {
        let (head, index) = (self.commit("HEAD")?, self.copy_of_index()?);
        let git = |args: &[&str]| output(index.git(self).args(args));
        git(&["add", "--update"])?;
        let tracked = git(&["ls-files", "-z"])?;
        let mut kinds: HashSet<_> = tracked.split('\0').filter_map(extension).collect();
        kinds.retain(|kind| !RESULTS.contains(kind));
        let untracked = self.untracked()?;
        let is_source = |path: &&String| {
            extension(path).is_some_and(|it| kinds.contains(it)) && !path.contains(".tuning/")
        };
        for paths in Vec::from_iter(untracked.iter().filter(is_source)).chunks(100) {
            output(index.git(self).args(["add", "--"]).args(paths))?;
        }
        for (path, _) in self.submodules(&git(&["write-tree"])?)? {
            if let Some(inner) = self.submodule(&path) {
                git(&["update-index", "--cacheinfo", "160000", &inner.snapshot()?, &path])?;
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
        for role in ["AUTHOR", "COMMITTER"] {
            commit.env(format!("GIT_{role}_NAME"), "kingrace");
            commit.env(format!("GIT_{role}_EMAIL"), SNAPSHOT_AUTHOR);
            commit.env(format!("GIT_{role}_DATE"), &committed.date);
        }
        output(&mut commit)
    }

    /// The files that git neither tracks nor ignores.
    fn untracked(&self) -> Result<Vec<String>, RevisionError> {
        let listing = self.ask(&["ls-files", "-z", "--others", "--exclude-standard"])?;
        Ok(listing.split_terminator('\0').map(str::to_owned).collect())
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

fn extension(path: &str) -> Option<&str> {
    Path::new(path).extension()?.to_str()
}
