//! A figure with its interval, and the Elo scale.

use super::Z;

/// A figure and the ends of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The figure itself.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    pub(super) fn around(value: f64, half_width: f64) -> Self {
        Self { value, low: value - half_width, high: value + half_width }
    }

    /// Half the length of the interval: the figure's "±".
    pub fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Whether the interval holds `value`.
    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The difference of two independent figures, whose intervals need not be symmetric
    /// (Newcombe's square-and-add method). They are consistent if the result contains 0.
    pub fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        Self {
            value,
            low: value - libm::hypot(self.value - self.low, other.high - other.value),
            high: value + libm::hypot(self.high - self.value, other.value - other.low),
        }
    }

    /// The plain mean of independent figures, by the same method.
    pub fn mean(figures: &[Self]) -> Option<Self> {
        let count = (!figures.is_empty()).then_some(figures.len() as f64)?;
        let value = figures.iter().map(|figure| figure.value).sum::<f64>() / count;
        let reach = |end: fn(&Self) -> f64| {
            figures.iter().map(|figure| end(figure) - figure.value).fold(0.0, libm::hypot) / count
        };
        Some(Self { value, low: value - reach(|it| it.low), high: value + reach(|it| it.high) })
    }
}

/// The lead in Elo that earns `score`, or `None` at 0 and 1, where it is unbounded.
pub fn elo(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| 400.0 * libm::log10(score / (1.0 - score)))
}

/// The score expected from a lead of `elo`.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-elo / 400.0))
}

/// The number of independent games that give a score to within `half_width` (a fraction).
/// One game's `variance` is at most 0.25.
pub(crate) fn games_for_half_width(half_width: f64, variance: f64) -> u64 {
    (Z * Z * variance / (half_width * half_width)).ceil() as u64
}
