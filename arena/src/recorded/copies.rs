//! Notices the pairs that two files hold: a shard and its merge, a run and its PGN, a copied file.
//!
//! Two independent games can go alike, move for move. So a pair is a copy only if it also has the
//! same seed, round and versions.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use super::sources::Source;
use crate::games::GameRecord;

#[derive(Default)]
pub(super) struct Copies {
    hasher: RandomState,
    /// The first source of each pair, and of each game whose pair is not whole, by their hashes.
    pairs: HashMap<u64, u32>,
    /// The same for the games of whole pairs.
    halves: HashMap<u64, u32>,
}

impl Copies {
    /// Whether an earlier source had each game of a `pair` of the source with this number.
    pub(super) fn find(
        &mut self,
        pair: &[(GameRecord, [u64; 2])],
        source: &Source,
        number: usize,
    ) -> [bool; 2] {
        let (Some(manifest), Some(place)) =
            (&source.manifest, pair.first().and_then(|it| it.0.pair))
        else {
            return [false; 2];
        };
        let hash = |(game, _): &(GameRecord, [u64; 2])| {
            let versions = [&game.white, &game.black].map(|label| source.version_of(label));
            let round = (manifest.seed(), manifest.round_of(place));
            self.hasher.hash_one((round, versions, &game.start_fen, &game.moves, game.result))
        };
        let (games, own) = ([pair.first(), pair.get(1)].map(|game| game.map(hash)), number as u32);
        let whole = games.iter().flatten().fold(0, |sum, &game| u64::wrapping_add(sum, game));
        let is_copy = *self.pairs.entry(whole).or_insert(own) != own;
        // A file that was cut short may have half of a pair that another has whole.
        games.map(|game| {
            let Some(game) = game.filter(|_| !is_copy) else { return is_copy };
            let seen = if game == whole { &self.halves } else { &self.pairs };
            let is_copy = seen.get(&game).is_some_and(|&first| first != own);
            self.halves.entry(game).or_insert(own);
            is_copy
        })
    }
}
