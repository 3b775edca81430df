//! What an unfinished study's games say so far.
//!
//! It names no favoured side. That takes the number of players, which only the study knows.

use kingrace_studies::summary::Summary;
use kingrace_studies::watch::Item;

use crate::document::{Document, IntervalRow, Plot, Section};
use crate::phrase::{counted, grouped, share_in_full};

/// How the labels begin of the runs that only check the strongest player's temperature.
const TEMPERATURE_CHECK: &str = "temperature=";

pub(super) fn document(item: &Item<'_>) -> Document {
    let mut finding = Section::default();
    let rule_sets = rule_sets(item);
    for runs in &rule_sets {
        answer(runs).into_iter().for_each(|sentence| finding.lead(sentence));
    }
    finding.paragraph(
        "Each figure is that of the latest player, and stronger ones may follow. The study's own \
         report takes this page's place when it is done.",
    );
    let games = item.parts.iter().filter_map(Item::figures).map(|it| it.summary.games).sum();
    let sections = [finding].into_iter().chain(rule_sets.iter().map(|runs| scores(runs)));
    Document {
        title: format!("The study in {}", item.name),
        subtitle: format!("{} so far", counted(games, "game")),
        sections: sections.collect(),
    }
}

pub(super) fn finding(item: &Item<'_>) -> Option<String> {
    answer(rule_sets(item).first()?)
}

/// The runs of self-play with the same rules and start, in the order in which they were played.
fn rule_sets<'a>(item: &Item<'a>) -> Vec<Vec<&'a Summary>> {
    let runs = item.parts.iter().rev().filter_map(Item::figures).map(|it| &it.summary);
    let mut sets: Vec<Vec<&Summary>> = Vec::new();
    for run in runs.filter(|it| it.labels.len() == 1 && it.white().is_some()) {
        match sets.iter_mut().find(|set| subject(set[0]) == subject(run)) {
            Some(set) => set.push(run),
            None => sets.push(vec![run]),
        }
    }
    sets
}

fn subject(Summary { facts, .. }: &Summary) -> String {
    let game = facts.variant.map(|it| it.full_title()).unwrap_or_default();
    let start = facts.openings.as_ref().filter(|_| !facts.is_real_start);
    game + &start.map(|start| format!(" from {start}")).unwrap_or_default()
}

fn answer(runs: &[&Summary]) -> Option<String> {
    let run = runs.iter().rfind(|it| !it.labels[0].starts_with(TEMPERATURE_CHECK))?;
    let (score, games) = (share_in_full(run.white()), counted(run.games, "game"));
    Some(format!("In {}, White scores {score} in {games} of {}.", subject(run), run.labels[0]))
}

fn scores(runs: &[&Summary]) -> Section {
    let mut section = Section::titled(subject(runs[0]));
    let table = section.table(&["Player"], &["White's score", "Games"]);
    for run in runs {
        table.row(&[&run.labels[0], &share_in_full(run.white()), &grouped(run.games)]);
    }
    let rows = runs.iter().map(|run| IntervalRow::percent(run.labels[0].clone(), run.white()));
    section.chart("White's score so far", Plot::intervals("Percent", rows.collect(), 50.0));
    section
}
