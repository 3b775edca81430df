//! The sections of a report on balance.

use std::cmp::Reverse;

use kingrace_studies::balance::{RuleSet, SelfPlay};

use crate::document::{IntervalRow, Plot, Section};
use crate::phrase::{Worded, counted, grouped, in_full, listed, percent, share_in_full};
use crate::summary::{endings::special_move_cells, lengths};

const BOARDS: usize = 8;

fn numbered(game: String, rules: &RuleSet) -> String {
    game + &rules.start_number.map(|number| format!(", start {number}")).unwrap_or_default()
}

/// A rule set as a table names it.
pub(super) fn name(rules: &RuleSet) -> String {
    numbered(rules.variant.to_string(), rules)
}

pub(super) fn section_on(rules: &RuleSet, subject: &str) -> Section {
    Section::titled(format!("{}: {subject}", numbered(rules.variant.full_title(), rules)))
}

pub(super) fn starts(all: &[RuleSet]) -> Section {
    let mut section = Section::titled("The starts");
    let table = section.table(&["Start", "FEN"], &[]);
    for rules in all.iter().filter(|rules| rules.variant == all[0].variant) {
        if let Some((number, fen)) = rules.start_number.zip(rules.start.as_ref()) {
            table.row(&[&number, fen]);
        }
    }
    section
}

pub(super) fn differences(all: &[RuleSet]) -> Section {
    let mut section =
        Section::titled(format!("Change in White's score, against {}", name(&all[0])));
    let table = section.table(&["Rules", "Player"], &["Points"]);
    for rules in &all[1..] {
        for run in &rules.players {
            table.row(&[&name(rules), &run.player, &in_full(run.difference, Worded::points)]);
        }
    }
    section
}

pub(super) fn strengths(rules: &RuleSet) -> Section {
    let mut section = section_on(rules, "White's score by strength");
    let columns = ["White's score", "Draws", "Median plies", "Games", "Distinct"];
    let table = section.table(&["Player"], &columns);
    for run @ SelfPlay { summary, .. } in &rules.players {
        let median = summary.lengths.as_ref().map(|it| lengths::worded(it, it.quartiles[1], 1.0));
        let draws = summary.colour.as_ref().map_or(0, |colour| colour.results[1]);
        let [white, draws] = [summary.white(), summary.share_of(draws)].map(share_in_full);
        let median = median.map(|median| median.in_full()).unwrap_or_default();
        let distinct = summary.distinct_games.map(grouped).unwrap_or_default();
        table.row(&[&run.player, &white, &draws, &median, &grouped(summary.games), &distinct]);
    }
    let row = |run: &SelfPlay| IntervalRow::percent(run.player.clone(), run.summary.white());
    let rows = rules.players.iter().map(row).collect();
    section.chart("White's score", Plot::intervals("In %, with its 95% interval", rows, 50.0));
    for run in rules.players.iter().filter(|run| run.summary.has_few_distinct_games()) {
        let fact = format!("Most games of {} are repeats", run.player);
        section.note(format!("{fact}, so its figure is that of a few lines."));
    }
    section
}

pub(super) fn temperatures(rules: &RuleSet) -> Section {
    let mut section = section_on(rules, "at half and twice the temperature");
    if let Some(finding) = super::answer::temperatures(rules) {
        section.paragraph(format!("For {}, {finding}.", rules.strongest().player));
    }
    let table = section.table(&["Setting"], &["White's score", "Change in points", "Games"]);
    for run in &rules.temperatures {
        let change = in_full(run.difference, Worded::points);
        let score = share_in_full(run.summary.white());
        table.row(&[&run.player, &score, &change, &grouped(run.summary.games)]);
    }
    section
}

pub(super) fn endings(rules: &RuleSet) -> Section {
    let mut section = section_on(rules, "how games end");
    let words = rules.terminations();
    let table = section.table(&["Player"], &Vec::from_iter(words.iter().copied()));
    for run in &rules.players {
        let count = |word| run.summary.endings.terminations.get(word).copied().unwrap_or(0);
        let shares =
            words.iter().map(|word| share_in_full(run.summary.share_of(count(word))).into());
        table.row(&[&run.player]).extend(shares);
    }
    section
}

pub(super) fn special_moves(rules: &RuleSet) -> Section {
    let mut section = section_on(rules, "Escorts, Decoys and games that hit the cap");
    let columns = [
        "Cut off",
        "Games with an Escort",
        "Escorts among moves",
        "Games with a Decoy",
        "Decoys among moves",
    ];
    let table = section.table(&["Player"], &columns);
    for (run, special) in rules.players.iter().filter_map(|run| Some((run, run.special_moves?))) {
        table.row(&[&run.player]).extend(special_move_cells(&run.summary, special));
    }
    section
}

pub(super) fn tree(rules: &RuleSet) -> Section {
    let (tree, player) = (&rules.tree, &rules.strongest().player);
    let mut section = section_on(rules, &format!("the openings of {player}"));
    if tree.branches.is_empty() {
        return section;
    }
    let played = counted(tree.first_moves as u64, "first move");
    let tied = listed(&Vec::from_iter(tree.contenders.iter().map(|it| it.text.clone())));
    section.paragraph(match tree.best_first_move() {
        Some(best) => format!(
            "{} is the best of the {played} that were played: White scores {} after it, in {}.",
            best.text,
            share_in_full(best.score),
            counted(best.games, "game"),
        ),
        None if tree.first_moves == 1 => format!("Every game begins with {tied}."),
        None => format!("No first move is shown to be best: the games cannot tell {tied} apart."),
    });
    let table = section.table(&["Line"], &["Share", "Games", "White's score"]);
    for line in &tree.branches {
        let score = share_in_full(line.score);
        table.row(&[&line.text, &percent(line.share), &grouped(line.games), &score]);
    }
    let mut shown: Vec<_> = tree.branches.iter().collect();
    shown.sort_by_key(|line| Reverse((line.moves.len(), line.games)));
    let boards = shown.into_iter().take(BOARDS).map(|line| {
        (format!("{}: White scores {}", line.text, share_in_full(line.score)), line.end.clone())
    });
    section.boards(boards.collect());
    section.note(
        "A share is of the games that reached the position before. Rare lines are left out. The \
         highest of many scores owes something to luck, so a move is called best only if its lead \
         holds with the 5% of error divided among all first moves.",
    );
    section
}
