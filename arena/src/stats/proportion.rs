//! Intervals for the share of successes among independent yes/no trials.

use statrs::function::beta::checked_beta_reg;

use super::{Estimate, TAIL, Z, bisect};

/// Wilson's interval, without continuity correction. `None` without trials, or with more
/// successes than trials.
pub fn wilson(successes: u64, trials: u64) -> Option<Estimate> {
    let failures = trials.checked_sub(successes).filter(|_| trials > 0)? as f64;
    let (successes, trials) = (successes as f64, trials as f64);
    let centre = successes + Z * Z / 2.0;
    let margin = Z * (successes * failures / trials + Z * Z / 4.0).sqrt();
    let value = successes / trials;
    let end = |numerator: f64| numerator / (trials + Z * Z);
    Some(Estimate {
        value,
        low: if successes == 0.0 { 0.0 } else { end(centre - margin) },
        high: if failures == 0.0 { 1.0 } else { end(centre + margin) },
    })
}

/// The Clopper–Pearson interval. `successes` may be a fraction, for a result known only as points.
/// `None` without trials, or with successes outside `0..=trials`.
pub fn clopper_pearson(successes: f64, trials: u64) -> Option<Estimate> {
    let trials = trials as f64;
    if trials == 0.0 || !(0.0..=trials).contains(&successes) {
        return None;
    }
    let lower_end = |successes: f64| {
        if successes == 0.0 {
            return 0.0;
        }
        bisect(0.0, successes / trials, 50, |share| {
            checked_beta_reg(successes, trials - successes + 1.0, share)
                .is_ok_and(|chance| chance < TAIL)
        })
    };
    Some(Estimate {
        value: successes / trials,
        low: lower_end(successes),
        high: 1.0 - lower_end(trials - successes),
    })
}
