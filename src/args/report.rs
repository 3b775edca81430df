//! The options that say in what form a report is wanted.

use std::path::{Path, PathBuf};

use kingrace_arena::recorded::Recorded;
use kingrace_reports::{Explained, Report};
use kingrace_studies::explain::Explainer;
use kingrace_studies::recorded::Counting;
use serde::Serialize;

use crate::exit::Failure;
use crate::files::{Files, Replaces, write};
use crate::output;
use crate::session::EndedSession;

#[derive(clap::Args)]
pub(crate) struct ReportArgs {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the report, with charts, as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write the report as Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
}

impl ReportArgs {
    /// Adds the files that the report is written to.
    pub(crate) fn declare(&self, files: Files) -> Files {
        let files = files.writing("--html", &self.html, Replaces::Report(&["html", "htm"]));
        files.writing("--markdown", &self.markdown, Replaces::Report(&["md", "markdown"]))
    }

    pub(crate) fn has_page(&self) -> bool {
        self.html.is_some()
    }

    /// Prints the report, and writes the files that were asked for.
    pub(crate) fn deliver(&self, report: &(impl Report + Serialize)) -> Result<(), Failure> {
        self.deliver_with_page(report, report)
    }

    /// The same for a run that has ended. A match's page always has its explanation.
    pub(crate) fn deliver_run(&self, ended: &EndedSession, explain: bool) -> Result<(), Failure> {
        let EndedSession { summary, games_file, .. } = ended;
        let is_wanted = explain || (self.has_page() && summary.labels.len() == 2);
        if !is_wanted || summary.games == 0 {
            return self.deliver(summary);
        }
        let mut recorded = Recorded::find(std::slice::from_ref(games_file), None, &mut drop)?;
        recorded.with_notes = true;
        // The file may hold more games than were asked for.
        let (mut explainer, mut wanted) = (Explainer::default(), 0..summary.games);
        Counting::default().summary(&recorded, &mut drop, &mut |record, facts, place| {
            wanted.next().inspect(|_| explainer.add(record, facts, Some(place)));
        })?;
        self.deliver_explained(&Explained { summary, explanation: &explainer.finish() }, explain)
    }

    /// The same for a match. Its explanation is on the page, and if `in_all_forms` in the rest.
    pub(crate) fn deliver_explained(
        &self,
        report: &Explained<'_>,
        in_all_forms: bool,
    ) -> Result<(), Failure> {
        if in_all_forms {
            self.deliver(report)
        } else {
            self.deliver_with_page(report.summary, report)
        }
    }

    fn deliver_with_page(
        &self,
        report: &(impl Report + Serialize),
        page: &impl Report,
    ) -> Result<(), Failure> {
        if self.json {
            output::print_json(report)?;
        } else {
            output::print(report.text())?;
        }
        if let Some(path) = &self.html {
            write(path, &page.html())?;
        }
        if let Some(path) = &self.markdown {
            write(path, &report.markdown())?;
        }
        Ok(())
    }
}

/// Adds the reports that a study writes into its folder, beside its page.
pub(crate) fn declare_study(files: Files, folder: &Path, page: &str) -> Files {
    let json = Replaces::Own("{\n  \"format_version\": ");
    let files =
        files.writing("--out-dir", [folder.join(page), folder.join("report.md")], Replaces::STUDY);
    files.writing("--out-dir", [folder.join("report.json")], json)
}
