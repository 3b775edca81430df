//! How long the games were.

use kingrace_arena::stats::Quantile;
use kingrace_studies::summary::Lengths;

use crate::document::{Chart, Plot, Section};
use crate::phrase::Worded;

pub(crate) const NAMES: [&str; 3] = ["Lower quartile", "Median", "Upper quartile"];

/// A quartile in units of `plies` plies.
pub(crate) fn worded(lengths: &Lengths, quartile: Quantile, plies: f64) -> Worded {
    let number = |length: f64| ((length / plies * 10.0).round() / 10.0).to_string();
    let high = lengths.upper_end(quartile);
    let interval = match (quartile.low.map(number), high.map(number)) {
        _ if quartile.low.is_some_and(|low| lengths.is_capped(low)) => "cut off".to_owned(),
        (Some(low), Some(high)) => format!("{low} to {high}"),
        (Some(low), None) => format!("at least {low}"),
        (None, Some(high)) => format!("at most {high}"),
        (None, None) => "too few games for an interval".to_owned(),
    };
    let bound = if lengths.is_capped(quartile.value) { "at least " } else { "" };
    Worded { value: format!("{bound}{}", number(quartile.value)), interval }
}

pub(super) fn section(lengths: &Lengths) -> Section {
    let mut section = Section::titled("Length in plies, with the opening");
    for (name, quartile) in NAMES.into_iter().zip(lengths.quartiles) {
        let Worded { value, interval } = worded(lengths, quartile, 1.0);
        section.figure(name, value, interval);
    }
    section.chart(histogram(lengths, "Games by length"));
    section
}

pub(crate) fn histogram(lengths: &Lengths, caption: &str) -> Chart {
    let axis =
        if lengths.has_longer { "Plies; the last bar holds all longer games" } else { "Plies" };
    let (bin_width, counts) = (lengths.bin_width, lengths.bins.clone());
    Chart::new(caption, Plot::Histogram { axis: axis.to_owned(), bin_width, counts })
}
