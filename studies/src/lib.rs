//! The runs that answer a question about kingrace's games, and their figures.
//!
//! Plans and recorded games go in, and figures come out. Figures serialize as JSON, and
//! `kingrace-reports` puts them into words.
//!
//! This crate serves the `kingrace` command. Its Rust items may change in any release.

#[doc(hidden)]
pub mod balance;
#[doc(hidden)]
pub mod calibrate;
mod error;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod history;
mod measure;
#[doc(hidden)]
pub mod recorded;
#[doc(hidden)]
pub mod reproduce;
#[doc(hidden)]
pub mod special_moves;
#[doc(hidden)]
pub mod summary;

#[doc(hidden)]
pub use error::StudyError;

/// The version of every JSON object of figures.
#[doc(hidden)]
pub const FORMAT_VERSION: u32 = 1;
