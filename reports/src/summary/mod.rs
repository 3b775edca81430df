//! The statistics of some games, in words. Each part has a file.

mod colour;
pub(crate) mod endings;
mod forfeits;
pub(crate) mod lengths;
pub(crate) mod notes;
pub(crate) mod pairing;
pub(crate) mod ratings;
pub(crate) mod revisions;
pub(crate) mod sprt;

#[cfg(test)]
mod tests;

use kingrace_studies::summary::Summary;

use crate::document::{Document, Report, Section, Tone};
use crate::phrase::counted;

pub use forfeits::too_many_forfeits;

impl Report for Summary {
    fn document(&self) -> Document {
        let mut sections = vec![finding(self), sprt::section(self)];
        sections.extend(self.standings.iter().flat_map(|it| ratings::sections(it, &self.pairings)));
        if !self.pairings.is_empty() {
            sections.extend(self.colour.as_ref().map(|it| colour::section(it, &self.facts)));
        }
        sections.extend(self.lengths.as_ref().map(lengths::section));
        sections.push(endings::section(&self.endings));
        sections.extend([
            forfeits::section(&self.forfeits),
            notes::notes(self),
            revisions::section(self),
        ]);
        Document { title: title(self), subtitle: subtitle(self), sections }
    }
}

/// The strength, the test and any forfeits, as a part of another report.
pub(crate) fn gate_sections(summary: &Summary) -> [Section; 3] {
    let mut strength = Section::titled("The gate");
    summary.pairings.iter().for_each(|it| pairing::describe(it, &mut strength));
    [strength, sprt::section(summary), forfeits::section(&summary.forfeits)]
}

/// The ratings and the cross table, as a part of another report. The players keep their own
/// order, the last first, so that a few games never seem to rank them.
pub(crate) fn describe_tournament(summary: &Summary, section: &mut Section) {
    if let Some(standings) = &summary.standings {
        section.paragraph(ratings::finding(standings));
        let mut rows = Vec::from_iter(&standings.rows);
        rows.sort_by_key(|row| std::cmp::Reverse(row.player));
        ratings::describe(standings, &rows, &[], section);
        section.paragraph("The row's score against the column:");
        ratings::add_cross_table(&rows, &summary.pairings, section);
    }
}

/// Who is stronger and by how much; in self-play, which colour.
fn finding(summary: &Summary) -> Section {
    let mut section = Section::default();
    if let Some(alarm) = too_many_forfeits(summary) {
        let purpose = if summary.test.is_some() { "for a verdict" } else { "to judge the play" };
        section.verdict(Tone::Bad, format!("Too many forfeits {purpose}: {alarm}"));
        section.paragraph("The figures below count each forfeit as a loss.");
    } else {
        sprt::announce(summary, &mut section);
    }
    if summary.facts.is_paused {
        section.paragraph("The run is paused, so these figures are not its last.");
    }
    match (&summary.standings, &summary.pairings[..], &summary.colour) {
        _ if summary.games == 0 => section.lead("There are no games, so there is no estimate."),
        (Some(standings), ..) => {
            section.lead(ratings::finding(standings));
            ratings::describe(standings, &Vec::from_iter(&standings.rows), &[], &mut section);
        }
        (None, [only], _) => pairing::describe(only, &mut section),
        (None, _, Some(white)) => colour::describe(white, &summary.facts, &mut section),
        (None, _, None) => {}
    }
    section
}

fn title(summary: &Summary) -> String {
    match &summary.labels[..] {
        [] if summary.colour.is_none() => "Statistics of bare counts".to_owned(),
        [] => "No games".to_owned(),
        [only] => format!("{only} against itself"),
        [first, second] => format!("{first} against {second}"),
        all => format!("A tournament of {} players", all.len()),
    }
}

pub(crate) fn subtitle(summary: &Summary) -> String {
    let variant = summary.facts.variant.map(|variant| format!(" of {}", variant.full_title()));
    let openings = summary.facts.openings.as_ref().map(|openings| format!(" from {openings}"));
    let seed = summary.facts.seed.map(|seed| format!(", seed {seed}"));
    let parts = [Some(counted(summary.games, "game")), variant, openings, seed];
    parts.into_iter().flatten().collect()
}
