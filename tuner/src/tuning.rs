//! The frame around every method: its settings, its openings, its self-play and its ending.

use std::path::{Path, PathBuf};

use kingrace_arena::{Format, Observer, PlayerSpec, Rules, Run, RunError, RunOutcome, Session};
use kingrace_openings::Openings;

use crate::checkpoint::{self, Checkpoint, Settings};
use crate::{Change, Findings, Gate, Status, Subject, Trace, TuneError, Tuned, output};

/// What is tuned and how the result is tested, whatever the method.
///
/// A method runs it in a [`Session`] whose path is the output file. The work is kept in a folder
/// beside that file, and the same tuning continues from there.
#[derive(Clone)]
#[non_exhaustive]
pub struct Tuning {
    /// The engine and its tunable numbers.
    pub subject: Subject,
    /// What the referee enforces.
    pub rules: Rules,
    /// The method takes the first of these, and the gate others.
    pub openings: Openings,
    /// Decides all chance.
    pub seed: u64,
    /// The test at the end, if any.
    pub gate: Option<Gate>,
}

/// A stretch of work with a progress bar of its own.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Stage<'a> {
    /// Its name.
    pub title: &'a str,
    /// What it counts.
    pub unit: &'static str,
    /// The work that earlier sittings did.
    pub done: u64,
    /// All of its work, or 0 if that is not known.
    pub total: u64,
}

/// Follows a tuning. Self-play and the gate are runs, and report to it as an [`Observer`].
pub trait Follower: Observer {
    /// A stage begins.
    fn stage(&mut self, _stage: Stage<'_>) {}

    /// A stage that is no run has come this far.
    fn advance(&mut self, _done: u64, _standing: &str) {}
}

impl Follower for () {}

/// Where a method stands when it hands back to the frame.
pub(crate) struct Reached {
    pub(crate) status: Status,
    pub(crate) findings: Findings,
    pub(crate) values: Vec<f64>,
    pub(crate) trace: Trace,
}

impl Tuning {
    /// A tuning without a gate.
    pub fn new(subject: Subject, rules: Rules, openings: Openings, seed: u64) -> Self {
        Self { subject, rules, openings, seed, gate: None }
    }

    /// The checkpoint's manifest: the method's own settings, and all else that decides the result.
    pub(crate) fn settings(&self, method: &[(&str, String)]) -> Settings {
        let (start, variant) = (self.subject.start_player(), self.rules.variant);
        let mut settings = self.rules.settings(start.limits().is_timed());
        let shared = [
            ("variant", variant.to_string()),
            ("seed", self.seed.to_string()),
            ("openings", self.openings.identity()),
        ];
        let own = shared.iter().chain(method);
        settings.extend(own.map(|(name, value)| ((*name).to_owned(), value.clone())));
        let engine = start.identity(variant).into_iter();
        settings.extend(engine.map(|(name, value)| (format!("start {name}"), value)));
        settings.extend(self.subject.tunables().iter().zip(1..).map(|(tunable, number)| {
            (format!("weight {number}"), format!("{}: {tunable}", tunable.name))
        }));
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
            gate.run(self, [self.subject.start_player(), self.subject.start_player()], seen)?
                .manifest()?;
        }
        Ok(())
    }

    /// `player` against itself, one game on each of the first `games` openings.
    pub(crate) fn self_play(&self, player: PlayerSpec, games: u64) -> Run {
        let (rules, openings) = (self.rules.clone(), self.openings.clone());
        let mut run = Run::new(Format::SelfPlay, vec![player], rules, openings, games);
        run.seed = self.seed;
        run
    }

    /// Writes the trace and, if the method has finished, the output; then plays the gate.
    pub(crate) fn conclude(
        &self,
        reached: Reached,
        seen: &[u64],
        checkpoint: &Checkpoint,
        session: &Session,
        follower: &mut dyn Follower,
    ) -> Result<Tuned, TuneError> {
        let mut tuned = self.record(reached, checkpoint)?;
        if tuned.status != Status::Finished {
            return Ok(tuned);
        }
        let values: Vec<f64> = tuned.weights.iter().map(|change| change.after).collect();
        let toml = self.subject.to_toml(&values);
        tuned.out = Some(session.path.clone());
        if checkpoint.has_new_engine()
            && let Some(kept) = output::set_aside(&session.path, &toml, checkpoint.folder())?
        {
            follower.notice(&format!("The result as the earlier engine wrote it is in {kept:?}."));
        }
        // An earlier verdict stands until this sitting has one to put in its place.
        let has_verdict = output::has_verdict(&session.path, &toml)?;
        if !has_verdict || self.gate.is_none() {
            output::write(&session.path, &tuned, &toml)?;
        }
        let Some(gate) = &self.gate else { return Ok(tuned) };

        let start = self.subject.start();
        if values == start {
            tuned.gate = Some(gate.no_difference());
        } else {
            let players = [&values, &start].map(|values| self.subject.player(values, gate.limits));
            let run = gate.run(self, players, seen)?;
            let (played, games_file) = play("gate", &run, checkpoint, session, follower)?;
            tuned.status = Status::after(played.end);
            tuned.gate = Some(gate.outcome(&played, games_file));
        }
        let is_void = tuned.gate.as_ref().is_some_and(|gate| gate.too_many_forfeits);
        if !has_verdict || (tuned.status == Status::Finished && !is_void) {
            output::write(&session.path, &tuned, &toml)?;
        }
        Ok(tuned)
    }

    /// Writes the trace, and describes the tuning without its output and its gate.
    pub(crate) fn record(
        &self,
        reached: Reached,
        checkpoint: &Checkpoint,
    ) -> Result<Tuned, TuneError> {
        let tuned = self.describe(reached, checkpoint.folder());
        let names = tuned.weights.iter().map(|change| &change.name);
        checkpoint::write(&tuned.trace_file, &tuned.trace.to_csv(names))?;
        checkpoint.forget_old_result();
        Ok(tuned)
    }

    fn describe(&self, reached: Reached, folder: &Path) -> Tuned {
        let tuned = self.subject.tunables().iter().zip(reached.values);
        Tuned {
            variant: self.rules.variant,
            seed: self.seed,
            openings: self.openings.description(),
            repeatable: !self.subject.start_player().limits().is_timed(),
            status: reached.status,
            findings: reached.findings,
            weights: tuned.map(|(tunable, value)| Change::of(tunable, value)).collect(),
            out: None,
            trace_file: folder.join("trace.csv"),
            trace: reached.trace,
            gate: None,
        }
    }
}

/// Starts or continues `run` in the tuning's folder, and says in which file.
///
/// The file is named after the run's settings, so another gate never meets an old one's games.
pub(crate) fn play(
    title: &str,
    run: &Run,
    checkpoint: &Checkpoint,
    session: &Session,
    follower: &mut dyn Follower,
) -> Result<(RunOutcome, PathBuf), TuneError> {
    let mut session = session.clone();
    let usual = run.manifest()?.default_path();
    session.path = checkpoint.folder().join(usual.file_name().unwrap_or_default());
    follower.stage(Stage { title, unit: "games", done: 0, total: 0 });
    loop {
        match run.play(&session, follower) {
            Err(RunError::EngineChanged { successor, .. }) => {
                follower.notice(&format!("The engine has changed, so the {title} has new games."));
                session.path = successor;
            }
            played => return Ok((played?, session.path)),
        }
    }
}
