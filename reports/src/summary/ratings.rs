//! A tournament's standings in words, tables and JSON.

use kingrace_arena::stats::{Estimate, Placing};
use serde::Serialize;
use serde::ser::SerializeMap;

use super::Pairing;
use super::json::Interval;
use super::standings::{Standing, Standings, has_interval};
use crate::document::{Cell, Chart, IntervalRow, Plot, Section, Table};
use crate::phrase::{Worded, grouped, in_full, listed, percent};

/// Past these sizes a table is no use to a reader, and only the JSON has its figures.
const WIDEST_CROSS_TABLE: usize = 24;
const LONGEST_TABLE: usize = 300;

impl Standings {
    /// The table of ratings, with the players in the order of `rows`.
    pub(super) fn describe(&self, rows: &[&Standing], section: &mut Section) {
        let rated: &[&str] = if self.fit.is_ok() { &["Elo", "Place"] } else { &[] };
        let mut table = Table::new(&["Player"], rated.iter().copied().chain(["Score", "Games"]));
        for row in rows.iter().take(LONGEST_TABLE) {
            let mut cells = vec![row.label.clone()];
            if self.fit.is_ok() {
                cells.extend([self.rating_in_words(row), self.place_in_words(row)]);
            }
            table.row(cells.into_iter().chain([percent(row.score()), grouped(row.games)]));
        }
        section.table(table);
        let (Ok(fit), Some(anchor)) = (&self.fit, self.anchor()) else { return };
        let charted = rows.iter().filter_map(|row| match row.placing {
            Placing::Rated(rating) => {
                Some(IntervalRow { label: row.label.clone(), estimates: vec![rating] })
            }
            _ => None,
        });
        let (axis, rows) = ("Elo".to_owned(), charted.take(WIDEST_CROSS_TABLE).collect());
        let plot = Plot::Intervals { axis, series: Vec::new(), rows, reference: 0.0 };
        section.chart(Chart::new(format!("Each player's lead over {}", anchor.label), plot));
        section.note(match fit.white_advantage().map(|advantage| worded(interval(advantage))) {
            Some(advantage) => format!("Having White is worth {} in Elo.", advantage.in_full()),
            None => "These games cannot give White's advantage, so it is taken as 0.".to_owned(),
        });
        if self
            .rows
            .iter()
            .any(|row| matches!(row.placing, Placing::AtLeast(_) | Placing::AtMost(_)))
        {
            section.note(
                "A player that won or lost every game against the rated ones has only a bound.",
            );
        }
    }

    fn is_anchor(&self, row: &Standing) -> bool {
        self.fit.as_ref().is_ok_and(|fit| fit.anchor() == row.player)
    }

    fn elo(&self, row: &Standing) -> Interval {
        let values = match row.placing {
            Placing::Rated(_) if self.is_anchor(row) => [Some(0.0); 3],
            Placing::Rated(rating) => return interval(rating),
            Placing::AtLeast(low) => [None, Some(low), None],
            Placing::AtMost(high) => [None, None, Some(high)],
            Placing::Unknown => [None; 3],
        };
        Interval { name: "elo", values }
    }

    fn rating_in_words(&self, row: &Standing) -> String {
        match row.placing {
            _ if self.is_anchor(row) => "0 (fixed)".to_owned(),
            Placing::Rated(_) => worded(self.elo(row)).in_full(),
            Placing::Unknown => "no game against the rated".to_owned(),
            _ => worded(self.elo(row)).interval,
        }
    }

    fn place_in_words(&self, row: &Standing) -> String {
        match self.places(row) {
            [best, worst] if best == worst => best.to_string(),
            [best, worst] => format!("{best} to {worst}"),
        }
    }

    /// Who is first, and how sure that is.
    pub(super) fn finding(&self) -> String {
        let fit = match &self.fit {
            Ok(fit) => fit,
            Err(reason) => return format!("There are no ratings: {reason}."),
        };
        let (best, rest) = (&self.rows[0], &self.rows[1..]);
        let rivals = rest.iter().filter(|row| !best.ahead_of.contains(&row.player));
        let rivals: Vec<String> = rivals.map(|row| row.label.clone()).collect();
        let (name, next) = (&best.label, &rest[0].label);
        let lead =
            fit.lead(best.player, rest[0].player).map(|lead| worded(interval(lead)).in_full());
        match lead {
            _ if !rivals.is_empty() => format!(
                "These games cannot tell who is first: {name} is not shown to be stronger than {}.",
                listed(&rivals)
            ),
            Some(lead) => {
                format!("{name} is first, with 95% confidence: it leads {next} by {lead} in Elo.")
            }
            None => format!("{name} is first, with 95% confidence."),
        }
    }

