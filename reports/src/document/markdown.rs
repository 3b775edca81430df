//! A document as GitHub-flavoured Markdown.

use super::{Block, Document, Table, printable};

impl Document {
    pub(crate) fn markdown(&self) -> String {
        let mut parts = vec![format!("# {}", escaped(&self.title)), line(&self.subtitle)];
        for section in self.filled_sections() {
            let blocks: Vec<String> = section.blocks().filter_map(block).collect();
            let heading = section.heading.iter().filter(|_| !blocks.is_empty());
            parts.extend(heading.map(|heading| format!("## {}", escaped(heading))));
            parts.extend(blocks);
        }
        parts.join("\n\n") + "\n"
    }
}

fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Lead(text) => format!("**{}**", escaped(text.trim())),
        Block::Paragraph(text) => line(text),
        Block::Notes(notes) => {
            notes.iter().map(|note| format!("- {}", line(note))).collect::<Vec<_>>().join("\n")
        }
        Block::Command(command) => format!("```sh\n{}\n```", printable(command)),
        // Indented, since a line could close a fence.
        Block::Listing(lines) => format!("    {}", lines.join("\n    ")),
        Block::Figures(figures) => {
            let mut listing = Table::new(&["Figure", "Value", "Detail"], &[]);
            for figure in figures {
                listing.row(&[&figure.label, &figure.value, &figure.detail]);
            }
            table(&listing)
        }
        Block::Table(content) => table(content),
        Block::Chart(..) | Block::Boards(_) => return None,
    })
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
