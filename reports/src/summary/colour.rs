//! White's score.

use kingrace_arena::stats::Estimate;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::json::Interval;
use super::pairing::{extremes, lead_of, open_lead, write_extremes};
use crate::count::OpeningCount;
use crate::document::Section;
use crate::phrase::{Worded, counted, grouped, percent};

/// How the colours fared, with the opening as the sample.
#[derive(Debug)]
pub(crate) struct Colour {
    /// Black's wins, draws and White's wins.
    results: [u64; 3],
    unfinished: u64,
    openings: u64,
    mean: Option<f64>,
    /// `None` with fewer than two openings.
    pub(crate) score: Option<Estimate>,
}

impl Colour {
    pub(super) fn of(count: &OpeningCount) -> Self {
        Self {
            results: count.results,
            unfinished: count.games - count.results.iter().sum::<u64>(),
            openings: count.white.len(),
            mean: count.white.mean(),
            score: count.white.colour_score(),
        }
    }

    /// White's scores over all games, had it lost or won every unfinished one.
    pub(crate) fn score_extremes(&self) -> Option<[f64; 2]> {
        extremes(self.results, self.unfinished)
    }

    /// As the finding of a report.
    pub(super) fn describe(&self, section: &mut Section) {
        let Some(score) = self.score else {
            section.lead("Fewer than two openings have a finished game, so there is no interval.");
            return self.add_figures(section);
        };
        let share = Worded::share(score).value;
        section.lead(match lead_of(score) {
            Some((true, lead)) => format!("White scores {share}, an advantage of {lead}."),
            Some((false, lead)) => format!("White scores {share}, so Black leads by {lead}."),
            None => {
                let lead = open_lead(score);
                format!("White scores {share}, which cannot be told from no advantage: {lead}.")
            }
        });
        self.add_figures(section);
    }

    pub(super) fn section(&self) -> Section {
        let mut section = Section::titled("Colour");
        self.add_figures(&mut section);
        section
    }

    fn add_figures(&self, section: &mut Section) {
        let Some(mean) = self.mean else { return };
        let openings = counted(self.openings, "opening");
        match self.score.map(Worded::share) {
            Some(Worded { value, interval }) => {
                section.figure("White's score", value, format!("{interval}, from {openings}"));
            }
            None => section.figure("White's score", percent(mean), "one opening gives no interval"),
        }
        let finished = self.results.iter().sum::<u64>() as f64;
        for (label, &count) in
            ["White wins", "Draws", "Black wins"].iter().zip(self.results.iter().rev())
        {
            section.figure(*label, grouped(count), percent(count as f64 / finished));
        }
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
