//! How often a test between equals passes when some games are forfeited.

use kingrace_engine::Stream;

use super::simulations::{game, share};
use crate::stats::*;

/// A test of 0,30 between equals that forfeit these shares of their games, on openings that give
/// White from 20% to 80%. The ratio is looked at every ten pairs, to keep this quick.
fn passes(stream: &mut Stream, rates: [f64; 2], limit: FaultLimit) -> bool {
    let sprt = Sprt::new(0.0, 30.0, 0.05, 0.05, SprtModel::Normalized).unwrap();
    let (mut tally, mut forfeits) = (TestTally::default(), [0; 2]);
    for pairs in 1..=5_000 {
        let (white, before) = (0.2 + 0.6 * stream.unit(), forfeits[1]);
        let points = [white, 1.0 - white].map(|score| {
            let Some(loser) = (0..2).find(|&player| stream.unit() < rates[player]) else {
                return game(stream, score, 0.2);
            };
            forfeits[loser] += 1;
            2 * loser as u32
        });
        tally.add(None, points[0] + points[1], forfeits[1] > before);
        if forfeits.iter().any(|&count| limit.is_exceeded(count, 2 * pairs)) {
            return false;
        }
        match pairs.is_multiple_of(10).then(|| tally.test(sprt, limit).verdict) {
            None | Some(Verdict::Undecided) => {}
            Some(verdict) => return verdict == Verdict::Pass,
        }
    }
    false
}

#[test]
fn forfeits_up_to_the_line_do_not_raise_the_rate_of_false_passes() {
    for rates in [[0.0, 0.0], [0.0, 0.01], [0.0, 0.03], [0.0, 0.05], [0.03, 0.0], [0.02, 0.02]] {
        let passed = share(400, "forfeits", |stream| passes(stream, rates, FaultLimit::default()));
        println!("forfeits {rates:?}: {passed}");
        // 5%, and two standard errors of 400 trials.
        assert!(passed <= 0.072, "forfeits {rates:?}: {passed}");
    }
}

#[test]
fn without_a_limit_an_opponents_forfeits_pass_an_equal() {
    let passed = share(400, "forfeits", |stream| passes(stream, [0.0, 0.03], FaultLimit::OFF));
    println!("no limit: {passed}");
    assert!(passed > 0.15, "{passed}");
}
