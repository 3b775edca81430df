//! Text, Markdown, JSON and HTML reports of kingrace games.
//!
//! An [`Accumulator`] takes games one at a time and gives a [`Summary`]. That serializes as JSON,
//! and builds one document from which its text, Markdown and HTML are all rendered.
//!
//! This crate serves the `kingrace` command. Its Rust items may change in any release.

mod count;
mod document;
mod error;
mod facts;
mod input;
mod phrase;
mod reproduce;
mod summary;
mod tuning;

#[doc(hidden)]
pub use count::Accumulator;
#[doc(hidden)]
pub use error::ReportError;
#[doc(hidden)]
pub use facts::RunFacts;
#[doc(hidden)]
pub use input::{InputError, RecordedGames};
#[doc(hidden)]
pub use reproduce::{Plan, Reproduction};
#[doc(hidden)]
pub use summary::Summary;
#[doc(hidden)]
pub use tuning::TuningReport;

/// The version of every JSON object that this crate writes.
const FORMAT_VERSION: u32 = 1;
