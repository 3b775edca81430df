//! A running test, in a few lines of a terminal.

use std::fmt::{self, Display};
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration};
use kingrace_arena::stats::SprtState;

/// The cells from one bound to the other.
const TRACK_CELLS: usize = 25;

pub(crate) struct Panel<'a> {
    /// The stage of a longer job, or empty.
    pub(crate) title: &'a str,
    pub(crate) test: SprtState,
    /// With the half-width of its interval.
    pub(crate) elo: Option<(f64, f64)>,
    pub(crate) pentanomial: [u64; 5],
    pub(crate) left: Option<Duration>,
    pub(crate) shards: Option<String>,
}

impl Display for Panel<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.title.is_empty() {
            writeln!(out, "{}", self.title)?;
        }
        let SprtState { llr, lower, upper, .. } = self.test;
        let track = track(llr, lower, upper);
        writeln!(out, "LLR    {llr:+.2}  fail {lower:+.2} {track} {upper:+.2} pass")?;
        match self.elo {
            Some((elo, margin)) => writeln!(out, "Elo    {elo:+.1} ± {margin:.1}")?,
            None => writeln!(out, "Elo    no estimate yet")?,
        }
        let [a, b, c, d, e] = self.pentanomial;
        let pairs = HumanCount(a + b + c + d + e);
        writeln!(out, "Pairs  {pairs}  (0: {a}, ½: {b}, 1: {c}, 1½: {d}, 2: {e})")?;
        if let Some(shards) = &self.shards {
            writeln!(out, "Shards {shards}")?;
        }
        match self.left {
            Some(left) => write!(out, "Left   about {}", HumanDuration(left)),
            None => write!(out, "Left   no estimate yet"),
        }
    }
}

/// The way from zero to the ratio, drawn between the bounds.
fn track(llr: f64, lower: f64, upper: f64) -> String {
    let last = TRACK_CELLS - 1;
    let cell = |at: f64| (((at - lower) / (upper - lower)).clamp(0.0, 1.0) * last as f64).round();
    let (zero, now) = (cell(0.0) as usize, cell(llr) as usize);
    let sign = |place| match place {
        _ if place == now => '●',
        _ if place == zero => '┼',
        0 => '├',
        _ if place == last => '┤',
        _ if (zero.min(now)..zero.max(now)).contains(&place) => '━',
        _ => '─',
    };
    (0..TRACK_CELLS).map(sign).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_track_puts_the_ratio_between_its_bounds_and_never_beyond() {
        assert_eq!(track(1.5, -3.0, 3.0), "├───────────┼━━━━━●─────┤");
        assert_eq!(track(-9.0, -3.0, 3.0), "●━━━━━━━━━━━┼───────────┤");
        assert_eq!(track(0.0, -1.0, 3.0), "├─────●─────────────────┤");
    }
}
