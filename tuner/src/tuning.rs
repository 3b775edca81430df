//! What every method starts from: the subject, the rules, the openings and the gate.

use std::path::PathBuf;

use kingrace_arena::{Format, Observer, PlayerSpec, Rules, Run, Session, store};
use kingrace_engine::Stream;
use kingrace_openings::Openings;

use crate::checkpoint::{self, Settings};
use crate::params::Tunable;
use crate::{Gate, Subject, TuneError};

/// What is tuned and how the result is tested, whatever the method.
///
/// A method runs it in a [`Session`] whose path is the output file. The work is kept in a folder
/// beside that file, and the same tuning continues from there.
#[derive(Clone)]
pub struct Tuning {
    /// The engine and its tunable numbers.
    pub subject: Subject,
    /// What the referee enforces.
    pub rules: Rules,
    /// The method takes the first of these, and the gate others.
    pub openings: Openings,
    /// Decides all randomness.
    pub seed: u64,
    /// The test at the end, if any.
    pub gate: Option<Gate>,
    /// The files that the start came from. A change in them is never taken for a rebuilt engine.
    pub given: Vec<PathBuf>,
}

impl Tuning {
    /// This tuning as its checkpoint has it, if the engine has changed since it began.
    pub(crate) fn continued(&self, session: &Session, observer: &mut dyn Observer) -> Self {
        let mut now = self.clone();
        let Some(stored) = checkpoint::stored_settings(session) else { return now };
        // A tuning that was stored without a network does not gain one by default.
        if stored.start.inputs.network.is_none() && now.subject.is_default_network {
            (now.subject.network, now.subject.is_default_network) = (None, false);
        }
        if !stored.is_rebuilt(&now.settings(&[])) {
            return now;
        }
        observer.notice(
            "The engine has changed since this tuning began. The tuning goes on from its stored \
             values and schedule, and its gate is played by the engine as it is now.",
        );
        // Tunables that do not fit are reported with the other settings that differ.
        let subject = stored.tunables().and_then(|tunables| now.subject.with_tunables(tunables));
        Self { subject: subject.unwrap_or(now.subject), ..now }
    }

    /// The checkpoint's manifest: the method's own settings, and all else that decides the result.
    pub(crate) fn settings(&self, method: &[(&str, String)]) -> Settings {
        let (start, variant) = (self.subject.start_player(), self.rules.variant);
        let given: Vec<_> = self.given.iter().filter_map(|file| store::digest(file).ok()).collect();
        let mut settings = Settings {
            start: start.identity(variant),
            given: Some(given.join(" ")),
            tunables: self.subject.tunables.iter().map(Tunable::to_record).collect(),
            named: self.rules.settings(start.limits().is_timed()),
        };
        settings.set(&[
            ("variant", variant.to_string()),
            ("seed", self.seed.to_string()),
            ("openings", self.openings.identity()),
        ]);
        settings.set(method);
        settings
    }

    /// The `usual` count of games or pairs, or four fifths of a book that is a little too small.
    pub(crate) fn default_count(&self, usual: u64) -> u64 {
        let affordable = self.openings.available(self.seed, 2 * usual) * 4 / 5;
        if (usual / 2..usual).contains(&affordable) { affordable } else { usual }
    }

    /// The keys of the openings that a method with `wanted` games or pairs may play, in their order.
    ///
    /// If openings are reused there may be fewer: at most half of them, so that some stay fresh.
    pub(crate) fn own_openings(&self, wanted: u64) -> Result<Vec<u64>, TuneError> {
        let count = if self.openings.are_reused() {
            self.openings.clone().reusing(false).available(self.seed, 2 * wanted).div_ceil(2)
        } else {
            self.openings.require(self.seed, wanted).map(|()| wanted)?
        };
        let mut draw = self.openings.draw(self.seed);
        (0..count).map(|index| Ok(draw.get(index)?.game.key())).collect()
    }

    /// Refuses, before any work, a gate that could not be played after a method that sees `seen`.
    pub(crate) fn check_gate(&self, seen: &[u64]) -> Result<(), TuneError> {
        if let Some(gate) = &self.gate {
            self.gate_run(gate, [self.subject.start_player(), self.subject.start_player()], seen)?
                .manifest()?;
        }
        Ok(())
    }

    /// The match of `tuned` against `start`, with a seed of its own and none of the positions whose
    /// keys are in `seen`.
    pub(crate) fn gate_run(
        &self,
        gate: &Gate,
        [tuned, start]: [PlayerSpec; 2],
        seen: &[u64],
    ) -> Result<Run, TuneError> {
        let players = vec![tuned.with_label("tuned"), start.with_label("start")];
        let openings = gate
            .openings
            .as_ref()
            .unwrap_or(&self.openings)
            .clone()
            .excluding(seen.iter().copied());
        let mut run = Run::new(Format::Match, players, self.rules.clone(), openings, gate.pairs);
        // Short enough to type, and to survive a JSON reader that has only floats.
        let offset = 1 + Stream::new(self.seed, "gate", 0).below(1_000_000_000);
        run.seed = self.seed.wrapping_add(offset);
        run.sprt = Some(gate.sprt);
        if run.openings.available(run.seed, 1) == 0 {
            return Err(TuneError::NoFreshOpenings(self.openings.description()));
        }
        Ok(run)
    }

    /// `player` against itself, one game on each of the first `games` openings.
    pub(crate) fn self_play(&self, player: PlayerSpec, games: u64) -> Run {
        let (rules, openings) = (self.rules.clone(), self.openings.clone());
        let mut run = Run::new(Format::SelfPlay, vec![player], rules, openings, games);
        run.seed = self.seed;
        run
    }
}
