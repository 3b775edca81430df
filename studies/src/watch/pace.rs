//! Whether some work is going on, and how fast, from the growth of its files alone.

use std::collections::VecDeque;
use std::time::{Duration, SystemTime};

/// The pace is that of so many recent steps.
const STEPS_KEPT: usize = 100;
/// Work has stalled once it is silent for this many usual steps, and at least for so long.
const STALL: (u32, Duration) = (5, Duration::from_secs(3));

/// How some work stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Its files hold more than has been read.
    Reading,
    Running,
    /// It is unfinished, and has written nothing for so long. It may be slow, or have stopped.
    Silent(Duration),
    Finished,
}

#[derive(Debug, Default)]
pub(super) struct Pace {
    /// The count, and when it was reached.
    last: Option<(u64, SystemTime)>,
    last_look: Option<SystemTime>,
    /// How much each step added, and how long it took.
    steps: VecDeque<(u64, Duration)>,
}

impl Pace {
    /// Notes that `done` was reached when a file was `modified`. That time may come from another
    /// machine's clock, so it is held between this look and the last.
    pub(super) fn note(&mut self, done: u64, modified: SystemTime, now: SystemTime) {
        let since = self.last_look.replace(now).unwrap_or(SystemTime::UNIX_EPOCH);
        let at = modified.max(since).min(now);
        match self.last {
            Some((before, _)) if before == done => return,
            Some((before, then)) if before < done => {
                self.steps.push_back((done - before, at.duration_since(then).unwrap_or_default()));
                self.steps.drain(..self.steps.len().saturating_sub(STEPS_KEPT));
            }
            _ => self.steps.clear(),
        }
        self.last = Some((done, at));
    }

    /// That of unfinished work.
    pub(super) fn phase(&self, now: SystemTime) -> Phase {
        let silence = self.last.and_then(|(_, at)| now.duration_since(at).ok()).unwrap_or_default();
        if silence > self.patience() { Phase::Silent(silence) } else { Phase::Running }
    }

    /// How long `more` would take. Steps that span a stall are left out.
    pub(super) fn time_for(&self, more: u64) -> Option<Duration> {
        let patience = self.patience();
        let steps = || self.steps.iter().filter(|step| step.1 <= patience);
        let (done, time): (u64, Duration) =
            (steps().map(|step| step.0).sum(), steps().map(|step| step.1).sum());
        Duration::try_from_secs_f64(time.as_secs_f64() * more as f64 / done as f64).ok()
    }

    fn patience(&self) -> Duration {
        let mut times: Vec<_> = self.steps.iter().map(|step| step.1).collect();
        times.sort_unstable();
        let usual = times.get(times.len().saturating_sub(1) / 2).copied().unwrap_or_default();
        usual.saturating_mul(STALL.0).max(STALL.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(seconds: u64) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)
    }

    #[test]
    fn a_night_without_games_shows_as_silence_and_does_not_slow_the_pace() {
        let mut pace = Pace::default();
        for minute in 0..4 {
            pace.note(2 * minute, at(60 * minute), at(60 * minute));
        }
        assert_eq!(pace.phase(at(400)), Phase::Running);
        assert_eq!(pace.phase(at(1180)), Phase::Silent(Duration::from_secs(1000)));
        pace.note(8, at(30_000), at(30_000));
        assert_eq!(pace.phase(at(30_001)), Phase::Running);
        assert_eq!(pace.time_for(100), Some(Duration::from_secs(3000)));
    }

    #[test]
    fn a_file_server_whose_clock_is_behind_does_not_silence_a_run() {
        let mut pace = Pace::default();
        (0..5).for_each(|second| pace.note(second, at(second), at(500 + second)));
        assert_eq!(pace.phase(at(504)), Phase::Running);
    }
}
