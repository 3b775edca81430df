//! White's score.

use kingrace_studies::summary::Colour;

use super::pairing::{lead_of, open_lead};
use crate::document::Section;
use crate::phrase::{Worded, counted, grouped, percent};

/// As the finding of a report.
pub(super) fn describe(colour: &Colour, section: &mut Section) {
    let Some(score) = colour.score else {
        section.lead("Fewer than two openings have a finished game, so there is no interval.");
        return add_figures(colour, section);
    };
    let share = Worded::share(score).value;
    section.lead(match lead_of(score) {
        Some((true, lead)) => format!("White scores {share}, an advantage of {lead}."),
        Some((false, lead)) => format!("White scores {share}, so Black leads by {lead}."),
        None => {
            let lead = open_lead(score);
            format!("White scores {share}, which cannot be told from no advantage: {lead}.")
        }
    });
    add_figures(colour, section);
}

pub(super) fn section(colour: &Colour) -> Section {
    let mut section = Section::titled("Colour");
    add_figures(colour, &mut section);
    section
}

fn add_figures(colour: &Colour, section: &mut Section) {
    let Some(mean) = colour.mean else { return };
    let openings = match colour.one_start {
        true => format!("{} of one start", counted(colour.openings, "independent sample")),
        false => counted(colour.openings, "opening"),
    };
    match colour.score.map(Worded::share) {
        Some(Worded { value, interval }) => {
            section.figure("White's score", value, format!("{interval}, from {openings}"));
        }
        None => section.figure("White's score", percent(mean), "one opening gives no interval"),
    }
    let finished = colour.results.iter().sum::<u64>() as f64;
    for (label, &count) in
        ["White wins", "Draws", "Black wins"].iter().zip(colour.results.iter().rev())
    {
        section.figure(*label, grouped(count), percent(count as f64 / finished));
    }
}
