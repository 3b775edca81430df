//! What a page can be about: a run, a tuning, a study or a folder, each with its parts.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use kingrace_arena::growing::Stamp;

use super::pace::Phase;
use super::run::{RunFigures, WatchedRun};
use super::tuning::WatchedTuning;

/// The pages that `balance` and `reproduce` write.
const STUDY_PAGES: [&str; 2] = ["index.html", "report.html"];
const MAX_PAGE_BYTES: u64 = 16 << 20;

pub struct Item<'a> {
    /// Its name in an address. It lasts as long as its path does.
    pub id: String,
    /// Its path, from the watched one's last name on.
    pub name: String,
    pub kind: Kind<'a>,
    /// The one that was last written to comes first.
    pub parts: Vec<Item<'a>>,
}

pub enum Kind<'a> {
    Run(&'a WatchedRun),
    Tuning(&'a WatchedTuning),
    /// With the page that it has written, unless it has played since.
    Study(Option<PathBuf>),
    Folder,
}

impl<'a> Item<'a> {
    pub fn figures(&self) -> Option<&'a RunFigures> {
        let Kind::Run(run) = self.kind else { return None };
        run.figures.as_ref()
    }

    pub fn problem(&self) -> Option<&'a str> {
        match self.kind {
            Kind::Run(run) => run.problem.as_deref(),
            Kind::Tuning(tuning) => tuning.problem.as_deref(),
            _ => None,
        }
    }

    pub fn phase(&self, now: SystemTime) -> Phase {
        let parts = self.parts.iter().map(|part| part.phase(now));
        match self.kind {
            Kind::Run(run) => run.phase(now),
            // Earlier runs in its folder may have been given up.
            Kind::Tuning(tuning) => liveliest(parts.take(1).chain([tuning.phase(now)])),
            Kind::Study(Some(_)) => Phase::Finished,
            Kind::Folder if !self.parts.is_empty() => liveliest(parts),
            // A study does not store its plan, so only its report shows that it is over.
            Kind::Study(None) | Kind::Folder => {
                let silence = self.modified().and_then(|at| now.duration_since(at).ok());
                liveliest(parts.chain([Phase::Silent(silence.unwrap_or_default())]))
            }
        }
    }

    /// The time that it needs yet. A study's cannot be known.
    pub fn time_left(&self) -> Option<Duration> {
        match self.kind {
            Kind::Run(_) => self.figures()?.time_left(),
            Kind::Tuning(tuning) => tuning.time_left().or_else(|| self.gate()?.time_left()),
            _ => None,
        }
    }

    /// The test that a tuning is playing, or that gave it its verdict. Its folder may also hold
    /// those of earlier results.
    pub fn gate(&self) -> Option<&'a RunFigures> {
        let Kind::Tuning(tuning) = self.kind else { return None };
        let snapshot = tuning.snapshot.as_ref()?;
        let mut runs = self.parts.iter().filter_map(Item::figures);
        runs.find(|it| it.run.test().is_some()).filter(|gate| match gate.run.end() {
            Some(_) => snapshot.has_verdict_after(gate.summary.games / 2),
            None => gate.run.modified() >= Some(snapshot.saved),
        })
    }

    /// The page of a finished study.
    pub fn stored_page(&self) -> Option<String> {
        let (Kind::Study(Some(path)), mut page) = (&self.kind, String::new()) else { return None };
        File::open(path).ok()?.take(MAX_PAGE_BYTES).read_to_string(&mut page).ok()?;
        Some(page)
    }

    pub(super) fn modified(&self) -> Option<SystemTime> {
        let own = match self.kind {
            Kind::Tuning(tuning) => tuning.snapshot.as_ref().map(|it| it.saved),
            _ => self.figures().and_then(|it| it.run.modified()),
        };
        self.parts.iter().map(Item::modified).chain([own]).max().flatten()
    }
}

/// The page in a study's `folder`, if it was written after all its `parts`.
pub(super) fn current_page(folder: &Path, parts: &[Item<'_>]) -> Option<PathBuf> {
    let played = parts.iter().filter_map(Item::figures).map(|it| it.run.modified()).max()??;
    let mut pages = STUDY_PAGES.iter().map(|name| folder.join(name));
    let is_read = |part: &Item<'_>| part.phase(played) != Phase::Reading;
    pages.find(|it| {
        Stamp::of(it).is_some_and(|it| it.modified >= played) && parts.iter().all(is_read)
    })
}

fn liveliest(phases: impl Iterator<Item = Phase>) -> Phase {
    let rank = |phase: &Phase| match *phase {
        Phase::Reading => (0, Duration::ZERO),
        Phase::Running => (1, Duration::ZERO),
        Phase::Silent(silence) => (2, silence),
        Phase::Finished => (3, Duration::ZERO),
    };
    phases.min_by_key(rank).unwrap_or(Phase::Finished)
}
