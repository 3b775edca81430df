//! A table on a page. It tells the style sheet how much room it needs, and where it has less it
//! becomes a card for each row, so that no value is ever cut off or scrolled away from its name.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::{Cell, Table, Tone, printable};

// These widths are in characters.
/// A longer phrase may wrap between its words.
const LONGEST_PHRASE: usize = 8;
/// A longer word may be broken.
const LONGEST_WORD: usize = 12;
/// The same for a number, or for its interval.
const LONGEST_NUMBER: usize = 20;
/// A table up to this width shares its row with a chart.
const HALF_ROW: usize = 52;
/// In a wider table, each interval goes under its number.
const WHOLE_ROW: usize = 100;
/// What a badge's sign, outline and bold letters add to its word.
const BADGE: usize = 6;

pub(super) fn table(table: &Table) -> Markup {
    let columns = 0..table.header.len();
    let is_number = |column: usize| column >= table.word_columns;
    let least = Vec::from_iter(columns.clone().map(|column| table.least_width(column)));
    let unwrapped = |column| table.column(column).map(|cell| cell.text.width() + 2).max();
    let unwrapped: usize = columns.filter_map(unwrapped).sum();
    let (characters, count) = (least.iter().sum::<usize>(), least.len());
    let is_wide = unwrapped.max(characters + 3 * count) > HALF_ROW;
    let room = format!("--characters:{characters};--columns:{count}");
    let style = |column: usize, cell: &Cell| {
        format!("--least:{}{}", least[column], tint(cell).unwrap_or_default())
    };
    html! {
        div.table.wide[is_wide].stacked[unwrapped > WHOLE_ROW] style=(room) {
            table {
                thead { tr {
                    @for (column, title) in table.header.iter().enumerate() {
                        th.number[is_number(column)] scope="col" { (printable(title)) }
                    }
                } }
                tbody {
                    @for row in &table.rows { tr {
                        @for (column, (cell, title)) in row.iter().zip(&table.header).enumerate() {
                            td.number[is_number(column)] data-title=(printable(title))
                                style=(style(column, cell))
                            {
                                @if is_number(column) { (number(cell)) } @else { (cell_text(cell)) }
                            }
                        }
                    } }
                }
            }
        }
    }
}

impl Table {
    fn column(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().filter_map(move |row| row.get(column))
    }

    /// The characters in which a column can still be read.
    fn least_width(&self, column: usize) -> usize {
        let of_cell = |cell: &Cell| match cell.text.split_once(" (") {
            _ if cell.tone.is_some() => cell.text.width() + BADGE,
            _ if column < self.word_columns => {
                longest_word(&cell.text).max(cell.text.width().min(LONGEST_PHRASE))
            }
            // An interval is set smaller.
            Some((value, interval)) => {
                value.width().max((interval.width() + 1) * 9 / 10).min(LONGEST_NUMBER)
            }
            None if cell.text.width() > LONGEST_NUMBER => LONGEST_WORD,
            None => cell.text.width(),
        };
        self.column(column).map(of_cell).fold(longest_word(&self.header[column]), usize::max)
    }
}

fn longest_word(text: &str) -> usize {
    text.split(' ').map(|word| word.width().min(LONGEST_WORD)).max().unwrap_or(0)
}

pub(super) fn badge(tone: Tone, words: &str) -> Markup {
    html! {
        span.badge.good[matches!(tone, Tone::Good)].bad[matches!(tone, Tone::Bad)] {
            span aria-hidden="true" { (tone.sign()) "\u{a0}" }
            (printable(words))
        }
    }
}

pub(super) fn cell_text(cell: &Cell) -> Markup {
    cell.tone.map_or_else(|| html! { (printable(&cell.text)) }, |tone| badge(tone, &cell.text))
}

/// A number, with the interval that follows it in brackets set smaller.
fn number(cell: &Cell) -> Markup {
    match printable(&cell.text).split_once(" (") {
        Some((value, interval)) => html! { (value) " " small { "(" (interval) } },
        None => cell_text(cell),
    }
}

fn tint(cell: &Cell) -> Option<String> {
    let tint = cell.tint?;
    let colour = if tint < 0.0 { "--second" } else { "--first" };
    let strength = (tint.abs() * 40.0).round();
    Some(format!(";background:color-mix(in srgb,var({colour}) {strength}%,transparent)"))
}
