//! Texel tuning: fit the evaluation to the results of games, over their quiet positions.

mod corpus;
mod descent;
mod positions;

use std::path::PathBuf;

use kingrace_arena::{RunError, Session};
use kingrace_engine::Section;
use serde::{Deserialize, Serialize};

use crate::checkpoint::Checkpoint;
use crate::tuning::{self, Reached};
use crate::{Findings, Follower, Stage, Status, TuneError, Tuned, Tuning};
use corpus::{Corpus, Reading};
use descent::{Descent, Problem};

const MAX_GAMES: u64 = 1_000_000;
const MAX_PASSES: u64 = 10_000;
/// With fewer training positions than this for each weight, a fit is mostly chance.
const POSITIONS_PER_WEIGHT: u64 = 20;
const MIN_POSITIONS: u64 = 200;

/// The settings of a Texel tuning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Texel {
    /// How many games the start plays against itself, if there are no `files`.
    pub games: u64,
    /// Games files, CSV or PGN, to learn from instead.
    pub files: Vec<PathBuf>,
    /// The most passes over the positions.
    pub max_passes: u64,
}

impl Default for Texel {
    fn default() -> Self {
        Self { games: 6000, files: Vec::new(), max_passes: 1000 }
    }
}

/// The figures of a Texel tuning. Those of the fit are missing until it has begun.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TexelFindings {
    /// The games learned from, or played so far.
    pub games: u64,
    /// Games left out because they were unfinished or forfeited.
    pub skipped_games: u64,
    /// The quiet positions that were fitted.
    pub training_positions: u64,
    /// Those of the held-out games.
    pub validation_positions: u64,
    /// The scale from centipawns to scores.
    pub k: Option<f64>,
    /// The passes made.
    pub passes: u64,
    /// The pass whose weights are the result.
    pub best_pass: u64,
    /// The validation loss of the start.
    pub loss_before: Option<f64>,
    /// That of the best pass.
    pub loss_after: Option<f64>,
}

#[derive(Default, Serialize, Deserialize)]
struct State {
    findings: TexelFindings,
    descent: Option<Descent>,
}

impl Texel {
    /// Starts or continues the tuning, and then its gate.
    ///
    /// # Errors
    /// A setting or a games file is wrong, the games hold too few positions, the files belong to
    /// another tuning, or the disk fails.
    pub fn run(
        &self,
        tuning: &Tuning,
        session: &Session,
        follower: &mut dyn Follower,
    ) -> Result<Tuned, TuneError> {
        let fitter = Fitter::new(self, tuning, session)?;
        // Given files are read first, so that a wrong one is refused before anything is written.
        let mut corpus = match &self.files[..] {
            [] => None,
            files => Some(fitter.read(files, usize::MAX, follower)?),
        };
        let (seen, games) = match &mut corpus {
            Some(corpus) => {
                let games = format!("{} from files, {:016x}", corpus.games, corpus.fingerprint);
                (std::mem::take(&mut corpus.starts), games)
            }
            None => {
                let seen = tuning.own_openings(self.games)?;
                let games = seen.len().to_string();
                (seen, games)
            }
        };
        tuning.check_gate(&seen)?;
        let own = [
            ("method", "texel".to_owned()),
            ("games", games),
            ("passes", self.max_passes.to_string()),
        ];
        let width = tuning.subject.tunables().len();
        let is_sound = |state: &State| state.descent.iter().all(|it| it.has_width(width));
        let (mut checkpoint, mut state) =
            Checkpoint::open(session, tuning.settings(&own), State::default(), is_sound)?;

        let mut status = Status::Finished;
        if corpus.is_none() && !state.descent.as_ref().is_some_and(|it| fitter.is_done(it)) {
            let run = tuning.self_play(tuning.subject.start_player(), seen.len() as u64);
            let (played, file) = tuning::play("self-play", &run, &checkpoint, session, follower)?;
            if played.games < run.rounds {
                (status, state.findings.games) = (Status::after(played.end), played.games);
            } else {
                corpus = Some(fitter.read(&[file], seen.len(), follower)?);
            }
        }
        if let Some(corpus) = corpus {
            status = fitter.fit(&corpus, &mut state, &mut checkpoint, follower)?;
        }
        tuning.conclude(state.reached(status, tuning), &seen, &checkpoint, session, follower)
    }
}

