//! Who forfeited games, and whether so many that the figures say little of strength.

use std::collections::BTreeMap;

use kingrace_arena::stats::FaultLimit;
use serde::Serialize;
use serde::ser::SerializeMap;

use crate::count::ForfeitCount;
use crate::document::{Section, Table};
use crate::phrase::{counted, grouped, percent};

/// The forfeits by player and fault.
#[derive(Debug, Default)]
pub(crate) struct Forfeits {
    faults: BTreeMap<String, BTreeMap<&'static str, u64>>,
    over_the_line: Vec<Offender>,
}

/// A player with more forfeits than are allowed.
#[derive(Debug, Serialize)]
struct Offender {
    player: String,
    forfeits: u64,
    games: u64,
    first_game: u32,
    first_fault: &'static str,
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

    pub(super) fn are_too_many(&self) -> bool {
        !self.over_the_line.is_empty()
    }

    /// Names each player that is over the line, its first fault and that game.
    pub(super) fn alarm(&self) -> Option<String> {
        let sentences = self.over_the_line.iter().map(|offender| {
            let Offender { player, forfeits, games, first_game, first_fault } = offender;
            format!(
                "{player} forfeited {} of {} ({}), first in game {first_game} ({first_fault}).",
                grouped(*forfeits),
                counted(*games, "game"),
                percent(*forfeits as f64 / *games as f64),
            )
        });
        self.are_too_many().then(|| sentences.collect::<Vec<_>>().join(" "))
    }

    pub(super) fn section(&self) -> Section {
        let mut section = Section::titled("Games forfeited");
        let mut table = Table::new(&["Player", "Fault"], ["Games"]);
        for (player, counts) in &self.faults {
            for (&word, &count) in counts {
                table.row([player, word, &grouped(count)]);
            }
        }
        section.table(table);
        section
    }

    pub(super) fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("faults", &self.faults)?;
        let offenders = self.are_too_many().then_some(&self.over_the_line);
        super::json::write_some(map, "too_many_forfeits", offenders)
    }
}
