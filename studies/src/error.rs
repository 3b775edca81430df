//! Why a study was refused, or broke.

use kingrace_arena::{RunError, SpecError};
use kingrace_openings::OpeningsError;

/// Each message names the place and the way on.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum StudyError {
    #[error("{0}")]
    Setting(String),
    #[error(transparent)]
    Player(#[from] SpecError),
    #[error(transparent)]
    Openings(#[from] OpeningsError),
    #[error(transparent)]
    Run(#[from] RunError),
}
