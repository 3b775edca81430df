//! Loads a book: the distinct, undecided positions of a file or of a built-in list.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::OnceLock;

use kingrace_rules::lines::Lines;
use kingrace_rules::pgn::{PgnError, PgnReader};
use kingrace_rules::{Game, Move, Variant};
use sha2::{Digest, Sha256};

use crate::{
    MAX_ENTRIES, MAX_FILE_BYTES, MAX_LINE_BYTES, OpeningsError, epd, is_named_pgn, read_unpacked,
};

/// The name that selects the built-in book; `./balanced` is the file.
const BALANCED: &str = "balanced";
/// How many places of duplicates and of decided positions are remembered.
const LINES_LISTED: usize = 10;

pub(crate) struct Book {
    pub(crate) name: String,
    pub(crate) variant: Variant,
    /// In the order of the file.
    pub(crate) entries: Vec<Entry>,
    pub(crate) duplicates: Dropped,
    pub(crate) decided: Dropped,
    hash: OnceLock<String>,
}

pub(crate) struct Entry {
    fen: Box<str>,
    pub(crate) key: u64,
    pub(crate) plies: u32,
    /// Its place among the file's openings, from 1, with those that were dropped.
    pub(crate) in_file: u32,
    /// Only an entry of PGN has one.
    pub(crate) line: Option<Box<BookLine>>,
}

