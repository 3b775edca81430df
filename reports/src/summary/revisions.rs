//! The commits that played, and a test's result as lines for a commit message.

use kingrace_arena::stats::Verdict;
use kingrace_studies::FORMAT_VERSION;
use kingrace_studies::summary::Summary;
use serde::Serialize;

use crate::document::{Document, Report, Section};
use crate::phrase::{Worded, counted, in_full, signed};

pub(super) fn section(summary: &Summary) -> Section {
    let facts = &summary.facts;
    let named = |label: &String| Some(format!("{label}: {}", facts.revisions.get(label)?));
    let revisions = Vec::from_iter(summary.labels.iter().filter_map(named));
    let Some(result) = result_lines(summary).filter(|_| !revisions.is_empty()) else {
        let mut section = Section::titled("Revisions");
        revisions.into_iter().for_each(|line| section.note(line));
        return section;
    };
    let mut section = Section::titled("For the commit message");
    section.listing([result, revisions].concat());
    section
}

/// Of a test that has its verdict.
fn result_lines(summary: &Summary) -> Option<Vec<String>> {
    let (test, pairing, facts) =
        (summary.test.as_ref()?, summary.pairings.first()?, &summary.facts);
    let verdict = match test.state.verdict {
        Verdict::Pass => "Passed",
        Verdict::Fail => "Failed",
        Verdict::Undecided => return None,
    };
    let [losses, draws, wins] = pairing.results?;
    let limits = |label: &String| Some(facts.identities.get(label)?.limits.to_string());
    let mut limits = Vec::from_iter(summary.labels.iter().filter_map(limits));
    limits.dedup();
    Some(vec![
        format!("{verdict} SPRT {}: LLR {}", test.sprt, signed(test.state.llr, 2)),
        format!("Elo {}, approximate at a test's stop", in_full(pairing.score, Worded::elo_of)),
        format!(
            "{}: +{wins} ={draws} -{losses}, pentanomial {:?}",
            counted(summary.games, "game"),
            pairing.pentanomial?
        ),
        format!(
            "{} at {}, seed {}",
            facts.variant?.full_title(),
            limits.join(" against "),
            facts.seed?
        ),
        format!("From {}", facts.openings.as_ref()?),
    ])
}

/// A test that needed no game. `Serialize` gives the JSON.
#[derive(Serialize)]
pub struct SameEngine<'a> {
    format_version: u32,
    same_engine: &'a str,
    games: u64,
}

impl<'a> SameEngine<'a> {
    /// `sentence` says how the two sides are the same.
    pub fn because(sentence: &'a str) -> Self {
        Self { format_version: FORMAT_VERSION, same_engine: sentence, games: 0 }
    }
}

impl Report for SameEngine<'_> {
    fn document(&self) -> Document {
        let mut finding = Section::default();
        finding.lead(self.same_engine);
        let (title, subtitle) = ("dev against base".to_owned(), "No games".to_owned());
        Document { title, subtitle, sections: vec![finding] }
    }
}
