//! Why a tuning was refused, or broke.

use std::fmt::Display;
use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use kingrace_arena::recorded::ReadError;
use kingrace_arena::{RunError, messages};
use kingrace_openings::OpeningsError;

/// Each message names the input and the remedy.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TuneError {
    #[error("{0}")]
    Setting(String),
    #[error("{path:?}, line {line}: {problem}")]
    Line { path: PathBuf, line: u64, problem: String },
    #[error("{path:?}, game {game}: {problem}; copy the file again, or leave it out")]
    DamagedGame { path: PathBuf, game: u64, problem: String },
    #[error("cannot read {path:?}: {source}")]
    Read { path: PathBuf, source: io::Error },
    #[error(
        "the games give {training} quiet positions to fit and {validation} to validate on, and \
         {weights} weights need {needed} and {}; use more games",
        needed / 20
    )]
    TooFewPositions { training: u64, validation: u64, weights: usize, needed: u64 },
    #[error(
        "the games hold more than {0} quiet positions, which is past the limit on memory; use fewer games"
    )]
    TooManyPositions(u64),
    #[error(
        "the tuning uses all of {0}, which leaves the gate none that are fresh; use more \
         openings, tune on fewer games, or add --no-verify"
    )]
    NoFreshOpenings(String),

    #[error(
        "no result: {forfeits} of the tuning's first {games} games were forfeited, by a crash, a hang, \
         an illegal move or on time. --log FILE shows what the engine said. Mend it or give it more \
         time; --max-faults PERCENT allows more forfeits"
    )]
    TooManyForfeits { forfeits: u64, games: u64 },

    #[error(
        "{path:?} exists and is not as this tuning wrote it; move it away, choose another --out, or \
         replace it and start again with --overwrite"
    )]
    ForeignOutput { path: PathBuf },
    #[error(
        "{path:?} is the checkpoint of a tuning with other settings:{}\nChoose another --out, \
         or start again with --overwrite.",
        messages::list(differences)
    )]
    OtherSettings { path: PathBuf, differences: Vec<String> },
    #[error(
        "{path:?} is not a valid checkpoint: {cause}; restore it, or start again with --overwrite"
    )]
    DamagedCheckpoint { path: PathBuf, cause: String },
    #[error("cannot write {path:?}: {source}; the same command continues from the last checkpoint")]
    Write { path: PathBuf, source: io::Error },

    #[error(transparent)]
    Games(#[from] ReadError),
    #[error(transparent)]
    Openings(#[from] OpeningsError),
    #[error(transparent)]
    Run(#[from] RunError),
}

impl TuneError {
    /// Refuses a flag whose value is outside `range`.
    pub(crate) fn require<T: PartialOrd + Display>(
        flag: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), Self> {
        let problem =
            format!("{flag} is {value}; give a number from {} to {}", range.start(), range.end());
        if range.contains(&value) { Ok(()) } else { Err(Self::Setting(problem)) }
    }

    /// Whether the request was at fault, rather than the machine or an engine.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Write { .. } | Self::TooManyForfeits { .. } => false,
            Self::Run(error) => error.is_bad_input(),
            _ => true,
        }
    }
}
