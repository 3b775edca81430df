//! A report as content, apart from its form. One [`Document`] renders as text, Markdown or HTML.
//!
//! Every string in a document is plain text. Each renderer escapes all of it, so a label can never
//! become markup or a terminal command.

mod board;
mod chart;
mod glossary;
mod html;
mod html_table;
mod lettering;
mod markdown;
mod plot;
mod text;

use std::fmt::Display;

use kingrace_rules::{Game, Move};

pub(crate) use chart::{IntervalRow, Line, Plot};

/// Figures that can be put into words.
pub trait Report {
    /// The content, apart from its form.
    fn document(&self) -> Document;

    /// For a terminal.
    fn text(&self) -> String {
        self.document().text()
    }

    /// As GitHub-flavoured Markdown, fit for a job's page.
    fn markdown(&self) -> String {
        self.document().markdown()
    }

    /// With charts, as one page that loads nothing.
    fn html(&self) -> String {
        self.document().html()
    }
}

/// A titled list of sections.
pub struct Document {
    pub(crate) title: String,
    /// One line under the title: what was played.
    pub(crate) subtitle: String,
    pub(crate) sections: Vec<Section>,
}

/// Blocks under a heading. A section without blocks is left out.
#[derive(Default)]
pub(crate) struct Section {
    heading: Option<String>,
    blocks: Vec<Block>,
}

enum Block {
    Lead(String),
    Verdict(Tone, String),
    Answers(Vec<Answer>),
    Paragraph(String),
    Notes(Vec<String>),
    Command(String),
    /// Lines to be copied as they are.
    Listing(Vec<String>),
    Figures(Vec<Figure>),
    Table(Table),
    /// A plot with its caption.
    Chart(String, Plot),
    /// Positions, each with its caption.
    Boards(Vec<(String, Game)>),
    Positions(Vec<Position>),
    /// Details, which a page shows only on request.
    Folded(Section),
}

/// What a verdict means for the reader. A page gives each its own sign and colour.
#[derive(Clone, Copy)]
pub(crate) enum Tone {
    Good,
    Bad,
    Open,
}

/// The answer to one of a report's questions.
pub(crate) struct Answer {
    /// One short sentence.
    pub(crate) claim: String,
    /// The figure that it rests on, and what limits it.
    pub(crate) evidence: String,
}

/// A position of a recorded game that is worth a look.
pub(crate) struct Position {
    pub(crate) title: String,
    /// What happened there.
    pub(crate) text: String,
    /// The position, if the moves are known.
    pub(crate) game: Option<Game>,
    /// The move that was played in it.
    pub(crate) played: Option<Move>,
    /// A plot with its caption.
    pub(crate) chart: Option<(String, Plot)>,
    /// The shell command that opens it in the replay.
    pub(crate) command: Option<String>,
}

/// A headline number.
pub(crate) struct Figure {
    label: String,
    value: Cell,
    detail: String,
    /// Whose figure it is. A page says so, since its tiles are read by themselves.
    owner: Option<String>,
}

/// Rows of cells. The first columns hold words, and the rest numbers, which are set to the right.
pub(crate) struct Table {
    header: Vec<String>,
    rows: Vec<Vec<Cell>>,
    word_columns: usize,
}

pub(crate) struct Cell {
    text: String,
    /// From −1 (bad) to 1 (good): how a page tints the cell.
    tint: Option<f64>,
    /// If the text is a verdict, a page shows it as a badge.
    tone: Option<Tone>,
}

impl Document {
    fn filled_sections(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(|section| section.blocks().next().is_some())
    }
}

impl Section {
    pub(crate) fn titled(heading: impl Into<String>) -> Self {
        Self { heading: Some(heading.into()), blocks: Vec::new() }
    }

