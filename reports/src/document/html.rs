//! A document as one page that loads nothing and runs nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::board::board;
use super::glossary::Term;
use super::html_table::{badge, cell_text, table};
use super::{Block, Document, Plot, Position, Section, printable};

/// A page with this many headings lists them after its finding.
const HEADINGS_FOR_CONTENTS: usize = 6;

impl Document {
    pub(crate) fn html(&self) -> String {
        let parts = self.filled_sections().zip(self.terms_by_section());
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
                        @for (number, (part, terms)) in parts.enumerate() {
                            section id={ "part-" (number) } {
                                @if let Some(heading) = &part.heading { h2 { (printable(heading)) } }
                                (blocks(part))
                                (definitions(&terms))
                            }
                            @if number == 0 { (self.contents()) }
                        }
                    }
                }
            }
        };
        page.into_string() + "\n"
    }

    fn contents(&self) -> Markup {
        let sections = self.filled_sections().enumerate().skip(1);
        let headings =
            Vec::from_iter(sections.filter_map(|(at, it)| Some((at, it.heading.as_ref()?))));
        html! {
            @if headings.len() >= HEADINGS_FOR_CONTENTS {
                nav aria-label="Contents" {
                    ul {
                        @for (number, heading) in headings {
                            li { a href={ "#part-" (number) } { (printable(heading)) } }
                        }
                    }
                }
            }
        }
    }
}

fn definitions(terms: &[&Term]) -> Markup {
    let names = Vec::from_iter(terms.iter().map(|term| term.name));
    html! {
        @if !terms.is_empty() {
            details.terms {
                summary { "What these mean: " (names.join(", ")) }
                dl { @for term in terms { dt { (term.name) } dd { (term.meaning) } } }
            }
        }
    }
}

fn blocks(section: &Section) -> Markup {
    html! { @for content in section.blocks() { (block(content)) } }
}

fn block(block: &Block) -> Markup {
    match block {
        Block::Lead(text) => html! { p.lead { (printable(text)) } },
        Block::Verdict(tone, text) => {
            let (words, rest) = text.split_once([':', '.']).unwrap_or((text, ""));
            html! { p.lead { (badge(*tone, words)) (printable(rest)) } }
        }
        Block::Answers(answers) => html! {
            div.answers {
                @for answer in answers {
                    p { strong { (printable(&answer.claim)) } " " (printable(&answer.evidence)) }
                }
            }
        },
        Block::Paragraph(text) => html! { p { (printable(text)) } },
        Block::Notes(notes) => {
            html! { ul.notes { @for note in notes { li { (printable(note)) } } } }
        }
        Block::Command(line) => command(line),
        Block::Listing(lines) => html! { pre { code { (lines.join("\n")) } } },
        Block::Figures(figures) => html! {
            dl.figures {
                @for figure in figures {
                    div {
                        dt {
                            (printable(&figure.label))
                            @if let Some(owner) = &figure.owner {
                                " of "
                                // A long label wraps between its keys, and not inside a number.
                                @for part in printable(owner).split_inclusive([':', ',']) { (part) wbr; }
                            }
                        }
                        dd.value { (cell_text(&figure.value)) }
                        dd { (printable(&figure.detail)) }
                    }
                }
            }
        },
        Block::Table(content) => table(content),
        Block::Boards(boards) => html! {
            div.boards {
                @for (caption, game) in boards {
                    figure {
                        (board(game, game.moves().last().copied()))
                        figcaption { (printable(caption)) }
                    }
                }
            }
        },
        Block::Positions(all) => html! { div.positions { @for it in all { (position(it)) } } },
        Block::Chart(caption, plot) => chart(caption, plot),
        Block::Folded(details) => html! {
            details.folded {
                summary { (printable(details.heading.as_deref().unwrap_or("Details"))) }
                div { (blocks(details)) }
            }
        },
    }
}

fn command(line: &str) -> Markup {
    // A line may wrap between its words, but not after a flag's dashes.
    html! {
        pre { code {
            @for (place, word) in printable(line).split(' ').enumerate() {
                @if place > 0 { " " }
                span { (word) }
            }
        } }
    }
}

fn chart(caption: &str, plot: &Plot) -> Markup {
    html! {
        figure.chart {
            figcaption { (printable(caption)) }
            div role="img" aria-label=(printable(caption)) { (PreEscaped(plot.svg())) }
        }
    }
}

fn position(position: &Position) -> Markup {
    html! {
        article.charted[position.chart.is_some()] {
            @if let Some(game) = &position.game { div { (board(game, position.played)) } }
            div.account {
                h3 { (printable(&position.title)) }
                p { (printable(&position.text)) }
                @if let Some(line) = &position.command { (command(line)) }
            }
            @if let Some((caption, plot)) = &position.chart { (chart(caption, plot)) }
        }
    }
}
