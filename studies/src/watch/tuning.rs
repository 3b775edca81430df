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
    /// It counts every write to the folder, since a generation or a round can take long.
    activity: Pace,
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
            let files = folder.read_dir().into_iter().flatten().flatten();
            let written = files.filter_map(|it| Stamp::of(&it.path())).map(|it| it.modified);
            let (written, now) = (written.max().unwrap_or(*saved), SystemTime::now());
            let tick = written.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
            self.activity.note(tick.as_millis() as u64, written, now);
            self.pace.note(progress.0, *saved, now);
        }
    }

    /// That of the method, without its gate.
    pub(super) fn phase(&self, now: SystemTime) -> Phase {
        match &self.snapshot {
            Some(snapshot) if snapshot.tuned.out.is_some() => Phase::Finished,
            Some(_) => self.activity.phase(now),
            None => Phase::Silent(Duration::ZERO),
        }
    }

    /// Until the gate. Texel's rounds grow, so only a count of pairs foretells it.
    pub fn time_left(&self) -> Option<Duration> {
        let (done, planned, "pair") = self.snapshot.as_ref()?.progress else { return None };
        self.pace.time_for(planned?.checked_sub(done).filter(|&left| left > 0)?)
    }
}
