//! Results go to standard output, everything else to standard error. Neither panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use serde::Serialize;

use crate::exit::Failure;

/// Prints a result and ends its line. A reader that has gone away is no failure.
pub(crate) fn print(text: impl Display) -> Result<(), Failure> {
    let text = text.to_string();
    match writeln!(io::stdout().lock(), "{}", text.trim_end_matches('\n')) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::broken(format_args!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a result as one JSON object.
pub(crate) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(serde_json::to_string_pretty(value).map_err(Failure::broken)?)
}

/// Tells the user something that is not a result.
pub(crate) fn note(text: impl Display) {
    // With standard error gone there is nowhere left to report its loss.
    let _ = writeln!(io::stderr().lock(), "{text}");
}
