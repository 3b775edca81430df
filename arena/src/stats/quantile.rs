//! Medians and quartiles, with intervals that assume nothing about the distribution.

use statrs::distribution::{Binomial, DiscreteCDF};

use super::TAIL;

/// A quantile of game length. An end of the interval is `None` where too few games leave it open.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quantile {
    /// The quantile, interpolated between the two nearest lengths.
    pub value: f64,
    /// The lower end of the interval.
    pub low: Option<f64>,
    /// The upper end of the interval.
    pub high: Option<f64>,
}

impl Quantile {
    /// The length that `share` of `all` lengths stay below. The interval comes from the
    /// `independent` ones among them, one for each opening. Both are sorted.
    pub fn of(share: f64, all: &[u32], independent: &[u32]) -> Option<Self> {
        let place = share * all.len().checked_sub(1)? as f64;
        let below = f64::from(*all.get(place.floor() as usize)?);
        let above = f64::from(*all.get(place.ceil() as usize)?);
        let value = below + (above - below) * place.fract();

        let (low, high) = ranks(share, independent.len() as u64)?;
        let length = |rank: u64| f64::from(independent[rank as usize - 1]);
        Some(Self {
            value,
            low: low.map(|rank| length(rank).min(value)),
            high: high.map(|rank| length(rank).max(value)),
        })
    }
}

/// The ranks, from 1, between which the quantile lies with a chance of at least 95%.
pub(super) fn ranks(share: f64, count: u64) -> Option<(Option<u64>, Option<u64>)> {
    let binomial = Binomial::new(share, count).ok()?;
    // How many of the counts 0, 1, .. count − 1 have a cumulative chance that passes `test`.
    let leading = |test: &dyn Fn(f64) -> bool| {
        let (mut low, mut high) = (0, count);
        while low < high {
            let middle = low.midpoint(high);
            if test(binomial.cdf(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    };
    let low = leading(&|chance| chance <= TAIL);
    let high = leading(&|chance| chance < 1.0 - TAIL) + 1;
    Some(((low >= 1).then_some(low), (high <= count).then_some(high)))
}
