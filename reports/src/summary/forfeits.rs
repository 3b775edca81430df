//! Who forfeited games.

use kingrace_studies::summary::{Forfeits, Offender};

use crate::document::{Section, Table};
use crate::phrase::{counted, grouped, percent};

/// Names each player that is over the line, its first fault and that game.
pub(super) fn alarm(all: &Forfeits) -> Option<String> {
    let sentences = all.over_the_line.iter().map(|offender| {
        let Offender { player, forfeits, games, first_game, first_fault } = offender;
        format!(
            "{player} forfeited {} of {} ({}), first in game {first_game} ({first_fault}).",
            grouped(*forfeits),
            counted(*games, "game"),
            percent(*forfeits as f64 / *games as f64),
        )
    });
    all.are_too_many().then(|| sentences.collect::<Vec<_>>().join(" "))
}

pub(super) fn section(all: &Forfeits) -> Section {
    let mut section = Section::titled("Games forfeited");
    let mut table = Table::new(&["Player", "Fault"], ["Games"]);
    for (player, counts) in &all.faults {
        for (&word, &count) in counts {
            table.row([player, word, &grouped(count)]);
        }
    }
    section.table(table);
    section
}
