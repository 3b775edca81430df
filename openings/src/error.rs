//! What can go wrong with openings.

use std::io;

use crate::{MAX_ENTRIES, MAX_FILE_BYTES, MAX_PLIES};

/// Each message names the place and the way on. All but `Write` are faults of the input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum OpeningsError {
    #[error("cannot read the book {book}: {source}; give an EPD or PGN file, or `balanced`")]
    Read { book: String, source: io::Error },
    #[error("{book}, line {line}: {problem}")]
    Entry { book: String, line: u64, problem: String },
    #[error(
        "{book} is past the limits of {MAX_ENTRIES} openings and {MAX_FILE_BYTES} bytes; use a part \
         of it"
    )]
    TooLarge { book: String },
    #[error("{book} holds no openings; a book has one FEN or EPD position a line, or PGN games")]
    Empty { book: String },
    #[error("the game is already over in every opening of {book}; use a book of unfinished games")]
    AllDecided { book: String },
    #[error(
        "the run needs {needed} openings but {book} has {available}; play fewer games, use a \
         larger book or none, or add --reuse-openings"
    )]
    TooSmall { book: String, needed: u64, available: u64 },
    #[error(
        "the run needs {needed} openings but openings of {plies} plies ran out after {available}; \
         raise --opening-plies, play fewer games, or add --reuse-openings"
    )]
    Exhausted { plies: u32, needed: u64, available: u64 },
    #[error(
        "{count} openings were asked for but only {found} were found; raise --plies, lower \
         --count, or widen --window"
    )]
    TooFewFound { count: u64, found: u64 },
    #[error("the game is already over in the start position ({0}); give an undecided one")]
    DecidedStart(&'static str),
    #[error(
        "{needed} different openings are needed, and one start is all there is; raise \
         --opening-plies, or use a book"
    )]
    OneStart { needed: u64 },
    #[error("a book holds 1 to {MAX_ENTRIES} openings, not {0}; change --count")]
    BadCount(u64),
    #[error("an opening has at most {MAX_PLIES} plies, not {0}; ask for fewer")]
    TooManyPlies(u32),
    #[error(
        "{book} has no opening to play from number {start} on; give --book-start from 1 to {last}"
    )]
    PastTheEnd { book: String, start: u64, last: u32 },
    #[error("cannot write the book: {0}")]
    Write(io::Error),
    #[error("{book} holds positions, and --book-plies cuts the lines of a PGN book; leave it out")]
    NoLines { book: String },
}
