//! The runs that answer a question about kingrace's games, and their figures.
//!
//! Plans and recorded games go in, and figures come out. Figures serialize as JSON, and
//! `kingrace-reports` puts them into words.
//!
//! This crate serves the `kingrace` command. Its Rust items may change in any release.

#![allow(missing_docs, reason = "no other program uses these items")]

pub mod balance;
pub mod calibrate;
mod error;
pub mod explain;
pub mod export;
pub mod history;
pub mod ladder;
mod measure;
pub mod recorded;
pub mod reproduce;
pub mod special_moves;
pub mod summary;
pub mod watch;

pub use error::StudyError;

/// The version of every JSON object of figures.
pub const FORMAT_VERSION: u32 = 1;
