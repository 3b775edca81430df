//! Pure statistics: counts in, estimates out. Every interval is two-sided at 95%.

mod entropy;
mod estimate;
mod forecast;
mod forfeits;
mod gaffke;
mod likelihood;
mod logistic;
mod matrix;
mod mean;
mod normal;
mod proportion;
mod quantile;
mod ratings;
mod sample;
mod sprt;
mod tally;

#[cfg(test)]
mod tests;

pub use entropy::Entropy;
pub(crate) use estimate::games_for_half_width;
pub use estimate::{Estimate, elo, expected_score};
pub use forfeits::{FaultLimit, FaultLimitError, TestTally};
pub use likelihood::SprtModel;
pub use logistic::Logistic;
pub use matrix::solve;
pub use mean::Mean;
pub use normal::NormalApproximation;
pub use proportion::{clopper_pearson, wilson};
pub use quantile::Quantile;
pub use ratings::{NoFit, Placing, Placings, RatingGames, Ratings};
pub(crate) use sample::ENOUGH_FOR_NORMAL;
pub use sample::{Points, Sample, Unit};
pub use sprt::{Sprt, SprtBounds, SprtError, SprtState, Verdict};
pub use tally::PairTally;

/// The chance that the truth lies beyond one given end of an interval.
const TAIL: f64 = 0.025;

/// The standard normal quantile that leaves [`TAIL`] above it.
const Z: f64 = 1.959_963_984_540_054;

/// A score and the number of samples that have it.
#[derive(Clone, Copy, Debug)]
struct Cell {
    score: f64,
    count: f64,
}

/// The point of `low..high` at which a test that is true below it turns false.
fn bisect(mut low: f64, mut high: f64, steps: u32, is_below: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..steps {
        let middle = low.midpoint(high);
        if is_below(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low.midpoint(high)
}
