//! What the model says of each parameter: its best value, that value's interval, and its curve.

use kingrace_engine::Stream;

use super::model::{ELO, Point, Posterior, Space};
use crate::Curve;

const DRAWS: usize = 400;
const Z: f64 = 1.96;
/// A value is shown to be worse at this many standard deviations. It is the worst of a whole curve,
/// in games that were steered toward such differences.
const CLEAR: f64 = 3.5;
/// A parameter does not matter if no two of its values are this much Elo apart.
const NEGLIGIBLE_ELO: f64 = 30.0;

/// The result: the best guess, and each parameter's curve through it.
pub(super) fn conclude(
    space: &Space,
    posterior: &Posterior,
    stream: &mut Stream,
) -> (Point, Vec<Curve>) {
    let best = space.guess(posterior);
    let draws = Vec::from_iter((0..DRAWS).map(|_| posterior.draw(stream)));
    let summits = Vec::from_iter(draws.iter().map(|draw| space.summit(draw, 0.0, best.clone())));
    let centre = space.features(&best);
    let curve = |axis: usize| {
        let values = &space.axes[axis].values;
        let against_best = |index: usize| {
            let mut point = best.clone();
            point[axis] = index;
            posterior.of(&(space.features(&point) - &centre))
        };
        let losses = Vec::from_iter((0..values.len()).map(against_best));
        let mut indices = Vec::from_iter(summits.iter().map(|summit| summit[axis]));
        indices.sort_unstable();
        // On a plateau beside a steep slope, a smooth curve puts the summit too far from the edge.
        // So the interval also reaches over the neighbours that are not clearly worse.
        let is_worse = |index: &usize| {
            let (mean, deviation) = losses[*index];
            mean + Z * deviation < -posterior.caution
        };
        let low = (0..indices[DRAWS / 40].min(best[axis])).rfind(is_worse).unwrap_or(0);
        let high =
            (indices[DRAWS - 1 - DRAWS / 40].max(best[axis]) + 1..values.len()).find(is_worse);
        let high = high.unwrap_or(values.len() - 1);
        let spread = |draw| {
            let curve = space.curve(draw, &best, axis);
            curve.iter().copied().fold(f64::MIN, f64::max)
                - curve.iter().copied().fold(f64::MAX, f64::min)
        };
        let mut spreads = Vec::from_iter(draws.iter().map(spread));
        spreads.sort_by(f64::total_cmp);
        let most_elo = spreads[DRAWS - 1 - DRAWS / 20] / ELO;
        let matters = match losses.iter().any(|(mean, deviation)| mean + CLEAR * deviation < 0.0) {
            true => Some(true),
            false => (most_elo < NEGLIGIBLE_ELO).then_some(false),
        };
        let points = values.iter().zip(losses).map(|(&value, (mean, deviation))| {
            let [elo, low, high] =
                [0.0, -Z, Z].map(|z| ((mean + z * deviation) / ELO * 10.0).round() / 10.0);
            [value, elo + 0.0, low + 0.0, high + 0.0]
        });
        Curve {
            after_low: values[low],
            after_high: values[high],
            matters,
            most_elo,
            points: points.collect(),
        }
    };
    let curves = (0..best.len()).map(curve).collect();
    (best, curves)
}
