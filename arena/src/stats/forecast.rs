//! How much longer a test is likely to take.
//!
//! The ratio moves much like a Brownian motion between two barriers, whose mean time to reach one is
//! known in closed form (Wald, *Sequential Analysis*, 1947).

use super::normal::normalized_elo_scale;
use super::{Sample, Sprt, SprtModel, SprtState, expected_score};

/// Fewer samples than this say too little of the ratio's drift.
const FEWEST_SAMPLES: u64 = 10;

impl Sprt {
    /// The games that the test is expected to need beyond `sample`, if its ratio drifts on as it has.
    pub fn games_left(&self, sample: &Sample) -> Option<u64> {
        let samples = Some(sample.len()).filter(|&len| len >= FEWEST_SAMPLES)? as f64;
        let SprtState { llr, lower, upper, .. } = self.test(sample);
        let (below, above) = ((llr - lower).max(0.0), (upper - llr).max(0.0));
        let (drift, variance) = (llr / samples, self.step_variance(sample)?);
        // By symmetry, the drift is taken to be upward.
        let (behind, ahead) = if drift < 0.0 { (above, below) } else { (below, above) };
        let pull = 2.0 * drift.abs() / variance;
        let steps = if pull < 1e-6 {
            behind * ahead / variance
        } else {
            let gets_ahead = libm::expm1(-pull * behind) / libm::expm1(-pull * (behind + ahead));
            (gets_ahead * ahead - (1.0 - gets_ahead) * behind) / drift.abs()
        };
        steps.is_finite().then(|| (steps * f64::from(sample.unit().games())).ceil() as u64)
    }

    /// The variance that one sample adds to the ratio: the square of the distance between the
    /// hypotheses, in standard deviations.
    fn step_variance(&self, sample: &Sample) -> Option<f64> {
        let bounds = self.bounds();
        let distance = match self.model() {
            SprtModel::Normalized => {
                (bounds.elo1 - bounds.elo0) / normalized_elo_scale(sample.unit())
            }
            SprtModel::Logistic => {
                let deviation =
                    sample.standard_error(sample.mean()?) * (sample.len() as f64).sqrt();
                (expected_score(bounds.elo1) - expected_score(bounds.elo0)) / deviation
            }
        };
        Some(distance * distance).filter(|variance| variance.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use kingrace_engine::Stream;

    use super::*;
    use crate::stats::Verdict;

    /// The mean games to a verdict, when further pairs fall as those of `start` did.
    /// Looking only every few pairs keeps this quick, and adds some 20 games.
    fn simulated(sprt: Sprt, start: [u64; 5]) -> f64 {
        const TRIALS: u64 = 100;
        const STRIDE: u64 = 5;
        let urn: Vec<usize> = (0..5).flat_map(|cell| vec![cell; start[cell] as usize]).collect();
        let mut pairs = 0;
        for trial in 0..TRIALS {
            let (mut stream, mut counts) = (Stream::new(1, "forecast", trial), start);
            while sprt.test(&Sample::from_pairs(counts)).verdict == Verdict::Undecided {
                (0..STRIDE)
                    .for_each(|_| counts[urn[(stream.unit() * urn.len() as f64) as usize]] += 1);
                pairs += STRIDE;
            }
        }
        2.0 * pairs as f64 / TRIALS as f64
    }

    #[test]
    fn the_forecast_is_near_the_mean_length_of_simulated_tests() {
        for (model, start) in [
            (SprtModel::Normalized, [8, 20, 40, 20, 12]),
            (SprtModel::Normalized, [10, 20, 40, 20, 10]),
            (SprtModel::Logistic, [8, 18, 40, 22, 12]),
        ] {
            let sprt = Sprt::new(0.0, 30.0, 0.05, 0.05, model).unwrap();
            let forecast = sprt.games_left(&Sample::from_pairs(start)).unwrap() as f64;
            let ratio = simulated(sprt, start) / forecast;
            assert!((0.75..1.4).contains(&ratio), "{start:?}: {ratio} times {forecast}");
        }
    }
}
