//! The conversation while a search runs: `info` lines out, `stop` and `isready` in.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::fmt::Write;
use std::time::Duration;

use super::command::{Command, Go};
use super::{Host, Input};
use crate::{Analysis, Limits, Score, Watcher};

pub(super) struct Thinking<'a, H> {
    host: &'a H,
    started: Duration,
    /// When the engine's own clock started. `None` while it ponders on the opponent's.
    on_clock_since: Cell<Option<Duration>>,
    infinite: bool,
    /// Whether a limit will end the search.
    limited: bool,
    stopped: Cell<bool>,
    deferred: RefCell<&'a mut VecDeque<Command>>,
    /// The depth, the nodes and the length of the last `info` line.
    reported: Option<(u32, u64, usize)>,
    pub(super) shows_wdl: bool,
}

impl<'a, H: Host> Thinking<'a, H> {
    pub(super) fn new(
        host: &'a H,
        go: &Go,
        limits: &Limits,
        deferred: &'a mut VecDeque<Command>,
    ) -> Self {
        let started = host.now();
        let earlier = std::mem::take(deferred);
        let thinking = Self {
            host,
            started,
            on_clock_since: Cell::new((!go.ponder).then_some(started)),
            infinite: go.infinite,
            limited: *limits != Limits::default(),
            stopped: Cell::new(false),
            deferred: RefCell::new(deferred),
            reported: None,
            shows_wdl: false,
        };
        earlier.into_iter().for_each(|command| thinking.obey(command));
        thinking
    }

    /// `go infinite` and `go ponder` may not answer until the GUI says so, even after the search.
    pub(super) fn wait_for_release(self) {
        while !self.stopped.get() && self.is_held() {
            match self.host.receive() {
                Some(line) => self.hear(&line),
                None => break,
            }
        }
    }

    /// Sends an `info` line, unless it would say nothing new.
    pub(super) fn report(&mut self, analysis: &Analysis) {
        let Analysis { depth, nodes, rank, selective_depth, table_fill, .. } = *analysis;
        let news = (depth, nodes, analysis.line.len());
        if self.reported.replace(news) == Some(news) {
            return;
        }
        let time = self.host.now().saturating_sub(self.started);
        let speed = u128::from(nodes) * 1_000_000 / time.as_micros().max(1);
        let (score, time) = (self.worded(analysis.score), time.as_millis());
        let mut line = format!(
            "info depth {depth} seldepth {selective_depth} multipv {rank} score {score} nodes {nodes} \
             nps {speed} hashfull {table_fill} time {time} pv"
        );
        for planned in &analysis.line {
            let _ = write!(line, " {planned}");
        }
        self.host.send(&line);
    }

    /// UCI counts a win in the mover's own moves. Only a forced result has known chances.
    pub(super) fn worded(&self, score: Score) -> String {
        let wdl = |chances| if self.shows_wdl { chances } else { "" };
        match score {
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
            Score::WinIn(plies) => format!("mate {}{}", plies.div_ceil(2), wdl(" wdl 1000 0 0")),
            Score::LossIn(plies) => format!("mate -{}{}", plies.div_ceil(2), wdl(" wdl 0 0 1000")),
        }
    }

    fn is_held(&self) -> bool {
        self.infinite || self.on_clock_since.get().is_none()
    }

    fn hear(&self, line: &str) {
        if let Some(command) = Command::parse(line) {
            self.obey(command);
        }
    }

    fn obey(&self, command: Command) {
        let mut deferred = self.deferred.borrow_mut();
        match command {
            _ if self.stopped.get() => deferred.push_back(command),
            Command::IsReady => self.host.send("readyok"),
            Command::PonderHit => {
                self.on_clock_since.set(self.on_clock_since.get().or(Some(self.host.now())));
            }
            // Both are kept, since they also end any search that a script has asked for meanwhile.
            Command::Stop | Command::Quit => {
                self.stopped.set(true);
                deferred.push_back(command);
            }
            _ => deferred.push_back(command),
        }
    }
}

impl<H: Host> Watcher for Thinking<'_, H> {
    fn elapsed(&self) -> Duration {
        let since = self.on_clock_since.get();
        since.map_or(Duration::ZERO, |since| self.host.now().saturating_sub(since))
    }

    fn stop_requested(&self) -> bool {
        while !self.stopped.get() {
            match self.host.poll() {
                Input::Line(line) => self.hear(&line),
                // A script that ends after `go depth 10` wants that search finished.
                Input::Ended if self.is_held() || !self.limited => self.stopped.set(true),
                Input::Ended | Input::Pending => break,
            }
        }
        self.stopped.get()
    }

    fn on_depth(&mut self, analysis: &Analysis) {
        self.report(analysis);
    }
}
