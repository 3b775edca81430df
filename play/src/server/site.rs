//! What is served at each path. A path is only ever looked up, and never names a file on the disk.
//!
//! Each watched run has the whole game under `/runs/ID/`, so its replay needs to know nothing of
//! the others.

use super::files;
use crate::{Answer, Handler};

/// Runs that are read while they grow.
pub trait Runs: Send + Sync {
    /// The page of the run or the folder with this ID, or else of all that is watched.
    fn report(&self, id: Option<&str>) -> Option<String>;

    /// Answers a request of the replay page about a run, if there is one with this ID.
    fn answer(&self, id: &str, request: &[u8]) -> Option<Answer>;
}

pub(super) enum Site {
    Game(Handler),
    Runs(Box<dyn Runs>),
}

pub(super) enum Target {
    /// The handler, for the run with this ID. The game's has none.
    Api(String),
    /// A media type and a text.
    File(&'static str, &'static str),
    Report(Option<String>),
}

impl Site {
    pub(super) fn find(&self, path: &str) -> Option<Target> {
        let file =
            |path| files::find(path).map(|(media_type, text)| Target::File(media_type, text));
        let run = path.strip_prefix("/runs/").and_then(|rest| Some(rest.split_at(rest.find('/')?)));
        match (self, run, path) {
            (Self::Game(_), _, "/api") => Some(Target::Api(String::new())),
            (Self::Runs(_), None, "/") => Some(Target::Report(None)),
            (Self::Runs(_), Some((id, "/report.html")), _) => Some(Target::Report(Some(id.into()))),
            (Self::Runs(_), Some((id, "/api")), _) => Some(Target::Api(id.into())),
            (Self::Runs(_), Some((_, path)), _) | (_, _, path) => file(path),
        }
    }

    pub(super) fn report(&self, id: Option<&str>) -> Option<String> {
        match self {
            Self::Game(_) => None,
            Self::Runs(runs) => runs.report(id),
        }
    }

    pub(super) fn answer(&self, id: &str, request: &[u8]) -> Answer {
        match self {
            Self::Game(handler) => handler.answer(request),
            Self::Runs(runs) => runs.answer(id, request).unwrap_or_else(|| {
                Answer::refusal(400, "this run is not among those that are watched")
            }),
        }
    }

    pub(super) fn no_such_page(&self) -> &'static str {
        match self {
            Self::Game(_) => "there is no such page; the game is at /",
            Self::Runs(_) => "there is no such page; all that is watched is at /",
        }
    }
}
