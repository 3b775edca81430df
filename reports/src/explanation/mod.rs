//! A match's summary, with why one player did worse.

mod divergence;
mod games;
mod replay;
mod thinking;

use kingrace_studies::explain::Explanation;
use kingrace_studies::summary::{Summary, joined};
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::document::{Document, Report};

/// `Serialize` gives the summary's JSON, with `explanation` added.
#[derive(Serialize)]
pub struct Explained<'a> {
    /// The statistics of the games.
    #[serde(flatten)]
    pub summary: &'a Summary,
    /// Of the same games.
    #[serde(serialize_with = "with_sentence")]
    pub explanation: &'a Explanation,
}

impl Report for Explained<'_> {
    fn document(&self) -> Document {
        let mut document = self.summary.document();
        if let Some(why) = thinking::sentence(self.explanation) {
            document.sections[0].add_to_lead(why);
        }
        // They follow the finding and the SPRT.
        let divergence = divergence::section(self.explanation, &self.summary.facts);
        let sections =
            [thinking::section(self.explanation), divergence, games::openings(self.explanation)];
        let sections = sections.into_iter().chain(games::misjudged(self.explanation));
        document.sections.splice(2..2, sections);
        document
    }
}

fn with_sentence<S: Serializer>(tables: &Explanation, serializer: S) -> Result<S::Ok, S::Error> {
    joined([json!({ "sentence": thinking::sentence(tables) }), json!(tables)]).serialize(serializer)
}
