//! On Unix the worker polls the pipes itself: a move costs one write and no helper thread.

use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};

use super::{CHUNK_BYTES, Received};

pub(crate) struct Process {
    child: Child,
    /// The leader of the engine's process group, if the system could start one.
    guard: Option<Child>,
    /// What the engine's input pipe had no room for.
    unsent: Vec<u8>,
    chunk: Box<[u8]>,
}

/// Starts a process group that kills itself when this process ends, however it ends.
///
/// The guard waits on a pipe that only this process holds open. Unlike Linux's parent-death signal
/// that reaches an engine behind a wrapper script, and it works on every Unix. The group also keeps
/// the terminal's Ctrl-C from the engine, where it would look like a crash.
fn start_guard() -> io::Result<Child> {
    Command::new("/bin/sh")
        .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0", "kingrace-guard"])
        .env_clear()
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()
}

impl Process {
    pub(crate) fn spawn(mut command: Command) -> io::Result<Self> {
        let mut guard = match start_guard() {
            // Without /bin/sh, as in a minimal container, only `Drop` ends the engine.
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            guard => Some(guard?),
        };
        let group = guard.as_ref().map_or(0, |guard| guard.id().cast_signed());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = command.process_group(group).spawn().inspect_err(|_| {
            // Waiting closes the guard's input, which ends it.
            let _ = guard.as_mut().map(Child::wait);
        })?;
        let process = Self { child, guard, unsent: Vec::new(), chunk: vec![0; CHUNK_BYTES].into() };
        if let Some(input) = &process.child.stdin {
            rustix::io::ioctl_fionbio(input, true)?;
        }
        Ok(process)
    }

    /// Queues bytes for the engine. One that has stopped reading shows itself by not answering.
    pub(crate) fn write(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
        self.send_unsent();
    }

    fn send_unsent(&mut self) {
        match self.child.stdin.as_mut().map(|input| input.write(&self.unsent)) {
            Some(Ok(count)) => drop(self.unsent.drain(..count)),
            Some(Err(error)) if is_transient(&error) => {}
            Some(Err(_)) | None => self.close_input(),
        }
    }

    pub(crate) fn close_input(&mut self) {
        self.child.stdin = None;
        self.unsent.clear();
    }

    /// Waits at most `timeout` for either output.
    pub(crate) fn read(&mut self, timeout: Duration) -> io::Result<Received<'_>> {
        let [output_ready, errors_ready, input_ready] = self.poll(timeout)?;
        if input_ready {
            self.send_unsent();
        }
        // Output comes first, so that a flood on standard error cannot hold up a move.
        if output_ready && let Some(output) = &mut self.child.stdout {
            match output.read(&mut self.chunk) {
                Ok(0) => self.child.stdout = None,
                Ok(count) => return Ok(Received::Output(&self.chunk[..count])),
                Err(error) if is_transient(&error) => {}
                Err(error) => return Err(error),
            }
        }
        if errors_ready && let Some(errors) = &mut self.child.stderr {
            match errors.read(&mut self.chunk) {
                Ok(count @ 1..) => return Ok(Received::Errors(&self.chunk[..count])),
                Err(error) if is_transient(&error) => {}
                Ok(0) | Err(_) => self.child.stderr = None,
            }
        }
        Ok(if self.child.stdout.is_some() { Received::Nothing } else { Received::Closed })
    }

    /// Whether standard output, standard error and standard input are ready, in that order.
    fn poll(&self, timeout: Duration) -> io::Result<[bool; 3]> {
        let Child { stdin, stdout, stderr, .. } = &self.child;
        let input = stdin.as_ref().filter(|_| !self.unsent.is_empty());
        let pipes = [
            stdout.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            stderr.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            input.map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
        ];
        let mut watched: Vec<_> = pipes.iter().flatten().cloned().collect();
        let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
        match poll(&mut watched, Some(&timeout)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut ready = watched.iter().map(|pipe| !pipe.revents().is_empty());
        Ok(pipes.map(|pipe| pipe.is_some() && ready.next() == Some(true)))
    }

    pub(crate) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

impl Drop for Process {
    /// Each step can fail only because its process has gone already.
    fn drop(&mut self) {
        // A group's number cannot pass to another process before its leader has been waited for.
        let leader_unreaped = self.guard.is_some() || self.exit_status().is_none();
        if leader_unreaped {
            let leader = self.guard.as_ref().unwrap_or(&self.child);
            let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
        }
        // The engine may have left the group.
        let _ = self.child.kill();
        let _ = self.child.wait();
        let _ = self.guard.as_mut().map(Child::wait);
    }
}
