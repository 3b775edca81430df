//! The options that say in what form a report is wanted.

use std::path::{Path, PathBuf};

use kingrace_arena::store;
use kingrace_reports::Report;
use serde::Serialize;

use crate::exit::Failure;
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

    /// Prints the report, and writes the files that were asked for.
    pub(crate) fn deliver(&self, report: &(impl Report + Serialize)) -> Result<(), Failure> {
        if self.json {
            output::print_json(report)?;
        } else {
            output::print(report.text())?;
        }
        if let Some(path) = &self.html {
            write(path, &report.html())?;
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
