//! Lines to and from one engine process, with a deadline on every wait.

use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::error::{Trouble, UciError};
use super::excerpt;
use super::lines::Lines;
use super::log::ProcessLog;
use crate::Stop;
use crate::games::Fault;
use crate::platform::process::{Process, Received};

/// How often a wait looks whether the run is stopping, or the process has gone.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// How long a dying engine has for its last message and its exit status.
const EXIT_GRACE: Duration = Duration::from_millis(200);
/// How long an engine has to obey `quit` before it is killed.
const QUIT_GRACE: Duration = Duration::from_millis(500);

/// Dropping it kills the engine at once; `quit` asks first.
pub(super) struct Connection {
    process: Process,
    output: Lines,
    errors: Lines,
    last_error_line: String,
    /// When the engine last wrote to its standard output.
    pub(super) last_output: Instant,
    seen_to_end: bool,
    log: Option<ProcessLog>,
}

impl Connection {
    pub(super) fn open(command: Command, log: Option<ProcessLog>) -> Result<Self, UciError> {
        let path = command.get_program().into();
        let process = Process::spawn(command)
            .map_err(|error| UciError::Spawn { path, cause: error.to_string() })?;
        Ok(Self {
            process,
            output: Lines::default(),
            errors: Lines::default(),
            last_error_line: String::new(),
            last_output: Instant::now(),
            seen_to_end: false,
            log,
        })
    }

    /// Sends whole lines in one write, which wakes the engine once.
    pub(super) fn send(&mut self, lines: &str) -> Result<(), UciError> {
        if let Some(log) = &self.log {
            lines.lines().try_for_each(|line| log.record('>', line))?;
        }
        self.process.write(lines.as_bytes());
        Ok(())
    }

    /// Gives each line to `read` until that returns something. `None` if the deadline comes first.
    ///
    /// The pipe is read once more after the deadline, so an answer that was waiting there while
    /// this process was suspended still counts.
    pub(super) fn wait_for<T>(
        &mut self,
        deadline: Instant,
        stop: &Stop,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<Option<T>, Trouble> {
        let mut overdue = false;
        loop {
            while let Some(line) = self.output.pop() {
                let line = String::from_utf8_lossy(line);
                self.log.as_ref().map(|log| log.record('<', &line)).transpose()?;
                if let Some(answer) = read(&line) {
                    return Ok(Some(answer));
                }
            }
            if stop.is_requested() {
                return Err(UciError::Interrupted.into());
            }
            if overdue {
                return Ok(None);
            }
            let left = deadline.saturating_duration_since(Instant::now());
            overdue = left.is_zero();
            if !self.receive(left.min(POLL_INTERVAL))? {
                return Err(Trouble::Fault(Fault::Crash, self.describe_end()?));
            }
        }
    }

    /// Takes in what comes within `timeout`, and tells whether more may come.
    fn receive(&mut self, timeout: Duration) -> Result<bool, UciError> {
        let received = self.process.read(timeout);
        match received.map_err(|error| UciError::Pipe { cause: error.to_string() })? {
            Received::Output(bytes) => {
                self.output.push(bytes);
                self.last_output = Instant::now();
            }
            Received::Errors(bytes) => {
                self.errors.push(bytes);
                self.note_errors()?;
            }
            // A child of the engine may hold the pipe open after the engine has gone.
            Received::Nothing => return Ok(!self.ended_earlier()),
            Received::Closed => return Ok(false),
        }
        Ok(true)
    }

    /// Whether the process had ended before the last read, which then missed nothing.
    fn ended_earlier(&mut self) -> bool {
        std::mem::replace(&mut self.seen_to_end, self.process.exit_status().is_some())
    }

    fn note_errors(&mut self) -> Result<(), UciError> {
        while let Some(line) = self.errors.pop() {
            let line = String::from_utf8_lossy(line);
            self.log.as_ref().map(|log| log.record('!', &line)).transpose()?;
            if !line.trim().is_empty() {
                self.last_error_line.clear();
                self.last_error_line.push_str(&line);
            }
        }
        Ok(())
    }

    /// How the process ended, as a phrase that follows "it".
    fn describe_end(&mut self) -> Result<String, UciError> {
        let status = self.wait_for_exit(EXIT_GRACE)?;
        // The last message may lack a line end.
        self.errors.push(b"\n");
        self.note_errors()?;
        let end = status.map_or("closed its output".into(), |status| format!("ended ({status})"));
        Ok(match self.last_error_line.as_str() {
            "" => end,
            words => format!("{end} after saying \"{}\"", excerpt(words)),
        })
    }

    /// Keeps the pipes empty meanwhile, since a full one would stop the engine from ending.
    fn wait_for_exit(&mut self, patience: Duration) -> Result<Option<ExitStatus>, UciError> {
        const PAUSE: Duration = Duration::from_millis(1);
        let deadline = Instant::now() + patience;
        loop {
            let status = self.process.exit_status();
            while self.output.pop().is_some() {}
            let open = self.receive(PAUSE)?;
            if (status.is_some() && !open) || Instant::now() >= deadline {
                return Ok(status);
            }
        }
    }

    /// Lets the engine end by itself, as one that saves a profile or a file must.
    pub(super) fn quit(mut self) {
        // The games are over, so a failure here changes nothing: the process is killed either way.
        let _ = self.send("quit\n");
        self.process.close_input();
        let _ = self.wait_for_exit(QUIT_GRACE);
    }
}
