//! The runs, tunings and studies under a path, followed while other processes play them.
//!
//! Nothing is read until somebody looks, and then only what is new.

mod index;
mod item;
mod llr_path;
mod pace;
mod run;
mod tuning;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use kingrace_arena::Manifest;
use kingrace_arena::growing::{Found, FoundRun};
use kingrace_arena::stats::FaultLimit;
use kingrace_tuner::Snapshot;

use crate::StudyError;
pub use index::{Index, IndexedGame};
pub use item::{Item, Kind};
pub use pace::Phase;
pub use run::{RunFigures, WatchedRun};
pub use tuning::WatchedTuning;

/// Work that watching repeats is followed by a rest of so many times its length, which leaves the
/// machine to the runs.
pub const REST_FACTOR: u32 = 100;
const LONGEST_REST_FROM_SEARCHING: Duration = Duration::from_secs(30);
/// A search that is quicker than this is made at every look.
const QUICK_SEARCH: Duration = Duration::from_millis(10);

pub struct Watch {
    root: PathBuf,
    max_faults: FaultLimit,
    runs: BTreeMap<PathBuf, WatchedRun>,
    tunings: BTreeMap<PathBuf, WatchedTuning>,
    studies: BTreeSet<PathBuf>,
    next_search: Instant,
}

impl Watch {
    /// Of a games file, a tuning's output, or a folder.
    pub fn new(path: &Path, max_faults: FaultLimit) -> Result<Self, StudyError> {
        let refusal = |problem: &str| StudyError::Setting(format!("{}: {problem}", path.display()));
        let root = Snapshot::folder_of(path).as_deref().unwrap_or(path).canonicalize().map_err(
            |error| {
                refusal(&format!(
                    "{error}; start the run first, or name the folder that it will write to"
                ))
            },
        )?;
        if !root.is_dir() && (!root.is_file() || Manifest::beside(&root)?.is_none()) {
            return Err(refusal(
                "this is no run, as it has no manifest; name a run's games file, a tuning's output \
                 or a folder, or read other games with `kingrace report`",
            ));
        }
        let (runs, tunings, studies) = Default::default();
        Ok(Self { root, max_faults, runs, tunings, studies, next_search: Instant::now() })
    }

    /// Reads what is new in the item with this ID, or in all, for about as long as `time`.
    pub fn read(&mut self, id: Option<&str>, time: Duration) {
        self.search();
        let Some(path) = self.path_of(id) else { return };
        let until = Instant::now() + time;
        for (name, run) in self.runs.iter_mut().filter(|it| it.0.starts_with(&path)) {
            run.read(until);
            (*name == path).then(|| run.explain(until));
        }
        for (folder, tuning) in self.tunings.iter_mut().filter(|it| it.0.starts_with(&path)) {
            tuning.read(folder);
        }
    }

    /// The item with this ID, or all that is watched, with the figures of what has been read.
    pub fn item(&mut self, id: Option<&str>) -> Option<Item<'_>> {
        let path = self.path_of(id)?;
        let runs = self.runs.iter_mut().filter(|it| it.0.starts_with(&path));
        runs.filter_map(|it| it.1.figures.as_mut()).for_each(RunFigures::count);
        Some(self.item_at(&path))
    }

    /// The name and the games of the run with this ID, read for up to `time`.
    pub fn games(&mut self, id: &str, time: Duration) -> Option<(String, &RunFigures)> {
        self.search();
        let path = self.path_of(Some(id))?;
        let name = self.name_of(&path);
        let run = self.runs.get_mut(&path)?;
        run.read(Instant::now() + time);
        Some((name, run.figures.as_ref()?))
    }

    /// Finds what has come and gone.
    fn search(&mut self) {
        let started = Instant::now();
        if started < self.next_search {
            return;
        }
        let Found { runs, folders } = Found::at(&self.root);
        self.studies = runs.iter().filter_map(|run| self.study_of(run)).collect();
        let mut known = std::mem::take(&mut self.runs);
        for FoundRun { name, files, .. } in runs {
            let run = known.remove(&name).filter(|run| run.files == files);
            self.runs.insert(name, run.unwrap_or_else(|| WatchedRun::new(files, self.max_faults)));
        }
        let mut known = std::mem::take(&mut self.tunings);
        let tunings = folders.into_iter().filter(|it| Snapshot::folder_of(it).as_ref() == Some(it));
        self.tunings =
            tunings.map(|it| (it.clone(), known.remove(&it).unwrap_or_default())).collect();
        let rest = started.elapsed().saturating_sub(QUICK_SEARCH) * REST_FACTOR;
        self.next_search = started + rest.min(LONGEST_REST_FROM_SEARCHING);
    }

    /// A study keeps its runs in `games`, under the names that their settings give.
    fn study_of(&self, run: &FoundRun) -> Option<PathBuf> {
        let games = run.name.parent().filter(|it| it.ends_with("games") && run.has_default_name)?;
        games.parent().filter(|it| it.starts_with(&self.root)).map(Path::to_owned)
    }

    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.runs.keys().chain(self.tunings.keys()).chain(&self.studies)
    }

    fn path_of(&self, id: Option<&str>) -> Option<PathBuf> {
        if let Some(id) = id {
            return self.paths().find(|path| self.id_of(path) == id).cloned();
        }
        // A folder that holds one run's shards and nothing else stands for that run.
        match Vec::from_iter(self.paths())[..] {
            [only] if self.runs.get(only).is_some_and(|it| !it.files.contains(only)) => {
                Some(only.clone())
            }
            _ => Some(self.root.clone()),
        }
    }

    fn id_of(&self, path: &Path) -> String {
        let mut digest = fnv::FnvHasher::default();
        digest.write(path.strip_prefix(&self.root).unwrap_or(path).as_os_str().as_encoded_bytes());
        format!("{:016x}", digest.finish())
    }

    fn name_of(&self, path: &Path) -> String {
        let above = self.root.parent().unwrap_or(&self.root);
        path.strip_prefix(above).unwrap_or(path).display().to_string()
    }

    fn item_at(&self, path: &Path) -> Item<'_> {
        let is_job = |it: &Path| self.tunings.contains_key(it) || self.studies.contains(it);
        let is_part = |part: &&PathBuf| {
            let mut above = part.ancestors().skip(1);
            above.find(|&it| it == path || is_job(it)) == Some(path)
        };
        let parts = self.paths().filter(is_part).map(|part| self.item_at(part));
        let mut parts: Vec<_> =
            if self.runs.contains_key(path) { Vec::new() } else { parts.collect() };
        parts.sort_by_cached_key(|part| Reverse(part.modified()));
        let kind = match (self.runs.get(path), self.tunings.get(path)) {
            (Some(run), _) => Kind::Run(run),
            (_, Some(tuning)) => Kind::Tuning(tuning),
            _ if self.studies.contains(path) => Kind::Study(item::current_page(path, &parts)),
            _ => Kind::Folder,
        };
        Item { id: self.id_of(path), name: self.name_of(path), kind, parts }
    }
}
