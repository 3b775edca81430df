//! Finds the runs under a path, and the files that each is written to.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::stamp::Stamp;
use crate::{Manifest, RunFiles};

/// The files of one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundRun {
    /// Its games file. Shards go by a name that their settings give, in the first one's folder.
    pub name: PathBuf,
    /// Its games file and any shards of it on a cluster, or else its shards.
    pub files: Vec<PathBuf>,
    /// Whether its first file has the name that its settings give.
    pub has_default_name: bool,
}

/// What a path holds. No link is followed.
#[derive(Debug, Default)]
pub struct Found {
    pub runs: Vec<FoundRun>,
    /// The folders, each before those inside it.
    pub folders: Vec<PathBuf>,
}

impl Found {
    /// The run of a games file, or all that is under a folder.
    pub fn at(path: &Path) -> Self {
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !(name.starts_with('.') || name.ends_with(".shards"))
        };
        let (mut found, mut splits) = (Self::default(), Vec::<Vec<(PathBuf, Manifest)>>::new());
        let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_wanted);
        for entry in entries.flatten() {
            if entry.file_type().is_dir() {
                found.folders.push(entry.into_path());
                continue;
            }
            let (is_named, games) = (entry.depth() == 0, entry.into_path());
            if !has_manifest(&games) {
                continue;
            }
            // A damaged manifest is reported when its run is opened.
            match Manifest::beside(&games).ok().flatten() {
                Some(shard) if shard.shard.is_some() && !is_named => {
                    match splits.iter_mut().find(|split| lacks(split, &shard)) {
                        Some(split) => split.push((games, shard)),
                        None => splits.push(vec![(games, shard)]),
                    }
                }
                manifest => {
                    let mut files = vec![games.clone()];
                    files.extend(manifest.iter().flat_map(|it| shards_ahead(&games, it)));
                    let has_default_name = manifest.is_some_and(|it| is_default_name(&games, &it));
                    found.runs.push(FoundRun { name: games, files, has_default_name });
                }
            }
        }
        splits.into_iter().for_each(|split| found.add_split(split));
        found
    }

    fn add_split(&mut self, split: Vec<(PathBuf, Manifest)>) {
        let (first, manifest) = &split[0];
        let whole = manifest.for_shard(None).default_path();
        let (stem, count) = (whole.file_stem().unwrap_or_default(), manifest.share().count());
        let name = first.with_file_name(format!("{}, in {count} shards", stem.display()));
        let is_taken = self.runs.iter().any(|run| run.name == name);
        let name = if is_taken { first.clone() } else { name };
        let has_default_name = is_default_name(first, manifest);
        let files = split.into_iter().map(|it| it.0).collect();
        self.runs.push(FoundRun { name, files, has_default_name });
    }
}

fn has_manifest(games: &Path) -> bool {
    Stamp::of(&RunFiles::of(games).manifest).is_some() && Stamp::of(games).is_some()
}

fn is_default_name(games: &Path, manifest: &Manifest) -> bool {
    games.file_name() == manifest.default_path().file_name()
}

fn are_one_run(one: &Manifest, other: &Manifest) -> bool {
    one.identity == other.identity && one.differences("", other, "").is_empty()
}

/// Whether `shard` is one of those that `split` is still without.
fn lacks(split: &[(PathBuf, Manifest)], shard: &Manifest) -> bool {
    let first = &split[0].1;
    first.share().count() == shard.share().count()
        && are_one_run(first, shard)
        && split.iter().all(|(_, held)| held.share() != shard.share())
}

/// The shards that Slurm's tasks write, which go on when the command that merges them is killed.
/// Games that do not repeat count only once they are merged, as the run may yet play others.
fn shards_ahead(games: &Path, whole: &Manifest) -> Vec<PathBuf> {
    let folder = games.with_added_extension("shards");
    if !whole.is_repeatable() || whole.shard.is_some() {
        return Vec::new();
    }
    let is_its_shard = |path: &PathBuf| {
        has_manifest(path)
            && Manifest::beside(path)
                .is_ok_and(|it| it.is_some_and(|it| it.is_repeatable() && are_one_run(whole, &it)))
    };
    let entries = WalkDir::new(folder).follow_root_links(false).min_depth(1).max_depth(1);
    let entries = entries.sort_by_file_name().into_iter().flatten();
    entries.map(DirEntry::into_path).filter(is_its_shard).collect()
}
