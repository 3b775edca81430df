//! A tuning as its files show it to another process. Reading them takes no lock.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use kingrace_arena::RunError;
use kingrace_arena::growing::Stamp;
use serde::Deserialize;

use crate::checkpoint::{MAX_CHECKPOINT_BYTES, Settings, Stored, folder_beside, path_in};
use crate::{
    BatchFindings, Change, FORMAT_VERSION, Findings, Generation, NnueFindings, Status,
    TexelFindings, Trace, TuneError, Tuned,
};

/// Room for the two lines that head an output.
const HEADING_BYTES: u64 = 4096;

/// A tuning at its last checkpoint.
#[derive(Debug)]
pub struct Snapshot {
    /// The game's name. `tuned` has the default game if this one's rules file is not installed.
    pub variant: String,
    /// All but the gate, whose games are a run in the folder.
    pub tuned: Tuned,
    /// The work that is done, the work that is planned if that is known, and their unit.
    pub progress: (u64, Option<u64>, &'static str),
    /// The verdict that heads the output, in the tuning's own words.
    pub verdict: Option<String>,
    /// When the checkpoint was saved.
    pub saved: SystemTime,
}

/// The fields that some method's state has.
#[derive(Default, Deserialize)]
#[serde(default)]
struct State {
    pairs: u64,
    forfeits: u64,
    findings: Option<TexelFindings>,
    generations: Option<Vec<Generation>>,
    values: Vec<f64>,
    trace: Trace,
}

impl Snapshot {
    /// The folder of the tuning that `path` is the output or the folder of.
    pub fn folder_of(path: &Path) -> Option<PathBuf> {
        let is_folder = path.extension().is_some_and(|it| it == "tuning");
        let folder = if is_folder { path.to_owned() } else { folder_beside(path) };
        Stamp::of(&path_in(&folder)).map(|_| folder)
    }

    /// Those of the checkpoint and the output. While they stay, so does the snapshot.
    pub fn stamps(folder: &Path) -> [Option<Stamp>; 2] {
        [Stamp::of(&path_in(folder)), output_beside(folder).map(|it| it.1)]
    }

    /// Whether the output's verdict is that of a test of so many pairs.
    pub fn has_verdict_after(&self, pairs: u64) -> bool {
        self.verdict.as_ref().is_some_and(|it| it.contains(&format!("; {pairs} pairs,")))
    }

    /// Reads the checkpoint in `folder`, and the heading of the output beside it.
    ///
    /// # Errors
    /// The checkpoint is gone, damaged, or of a newer format.
    pub fn read(folder: &Path) -> Result<Self, TuneError> {
        let path = path_in(folder);
        let damaged = |cause: String| TuneError::DamagedCheckpoint { path: path.clone(), cause };
        let saved = Stamp::of(&path).ok_or_else(|| damaged("it is gone".to_owned()))?.modified;
        let file =
            File::open(&path).map_err(|source| TuneError::Read { path: path.clone(), source })?;
        let Stored::<Settings, State> { format_version: version, manifest: settings, state } =
            serde_json::from_reader(BufReader::new(file.take(MAX_CHECKPOINT_BYTES)))
                .map_err(|error| damaged(error.to_string()))?;
        if version > FORMAT_VERSION {
            return Err(RunError::NewerFormat { path, version }.into());
        }
        let (findings, progress) = state.findings(&settings);
        let State { mut values, trace, .. } = state;
        // A model's checkpoint has no values, only its guess at each fit.
        if let Some(last) = trace.points.last().filter(|_| values.is_empty()) {
            values.clone_from(&last.values);
        }
        let tunables = settings.tunables().filter(|it| trace.continues(&trace, it.len()));
        let tunables =
            tunables.ok_or_else(|| damaged("its state does not fit its settings".into()))?;
        // An output stays in place while its tuning is extended.
        let is_current = |stamp: &Stamp| match progress {
            (done, Some(planned), _) => done >= planned,
            _ => stamp.modified >= saved,
        };
        let out = output_beside(folder).filter(|it| is_current(&it.1)).map(|it| it.0);
        let variant: String = settings.get("variant").unwrap_or_default();
        let tuned = Tuned {
            variant: variant.parse().unwrap_or_default(),
            seed: settings.get("seed").unwrap_or_default(),
            openings: settings.get("openings").unwrap_or_default(),
            repeatable: !settings.start.limits.is_timed(),
            status: if out.is_some() { Status::Finished } else { Status::Paused },
            findings,
            weights: tunables.iter().zip(values).map(|(it, value)| Change::of(it, value)).collect(),
            out,
            player: None,
            is_classical: false,
            against_default: None,
            trace_file: folder.join("trace.csv"),
            trace,
            gate: None,
        };
        let verdict = tuned.out.as_deref().and_then(verdict_in);
        Ok(Self { variant, tuned, progress, verdict, saved })
    }
}

impl State {
    fn findings(&self, settings: &Settings) -> (Findings, (u64, Option<u64>, &'static str)) {
        if let Some(fit) = self.findings.clone() {
            let progress = (fit.rounds, Some(fit.planned_rounds), "round");
            return (Findings::Texel(fit), progress);
        }
        if let Some(generations) = self.generations.clone() {
            let tested = generations.iter().filter(|it| it.promoted.is_some()).count() as u64;
            let training = NnueFindings { generations, result_generation: None };
            return (Findings::Nnue(training), (tested, None, "generation"));
        }
        let (pairs, forfeits, planned) = (self.pairs, self.forfeits, settings.get("pairs"));
        let (planned_pairs, batch) = (planned.unwrap_or(0), settings.get("batch").unwrap_or(1));
        let walk = BatchFindings { pairs, reused_pairs: 0, planned_pairs, batch, forfeits };
        let is_bayes = settings.get::<String>("method").is_some_and(|it| it == "bayes");
        let findings = if is_bayes { Findings::Bayes(walk) } else { Findings::Spsa(walk) };
        (findings, (pairs, planned, "pair"))
    }
}

fn output_beside(folder: &Path) -> Option<(PathBuf, Stamp)> {
    let names = [folder.with_extension("toml"), folder.with_extension("")];
    names.into_iter().find_map(|path| Stamp::of(&path).map(|stamp| (path, stamp)))
}

fn verdict_in(output: &Path) -> Option<String> {
    let mut lines = BufReader::new(File::open(output).ok()?.take(HEADING_BYTES)).lines();
    lines.next()?.ok()?.strip_prefix("# Tuned by kingrace")?;
    Some(lines.next()?.ok()?.strip_prefix("# Verdict: ")?.to_owned())
}
