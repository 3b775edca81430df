//! A match's summary, with why one player did worse.

mod games;
mod thinking;

use kingrace_studies::explain::Explanation;
use kingrace_studies::summary::Summary;
use serde::{Serialize, Serializer};

use crate::document::{Document, Report};

/// `Serialize` gives the summary's JSON, with `explanation` added.
pub struct Explained<'a> {
    /// The statistics of the games.
    pub summary: &'a Summary,
    /// Of the same games.
    pub explanation: &'a Explanation,
}

impl Report for Explained<'_> {
    fn document(&self) -> Document {
        let mut document = self.summary.document();
        let after_the_verdict = 1 + usize::from(self.summary.test.is_some());
        let sections = [thinking::section(self.explanation), games::openings(self.explanation)];
        let sections = sections.into_iter().chain(games::misjudged(self.explanation));
        document.sections.splice(after_the_verdict..after_the_verdict, sections);
        document
    }
}

impl Serialize for Explained<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Whole<'a> {
            #[serde(flatten)]
            summary: &'a Summary,
            explanation: Worded<'a>,
        }
        #[derive(Serialize)]
        struct Worded<'a> {
            sentence: Option<String>,
            #[serde(flatten)]
            tables: &'a Explanation,
        }
        let explanation =
            Worded { sentence: thinking::sentence(self.explanation), tables: self.explanation };
        Whole { summary: self.summary, explanation }.serialize(serializer)
    }
}
