//! Texel tuning: fit the evaluation to the results of games, over their quiet positions.

mod corpus;
mod descent;
mod fitter;
mod positions;
mod rounds;

use std::path::PathBuf;

use kingrace_arena::{Observer, Session};
use serde::{Deserialize, Serialize};

use crate::checkpoint::Checkpoint;
use crate::tuning::{self, Reached};
use crate::{Findings, Status, TexelFindings, Trace, TuneError, Tuned, Tuning};
use fitter::Fitter;
use rounds::Rounds;

const MAX_GAMES: u64 = 1_000_000;
const MAX_ROUNDS: u64 = 100;
const MAX_PASSES: u64 = 1000;
const MEASURES: [&str; 2] = ["training_loss", "validation_loss"];

/// The settings of a Texel tuning.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
}

impl Default for Texel {
    fn default() -> Self {
        Self { games: None, rounds: None, files: Vec::new(), max_passes: 30, lambda: 1.0 }
    }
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
        self.check()?;
        let tuning = &tuning.continued(session, observer);
        let fitter = Fitter::new(self, tuning, session)?;
        if self.files.is_empty() {
            return self.play_and_fit(&fitter, tuning, session, observer);
        }
        // The files are read first, so that a wrong one is refused before anything is written.
        let corpus = fitter.read(&self.files, observer)?;
        tuning.check_gate(&corpus.starts)?;
        let games = format!("{} from files, {:016x}", corpus.games, corpus.fingerprint);
        let (mut checkpoint, mut state) = self.open(tuning, session, games, 1)?;
        if state.findings.rounds == 0 {
            fitter.fit(&corpus, &mut state, observer)?;
            checkpoint.save(&state)?;
        }
        let reached = state.reached(Status::Finished);
        tuning.conclude(reached, &corpus.starts, &checkpoint, session, observer)
    }

    fn play_and_fit(
        &self,
        fitter: &Fitter<'_>,
        tuning: &Tuning,
        session: &Session,
        observer: &mut dyn Observer,
    ) -> Result<Tuned, TuneError> {
        let games = self.games.unwrap_or_else(|| tuning.default_count(Self::USUAL_GAMES));
        let rounds = Rounds::plan(tuning, games, self.rounds)?;
        tuning.check_gate(&rounds.seen)?;
        let games = rounds.seen.len().to_string();
        let (mut checkpoint, mut state) = self.open(tuning, session, games, rounds.count())?;
        let mut status = Status::Finished;
        for round in state.findings.rounds..rounds.count() {
            let run = rounds.self_play(round, tuning.subject.player(&state.values, None));
            let title = format!("round {} of {}", round + 1, rounds.count());
            let (played, file) = tuning::play(&title, &run, &checkpoint, session, observer)?;
            if played.games < run.rounds {
                status = Status::after(played.end);
                break;
            }
            let is_last = round + 1 == rounds.count();
            let read = if is_last { Fitter::read } else { Fitter::read_early_round };
            fitter.fit(&read(fitter, &[file], observer)?, &mut state, observer)?;
            checkpoint.save(&state)?;
        }
        tuning.conclude(state.reached(status), &rounds.seen, &checkpoint, session, observer)
    }

    fn check(&self) -> Result<(), TuneError> {
        for (flag, count, most) in [
            ("--games", self.games.unwrap_or(1), MAX_GAMES),
            ("--rounds", self.rounds.unwrap_or(1), MAX_ROUNDS),
            ("--passes", self.max_passes, MAX_PASSES),
        ] {
            TuneError::require_count(flag, count, most)?;
        }
        if !(0.0..=1.0).contains(&self.lambda) {
            let problem = format!("--lambda is {}; give a number from 0 to 1", self.lambda);
            return Err(TuneError::Setting(problem));
        }
        Ok(())
    }

    fn open(
        &self,
        tuning: &Tuning,
        session: &Session,
        games: String,
        planned_rounds: u64,
    ) -> Result<(Checkpoint, State), TuneError> {
        let settings = tuning.settings(&[
            ("method", "texel".to_owned()),
            ("games", games),
            ("rounds", planned_rounds.to_string()),
            ("passes", self.max_passes.to_string()),
            ("lambda", self.lambda.to_string()),
        ]);
        let findings = TexelFindings { planned_rounds, ..TexelFindings::default() };
        let (values, trace) = (tuning.subject.start(), Trace::new("pass", &MEASURES));
        Checkpoint::open(
            session,
            settings,
            State { findings, values, trace: trace.clone() },
            |state| {
                state.findings.rounds <= planned_rounds
                    && tuning.subject.allows(&state.values)
                    && state.trace.continues(&trace, state.values.len())
            },
        )
    }
}

impl State {
    fn reached(self, status: Status) -> Reached {
        let Self { findings, values, trace } = self;
        Reached { status, findings: Findings::Texel(findings), values, trace, is_extended: false }
    }
}
