//! One parameter: the values that may be played, and the shapes that its curve is a sum of.

use crate::params::Tunable;

/// Places are linear in the value within this many `c_end` of the start, and logarithmic beyond, so
/// that a range which only guards against overflow does not swamp the values worth trying.
const LINEAR_STEPS: f64 = 3.5;
const GRID_POINTS: usize = 101;
/// The distance between two bumps, and their width.
const BUMP_SPACING: f64 = 0.45;
const MOST_BUMPS: f64 = 18.0;
/// The size of a bump, beside the slope and the bend.
const ROUGHNESS: f64 = 0.3;

pub(super) struct Axis {
    /// In rising order.
    pub(super) values: Vec<f64>,
    /// The model's coordinate of each, which is 0 at the start.
    pub(super) places: Vec<f64>,
    /// For each value: the slope, the bend and then the bumps, each as large as it is expected to be.
    /// The slope levels off and the bend straightens, since Elo seldom goes on as it began.
    pub(super) shapes: Vec<Vec<f64>>,
    /// The index of the start.
    pub(super) start: usize,
}

impl Axis {
    /// The places of two of the shapes.
    pub(super) const SLOPE: usize = 0;
    pub(super) const BEND: usize = 1;

    pub(super) fn of(tunable: &Tunable) -> Self {
        let (start, unit) = (tunable.settled(tunable.start), LINEAR_STEPS * tunable.c_end);
        let place = |value: f64| libm::asinh((value - start) / unit);
        let (low, width) = (place(tunable.min), place(tunable.max) - place(tunable.min));
        // A real value keeps the digits that the grid can tell apart.
        let digits =
            libm::exp10(3.0 - libm::log10(unit.min(tunable.max - tunable.min).max(1e-9)).floor());
        let inner = (1..GRID_POINTS - 1).map(|index| {
            let value =
                start + unit * libm::sinh(low + width * index as f64 / (GRID_POINTS - 1) as f64);
            tunable.settled((value * digits).round() / digits)
        });
        let mut values = Vec::from_iter(inner.chain([tunable.min, start, tunable.max]));
        values.sort_by(f64::total_cmp);
        values.dedup();
        let places = Vec::from_iter(values.iter().map(|&value| place(value)));

        let gaps = (width / BUMP_SPACING).ceil().clamp(3.0, MOST_BUMPS - 1.0);
        let spacing = (width / gaps).max(1e-9);
        let shapes = |&place: &f64| {
            let bumps = (0..=gaps as usize).map(|index| {
                let centre = low + spacing * index as f64;
                let distance = (place - centre) / spacing;
                ROUGHNESS * libm::exp(-0.5 * distance * distance)
            });
            Vec::from_iter(
                [libm::tanh(place), 1.4 * (libm::hypot(1.0, place) - 1.0)].into_iter().chain(bumps),
            )
        };
        let shapes = places.iter().map(shapes).collect();
        Self { start: values.partition_point(|&value| value < start), values, places, shapes }
    }

    pub(super) fn width(&self) -> usize {
        self.shapes[0].len()
    }

    pub(super) fn nearest(&self, place: f64) -> usize {
        let above = self.places.partition_point(|&it| it < place).min(self.places.len() - 1);
        let below = above.saturating_sub(1);
        if place - self.places[below] < self.places[above] - place { below } else { above }
    }
}
