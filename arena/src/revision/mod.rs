//! An engine's revisions in git, and their builds.

mod cache;
mod error;
mod file_kinds;
mod repository;
mod snapshot;

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

pub(crate) use cache::Recipe;
pub(crate) use error::RevisionError;
pub(crate) use repository::Repository;

/// The commit that each revision's name stood for when it was first used. A command and its tasks
/// on a cluster keep to it, though a branch moves or a file is edited meanwhile.
pub type Pins = BTreeMap<String, String>;

/// The source of a `git:` player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Revision {
    /// The commit's hash.
    pub commit: String,
    /// The first line of its message.
    pub subject: String,
    /// When it was committed, as in RFC 3339.
    pub date: String,
    /// Whether there were uncommitted changes on top of it.
    pub uncommitted: bool,
    /// The hash of the files that were built, with any such changes.
    pub tree: String,
}

impl Revision {
    /// The name of the working tree, with its uncommitted changes. No branch can have it.
    pub const WORKING_TREE: &str = ".";
    /// Before a revision's name, this stands for its merge base with the main branch.
    pub const MERGE_BASE_OF: &str = "^";

    /// `1a2b3c4d`, or `1a2b3c4d+changes`.
    pub fn name(&self) -> String {
        format!("{:.8}{}", self.commit, if self.uncommitted { "+changes" } else { "" })
    }

    /// The day of the commit, as `2026-03-14`.
    pub fn day(&self) -> &str {
        self.date.split('T').next().unwrap_or_default()
    }
}

impl Display for Revision {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let changes = if self.uncommitted { "uncommitted changes to " } else { "" };
        write!(out, "{changes}{:.8} (\"{}\")", self.commit, self.subject)
    }
}
