//! The tuned numbers: before and after, and the path of each.

use kingrace_tuner::{Status, Tuned};

use super::method::{chart, line};
use crate::document::{Section, Table};
use crate::phrase::{listed, signed};

/// As many paths as a chart has colours.
const PATHS_PER_CHART: usize = 4;

pub(super) fn section(tuned: &Tuned) -> Section {
    let mut section = Section::titled("The weights");
    let after = if tuned.out.is_some() { "After" } else { "So far" };
    let mut table = Table::new(&["Weight"], ["Before", after, "Change"]);
    for weight in &tuned.weights {
        let decimals =
            if weight.before.fract() == 0.0 && weight.after.fract() == 0.0 { 0 } else { 4 };
        let [before, after] = [weight.before, weight.after].map(|it| format!("{it:.decimals$}"));
        let change = signed(weight.after - weight.before, decimals);
        table.row([weight.name.clone(), before, after, change]);
    }
    section.table(table);
    bound_warning(tuned).into_iter().for_each(|warning| section.note(warning));
    section
}

/// A chart for each weight, which an array's values share.
pub(super) fn paths(tuned: &Tuned) -> Section {
    let mut section = Section::titled("Their paths");
    if tuned.trace.points.len() < 2 {
        return section;
    }
    let names: Vec<(usize, &str)> = tuned.weights.iter().map(|it| &*it.name).enumerate().collect();
    let arrays = names.chunk_by(|a, b| array_of(a.1) == array_of(b.1));
    for group in arrays.flat_map(|array| array.chunks(PATHS_PER_CHART)) {
        let caption = if let [(_, only)] = group { only } else { array_of(group[0].1) };
        let lines = group.iter().map(|&(at, name)| {
            line(&tuned.trace, name[caption.len()..].to_owned(), |point| point.values[at])
        });
        section.chart(chart(caption, &tuned.trace, lines.collect()));
    }
    section
}

/// `king_rank` for `king_rank[3]`.
fn array_of(name: &str) -> &str {
    name.split_once('[').map_or(name, |(array, _)| array)
}

pub(super) fn bound_warning(tuned: &Tuned) -> Option<String> {
    let at_bound = tuned.weights.iter().filter(|weight| weight.at_bound);
    let names: Vec<String> = at_bound.map(|weight| format!("{:?}", weight.name)).collect();
    (!names.is_empty() && tuned.status == Status::Finished).then(|| {
        format!(
            "{} ended at a bound, so a better value may lie beyond; widen the range if you can",
            listed(&names)
        )
    })
}
