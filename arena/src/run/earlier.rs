//! A run that was stored under the defaults of an earlier release goes on as it was stored.

use std::path::PathBuf;

use super::Run;
use crate::{Manifest, PlayerSpec};

/// A default that has changed, by the `defaults_version` of the first manifests that had the new one.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum NewDefault {
    /// Self-play begins at the real start, and clocks with an increment.
    RealStart = 2,
    /// Tests play level openings.
    LevelOpenings = 3,
}

impl Run {
    /// The run to play instead of this one, if an earlier release has stored the same request with
    /// other settings: with its own clocks, or as `earlier` was before a default changed.
    ///
    /// `file_of` says where a run's games file lies.
    pub fn as_stored(
        &self,
        earlier: Option<(Self, NewDefault)>,
        file_of: impl Fn(&Manifest) -> PathBuf,
    ) -> Option<Self> {
        let stored = |run: &Self| {
            let wanted = run.described(run.rounds);
            Manifest::beside(&file_of(&wanted)).ok()?.filter(|it| it.identity == wanted.identity)
        };
        if stored(self).is_some() {
            return None;
        }
        let with_old_clocks = |run: &Self| {
            let players = run.players.iter().cloned().map(PlayerSpec::with_base_first).collect();
            (Self { players, ..run.clone() }, NewDefault::RealStart)
        };
        let runs = [self].into_iter().chain(earlier.as_ref().map(|(run, _)| run));
        let candidates = runs.map(with_old_clocks).chain(earlier.clone());
        let is_stored = |(run, changed): &(Self, NewDefault)| {
            stored(run).is_some_and(|it| it.defaults_version < *changed as u64)
        };
        { candidates }.find(is_stored).map(|(run, _)| run)
    }
}
