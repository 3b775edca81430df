//! The sequential test: its verdict, and the path of its ratio.

use kingrace_arena::stats::{
    FaultLimit, Sample, Sprt, SprtBounds, SprtState, TestTally, Unit, Verdict,
};
use serde::Serialize;

use crate::count::PairingCount;
use crate::document::{Chart, Line, Plot, Section};
use crate::phrase::{counted, signed};

/// About as many points as a chart has room for.
const TRACE_POINTS: usize = 400;

/// An SPRT on all the games.
#[derive(Debug, Serialize)]
pub(crate) struct Test {
    #[serde(flatten)]
    pub(super) state: SprtState,
    #[serde(flatten)]
    sprt: Sprt,
    /// The ratio without the pairs in which the opponent forfeited, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    llr_without_forfeits: Option<f64>,
    #[serde(skip)]
    too_many_forfeits: bool,
    #[serde(skip)]
    trace: Vec<(f64, f64)>,
    /// The first verdict and its number of pairs, if more pairs followed.
    #[serde(skip)]
    earlier_verdict: Option<(Verdict, u64)>,
    #[serde(skip)]
    identical_players: bool,
}

impl Test {
    pub(super) fn of(sprt: Sprt, sample: &Sample) -> Self {
        Self {
            state: sprt.test(sample),
            sprt,
            llr_without_forfeits: None,
            too_many_forfeits: false,
            trace: Vec::new(),
            earlier_verdict: None,
            identical_players: false,
        }
    }

    pub(super) fn of_identical_players(sprt: Sprt) -> Self {
        let mut test = Self { identical_players: true, ..Self::of(sprt, &Sample::default()) };
        test.state.verdict = sprt.verdict_on_equals();
        test
    }

    pub(super) fn of_pairing(
        sprt: Sprt,
        count: &PairingCount,
        limit: FaultLimit,
        too_many_forfeits: bool,
    ) -> Self {
        let state = sprt.test_earned(&count.sample, &count.earned, limit);
        let mut test = Self { state, too_many_forfeits, ..Self::of(sprt, &count.sample) };
        if too_many_forfeits {
            test.state.verdict = Verdict::Undecided;
            return test;
        }
        if limit != FaultLimit::OFF && count.earned != count.sample {
            test.llr_without_forfeits = Some(sprt.test(&count.earned).llr);
        }
        if count.sample.unit() != Unit::Pair || count.pairs.is_empty() {
            return test;
        }
        test.trace.push((0.0, 0.0));
        let mut tally = TestTally::default();
        let (last, stride) = (count.pairs.len(), count.pairs.len().div_ceil(TRACE_POINTS));
        for (pair, number) in count.pairs.iter().zip(1..) {
            let opening = count.reuses_openings.then_some(pair.opening);
            tally.add(opening, pair.half_points, pair.is_gift);
            let state = tally.test(sprt, limit);
            if number % stride == 0 || number == last {
                test.trace.push((number as f64, state.llr));
            }
            if state.verdict != Verdict::Undecided && number < last {
                test.earlier_verdict.get_or_insert((state.verdict, number as u64));
            }
        }
        test
    }

    /// Whether the games stop where the test did, which makes fixed-length intervals approximate.
    pub(super) fn ended_the_games(&self) -> bool {
        let decided = self.state.verdict != Verdict::Undecided;
        decided && self.earlier_verdict.is_none() && !self.identical_players
    }

    pub(super) fn section(&self) -> Section {
        let SprtState { llr, lower, upper, verdict, .. } = self.state;
        let SprtBounds { elo0, elo1 } = self.sprt.bounds();
        let mut section = Section::titled(format!("SPRT of {}", self.sprt));
        let meaning = match verdict {
            _ if self.identical_players => "identical players have no lead".to_owned(),
            _ if self.too_many_forfeits => "too many games were forfeited".to_owned(),
            Verdict::Pass => format!("the games favour a lead of {elo1} over one of {elo0}"),
            Verdict::Fail => format!("the games favour a lead of {elo0} over one of {elo1}"),
            Verdict::Undecided => "more games are needed".to_owned(),
        };
        let verdict = if self.too_many_forfeits { "none" } else { word(verdict) };
        section.figure("Verdict", verdict, meaning);
        let bounds = format!("fails at {}, passes at {}", signed(lower, 2), signed(upper, 2));
        section.figure("LLR", signed(llr, 2), bounds);
        if let Some(llr) = self.llr_without_forfeits {
            let meaning = "without the pairs that the opponent forfeited; a pass needs both";
            section.figure("LLR earned", signed(llr, 2), meaning);
        }
        if !self.trace.is_empty() {
            let lines = vec![Line { name: "LLR".to_owned(), points: self.trace.clone() }];
            let levels = vec![("pass".to_owned(), upper), ("fail".to_owned(), lower)];
            let plot = Plot::Lines { axis: "Pairs".to_owned(), lines, levels };
            section.chart(Chart::new("The log-likelihood ratio after each pair", plot));
        }
        if let Some((verdict, pairs)) = self.earlier_verdict {
            let (verdict, pairs) = (word(verdict), counted(pairs, "pair"));
            section.note(format!(
                "That is the test on all games. Run in sequence, it says \"{verdict}\" after {pairs}."
            ));
        }
        section
    }
}

fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "pass",
        Verdict::Fail => "fail",
        Verdict::Undecided => "undecided",
    }
}
