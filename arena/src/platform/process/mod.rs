//! The process of an engine or a build: three pipes that never block their user, and an end that
//! takes its own children with it, even when this process is killed.
//!
//! Each system's `Process` has the same methods: `spawn`, `write`, `close_input`, `read`,
//! `exit_status`, and a `Drop` that kills.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(crate) use unix::Process;
#[cfg(windows)]
pub(crate) use windows::Process;

/// The most that one read returns: a Linux pipe's capacity.
const CHUNK_BYTES: usize = 64 * 1024;

/// What a wait for the engine brought.
pub(crate) enum Received<'a> {
    /// Bytes from standard output.
    Output(&'a [u8]),
    /// Bytes from standard error.
    Errors(&'a [u8]),
    /// Nothing to read, which need not mean that the whole time has passed.
    Nothing,
    /// Standard output has ended.
    Closed,
}
