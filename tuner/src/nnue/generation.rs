//! One generation's work: self-play, training, and the gate.

use std::fs::{self, File, OpenOptions};
use std::io::{BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use kingrace_arena::recorded::Recorded;
use kingrace_arena::{MoveLimits, PlayerSpec, RunEnd, Stage, store};
use kingrace_engine::training::Shape;
use kingrace_engine::{Network, Stream};
use rayon::ThreadPool;

use super::data::{self, Reader};
use super::epoch::{Learner, Pace};
use super::model::Model;
use super::positions::TrainingSet;
use super::{Nnue, State, epoch};
use crate::driver::{self, Driver, GateResult};
use crate::{Gate, Generation, Status, TuneError, Tuning, checkpoint};

/// The learning rate of a generation's last step, as a share of its first.
const LAST_RATE: f32 = 0.005;
const FEWEST_POSITIONS: usize = 1000;

/// A tuning at work on its last generation.
pub(super) struct Trainer<'a> {
    pub(super) nnue: &'a Nnue,
    pub(super) tuning: &'a Tuning,
    pub(super) driver: Driver<'a>,
    pub(super) pool: ThreadPool,
    pub(super) state: State,
}

impl Trainer<'_> {
    fn shape(&self) -> Shape {
        Shape::of(self.tuning.rules.variant)
    }

    fn games_file(&self, index: usize) -> PathBuf {
        self.driver.checkpoint.folder.join(format!("generation-{}.games", index + 1))
    }

    fn network_file(&self, index: usize, epoch: u64) -> PathBuf {
        self.driver.checkpoint.folder.join(format!("generation-{}-epoch-{epoch}.nnue", index + 1))
    }

    fn learner_file(&self, index: usize, epoch: u64) -> PathBuf {
        self.network_file(index, epoch).with_extension("adam")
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
            None => Ok(self.tuning.subject.network.clone()),
        }
    }

    pub(super) fn player(
        &self,
        network: Option<Network>,
        limits: Option<MoveLimits>,
    ) -> PlayerSpec {
        let subject = &self.tuning.subject;
        subject.player(&subject.start(), limits).with_network(network)
    }

    /// Plays the games that are missing, on openings that no earlier generation had.
    pub(super) fn play(&mut self, index: usize) -> Result<Status, TuneError> {
        let total = self.nnue.games;
        while let done = self.state.generations[index].games
            && done < total
        {
            let mut run =
                self.tuning.self_play(self.player(self.parent(index)?, None), total - done);
            run.first_round = index as u64 * total + done;
            // A task on a cluster finds its generation in the checkpoint.
            self.driver.checkpoint.save(&self.state)?;
            let mut session = self.driver.session.clone();
            session.output.notes = true;
            let title = format!("generation {}", index + 1);
            let (played, file) = driver::play(
                &title,
                &run,
                &self.driver.checkpoint,
                &session,
                self.driver.observer,
            )?;
            self.pack(index, &file)?;
            if played.end != RunEnd::Complete {
                return Ok(Status::after(played.end));
            }
        }
        Ok(Status::Finished)
    }

    /// Moves a run's games into the generation's self-play file, as far as they have their notes.
    fn pack(&mut self, index: usize, file: &Path) -> Result<(), TuneError> {
        // A run that is stopped at once has written nothing.
        if fs::metadata(file).is_ok_and(|found| found.len() > 0) {
            let path = self.games_file(index);
            let generation = &mut self.state.generations[index];
            let failed = |source| TuneError::Write { path: path.clone(), source };
            let mut packed = BufWriter::new(open_at(&path, generation.games_bytes)?);
            if generation.games_bytes == 0 {
                packed.write_all(&data::header(self.tuning.rules.variant)).map_err(failed)?;
            }
            let mut games = Recorded::find(&[file.to_owned()], None, &mut drop)?;
            let mut has_notes = true;
            games.with_notes = true;
            games.read(&mut drop, |record, _| {
                let bytes = data::packed(self.tuning.rules.variant, &record).filter(|_| has_notes);
                has_notes = bytes.is_some();
                generation.games += u64::from(has_notes);
                packed.write_all(&bytes.unwrap_or_default()).map_err(failed)
            })?;
            generation.games_bytes = packed.stream_position().map_err(failed)?;
            packed.get_ref().sync_data().map_err(failed)?;
            self.driver.checkpoint.save(&self.state)?;
        }
        driver::discard(file)
    }

    /// The positions of the given files and of the generations in the window.
    fn positions(&self, index: usize) -> Result<TrainingSet, TuneError> {
        let mut positions = self.nnue.given_positions(self.tuning)?;
        let window = (index + 1).saturating_sub(self.nnue.window as usize)..=index;
        for earlier in window.filter(|_| self.nnue.games > 0) {
            let reader = Reader::open(&self.games_file(earlier), self.tuning.rules.variant)?;
            positions.read(reader, self.nnue.lambda)?;
        }
        let (training, validation) = (positions.training.len(), positions.validation.len());
        if training < FEWEST_POSITIONS || validation == 0 {
            return Err(TuneError::Setting(format!(
                "the games give {training} positions to learn from and {validation} to validate on, \
                 and a network needs {FEWEST_POSITIONS} and 1; start again with more --games"
            )));
        }
        Ok(positions)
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
        Ok(layers.map_or_else(
            || Model::random(self.shape(), width, &mut stream),
            |it| Model::from_layers(self.shape(), &it),
        ))
    }

    /// The last epoch's learner. If its file is missing, Adam starts afresh.
    fn learner(&self, index: usize) -> Result<Learner, TuneError> {
        let path = self.learner_file(index, self.state.generations[index].epochs);
        if !path.exists() {
            return self.model(index).map(Learner::new);
        }
        let bytes =
            fs::read(&path).map_err(|source| TuneError::Read { path: path.clone(), source })?;
        let cause = "it does not hold the numbers of this training".to_owned();
        Learner::restored(self.shape(), self.nnue.width(self.tuning), &bytes)
            .ok_or(TuneError::DamagedCheckpoint { path, cause })
    }

    /// Trains the epochs that are missing. The held-out loss is that of the quantised network, which
    /// is the one that would play.
    pub(super) fn train(&mut self, index: usize) -> Result<Status, TuneError> {
        let (first, total) = (self.state.generations[index].epochs, self.nnue.epochs);
        if first == total {
            return Ok(Status::Finished);
        }
        self.driver.observer.stage(Stage { title: "training", unit: "epochs", done: first, total });
        let (TrainingSet { training, validation, .. }, mut learner) =
            (self.positions(index)?, self.learner(index)?);
        let generation = &mut self.state.generations[index];
        generation.training_positions = training.len() as u64;
        generation.validation_positions = validation.len() as u64;
        generation.loss_before.get_or_insert_with(|| {
            self.pool.install(|| epoch::mean_loss(&learner.model, &validation))
        });
        for epoch in first + 1..=total {
            if let Some(status) = Status::due(&self.driver.session).filter(|_| epoch > first + 1) {
                return Ok(status);
            }
            let step = index as u64 * total + epoch;
            let mut stream = Stream::new(self.tuning.seed, "shuffle", step);
            let rate =
                |done: u64| self.nnue.rate * (1.0 - (1.0 - LAST_RATE) * done as f32 / total as f32);
            let pace = Pace { rates: [epoch - 1, epoch].map(rate), decay: self.nnue.decay };
            let met = self.pool.install(|| learner.train(&training, pace, &mut stream));
            let layers = learner.model.quantised();
            let rounded = Model::from_layers(self.shape(), &layers);
            let held_out = self.pool.install(|| epoch::mean_loss(&rounded, &validation));
            if epoch < total {
                checkpoint::write(&self.learner_file(index, epoch), learner.bytes())?;
            }
            self.state.trace.add(step, &[met, held_out], &[]);
            self.keep(index, &Network::from_layers(self.tuning.rules.variant, &layers), held_out)?;
            let standing = format!("generation {}, held-out loss {held_out:.6}", index + 1);
            self.driver.observer.advance(epoch, &standing);
        }
        Ok(Status::Finished)
    }

    /// Records an epoch. Of the networks, only the last and the best stay on disk.
    fn keep(&mut self, index: usize, network: &Network, held_out: f64) -> Result<(), TuneError> {
        let Generation { epochs: last, best_epoch: best, loss_after, .. } =
            self.state.generations[index];
        checkpoint::write(&self.network_file(index, last + 1), network.to_bytes())?;
        let generation = &mut self.state.generations[index];
        generation.epochs += 1;
        if loss_after.is_none_or(|least| held_out < least) {
            (generation.best_epoch, generation.loss_after) = (last + 1, Some(held_out));
        }
        let kept = generation.best_epoch;
        self.driver.checkpoint.save(&self.state)?;
        // A file that stays behind only takes room.
        let _ = fs::remove_file(self.learner_file(index, last));
        for epoch in [last, best].into_iter().filter(|&epoch| epoch != kept) {
            let _ = fs::remove_file(self.network_file(index, epoch));
        }
        Ok(())
    }

    /// The gate of a generation's candidate against its parent.
    pub(super) fn test(&mut self, index: usize, gate: &Gate, seen: &[u64]) -> GateResult {
        let networks = [Some(self.candidate(index)?), self.parent(index)?];
        self.driver.test(gate, networks.map(|it| self.player(it, gate.limits)), seen)
    }
}

/// Opens a file to append at `offset`, and cuts off what a killed session wrote past it.
fn open_at(path: &Path, offset: u64) -> Result<File, TuneError> {
    let failed = |source| TuneError::Write { path: path.to_owned(), source };
    let mut file =
        OpenOptions::new().write(true).create(true).truncate(false).open(path).map_err(failed)?;
    if file.metadata().map_err(failed)?.len() < offset {
        let cause = "games that were played are missing from it".to_owned();
        return Err(TuneError::DamagedCheckpoint { path: path.to_owned(), cause });
    }
    file.set_len(offset).and_then(|()| file.seek(SeekFrom::Start(offset))).map_err(failed)?;
    Ok(file)
}
