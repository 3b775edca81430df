//! A player with a range in place of one value: `level:sight=2+2,noise=0..1500`.

use std::ops::Range;

/// Keeps every value exact in a float.
const LARGEST: i64 = 1_000_000_000_000;

pub(super) struct RangedPlayer {
    text: String,
    /// Where the range stands in the text.
    place: Range<usize>,
    pub(super) key: String,
    pub(super) ends: [i64; 2],
}

impl RangedPlayer {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let is_numeric = |end: &str| end.trim().parse::<f64>().is_ok();
        let mut ranges = text.match_indices('=').filter_map(|(at, _)| {
            let value = text[at + 1..].split(',').next()?;
            let ends =
                value.split_once("..").filter(|(low, high)| is_numeric(low) && is_numeric(high))?;
            Some((text[..at].rsplit([',', ':']).next()?.trim(), at + 1..at + 1 + value.len(), ends))
        });
        let (Some((key, place, (low, high))), None) = (ranges.next(), ranges.next()) else {
            return Err(format!(
                "player {text:?}: give exactly one key a range of numbers, as in \
                 level:sight=2+2,noise=0..1500"
            ));
        };
        let whole =
            |end: &str| end.trim().parse().ok().filter(|end| (-LARGEST..=LARGEST).contains(end));
        match whole(low).zip(whole(high)) {
            None => Err(format!("{key}={low}..{high}: give whole numbers of at most {LARGEST}")),
            Some((low, high)) if low >= high => {
                Err(format!("{key}={low}..{high}: the range must rise; write its lower end first"))
            }
            Some(ends) => {
                Ok(Self { text: text.to_owned(), place, key: key.to_owned(), ends: ends.into() })
            }
        }
    }

    pub(super) fn with(&self, value: i64) -> String {
        format!("{}{value}{}", &self.text[..self.place.start], &self.text[self.place.end..])
    }
}
