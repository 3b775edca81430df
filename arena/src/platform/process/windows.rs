//! Windows cannot poll anonymous pipes, so a thread serves each one.

use std::io::{self, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};

use super::{CHUNK_BYTES, Received};
use crate::platform::signals::shield_from_ctrl_c;

/// A reading thread waits when it is this many chunks ahead, which keeps memory flat.
const CHUNKS_AHEAD: usize = 4;

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

pub(crate) struct Process {
    child: Child,
    /// The system kills the job's processes when this handle closes, however that happens.
    job: Job,
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<Chunk>,
    chunk: Vec<u8>,
}

impl Process {
    pub(crate) fn spawn(mut command: Command) -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In the engine, Ctrl-C would look like a crash.
        let mut child = shield_from_ctrl_c(&mut command).spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three pipes were asked for");
        };
        let (input, unsent) = mpsc::channel::<Vec<u8>>();
        let (sender, chunks) = mpsc::sync_channel(CHUNKS_AHEAD);
        let process = Self { child, job, input: Some(input), chunks, chunk: Vec::new() };
        process.job.assign_process(process.child.as_raw_handle() as isize)?;
        forward(stdout, Chunk::Output, sender.clone())?;
        forward(stderr, Chunk::Errors, sender)?;
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        Ok(process)
    }

    /// Queues bytes for the engine. One that has stopped reading shows itself by not answering.
    pub(crate) fn write(&mut self, bytes: &[u8]) {
        if let Some(input) = &self.input {
            let _ = input.send(bytes.to_vec());
        }
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits at most `timeout` for either output.
    pub(crate) fn read(&mut self, timeout: Duration) -> io::Result<Received<'_>> {
        Ok(match self.chunks.recv_timeout(timeout) {
            Ok(Chunk::Output(bytes)) => {
                self.chunk = bytes;
                Received::Output(&self.chunk)
            }
            Ok(Chunk::Errors(bytes)) => {
                self.chunk = bytes;
                Received::Errors(&self.chunk)
            }
            Err(RecvTimeoutError::Timeout) => Received::Nothing,
            Err(RecvTimeoutError::Disconnected) => Received::Closed,
        })
    }

    pub(crate) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }
}

/// Reads a pipe on a new thread, until the pipe ends or nobody listens.
fn forward(
    mut pipe: impl Read + Send + 'static,
    wrap: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; CHUNK_BYTES];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            if sender.send(wrap(buffer[..count].to_vec())).is_err() {
                break;
            }
        }
    })?;
    Ok(())
}

impl Drop for Process {
    /// Each step can fail only because the process has gone already.
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
