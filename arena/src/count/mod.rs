//! Turns games, one at a time, into samples.
//!
//! Each game is kept as an [`Entry`] of 40 bytes. At the end the entries are sorted to find pairs,
//! shared openings and repeats, so the games may come in any order and from several files.

mod entry;
mod facts;
mod forfeits;
mod openings;
mod pairings;
mod rated;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::games::GameRecord;
use crate::stats::RatingGames;

pub use facts::RunFacts;
pub use forfeits::ForfeitCount;
pub use openings::OpeningCount;
pub use pairings::{PairingCount, ScoredPair};

use entry::Entry;

/// More games or players than a report can hold.
#[derive(Debug, thiserror::Error)]
#[error("a report holds at most {limit} {what}; split the games over several reports")]
pub struct CountError {
    what: &'static str,
    limit: u64,
}

/// Collects games to be counted.
#[derive(Clone, Debug, Default)]
pub struct Accumulator {
    facts: RunFacts,
    labels: Vec<String>,
    players: HashMap<String, u16>,
    entries: Vec<Entry>,
    source: u16,
    /// For a source whose games from one start are independent: what tells its randomness from others'.
    rng_key: Option<u64>,
    /// The sources that are tests.
    tests: BTreeSet<u16>,
    has_moves: bool,
    has_pair_numbers: bool,
    terminations: BTreeMap<&'static str, u64>,
}

/// All that was counted. Players are numbered by their place in `labels`.
pub struct Counts {
    pub facts: RunFacts,
    pub labels: Vec<String>,
    pub pairings: Vec<PairingCount>,
    /// For three players or more.
    pub rated: Option<RatingGames>,
    pub openings: OpeningCount,
    pub has_moves: bool,
    pub terminations: BTreeMap<&'static str, u64>,
    pub forfeits: BTreeMap<usize, ForfeitCount>,
}

impl Accumulator {
    /// No games yet.
    pub fn new(facts: RunFacts) -> Self {
        Self { rng_key: facts.seed.filter(|_| facts.one_start), facts, ..Self::default() }
    }

    /// For the facts that are known only once the games are over.
    pub fn facts_mut(&mut self) -> &mut RunFacts {
        &mut self.facts
    }

    /// The players so far.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The games that follow come from the file with this number, which numbers its pairs and
    /// openings anew.
    ///
    /// With an `rng_key`, such as a seed, they are independent though they share their start, and
    /// games with the same key and pair number are one sample. The games of a test are not rated.
    pub fn set_source(&mut self, number: usize, rng_key: Option<u64>, is_test: bool) {
        (self.source, self.rng_key) = (number as u16, rng_key);
        self.tests.extend(is_test.then_some(self.source));
    }

    /// Adds a game.
    pub fn add(&mut self, game: &GameRecord) -> Result<(), CountError> {
        self.facts.variant = self.facts.variant.or(game.variant);
        let arrival = u32::try_from(self.entries.len() + 1)
            .map_err(|_| CountError { what: "games", limit: u32::MAX.into() })?;
        let players = [self.player(&game.white)?, self.player(&game.black)?];
        let entry = Entry::of(game, players, self.source, arrival);
        self.entries
            .push(self.rng_key.map_or(entry, |rng_key| entry.made_independent(rng_key, arrival)));
        self.facts.has_openings |= entry.opening.is_some();
        self.has_moves |= game.moves.is_some();
        self.has_pair_numbers |= game.pair.is_some();

        if let Some(ending) = game.ending {
            *self.terminations.entry(ending.termination()).or_default() += 1;
        }
        Ok(())
    }

    /// Finds the pairs, and the games that share an opening.
    pub fn finish(mut self) -> Counts {
        // Undoes a spreadsheet's sorting of the rows, which would change the path of an SPRT.
        self.entries.sort_unstable_by_key(|entry| (entry.source, entry.order, entry.content()));
        self.order_players();
        let forfeits = forfeits::count(&self.entries);
        self.entries.iter_mut().zip(0..).for_each(|(entry, order)| entry.order = order);
        let pairings = pairings::count(&mut self.entries, self.facts.sprt.is_some());
        let players = self.labels.len();
        let rated = (players > 2 || (players == 2 && self.facts.rates_two))
            .then(|| rated::count(&mut self.entries, players, &self.tests));
        self.facts.has_unrated_tests = rated.is_some() && !self.tests.is_empty();
        let openings = openings::count(self.entries);
        let Self { facts, labels, has_moves, terminations, .. } = self;
        Counts { facts, labels, pairings, rated, openings, has_moves, terminations, forfeits }
    }

    fn player(&mut self, label: &str) -> Result<u16, CountError> {
        if let Some(&player) = self.players.get(label) {
            return Ok(player);
        }
        let player = u16::try_from(self.labels.len())
            .map_err(|_| CountError { what: "players", limit: 1 << u16::BITS })?;
        self.labels.push(label.to_owned());
        self.players.insert(label.to_owned(), player);
        Ok(player)
    }

    /// Renumbers the players: first those that the facts name, then the rest as they appeared.
    /// A bare list of results among many has no first player, so there they go by name.
    fn order_players(&mut self) {
        let by_name = !self.has_pair_numbers && self.labels.len() > 2;
        let named = |label: &String| self.facts.players.iter().position(|named| named == label);
        let mut first_seen = vec![usize::MAX; self.labels.len()];
        for (place, player) in self.entries.iter().flat_map(|entry| entry.players).enumerate() {
            first_seen[usize::from(player)] = first_seen[usize::from(player)].min(place);
        }
        self.labels.sort_by_cached_key(|label| {
            let seen = first_seen[usize::from(self.players[label])];
            (named(label).unwrap_or(usize::MAX), by_name.then(|| label.clone()), seen)
        });
        let mut renumbered = vec![0; self.labels.len()];
        for (label, number) in self.labels.iter().zip(0..=u16::MAX) {
            renumbered[usize::from(self.players[label])] = number;
        }
        for entry in &mut self.entries {
            entry.players = entry.players.map(|player| renumbered[usize::from(player)]);
        }
    }
}
