//! The statistics of some games. Each part has a file with its figures, its JSON and its words.

mod colour;
mod endings;
mod forfeits;
mod json;
mod lengths;
mod notes;
mod pairing;
mod ratings;
mod sprt;
mod standings;

#[cfg(test)]
mod tests;

use std::fmt;

use kingrace_arena::stats::{Sample, Sprt, Verdict};

pub(crate) use colour::Colour;
pub(crate) use endings::Endings;
pub(crate) use json::Interval;
pub(crate) use lengths::Lengths;
pub(crate) use pairing::Pairing;
pub(crate) use sprt::Test;

use crate::RunFacts;
use crate::count::Counts;
use crate::document::{Document, Section};
use crate::phrase::counted;
use forfeits::Forfeits;
use standings::Standings;

/// The statistics of some games. `Display` gives the text, and `Serialize` the JSON.
#[derive(Debug, Default)]
pub struct Summary {
    pub(crate) facts: RunFacts,
    labels: Vec<String>,
    pub(crate) games: u64,
    /// `None` if the moves are unknown.
    distinct_games: Option<u64>,
    pub(crate) unfinished: u64,
    pub(crate) pairings: Vec<Pairing>,
    /// `None` for bare counts.
    pub(crate) colour: Option<Colour>,
    pub(crate) lengths: Option<Lengths>,
    pub(crate) endings: Endings,
    forfeits: Forfeits,
    standings: Option<Standings>,
    pub(crate) test: Option<Test>,
}

impl Summary {
    /// The statistics of pairs worth 0, ½, 1, 1½ and 2 points to the first player.
    pub fn of_pentanomial(pentanomial: [u64; 5], sprt: Option<Sprt>) -> Self {
        let sample = Sample::from_pairs(pentanomial);
        let pairing = Pairing { pentanomial: Some(pentanomial), ..Pairing::bare(&sample) };
        Self::of_counts(2 * sample.len(), pairing, sprt.map(|sprt| Test::of(sprt, &sample)))
    }

    /// The statistics of the first player's results in independent games.
    pub fn of_results(wins: u64, draws: u64, losses: u64, sprt: Option<Sprt>) -> Self {
        let sample = Sample::from_games(wins, draws, losses);
        let pairing = Pairing { results: Some([losses, draws, wins]), ..Pairing::bare(&sample) };
        Self::of_counts(sample.len(), pairing, sprt.map(|sprt| Test::of(sprt, &sample)))
    }

    fn of_counts(games: u64, pairing: Pairing, test: Option<Test>) -> Self {
        Self { games, pairings: vec![pairing], test, ..Self::default() }
    }

    pub(crate) fn of_games(counts: Counts, facts: RunFacts) -> Self {
        let Counts { labels, pairings, openings, .. } = counts;
        let forfeits = Forfeits::of(counts.forfeits, &labels, facts.max_faults);
        let test = facts.sprt.and_then(|sprt| match &pairings[..] {
            [] if facts.identical_players => Some(Test::of_identical_players(sprt)),
            [] => Some(Test::of(sprt, &Sample::default())),
            [only] => Some(Test::of_pairing(sprt, only, facts.max_faults, forfeits.are_too_many())),
            _ => None,
        });
        let pairings: Vec<_> = pairings.iter().map(|count| Pairing::of(count, &labels)).collect();
        Self {
            games: openings.games,
            distinct_games: (counts.has_moves || openings.games == 0)
                .then_some(openings.distinct_games),
            unfinished: openings.games - openings.results.iter().sum::<u64>(),
            standings: counts.rated.map(|games| Standings::of(&labels, &games, &pairings)),
            pairings,
            colour: Some(Colour::of(&openings)),
            lengths: Lengths::of(&openings),
            endings: Endings::of(counts.terminations, openings.games),
            forfeits,
            test,
            labels: if labels.is_empty() { facts.players.clone() } else { labels },
            facts,
        }
    }

