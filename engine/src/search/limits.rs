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
    /// No new depth is begun after about this.
    soft: Duration,
    /// The search is abandoned at this.
    pub(super) hard: Duration,
    /// Whether time that is saved can be used for later moves.
    is_on_clock: bool,
}

/// Kept back on the clock for the move to reach the referee.
const RESERVE: Duration = Duration::from_millis(10);
/// A depth that has begun may run on to this many times the move's share.
const LONGEST_SHARES: u32 = 5;

impl TimeBudget {
    pub(super) fn new(limits: &Limits, moves_expected: u32) -> Option<Self> {
        let Some(clock) = limits.clock else {
            return limits.movetime.map(|time| Self { soft: time, hard: time, is_on_clock: false });
        };
        let usable = clock.remaining.saturating_sub(RESERVE);
        let moves = clock.moves_to_go.unwrap_or(moves_expected).clamp(1, moves_expected);
        let share = (usable / moves).saturating_add(clock.increment);
        let most = (usable / 4 * 3).min(limits.movetime.unwrap_or(Duration::MAX));
        let hard = share.saturating_mul(LONGEST_SHARES).min(most);
        Some(Self { soft: share, hard, is_on_clock: true })
    }

    /// Whether to begin no further depth. On a clock, a best move that has just changed gets one
    /// and a half shares, and one that has held for six `steady_depths` three quarters of one.
    /// That is then multiplied by 1.6, less the `effort`: the hundredths of the nodes that it took.
    pub(super) fn is_spent(self, elapsed: Duration, steady_depths: u32, effort: u32) -> bool {
        let parts =
            if self.is_on_clock { (12 - steady_depths.min(6)) * (160 - effort) } else { 800 };
        elapsed >= self.soft.saturating_mul(parts) / 800
    }
}
