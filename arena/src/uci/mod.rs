//! The UCI client: outside engines as players.
//!
//! An engine is trusted with nothing. Every wait has a deadline, every buffer has a limit, and an
//! engine that has forfeited a game is replaced by a new process.

mod alternatives;
mod connection;
mod error;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod info;
mod lines;
mod log;
mod options;
mod own_rules;
mod player;
mod program;
mod session;
mod setup;
mod static_eval;

use std::time::Duration;

pub use log::Log;
pub use options::{DeclaredOption, OptionKind};
pub(crate) use player::UciPlayer;
pub(crate) use program::Program;

/// How outside engines are watched. None of it changes a game between healthy engines.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Supervision {
    /// How long an engine may take to start or get ready, and how long it may be silent in a search
    /// that has no time limit. Halfway through such a silence it is sent `isready`.
    pub hang_timeout: Duration,
    /// How long a search that has no time limit may last, whatever the engine prints.
    pub move_timeout: Duration,
    /// Where the conversation is recorded.
    pub log: Option<Log>,
}

impl Default for Supervision {
    fn default() -> Self {
        Self {
            hang_timeout: Duration::from_secs(10),
            move_timeout: Duration::from_secs(120),
            log: None,
        }
    }
}

/// An engine's words made safe for a terminal.
fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|character| match character {
        '\t' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    })
}

/// As much of an engine's words as belongs in a message.
fn excerpt(text: &str) -> String {
    let is_cut = text.trim().chars().nth(200).is_some();
    printable(text.trim()).take(200).chain(is_cut.then_some('…')).collect()
}
