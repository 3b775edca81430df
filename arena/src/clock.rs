//! Time controls, and the clock that the referee keeps for each side.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use kingrace_engine::ClockState;

/// The longest time that a time control may name: far above real use, far below any overflow.
const LONGEST: Duration = Duration::from_secs(1000 * 3600);
const TOO_LONG: &str = "a time must be under 1,000 hours";

/// The most stages of a time control. Tournament chess has three.
const MAX_STAGES: usize = 4;

/// A time control as cutechess and fastchess write it: `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
/// Stages are joined by colons, as in PGN.
///
/// ```
/// use kingrace_arena::clock::TimeControl;
///
/// let control: TimeControl = "40/1:30+0.50".parse().unwrap();
/// assert_eq!(control.to_string(), "40/90+0.5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl {
    first: Stage,
    /// The last stage repeats, if it has a number of moves.
    later: [Option<Stage>; MAX_STAGES - 1],
    /// Whether the clock starts with one increment on it, as in cutechess and fastchess.
    increment_first: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Stage {
    moves: Option<NonZeroU32>,
    base_millis: u32,
    increment_millis: u32,
}

impl Stage {
    fn base(self) -> Duration {
        Duration::from_millis(self.base_millis.into())
    }

    fn increment(self) -> Duration {
        Duration::from_millis(self.increment_millis.into())
    }

    /// The clock as the stage begins, with `left` from earlier ones.
    fn begin(self, left: Duration) -> ClockState {
        let (increment, moves_to_go) = (self.increment(), self.moves.map(NonZeroU32::get));
        ClockState { remaining: left + self.base() + increment, increment, moves_to_go }
    }
}

/// Text that is no time control.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{text:?} is not a time control: {reason}; write 10+0.1 for 10 seconds and 0.1 more a move, \
     40/60 for 40 moves in 60 seconds, or 40/60+0.6:30+0.3 for two stages"
)]
pub struct TimeControlError {
    text: String,
    reason: &'static str,
}

impl TimeControl {
    /// Reads a time control, or `inf` for none.
    ///
    /// # Errors
    /// The text is neither.
    pub fn parse_or_none(text: &str) -> Result<Option<Self>, TimeControlError> {
        if is_infinite(text.trim()) { Ok(None) } else { text.parse().map(Some) }
    }

    /// Reads PGN's `TimeControl` tag, in which every colon parts two stages.
    pub(crate) fn from_pgn(tag: &str) -> Option<Self> {
        Self::of_stages(tag.trim().split(':')).or_else(|_| tag.parse().map_err(drop)).ok()
    }

    fn of_stages<'a>(texts: impl Iterator<Item = &'a str>) -> Result<Self, &'static str> {
        let stages = texts.map(parse_stage).collect::<Result<Vec<_>, _>>()?;
        if stages.len() > MAX_STAGES {
            return Err("it has more than 4 stages");
        } else if stages.iter().rev().skip(1).any(|stage| stage.moves.is_none()) {
            return Err("every stage but the last needs its number of moves");
        }
        let later = std::array::from_fn(|index| stages.get(index + 1).copied());
        Ok(Self { first: stages[0], later, increment_first: true })
    }

    fn stages(self) -> impl Iterator<Item = Stage> {
        [self.first].into_iter().chain(self.later.into_iter().flatten())
    }

    /// The same control on a clock that starts with the base time alone, as in some stored runs.
    pub(crate) fn base_first(self) -> Self {
        let Stage { base_millis, increment_millis, .. } = self.first;
        Self { increment_first: base_millis == 0 || increment_millis == 0, ..self }
    }

    pub(crate) fn with_first_increment(self, has_one: bool) -> Self {
        if has_one { Self { increment_first: true, ..self } } else { self.base_first() }
    }

    /// Whether [`Self::base_first`] would give less time.
    pub(crate) fn has_first_increment(self) -> bool {
        self != self.base_first()
    }

    /// The least time that is left after any of the moves that took `times`, before its increment.
    pub fn least_left(self, times: impl Iterator<Item = Duration>) -> Duration {
        let mut clock = Clock::new(Some(self), None, Duration::MAX);
        let left = |clock: &Clock| clock.state().map_or(Duration::ZERO, |state| state.remaining);
        let start = left(&clock);
        let after = |spent| {
            let remaining = left(&clock).saturating_sub(spent);
            clock.punch(spent).map_or(Duration::ZERO, |()| remaining)
        };
        times.map(after).min().unwrap_or(start)
    }
}

fn is_infinite(text: &str) -> bool {
    text == "inf" || text == "infinite"
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::of_stages(split_stages(text.trim()).into_iter())
            .map_err(|reason| TimeControlError { text: text.to_owned(), reason })
    }
}