/// How a PGN book comes to an opening.
#[derive(Debug)]
pub struct BookLine {
    /// Where the moves begin, if not at the variant's usual start.
    pub start_fen: Option<Box<str>>,
    /// The moves to the opening's position.
    pub moves: Box<[Move]>,
    /// Those of `ECO`, `Opening` and `Variation` that the book gives.
    pub tags: Box<[(&'static str, Box<str>)]>,
}

/// Entries that were left out for one reason.
#[derive(Default)]
pub(crate) struct Dropped {
    pub(crate) count: u64,
    pub(crate) first_lines: Vec<u64>,
}

impl Book {
    /// The book may turn out to hold only decided positions, but never nothing at all. Each line
    /// of PGN is cut after `most_plies`.
    pub(crate) fn load(
        variant: Variant,
        path: &Path,
        most_plies: Option<u32>,
    ) -> Result<Self, OpeningsError> {
        let is_built_in = path.as_os_str().eq_ignore_ascii_case(BALANCED);
        let name = if is_built_in { BALANCED.into() } else { path.display().to_string() };
        let (duplicates, decided, hash) = Default::default();
        let book = Self { name, variant, entries: Vec::new(), duplicates, decided, hash };
        let mut loader = Loader { book, seen: HashSet::new(), most_plies };
        if is_built_in {
            loader.read_epd(crate::balanced::book(variant).as_bytes())?;
        } else {
            loader.read_file(path)?;
        }
        if loader.seen.is_empty() {
            return Err(OpeningsError::Empty { book: loader.book.name });
        }
        Ok(loader.book)
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.name == BALANCED
    }

    pub(crate) fn game(&self, entry: &Entry) -> Game {
        Game::from_fen(self.variant, &entry.fen).expect("a game accepts its own FEN")
    }

    /// A hash of the positions in their order, the same however the file spells them.
    pub(crate) fn content_hash(&self) -> String {
        let lines = self.entries.iter().map(|entry| format!("{} {}\n", entry.fen, entry.plies));
        self.hash.get_or_init(|| short_hash(lines)).clone()
    }
}

/// The first 128 bits of the SHA-256 of `parts`, in hexadecimal.
pub(crate) fn short_hash(parts: impl Iterator<Item = impl AsRef<[u8]>>) -> String {
    let digest = parts.fold(Sha256::new(), Sha256::chain_update).finalize();
    digest[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Whether a file that begins with `start` is PGN, if its first line of content tells.
fn begins_like_pgn(start: &[u8]) -> Option<bool> {
    let mut lines = Lines::new(start, MAX_LINE_BYTES).map_while(Result::ok);
    let first = lines.find(|line| !epd::is_blank_or_comment(line.trim()))?;
    let word = first.split_whitespace().next()?;
    if word.starts_with(['[', '{']) || word.starts_with("1.") {
        Some(true)
    } else {
        word.contains('/').then_some(false)
    }
}

struct Loader {
    book: Book,
    seen: HashSet<u64>,
    most_plies: Option<u32>,
}

impl Loader {
    fn read_file(&mut self, path: &Path) -> Result<(), OpeningsError> {
        let name = self.book.name.clone();
        let unreadable = |source| OpeningsError::Read { book: name.clone(), source };
        if path.metadata().map_err(unreadable)?.len() > MAX_FILE_BYTES {
            return Err(self.too_large());
        }
        let read = |content: &mut dyn Read| {
            // A pipe has no length and a packed file a false one, so the limit holds for what is read too.
            let mut input =
                BufReader::with_capacity(MAX_LINE_BYTES, content.take(MAX_FILE_BYTES + 1));
            let is_pgn = begins_like_pgn(input.fill_buf().map_err(unreadable)?);
            let loaded = if is_pgn.unwrap_or_else(|| is_named_pgn(path)) {
                self.read_pgn(&mut input)
            } else {
                self.read_epd(&mut input)
            };
            if input.get_ref().limit() == 0 { Err(self.too_large()) } else { loaded }
        };
        read_unpacked(path, read).map_err(unreadable)?
    }

    fn read_epd(&mut self, input: impl BufRead) -> Result<(), OpeningsError> {
        if self.most_plies.is_some() {
            return Err(OpeningsError::NoLines { book: self.book.name.clone() });
        }
        let variant = self.book.variant;
        for (text, line) in Lines::new(input, MAX_LINE_BYTES).zip(1..) {
            let text = text.map_err(|problem| self.wrong(line, problem))?;
            if line > 3 * MAX_ENTRIES {
                return Err(self.too_large());
            }
            let Some(fen) = epd::fen_of(&text).map_err(|problem| self.wrong(line, problem))? else {
                continue;
            };
            let game = Game::from_fen(variant, &fen).map_err(|problem| {
                self.wrong(line, format!("this is no position of {}: {problem}", variant.title()))
            })?;
            self.add(&game, game.plies_before(), None, line)?;
        }
        Ok(())
    }

    fn read_pgn(&mut self, input: impl BufRead) -> Result<(), OpeningsError> {
        let variant = self.book.variant;
        for record in PgnReader::new(input) {
            let wrong = |error: PgnError| self.wrong(error.line, error.problem);
            let record = record.map_err(wrong)?;
            // A book of the usual rules serves under switches, as far as its moves are legal there.
            let record = record.under_switches_of(variant).cut_after(self.most_plies);
            let start = record.start(variant).map_err(wrong)?;
            if start.variant() != variant {
                let (found, wanted) = (start.variant(), variant.full_title());
                if found.full_title() == wanted {
                    let problem = format!(
                        "this game was played under other rules of {wanted}; make the book again, or use one of FENs"
                    );
                    return Err(self.wrong(record.line(), problem));
                }
                let problem = format!(
                    "the Variant tag says {}, not {wanted}; pass --variant {found}, or use \
                     another book",
                    found.full_title()
                );
                return Err(self.wrong(record.line(), problem));
            }
            let mut line = record.main_line(variant).map_err(wrong)?;
            line.refusal.take().map_or(Ok(()), Err).map_err(wrong)?;
            let plies = start.plies_before().saturating_add(line.moves.len() as u32);
            let named =
                |tag| Some((tag, record.tag(tag).filter(|it| !matches!(*it, "" | "?"))?.into()));
            let kept = BookLine {
                start_fen: Some(start.fen())
                    .filter(|fen| fen != variant.start_fen())
                    .map(Into::into),
                moves: line.moves.into(),
                tags: ["ECO", "Opening", "Variation"].into_iter().filter_map(named).collect(),
            };
            self.add(&line.end, plies, Some(kept), record.line())?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        game: &Game,
        plies: u32,
        kept: Option<BookLine>,
        line: u64,
    ) -> Result<(), OpeningsError> {
        if self.seen.len() as u64 + self.book.duplicates.count >= MAX_ENTRIES {
            return Err(self.too_large());
        }
        let key = game.key();
        if !self.seen.insert(key) {
            self.book.duplicates.add(line);
        } else if game.outcome().is_some() {
            self.book.decided.add(line);
        } else {
            let (fen, line) = (game.fen().into(), kept.map(Box::new));
            let in_file = (self.seen.len() as u64 + self.book.duplicates.count) as u32;
            self.book.entries.push(Entry { fen, key, plies, in_file, line });
        }
        Ok(())
    }

    fn wrong(&self, line: u64, problem: impl Display) -> OpeningsError {
        OpeningsError::Entry { book: self.book.name.clone(), line, problem: problem.to_string() }
    }

    fn too_large(&self) -> OpeningsError {
        OpeningsError::TooLarge { book: self.book.name.clone() }
    }
}

impl Dropped {
    fn add(&mut self, line: u64) {
        self.count += 1;
        if self.first_lines.len() < LINES_LISTED {
            self.first_lines.push(line);
        }
    }
}
