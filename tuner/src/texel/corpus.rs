//! Turns games files into positions to fit and positions to validate on.

use std::path::PathBuf;

use kingrace_arena::games::GameRecord;
use kingrace_arena::recorded::{Place, Recorded};
use kingrace_arena::{Observer, RunError, Stage};
use kingrace_engine::Stream;
use kingrace_rules::{Color, Game};
use rayon::prelude::*;

use super::fitter::Fitter;
use crate::TuneError;
use crate::checkpoint::chained;

/// The memory that the positions may take: some 30 million of a race, or 8 million of chess.
const MAX_BYTES: u64 = 3 << 30;
/// One game in this many is held out.
const HELD_OUT: u64 = 10;
/// Games are read until they hold this many plies, and then replayed in parallel.
const CHUNK_PLIES: usize = 50_000;
/// With fewer training positions than this for each weight, a fit is mostly noise.
const POSITIONS_PER_WEIGHT: u64 = 20;
const MIN_POSITIONS: u64 = 200;
/// A derived evaluation has many weights that seldom count, which the pull toward the start holds.
const AMPLE_POSITIONS: u64 = 2000;

/// Quiet positions, in the form that one kind of evaluation needs.
pub(super) trait Kept: Default + Sync {
    type Position: Send;

    /// The game's current position, if it is quiet.
    fn position(game: &Game) -> Option<Self::Position>;

    /// Adds the positions of one game, in which White took `half_points`.
    fn add_game(&mut self, positions: &[Self::Position], half_points: u8);

    fn count(&self) -> u64;

    fn bytes(&self) -> u64;
}

/// The quiet positions of some games.
#[derive(Default)]
pub(super) struct Corpus<K> {
    keeps_draws: bool,
    pub(super) training: K,
    pub(super) validation: K,
    pub(super) games: u64,
    /// How many of the games are drawn.
    pub(super) draws: u64,
    /// Unfinished and forfeited games, whose results say nothing of their positions, and draws if
    /// they are not kept.
    pub(super) skipped_games: u64,
    /// The key of each game's start.
    pub(super) starts: Vec<u64>,
    /// Changes with any game, result or the order.
    pub(super) fingerprint: u64,
}

struct Replayed<P> {
    start: u64,
    positions: Vec<P>,
    fingerprint: u64,
}

impl Fitter<'_> {
    /// The positions of a round of self-play.
    ///
    /// Weights that do not know how to win draw most games, and those draws teach that nothing
    /// leads to a win. So where draws are the rule, a round before the last fits only the decided
    /// games, if they are enough.
    pub(super) fn read_round<K: Kept>(
        &self,
        files: &[PathBuf],
        is_last: bool,
        observer: &mut dyn Observer,
    ) -> Result<Corpus<K>, TuneError> {
        let all = self.read(files, true, observer)?;
        if is_last || 2 * all.draws <= all.games {
            return Ok(all);
        }
        match self.read(files, false, observer) {
            Err(TuneError::TooFewPositions { .. }) => Ok(all),
            decided => decided,
        }
    }

    pub(super) fn read<K: Kept>(
        &self,
        files: &[PathBuf],
        keeps_draws: bool,
        observer: &mut dyn Observer,
    ) -> Result<Corpus<K>, TuneError> {
        observer.stage(Stage { title: "reading", unit: "games", done: 0, total: 0 });
        let (mut corpus, mut warnings) =
            (Corpus::<K> { keeps_draws, ..Corpus::default() }, Vec::new());
        let warn = &mut |warning| warnings.push(format!("warning: {warning}"));
        let recorded = Recorded::find(files, Some(self.tuning.rules.variant), warn)?;
        let (mut chunk, mut plies) = (Vec::new(), 0);
        recorded.read(warn, |record, place| {
            if record.moves.is_none() {
                let problem = "tuning needs the games' moves; use a file that has them";
                return Err(place.error(problem).into());
            }
            plies += record.moves().len() + 1;
            chunk.push((record, place));
            if plies >= CHUNK_PLIES {
                self.add(&std::mem::take(&mut chunk), &mut corpus)?;
                observer.advance(corpus.games, "");
                plies = 0;
            }
            Ok::<_, TuneError>(())
        })?;
        self.add(&chunk, &mut corpus)?;
        warnings.iter().for_each(|warning| observer.notice(warning));
        let (training, validation) = (corpus.training.count(), corpus.validation.count());
        let weights = self.tuning.subject.tunables.len();
        let needed = (POSITIONS_PER_WEIGHT * weights as u64).clamp(MIN_POSITIONS, AMPLE_POSITIONS);
        if training < needed || validation < needed / 20 {
            return Err(TuneError::TooFewPositions { training, validation, weights, needed });
        }
        Ok(corpus)
    }

    fn add<K: Kept>(
        &self,
        chunk: &[(GameRecord, Place)],
        corpus: &mut Corpus<K>,
    ) -> Result<(), TuneError> {
        if self.session.scheduling.stop.is_requested() {
            return Err(RunError::Interrupted.into());
        }
        let replays: Vec<_> =
            self.pool.install(|| chunk.par_iter().map(|it| corpus.replay(&it.0)).collect());
        for ((record, place), replayed) in chunk.iter().zip(replays) {
            let replayed = replayed.map_err(|problem| place.error(problem))?;
            corpus.starts.push(replayed.start);
            let Some(half_points) = corpus.half_points(record) else {
                corpus.skipped_games += 1;
                continue;
            };
            corpus.games += 1;
            corpus.draws += u64::from(half_points == 1);
            corpus.fingerprint =
                chained(chained(corpus.fingerprint, replayed.fingerprint), half_points.into());
            // Chosen by the moves, so that a game which stands twice is never on both sides.
            let lot =
                Stream::new(self.tuning.seed, "validation", replayed.fingerprint).below(HELD_OUT);
            let side = if lot == 0 { &mut corpus.validation } else { &mut corpus.training };
            side.add_game(&replayed.positions, half_points as u8);
        }
        if corpus.training.bytes() + corpus.validation.bytes() > MAX_BYTES {
            return Err(TuneError::TooManyPositions(
                corpus.training.count() + corpus.validation.count(),
            ));
        }
        Ok(())
    }
}

impl<K: Kept> Corpus<K> {
    /// White's half points, if the result counts.
    fn half_points(&self, record: &GameRecord) -> Option<u32> {
        let half_points = record.result.half_points(Color::White);
        half_points.filter(|&it| !record.ended_by_fault() && (it != 1 || self.keeps_draws))
    }

    fn replay(&self, record: &GameRecord) -> Result<Replayed<K::Position>, String> {
        let (mut keys, mut positions, counts) =
            (Vec::new(), Vec::new(), self.half_points(record).is_some());
        let end = record.replay(|game, _, _| {
            keys.push(game.key());
            positions.extend(counts.then(|| K::position(game)).flatten());
        })?;
        keys.push(end.key());
        let fingerprint = keys[1..].iter().copied().fold(keys[0], chained);
        Ok(Replayed { start: keys[0], positions, fingerprint })
    }
}
