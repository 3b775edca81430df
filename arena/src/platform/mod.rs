//! All that differs between Linux, macOS and Windows. No other module asks which it runs on.

pub(crate) mod affinity;
mod files;
pub(crate) mod process;
mod shell;
mod signals;

pub use files::is_anothers;
pub(crate) use files::{LOCKED_FILES_APPEND, create_private_folder, file_identity, means_no_locks};
pub(crate) use shell::shell;
pub(crate) use signals::shield_from_ctrl_c;
pub use signals::survive_file_size_limit;
