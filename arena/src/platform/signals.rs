//! Signals that only some systems have.

use std::process::Command;

/// Makes a write past `ulimit -f` an error that can be reported, where it would kill the process.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

/// Starts the command in a process group of its own, which the terminal's Ctrl-C does not reach.
#[cfg(unix)]
pub(crate) fn shield_from_ctrl_c(command: &mut Command) -> &mut Command {
    std::os::unix::process::CommandExt::process_group(command, 0)
}

#[cfg(windows)]
pub(crate) fn shield_from_ctrl_c(command: &mut Command) -> &mut Command {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP)
}
