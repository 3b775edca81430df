//! Three players or more: ratings, the cross table, and each pairing's bounds.

use kingrace_arena::stats::{Estimate, NoFit, RatingGames, Ratings};
use serde::Serialize;
use serde::ser::SerializeMap;

use super::Pairing;
use super::json::Interval;
use crate::count::PairingCount;
use crate::document::{Cell, Chart, IntervalRow, Plot, Section, Table};
use crate::phrase::{Worded, grouped, in_full, listed, percent};

/// The fit takes time in the cube of the players.
const MOST_RATED: usize = 300;
/// Past these sizes a table is no use to a reader, and only the JSON has its figures.
const WIDEST_CROSS_TABLE: usize = 24;
const LONGEST_TABLE: usize = 300;

/// The players in order of strength.
#[derive(Debug)]
pub(super) struct Standings {
    anchor: String,
    rows: Vec<Standing>,
    white_advantage: Option<Estimate>,
    /// Why there are no ratings, in words.
    no_fit: Option<String>,
}

#[derive(Debug)]
struct Standing {
    player: usize,
    label: String,
    games: u64,
    half_points: u64,
    rating: Option<Estimate>,
}

impl Standings {
    pub(super) fn of(labels: &[String], pairings: &[PairingCount]) -> Self {
        let fit = fit(labels, pairings);
        let ratings = fit.as_ref().ok();
        let mut rows: Vec<Standing> = (labels.iter().cloned().enumerate())
            .map(|(player, label)| {
                let rating = ratings.map(|ratings| ratings.players[player]);
                Standing { player, label, games: 0, half_points: 0, rating }
            })
            .collect();
        for PairingCount { players, results: [losses, draws, wins], .. } in pairings {
            for (&player, won) in players.iter().zip([wins, losses]) {
                rows[player].games += losses + draws + wins;
                rows[player].half_points += 2 * won + draws;
            }
        }
        let strength = |row: &Standing| row.rating.map_or(row.score(), |rating| rating.value);
        rows.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
        let white_advantage = ratings.and_then(|ratings| ratings.white_advantage);
        Self { anchor: labels[0].clone(), rows, white_advantage, no_fit: fit.err() }
    }

    pub(super) fn describe(&self, section: &mut Section) {
        let rated: &[&str] = if self.no_fit.is_none() { &["Elo"] } else { &[] };
        let mut table = Table::new(&["Player"], rated.iter().copied().chain(["Score", "Games"]));
        for row in self.rows.iter().take(LONGEST_TABLE) {
            let mut cells = vec![row.label.clone()];
            if let Some(elo) = row.worded() {
                cells.push(if row.player == 0 { "0 (fixed)".to_owned() } else { elo.in_full() });
            }
            table.row(cells.into_iter().chain([percent(row.score()), grouped(row.games)]));
        }
        section.table(table);
        if self.no_fit.is_some() {
            return;
        }
        let rows = self.rows.iter().take(WIDEST_CROSS_TABLE).map(|row| IntervalRow {
            label: row.label.clone(),
            estimates: row.rating.into_iter().collect(),
        });
        let axis = "Elo".to_owned();
        let plot =
            Plot::Intervals { axis, series: Vec::new(), rows: rows.collect(), reference: 0.0 };
        section.chart(Chart::new(format!("Each player's lead over {}", self.anchor), plot));
        section.note(match self.white_advantage.map(|advantage| worded(interval(advantage))) {
            Some(advantage) => format!("Having White is worth {} in Elo.", advantage.in_full()),
            None => "These games cannot give White's advantage, so it is taken as 0.".to_owned(),
        });
    }

    pub(super) fn finding(&self) -> String {
        if let Some(reason) = &self.no_fit {
            return format!("There are no ratings: {reason}.");
        }
        let (best, anchor) = (&self.rows[0], &self.anchor);
        let shown = if best.player == 0 { &self.rows[1] } else { best };
        let lead = shown.worded().map(|lead| lead.in_full()).unwrap_or_default();
        match best.player {
            0 => format!("{anchor} rates highest; {} is next, at {lead} in Elo.", shown.label),
            _ => format!("{} rates highest, at {lead} in Elo against {anchor}.", best.label),
        }
    }

