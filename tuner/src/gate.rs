//! The test that ends a tuning: an SPRT of the result against the start, on fresh openings.

use std::path::PathBuf;

use kingrace_arena::stats::{Estimate, Sprt, Verdict};
use kingrace_arena::{MoveLimits, RunEnd, RunOutcome};
use kingrace_openings::Openings;

/// How a result is tested. None of it changes the result, so it may differ between sessions.
#[derive(Clone)]
pub struct Gate {
    /// The test.
    pub sprt: Sprt,
    /// After this many pairs the verdict is "undecided", unless they show a loss.
    pub pairs: u64,
    /// Limits for the built-in engine other than those it was tuned with.
    pub limits: Option<MoveLimits>,
    /// Openings other than those of the tuning.
    pub openings: Option<Openings>,
}

/// Where the test stands.
#[derive(Clone, Debug)]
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
    /// The result's score against the start.
    pub score: Option<Estimate>,
    /// The games, if any were played.
    pub games_file: Option<PathBuf>,
}

impl GateOutcome {
    /// What a pass or a fail has shown of the result, such as "weaker than the start".
    pub fn finding(&self) -> String {
        match self.verdict {
            Verdict::Fail if self.shows_a_loss() => "weaker than the start".to_owned(),
            verdict => self.sprt.finding(verdict, "the start").unwrap_or_default(),
        }
    }

    /// Whether the whole interval of the result's score lies below a half.
    pub fn shows_a_loss(&self) -> bool {
        self.score.is_some_and(|score| score.high < 0.5)
    }
}

impl Gate {
    /// The bounds of the usual test, in normalized Elo.
    pub const DEFAULT_BOUNDS: &str = "0,10";
    /// The usual limit.
    pub const DEFAULT_PAIRS: u64 = 10_000;

    /// Where the test stands after the games that were `played`.
    pub(crate) fn outcome(&self, played: &RunOutcome, games_file: PathBuf) -> GateOutcome {
        let mut outcome = GateOutcome {
            sprt: self.sprt,
            verdict: played.verdict().unwrap_or(Verdict::Undecided),
            identical: false,
            too_many_forfeits: played.end == RunEnd::TooManyForfeits,
            pairs: played.games / 2,
            llr: played.sprt.map_or(0.0, |state| state.llr),
            score: played.score,
            games_file: Some(games_file),
        };
        // At its limit, a loss rules out an upper bound of 0 or more, though the ratio has yet to say so.
        if played.end == RunEnd::Complete
            && outcome.shows_a_loss()
            && self.sprt.bounds().elo1 >= 0.0
        {
            outcome.verdict = Verdict::Fail;
        }
        outcome
    }

    pub(crate) fn no_difference(&self) -> GateOutcome {
        GateOutcome {
            sprt: self.sprt,
            verdict: self.sprt.verdict_on_equals(),
            identical: true,
            too_many_forfeits: false,
            pairs: 0,
            llr: 0.0,
            score: None,
            games_file: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use kingrace_arena::stats::{Sample, SprtBounds, SprtModel};

    use super::*;
    use kingrace_engine::Stream;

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
