//! The fit of the engine's evaluation to a game for which kingrace ships none.
//!
//! It depends on its settings alone, so every shard that makes it arrives at the same weights.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::time::Duration;

use kingrace_arena::stats::{Estimate, Sprt, SprtBounds, SprtModel};
use kingrace_arena::{Format, MoveLimits, Observer, Rules, Run, RunError, Session};
use kingrace_engine::{Section, Weights};
use kingrace_openings::{DEFAULT_PLIES, Openings};
use kingrace_tuner::{Choice, Gate, Status, Subject, Texel, TuneError, Tuned, Tuning};

use crate::StudyError;

/// The folder of the fits, within the study's.
const WEIGHTS: &str = "weights";
const NODES: u64 = 100;
const MOST_ROUNDS: u64 = 4;
/// What a round must have: Texel's fewest games, and thrice its fewest positions for each weight.
const ROUND_GAMES: u64 = 200;
const ROUND_POSITIONS_PER_WEIGHT: u64 = 60;
/// The most pairs of the gate, which has one for every ten games of a small fit.
const GATE_PAIRS: u64 = 500;

/// What came of a fit.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The games of self-play that it had.
    pub games: u64,
    /// `None` if those had too few quiet positions to fit to.
    pub result: Option<Fitted>,
}

#[derive(Clone, Debug)]
pub struct Fitted {
    /// Within the study's folder.
    pub weights_file: PathBuf,
    /// Against the evaluation that was derived from the rules, on fresh openings.
    pub score: Option<Estimate>,
    pub pairs: u64,
}

impl Fit {
    /// Whether the engine plays with the result. It must have outscored its start.
    pub fn is_used(&self) -> bool {
        self.result.as_ref().and_then(|it| it.score).is_some_and(|score| score.value > 0.5)
    }
}

/// A fit that is still to be made, or to be read from its checkpoint.
pub(super) struct Fitting {
    tuning: Tuning,
    games: u64,
    rounds: u64,
    /// Within the study's folder. It is named by the settings, so other settings never meet its files.
    pub(super) weights_file: PathBuf,
}

impl Fitting {
    /// Each of the `games` is expected to have so many `quiet_positions`.
    pub(super) fn new(
        rules: &Rules,
        games: u64,
        quiet_positions: u64,
        seed: u64,
    ) -> Result<Self, StudyError> {
        let variant = rules.variant;
        let start = Weights::defaults(variant).map_err(|it| StudyError::Setting(it.to_string()))?;
        let weights = start.parameters().iter().filter(|it| it.section == Section::Eval).count();
        let subject =
            Subject::weights(start, MoveLimits::nodes(NODES), &Choice::Names(Vec::new()))?;
        // A small board may run out of openings, and must leave some for the gate.
        let openings = Openings::generated(variant, DEFAULT_PLIES)?;
        let mut draw = openings.draw(seed);
        let games = (0..2 * games).take_while(|&index| draw.get(index).is_ok()).count() as u64 / 2;
        // Round n has n times the games of the first, which must be enough to fit to.
        let is_affordable = |rounds: &u64| {
            let first = 2 * games / (rounds * (rounds + 1));
            first >= ROUND_GAMES
                && first * quiet_positions >= ROUND_POSITIONS_PER_WEIGHT * weights as u64
        };
        let rounds = (1..=MOST_ROUNDS).rfind(is_affordable).unwrap_or(1);

        let SprtBounds { elo0, elo1 } = Gate::DEFAULT_BOUNDS.parse().expect("they are bounds");
        let sprt = Sprt::new(elo0, elo1, 0.05, 0.05, SprtModel::default()).expect("it is a test");
        let gate = Some(Gate {
            sprt,
            pairs: games.div_ceil(10).min(GATE_PAIRS),
            limits: None,
            openings: None,
        });

        let (player, mut digest) =
            (subject.start_player().identity(variant), fnv::FnvHasher::default());
        let settings =
            format!("{} {:?} {games} {rounds} {seed}", player.digest(), rules.settings(false));
        digest.write(settings.as_bytes());
        let name = variant.name().replace(|it: char| !it.is_ascii_alphanumeric(), "-");
        let name = format!("{name:.32}-{:08x}.toml", digest.finish() >> 32);
        let tuning =
            Tuning { subject, rules: rules.clone(), openings, seed, gate, given: Vec::new() };
        Ok(Self { tuning, games, rounds, weights_file: Path::new(WEIGHTS).join(name) })
    }

    /// A run that takes about as long as the fit, if that has any games.
    pub(super) fn like(&self) -> Option<Run> {
        let Tuning { subject, rules, openings, gate, .. } = self.tuning.clone();
        // The passes over the positions take about as long again as the self-play.
        let games = 2 * self.games + 2 * gate?.pairs;
        let players = vec![subject.start_player()];
        (games > 0).then(|| Run::new(Format::SelfPlay, players, rules, openings, games))
    }

    /// Whether a shard of a Slurm array belongs to one of the fit's runs.
    pub(super) fn owns(&self, shard: &Path) -> bool {
        shard.ancestors().nth(2).and_then(Path::file_stem) == self.weights_file.file_stem()
    }

    /// Makes or continues the fit in the folder of the `study`.
    pub(super) fn play(
        &self,
        study: &Session,
        observer: &mut dyn Observer,
    ) -> Result<Fit, StudyError> {
        let tuned = match (self.games > 0).then(|| self.tune(study, observer)).transpose() {
            Err(TuneError::TooFewPositions { .. }) => None,
            Ok(Some(tuned)) if tuned.status != Status::Finished => {
                return Err(RunError::Interrupted.into());
            }
            tuned => tuned?,
        };
        let result = tuned.and_then(|tuned| tuned.gate).map(|gate| Fitted {
            weights_file: self.weights_file.clone(),
            score: gate.score,
            pairs: gate.pairs,
        });
        Ok(Fit { games: self.games, result })
    }

    /// Shards that share a folder take turns, and all but the first find the work done.
    fn tune(&self, study: &Session, observer: &mut dyn Observer) -> Result<Tuned, TuneError> {
        let mut session = study.clone();
        session.output.path.push(&self.weights_file);
        session.output.notes = false;
        let (games, rounds, max_passes) =
            (Some(self.games), Some(self.rounds), Texel::USUAL_PASSES);
        let lambda = Texel::usual_lambda(self.tuning.rules.variant);
        let eval_command = Texel::USUAL_EVAL_COMMAND.to_owned();
        let texel = Texel { games, rounds, files: Vec::new(), max_passes, lambda, eval_command };
        let mut notice = Some("Waiting for another process, which is making the same fit.");
        loop {
            match texel.run(&self.tuning, &session, observer) {
                Err(TuneError::Run(RunError::InUse { .. })) => {
                    notice.take().inspect(|notice| observer.notice(notice));
                    std::thread::sleep(Duration::from_millis(500));
                }
                tuned => return tuned,
            }
            if session.scheduling.stop.is_requested() {
                return Err(RunError::Interrupted.into());
            }
        }
    }
}
