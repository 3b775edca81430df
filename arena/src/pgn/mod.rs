//! Games as PGN: beside a run as it goes, or from a games file afterwards.

mod convert;
mod file;
mod game;

use std::io;
use std::path::PathBuf;

pub use convert::PgnGames;
pub use file::PgnFile;

use crate::RunError;
use crate::games::GamesError;

/// Why PGN could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PgnOutputError {
    /// The PGN file holds something other than games of this run.
    #[error(
        "{path:?} holds something other than this run's games; give --pgn another name, or delete \
         the file"
    )]
    Foreign {
        /// The PGN file.
        path: PathBuf,
    },
    /// The PGN file could not be read or written.
    #[error("cannot write {path:?}: {source}; once that is mended, the same command continues")]
    Io {
        /// The PGN file.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// A row is no game by the rules.
    #[error("{path:?}, line {line}: {problem}; correct the row, or the --variant")]
    NotAGame {
        /// The games file.
        path: PathBuf,
        /// The row's line.
        line: u64,
        /// What is wrong with it.
        problem: String,
    },
    /// The games file could not be read.
    #[error(transparent)]
    Games(#[from] GamesError),
    /// The PGN file could not be opened, or a manifest could not be read.
    #[error(transparent)]
    Run(#[from] RunError),
}

impl PgnOutputError {
    /// Whether the request was at fault, rather than the machine.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Foreign { .. } | Self::NotAGame { .. } | Self::Games(_) => true,
            Self::Io { .. } => false,
            Self::Run(error) => error.is_bad_input(),
        }
    }
}
