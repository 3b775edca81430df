//! Texel tuning: fit the evaluation to the results of games, over their quiet positions.

mod built_in;
mod corpus;
mod descent;
mod fens;
mod fitter;
mod outside;
mod positions;
mod rounds;

use std::path::PathBuf;

use kingrace_arena::{Observer, Session, thread_pool};
use kingrace_engine::RACES;
use kingrace_rules::Variant;
use serde::{Deserialize, Serialize};

use crate::checkpoint::Checkpoint;
use crate::driver::{self, Driver};
use crate::{Findings, Status, TexelFindings, Trace, TuneError, Tuned, Tuning};
use built_in::BuiltIn;
use fitter::{Evaluation, Fitter};
use outside::Outside;
use rounds::Rounds;

const MAX_GAMES: u64 = 1_000_000;
const MAX_ROUNDS: u64 = 100;
const MAX_PASSES: u64 = 1000;
const MEASURES: [&str; 2] = ["training_loss", "validation_loss"];

/// The settings of a Texel tuning.
#[derive(Clone, Debug)]
pub struct Texel {
    /// How many games of self-play all rounds have together, if there are no `files`. By default
    /// [`Texel::USUAL_GAMES`], or four fifths of a book that is a little too small.
    pub games: Option<u64>,
    /// How often games are played with the latest weights, and fitted. By default 4, or as many as
    /// the games are enough for.
    pub rounds: Option<u64>,
    /// Games files, CSV or PGN, to learn from instead, in one round.
    pub files: Vec<PathBuf>,
    /// The most passes over the positions of a round.
    pub max_passes: u64,
    /// At 1, a position is fitted to its game's result. Below 1, the evaluations of the game's
    /// later positions are blended in, as in TD(λ).
    pub lambda: f64,
    /// The command that makes an outside engine print its static evaluation.
    pub eval_command: String,
}

/// Saved after each round. Self-play continues from its own file, and a fit takes seconds.
#[derive(Serialize, Deserialize)]
struct State {
    findings: TexelFindings,
    values: Vec<f64>,
    trace: Trace,
}

impl Texel {
    /// Enough to mend a whole evaluation.
    pub const USUAL_GAMES: u64 = 10_000;
    /// The default of [`Texel::max_passes`].
    pub const USUAL_PASSES: u64 = 30;
    /// The default of [`Texel::eval_command`].
    pub const USUAL_EVAL_COMMAND: &str = "eval";

    /// The default of [`Texel::lambda`]. A derived evaluation has hundreds of weights, for which the
    /// results alone are too noisy.
    pub fn usual_lambda(variant: Variant) -> f64 {
        if RACES.contains(&variant.usual()) { 1.0 } else { 0.7 }
    }

    /// Starts or continues the tuning, and then its gate.
    ///
    /// # Errors
    /// A setting or a games file is wrong, the games hold too few positions, the files belong to
    /// another tuning, or the disk fails.
    pub fn run(
        &self,
        tuning: &Tuning,
        session: &Session,
        observer: &mut dyn Observer,
    ) -> Result<Tuned, TuneError> {
        TuneError::require("--games", self.games.unwrap_or(1), 1..=MAX_GAMES)?;
        TuneError::require("--rounds", self.rounds.unwrap_or(1), 1..=MAX_ROUNDS)?;
        TuneError::require("--passes", self.max_passes, 1..=MAX_PASSES)?;
        TuneError::require("--lambda", self.lambda, 0.0..=1.0)?;
        let tuning = &tuning.continued(session, observer);
        let pool = thread_pool(session.scheduling.threads)?;
        let fitter = &Fitter { texel: self, tuning, session, pool };
        match tuning.subject.built_in() {
            Some((start, indices)) => fitter.run(&BuiltIn::new(fitter, &start, indices)?, observer),
            None => fitter.run(&Outside::new(fitter), observer),
        }
    }
}

impl Fitter<'_> {
    fn run(
        &self,
        evaluation: &impl Evaluation,
        observer: &mut dyn Observer,
    ) -> Result<Tuned, TuneError> {
        if self.texel.files.is_empty() {
            self.fit_self_play(evaluation, observer)
        } else {
            self.fit_files(evaluation, observer)
        }
    }

    fn fit_files(
        &self,
        evaluation: &impl Evaluation,
        observer: &mut dyn Observer,
    ) -> Result<Tuned, TuneError> {
        let Self { texel, tuning, session, .. } = *self;
        // The files are read first, so that a wrong one is refused before anything is written.
        let corpus = self.read(&texel.files, true, observer)?;
        evaluation.check(Some(&corpus.training))?;
        tuning.check_gate(&corpus.starts)?;
        let games = format!("{} from files, {:016x}", corpus.games, corpus.fingerprint);
        let (mut checkpoint, mut state) = self.open(games, 1)?;
        if state.findings.rounds == 0 {
            state.fit(evaluation, &corpus, observer)?;
            checkpoint.save(&state)?;
        }
        let driver = Driver { tuning, checkpoint, session: session.clone(), observer };
        state.conclude(driver, Status::Finished, &corpus.starts)
    }

    fn fit_self_play(
        &self,
        evaluation: &impl Evaluation,
        observer: &mut dyn Observer,
    ) -> Result<Tuned, TuneError> {
        let Self { texel, tuning, session, .. } = *self;
        let games = texel.games.unwrap_or_else(|| tuning.default_count(Texel::USUAL_GAMES));
        let rounds = Rounds::plan(tuning, games, texel.rounds)?;
        evaluation.check(None)?;
        tuning.check_gate(&rounds.seen)?;
        let (mut checkpoint, mut state) =
            self.open(rounds.seen.len().to_string(), rounds.count())?;
        let mut status = Status::Finished;
        for round in state.findings.rounds..rounds.count() {
            let run = rounds.self_play(round, tuning.subject.player(&state.values, None));
            let title = format!("round {} of {}", round + 1, rounds.count());
            let (played, file) = driver::play(&title, &run, &checkpoint, session, observer)?;
            if played.games < run.rounds {
                status = Status::after(played.end);
                break;
            }
            let corpus = self.read_round(&[file], round + 1 == rounds.count(), observer)?;
            state.fit(evaluation, &corpus, observer)?;
            checkpoint.save(&state)?;
        }
        let driver = Driver { tuning, checkpoint, session: session.clone(), observer };
        state.conclude(driver, status, &rounds.seen)
    }

    fn open(&self, games: String, planned_rounds: u64) -> Result<(Checkpoint, State), TuneError> {
        let mut settings = self.tuning.settings(&[
            ("method", "texel".to_owned()),
            ("games", games),
            ("rounds", planned_rounds.to_string()),
            ("passes", self.texel.max_passes.to_string()),
            ("lambda", self.texel.lambda.to_string()),
        ]);
        if self.tuning.subject.built_in().is_none() {
            settings.set(&[("eval command", self.texel.eval_command.clone())]);
        }
        let findings = TexelFindings { planned_rounds, ..TexelFindings::default() };
        let trace = Trace::new("pass", &MEASURES);
        let fresh = State { findings, values: self.tuning.subject.start(), trace: trace.clone() };
        Checkpoint::open(self.session, settings, fresh, |state| {
            state.findings.rounds <= planned_rounds
                && self.tuning.subject.allows(&state.values)
                && state.trace.continues(&trace, state.values.len())
        })
    }
}

impl State {
    fn conclude(self, driver: Driver, status: Status, seen: &[u64]) -> Result<Tuned, TuneError> {
        let tuned =
            driver.describe(status, Findings::Texel(self.findings), &self.values, self.trace);
        driver.conclude(tuned, seen)
    }
}
