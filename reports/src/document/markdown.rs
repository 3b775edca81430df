//! A document as GitHub-flavoured Markdown.

use super::{Answer, Block, Document, Position, Section, Table, printable};

impl Document {
    pub(crate) fn markdown(&self) -> String {
        let mut parts = vec![format!("# {}", escaped(&self.title)), line(&self.subtitle)];
        parts.extend(self.filled_sections().filter_map(|it| section(it, "##")));
        let terms = self.terms_by_section().into_iter().flatten();
        let terms =
            Vec::from_iter(terms.map(|it| format!("- **{}.** {}", it.name, escaped(it.meaning))));
        if !terms.is_empty() {
            parts.extend(["## Terms".to_owned(), terms.join("\n")]);
        }
        parts.join("\n\n") + "\n"
    }
}

/// `None` if it has only what a page alone shows.
fn section(section: &Section, level: &str) -> Option<String> {
    let blocks: Vec<String> = section.blocks().filter_map(block).collect();
    let heading = section.heading.as_ref().map(|it| format!("{level} {}\n\n", escaped(it)));
    (!blocks.is_empty()).then(|| heading.unwrap_or_default() + &blocks.join("\n\n"))
}

fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Lead(text) => format!("**{}**", escaped(text.trim())),
        Block::Verdict(tone, text) => format!("**{} {}**", tone.sign(), escaped(text.trim())),
        Block::Answers(answers) => {
            let item = |Answer { claim, evidence }: &Answer| {
                format!("- **{}** {}", escaped(claim), escaped(evidence)).trim_end().to_owned()
            };
            answers.iter().map(item).collect::<Vec<_>>().join("\n")
        }
        Block::Paragraph(text) => line(text),
        Block::Notes(notes) => {
            notes.iter().map(|note| format!("- {}", line(note))).collect::<Vec<_>>().join("\n")
        }
        Block::Command(line) => command(line),
        // Indented, since a line could close a fence.
        Block::Listing(lines) => format!("    {}", lines.join("\n    ")),
        Block::Figures(figures) => {
            let mut listing = Table::new(&["Figure", "Value", "Detail"], &[]);
            for figure in figures {
                listing.row(&[&figure.label, &figure.value.text, &figure.detail]);
            }
            table(&listing)
        }
        Block::Table(content) => table(content),
        Block::Positions(all) => all.iter().map(position).collect::<Vec<_>>().join("\n\n"),
        Block::Folded(details) => return section(details, "###"),
        Block::Chart(..) | Block::Boards(_) => return None,
    })
}

fn command(line: &str) -> String {
    format!("```sh\n{}\n```", printable(line))
}

fn position(position: &Position) -> String {
    let fen =
        position.game.as_ref().map(|game| format!(" The position is {}.", escaped(&game.fen())));
    let command = position.command.as_ref().map(|line| format!("\n\n{}", command(line)));
    let [fen, command] = [fen, command].map(Option::unwrap_or_default);
    format!("**{}.** {}{fen}{command}", escaped(&position.title), escaped(&position.text))
}

fn table(table: &Table) -> String {
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rule = |column| if column < table.word_columns { "---" } else { "--:" }.to_owned();
    let mut lines = vec![
        row(table.header.iter().map(|title| escaped(title)).collect()),
        row((0..table.header.len()).map(rule).collect()),
    ];
    let texts = |cells: &Vec<super::Cell>| cells.iter().map(|cell| escaped(&cell.text)).collect();
    lines.extend(table.rows.iter().map(texts).map(row));
    lines.join("\n")
}

/// Text that starts a line, where it could also open a list.
fn line(text: &str) -> String {
    let mut text = escaped(text.trim());
    let first_word = text.split(' ').next().unwrap_or_default();
    let marker = first_word.trim_start_matches(|digit: char| digit.is_ascii_digit());
    if matches!(marker, "." | ")") || matches!(first_word, "-" | "+") {
        text.insert(first_word.len() - 1, '\\');
    }
    text
}

/// Escapes markup, and what GitHub would turn into a link.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        if "\\`*_[]<>|~&#$@".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}