/// A colon parts stages, unless the text reads as one stage with minutes, as `40/1:30` does.
fn split_stages(text: &str) -> Vec<&str> {
    let parts = Vec::from_iter(text.split(':'));
    let is_long =
        |time: Option<&str>| time.and_then(|it| it.parse().ok()).is_some_and(|it: f64| it >= 60.0);
    match parts[..] {
        [before, after]
            if is_long(before.split('/').nth(1)) && is_long(after.split('+').next()) =>
        {
            parts
        }
        [before, after] if !before.contains('+') && !after.contains('/') => vec![text],
        _ => parts,
    }
}

fn parse_stage(text: &str) -> Result<Stage, &'static str> {
    let (moves, times) = match text.split_once('/') {
        Some((moves, times)) if is_infinite(moves) => (None, times),
        Some((moves, times)) => {
            (Some(moves.parse().map_err(|_| "the moves must be a whole number from 1")?), times)
        }
        None => (None, text),
    };
    let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
    let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
    let base = parse_seconds(minutes)? * 60 + parse_seconds(seconds)?;
    let increment = parse_seconds(increment)?;
    if (base + increment).is_zero() {
        return Err("the clock must have at least 0.001 seconds");
    }
    if base > LONGEST {
        return Err(TOO_LONG);
    }
    let [base_millis, increment_millis] = [base, increment].map(|it| it.as_millis() as u32);
    Ok(Stage { moves, base_millis, increment_millis })
}

/// Rounds to milliseconds, the finest time that UCI can tell an engine.
fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let text = text.strip_suffix('s').unwrap_or(text);
    let plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let seconds: f64 =
        text.parse().ok().filter(|_| plain).ok_or("a time must be a plain number")?;
    if seconds > LONGEST.as_secs_f64() {
        return Err(TOO_LONG);
    }
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // One division gives the float nearest to the decimal, which prints as that decimal.
        let seconds = |millis: u32| f64::from(millis) / 1000.0;
        for (index, stage) in self.stages().enumerate() {
            formatter.write_str(if index == 0 { "" } else { ":" })?;
            if let Some(moves) = stage.moves {
                write!(formatter, "{moves}/")?;
            }
            write!(formatter, "{}", seconds(stage.base_millis))?;
            // Without an increment before it, the colon would be read as that of minutes.
            let next = self.stages().nth(index + 1);
            if stage.increment_millis > 0 || next.is_some_and(|next| next.moves.is_none()) {
                write!(formatter, "+{}", seconds(stage.increment_millis))?;
            }
        }
        Ok(())
    }
}

/// One side's time in one game.
#[derive(Clone, Debug)]
pub(crate) struct Clock {
    running: Option<(TimeControl, ClockState)>,
    stages_done: usize,
    movetime: Option<Duration>,
    margin: Duration,
}

/// A move came later than the clock and the margin allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("took {} ms for a move that had {} ms, the margin included", spent.as_millis(), allowance.as_millis())]
pub(crate) struct OutOfTime {
    pub(crate) spent: Duration,
    pub(crate) allowance: Duration,
}

impl Clock {
    /// With neither a time control nor a time for each move, the clock never runs out.
    pub(crate) fn new(
        control: Option<TimeControl>,
        movetime: Option<Duration>,
        margin: Duration,
    ) -> Self {
        let running = control.map(|control| {
            let mut state = control.first.begin(Duration::ZERO);
            if !control.increment_first {
                state.remaining -= state.increment;
            }
            (control, state)
        });
        Self { running, stages_done: 0, movetime, margin }
    }

    /// What a player is told of this clock.
    pub(crate) fn state(&self) -> Option<ClockState> {
        self.running.map(|(_, state)| state)
    }

    /// How long the next move may take, the margin included.
    pub(crate) fn allowance(&self) -> Option<Duration> {
        let remaining = self.state().map(|state| state.remaining);
        let limit = remaining.into_iter().chain(self.movetime).min()?;
        Some(limit.saturating_add(self.margin))
    }

