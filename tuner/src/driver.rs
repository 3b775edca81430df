//! What every method does in a session: it plays runs, writes its output, and plays the gate.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use kingrace_arena::{
    NewDefault, Observer, PlayerSpec, Run, RunError, RunFiles, RunOutcome, Session, Stage,
};
use kingrace_engine::RACES;

use crate::checkpoint::{self, Checkpoint};
use crate::{Change, Findings, Gate, GateOutcome, Status, Trace, TuneError, Tuned, Tuning, output};

/// A tuning whose checkpoint is open.
pub(crate) struct Driver<'a> {
    pub(crate) tuning: &'a Tuning,
    pub(crate) checkpoint: Checkpoint,
    pub(crate) session: Session,
    pub(crate) observer: &'a mut dyn Observer,
}

impl Driver<'_> {
    /// The tuning as the method has left it, without its output and its gate.
    pub(crate) fn describe(
        &self,
        status: Status,
        findings: Findings,
        values: &[f64],
        trace: Trace,
    ) -> Tuned {
        let Tuning { subject, rules, openings, seed, .. } = self.tuning;
        let tuned = subject.tunables.iter().zip(values);
        let has_network = subject.network.is_some() || matches!(findings, Findings::Nnue(_));
        Tuned {
            variant: rules.variant,
            seed: *seed,
            openings: openings.description(),
            repeatable: !subject.start_player().limits().is_timed(),
            status,
            findings,
            weights: tuned.map(|(tunable, &value)| Change::of(tunable, value)).collect(),
            out: None,
            player: None,
            is_classical: subject.built_in().is_some()
                && !has_network
                && RACES.contains(&rules.variant.usual()),
            against_default: None,
            trace_file: self.checkpoint.folder.join("trace.csv"),
            trace,
            gate: None,
        }
    }

    pub(crate) fn write_trace(&self, tuned: &Tuned) -> Result<(), TuneError> {
        let names = tuned.weights.iter().map(|change| &change.name);
        checkpoint::write(&tuned.trace_file, tuned.trace.to_csv(names))?;
        self.checkpoint.forget_old_result();
        Ok(())
    }

    /// Writes the trace and, if the method has finished, the output; then plays the gate.
    pub(crate) fn conclude(mut self, mut tuned: Tuned, seen: &[u64]) -> Result<Tuned, TuneError> {
        let (Tuning { subject, gate, .. }, out) = (self.tuning, self.session.output.path.clone());
        let values: Vec<f64> = tuned.weights.iter().map(|change| change.after).collect();
        if let Some(gate) = gate.as_ref().filter(|_| self.checkpoint.is_read_only()) {
            return self.test_values(gate, &values, seen).map(|_| tuned);
        }
        self.write_trace(&tuned)?;
        if tuned.status != Status::Finished {
            return Ok(tuned);
        }
        let toml = subject.to_toml(&values, tuned.variant);
        (tuned.out, tuned.player) = (Some(out.clone()), Some(subject.naming(&out, None)));
        if self.checkpoint.replaces_result
            && let Some(kept) = output::set_aside(&out, &toml, &self.checkpoint.folder)?
        {
            self.observer.notice(&format!("The earlier result is in {kept:?}."));
        }
        // An earlier verdict stands until this session has one to put in its place.
        let has_verdict = output::has_verdict(&out, &toml)?;
        if !has_verdict || gate.is_none() {
            output::write(&out, &tuned, &toml)?;
        }
        let Some(gate) = gate else { return Ok(tuned) };

        let (status, outcome) = self.test_values(gate, &values, seen)?;
        let is_void = outcome.too_many_forfeits;
        (tuned.status, tuned.gate) = (status, Some(outcome));
        if !has_verdict || (tuned.status == Status::Finished && !is_void) {
            output::write(&out, &tuned, &toml)?;
        }
        self.compare_with_default(subject.player(&values, gate.limits), tuned, seen)
    }

    /// The gate of `values` against the start.
    fn test_values(&mut self, gate: &Gate, values: &[f64], seen: &[u64]) -> GateResult {
        let (subject, start) = (&self.tuning.subject, self.tuning.subject.start());
        if values == start {
            return Ok((Status::Finished, gate.no_difference()));
        }
        self.test(gate, [values, &start].map(|values| subject.player(values, gate.limits)), seen)
    }

    /// A gate that an earlier release began on the tuning's own openings goes on there.
    pub(crate) fn gate_run(
        &self,
        gate: &Gate,
        players: [PlayerSpec; 2],
        seen: &[u64],
    ) -> Result<Run, TuneError> {
        let run = self.tuning.gate_run(gate, players.clone(), seen)?;
        let earlier = self.tuning.gate_run(&Gate { openings: None, ..gate.clone() }, players, seen);
        let earlier = earlier.ok().map(|run| (run, NewDefault::LevelOpenings));
        let stored = run.as_stored(earlier, |manifest| self.checkpoint.file_of(manifest));
        Ok(stored.filter(|_| !self.session.output.overwrite).unwrap_or(run))
    }

    /// Plays or continues the gate of the first player against the second, on no opening in `seen`.
    pub(crate) fn test(
        &mut self,
        gate: &Gate,
        players: [PlayerSpec; 2],
        seen: &[u64],
    ) -> GateResult {
        let run = self.gate_run(gate, players, seen)?;
        match play("gate", &run, &self.checkpoint, &self.session, self.observer) {
            Err(TuneError::Run(RunError::SamePlayer { .. })) => {
                Ok((Status::Finished, gate.no_difference()))
            }
            played => played
                .map(|(played, file)| (Status::after(played.end), gate.outcome(&played, file))),
        }
    }
}

/// Why a session at the gate ended, and where the test stands.
pub(crate) type GateResult = Result<(Status, GateOutcome), TuneError>;

/// Starts or continues `run` in the tuning's folder, and says in which file.
///
/// The file is named after the run's settings, so another gate never meets an old one's games.
pub(crate) fn play(
    title: &str,
    run: &Run,
    checkpoint: &Checkpoint,
    session: &Session,
    observer: &mut dyn Observer,
) -> Result<(RunOutcome, PathBuf), TuneError> {
    let mut session = session.part(checkpoint.games_file(run)?);
    observer.stage(Stage { title, unit: "games", done: 0, total: 0 });
    loop {
        match run.play(&session, observer) {
            Err(RunError::EngineChanged { successor, .. }) => {
                observer.notice(&format!("The engine has changed, so the {title} has new games."));
                session.output.path = successor;
            }
            played => return Ok((played?, session.output.path)),
        }
    }
}

/// Deletes the files of a run whose result the checkpoint holds.
pub(crate) fn discard(games: &Path) -> Result<(), TuneError> {
    // Shards that stay behind only take room.
    let _ = std::fs::remove_dir_all(games.with_added_extension("shards"));
    for path in RunFiles::of(games).all().into_iter().rev() {
        match std::fs::remove_file(&path) {
            Err(source) if source.kind() != ErrorKind::NotFound => {
                return Err(TuneError::Write { path, source });
            }
            _ => {}
        }
    }
    Ok(())
}
