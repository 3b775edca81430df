//! How long the games were.

use kingrace_arena::stats::Quantile;
use kingrace_studies::summary::Lengths;

use crate::document::{Plot, Section};
use crate::phrase::{Worded, range};

pub(crate) const NAMES: [&str; 3] = ["Lower quartile", "Median", "Upper quartile"];

/// A quartile in units of `plies` plies.
pub(crate) fn worded(lengths: &Lengths, quartile: Quantile, plies: f64) -> Worded {
    let number = |length: f64| ((length / plies * 10.0).round() / 10.0).to_string();
    let interval = match quartile.low {
        Some(low) if lengths.is_capped(low) => "cut off".to_owned(),
        low => range(low.map(number), lengths.upper_end(quartile).map(number))
            .unwrap_or("too few games for an interval".to_owned()),
    };
    let bound = if lengths.is_capped(quartile.value) { "at least " } else { "" };
    Worded { value: format!("{bound}{}", number(quartile.value)), interval }
}

pub(super) fn section(lengths: &Lengths) -> Section {
    let mut section = Section::titled("Length in plies (moves by either side), with the opening");
    for (name, quartile) in NAMES.into_iter().zip(lengths.quartiles) {
        let Worded { value, interval } = worded(lengths, quartile, 1.0);
        section.figure(name, value, interval);
    }
    add_histogram(lengths, &mut section);
    section
}

pub(crate) fn add_histogram(lengths: &Lengths, section: &mut Section) {
    let axis =
        if lengths.has_longer { "Plies; the last bar holds all longer games" } else { "Plies" };
    let (bin_width, counts) = (lengths.bin_width, lengths.bins.clone());
    section.chart("Games by length", Plot::Histogram { axis: axis.to_owned(), bin_width, counts });
}
