//! The sequential test: its verdict, and the path of its ratio.

use kingrace_arena::stats::{SprtState, Verdict};
use kingrace_studies::summary::{Summary, Test};

use super::pairing::{UNNAMED, names};
use crate::document::{Cell, Line, Plot, Section, Tone};
use crate::phrase::{counted, signed};

/// The verdict and what it establishes, as the finding of a report.
pub(super) fn announce(summary: &Summary, section: &mut Section) {
    let Some(test) = &summary.test else { return };
    let verdict = test.state.verdict;
    let [first, second] = summary.pairings.first().map_or(UNNAMED, names);
    let is_weaker = summary.score().is_some_and(|score| score.high < 0.5);
    let is_stronger = summary.score().is_some_and(|score| score.low > 0.5);
    let meaning = match test.sprt.finding(verdict, second) {
        Some(_) if verdict == Verdict::Fail && is_weaker => {
            let (bound, model) = (test.sprt.bounds().elo1, test.sprt.model());
            format!("{first} is weaker than {second}; a lead of {bound} {model} Elo is ruled out")
        }
        Some(finding) => format!("{first} is {finding}"),
        None if is_weaker => format!("{first} is behind, but the LLR has not reached a bound"),
        None if is_stronger => format!("{first} is ahead, but the LLR has not reached a bound"),
        None => "more games are needed".to_owned(),
    };
    let word = match verdict {
        Verdict::Pass => "Passed",
        Verdict::Fail => "Failed",
        Verdict::Undecided => "Undecided",
    };
    section.verdict(tone(verdict), format!("{word}: {meaning}."));
}

pub(super) fn section(summary: &Summary) -> Section {
    let Some(test) = &summary.test else { return Section::default() };
    let SprtState { llr, lower, upper, .. } = test.state;
    let mut section = Section::titled(format!("SPRT of {}", test.sprt));
    let detail = match test.too_many_forfeits {
        true => "too many games were forfeited".to_owned(),
        false => format!("after {}", counted(summary.games, "game")),
    };
    section.figure_of("Verdict", badge(test, "none"), detail);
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
        section.chart("The log-likelihood ratio after each pair", plot);
    }
    if let Some((verdict, pairs)) = test.earlier_verdict {
        let (verdict, pairs) = (word(verdict), counted(pairs, "pair"));
        section.note(format!(
            "That is the test on all games. Run in sequence, it says \"{verdict}\" after {pairs}."
        ));
    }
    section
}

/// The verdict in a word, or `void` if forfeits leave the test without one.
pub(crate) fn badge(test: &Test, void: &str) -> Cell {
    match test.too_many_forfeits {
        true => Cell::badge(Tone::Open, void),
        false => Cell::badge(tone(test.state.verdict), word(test.state.verdict)),
    }
}

pub(crate) fn tone(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Pass => Tone::Good,
        Verdict::Fail => Tone::Bad,
        Verdict::Undecided => Tone::Open,
    }
}

pub(crate) fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "pass",
        Verdict::Fail => "fail",
        Verdict::Undecided => "undecided",
    }
}
