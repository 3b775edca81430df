//! Files for the parsers that take a path.

use std::fs;
use std::path::PathBuf;

use kingrace_arena::recorded::Recorded;
use kingrace_reports::Report;
use kingrace_rules::Variant;
use kingrace_studies::recorded::Counting;
use tempfile::TempDir;

pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: &[u8]) -> PathBuf {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    /// Reports on a file in every form, unless it is refused.
    pub(crate) fn report(&self, name: &str, untagged: Option<Variant>) {
        let Ok(recorded) = Recorded::find(&[self.path(name)], untagged, &mut drop) else { return };
        let Ok(summary) = Counting::default().summary(&recorded, &mut drop, &mut |_, _, _| ())
        else {
            return;
        };
        serde_json::to_string(&summary).unwrap();
        for text in [summary.text(), summary.markdown()] {
            assert!(!text.contains(|it: char| it.is_control() && it != '\n'), "{text:?}");
        }
        assert!(!summary.html().contains("<script"));
    }
}
