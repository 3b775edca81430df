//! The summary of recorded games.

mod labels;

use kingrace_arena::count::{Accumulator, RunFacts};
use kingrace_arena::games::GameRecord;
use kingrace_arena::messages::listed;
use kingrace_arena::recorded::{Place, ReadError, Recorded, Source};
use kingrace_arena::stats::{FaultLimit, Sprt};

use crate::summary::Summary;
use labels::Renaming;

/// How recorded games are to be summed up.
#[derive(Clone, Debug, Default)]
pub struct Counting {
    /// The player to put first: the tested one, and the one that ratings are fixed to.
    pub first_player: Option<String>,
    /// A test to make instead of the manifest's.
    pub sprt: Option<Sprt>,
    /// The share of its games that a player may forfeit.
    pub max_faults: FaultLimit,
    /// Whether one label is one player even where the manifests say otherwise.
    pub pool: bool,
    /// Whether games without a manifest are independent even where they share their start.
    pub independent: bool,
}

impl Counting {
    /// Reads every file once, and shows each game as it is counted, with what is known of them all
    /// and where it stands.
    pub fn summary(
        &self,
        recorded: &Recorded,
        warn: &mut dyn FnMut(String),
        show: &mut dyn FnMut(&GameRecord, &RunFacts, Place<'_>),
    ) -> Result<Summary, ReadError> {
        let renamings = labels::tell_apart(recorded, self.pool, warn);
        let mut games = Accumulator::new(self.facts(recorded, &renamings));
        let mut rated = rated_games(recorded);
        let mut held = vec![0; recorded.sources.len()];
        let left_out = recorded.read_with_copies(warn, |mut record, place| {
            held[place.number] += 1;
            if place.is_copy {
                return Ok(());
            }
            rename(&mut record.white, &renamings[place.number]);
            rename(&mut record.black, &renamings[place.number]);
            show(&record, games.facts_mut(), place);
            self.add_if_rated(&mut rated, &record, place)?;
            self.add(&mut games, &record, place)
        })?;
        games.facts_mut().left_out = left_out;
        for (Source { path, manifest, .. }, held) in recorded.sources.iter().zip(held) {
            // A test plans no number of games, and its verdict shows whether it is over.
            let fixed_length = manifest.as_ref().filter(|it| it.sprt().is_none());
            let planned = fixed_length.map_or(0, |it| it.planned_games());
            if planned > held {
                games.facts_mut().missing_games += planned - held;
                let path = path.display();
                warn(format!(
                    "{path} holds {held} of the {planned} games that its manifest planned"
                ));
            }
        }
        // A run that has just begun has a manifest and no games, and that is worth a report.
        if games.labels().is_empty() && games.facts_mut().seed.is_none() {
            let path = recorded.sources.first().map(|source| source.path.clone());
            return Err(ReadError::NoGames { path: path.unwrap_or_default() });
        }
        if let Some(label) = self.first_player.as_ref().filter(|&it| !games.labels().contains(it)) {
            return Err(no_such_player(label, games.labels()));
        }
        labels::warn_of_misspellings(games.labels(), warn);
        Ok(Summary::of_files(games.finish(), rated))
    }

    pub(crate) fn add(
        &self,
        games: &mut Accumulator,
        record: &GameRecord,
        place: Place<'_>,
    ) -> Result<(), ReadError> {
        let rng_key = match &place.source.manifest {
            Some(manifest) => manifest.is_from_one_start().then(|| manifest.seed()),
            None => self.independent.then_some(u64::MAX - place.number as u64),
        };
        games.set_source(place.number, rng_key, place.source.is_test());
        games.add(record).map_err(|error| place.error(error))
    }

    pub(crate) fn add_if_rated(
        &self,
        rated: &mut Option<Accumulator>,
        record: &GameRecord,
        place: Place<'_>,
    ) -> Result<(), ReadError> {
        match rated {
            Some(rated) if !place.source.is_test() => self.add(rated, record, place),
            _ => Ok(()),
        }
    }

    /// What is known of one file by itself.
    pub(crate) fn facts_of(&self, source: &Source) -> RunFacts {
        let unknown = || RunFacts { one_start: self.independent, ..RunFacts::default() };
        RunFacts {
            max_faults: self.max_faults,
            ..source.manifest.as_ref().map_or_else(unknown, RunFacts::from)
        }
    }

    fn facts(&self, recorded: &Recorded, renamings: &[Renaming]) -> RunFacts {
        let all = recorded.sources.iter().zip(renamings).map(|(source, renaming)| {
            let mut facts = self.facts_of(source);
            facts.players.iter_mut().for_each(|label| rename(label, renaming));
            facts
        });
        let mut facts = all.reduce(RunFacts::in_common).unwrap_or_default();
        facts.variant = recorded.variant.or(facts.variant);
        facts.max_faults = self.max_faults;
        if let Some(label) = &self.first_player {
            // The run's test is about the run's first player.
            facts.sprt = facts.sprt.filter(|_| facts.players.first() == Some(label));
            facts.players.insert(0, label.clone());
        }
        if self.sprt.is_some() {
            (facts.sprt, facts.test_awaits_merge) = (self.sprt, false);
        }
        facts
    }
}

/// If some file is an SPRT, the other files' games are counted apart too: they alone decide places.
pub(crate) fn rated_games(recorded: &Recorded) -> Option<Accumulator> {
    recorded.sources.iter().any(Source::is_test).then(|| Accumulator::new(RunFacts::default()))
}

pub(crate) fn no_such_player(label: &str, players: &[String]) -> ReadError {
    let players: Vec<String> = players.iter().map(|it| format!("{it:?}")).collect();
    ReadError::NoSuchPlayer { label: label.to_owned(), players: listed(&players) }
}

fn rename(label: &mut String, renaming: &Renaming) {
    if let Some(new) = renaming.get(label) {
        label.clone_from(new);
    }
}
