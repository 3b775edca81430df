//! Merges shards while they grow, and notices those that stop.
//!
//! The files tell how the run stands. The controller is asked only why they have gone silent.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::Path;
use std::time::{Duration, Instant};

use super::Part;
use super::polls::Polls;
use super::queue::Queue;
use crate::run::ShardProgress;
use crate::run::file::Appender;
use crate::run::ledger::{Ledger, TICK};
use crate::run::recorded::RecordedPairs;
use crate::{RunError, SlurmError, Stop};

/// The files are read less often as a run grows old, and if there are many.
const SHORTEST_REST: Duration = Duration::from_millis(200);
const LONGEST_REST: Duration = Duration::from_secs(5);
const REST_PER_SHARD: Duration = Duration::from_millis(10);

/// How long the controller may fail to answer, as it does while it restarts.
pub(super) const CONTROLLER_PATIENCE: Duration = Duration::from_secs(600);

/// How much of the end of a log is searched for its last line.
const LOG_TAIL_BYTES: u64 = 4096;

pub(super) struct Follower<'a> {
    queue: &'a Queue,
    shards: Vec<Followed<'a>>,
    /// The index of the next pair to be read from the shards.
    next_index: u64,
    /// Since when there has been neither an answer from the controller nor a new pair.
    unanswered_since: Option<Instant>,
}

struct Followed<'a> {
    part: &'a Part,
    pairs: RecordedPairs<'a, File>,
    state: State,
    /// A quick count, which runs ahead of the pairs that are merged.
    counted_bytes: u64,
    counted_lines: u64,
}

/// How a shard's task stands, by the later of the controller's answer and the growth of its file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Waiting,
    Running,
    Gone,
}

impl<'a> Follower<'a> {
    pub(super) fn new(queue: &'a Queue, parts: &'a [Part]) -> Result<Self, RunError> {
        let follow = |part: &'a Part| {
            let pairs = RecordedPairs::open(&part.path, &part.manifest)?.with_notes(true)?;
            let mut shard =
                Followed { part, pairs, state: State::Waiting, counted_bytes: 0, counted_lines: 0 };
            // What the file holds already is no sign of life.
            drop(shard.count_lines());
            Ok(shard)
        };
        let shards = parts.iter().map(follow).collect::<Result<_, RunError>>()?;
        Ok(Self { queue, shards, next_index: 0, unanswered_since: None })
    }

    /// Goes on until the ledger wants no more pairs or a stop is requested.
    pub(super) fn merge(
        mut self,
        ledger: &mut Ledger<'_>,
        file: &mut Appender,
        stop: &Stop,
    ) -> Result<(), RunError> {
        let started = Instant::now();
        let mut polls = Polls::new();
        loop {
            let merged = self.next_index;
            self.shards.iter_mut().for_each(Followed::notice_growth);
            self.merge_what_is_there(ledger, file, stop)?;
            ledger.shards = Some(self.progress());
            if ledger.end().is_some() || stop.is_requested() {
                return Ok(());
            }
            if self.is_stuck() {
                return Err(self.failure());
            }
            if self.next_index > merged {
                polls.games_came(started.elapsed());
                self.unanswered_since = None;
            }
            if polls.is_due(started.elapsed()) {
                // The files are read again before the answer is judged: a task that was gone by
                // then has written all that it will.
                self.ask_controller()?;
                polls.asked(started.elapsed());
            } else {
                self.rest(started.elapsed(), ledger, stop);
            }
        }
    }

    fn rest(&self, age: Duration, ledger: &mut Ledger<'_>, stop: &Stop) {
        let for_age = (age / 20).clamp(SHORTEST_REST, LONGEST_REST);
        let until = Instant::now() + for_age.max(REST_PER_SHARD * self.shards.len() as u32);
        while Instant::now() < until && !stop.is_requested() {
            ledger.tick();
            std::thread::sleep(TICK);
        }
    }

    fn ask_controller(&mut self) -> Result<(), SlurmError> {
        let tasks = match self.queue.tasks() {
            Ok(tasks) => tasks,
            Err(error) => {
                let away = self.unanswered_since.get_or_insert_with(Instant::now).elapsed();
                return if away > CONTROLLER_PATIENCE { Err(error) } else { Ok(()) };
            }
        };
        self.unanswered_since = None;
        for shard in &mut self.shards {
            shard.state = match tasks.get(&shard.part.manifest.share().number()) {
                Some(task) if task.is_waiting => State::Waiting,
                Some(_) => State::Running,
                None => State::Gone,
            };
        }
        Ok(())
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
    fn is_stuck(&self) -> bool {
        let due = &self.shards[self.due()];
        due.state == State::Gone
            && (due.part.manifest.sprt().is_some() || self.shards.iter().all(Followed::has_ended))
    }

    fn failure(&mut self) -> RunError {
        let mut shards = Vec::new();
        for Followed { part, pairs, state, .. } in &mut self.shards {
            while let Ok(Some(_)) = pairs.next_pair() {}
            let (done, planned) = (pairs.pairs, part.manifest.planned_pairs());
            if done < planned && *state == State::Gone {
                let log = self.queue.log(part.manifest.share().number());
                let log_end = last_line(&log).unwrap_or_default();
                shards.push(format!(
                    "shard {} ended after {done} of {planned} pairs; its log {log:?} ends {log_end:?}",
                    part.manifest.share()
                ));
            }
        }
        SlurmError::Failed { shards }.into()
    }

    fn progress(&self) -> ShardProgress {
        let unended = || self.shards.iter().filter(|shard| !shard.has_ended());
        ShardProgress {
            games: self.shards.iter().map(Followed::games).sum(),
            running: unended().filter(|shard| shard.state == State::Running).count(),
            waiting: unended().filter(|shard| shard.state == State::Waiting).count(),
            ended: self.shards.len() - unended().count(),
        }
    }
}

impl Followed<'_> {
    fn games(&self) -> u64 {
        self.counted_lines.saturating_sub(1)
    }

    fn has_ended(&self) -> bool {
        self.state == State::Gone || self.games() >= self.part.manifest.planned_games()
    }

    fn notice_growth(&mut self) {
        let counted = self.counted_bytes;
        // A count that fails leaves the bar behind, and the merge will name the cause.
        drop(self.count_lines());
        if self.counted_bytes > counted {
            self.state = State::Running;
        }
    }

    fn count_lines(&mut self) -> io::Result<()> {
        let mut file = BufReader::new(File::open(&self.part.path)?);
        file.seek(SeekFrom::Start(self.counted_bytes))?;
        while let chunk @ [_, ..] = file.fill_buf()? {
            let length = chunk.len();
            self.counted_lines += memchr::memchr_iter(b'\n', chunk).count() as u64;
            self.counted_bytes += length as u64;
            file.consume(length);
        }
        Ok(())
    }
}

fn last_line(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LOG_TAIL_BYTES)))?;
    let lines = BufReader::new(file).split(b'\n').map_while(Result::ok);
    let last = lines.filter(|line| !line.is_empty()).last().unwrap_or_default();
    Ok(String::from_utf8_lossy(&last).into_owned())
}
