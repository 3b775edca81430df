//! The value of `--tc`.

use std::str::FromStr;

use kingrace_arena::clock::{TimeControl, TimeControlError};

/// A time control, or none for `inf`.
#[derive(Clone, Copy)]
pub(crate) struct ClockArg(pub(crate) Option<TimeControl>);

impl FromStr for ClockArg {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        TimeControl::parse_or_none(text).map(Self)
    }
}