    pub(super) fn by_rating(&self) -> Vec<&Standing> {
        self.rows.iter().collect()
    }

    /// The players as they were given, the last first.
    pub(super) fn by_number(&self) -> Vec<&Standing> {
        let mut rows = self.by_rating();
        rows.sort_by_key(|row| std::cmp::Reverse(row.player));
        rows
    }

    pub(super) fn sections(&self, pairings: &[Pairing]) -> [Section; 2] {
        let mut cross = Section::titled("Cross table: the row's score against the column");
        if self.rows.len() <= WIDEST_CROSS_TABLE {
            cross.table(cross_table(&self.by_rating(), pairings));
        }
        let mut list = Section::titled("Pairings");
        let mut table = Table::new(&["Player", "Opponent"], ["Games", "Score", "Elo"]);
        for pairing in pairings.iter().take(LONGEST_TABLE) {
            let [losses, draws, wins] = pairing.results.unwrap_or_default();
            let figures = [Worded::share, Worded::elo_of].map(|word| in_full(pairing.score, word));
            let start = pairing.names().map(str::to_owned).into_iter();
            table.row(start.chain([format!("+{wins} ={draws} -{losses}")]).chain(figures));
        }
        list.table(table);
        if pairings.len().max(self.rows.len()) > LONGEST_TABLE {
            list.note(format!("Tables stop at {LONGEST_TABLE} rows; --json has every pairing."));
        }
        [cross, list]
    }

    pub(super) fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        #[derive(Serialize)]
        struct Rated<'a> {
            player: &'a str,
            #[serde(flatten)]
            elo: Interval,
            games: u64,
            score: f64,
            best_place: usize,
            worst_place: usize,
        }
        let fit = match &self.fit {
            Ok(fit) => fit,
            Err(reason) => {
                map.serialize_entry("ratings", &())?;
                return map.serialize_entry("no_ratings_because", reason);
            }
        };
        let rated = self.rows.iter().map(|row| {
            let ([best_place, worst_place], elo) = (self.places(row), self.elo(row));
            let (player, games, score) = (&*row.label, row.games, row.score());
            Rated { player, elo, games, score, best_place, worst_place }
        });
        map.serialize_entry("ratings", &rated.collect::<Vec<_>>())?;
        if self.rows.iter().any(|row| !matches!(row.placing, Placing::Rated(_))) {
            // Readers of format version 1 find this key wherever some player has no rating.
            map.serialize_entry("no_ratings_because", &())?;
        }
        map.serialize_entry("ratings_anchor", &self.anchor().map(|anchor| &anchor.label))?;
        map.serialize_entry("white_advantage", &fit.white_advantage().map(interval))
    }
}

/// Its columns go by letters, which claim no rank.
pub(super) fn cross_table(rows: &[&Standing], pairings: &[Pairing]) -> Table {
    let score = |player: usize, opponent: usize| {
        let players = [player.min(opponent), player.max(opponent)];
        let first = pairings.iter().find(|pairing| pairing.players == players)?.score?.value;
        Some(if player < opponent { first } else { 1.0 - first })
    };
    let mut table = Table::new(&["Player"], ('A'..).take(rows.len()).map(String::from));
    for (row, letter) in rows.iter().zip('A'..) {
        let cells = rows.iter().map(|column| match score(row.player, column.player) {
            Some(score) => Cell::tinted(percent(score), 2.0 * score - 1.0),
            None => Cell::from("·"),
        });
        table.row([Cell::from(format!("{letter} {}", row.label))].into_iter().chain(cells));
    }
    table
}

fn interval(rating: Estimate) -> Interval {
    let end = |end: f64| has_interval(rating).then_some(end);
    Interval { name: "elo", values: [Some(rating.value), end(rating.low), end(rating.high)] }
}

fn worded(Interval { values: [value, low, high], .. }: Interval) -> Worded {
    Worded::elo(value, low, high)
}