    pub(super) fn sections(&self, pairings: &[Pairing]) -> [Section; 2] {
        let mut cross = Section::titled("Cross table: the row's score against the column");
        if self.rows.len() <= WIDEST_CROSS_TABLE {
            cross.table(self.cross_table(pairings));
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

    pub(super) fn cross_table(&self, pairings: &[Pairing]) -> Table {
        let score = |player: usize, opponent: usize| {
            let players = [player.min(opponent), player.max(opponent)];
            let first = pairings.iter().find(|pairing| pairing.players == players)?.score?.value;
            Some(if player < opponent { first } else { 1.0 - first })
        };
        let mut table = Table::new(&["Player"], (1..=self.rows.len()).map(|rank| rank.to_string()));
        for (row, rank) in self.rows.iter().zip(1..) {
            let cells = self.rows.iter().map(|column| match score(row.player, column.player) {
                Some(score) => Cell::tinted(percent(score), 2.0 * score - 1.0),
                None => Cell::from("·"),
            });
            table.row([Cell::from(format!("{rank} {}", row.label))].into_iter().chain(cells));
        }
        table
    }

    pub(super) fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        #[derive(Serialize)]
        struct Rated<'a> {
            player: &'a str,
            #[serde(flatten)]
            elo: Interval,
            games: u64,
            score: f64,
        }
        if let Some(reason) = &self.no_fit {
            map.serialize_entry("ratings", &())?;
            return map.serialize_entry("no_ratings_because", reason);
        }
        let rated = self.rows.iter().filter_map(|row| {
            Some(Rated {
                player: &row.label,
                elo: row.elo()?,
                games: row.games,
                score: row.score(),
            })
        });
        map.serialize_entry("ratings", &rated.collect::<Vec<_>>())?;
        map.serialize_entry("ratings_anchor", &self.anchor)?;
        map.serialize_entry("white_advantage", &self.white_advantage.map(interval))
    }
}

impl Standing {
    fn score(&self) -> f64 {
        self.half_points as f64 / (2 * self.games.max(1)) as f64
    }

    fn elo(&self) -> Option<Interval> {
        let fixed = |rating| Interval::of("elo", Some(rating));
        self.rating.map(if self.player == 0 { fixed } else { interval })
    }

    fn worded(&self) -> Option<Worded> {
        self.elo().map(worded)
    }
}

/// Samples that are all alike give an interval of no width, which is no interval.
fn interval(rating: Estimate) -> Interval {
    let end = |end: f64| (rating.half_width() > 1e-3).then_some(end);
    Interval { name: "elo", values: [Some(rating.value), end(rating.low), end(rating.high)] }
}

fn worded(Interval { values: [value, low, high], .. }: Interval) -> Worded {
    Worded::elo(value, low, high)
}

fn fit(labels: &[String], pairings: &[PairingCount]) -> Result<Ratings, String> {
    if labels.len() > MOST_RATED {
        return Err(format!("at most {MOST_RATED} players can be rated"));
    }
    let mut games = RatingGames::new(labels.len());
    for pairing in pairings {
        for (&as_white, &openings) in &pairing.as_white {
            (0..openings).for_each(|_| games.add(pairing.players, as_white));
        }
    }
    let named = |players: &[usize]| {
        listed(&players.iter().map(|&player| labels[player].clone()).collect::<Vec<_>>())
    };
    games.fit().map_err(|no_fit| match no_fit {
        NoFit::Disconnected(players) => {
            format!("no finished game links {} to the rest", named(&players))
        }
        NoFit::Unbeaten(players) => {
            format!("{} won every game against the rest, so no finite fit exists", named(&players))
        }
        _ => "the fit does not settle".to_owned(),
    })
}