    /// Charges one move. A move saved by the margin leaves the clock at zero before the increment.
    pub(crate) fn punch(&mut self, spent: Duration) -> Result<(), OutOfTime> {
        if let Some(allowance) = self.allowance().filter(|&allowance| spent > allowance) {
            return Err(OutOfTime { spent, allowance });
        }
        if let Some((control, state)) = &mut self.running {
            let left = state.remaining.saturating_sub(spent);
            if state.moves_to_go == Some(1) {
                self.stages_done += 1;
                let next = control.stages().take(self.stages_done + 1).last();
                *state = next.unwrap_or(control.first).begin(left);
            } else {
                state.remaining = left + state.increment;
                state.moves_to_go = state.moves_to_go.map(|moves| moves - 1);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    fn clock(control: &str, margin: u64) -> Clock {
        Clock::new(Some(control.parse().unwrap()), None, ms(margin))
    }

    fn shown(clock: &Clock) -> (u128, Option<u32>) {
        let state = clock.state().unwrap();
        (state.remaining.as_millis(), state.moves_to_go)
    }

    #[test]
    fn spellings_of_one_control_print_alike() {
        for (text, printed) in [
            ("10+0.1", "10+0.1"),
            (" 10.0+.10 ", "10+0.1"),
            ("40/60", "40/60"),
            ("40/1:00+0", "40/60"),
            ("1.118+0.007", "1.118+0.007"),
            ("40/60+0.6:30+0.3", "40/60+0.6:30+0.3"),
            ("40/1:30", "40/90"),
            ("40/5400:1800", "40/5400+0:1800"),
            ("40/60:20/30:15", "40/60:20/30+0:15"),
            ("40/120:20/60+0:15+1", "40/120:20/60+0:15+1"),
        ] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn nonsense_is_refused_with_an_example() {
        let texts =
            ["", "0", "0+0", "s", "10m", "-5", "10+", "10+-1", "0/60", "x/60", "inf", "nan", "1e9"];
        for text in texts.into_iter().chain([
            "10+1:5",
            "1/1:1/1:1/1:1/1:1/1",
            "40/1+1:",
            "10+0,1",
            "1+2+3",
            "0.0001",
            "99999999999999999999",
        ]) {
            let message = text.parse::<TimeControl>().unwrap_err().to_string();
            assert!(message.contains("10+0.1"), "{text}: {message}");
        }
    }

    #[test]
    fn the_spellings_of_other_runners_are_read() {
        let read = |text| TimeControl::parse_or_none(text).unwrap().map(|it| it.to_string());
        assert_eq!(read("10s").as_deref(), Some("10"));
        assert_eq!(read("inf/10s+0.1s").as_deref(), Some("10+0.1"));
        assert_eq!(read("inf"), None);
        assert_eq!(clock("0+0.1", 0).allowance(), Some(ms(100)));
    }

    /// Both cutechess and fastchess start a clock at the base time plus one increment.
    #[test]
    fn every_move_has_its_increment_beforehand_the_first_too() {
        let mut clock = clock("1+0.5", 0);
        assert_eq!(clock.allowance(), Some(ms(1500)));
        clock.punch(ms(1300)).unwrap();
        assert_eq!(shown(&clock), (700, None));
        assert_eq!(clock.punch(ms(701)), Err(OutOfTime { spent: ms(701), allowance: ms(700) }));
    }

    #[test]
    fn a_new_period_adds_to_what_is_left() {
        let mut clock = clock("2/1", 0);
        clock.punch(ms(300)).unwrap();
        assert_eq!(shown(&clock), (700, Some(1)));
        clock.punch(ms(300)).unwrap();
        assert_eq!(shown(&clock), (1400, Some(2)));
    }

    #[test]
    fn each_stage_brings_its_time_and_its_increment_and_the_last_repeats() {
        let states = |control| {
            let mut clock = clock(control, 0);
            [(); 5].map(|()| clock.punch(ms(100)).map(|()| shown(&clock)).unwrap())
        };
        assert_eq!(
            states("2/1+0.5:3+0.2"),
            [(1900, Some(1)), (5000, None), (5100, None), (5200, None), (5300, None)]
        );
        assert_eq!(
            states("1/1:2/5"),
            [
                (5900, Some(2)),
                (5800, Some(1)),
                (10_700, Some(2)),
                (10_600, Some(1)),
                (15_500, Some(2))
            ]
        );
    }

    /// The first is the PGN standard's form, in which no time has minutes.
    #[test]
    fn in_pgn_a_colon_parts_stages() {
        let read = |tag| TimeControl::from_pgn(tag).map(|it| it.to_string());
        assert_eq!(read("40/7200:3600").as_deref(), Some("40/7200+0:3600"));
        assert_eq!(read("1:30+1").as_deref(), Some("90+1"));
        assert_eq!(read("-"), None);
    }

    #[test]
    fn the_margin_forgives_lag_and_leaves_no_debt() {
        let mut clock = clock("0.95+0.05", 100);
        clock.punch(ms(1100)).unwrap();
        assert_eq!(shown(&clock), (50, None));
        assert!(clock.punch(ms(151)).is_err());
    }

    #[test]
    fn movetime_is_not_saved_up() {
        let mut clock = Clock::new(None, Some(ms(50)), ms(10));
        clock.punch(ms(1)).unwrap();
        clock.punch(ms(60)).unwrap();
        assert!(clock.punch(ms(61)).is_err());
    }

    #[test]
    fn an_untimed_side_never_runs_out() {
        let mut clock = Clock::new(None, None, ms(100));
        assert_eq!(clock.allowance(), None);
        assert_eq!(clock.punch(Duration::MAX), Ok(()));
    }
}
