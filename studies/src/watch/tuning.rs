//! A tuning, read again whenever it has saved its checkpoint.

use std::path::Path;
use std::time::{Duration, SystemTime};

use kingrace_arena::growing::Stamp;
use kingrace_tuner::Snapshot;

use super::pace::{Pace, Phase};

#[derive(Default)]
pub struct WatchedTuning {
    stamps: [Option<Stamp>; 2],
    pub snapshot: Option<Snapshot>,
    /// Why there is no snapshot.
    pub problem: Option<String>,
    pace: Pace,
}

impl WatchedTuning {
    pub(super) fn read(&mut self, folder: &Path) {
        let stamps = Snapshot::stamps(folder);
        if self.snapshot.is_none() || stamps != self.stamps {
            let read = Snapshot::read(folder);
            self.problem = read.as_ref().err().map(ToString::to_string);
            (self.snapshot, self.stamps) = (read.ok(), stamps);
        }
        if let Some(Snapshot { progress, saved, .. }) = &self.snapshot {
            self.pace.note(progress.0, *saved, SystemTime::now());
        }
    }

    /// That of the method, without its gate.
    pub(super) fn phase(&self, now: SystemTime) -> Phase {
        match &self.snapshot {
            Some(snapshot) if snapshot.tuned.out.is_some() => Phase::Finished,
            Some(_) => self.pace.phase(now),
            None => Phase::Silent(Duration::ZERO),
        }
    }

    /// Until the gate. Texel's rounds grow, so only a count of pairs foretells it.
    pub fn time_left(&self) -> Option<Duration> {
        let (done, planned, "pair") = self.snapshot.as_ref()?.progress else { return None };
        self.pace.time_for(planned?.checked_sub(done).filter(|&left| left > 0)?)
    }
}
