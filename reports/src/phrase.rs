//! Numbers and intervals as people read them: never `inf`, `NaN` or `-0`.

pub(crate) use kingrace_arena::messages::listed;
use kingrace_arena::stats::{Estimate, elo};
use kingrace_rules::Color;

pub(crate) fn side(color: Color) -> &'static str {
    if color == Color::White { "White" } else { "Black" }
}

/// `12,345`
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 game`, `2,000 games`, `3 losses`
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(count))
}

/// `+12.5`, `-3.0`, `0.0`
pub(crate) fn signed(value: f64, decimals: usize) -> String {
    let size = format!("{:.decimals$}", value.abs());
    match size.bytes().any(|digit| matches!(digit, b'1'..=b'9')) {
        true if value > 0.0 => format!("+{size}"),
        true => format!("-{size}"),
        false => size,
    }
}

/// A share in percent, without the sign. Only all or nothing is ever shown as 100 or 0.
fn percent_number(share: f64, decimals: usize) -> String {
    let from_the_edge = 100.0 * share.min(1.0 - share);
    if from_the_edge <= 0.0 {
        return if share > 0.5 { "100" } else { "0" }.to_owned();
    }
    let decimals = decimals.max((-from_the_edge.log10()).ceil() as usize);
    format!("{:.decimals$}", 100.0 * share)
}

/// `52.5%`
pub(crate) fn percent(share: f64) -> String {
    format!("{}%", percent_number(share, 1))
}

/// A figure and its interval, each to as many digits as the interval's width deserves.
pub(crate) struct Worded {
    pub(crate) value: String,
    pub(crate) interval: String,
}

impl Worded {
    /// `52.5%` and `48.0 to 57.1%`
    pub(crate) fn share(share: Estimate) -> Self {
        let decimals = if share.half_width() < 0.005 { 2 } else { 1 };
        let [value, low, high] =
            [share.value, share.low, share.high].map(|share| percent_number(share, decimals));
        Self { value: format!("{value}%"), interval: format!("{low} to {high}%") }
    }

    /// `3.05` and `-0.20 to 3.30`
    pub(crate) fn number(number: Estimate) -> Self {
        let [value, low, high] =
            [number.value, number.low, number.high].map(|it| signed(it, 2).replace('+', ""));
        Self { value, interval: format!("{low} to {high}") }
    }

    /// A difference of shares in percentage points: `+1.5` and `-3.0 to +6.2`
    pub(crate) fn points(difference: Estimate) -> Self {
        let [value, low, high] = [difference.value, difference.low, difference.high]
            .map(|share| signed(100.0 * share, 1));
        Self { value, interval: format!("{low} to {high}") }
    }

    /// `+17` and `-14 to +50`, or `unbounded` and `at least +406`
    pub(crate) fn elo_of(score: Estimate) -> Self {
        Self::elo(elo(score.value), elo(score.low), elo(score.high))
    }

    pub(crate) fn elo(value: Option<f64>, low: Option<f64>, high: Option<f64>) -> Self {
        let is_narrow = low.zip(high).is_some_and(|(low, high)| high - low < 30.0);
        let number = |elo: f64| signed(elo, usize::from(is_narrow));
        let interval = range(low.map(number), high.map(number)).unwrap_or("not available".into());
        Self { value: value.map_or_else(|| "unbounded".to_owned(), number), interval }
    }

    /// `52.5% (48.0 to 57.1%)`
    pub(crate) fn in_full(&self) -> String {
        format!("{} ({})", self.value, self.interval)
    }
}

/// An interval that may be open at one end.
pub(crate) fn range(low: Option<String>, high: Option<String>) -> Option<String> {
    match (low, high) {
        (Some(low), Some(high)) => Some(format!("{low} to {high}")),
        (Some(low), None) => Some(format!("at least {low}")),
        (None, high) => high.map(|high| format!("at most {high}")),
    }
}

/// `52.5% (48.0 to 57.1%)`, if there is an estimate.
pub(crate) fn share_in_full(share: Option<Estimate>) -> String {
    in_full(share, Worded::share)
}

/// A figure and its interval in one cell, if there is one.
pub(crate) fn in_full(estimate: Option<Estimate>, word: fn(Estimate) -> Worded) -> String {
    estimate.map_or_else(|| "no estimate".to_owned(), |estimate| word(estimate).in_full())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_all_or_nothing_is_shown_as_100_or_0_percent() {
        let shown = [1.0, 0.999_97, 0.5, 0.000_2, 0.0].map(percent);
        assert_eq!(shown, ["100%", "99.997%", "50.0%", "0.02%", "0%"]);
    }

    #[test]
    fn a_number_that_rounds_to_zero_has_no_sign() {
        assert_eq!([-0.04, 0.06, -7.0].map(|value| signed(value, 1)), ["0.0", "+0.1", "-7.0"]);
    }

    #[test]
    fn counts_are_grouped_and_agree_with_their_noun() {
        let shown = [counted(1, "loss"), counted(0, "loss"), counted(1_002_030, "game")];
        assert_eq!(shown, ["1 loss", "0 losses", "1,002,030 games"]);
    }
}