impl State {
    fn reached(self, status: Status, tuning: &Tuning) -> Reached {
        let Some(descent) = self.descent else {
            let (values, trace) = (tuning.subject.start(), Descent::empty_trace());
            return Reached { status, findings: Findings::Texel(self.findings), values, trace };
        };
        let findings = Findings::Texel(TexelFindings {
            k: Some(descent.k),
            passes: descent.passes(),
            best_pass: descent.best_pass,
            loss_before: Some(descent.validation_loss(0)),
            loss_after: Some(descent.validation_loss(descent.best_pass)),
            ..self.findings
        });
        Reached { status, findings, values: descent.best_values().to_vec(), trace: descent.trace }
    }
}

/// A checked Texel tuning, with its threads.
struct Fitter<'a> {
    tuning: &'a Tuning,
    session: &'a Session,
    max_passes: u64,
    weights: Vec<f64>,
    indices: &'a [usize],
    pool: rayon::ThreadPool,
}

impl<'a> Fitter<'a> {
    fn new(texel: &Texel, tuning: &'a Tuning, session: &'a Session) -> Result<Self, TuneError> {
        let refuse = |problem: String| Err(TuneError::Setting(problem));
        let Texel { games, max_passes, .. } = *texel;
        if !(1..=MAX_GAMES).contains(&games) {
            return refuse(format!("--games is {games}; give a number from 1 to {MAX_GAMES}"));
        }
        if !(1..=MAX_PASSES).contains(&max_passes) {
            return refuse(format!(
                "--passes is {max_passes}; give a number from 1 to {MAX_PASSES}"
            ));
        }
        let Some((start, indices)) = tuning.subject.built_in() else {
            return refuse("Texel fits the built-in evaluation; use tune spsa for options".into());
        };
        let mut chosen = indices.iter().map(|&index| &start.parameters()[index]);
        if let Some(margin) = chosen.find(|parameter| parameter.section != Section::Eval) {
            return refuse(format!(
                "{} is no part of the evaluation; use tune spsa for it",
                margin.name
            ));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(session.threads).build();
        let pool = pool.map_err(|error| RunError::NoThreads { cause: error.to_string() })?;
        let weights = start.values().iter().map(|&value| value.into()).collect();
        Ok(Self { tuning, session, max_passes, weights, indices, pool })
    }

    fn read(
        &self,
        files: &[PathBuf],
        limit: usize,
        follower: &mut dyn Follower,
    ) -> Result<Corpus, TuneError> {
        let (variant, seed) = (self.tuning.rules.variant, self.tuning.seed);
        let reading = Reading { variant, seed, pool: &self.pool, stop: &self.session.stop };
        let corpus = reading.corpus(files, limit, follower)?;
        let (training, validation) = (corpus.training.count(), corpus.validation.count());
        let weights = self.indices.len();
        let needed = MIN_POSITIONS.max(POSITIONS_PER_WEIGHT * weights as u64);
        if training < needed || validation < needed / 20 {
            return Err(TuneError::TooFewPositions { training, validation, weights, needed });
        }
        Ok(corpus)
    }

    fn is_done(&self, descent: &Descent) -> bool {
        descent.passes() >= self.max_passes || descent.has_converged()
    }

    fn fit(
        &self,
        corpus: &Corpus,
        state: &mut State,
        checkpoint: &mut Checkpoint,
        follower: &mut dyn Follower,
    ) -> Result<Status, TuneError> {
        let Corpus { training, validation, games, skipped_games, .. } = corpus;
        let (weights, tunables) = (self.weights.clone(), self.tuning.subject.tunables());
        let problem = Problem { training, validation, weights, indices: self.indices, tunables };
        state.findings = TexelFindings {
            games: *games,
            skipped_games: *skipped_games,
            training_positions: training.count(),
            validation_positions: validation.count(),
            ..TexelFindings::default()
        };
        let first = state.descent.as_ref().map_or(0, Descent::passes);
        follower.stage(Stage {
            title: "fitting",
            unit: "passes",
            done: first,
            total: self.max_passes,
        });
        let status = loop {
            let begin = || self.pool.install(|| Descent::begin(&problem));
            let descent = state.descent.get_or_insert_with(begin);
            if self.is_done(descent) {
                break Status::Finished;
            }
            // One pass is always made, so that every sitting gets somewhere.
            if let Some(status) = Status::due(self.session).filter(|_| descent.passes() > first) {
                break status;
            }
            self.pool.install(|| descent.pass(&problem));
            let loss = descent.validation_loss(descent.best_pass);
            follower.advance(descent.passes(), &format!("validation loss {loss:.6}"));
            checkpoint.save_if_due(state)?;
        };
        checkpoint.save(state).map(|()| status)
    }
}
