//! White's score.

use kingrace_arena::count::OpeningCount;
use kingrace_arena::stats::Estimate;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::json::Interval;
use super::pairing::{extremes, write_extremes};

/// How the colours fared, with the opening as the sample.
#[derive(Debug)]
pub struct Colour {
    /// Black's wins, draws and White's wins.
    pub results: [u64; 3],
    pub unfinished: u64,
    pub openings: u64,
    /// Whether the samples are independent games or pairs from one start.
    pub one_start: bool,
    pub mean: Option<f64>,
    /// `None` with fewer than two openings.
    pub score: Option<Estimate>,
}

impl Colour {
    pub(super) fn of(count: &OpeningCount, one_start: bool) -> Self {
        Self {
            results: count.results,
            unfinished: count.games - count.results.iter().sum::<u64>(),
            openings: count.white.len(),
            one_start,
            mean: count.white.mean(),
            score: count.white.colour_score(),
        }
    }

    /// White's scores over all games, had it lost or won every unfinished one.
    pub fn score_extremes(&self) -> Option<[f64; 2]> {
        extremes(self.results, self.unfinished)
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [black_wins, draws, white_wins] = &self.results;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("white_wins", white_wins)?;
        map.serialize_entry("draws", draws)?;
        map.serialize_entry("black_wins", black_wins)?;
        map.serialize_entry("samples", &self.openings)?;
        let mut score = Interval::of("score", self.score);
        score.values[0] = self.mean;
        score.write(&mut map)?;
        Interval::elo_of(self.score).write(&mut map)?;
        write_extremes(&mut map, self.score_extremes())?;
        map.end()
    }
}
