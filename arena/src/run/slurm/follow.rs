//! Merges shards while they grow, and notices those that stop.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::Path;
use std::time::{Duration, Instant};

use super::Part;
use super::queue::{Queue, Tasks};
use crate::run::ShardProgress;
use crate::run::file::Appender;
use crate::run::ledger::{Ledger, TICK};
use crate::run::recorded::RecordedPairs;
use crate::{RunError, SlurmError, Stop};

/// The controller is shared, so it is asked less often as a run grows old.
const SHORTEST_POLL: Duration = Duration::from_secs(1);
const LONGEST_POLL: Duration = Duration::from_secs(30);

/// How long the controller may fail to answer, as it does while it restarts.
pub(super) const CONTROLLER_PATIENCE: Duration = Duration::from_secs(600);

/// How much of the end of a log is searched for its last line.
const LOG_TAIL_BYTES: u64 = 4096;

pub(super) struct Follower<'a> {
    queue: &'a Queue,
    shards: Vec<Followed<'a>>,
    /// The index of the next pair to be read from the shards.
    next_index: u64,
}

struct Followed<'a> {
    part: &'a Part,
    pairs: RecordedPairs<'a, File>,
    /// A quick count for the progress bar, which runs ahead of the pairs that are merged.
    counted_bytes: u64,
    counted_lines: u64,
}

impl<'a> Follower<'a> {
    pub(super) fn new(queue: &'a Queue, parts: &'a [Part]) -> Result<Self, RunError> {
        let follow = |part: &'a Part| {
            let pairs = RecordedPairs::open(&part.path, &part.manifest)?.with_notes(true)?;
            Ok(Followed { part, pairs, counted_bytes: 0, counted_lines: 0 })
        };
        let shards = parts.iter().map(follow).collect::<Result<_, RunError>>()?;
        Ok(Self { queue, shards, next_index: 0 })
    }

    /// Goes on until the ledger wants no more pairs or a stop is requested.
    pub(super) fn merge(
        mut self,
        ledger: &mut Ledger<'_>,
        file: &mut Appender,
        stop: &Stop,
    ) -> Result<(), RunError> {
        let started = Instant::now();
        let mut last_answer = started;
        loop {
            // The queue is read first: a task that is gone by then has written all that it will.
            let tasks = self.queue.tasks();
            self.merge_what_is_there(ledger, file, stop)?;
            if ledger.end().is_some() || stop.is_requested() {
                return Ok(());
            }
            match tasks {
                Ok(tasks) if self.is_stuck(&tasks) => return Err(self.failure(&tasks)),
                Ok(tasks) => {
                    last_answer = Instant::now();
                    ledger.set_shards(self.progress(&tasks));
                }
                Err(error) if last_answer.elapsed() > CONTROLLER_PATIENCE => {
                    return Err(error.into());
                }
                Err(_) => {}
            }
            let next_poll =
                Instant::now() + (started.elapsed() / 20).clamp(SHORTEST_POLL, LONGEST_POLL);
            while Instant::now() < next_poll && !stop.is_requested() {
                ledger.tick();
                std::thread::sleep(TICK);
            }
        }
    }

    fn merge_what_is_there(
        &mut self,
        ledger: &mut Ledger<'_>,
        file: &mut Appender,
        stop: &Stop,
    ) -> Result<(), RunError> {
        for shard in &mut self.shards {
            shard.pairs.look_again()?;
        }
        while ledger.end().is_none() && !stop.is_requested() {
            let due = self.due();
            let Some(records) = self.shards[due].pairs.next_pair()? else { break };
            if self.next_index == ledger.pairs() {
                file.append(&records)?;
                ledger.enter(&records, &[])?;
            }
            self.next_index += 1;
        }
        Ok(())
    }

    fn due(&self) -> usize {
        (self.next_index % self.shards.len() as u64) as usize
    }

    /// Whether waiting is of no more use. Without a test, the healthy shards are left to finish.
    fn is_stuck(&self, tasks: &Tasks) -> bool {
        let due = self.shards[self.due()].part;
        tasks.is_empty() || (due.manifest.sprt().is_some() && !tasks.contains_key(&due.number))
    }

    fn failure(&mut self, tasks: &Tasks) -> RunError {
        let mut shards = Vec::new();
        for Followed { part, pairs, .. } in &mut self.shards {
            while let Ok(Some(_)) = pairs.next_pair() {}
            let (done, planned) = (pairs.pairs(), part.manifest.planned_pairs());
            if done < planned && !tasks.contains_key(&part.number) {
                let log = self.queue.log(part.number);
                let last_words = last_line(&log).unwrap_or_default();
                shards.push(format!(
                    "shard {} ended after {done} of {planned} pairs; its log {log:?} ends {last_words:?}",
                    part.manifest.share()
                ));
            }
        }
        SlurmError::Failed { shards }.into()
    }

    fn progress(&mut self, tasks: &Tasks) -> ShardProgress {
        // A count that fails leaves the bar behind, and the merge will name the cause.
        self.shards.iter_mut().for_each(|shard| drop(shard.count_lines()));
        let waiting = tasks.values().filter(|task| task.is_waiting).count();
        ShardProgress {
            games: self.shards.iter().map(|shard| shard.counted_lines.saturating_sub(1)).sum(),
            running: tasks.len() - waiting,
            waiting,
            ended: self.shards.len().saturating_sub(tasks.len()),
        }
    }
}

impl Followed<'_> {
    fn count_lines(&mut self) -> io::Result<()> {
        let mut file = BufReader::new(File::open(&self.part.path)?);
        file.seek(SeekFrom::Start(self.counted_bytes))?;
        loop {
            let chunk = file.fill_buf()?;
            if chunk.is_empty() {
                return Ok(());
            }
            let length = chunk.len();
            self.counted_lines += chunk.iter().filter(|&&byte| byte == b'\n').count() as u64;
            self.counted_bytes += length as u64;
            file.consume(length);
        }
    }
}

fn last_line(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LOG_TAIL_BYTES)))?;
    let lines = BufReader::new(file).split(b'\n').map_while(Result::ok);
    let last = lines.filter(|line| !line.is_empty()).last().unwrap_or_default();
    Ok(String::from_utf8_lossy(&last).into_owned())
}
