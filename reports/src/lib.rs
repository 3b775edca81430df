//! Text, Markdown, JSON and HTML reports of kingrace games.
//!
//! An [`Accumulator`] takes games one at a time and gives a [`Summary`]. That serializes as JSON,
//! and builds one document from which its text, Markdown and HTML are all rendered.

mod count;
mod document;
mod error;
mod facts;
mod input;
mod phrase;
mod reproduce;
mod summary;
mod tuning;

pub use count::Accumulator;
pub use error::ReportError;
pub use facts::RunFacts;
pub use input::{InputError, RecordedGames};
pub use reproduce::{Plan, Reproduction};
pub use summary::Summary;
pub use tuning::TuningReport;

/// The version of every JSON object that this crate writes.
const FORMAT_VERSION: u32 = 1;
