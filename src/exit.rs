//! How a command ends: the exit codes, and failures that carry one.

use std::fmt::Display;

use kingrace_arena::RunError;
use kingrace_arena::recorded::ReadError;
use kingrace_arena::stats::Verdict;
use kingrace_studies::StudyError;

/// The exit codes that scripts rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// Done, or the test passed.
    Done = 0,
    /// The test failed.
    Failed = 1,
    /// Bad usage or input.
    BadInput = 2,
    /// The test is undecided at its limit, or a time budget ran out.
    Undecided = 3,
    /// The run broke: an engine would not start or forfeits too often, or the disk is full.
    Broken = 4,
    /// Interrupted; the run can be continued.
    Interrupted = 130,
}

impl Exit {
    /// The code of finished work, which may have been a test.
    pub(crate) fn after(verdict: Option<Verdict>) -> Self {
        match verdict {
            None | Some(Verdict::Pass) => Self::Done,
            Some(Verdict::Fail) => Self::Failed,
            Some(Verdict::Undecided) => Self::Undecided,
        }
    }
}

/// An error for the user, with its exit code.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Failure {
    pub(crate) exit: Exit,
    pub(crate) message: String,
}

impl Failure {
    pub(crate) fn bad_input(message: impl Display) -> Self {
        Self { exit: Exit::BadInput, message: message.to_string() }
    }

    pub(crate) fn broken(message: impl Display) -> Self {
        Self { exit: Exit::Broken, message: message.to_string() }
    }
}

impl From<RunError> for Failure {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Interrupted => Self { exit: Exit::Interrupted, message: error.to_string() },
            RunError::TaskEnded => Self { exit: Exit::Done, message: String::new() },
            _ if error.is_bad_input() => Self::bad_input(error),
            _ => Self::broken(error),
        }
    }
}

impl From<StudyError> for Failure {
    fn from(error: StudyError) -> Self {
        match error {
            StudyError::Run(error) => error.into(),
            StudyError::Fit(error) => error.into(),
            _ => Self::bad_input(error),
        }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::bad_input(error)
    }
}

/// Lets a failure end the writing of a file.
impl From<Failure> for std::io::Error {
    fn from(failure: Failure) -> Self {
        Self::other(failure)
    }
}
