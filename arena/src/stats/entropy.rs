//! The entropy of a distribution, from independent draws.

use super::{Estimate, Mean};

/// With more than this share of the draws seen only once, too much was never seen at all.
const MOST_UNSEEN: f64 = 0.1;

/// An entropy in bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entropy {
    /// The estimate.
    pub bits: Estimate,
    /// Whether the draws are too few for their variety, so that only the lower end holds.
    pub is_lower_bound: bool,
}

impl Entropy {
    /// From how often each outcome was drawn, with two draws or more.
    ///
    /// The entropy of the counts themselves is too low, and the jackknife removes most of that bias.
    /// The rest comes from outcomes that were never drawn. Their share is about that of the draws
    /// that stand alone (Good and Turing), and the upper end allows one bit for each.
    pub fn of(counts: &[u64]) -> Option<Self> {
        let weighted = |count: u64| count as f64 * libm::log2(count.max(1) as f64);
        let rise = |count: u64| weighted(count) - weighted(count - 1);
        let (draws, mut pseudo_values) = (counts.iter().sum(), Mean::default());
        for &count in counts {
            pseudo_values.extend((0..count).map(|_| rise(draws) - rise(count)));
        }
        let Estimate { value, low, high } = pseudo_values.estimate()?;
        let unseen = counts.iter().filter(|&&count| count == 1).count() as f64 / draws as f64;
        // Draws that all differ agree on a figure, but cannot show more variety than their number.
        let low = low.clamp(0.0, libm::log2(draws as f64));
        Some(Self {
            bits: Estimate { value, low, high: high + unseen },
            is_lower_bound: unseen > MOST_UNSEEN,
        })
    }
}

#[cfg(test)]
mod tests {
    use kingrace_engine::Stream;

    use super::*;

    /// The chance of the outcome of rank r goes as r to the power of minus `skew`.
    #[test]
    fn the_interval_covers_or_is_said_to_be_a_lower_bound() {
        for (outcomes, skew, draws) in [
            (4, 2.0, 100),
            (40, 0.0, 300),
            (400, 0.5, 2000),
            (400, 1.5, 500),
            (2000, 0.5, 300),
            (20, 0.0, 8),
        ] {
            let weights = Vec::from_iter((1..=outcomes).map(|rank| f64::from(rank).powf(-skew)));
            let total: f64 = weights.iter().sum();
            let truth: f64 = weights.iter().map(|it| it / total * (total / it).log2()).sum();
            let mut sum = 0.0;
            let ends = Vec::from_iter(weights.iter().map(|it| (sum += it / total, sum).1));
            let covers = |&trial: &u64| {
                let mut stream = Stream::new(1, "entropy", trial);
                let mut counts = vec![0; ends.len()];
                for _ in 0..draws {
                    let lot = stream.unit();
                    counts[ends.partition_point(|&end| end < lot)] += 1;
                }
                let Entropy { bits, is_lower_bound } = Entropy::of(&counts).unwrap();
                bits.low <= truth && (is_lower_bound || truth <= bits.high)
            };
            let covered = (0..400).filter(covers).count();
            println!("{outcomes} outcomes, skew {skew}, {draws} draws: {covered} of 400");
            // 95% of 400 is 380, with a standard deviation of 4.4.
            assert!(covered >= 368);
        }
    }
}
