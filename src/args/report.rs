//! The options that say in what form a report is wanted.

use std::path::{Path, PathBuf};

use kingrace_arena::store;
use kingrace_reports::{Explained, Report};
use kingrace_studies::recorded::RecordedGames;
use serde::Serialize;

use crate::exit::Failure;
use crate::session::EndedSession;
use crate::{distinct_files, output};

#[derive(clap::Args)]
pub(crate) struct ReportArgs {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the report, with charts, as one self-contained page
    #[arg(long, value_name = "FILE", value_parser = report_path)]
    html: Option<PathBuf>,
    /// Also write the report as Markdown
    #[arg(long, value_name = "FILE", value_parser = report_path)]
    markdown: Option<PathBuf>,
}

impl ReportArgs {
    /// The files that the report is written to, each with its flag.
    pub(crate) fn files(&self) -> [(&'static str, Option<&Path>); 2] {
        [("--html", self.html.as_deref()), ("--markdown", self.markdown.as_deref())]
    }

    /// Refuses to write a report over a file that it is made from.
    pub(crate) fn check_apart_from(&self, games: &[PathBuf]) -> Result<(), Failure> {
        let [html, markdown] = self.files();
        (games.iter()).try_for_each(|it| {
            distinct_files::require(&[("the games file", Some(it)), html, markdown])
        })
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
        let games = RecordedGames { files: vec![games_file.clone()], ..RecordedGames::default() };
        let explanation = games.explain_first(summary.games).map_err(Failure::bad_input)?;
        self.deliver_explained(&Explained { summary, explanation: &explanation }, explain)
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

/// Refuses, before any game is played, a place that cannot or must not take a report.
pub(crate) fn report_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if ["csv", "pgn", "epd", "toml", "json"].iter().any(|data| extension == *data) {
        Err("a report under this name could replace data; end it in .html or .md".to_owned())
    } else if text.is_empty() || path.is_dir() {
        Err("give the name of a file".to_owned())
    } else if folder.is_some_and(|folder| folder.ancestors().any(Path::is_file)) {
        Err("a part of this path is a file, not a folder".to_owned())
    } else {
        Ok(path)
    }
}

/// Writes a report, whole or not at all, and its folder if that is missing.
pub(crate) fn write(path: &Path, content: &str) -> Result<(), Failure> {
    (path.parent().map_or(Ok(()), std::fs::create_dir_all))
        .and_then(|()| store::write_whole(path, content.as_bytes()))
        .map_err(|error| Failure::broken(format_args!("cannot write {}: {error}", path.display())))
}
