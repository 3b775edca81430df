//! Shows a bar for each stage of a tuning, and sums up the gate's games.

use kingrace_arena::games::GameRecord;
use kingrace_arena::stats::FaultLimit;
use kingrace_arena::{Manifest, Observer, ObserverError, PlayedGame, Progress};
use kingrace_reports::{Accumulator, Summary};
use kingrace_tuner::{Follower, Stage};

use crate::progress::ProgressBar;

pub(super) struct Watcher {
    bar: ProgressBar,
    gate: Option<Accumulator>,
}

impl Default for Watcher {
    fn default() -> Self {
        Self { bar: ProgressBar::new("", 0, "games"), gate: None }
    }
}

impl Watcher {
    pub(super) fn into_gate_summary(self, max_faults: FaultLimit) -> Option<Summary> {
        let mut games = self.gate?;
        games.facts_mut().max_faults = max_faults;
        Some(games.finish())
    }
}

impl Follower for Watcher {
    fn stage(&mut self, stage: Stage<'_>) {
        self.bar = ProgressBar::new(stage.title, stage.total, stage.unit);
        self.bar.resume_at(stage.done);
    }

    fn advance(&mut self, done: u64, standing: &str) {
        self.bar.set(done, standing);
    }
}

impl Observer for Watcher {
    fn begin(&mut self, manifest: &Manifest) -> Result<(), ObserverError> {
        self.gate = manifest.sprt().map(|_| Accumulator::new(manifest.into()));
        Ok(())
    }

    fn game(&mut self, record: &GameRecord, _: Option<&PlayedGame>) -> Result<(), ObserverError> {
        let Some(gate) = &mut self.gate else { return Ok(()) };
        gate.add(&record.clone().into()).map_err(ObserverError::broken)
    }

    fn progress(&mut self, progress: &Progress<'_>) {
        self.bar.progress(progress);
    }

    fn notice(&mut self, text: &str) {
        self.bar.notice(text);
    }
}
