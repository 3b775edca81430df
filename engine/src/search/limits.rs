//! When a search must stop.

use std::time::Duration;

use super::Analysis;

/// What a search may spend. It stops at the first limit it meets; with none, when it is told to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Positions searched.
    pub nodes: Option<u64>,
    /// Plies searched in full.
    pub depth: Option<u32>,
    /// Time for this move.
    pub movetime: Option<Duration>,
    /// The mover's clock, of which the engine takes a share.
    pub clock: Option<ClockState>,
}

/// A player's clock as its move begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClockState {
    /// Time left.
    pub remaining: Duration,
    /// Time added after each move.
    pub increment: Duration,
    /// Moves until more time is added, this one included.
    pub moves_to_go: Option<u32>,
}

/// The search's window on the world: it tells the time and hears of progress.
pub trait Watcher {
    /// The time since the search was asked for.
    fn elapsed(&self) -> Duration;

    /// Whether to stop now. Asked about once in a thousand nodes.
    fn stop_requested(&self) -> bool {
        false
    }

    /// Called after each depth that was searched in full.
    fn on_depth(&mut self, _analysis: &Analysis) {}
}

/// A [`Watcher`] whose clock stands still, for searches limited by nodes or depth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Untimed;

impl Watcher for Untimed {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}

/// The time that one move may take.
#[derive(Clone, Copy)]
pub(super) struct TimeBudget {
    /// No new depth is begun after this.
    pub(super) soft: Duration,
    /// The search is abandoned at this.
    pub(super) hard: Duration,
}

/// Kept back on the clock for the move to reach the referee.
const RESERVE: Duration = Duration::from_millis(10);
const MOVES_EXPECTED: u32 = 25;

impl TimeBudget {
    pub(super) fn new(limits: &Limits) -> Option<Self> {
        let Some(clock) = limits.clock else {
            return limits.movetime.map(|time| Self { soft: time, hard: time });
        };
        let usable = clock.remaining.saturating_sub(RESERVE);
        let moves = clock.moves_to_go.unwrap_or(MOVES_EXPECTED).clamp(1, MOVES_EXPECTED);
        let share = (usable / moves).saturating_add(clock.increment);
        let hard = share.min(usable / 4 * 3).min(limits.movetime.unwrap_or(Duration::MAX));
        Some(Self { soft: hard, hard })
    }
}
