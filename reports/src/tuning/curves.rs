//! What a model of Elo says of each tuned number: its best value, whether it matters, and its curve.

use kingrace_tuner::{Change, Curve, Tuned};

use crate::document::{Line, Plot, Section};
use crate::phrase::listed;

/// A chart ends where the curve has fallen by this much Elo, beyond the start and the interval.
const DEEPEST: f64 = -200.0;

pub(super) fn section(tuned: &Tuned) -> Section {
    let mut section = Section::titled("The values");
    let curves =
        Vec::from_iter(tuned.weights.iter().filter_map(|it| Some((it, it.curve.as_ref()?))));
    let after = if tuned.out.is_some() { "After" } else { "So far" };
    let table = section
        .table(&["Parameter", "Matters"], &["Before", after, "The best lies in", "Elo gained"]);
    for (weight, curve) in &curves {
        let matters =
            curve.matters.map_or("not shown", |matters| if matters { "yes" } else { "no" });
        let interval = format!("{} to {}", curve.after_low, curve.after_high);
        let gain = curve.gain_over(weight.before).filter(|_| weight.before != weight.after);
        let gain = gain.map_or(String::new(), |[elo, low, high]| {
            format!("{elo:+.0} ({low:+.0} to {high:+.0})")
        });
        table.row(&[&weight.name, &matters, &weight.before, &weight.after, &interval, &gain]);
    }
    for (matters, words) in [(Some(false), "Does not matter"), (None, "No effect shown yet")] {
        let bounded = |(weight, curve): &(&Change, &Curve)| {
            format!("{} (at most {:.0} Elo across its range)", weight.name, curve.most_elo.ceil())
        };
        let names = Vec::from_iter(curves.iter().filter(|it| it.1.matters == matters).map(bounded));
        if !names.is_empty() {
            section.paragraph(format!("{words}: {}.", listed(&names)));
        }
    }
    section.note("Intervals are 95%, by a model in which Elo changes smoothly with each value. A gain is that of one change, with the other changes made.");
    for (weight, curve) in curves {
        section.chart(
            format!("Elo against the result, as {} changes", weight.name),
            plot(weight, curve),
        );
    }
    section
}

fn plot(weight: &Change, curve: &Curve) -> Plot {
    let kept = weight.before.min(curve.after_low)..=weight.before.max(curve.after_high);
    let inside = curve.points.iter().position(|[value, ..]| *value == weight.after).unwrap_or(0);
    let is_far = |&[value, elo, ..]: &[f64; 4]| elo < DEEPEST && !kept.contains(&value);
    let first = curve.points[..inside].iter().rposition(is_far).unwrap_or(0);
    let last = curve.points[inside..]
        .iter()
        .position(is_far)
        .map_or(curve.points.len(), |it| inside + it + 1);
    let lines = ["Estimate", "Low end", "High end"].into_iter().zip(1..).map(|(name, column)| {
        let points = curve.points[first..last].iter().map(|point| (point[0], point[column]));
        Line { name: name.to_owned(), points: points.collect() }
    });
    Plot::Lines { axis: weight.name.clone(), lines: lines.collect(), levels: Vec::new() }
}
