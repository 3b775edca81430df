//! Reading, generating and checking opening books for kingrace.
//!
//! A run takes its openings from [`Openings`], whether they come from the seed or from a book:
//!
//! ```
//! use kingrace_rules::Variant;
//! use kingrace_openings::{DEFAULT_PLIES, Openings};
//!
//! let openings = Openings::generated(Variant::RacingKings, DEFAULT_PLIES)?;
//! openings.require(1, 200)?;
//! let first = openings.draw(1).get(0)?;
//! assert_eq!((first.number, first.plies), (1, 6));
//! # Ok::<(), kingrace_openings::OpeningsError>(())
//! ```

#![warn(clippy::missing_errors_doc)]

mod balanced;
mod book;
mod check;
mod epd;
mod error;
mod generator;
mod packed;
mod recipe;
mod source;

pub use book::BookLine;
pub use check::{Band, BookCheck, Evaluations};
pub use error::OpeningsError;
pub use packed::{is_named_pgn, read_unpacked};
pub use recipe::Recipe;
pub use source::{Draw, Opening, Openings};

/// The length of generated openings, unless the user asks for another.
pub const DEFAULT_PLIES: u32 = 6;

/// The longest generated opening.
const MAX_PLIES: u32 = 100;
/// The most entries in a book, duplicates included.
const MAX_ENTRIES: u64 = 5_000_000;
/// The largest book file.
const MAX_FILE_BYTES: u64 = 2 << 30;
/// The longest line of an EPD book.
const MAX_LINE_BYTES: usize = 64 << 10;