    /// The verdict of the SPRT, if there is one.
    pub fn verdict(&self) -> Option<Verdict> {
        self.test.as_ref().map(|test| test.state.verdict)
    }

    /// Who has forfeited too many games, how, and where first.
    pub fn too_many_forfeits(&self) -> Option<String> {
        self.forfeits.alarm()
    }

    /// The summary as GitHub-flavoured Markdown.
    pub fn markdown(&self) -> String {
        self.document().markdown()
    }

    /// The summary, with charts, as one page that loads nothing.
    pub fn html(&self) -> String {
        self.document().html()
    }

    pub(crate) fn document(&self) -> Document {
        let mut sections = vec![self.finding()];
        sections.extend(self.test.as_ref().map(Test::section));
        if let Some(standings) = &self.standings {
            sections.extend(standings.sections(&self.pairings));
        }
        if !self.pairings.is_empty() {
            sections.extend(self.colour.as_ref().map(Colour::section));
        }
        sections.extend(self.lengths.as_ref().map(Lengths::section));
        sections.extend([self.endings.section(), self.forfeits.section(), self.notes()]);
        Document { title: self.title(), subtitle: self.subtitle(), sections }
    }

    /// The strength, the test and any forfeits, as a part of another report.
    pub(crate) fn test_sections(&self, heading: &str) -> Vec<Section> {
        let mut strength = Section::titled(heading);
        self.pairings.iter().for_each(|pairing| pairing.describe(&mut strength));
        [strength]
            .into_iter()
            .chain(self.test.as_ref().map(Test::section))
            .chain([self.forfeits.section()])
            .collect()
    }

    /// The ratings and the cross table, as a part of another report. The players keep their own
    /// order, the last first, so that a few games never seem to rank them.
    pub(crate) fn describe_tournament(&self, section: &mut Section) {
        if let Some(standings) = &self.standings {
            section.paragraph(standings.finding());
            let rows = standings.by_number();
            standings.describe(&rows, section);
            section.paragraph("The row's score against the column:");
            section.table(ratings::cross_table(&rows, &self.pairings));
        }
    }

    /// Who is stronger and by how much; in self-play, which colour.
    fn finding(&self) -> Section {
        let mut section = Section::default();
        if let Some(alarm) = self.forfeits.alarm() {
            let purpose = if self.test.is_some() { "for a verdict" } else { "to judge the play" };
            section.lead(format!("Too many forfeits {purpose}: {alarm}"));
            section.paragraph("The figures below count each forfeit as a loss.");
        }
        match (&self.standings, &self.pairings[..], &self.colour) {
            _ if self.facts.identical_players => section.lead(
                "There is no difference: the two players are identical, so no game was played.",
            ),
            _ if self.games == 0 => section.lead("There are no games, so there is no estimate."),
            (Some(standings), ..) => {
                section.lead(standings.finding());
                standings.describe(&standings.by_rating(), &mut section);
            }
            (None, [only], _) => only.describe(&mut section),
            (None, _, Some(colour)) => colour.describe(&mut section),
            (None, _, None) => {}
        }
        section
    }

    fn title(&self) -> String {
        match &self.labels[..] {
            [] if self.colour.is_none() => "Statistics of bare counts".to_owned(),
            [] => "No games".to_owned(),
            [only] => format!("{only} against itself"),
            [first, second] => format!("{first} against {second}"),
            all => format!("A tournament of {} players", all.len()),
        }
    }

    fn subtitle(&self) -> String {
        let variant = self.facts.variant.map(|variant| format!(" of {}", variant.title()));
        let openings = self.facts.openings.as_ref().map(|openings| format!(" from {openings}"));
        let seed = self.facts.seed.map(|seed| format!(", seed {seed}"));
        let parts = [Some(counted(self.games, "game")), variant, openings, seed];
        parts.into_iter().flatten().collect()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.document().text())
    }
}
