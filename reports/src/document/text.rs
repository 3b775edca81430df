//! A document for a terminal.

use unicode_width::UnicodeWidthStr;

use super::{Answer, Block, Document, Position, Section, printable};

impl Document {
    pub(crate) fn text(&self) -> String {
        let mut parts = vec![format!("{}\n{}", printable(&self.title), printable(&self.subtitle))];
        parts.extend(self.filled_sections().filter_map(section));
        parts.join("\n\n") + "\n"
    }
}

/// `None` if it has only what a page alone shows.
pub(super) fn section(section: &Section) -> Option<String> {
    let blocks: Vec<String> = section.blocks().filter_map(block).collect();
    let heading = section.heading.as_ref().map(|heading| printable(heading) + "\n");
    (!blocks.is_empty()).then(|| heading.unwrap_or_default() + &blocks.join("\n\n"))
}

fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Lead(text) | Block::Verdict(_, text) | Block::Paragraph(text) => printable(text),
        Block::Answers(answers) => {
            let line = |Answer { claim, evidence }: &Answer| {
                printable(format!("{claim} {evidence}").trim_end())
            };
            answers.iter().map(line).collect::<Vec<_>>().join("\n")
        }
        Block::Command(line) => format!("  {}", printable(line)),
        Block::Listing(lines) => format!("  {}", lines.join("\n  ")),
        Block::Notes(notes) => {
            notes.iter().map(|note| printable(note)).collect::<Vec<_>>().join("\n")
        }
        Block::Figures(figures) => {
            let rows = figures
                .iter()
                .map(|figure| vec![&figure.label, &figure.value.text, &figure.detail]);
            aligned(rows, 3)
        }
        Block::Table(table) => {
            let rows = table.rows.iter().map(|row| row.iter().map(|cell| &cell.text).collect());
            aligned([table.header.iter().collect()].into_iter().chain(rows), table.word_columns)
        }
        Block::Positions(positions) => {
            positions.iter().map(position).collect::<Vec<_>>().join("\n")
        }
        Block::Folded(details) => return section(details),
        Block::Chart(..) | Block::Boards(_) => return None,
    })
}

fn position(Position { title, text, game, command, .. }: &Position) -> String {
    let lines = game.iter().map(|game| game.fen()).chain(command.clone());
    let lines = lines.map(|line| format!("\n    {}", printable(&line)));
    format!("  {}. {}{}", printable(title), printable(text), String::from_iter(lines))
}

/// Indented rows, with the first `word_columns` set to the left and the rest to the right.
fn aligned<'a>(rows: impl Iterator<Item = Vec<&'a String>>, word_columns: usize) -> String {
    let rows: Vec<Vec<String>> =
        rows.map(|row| row.into_iter().map(|cell| printable(cell)).collect()).collect();
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths[column] = cell.width().max(widths[column]);
    }
    let padded = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - cell.width());
        if column < word_columns {
            format!("  {cell}{padding}")
        } else {
            format!("  {padding}{cell}")
        }
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(padded).collect::<String>();
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}
