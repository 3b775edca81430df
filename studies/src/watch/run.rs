//! The figures of one run, kept up to date as its files grow.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use kingrace_arena::RunError;
use kingrace_arena::count::{Accumulator, RunFacts};
use kingrace_arena::games::GameRecord;
use kingrace_arena::growing::{GrowingRun, Reading};
use kingrace_arena::stats::FaultLimit;

use super::index::Index;
use super::llr_path::LlrPath;
use super::pace::{Pace, Phase};
use crate::explain::{Explainer, Explanation};
use crate::summary::Summary;

/// A run's files, and what could be read of them.
pub struct WatchedRun {
    pub(super) files: Vec<PathBuf>,
    max_faults: FaultLimit,
    pub figures: Option<RunFigures>,
    /// Why the reading has stopped short. It is tried again at every look.
    pub problem: Option<String>,
}

pub struct RunFigures {
    pub run: GrowingRun,
    pub index: Index,
    /// As of the last count.
    pub summary: Summary,
    /// Of a finished match whose own page has been asked for.
    pub explanation: Option<Explanation>,
    /// The second reading that the explanation takes.
    explaining: Option<(GrowingRun, Explainer)>,
    games: Accumulator,
    counted: Option<(usize, u64)>,
    path: LlrPath,
    pace: Pace,
    is_behind: bool,
}

impl WatchedRun {
    pub(super) fn new(files: Vec<PathBuf>, max_faults: FaultLimit) -> Self {
        Self { files, max_faults, figures: None, problem: None }
    }

    /// Reads what was appended, and stops when it is `until`.
    pub(super) fn read(&mut self, until: Instant) {
        self.problem = self.try_read(until).err().map(|error| error.to_string());
    }

    fn try_read(&mut self, until: Instant) -> Result<(), RunError> {
        if let Some(figures) = &mut self.figures
            && figures.read(until)? != Reading::Replaced
        {
            return Ok(());
        }
        self.figures = None;
        if Instant::now() < until {
            let run = GrowingRun::open(&self.files, self.max_faults)?;
            self.figures.insert(RunFigures::new(run, self.max_faults)).read(until)?;
        }
        Ok(())
    }

    /// Goes on with the explanation of a finished match. A run does not need its notes, so one whose
    /// notes are damaged is explained as far as they go.
    pub(super) fn explain(&mut self, until: Instant) {
        let is_due = |it: &&mut RunFigures| {
            it.run.end().is_some()
                && it.run.manifest().labels().len() == 2
                && it.explanation.is_none()
        };
        let Some(figures) = self.figures.as_mut().filter(is_due) else { return };
        let begin = || {
            let run = GrowingRun::open(&self.files, self.max_faults).ok()?;
            Some((run.with_notes(), Explainer::default()))
        };
        let Some((mut run, mut explainer)) = figures.explaining.take().or_else(begin) else {
            return;
        };
        let facts = figures.games.facts_mut();
        let read = run.read(until, |pair, _, _| {
            pair.iter().for_each(|game| explainer.add(game, facts, None));
        });
        match read {
            Ok(Reading::Behind) => figures.explaining = Some((run, explainer)),
            _ => figures.explanation = Some(explainer.finish()),
        }
    }

    pub fn phase(&self, now: SystemTime) -> Phase {
        match &self.figures {
            Some(figures) if figures.run.end().is_some() => Phase::Finished,
            Some(figures) if !figures.is_behind || self.problem.is_some() => {
                figures.pace.phase(now)
            }
            None if self.problem.is_some() => Phase::Silent(Duration::ZERO),
            _ => Phase::Reading,
        }
    }
}

impl RunFigures {
    fn new(run: GrowingRun, max_faults: FaultLimit) -> Self {
        Self {
            games: Accumulator::new(RunFacts { max_faults, ..run.manifest().into() }),
            run,
            index: Index::default(),
            summary: Summary::default(),
            explanation: None,
            explaining: None,
            counted: None,
            path: LlrPath::default(),
            pace: Pace::default(),
            is_behind: true,
        }
    }

    fn read(&mut self, until: Instant) -> Result<Reading, RunError> {
        let Self { run, index, games, path, .. } = self;
        let (labels, before) = (games.facts_mut().players.clone(), index.games.len());
        let read = run.read(until, |pair, place, test| {
            for game in pair {
                index.add(game, place, &labels);
                games.add(game).expect("a run has fewer games and players than a report can hold");
            }
            test.inspect(|test| path.add(test.llr));
        });
        if index.games.len() > before {
            (self.explanation, self.explaining) = (None, None);
        }
        self.is_behind = matches!(read, Ok(Reading::Behind | Reading::Replaced));
        if let Some(modified) = run.modified().filter(|_| !self.is_behind) {
            self.pace.note(index.games.len() as u64, modified, SystemTime::now());
        }
        read
    }

    /// Brings the summary up to the games that have been read.
    pub(super) fn count(&mut self) {
        let (held, planned) = (self.index.games.len(), self.run.planned_games());
        if self.counted.replace((held, planned)) == Some((held, planned)) {
            return;
        }
        let mut counts = self.games.clone().finish();
        // The test has been made pair by pair already.
        counts.pairings.iter_mut().for_each(|pairing| pairing.pairs.clear());
        counts.facts.games_file = self.run.own_file().map(PathBuf::from);
        if self.run.manifest().sprt().is_none() {
            counts.facts.missing_games = planned.saturating_sub(held as u64);
        }
        self.summary = Summary::of_games(counts);
        if let Some((test, state)) = self.summary.test.as_mut().zip(self.run.test()) {
            test.state = state;
            if held > 0 && !test.too_many_forfeits {
                test.trace = self.path.points();
            }
        }
    }

    /// The game at this place in the index, with its moves and its notes.
    pub fn game(&self, index: usize) -> Result<GameRecord, RunError> {
        let game = self.index.games[index];
        self.run.game(game.place, game.number)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.pace.time_for(self.run.games_left()?)
    }

    /// Whether the explanation is still being made.
    pub fn is_explaining(&self) -> bool {
        self.explaining.is_some()
    }
}
