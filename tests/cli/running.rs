//! A run in the background, for tests that interrupt it.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::sandbox::Sandbox;

/// A command that is killed, if it still runs, when this is dropped.
pub(crate) struct Running(Child);

impl Running {
    /// Starts `line`, and returns once `file` has more than `bytes`, with the command still at work.
    #[track_caller]
    pub(crate) fn until(sandbox: &Sandbox, line: &str, file: &str, bytes: u64) -> Self {
        let child = sandbox.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut running = Self(child.unwrap());
        while fs::metadata(sandbox.path(file)).map_or(0, |file| file.len()) <= bytes {
            assert_eq!(running.0.try_wait().unwrap(), None, "{line} ended too soon");
            sleep(Duration::from_millis(1));
        }
        running
    }

    /// Sends a signal such as `INT`, and returns the exit code.
    #[cfg_attr(not(unix), expect(dead_code, reason = "signals are tested on Unix"))]
    pub(crate) fn signal(mut self, name: &str) -> Option<i32> {
        let line = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
