//! A tournament's standings in words and tables.

use kingrace_arena::stats::Placing;
use kingrace_studies::summary::{Interval, Pairing, Standing, Standings, interval};

use super::pairing::names;
use crate::document::{Cell, IntervalRow, Plot, Section};
use crate::phrase::{Worded, grouped, in_full, listed, percent};

/// Past these sizes a table is no use to a reader, and only the JSON has its figures.
const WIDEST_CROSS_TABLE: usize = 24;
const LONGEST_TABLE: usize = 300;

/// The table of ratings, with the players in the order of `rows`. If any of them has one of the
/// `dates`, which are in that order too, a column and the chart give them.
pub(crate) fn describe(
    standings: &Standings,
    rows: &[&Standing],
    dates: &[Option<&str>],
    section: &mut Section,
) {
    let dated: &[&str] = if dates.iter().any(Option::is_some) { &["First played"] } else { &[] };
    let rated: &[&str] = if standings.fit.is_ok() { &["Elo", "Place"] } else { &[] };
    // Over time, the chart says more than the table.
    let mut chart = chart(standings, rows, dates);
    if let Some((caption, plot)) = chart.take_if(|_| !dated.is_empty()) {
        section.chart(caption, plot);
    }
    let table = section.table(&["Player"], &[rated, &["Score", "Games"], dated].concat());
    for (place, row) in rows.iter().enumerate().take(LONGEST_TABLE) {
        let cells = table.row(&[&row.label]);
        if standings.fit.is_ok() {
            cells.extend([rating(standings, row).into(), place_of(standings, row).into()]);
        }
        cells.extend([percent(row.score()).into(), grouped(row.games).into()]);
        cells.extend(dated.iter().map(|_| dates[place].unwrap_or_default().into()));
    }
    chart.into_iter().for_each(|(caption, plot)| section.chart(caption, plot));
    describe_fit(standings, section);
    if rows.len() > LONGEST_TABLE {
        section.note(format!("The table stops at {LONGEST_TABLE} rows; --json has every player."));
    }
    if standings.includes_tests {
        section
            .note("Score and Games include the games of SPRTs, which decide no rating or place.");
    }
}

/// Of every rated player, with its caption.
fn chart(
    standings: &Standings,
    rows: &[&Standing],
    dates: &[Option<&str>],
) -> Option<(String, Plot)> {
    let anchor = standings.anchor()?;
    let charted = rows.iter().enumerate().filter_map(|(place, row)| {
        let Placing::Rated(rating) = row.placing else { return None };
        let date = dates.get(place).copied().flatten().map(|date| format!(", {date}"));
        Some(IntervalRow {
            label: row.label.clone() + &date.unwrap_or_default(),
            estimates: vec![rating],
        })
    });
    let charted = Vec::from_iter(charted);
    let rest = if charted.len() < rows.len() { ", for those with a rating" } else { "" };
    let plot = Plot::intervals("Elo, with its 95% interval", charted, 0.0);
    Some((format!("Each player's lead over {}{rest}", anchor.label), plot))
}

fn describe_fit(standings: &Standings, section: &mut Section) {
    let Ok(fit) = &standings.fit else { return };
    section.note(match fit.white_advantage().map(|advantage| worded(interval(advantage))) {
        Some(advantage) => {
            format!("In these games, having White is worth {} in Elo.", advantage.in_full())
        }
        None => "These games cannot give White's advantage, so it is taken as 0.".to_owned(),
    });
    let is_bound = |row: &Standing| matches!(row.placing, Placing::AtLeast(_) | Placing::AtMost(_));
    if standings.rows.iter().any(is_bound) {
        section
            .note("A player that won or lost every game against the rated ones has only a bound.");
    }
}

fn rating(standings: &Standings, row: &Standing) -> String {
    match row.placing {
        _ if standings.is_anchor(row) => "0 (fixed)".to_owned(),
        Placing::Rated(_) => worded(standings.elo(row)).in_full(),
        Placing::Unknown => "no game against the rated".to_owned(),
        _ => worded(standings.elo(row)).interval,
    }
}

fn place_of(standings: &Standings, row: &Standing) -> String {
    match standings.places(row) {
        [best, worst] if best == worst => best.to_string(),
        [best, worst] => format!("{best} to {worst}"),
    }
}

/// Who is first, and how sure that is.
pub(crate) fn finding(standings: &Standings) -> String {
    let fit = match &standings.fit {
        Ok(fit) => fit,
        Err(reason) => return format!("There are no ratings: {reason}."),
    };
    let (best, rest) = (&standings.rows[0], &standings.rows[1..]);
    let rivals = rest.iter().filter(|row| !best.ahead_of.contains(&row.player));
    let rivals: Vec<String> = rivals.map(|row| row.label.clone()).collect();
    let (name, next) = (&best.label, &rest[0].label);
    let lead = fit.lead(best.player, rest[0].player).map(|lead| worded(interval(lead)).in_full());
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

pub(crate) fn sections(standings: &Standings, pairings: &[Pairing]) -> [Section; 2] {
    let mut cross = Section::titled("Cross table: the row's score against the column");
    if standings.rows.len() <= WIDEST_CROSS_TABLE {
        add_cross_table(&Vec::from_iter(&standings.rows), pairings, &mut cross);
    } else {
        cross.note(format!("It is left out for more than {WIDEST_CROSS_TABLE} players."));
    }
    let mut list = Section::titled("Pairings");
    let table = list.table(&["Player", "Opponent"], &["Games", "Score", "Elo"]);
    for pairing in pairings.iter().take(LONGEST_TABLE) {
        let [losses, draws, wins] = pairing.results.unwrap_or_default();
        let [score, elo] = [Worded::share, Worded::elo_of].map(|word| in_full(pairing.score, word));
        let [player, opponent] = names(pairing);
        table.row(&[&player, &opponent, &format!("+{wins} ={draws} -{losses}"), &score, &elo]);
    }
    if pairings.len() > LONGEST_TABLE {
        list.note(format!("The table stops at {LONGEST_TABLE} rows; --json has every pairing."));
    }
    [cross, list]
}

/// Its columns go by letters, which claim no rank.
pub(crate) fn add_cross_table(rows: &[&Standing], pairings: &[Pairing], section: &mut Section) {
    let score = |player: usize, opponent: usize| {
        let players = [player.min(opponent), player.max(opponent)];
        let first = pairings.iter().find(|pairing| pairing.players == players)?.score?.value;
        Some(if player < opponent { first } else { 1.0 - first })
    };
    let letters: Vec<String> = ('A'..).take(rows.len()).map(String::from).collect();
    let table = section.table(&["Player"], &Vec::from_iter(letters.iter().map(String::as_str)));
    for (row, letter) in rows.iter().zip(&letters) {
        let cells = rows.iter().map(|column| match score(row.player, column.player) {
            Some(score) => Cell::tinted(percent(score), 2.0 * score - 1.0),
            None => Cell::from("·"),
        });
        table.row(&[&format!("{letter} {}", row.label)]).extend(cells);
    }
}

fn worded(Interval { values: [value, low, high], .. }: Interval) -> Worded {
    Worded::elo(value, low, high)
}
