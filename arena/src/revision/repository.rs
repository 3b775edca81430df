//! Reads a repository through the `git` command. Names go to it as arguments, never through a shell.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::Revision;
use super::error::RevisionError;
use super::file_kinds::is_unread_in_play;

/// A hook has these set, and they would point git and a build at the user's own index and files.
pub(super) const GIT_VARIABLES: [&str; 4] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"];

/// The author of the commit that holds uncommitted changes. No branch ever has that commit.
pub(super) const SNAPSHOT_AUTHOR: &str = "uncommitted@kingrace.invalid";

const MAIN_BRANCHES: [&str; 5] = [
    "refs/heads/main",
    "refs/heads/master",
    "refs/remotes/origin/HEAD",
    "refs/remotes/origin/main",
    "refs/remotes/origin/master",
];

pub(crate) struct Repository {
    /// The top of its working tree.
    pub(super) root: PathBuf,
}

impl Repository {
    /// The repository that `folder` lies in.
    pub(crate) fn around(folder: &Path) -> Result<Self, RevisionError> {
        match (Self { root: folder.to_owned() }).ask(&["rev-parse", "--show-toplevel"]) {
            Err(RevisionError::Git { said, .. }) => {
                Err(RevisionError::NoRepository { folder: folder.to_owned(), said })
            }
            root => Ok(Self { root: root?.into() }),
        }
    }

    /// The hash of the commit that git knows by `name`.
    pub(crate) fn commit(&self, name: &str) -> Result<String, RevisionError> {
        // In two steps, because a name such as `:/text` would take the suffix for its own.
        let verify = |name: &str| self.ask(&["rev-parse", "--verify", "--end-of-options", name]);
        let commit = verify(name).and_then(|object| verify(&format!("{object}^{{commit}}")));
        commit.map_err(|_| RevisionError::Unknown { name: name.to_owned() })
    }

    /// The last commit before `name` that any copy of the main branch has. A local copy that lags
    /// would add other people's commits to the change.
    pub(crate) fn merge_base(&self, name: &str) -> Result<String, RevisionError> {
        let commit = self.commit(name)?;
        let mains = Vec::from_iter(MAIN_BRANCHES.iter().filter_map(|it| self.commit(it).ok()));
        let mut args = vec!["merge-base", &commit];
        args.extend(mains.iter().map(String::as_str));
        self.ask(&args).map_err(|_| RevisionError::NoMergeBase { name: name.to_owned() })
    }

    /// Describes a commit, given by its hash.
    pub(crate) fn revision(&self, commit: &str) -> Result<Revision, RevisionError> {
        let format = "--format=%ae%n%H%n%T%n%cI%n%s";
        let text = self.ask(&["log", "-1", "--no-show-signature", format, commit, "--"])?;
        let mut lines = text.lines().map(|line| line.replace(char::is_control, " "));
        let [author, commit, tree, date, subject] =
            [(); 5].map(|()| lines.next().unwrap_or_default());
        if author == SNAPSHOT_AUTHOR {
            return Ok(Revision {
                uncommitted: true,
                tree,
                ..self.revision(&format!("{commit}^"))?
            });
        }
        let subject = subject.chars().take(200).collect();
        Ok(Revision { commit, subject, date, uncommitted: false, tree })
    }

    /// Whether two trees differ in a file that a running engine might read.
    pub(crate) fn differ_in_play(&self, trees: [&str; 2]) -> Result<bool, RevisionError> {
        let changed = self.ask(&["diff-tree", "-r", "-z", "--name-only", trees[0], trees[1]])?;
        Ok(!changed.split_terminator('\0').all(is_unread_in_play))
    }

    /// The path from the root to a file of the working tree.
    pub(crate) fn path_to(&self, file: &Path) -> Option<PathBuf> {
        Some(
            file.canonicalize().ok()?.strip_prefix(self.root.canonicalize().ok()?).ok()?.to_owned(),
        )
    }

    /// Writes the files of a tree, with its submodules, into the empty `folder`.
    pub(super) fn check_out(&self, tree: &str, folder: &Path) -> Result<(), RevisionError> {
        let index = Index::new()?;
        output(index.git(self).args(["read-tree", tree]))?;
        std::fs::create_dir_all(folder).map_err(RevisionError::writing(folder))?;
        let mut git = index.git(self);
        output(git.args(["checkout-index", "--all", "--force"]).env("GIT_WORK_TREE", folder))?;
        for (path, commit) in self.submodules(tree)? {
            let Some(inner) = self.submodule(&path).filter(|it| it.commit(&commit).is_ok()) else {
                return Err(RevisionError::NoSubmodule { path: path.into(), commit });
            };
            inner.check_out(&commit, &folder.join(path))?;
        }
        Ok(())
    }

    /// The path and the commit of each submodule in a tree.
    pub(super) fn submodules(&self, tree: &str) -> Result<Vec<(String, String)>, RevisionError> {
        let listing = self.ask(&["ls-tree", "-r", "-z", tree])?;
        let entries = listing.split('\0').filter_map(|it| it.strip_prefix("160000 commit "));
        let entries = entries.filter_map(|entry| entry.split_once('\t'));
        Ok(entries.map(|(commit, path)| (path.to_owned(), commit.to_owned())).collect())
    }

    /// The submodule at `path`, if it is checked out.
    pub(super) fn submodule(&self, path: &str) -> Option<Self> {
        let root = self.root.join(path);
        root.join(".git").exists().then_some(Self { root })
    }

    pub(super) fn ask(&self, args: &[&str]) -> Result<String, RevisionError> {
        output(self.git().args(args))
    }

    pub(super) fn git(&self) -> Command {
        let mut git = Command::new("git");
        git.arg("-C").arg(&self.root).stdin(Stdio::null());
        GIT_VARIABLES.iter().for_each(|name| _ = git.env_remove(name));
        git
    }
}

/// An index of our own, so that the user's is never written.
pub(super) struct Index(tempfile::TempDir);

impl Index {
    pub(super) fn new() -> Result<Self, RevisionError> {
        tempfile::tempdir().map(Self).map_err(RevisionError::writing(&std::env::temp_dir()))
    }

    pub(super) fn path(&self) -> PathBuf {
        self.0.path().join("index")
    }

    pub(super) fn git(&self, repository: &Repository) -> Command {
        let mut git = repository.git();
        git.args(["-c", "core.splitIndex=false", "--literal-pathspecs"]);
        git.env("GIT_INDEX_FILE", self.path());
        git
    }
}

/// What git prints, without its last line end.
pub(super) fn output(git: &mut Command) -> Result<String, RevisionError> {
    let ended = git.output().map_err(RevisionError::NoGit)?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim_end_matches(['\r', '\n']).to_owned();
    if ended.status.success() {
        return Ok(text(&ended.stdout));
    }
    let words = git.get_args().skip(2).take(6).map(|word| word.to_string_lossy());
    let said = text(&ended.stderr).replace(char::is_control, " ");
    Err(RevisionError::Git { command: Vec::from_iter(words).join(" "), said })
}
