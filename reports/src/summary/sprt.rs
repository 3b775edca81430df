//! The sequential test: its verdict, and the path of its ratio.

use kingrace_arena::stats::{SprtBounds, SprtState, Verdict};
use kingrace_studies::summary::Test;

use crate::document::{Chart, Line, Plot, Section};
use crate::phrase::{counted, signed};

pub(super) fn section(test: &Test) -> Section {
    let SprtState { llr, lower, upper, verdict, .. } = test.state;
    let SprtBounds { elo0, elo1 } = test.sprt.bounds();
    let mut section = Section::titled(format!("SPRT of {}", test.sprt));
    let meaning = match verdict {
        _ if test.identical_players => "identical players have no lead".to_owned(),
        _ if test.too_many_forfeits => "too many games were forfeited".to_owned(),
        Verdict::Pass => format!("the games favour a lead of {elo1} over one of {elo0}"),
        Verdict::Fail => format!("the games favour a lead of {elo0} over one of {elo1}"),
        Verdict::Undecided => "more games are needed".to_owned(),
    };
    let verdict = if test.too_many_forfeits { "none" } else { word(verdict) };
    section.figure("Verdict", verdict, meaning);
    let bounds = format!("fails at {}, passes at {}", signed(lower, 2), signed(upper, 2));
    section.figure("LLR", signed(llr, 2), bounds);
    if let Some(llr) = test.llr_without_forfeits {
        let meaning = "without the pairs that the opponent forfeited; a pass needs both";
        section.figure("LLR earned", signed(llr, 2), meaning);
    }
    if !test.trace.is_empty() {
        let lines = vec![Line { name: "LLR".to_owned(), points: test.trace.clone() }];
        let levels = vec![("pass".to_owned(), upper), ("fail".to_owned(), lower)];
        let plot = Plot::Lines { axis: "Pairs".to_owned(), lines, levels };
        section.chart(Chart::new("The log-likelihood ratio after each pair", plot));
    }
    if let Some((verdict, pairs)) = test.earlier_verdict {
        let (verdict, pairs) = (word(verdict), counted(pairs, "pair"));
        section.note(format!(
            "That is the test on all games. Run in sequence, it says \"{verdict}\" after {pairs}."
        ));
    }
    section
}

pub(crate) fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "pass",
        Verdict::Fail => "fail",
        Verdict::Undecided => "undecided",
    }
}
