//! Signals: Ctrl-C, and the polite kill that schedulers send.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use kingrace_arena::Stop;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit::{Exit, Failure};

/// A flag that either signal raises. A second Ctrl-C ends the process at once.
///
/// The hang-up signal is left alone, so that a run under `nohup` outlives its terminal.
pub(crate) fn on_ctrl_c() -> Result<Stop, Failure> {
    let raised = Arc::new(AtomicBool::new(false));
    let register = || {
        flag::register_conditional_shutdown(SIGINT, Exit::Interrupted as i32, raised.clone())?;
        flag::register(SIGINT, raised.clone())?;
        flag::register(SIGTERM, raised.clone())
    };
    register()
        .map_err(|error| Failure::broken(format_args!("cannot watch for Ctrl-C: {error}")))?;
    Ok(raised.into())
}
