//! Every run under a folder: one rating list over all versions, and the tests with their verdicts.
//!
//! A version is known by its fingerprint, so yesterday's `dev` and today's `base` can be one.

use std::path::{Path, PathBuf};

use kingrace_arena::Revision;
use kingrace_arena::count::{Accumulator, RunFacts};
use kingrace_arena::recorded::{ReadError, Recorded, Source};
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::recorded::{Counting, no_such_player, rated_games};
use crate::summary::Summary;

pub struct History {
    /// Of all the games, by version.
    pub summary: Summary,
    /// The oldest first, here and below.
    pub versions: Vec<Version>,
    pub runs: Vec<PastRun>,
}

#[derive(Serialize)]
pub struct Version {
    /// Its commit or else its first label, with a mark if other versions had that too.
    #[serde(rename = "player")]
    pub name: String,
    pub fingerprint: String,
    pub labels: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<Revision>,
    /// The date of its first run that has one.
    pub first_played: Option<String>,
}

pub struct PastRun {
    /// From the folder.
    pub file: PathBuf,
    /// The day in UTC on which it began, such as `2026-03-01`, if that was recorded.
    pub date: Option<String>,
    /// The names of its players' versions.
    pub players: Vec<String>,
    pub summary: Summary,
}

impl History {
    /// Of the files of `folder`. The first player of `counting` is rated 0, or else the oldest.
    pub fn of(
        recorded: &Recorded,
        folder: &Path,
        counting: &Counting,
        warn: &mut dyn FnMut(String),
    ) -> Result<Self, ReadError> {
        let versions = named(recorded);
        let anchor = counting.first_player.as_ref().map(|label| anchor(label, &versions, warn));
        let players =
            anchor.iter().cloned().chain(versions.iter().map(|it| it.name.clone())).collect();
        let max_faults = counting.max_faults;
        let facts = RunFacts { players, rates_two: true, max_faults, ..RunFacts::default() };
        let mut games = Accumulator::new(facts);
        let mut rated = rated_games(recorded);
        let mut runs: Vec<_> =
            recorded.sources.iter().map(|it| Accumulator::new(counting.facts_of(it))).collect();
        let left_out = recorded.read_with_copies(warn, |mut record, place| {
            counting.add(&mut runs[place.number], &record, place)?;
            for label in [&mut record.white, &mut record.black] {
                place.source.version_of(label).inspect(|&it| label.clone_from(&versions[it].name));
            }
            if place.is_copy {
                return Ok(());
            }
            counting.add_if_rated(&mut rated, &record, place)?;
            counting.add(&mut games, &record, place)
        })?;
        games.facts_mut().left_out = left_out;
        if games.labels().is_empty() && versions.is_empty() {
            return Err(ReadError::NoGames { path: folder.to_owned() });
        } else if let Some(anchor) = anchor.filter(|it| !games.labels().contains(it)) {
            return Err(no_such_player(&anchor, games.labels()));
        }
        let runs = recorded.sources.iter().zip(runs).filter_map(|(source, games)| {
            let summary = Summary::of_games(games.finish());
            let players = match &source.manifest {
                Some(_) if source.is_pgn() => return None,
                Some(_) => source.versions.iter().map(|&it| versions[it].name.clone()).collect(),
                None => Some(summary.labels.clone()).filter(|labels| !labels.is_empty())?,
            };
            let file = source.path.strip_prefix(folder).unwrap_or(&source.path).to_owned();
            Some(PastRun { file, date: date(source), players, summary })
        });
        let summary = Summary::of_files(games.finish(), rated);
        Ok(Self { summary, runs: runs.collect(), versions })
    }
}

fn named(recorded: &Recorded) -> Vec<Version> {
    let named = recorded.versions.iter().enumerate().map(|(number, version)| {
        let (labels, fingerprint) = (version.labels.clone(), version.fingerprint.clone());
        let revision = version.revision.clone();
        let name = revision.as_ref().map_or(labels[0].clone(), Revision::name);
        let bearers = recorded.versions.iter().filter(|it| {
            it.revision.as_ref().map_or(it.labels.contains(&name), |own| own.name() == name)
        });
        let mark =
            if bearers.count() > 1 { format!("@{}", &fingerprint[..6]) } else { String::new() };
        let runs = recorded.sources.iter().filter(|it| it.versions.contains(&number));
        let first_played = runs.filter_map(date).min();
        Version { name: name + &mark, fingerprint, labels, revision, first_played }
    });
    named.collect()
}

fn date(source: &Source) -> Option<String> {
    let time = humantime::format_rfc3339_seconds(source.started()?).to_string();
    Some(time.split_once('T')?.0.to_owned())
}

/// The name of the oldest version that has had this label, or has this commit.
fn anchor(label: &String, versions: &[Version], warn: &mut dyn FnMut(String)) -> String {
    let is_commit =
        |it: &Revision| label.len() >= 4 && !it.uncommitted && it.commit.starts_with(label);
    let mut bearers = versions.iter().filter(|it| {
        it.name == *label
            || it.labels.contains(label)
            || it.revision.as_ref().is_some_and(is_commit)
    });
    let oldest = bearers.next().map_or(label, |version| &version.name);
    if bearers.next().is_some() {
        warn(format!("several versions were called {label:?}; the oldest, {oldest}, is rated 0"));
    }
    oldest.clone()
}

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let run = |run: &PastRun| {
            let only = run.summary.pairings.first().filter(|_| run.players.len() == 2);
            json!({
                "games_file": run.file.to_string_lossy(),
                "date": run.date,
                "players": run.players,
                "games": run.summary.games,
                "pairing": only,
                "sprt": run.summary.test,
            })
        };
        let mut all = json!(self.summary);
        all["versions"] = json!(self.versions);
        all["runs"] = self.runs.iter().map(run).collect();
        all.serialize(serializer)
    }
}
