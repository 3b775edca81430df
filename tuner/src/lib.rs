//! Tuning of evaluation weights and search margins for kingrace.
//!
//! A [`Tuning`] says what is tuned, on which openings, and how the result is tested. A method,
//! [`Texel`], [`Spsa`] or [`Nnue`], runs it. The frame around the method is shared: a folder with a
//! checkpoint, self-play into a games file, the [`Gate`], and the output file.
//!
//! This crate serves the `kingrace` command. Its Rust items may change in any release.

mod checkpoint;
mod engine_change;
mod error;
mod gate;
mod nnue;
mod outcome;
mod output;
mod params;
mod spsa;
mod subject;
mod texel;
mod trace;
mod tuning;

#[doc(hidden)]
pub use error::TuneError;
#[doc(hidden)]
pub use gate::{Gate, GateOutcome};
#[doc(hidden)]
pub use nnue::self_play_targets;
#[doc(hidden)]
pub use nnue::{Generation, Nnue, NnueFindings};
#[doc(hidden)]
pub use outcome::{Change, Findings, Status, Tuned};
#[doc(hidden)]
pub use spsa::{Spsa, SpsaFindings};
#[doc(hidden)]
pub use subject::{Choice, Subject};
#[doc(hidden)]
pub use texel::{Texel, TexelFindings};
#[doc(hidden)]
pub use trace::{Trace, TracePoint};
#[doc(hidden)]
pub use tuning::{Follower, Stage, Tuning};

/// The version of the checkpoint and of an outside engine's options file.
const FORMAT_VERSION: u64 = 1;
