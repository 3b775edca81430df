//! How games end at each level, and whether Drawless keeps its promise of a win in every game.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use kingrace_studies::reproduce::{Answer, Findings};

use super::{numbered, section_on};
use crate::document::{Cell, Section, Table};
use crate::phrase::{Worded, grouped, in_full, percent};

pub(super) fn section(findings: &Findings) -> Section {
    let mut section = section_on(findings, "how games end");
    let mut totals = BTreeMap::<&str, u64>::new();
    for (_, answer) in findings.levels() {
        for (&word, &count) in &answer.summary.endings.terminations {
            *totals.entry(word).or_default() += count;
        }
    }
    let mut words: Vec<&str> = totals.keys().copied().collect();
    words.sort_by_key(|word| Reverse(totals[word]));

    section.paragraph("The table has each level's games against itself.");
    let numbers = findings.levels().map(|(level, _)| level.number().to_string());
    let mut table = Table::new(&["Level"], numbers);
    for word in words {
        let shares = findings.levels().map(|(_, Answer { summary, .. })| {
            let count = summary.endings.terminations.get(word).copied().unwrap_or(0);
            let share = count as f64 / summary.games as f64;
            Cell::tinted(percent(share), share)
        });
        table.row([Cell::from(word)].into_iter().chain(shares));
    }
    section.table(table);
    if findings.between_levels.games > 0 {
        section.chart(crate::summary::endings::chart(
            &findings.between_levels.endings,
            "The ladder's games between two levels",
        ));
    }
    section
}

pub(super) fn special_moves(findings: &Findings) -> Section {
    let mut section = section_on(findings, "does every game end in a win?");
    let Some(cap) = findings.variant.default_max_plies() else { return section };
    section.paragraph(format!(
        "The rules promise it, but two players can wait each other out for thousands of plies. So a \
         game is cut off, unfinished, after {} plies. Each level plays itself. Escort and Decoy are \
         given as the share of games that have one, and as a share of all moves.",
        grouped(cap.into()),
    ));
    let columns = ["Cut off", "Escort, games", "Escort, moves", "Decoy, games", "Decoy, moves"];
    let mut table = Table::new(&["Level"], columns);
    for (level, answer) in findings.levels() {
        let Some(special) = answer.special_moves else { continue };
        let uses = [special.escort, special.decoy].into_iter().flat_map(|used| {
            [
                in_full(special.share_of_games(used), Worded::share),
                percent(special.share_of_moves(used)),
            ]
        });
        table.row(
            [numbered(level), in_full(answer.cap_rate(), Worded::share)].into_iter().chain(uses),
        );
    }
    section.table(table);
    section
}
