//! One generation's work: self-play, training, and the gate.

use std::fs::{self, OpenOptions};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use kingrace_arena::{MoveLimits, PairJob, PlayerSpec, RunError, Session, Workers, store};
use kingrace_engine::{Network, Stream};
use rayon::ThreadPool;
use serde::{Deserialize, Serialize};

use super::data::{self, Reader};
use super::lessons::Lessons;
use super::model::Model;
use super::{Nnue, State, epoch};
use crate::checkpoint::Checkpoint;
use crate::{Follower, Gate, GateOutcome, Stage, Status, TuneError, Tuning, tuning};

/// The games of one write to the self-play file, for each thread.
const GAMES_PER_THREAD: u64 = 100;
/// The learning rate of the last epoch, as a share of the first's.
const LAST_RATE: f32 = 0.03;
const FEWEST_POSITIONS: usize = 1000;

/// One round of self-play, training and testing, as far as it has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// The games that it has played.
    pub games: u64,
    /// The size of their file.
    pub games_bytes: u64,
    /// The positions that it learns from, of earlier games too.
    pub training_positions: u64,
    /// Those of the held-out games.
    pub validation_positions: u64,
    /// The epochs trained.
    pub epochs: u64,
    /// The epoch whose network is its candidate.
    pub best_epoch: u64,
    /// The held-out loss before the first epoch.
    pub loss_before: Option<f64>,
    /// That of the candidate, as integers.
    pub loss_after: Option<f64>,
    /// Whether the candidate took over from the player before it; unknown until its gate has ended.
    pub promoted: Option<bool>,
}

/// A tuning at work on its last generation.
pub(super) struct Sitting<'a> {
    pub(super) nnue: &'a Nnue,
    pub(super) tuning: &'a Tuning,
    pub(super) session: &'a Session,
    pub(super) follower: &'a mut dyn Follower,
    pub(super) pool: ThreadPool,
    pub(super) checkpoint: Checkpoint,
    pub(super) state: State,
}

