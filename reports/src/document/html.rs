//! A document as one page that loads nothing and runs nothing.

use kingrace_rules::{Game, Square};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::glossary::TERMS;
use super::{Block, Cell, Document, Table, printable};

impl Document {
    pub(crate) fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    link rel="icon" href="data:,";
                    title { (printable(&self.title)) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    header {
                        p.brand { "kingrace" }
                        h1 { (printable(&self.title)) }
                        p.subtitle { (printable(&self.subtitle)) }
                    }
                    main {
                        @for part in self.filled_sections() {
                            section {
                                @if let Some(heading) = &part.heading { h2 { (printable(heading)) } }
                                @for content in part.blocks() { (block(content)) }
                            }
                        }
                        (self.glossary())
                    }
                }
            }
        };
        page.into_string() + "\n"
    }

    fn glossary(&self) -> Markup {
        let text = self.text();
        let is_used = |term: &str| text.contains(term) || (term == "Pair" && text.contains("pair"));
        let terms: Vec<_> = TERMS.iter().filter(|(term, _)| is_used(term)).collect();
        html! {
            @if !terms.is_empty() {
                section {
                    h2 { "Terms" }
                    dl.terms { @for (term, meaning) in terms { dt { (term) } dd { (meaning) } } }
                }
            }
        }
    }
}

fn block(block: &Block) -> Markup {
    match block {
        Block::Lead(text) => html! { p.lead { (printable(text)) } },
        Block::Paragraph(text) => html! { p { (printable(text)) } },
        Block::Notes(notes) => {
            html! { ul.notes { @for note in notes { li { (printable(note)) } } } }
        }
        Block::Command(line) => html! { pre { code { (printable(line)) } } },
        Block::Listing(lines) => html! { pre { code { (lines.join("\n")) } } },
        Block::Figures(figures) => html! {
            dl.figures {
                @for figure in figures {
                    div {
                        dt {
                            (printable(&figure.label))
                            @if let Some(owner) = &figure.owner { " of " (printable(owner)) }
                        }
                        dd.value { (printable(&figure.value)) }
                        dd { (printable(&figure.detail)) }
                    }
                }
            }
        },
        Block::Table(content) => table(content),
        Block::Boards(boards) => html! {
            div.boards {
                @for (caption, game) in boards {
                    figure { (board(game)) figcaption { (printable(caption)) } }
                }
            }
        },
        Block::Chart(caption, plot) => html! {
            figure {
                figcaption { (printable(caption)) }
                div role="img" aria-label=(printable(caption)) { (PreEscaped(plot.svg())) }
            }
        },
    }
}

fn board(game: &Game) -> Markup {
    // The filled signs serve both sides, and the selector keeps a phone from making emoji of them.
    let occupant = |square| {
        let letter = game.letter_at(square)?;
        let sign =
            game.piece_at(square).map(|(_, piece)| ['♟', '♞', '♝', '♜', '♛', '♚'][piece as usize]);
        let text =
            sign.map_or(letter.to_ascii_uppercase().to_string(), |sign| format!("{sign}\u{fe0e}"));
        Some(html! { span.white[letter.is_ascii_uppercase()] { (text) } })
    };
    let (files, ranks) = game.variant().size();
    html! {
        div.board role="img" aria-label=(game.fen()) {
            @for &square in Square::ALL.chunks(8).rev().flatten() {
                @if square.file() as usize >= files || square.rank() as usize >= ranks {
                    span style="visibility: hidden" {}
                } @else {
                    (occupant(square).unwrap_or(html! { span {} }))
                }
            }
        }
    }
}

fn table(table: &Table) -> Markup {
    let is_number = |column: usize| column >= table.word_columns;
    // A narrow table shares its row with a chart.
    let width = |row: &Vec<Cell>| row.iter().map(|cell| cell.text.len() + 3).sum::<usize>();
    let is_wide = table.rows.iter().any(|row| width(row) > 56);
    // On a phone a wide table becomes a card for each row. A tinted one is read as a whole, so it
    // scrolls instead.
    let is_tinted = table.rows.iter().flatten().any(|cell| cell.tint.is_some());
    let is_cards = is_wide && table.header.len() > 4 && !is_tinted;
    let title = |column: usize| is_cards.then(|| printable(&table.header[column]));
    html! {
        div.table.wide[is_wide].cards[is_cards] tabindex="0" {
            table {
                thead { tr {
                    @for (column, title) in table.header.iter().enumerate() {
                        th.number[is_number(column)] scope="col" { (printable(title)) }
                    }
                } }
                tbody {
                    @for row in &table.rows { tr {
                        @for (column, cell) in row.iter().enumerate() {
                            @if is_number(column) {
                                td.number data-title=[title(column)] style=[tint(cell)] {
                                    (number(&printable(&cell.text)))
                                }
                            } @else {
                                td data-title=[title(column)] { (printable(&cell.text)) }
                            }
                        }
                    } }
                }
            }
        }
    }
}

/// A number, with the interval that follows it in brackets set smaller.
fn number(text: &str) -> Markup {
    match text.split_once(" (") {
        Some((value, interval)) => html! { (value) " " small { "(" (interval) } },
        None => html! { (text) },
    }
}

fn tint(cell: &Cell) -> Option<String> {
    let tint = cell.tint?;
    let colour = if tint < 0.0 { "--second" } else { "--first" };
    let strength = (tint.abs() * 40.0).round();
    Some(format!("background:color-mix(in srgb,var({colour}) {strength}%,transparent)"))
}
