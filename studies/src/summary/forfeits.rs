//! Who forfeited games, and whether so many that the figures say little of strength.

use std::collections::BTreeMap;

use kingrace_arena::count::ForfeitCount;
use kingrace_arena::stats::FaultLimit;
use serde::Serialize;
use serde::ser::SerializeMap;

/// The forfeits by player and fault.
#[derive(Debug, Default)]
pub struct Forfeits {
    pub faults: BTreeMap<String, BTreeMap<&'static str, u64>>,
    pub over_the_line: Vec<Offender>,
}

/// A player with more forfeits than are allowed.
#[derive(Debug, Serialize)]
pub struct Offender {
    pub player: String,
    pub forfeits: u64,
    pub games: u64,
    pub first_game: u32,
    pub first_fault: &'static str,
}

impl Forfeits {
    pub(super) fn of(
        counts: BTreeMap<usize, ForfeitCount>,
        labels: &[String],
        limit: FaultLimit,
    ) -> Self {
        let mut all = Self::default();
        for (player, ForfeitCount { faults, first: (first_game, fault), games }) in counts {
            let (player, forfeits) = (labels[player].clone(), faults.values().sum());
            let words = faults.into_iter().map(|(fault, count)| (fault.word(), count));
            all.faults.insert(player.clone(), words.collect());
            if limit.is_exceeded(forfeits, games) {
                let first_fault = fault.word();
                all.over_the_line.push(Offender {
                    player,
                    forfeits,
                    games,
                    first_game,
                    first_fault,
                });
            }
        }
        all
    }

    pub fn are_too_many(&self) -> bool {
        !self.over_the_line.is_empty()
    }

    pub(super) fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("faults", &self.faults)?;
        let offenders = self.are_too_many().then_some(&self.over_the_line);
        super::json::write_some(map, "too_many_forfeits", offenders)
    }
}
