//! One file of a growing run, and how far it has been read.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::stamp::Stamp;
use crate::games::{GameRecord, NotesReader};
use crate::run::recorded::{Mark, RecordedPairs};
use crate::{Manifest, MergeError, RunError, RunFiles};

pub(super) struct Part {
    pub(super) path: PathBuf,
    pub(super) manifest: Manifest,
    /// Of the games and of the manifest, before the last reading.
    pub(super) stamps: [Option<Stamp>; 2],
}

/// Where the reading of a part goes on.
#[derive(Default)]
pub(super) struct Bookmark {
    /// The last pair that was read, and its place. A file that still has it there is the same file.
    pub(super) last: Option<(Mark, Vec<GameRecord>)>,
    pub(super) notes: Option<NotesReader>,
}

impl Part {
    pub(super) fn open(path: &Path) -> Result<Self, RunError> {
        let stamps = stamps(path);
        Ok(Self { path: path.to_owned(), manifest: manifest_of(path, stamps)?, stamps })
    }

    /// Whether either file has been written to since the last look.
    pub(super) fn has_changed(&self) -> bool {
        stamps(&self.path) != self.stamps
    }

    /// Takes in a longer plan. False if the manifest has changed in any other way.
    pub(super) fn look_again(&mut self) -> Result<bool, RunError> {
        let now = stamps(&self.path);
        if now[0].is_none() || now[1] != self.stamps[1] {
            let manifest = manifest_of(&self.path, now)?;
            self.manifest.rounds = self.manifest.rounds.max(manifest.rounds);
            if self.manifest != manifest {
                return Ok(false);
            }
        }
        self.stamps = now;
        Ok(true)
    }

    /// The pairs after the bookmark, or `None` if the file has been written anew.
    pub(super) fn pairs_after(
        &self,
        bookmark: &mut Bookmark,
    ) -> Result<Option<RecordedPairs<'_, File>>, RunError> {
        bookmark.notes.iter_mut().try_for_each(NotesReader::look_again)?;
        let Some((mark, last)) = &bookmark.last else {
            return self.pairs_from(Mark::default()).map(Some);
        };
        let mut pairs = self.pairs_from(*mark)?;
        Ok(pairs.next_pair().is_ok_and(|pair| pair.as_ref() == Some(last)).then_some(pairs))
    }

    pub(super) fn pairs_from(&self, mark: Mark) -> Result<RecordedPairs<'_, File>, RunError> {
        require_plain(&self.path, Stamp::of(&self.path))?;
        RecordedPairs::open_at(&self.path, &self.manifest, mark)
    }

    /// A reader of its move notes, if it has any.
    pub(super) fn notes(&self) -> Option<NotesReader> {
        Stamp::of(&RunFiles::of(&self.path).notes)?;
        NotesReader::beside(&self.path).ok()
    }
}

impl Bookmark {
    /// The pairs that have been read.
    pub(super) fn pairs(&self) -> u64 {
        self.last.as_ref().map_or(0, |(mark, _)| mark.pairs + 1)
    }
}

fn stamps(games: &Path) -> [Option<Stamp>; 2] {
    [Stamp::of(games), Stamp::of(&RunFiles::of(games).manifest)]
}

fn require_plain(path: &Path, stamp: Option<Stamp>) -> Result<(), RunError> {
    stamp.map(drop).ok_or_else(|| RunError::reading(path)(ErrorKind::NotFound.into()))
}

fn manifest_of(path: &Path, [games, manifest]: [Option<Stamp>; 2]) -> Result<Manifest, RunError> {
    require_plain(path, games)?;
    let found = manifest.map(|_| Manifest::beside(path)).transpose()?.flatten();
    let (path, manifest) = (path.to_owned(), RunFiles::of(path).manifest);
    Ok(found.ok_or(MergeError::NoManifest { path, manifest })?)
}
