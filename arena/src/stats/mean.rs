//! The mean of independent real numbers.

use super::Estimate;
use super::sample::student_quantile;

/// A running mean and spread (Welford).
#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Mean {
    /// How many numbers it has.
    pub fn count(self) -> u64 {
        self.count as u64
    }

    /// The mean, if there are any.
    pub fn value(self) -> Option<f64> {
        (self.count > 0.0).then_some(self.mean)
    }

    /// With Student's interval, from two numbers on.
    pub fn estimate(self) -> Option<Estimate> {
        (self.count > 1.0).then(|| {
            let error = (self.squares / (self.count - 1.0) / self.count).sqrt();
            Estimate::around(self.mean, student_quantile(self.count - 1.0) * error)
        })
    }
}

impl Extend<f64> for Mean {
    fn extend<I: IntoIterator<Item = f64>>(&mut self, values: I) {
        for value in values {
            let step = value - self.mean;
            self.count += 1.0;
            self.mean += step / self.count;
            self.squares += step * (value - self.mean);
        }
    }
}
