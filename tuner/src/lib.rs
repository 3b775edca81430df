//! Tuning of evaluation weights and search margins for kingrace.
//!
//! A [`Tuning`] says what is tuned, on which openings, and how the result is tested. A method,
//! [`Texel`], [`Spsa`], [`Bayes`] or [`Nnue`], runs it. The methods share a folder with a
//! checkpoint, self-play into a games file, the [`Gate`], and the output file.
//!
//! This crate serves the `kingrace` command. Its Rust items may change in any release.

mod against_default;
mod batches;
mod bayes;
mod checkpoint;
mod driver;
mod error;
mod findings;
mod gate;
mod nnue;
mod outcome;
mod output;
mod params;
mod relay;
mod snapshot;
mod spsa;
mod subject;
mod texel;
mod trace;
mod tuning;

pub use {
    bayes::Bayes,
    error::TuneError,
    findings::{BatchFindings, Curve, Findings, Generation, NnueFindings, TexelFindings},
    gate::{Gate, GateOutcome},
    nnue::{Nnue, self_play_targets},
    outcome::{AgainstDefault, Change, Status, Tuned},
    snapshot::Snapshot,
    spsa::Spsa,
    subject::{Choice, Subject},
    texel::Texel,
    trace::{Trace, TracePoint},
    tuning::Tuning,
};

/// The version of the checkpoint and of an outside engine's options file.
const FORMAT_VERSION: u64 = 1;
