//! Plays batch after batch between two settings of the engine, here or on a cluster.

use std::ops::Range;
use std::path::Path;

use kingrace_arena::games::{Ending, GameRecord};
use kingrace_arena::pgn::PgnFile;
use kingrace_arena::{Format, Run, RunEnd, RunError, Session, Stage, Tap, WorkerPool};
use kingrace_rules::Color;
use serde::Serialize;

use crate::driver::{self, Driver};
use crate::relay::Relay;
use crate::{Status, TuneError, Tuning};

pub(crate) const MAX_BATCH: u64 = 4096;
/// On a cluster each batch is a job, and more than these make a tuning wait for the queue.
const MANY_JOBS: u64 = 500;
const SIDES: [&str; 2] = ["plus", "minus"];

/// A method that chooses the two sides of each batch, and learns from its games.
pub(crate) trait Learner {
    /// All that it has learnt, which decides its next batch.
    fn state(&self) -> &impl Serialize;

    /// The pairs that it has played, and the forfeits among their games.
    fn played(&self) -> (u64, u64);

    /// The values of the next batch's plus side and minus side.
    fn sides(&mut self) -> [Vec<f64>; 2];

    /// Takes in the batch that `sides` has just given.
    fn learn(&mut self, sides: [Vec<f64>; 2], batch: Batch);
}

/// What a batch has shown.
#[derive(Clone, Copy, Default)]
pub(crate) struct Batch {
    pub(crate) pairs: u64,
    pub(crate) finished_games: u64,
    /// The plus side's wins less its losses.
    pub(crate) net_wins: i64,
    pub(crate) forfeits: u64,
}

pub(crate) struct Batches<'a> {
    pub(crate) method: &'static str,
    pub(crate) tuning: &'a Tuning,
    pub(crate) planned_pairs: u64,
    pub(crate) pairs_each: u64,
    /// How many openings the tuning may go round.
    pub(crate) openings: u64,
    pub(crate) pgn: Option<&'a Path>,
}

impl Batches<'_> {
    /// Plays until the plan is met or the session ends. However that is, the checkpoint is then whole.
    pub(crate) fn play(
        &self,
        learner: &mut impl Learner,
        driver: &mut Driver,
    ) -> Result<Status, TuneError> {
        let (done, total) = (learner.played().0, self.planned_pairs);
        if driver.session.slurm.is_some() && (total - done) / self.pairs_each > MANY_JOBS {
            driver.observer.notice("warning: each batch waits for a job of its own; raise --batch");
        }
        driver.observer.stage(Stage { title: self.method, unit: "pairs", done, total });
        let status = self.play_each(learner, driver);
        driver.checkpoint.save(learner.state())?;
        status
    }

    fn play_each(
        &self,
        learner: &mut impl Learner,
        driver: &mut Driver,
    ) -> Result<Status, TuneError> {
        let Driver { checkpoint, session, observer, .. } = driver;
        let first = learner.played().0;
        let mut pool = WorkerPool::new(session.scheduling.threads)?;
        // The checkpoint holds all that a batch has shown, and a batch is never left half played.
        let (mut place, on_cluster) = (session.part(Default::default()), session.slurm.is_some());
        (place.scheduling.deadline, place.output.notes) = (None, self.pgn.is_some());
        let mut unopened_pgn = self.pgn.filter(|_| !checkpoint.is_read_only());
        let mut pgn = None;
        while let (pairs, forfeits) = learner.played()
            && pairs < self.planned_pairs
        {
            // One batch is always played, so that every session gets somewhere.
            if let Some(status) = Status::due(session).filter(|_| pairs > first) {
                return Ok(status);
            }
            let (sides, end) = (learner.sides(), self.planned_pairs.min(pairs + self.pairs_each));
            let mut batch = Batch { pairs: end - pairs, ..Batch::default() };
            let run = self.run(&sides, pairs..end);
            if let Some(path) = unopened_pgn.take() {
                pgn = Some(self.open_pgn(path, &run, session.output.overwrite)?);
            }
            if on_cluster {
                // Each task reads the checkpoint, and so comes to the same batch.
                checkpoint.save(learner.state())?;
                place.output.path = checkpoint.games_file(&run)?;
            }
            let relay =
                &mut Relay { pgn: pgn.as_mut(), observer: *observer, shows_progress: false };
            let each = |record: &GameRecord| {
                batch.add(record);
                Ok(())
            };
            let tap = &mut Tap { observer: relay, each };
            let played = if on_cluster {
                run.play(&place, tap)
            } else {
                pool.play(&run, None, &place.scheduling, tap)
            };
            if played?.end != RunEnd::Complete {
                return Ok(Status::Interrupted);
            }
            // A batch that exceeds the forfeit limit is dropped, and played again next time.
            if let Err(error) = self.check_forfeits((end, forfeits + batch.forfeits), session) {
                on_cluster.then(|| driver::discard(&place.output.path)).transpose()?;
                return Err(error);
            }

            learner.learn(sides, batch);
            if on_cluster {
                checkpoint.save(learner.state())?;
                driver::discard(&place.output.path)?;
            }
            checkpoint.save_if_due(learner.state())?;
            observer.advance(end, "");
        }
        self.check_forfeits(learner.played(), session).map(|()| Status::Finished)
    }

    /// Refuses a tuning that forfeits have steered, or that ends with no game played out.
    fn check_forfeits(
        &self,
        (pairs, forfeits): (u64, u64),
        session: &Session,
    ) -> Result<(), TuneError> {
        let (games, limit) = (2 * pairs, session.scheduling.max_faults);
        let has_no_game = pairs == self.planned_pairs && forfeits == games;
        if has_no_game || limit.is_exceeded(forfeits, games) {
            return Err(TuneError::TooManyForfeits { forfeits, games });
        }
        Ok(())
    }

    fn open_pgn(&self, path: &Path, first: &Run, overwrite: bool) -> Result<PgnFile, RunError> {
        let Tuning { rules, openings, seed, .. } = self.tuning;
        let name = format!("tune {} {} seed {seed}", self.method, rules.variant);
        PgnFile::new(path, (&first.manifest()?, Some(openings)), Some(&name), overwrite)
    }

    /// The match of two sides, on these pairs of the whole tuning.
    fn run(&self, sides: &[Vec<f64>; 2], pairs: Range<u64>) -> Run {
        let Tuning { subject, rules, openings, seed, .. } = self.tuning;
        let sides = sides.iter().zip(SIDES);
        let players = sides.map(|(values, label)| subject.player(values, None).with_label(label));
        let (openings, rounds) = (openings.clone().first(self.openings), pairs.end - pairs.start);
        let mut run = Run::new(Format::Match, players.collect(), rules.clone(), openings, rounds);
        (run.seed, run.first_round) = (*seed, pairs.start);
        run
    }
}

impl Batch {
    /// An unfinished game counts for neither side.
    fn add(&mut self, record: &GameRecord) {
        let plus = if record.white == SIDES[0] { Color::White } else { Color::Black };
        if let Some(half_points) = record.result.half_points(plus) {
            self.finished_games += 1;
            self.net_wins += i64::from(half_points) - 1;
        }
        self.forfeits += u64::from(matches!(record.ending, Some(Ending::Forfeit { .. })));
    }
}