    /// The finding, in one sentence.
    pub(crate) fn lead(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Lead(text.into()));
    }

    /// One more sentence of the finding, after those that are there.
    pub(crate) fn add_to_lead(&mut self, text: impl Into<String>) {
        let last =
            self.blocks.iter().rposition(|it| matches!(it, Block::Lead(_) | Block::Verdict(..)));
        self.blocks.insert(last.map_or(0, |last| last + 1), Block::Lead(text.into()));
    }

    /// A finding such as `Failed: it is weaker.` On a page, the words before its first colon or
    /// full stop become a badge.
    pub(crate) fn verdict(&mut self, tone: Tone, text: impl Into<String>) {
        self.blocks.push(Block::Verdict(tone, text.into()));
    }

    /// The findings of a report that has several questions.
    pub(crate) fn answers(&mut self, answers: Vec<Answer>) {
        self.blocks.extend((!answers.is_empty()).then_some(Block::Answers(answers)));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    /// Small print. Notes that follow each other make one list.
    pub(crate) fn note(&mut self, text: impl Into<String>) {
        match self.blocks.last_mut() {
            Some(Block::Notes(notes)) => notes.push(text.into()),
            _ => self.blocks.push(Block::Notes(vec![text.into()])),
        }
    }

    /// One line to be typed into a shell.
    pub(crate) fn command(&mut self, line: impl Into<String>) {
        self.blocks.push(Block::Command(line.into()));
    }

    /// Lines to be copied as they are, such as into a commit message.
    pub(crate) fn listing(&mut self, lines: Vec<String>) {
        self.blocks.push(Block::Listing(lines.iter().map(|line| printable(line)).collect()));
    }

    /// A headline number. Figures that follow each other make one group.
    pub(crate) fn figure(&mut self, label: &str, value: impl Display, detail: impl Display) {
        self.figure_of(label, value.to_string().into(), detail);
    }

    /// The same for a value that may be a badge.
    pub(crate) fn figure_of(&mut self, label: &str, value: Cell, detail: impl Display) {
        let (label, detail) = (label.to_owned(), detail.to_string());
        let figure = Figure { label, value, detail, owner: None };
        match self.blocks.last_mut() {
            Some(Block::Figures(figures)) => figures.push(figure),
            _ => self.blocks.push(Block::Figures(vec![figure])),
        }
    }

    /// Says whose the figures of the last group are, so far.
    pub(crate) fn figures_are_of(&mut self, owner: &str) {
        if let Some(Block::Figures(figures)) = self.blocks.last_mut() {
            figures.iter_mut().for_each(|figure| figure.owner = Some(owner.to_owned()));
        }
    }

    /// Adds a table with these columns of words and of numbers, for the caller to fill.
    pub(crate) fn table(&mut self, words: &[&str], numbers: &[&str]) -> &mut Table {
        self.blocks.push(Block::Table(Table::new(words, numbers)));
        let Some(Block::Table(table)) = self.blocks.last_mut() else { unreachable!("just added") };
        table
    }

    /// Adds a titled section of details, which a page shows only on request.
    pub(crate) fn fold(&mut self, details: Self) {
        let is_filled = details.blocks().next().is_some();
        self.blocks.extend(is_filled.then_some(Block::Folded(details)));
    }

    /// A table without rows is left out.
    fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(|block| !matches!(block, Block::Table(it) if it.rows.is_empty()))
    }

    /// A page draws each as a board, and the other forms give its FEN.
    pub(crate) fn positions(&mut self, positions: Vec<Position>) {
        self.blocks.extend((!positions.is_empty()).then_some(Block::Positions(positions)));
    }

    /// Only a page shows boards. Each has its game's last move marked.
    pub(crate) fn boards(&mut self, boards: Vec<(String, Game)>) {
        self.blocks.extend((!boards.is_empty()).then_some(Block::Boards(boards)));
    }

    /// Only a page shows charts, so the same facts belong in a table or a figure too.
    pub(crate) fn chart(&mut self, caption: impl Into<String>, plot: Plot) {
        self.blocks.push(Block::Chart(caption.into(), plot));
    }
}

impl Tone {
    /// It tells the tones apart without colour.
    fn sign(self) -> char {
        match self {
            Self::Good => '✓',
            Self::Bad => '✗',
            Self::Open => '?',
        }
    }
}

impl Table {
    fn new(words: &[&str], numbers: &[&str]) -> Self {
        let header = words.iter().chain(numbers).map(|&title| title.to_owned()).collect();
        Self { header, rows: Vec::new(), word_columns: words.len() }
    }

    /// Adds a row, and returns it for any further cells.
    pub(crate) fn row(&mut self, cells: &[&dyn Display]) -> &mut Vec<Cell> {
        self.rows.push(cells.iter().map(|cell| cell.to_string().into()).collect());
        self.rows.last_mut().expect("just added")
    }
}

impl Cell {
    pub(crate) fn tinted(text: impl Into<String>, tint: f64) -> Self {
        Self { text: text.into(), tint: Some(tint.clamp(-1.0, 1.0)), tone: None }
    }

    pub(crate) fn badge(tone: Tone, text: impl Into<String>) -> Self {
        Self { text: text.into(), tint: None, tone: Some(tone) }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), tint: None, tone: None }
    }
}

/// `text` with control and direction characters replaced, so that it stays on its line.
pub(crate) fn printable(text: &str) -> String {
    let is_unprintable = |character: char| {
        character.is_control()
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(is_unprintable, "\u{fffd}")
}
