//! The test that ends a tuning: an SPRT of the result against the start, on fresh openings.

use std::path::PathBuf;

use kingrace_arena::stats::{Sprt, SprtBounds, Verdict};
use kingrace_arena::{MoveLimits, RunEnd, RunOutcome};

/// How a result is tested. None of it changes the result, so it may differ between sessions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gate {
    /// The test.
    pub sprt: Sprt,
    /// After this many pairs the verdict is "undecided".
    pub pairs: u64,
    /// Limits for the built-in engine other than those it was tuned with.
    pub limits: Option<MoveLimits>,
}

/// Where the test stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GateOutcome {
    /// The test.
    pub sprt: Sprt,
    /// Its verdict, which is "undecided" until it has one.
    pub verdict: Verdict,
    /// Whether the result is the start, so that it needs no game.
    pub identical: bool,
    /// Whether a player forfeited so many games that the test stopped, undecided.
    pub too_many_forfeits: bool,
    /// The pairs played.
    pub pairs: u64,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The games, if any were played.
    pub games_file: Option<PathBuf>,
}

impl GateOutcome {
    /// What a pass or a fail has shown of the result, such as "stronger than the start".
    ///
    /// A pass rules out the lower bound and a fail the upper one, and neither says more.
    pub fn finding(&self) -> String {
        let SprtBounds { elo0, elo1 } = self.sprt.bounds();
        let elo = |bound: f64| format!("{} {} Elo", bound.abs(), self.sprt.model());
        match self.verdict {
            Verdict::Pass if elo0 >= 0.0 => "stronger than the start".to_owned(),
            Verdict::Pass => format!("no worse than the start, to within {}", elo(elo0)),
            Verdict::Fail if elo1 <= 0.0 => "weaker than the start".to_owned(),
            _ if elo0 < 0.0 => format!("not shown to be within {} of the start", elo(elo0)),
            _ if elo0 > 0.0 => format!("not shown to lead the start by over {}", elo(elo0)),
            _ => "not shown to be stronger than the start".to_owned(),
        }
    }
}

impl Gate {
    /// The bounds of the usual test, in normalized Elo.
    pub const DEFAULT_BOUNDS: &str = "0,10";
    /// The usual limit.
    pub const DEFAULT_PAIRS: u64 = 10_000;

    /// A test with the usual limit.
    pub fn new(sprt: Sprt) -> Self {
        Self { sprt, pairs: Self::DEFAULT_PAIRS, limits: None }
    }

    pub(crate) fn outcome(&self, played: &RunOutcome, games_file: PathBuf) -> GateOutcome {
        if played.end == RunEnd::IdenticalPlayers {
            return self.no_difference();
        }
        GateOutcome {
            sprt: self.sprt,
            verdict: played.verdict().unwrap_or(Verdict::Undecided),
            identical: false,
            too_many_forfeits: played.end == RunEnd::TooManyForfeits,
            pairs: played.games / 2,
            llr: played.sprt.map_or(0.0, |state| state.llr),
            games_file: Some(games_file),
        }
    }

    pub(crate) fn no_difference(&self) -> GateOutcome {
        let (sprt, verdict) = (self.sprt, self.sprt.verdict_on_equals());
        GateOutcome {
            sprt,
            verdict,
            identical: true,
            too_many_forfeits: false,
            pairs: 0,
            llr: 0.0,
            games_file: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use kingrace_arena::stats::{Sample, SprtModel};

    use super::*;
    use kingrace_engine::Stream;

    #[test]
    fn a_finding_claims_only_what_its_bounds_rule_out() {
        for (elo0, elo1, verdict, words) in [
            (0.0, 10.0, Verdict::Pass, "stronger than the start"),
            (0.0, 10.0, Verdict::Fail, "not shown to be stronger"),
            (-5.0, 5.0, Verdict::Pass, "no worse than the start, to within 5 "),
            (-5.0, 5.0, Verdict::Fail, "not shown to be within 5 "),
            (-30.0, 0.0, Verdict::Fail, "weaker than the start"),
            (20.0, 30.0, Verdict::Fail, "not shown to lead the start by over 20 "),
        ] {
            let gate = Gate::new(Sprt::new(elo0, elo1, 0.05, 0.05, SprtModel::default()).unwrap());
            let found = GateOutcome { verdict, identical: false, ..gate.no_difference() }.finding();
            assert!(found.starts_with(words), "{found}");
        }
    }

    /// The test is looked at every 100 pairs to keep this quick, which makes it a little stricter.
    fn passes_between_equals(sprt: &Sprt, trial: u64) -> bool {
        let mut stream = Stream::new(1, "equals", trial);
        let mut half_points = || [0, 0, 0, 0, 1, 1, 2, 2, 2, 2][stream.below(10) as usize];
        let mut pentanomial = [0; 5];
        for _ in 0..Gate::DEFAULT_PAIRS / 100 {
            (0..100).for_each(|_| pentanomial[half_points() + half_points()] += 1);
            match sprt.test(&Sample::from_pairs(pentanomial)).verdict {
                Verdict::Undecided => {}
                verdict => return verdict == Verdict::Pass,
            }
        }
        false
    }

    #[test]
    fn the_default_gate_passes_about_one_equal_in_twenty() {
        let SprtBounds { elo0, elo1 } = Gate::DEFAULT_BOUNDS.parse().unwrap();
        let sprt = Sprt::new(elo0, elo1, 0.05, 0.05, SprtModel::default()).unwrap();
        let passed = (0..500).filter(|&trial| passes_between_equals(&sprt, trial)).count();
        // 5% of 500 is 25, with a standard deviation of 5.
        assert!((10..=40).contains(&passed), "{passed} of 500");
    }
}
