//! The files that some paths name, each with its manifest.

use std::collections::HashSet;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use kingrace_openings::{is_named_pgn, read_unpacked};
use kingrace_rules::Variant;
use kingrace_rules::pgn::{PgnGame, PgnReader};
use walkdir::{DirEntry, WalkDir};

use super::error::ReadError;
use crate::messages::listed;
use crate::{Manifest, RunFiles};

/// One file of games.
#[derive(Debug)]
pub struct Source {
    /// Where it lies.
    pub path: PathBuf,
    /// That of its run. A PGN has one if its run's games file is read too.
    pub manifest: Option<Manifest>,
    /// The version of each of the manifest's players, by its place in [`Recorded::versions`](super::Recorded::versions).
    pub versions: Vec<usize>,
    /// Whether it was found in a folder, rather than named.
    pub(super) is_found: bool,
}

impl Source {
    /// Whether it is PGN.
    pub fn is_pgn(&self) -> bool {
        is_named_pgn(&self.path)
    }

    /// Whether its games are those of an SPRT.
    pub fn is_test(&self) -> bool {
        self.manifest.as_ref().is_some_and(|manifest| manifest.sprt().is_some())
    }

    /// When its run began, if that was recorded.
    pub fn started(&self) -> Option<SystemTime> {
        let nanoseconds = RunFiles::of(&self.path).start_time()?.try_into().ok()?;
        UNIX_EPOCH.checked_add(Duration::from_nanos(nanoseconds))
    }

    /// The version that played under `label`, if the manifest says.
    pub fn version_of(&self, label: &str) -> Option<usize> {
        Some(self.versions[self.manifest.as_ref()?.place_of(label)?])
    }

    /// The variant that its manifest or its first game says.
    pub(super) fn variant(&self) -> Option<Variant> {
        self.manifest
            .as_ref()
            .map(Manifest::variant)
            .or_else(|| self.first_game()?.variant().ok()?)
    }

    fn first_game(&self) -> Option<PgnGame> {
        let first = |text: &mut dyn Read| PgnReader::new(BufReader::new(text)).next()?.ok();
        (self.is_pgn() && self.path.is_file()).then(|| read_unpacked(&self.path, first).ok()?)?
    }

    fn at(path: PathBuf, is_found: bool) -> Result<Self, ReadError> {
        let manifest = if is_named_pgn(&path) { None } else { Manifest::beside(&path)? };
        Ok(Self { path, manifest, versions: Vec::new(), is_found })
    }
}

/// The files in the order given, with those of a folder from its oldest run on.
pub(super) fn find(
    paths: &[PathBuf],
    warn: &mut dyn FnMut(String),
) -> Result<Vec<Source>, ReadError> {
    let mut sources = Vec::new();
    for path in paths {
        match path.is_dir() {
            true => sources.extend(in_folder(path, warn)?),
            false => sources.push(Source::at(path.clone(), false)?),
        }
    }
    let mut seen = HashSet::new();
    if let Some(twice) =
        sources.iter().find(|it| it.path.canonicalize().is_ok_and(|real| !seen.insert(real)))
    {
        return Err(ReadError::Twice { path: twice.path.clone() });
    }
    let runs: Vec<_> =
        sources.iter().filter_map(|it| it.manifest.clone()).map(|it| (it.event(), it)).collect();
    for source in sources.iter_mut().filter(|it| it.is_pgn() && !runs.is_empty()) {
        let event = source.first_game().and_then(|game| game.tag("Event").map(str::to_owned));
        source.manifest =
            runs.iter().find(|run| event.as_ref() == Some(&run.0)).map(|run| run.1.clone());
    }
    Ok(sources)
}

fn in_folder(folder: &Path, warn: &mut dyn FnMut(String)) -> Result<Vec<Source>, ReadError> {
    // The shards of a run on a cluster are in its games file, and hidden files are no games.
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name.ends_with(".shards"))
    };
    let (mut sources, mut others) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        match entry.map(DirEntry::into_path) {
            Ok(path) if path.is_file() => {
                let is_csv = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("csv"));
                if is_csv || is_named_pgn(&path) || matches!(Manifest::beside(&path), Ok(Some(_))) {
                    sources.push(Source::at(path, true)?);
                } else {
                    others.push(path);
                }
            }
            Ok(_) => {}
            Err(error) => warn(format!("{error}. It is skipped")),
        }
    }
    let companions: HashSet<_> =
        sources.iter().flat_map(|it| RunFiles::of(&it.path).all()).collect();
    let others = others.iter().filter(|path| !companions.contains(*path));
    let names: Vec<String> = others.map(|path| path.display().to_string()).collect();
    if !names.is_empty() {
        warn(format!("skipped, as no games files: {}", listed(&names)));
    }
    let age = |it: &Source| {
        (it.manifest.is_none(), RunFiles::of(&it.path).start_time(), predecessors(it, &sources))
    };
    let ages: Vec<_> = sources.iter().map(age).collect();
    let mut dated: Vec<_> = ages.into_iter().zip(sources).collect();
    dated.sort_by_key(|(age, _)| *age);
    Ok(dated.into_iter().map(|(_, source)| source).collect())
}

/// How long a chain of runs leads to this one, each of which tested the next one's opponent. It
/// orders the runs that have no start time.
fn predecessors(source: &Source, all: &[Source]) -> usize {
    let earlier = |later: &&Manifest| {
        let tested_it = |run: &&Manifest| Some(run.player(0)) == later.players().nth(1);
        all.iter().filter_map(|it| it.manifest.as_ref()).find(tested_it)
    };
    let undated =
        source.manifest.as_ref().filter(|_| RunFiles::of(&source.path).start_time().is_none());
    std::iter::successors(undated, earlier).take(all.len()).count()
}
