//! Why a study was refused, or broke.

use kingrace_arena::{RunError, SpecError};
use kingrace_openings::OpeningsError;
use kingrace_tuner::TuneError;

/// Each message names the input at fault and the remedy.
#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error("{0}")]
    Setting(String),
    #[error(transparent)]
    Player(#[from] SpecError),
    #[error(transparent)]
    Openings(#[from] OpeningsError),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Fit(#[from] TuneError),
}
