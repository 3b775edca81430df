//! White's score, by level and by the kind of opening.

use kingrace_engine::{Bot, Level};
use kingrace_studies::reproduce::published::{COLOUR_LEVEL, Comparison};
use kingrace_studies::reproduce::{Answer, Findings, Question};

use super::ladder::scores;
use super::{numbered, section_on, title};
use crate::document::{IntervalRow, Section};
use crate::phrase::{Worded, counted, grouped, share_in_full};

pub(super) fn from_the_start(findings: &Findings) -> Section {
    let mut section = section_on(findings, "White's score from the real start");
    let rows = level_rows(findings, Question::Start);
    if !rows.is_empty() {
        section.paragraph("Each level against itself. Its own noise makes each game independent.");
        add_scores(&mut section, "Level", rows);
    }
    section
}

pub(super) fn by_level(findings: &Findings) -> Section {
    let mut section = section_on(findings, "White's score after random plies");
    let Some(answer) = findings.answer(Question::Colour(COLOUR_LEVEL)) else { return section };
    let level = title(Bot::Level(COLOUR_LEVEL));
    let mut text = format!(
        "Each level against itself, one game for each of its {}. With {level}, White scores {}.",
        answer.openings,
        share_in_full(answer.summary.white()),
    );
    if let Some(comparison) = findings.comparison(answer) {
        text += &format!(
            " The published figure is {} from {}. Our prediction differs by {} percentage points, \
             which is {} with it.",
            Worded::share(comparison.published).in_full(),
            counted(comparison.published_games, "game"),
            Worded::points(comparison.difference).in_full(),
            comparison.verdict(),
        );
    }
    section.paragraph(text);
    add_scores(&mut section, "Level", level_rows(findings, Question::Colour));
    section
}

pub(super) fn by_openings(findings: &Findings) -> Section {
    let mut section = section_on(findings, "White's score by openings");
    let kinds = findings.openings();
    if kinds.len() < 2 {
        return section;
    }
    let book = findings.answer(Question::Balanced).map(|Answer { openings, .. }| {
        format!(" The last row is from {openings}; the others are not chosen by any evaluation.")
    });
    section.paragraph(format!(
        "{} against itself. After an odd number of random plies White has made one more random \
         move, and Black makes the first considered one.{}",
        title(Bot::Level(COLOUR_LEVEL)),
        book.unwrap_or_default(),
    ));
    if let Some(means) = findings.white_by_parity() {
        let [even, odd, both] = means.map(|mean| Worded::share(mean).in_full());
        section.paragraph(format!(
            "White averages {even} after even numbers and {odd} after odd ones. Any gap between \
             them comes from how the openings are made, and their mean, {both}, evens it out."
        ));
    }
    let name = |plies: Option<u32>| {
        plies.map_or("balanced book".to_owned(), |plies| format!("{plies} random plies"))
    };
    let rows = kinds.into_iter().map(|(plies, answer)| (name(plies), answer, None));
    add_scores(&mut section, "Openings", rows.collect());
    section
}

/// A name, its games, and any published figure to set beside them.
type Row<'a> = (String, &'a Answer, Option<Comparison>);

fn level_rows(findings: &Findings, question: fn(Level) -> Question) -> Vec<Row<'_>> {
    let levels = findings.levels(question);
    levels.map(|(level, it)| (numbered(level), it, findings.comparison(it))).collect()
}

fn add_scores(section: &mut Section, column: &str, rows: Vec<Row<'_>>) {
    let table = section.table(&[column], &["White's score", "Games"]);
    let mut points = Vec::new();
    for (name, answer, comparison) in rows {
        let score = answer.summary.white();
        table.row(&[&name, &share_in_full(score), &grouped(answer.summary.games)]);
        let published = comparison.map(|comparison| comparison.published);
        points.push(IntervalRow::percent(name, score.into_iter().chain(published)));
    }
    section.chart("White's score", scores("In %, with its 95% interval", points));
}
