//! The page of `kingrace watch`: a report, under a bar that says how far its work has come.

mod frame;
mod run;
mod standing;
mod study;
mod tuning;

use std::time::{Instant, SystemTime};

use kingrace_studies::watch::{Item, Kind};

use crate::document::{Document, Section};
use crate::phrase::counted;

/// The page of an item. `is_part` says that more is watched, and `started` is when the counting for
/// the page began: the longer it all takes, the later the page asks again.
pub fn watch_page(item: &Item<'_>, is_part: bool, started: Instant) -> String {
    let now = SystemTime::now();
    let framed = |report: String| frame::around(&report, item, is_part, (now, started));
    let stored = item.stored_page().and_then(framed);
    stored
        .or_else(|| framed(document(item, now).html()))
        .expect("a report has a head and a main part")
}

fn document(item: &Item<'_>, now: SystemTime) -> Document {
    let document = match item.kind {
        Kind::Run(_) => item.figures().map(run::document),
        Kind::Tuning(tuning) => tuning.snapshot.as_ref().map(|it| tuning::document(item, it, now)),
        Kind::Study(_) => Some(study::document(item)),
        Kind::Folder => None,
    };
    document.unwrap_or_else(|| {
        let mut section = Section::default();
        if matches!(item.kind, Kind::Folder) && item.parts.is_empty() {
            section.paragraph("There is no run here yet. Each one appears as soon as it begins.");
        }
        let is_folder = matches!(item.kind, Kind::Folder);
        let subtitle =
            if is_folder { counted(item.parts.len() as u64, "run") } else { String::new() };
        Document { title: item.name.clone(), subtitle, sections: vec![section] }
    })
}
