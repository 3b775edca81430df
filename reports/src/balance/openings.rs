//! The sections on how games begin: the strongest player's openings, and any forced win.

use kingrace_studies::balance::{Branch, RuleSet, StartSearch};

use super::layout::about;
use super::{answer, names};
use crate::document::{Answer, Section};
use crate::phrase::{counted, grouped, percent, share_in_full};

/// The commonest first moves get a board.
const BOARDS: usize = 4;

pub(super) fn first_moves(all: &[RuleSet]) -> Section {
    let mut section = Section::titled("First moves");
    let with_trees = Vec::from_iter(all.iter().filter(|rules| !rules.tree.branches.is_empty()));
    for (place, rules) in with_trees.iter().enumerate() {
        if let Some(Answer { claim, evidence }) = answer::first_move(rules, None) {
            section.paragraph(about(rules, all, format!("{claim} {evidence}").trim_end()));
        }
        if place == 0 {
            let firsts = rules.tree.branches.iter().filter(|line| line.moves.len() == 1);
            section.boards(
                firsts.take(BOARDS).map(|line| (caption(line), line.end.clone())).collect(),
            );
        }
        section.fold(lines(rules, all));
    }
    if !with_trees.is_empty() {
        section.note(
            "The highest of many scores owes something to luck, so a move is called best only if \
             its lead holds with the 5% of error divided among all first moves.",
        );
    }
    section
}

fn caption(line: &Branch) -> String {
    let (share, score) = (percent(line.share), share_in_full(line.score));
    format!("{}, in {share} of the games. White's score: {score}", line.text)
}

fn lines(rules: &RuleSet, all: &[RuleSet]) -> Section {
    let (count, player) =
        (rules.tree.branches.len() as u64, names::player(rules.strongest(), rules));
    let mut section =
        Section::titled(about(rules, all, &format!("{} of {player}", counted(count, "line"))));
    let table = section.table(&["Line"], &["Share", "Games", "White's score"]);
    for line in &rules.tree.branches {
        let score = share_in_full(line.score);
        table.row(&[&line.text, &percent(line.share), &grouped(line.games), &score]);
    }
    section
        .note("A share is of the games that reached the position before. Rare lines are left out.");
    section
}

pub(super) fn forced_wins(all: &[RuleSet]) -> Section {
    let (mut section, mut boards) = (Section::titled("A forced win?"), Vec::new());
    for rules in all {
        let finding = match &rules.search {
            Some(StartSearch { forced_win: Some(win), .. }) => {
                boards.push((about(rules, all, &format!("After {}", win.text)), win.end.clone()));
                let line =
                    if win.end.outcome().is_some() { "One line is" } else { "One line begins" };
                format!("{}. {line} {}", answer::forced(win), win.text)
            }
            Some(StartSearch { depth, .. }) => format!("A search to depth {depth} proved none."),
            None => continue,
        };
        section.paragraph(about(rules, all, &finding));
    }
    section.boards(boards);
    if all.iter().flat_map(|rules| &rules.search).any(|search| search.forced_win.is_none()) {
        section.note("The search skips unpromising moves, so it can miss a win.");
    }
    section
}
