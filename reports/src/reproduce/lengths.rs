//! The length of games between levels, in both senses of the word "move".

use kingrace_studies::reproduce::Findings;
use kingrace_studies::reproduce::published::{self, LENGTH_QUARTILES};

use super::{section_on, tone};
use crate::document::{Section, Tone};
use crate::phrase::counted;
use crate::summary::lengths::{NAMES, add_histogram, worded};

/// Our median beside the published one, of which no interval is known.
pub(super) fn verdict(findings: &Findings) -> Option<(Tone, String)> {
    let lengths = findings.between_levels.lengths.as_ref()?;
    let [plies, moves] =
        [1.0, 2.0].map(|unit| worded(lengths, lengths.quartiles[1], unit).in_full());
    let agreement = findings.length_agreement()?;
    let (verdict, finding) = match agreement {
        [false, false] => ("inconsistent", "disagrees with the published one in either unit"),
        [true, true] => ("consistent", "is too uncertain to disagree with the published one"),
        [true, false] => ("consistent", "agrees with the published one if that counts plies"),
        [false, true] => ("consistent", "agrees with the published one if that counts full moves"),
    };
    let text = format!(
        "Length is {verdict}: our median {finding}. Ours is {plies} plies, or {moves} full moves, \
         against {} published moves.",
        LENGTH_QUARTILES[1]
    );
    Some((if agreement == [true; 2] { Tone::Open } else { tone(agreement.contains(&true)) }, text))
}

pub(super) fn section(findings: &Findings) -> Section {
    let mut section = section_on(findings, "the length of games");
    let Some(lengths) = &findings.between_levels.lengths else { return section };
    let is_published = findings.variant == published::VARIANT;
    let games = counted(findings.between_levels.games, "game");
    let source = if is_published {
        " The source does not say whether its moves are plies or full moves, nor from how many \
         games they come. So our prediction stands in both units."
    } else {
        ""
    };
    section.paragraph(format!(
        "The ladder's {games} between two levels, with their openings.{source}"
    ));

    let columns = ["Plies", "Full moves"].into_iter().chain(is_published.then_some("Published"));
    let table = section.table(&["Length"], &Vec::from_iter(columns));
    let quartiles = NAMES.iter().zip(lengths.quartiles);
    for ((name, quartile), published) in quartiles.zip(LENGTH_QUARTILES) {
        let [plies, moves] = [1.0, 2.0].map(|plies| worded(lengths, quartile, plies).in_full());
        let published = is_published.then(|| published.to_string().into());
        table.row(&[name, &plies, &moves]).extend(published);
    }
    add_histogram(lengths, &mut section);
    section
}
