//! The levels against each other.

use kingrace_engine::Bot;
use kingrace_studies::reproduce::published::{self, Rung};
use kingrace_studies::reproduce::{Findings, Question};

use super::{section_on, title, tone};
use crate::document::{Cell, IntervalRow, Plot, Section};
use crate::phrase::{Worded, counted, grouped, in_full, share_in_full};

pub(super) fn section(findings: &Findings) -> Section {
    let is_published = findings.variant == published::VARIANT;
    let mut section =
        section_on(findings, if is_published { "the ladder (calibrated)" } else { "the ladder" });
    section.chart("Each level against the one below", plot(findings));
    let columns: &[&str] = if is_published {
        &["Score", "Published", "Verdict", "Difference", "Games", "Published points"]
    } else {
        &["Score", "Elo", "Games", "Unfinished"]
    };
    let table = section.table(&["Match"], columns);
    for (rung, answer) in findings.rungs() {
        let (score, games) = (answer.summary.score(), grouped(answer.summary.games));
        let rest = match findings.comparison(answer) {
            Some(comparison) => vec![
                Worded::share(comparison.published).in_full().into(),
                Cell::badge(tone(comparison.is_consistent()), comparison.verdict()),
                Worded::points(comparison.difference).in_full().into(),
                games.into(),
                format!("{} of {}", rung.points, rung.games).into(),
            ],
            None => [in_full(score, Worded::elo_of), games, grouped(answer.summary.unfinished)]
                .map(Cell::from)
                .into(),
        };
        table.row(&[&name(rung), &share_in_full(score)]).extend(rest);
    }
    section
}

pub(super) fn plot(findings: &Findings) -> Plot {
    let rows = findings.rungs().map(|(rung, answer)| {
        let published = findings.comparison(answer).map(|comparison| comparison.published);
        IntervalRow::percent(name(rung), answer.summary.score().into_iter().chain(published))
    });
    scores("Score in %, with its 95% interval", rows.collect())
}

/// Scores around the even one. A second score in a row is the published one.
pub(super) fn scores(axis: &str, rows: Vec<IntervalRow>) -> Plot {
    let has_published = rows.iter().any(|row| row.estimates.len() > 1);
    let series = ["kingrace", "published"].iter().take(1 + usize::from(has_published));
    let series = series.map(|&name| name.to_owned()).collect();
    Plot::Intervals { axis: axis.to_owned(), series, rows, reference: 50.0 }
}

pub(super) fn tournament(findings: &Findings) -> Section {
    let mut section = section_on(findings, "ratings of the levels");
    if let Some(round_robin) = findings.answer(Question::Tournament) {
        section.paragraph(format!(
            "Fitted jointly to a round robin of {} and the ladder's {} between two levels.",
            counted(round_robin.summary.games, "game"),
            grouped(findings.between_levels.games),
        ));
        crate::summary::describe_tournament(&findings.rated, &mut section);
    }
    section
}

fn name(rung: &Rung) -> String {
    format!("{} v {}", title(Bot::Level(rung.player)), title(rung.opponent))
}