impl Sitting<'_> {
    fn games_file(&self, index: usize) -> PathBuf {
        self.checkpoint.folder().join(format!("generation-{}.games", index + 1))
    }

    fn network_file(&self, index: usize, epoch: u64) -> PathBuf {
        self.checkpoint.folder().join(format!("generation-{}-epoch-{epoch}.nnue", index + 1))
    }

    fn load(&self, index: usize, epoch: u64) -> Result<Network, TuneError> {
        let path = self.network_file(index, epoch);
        store::read_network(&path, self.tuning.rules.variant)
            .map_err(|error| TuneError::DamagedCheckpoint { path, cause: error.to_string() })
    }

    pub(super) fn candidate(&self, index: usize) -> Result<Network, TuneError> {
        self.load(index, self.state.generations[index].best_epoch)
    }

    /// The network of the last winner before a generation; none if that is the hand-written start.
    fn parent(&self, index: usize) -> Result<Option<Network>, TuneError> {
        match self.state.winner_before(index) {
            Some(winner) => self.candidate(winner).map(Some),
            None => Ok(self.tuning.subject.network().cloned()),
        }
    }

    fn player(&self, network: Option<Network>, limits: Option<MoveLimits>) -> PlayerSpec {
        let subject = &self.tuning.subject;
        subject.player(&subject.start(), limits).with_network(network)
    }

    /// Plays the games that are missing, on openings that no earlier generation had.
    pub(super) fn play(&mut self, index: usize) -> Result<Status, TuneError> {
        let (first, total) = (self.state.generations[index].games, self.nnue.games);
        let (Tuning { rules, seed, openings, .. }, session) = (self.tuning, self.session);
        if first == total {
            return Ok(Status::Finished);
        }
        self.follower.stage(Stage { title: "self-play", unit: "games", done: first, total });
        let player = self.player(self.parent(index)?, None);
        let (mut workers, mut draw) = (Workers::new(session.threads)?, openings.draw(*seed));
        let mut done = first;
        while done < total {
            if let Some(status) = Status::due(session).filter(|_| done > first) {
                return Ok(status);
            }
            let end = total.min(done + GAMES_PER_THREAD * session.threads as u64);
            let jobs = (done..end).map(|game| {
                let index = index as u64 * total + game;
                Ok(PairJob {
                    index,
                    start: draw.get(index)?.game,
                    players: [player.clone(), player.clone()],
                })
            });
            let jobs = jobs.collect::<Result<Vec<_>, TuneError>>()?;
            let games = match workers.play_games(rules, *seed, &jobs, &session.stop) {
                Err(RunError::Interrupted) => return Ok(Status::Interrupted),
                played => played?,
            };
            let mut bytes = if done == 0 { data::header(rules.variant) } else { Vec::new() };
            games.iter().for_each(|game| data::append(&mut bytes, game));
            write_at(&self.games_file(index), self.state.generations[index].games_bytes, &bytes)?;
            let generation = &mut self.state.generations[index];
            (generation.games, done) = (end, end);
            generation.games_bytes += bytes.len() as u64;
            self.checkpoint.save(&self.state)?;
            self.follower.advance(done, &format!("generation {}", index + 1));
        }
        Ok(Status::Finished)
    }

    /// The lessons of the given files and of the generations in the window.
    fn lessons(&self, index: usize) -> Result<Lessons, TuneError> {
        let mut lessons = self.nnue.given_lessons(self.tuning)?;
        let window = (index + 1).saturating_sub(self.nnue.window as usize)..=index;
        for earlier in window.filter(|_| self.nnue.games > 0) {
            let reader = Reader::open(&self.games_file(earlier), self.tuning.rules.variant)?;
            lessons.read(reader, self.nnue.lambda)?;
        }
        let (training, validation) = (lessons.training.len(), lessons.validation.len());
        if training < FEWEST_POSITIONS || validation == 0 {
            return Err(TuneError::Setting(format!(
                "the games give {training} positions to learn from and {validation} to validate on, \
                 and a network needs {FEWEST_POSITIONS} and 1; start again with more --games"
            )));
        }
        Ok(lessons)
    }

    /// Where training goes on: at the last epoch, else at the parent, else at random weights.
    fn model(&self, index: usize) -> Result<Model, TuneError> {
        let network = match self.state.generations[index].epochs {
            0 => self.parent(index)?,
            epoch => Some(self.load(index, epoch)?),
        };
        let width = self.nnue.width(self.tuning);
        let layers = network.map(|network| network.layers()).filter(|it| it.width == width);
        let mut stream = Stream::new(self.tuning.seed, "first weights", index as u64);
        Ok(layers.map_or_else(|| Model::random(width, &mut stream), |it| Model::from_layers(&it)))
    }

    /// Trains the epochs that are missing. Each ends by quantising, so the held-out loss is that of
    /// the network that would play.
    pub(super) fn train(&mut self, index: usize) -> Result<Status, TuneError> {
        let (first, total) = (self.state.generations[index].epochs, self.nnue.epochs);
        if first == total {
            return Ok(Status::Finished);
        }
        self.follower.stage(Stage { title: "training", unit: "epochs", done: first, total });
        let (Lessons { training, validation, .. }, mut model) =
            (self.lessons(index)?, self.model(index)?);
        let generation = &mut self.state.generations[index];
        generation.training_positions = training.len() as u64;
        generation.validation_positions = validation.len() as u64;
        generation
            .loss_before
            .get_or_insert_with(|| self.pool.install(|| epoch::mean_loss(&model, &validation)));
        for epoch in first + 1..=total {
            if let Some(status) = Status::due(self.session).filter(|_| epoch > first + 1) {
                return Ok(status);
            }
            let step = index as u64 * total + epoch;
            let mut stream = Stream::new(self.tuning.seed, "shuffle", step);
            let progress = (epoch - 1) as f32 / (total - 1).max(1) as f32;
            let rate = self.nnue.rate * (1.0 - (1.0 - LAST_RATE) * progress);
            let pace = epoch::Pace { rate, decay: self.nnue.decay };
            let met = self.pool.install(|| epoch::train(&mut model, &training, pace, &mut stream));
            let layers = model.quantised();
            model = Model::from_layers(&layers);
            let held_out = self.pool.install(|| epoch::mean_loss(&model, &validation));
            self.state.trace.add(step, &[met, held_out], &[]);
            self.keep(index, &Network::from_layers(self.tuning.rules.variant, &layers), held_out)?;
            self.follower
                .advance(epoch, &format!("generation {}, held-out loss {held_out:.6}", index + 1));
        }
        Ok(Status::Finished)
    }

    /// Records an epoch. Of the networks, only the last and the best stay on disk.
    fn keep(&mut self, index: usize, network: &Network, held_out: f64) -> Result<(), TuneError> {
        let Generation { epochs: last, best_epoch: best, loss_after, .. } =
            self.state.generations[index];
        super::write_network(&self.network_file(index, last + 1), network)?;
        let generation = &mut self.state.generations[index];
        generation.epochs += 1;
        if loss_after.is_none_or(|least| held_out < least) {
            (generation.best_epoch, generation.loss_after) = (last + 1, Some(held_out));
        }
        let kept = generation.best_epoch;
        self.checkpoint.save(&self.state)?;
        for epoch in [last, best].into_iter().filter(|&epoch| epoch != kept) {
            // A file that stays behind only takes room.
            let _ = fs::remove_file(self.network_file(index, epoch));
        }
        Ok(())
    }

    /// Plays or continues the candidate's test against its parent, on none of the openings `seen`.
    pub(super) fn test(
        &mut self,
        index: usize,
        gate: &Gate,
        seen: &[u64],
    ) -> Result<(Status, GateOutcome), TuneError> {
        let networks = [Some(self.candidate(index)?), self.parent(index)?];
        let run = gate.run(self.tuning, networks.map(|it| self.player(it, gate.limits)), seen)?;
        let (played, file) =
            tuning::play("gate", &run, &self.checkpoint, self.session, self.follower)?;
        Ok((Status::after(played.end), gate.outcome(&played, file)))
    }
}

/// Makes `bytes` the end of a file, from `offset` on. What a kill left past the checkpoint goes.
fn write_at(path: &Path, offset: u64, bytes: &[u8]) -> Result<(), TuneError> {
    let failed = |source| TuneError::Write { path: path.to_owned(), source };
    let mut file =
        OpenOptions::new().write(true).create(true).truncate(false).open(path).map_err(failed)?;
    if file.metadata().map_err(failed)?.len() < offset {
        let cause = "games that were played are missing from it".to_owned();
        return Err(TuneError::DamagedCheckpoint { path: path.to_owned(), cause });
    }
    file.set_len(offset).and_then(|()| file.seek(SeekFrom::Start(offset))).map_err(failed)?;
    file.write_all(bytes).and_then(|()| file.sync_data()).map_err(failed)
}
