//! Joins shards into the file that one run would have written.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::file::GamesFile;
use super::ledger::Ledger;
use super::recorded::RecordedPairs;
use super::{Observer, RunEnd, RunOutcome, native};
use crate::games::GameRecord;
use crate::{Manifest, MergeError, PlayerSpec, RunError, RunFiles, Session, Shard, Stop};

/// Games files that belong to one run.
pub struct Merge {
    inputs: Vec<Input>,
    whole: Manifest,
}

struct Input {
    path: PathBuf,
    manifest: Manifest,
}

impl Merge {
    /// Reads the manifests of `paths`, in any order, and checks that they are of one run.
    ///
    /// # Errors
    /// There is no file, one has no manifest, or two are of different runs.
    pub fn of(paths: &[PathBuf]) -> Result<Self, RunError> {
        Self::of_inputs(paths.iter().map(|path| Input::at(path)).collect::<Result<_, _>>()?)
    }

    /// The same for shards that other builds of the run's outside engines played. `players` are
    /// the run's, in order, as they start here, and the merged run is theirs.
    ///
    /// # Errors
    /// As for [`Self::of`], or the players differ from a shard's in more than their programs, or
    /// play a stored pair otherwise.
    pub fn of_builds(
        paths: &[PathBuf],
        players: &[PlayerSpec],
        stop: &Stop,
    ) -> Result<Self, RunError> {
        let adopted = |path: &PathBuf| {
            let input = Input::at(path)?;
            let manifest = native::adopted(path, &input.manifest, players, stop)?;
            Ok(Input { manifest, ..input })
        };
        Self::of_inputs(paths.iter().map(adopted).collect::<Result<_, RunError>>()?)
    }

    fn of_inputs(mut inputs: Vec<Input>) -> Result<Self, RunError> {
        inputs.sort_by_key(|input| input.manifest.share().number());
        let first = inputs.first().ok_or(MergeError::NoFiles)?;
        let mut whole = first.manifest.for_shard(None);
        for input in &inputs {
            let differences = whole.differences("in the first", &input.manifest, "in the second");
            if !differences.is_empty() {
                let (first, second) = (first.path.clone(), input.path.clone());
                return Err(MergeError::Foreign { first, second, differences }.into());
            }
            whole.rounds = whole.rounds.max(input.manifest.rounds);
            whole.learn_from(&input.manifest);
            whole.one_start |= input.manifest.one_start;
            whole.reuse_openings |= input.manifest.reuse_openings;
        }
        Ok(Self { inputs, whole })
    }

    /// The manifest of the merged run.
    pub fn manifest(&self) -> &Manifest {
        &self.whole
    }

    /// Writes the run to the session's file, up to a test's verdict, with any notes. A file that
    /// holds the start of the same run is continued.
    ///
    /// # Errors
    /// A pair is in no file or differs between two, the output holds another run, or the disk fails.
    pub fn write(
        &self,
        session: &Session,
        observer: &mut dyn Observer,
    ) -> Result<RunOutcome, RunError> {
        let output = fs::canonicalize(&session.output.path).ok();
        let is_output = |input: &Input| fs::canonicalize(&input.path).ok() == output;
        if output.is_some() && self.inputs.iter().any(is_output) {
            return Err(MergeError::OutputIsInput { path: session.output.path.clone() }.into());
        }
        let has_notes = self.inputs.iter().any(|input| RunFiles::of(&input.path).notes.exists());
        let session = &mut session.clone();
        session.output.notes |= has_notes;
        let mut ledger = Ledger::new(&self.whole, &session.scheduling, observer);
        match self.dry_run(session).and_then(|()| self.copy(session, &mut ledger)) {
            Ok(()) | Err(RunError::Interrupted) => Ok(ledger.close(RunEnd::Interrupted)),
            Err(error) => Err(error),
        }
    }

    /// Goes through all the games first, so that a gap or a conflict leaves no file behind.
    fn dry_run(&self, session: &Session) -> Result<(), RunError> {
        let mut union = Union::new(self, &session.scheduling.stop)?;
        let mut nobody = ();
        let mut ledger = Ledger::new(&self.whole, &session.scheduling, &mut nobody);
        while ledger.end().is_none() {
            ledger.count(&union.take(ledger.pairs())?.0);
        }
        Ok(())
    }

    fn copy(&self, session: &Session, ledger: &mut Ledger<'_>) -> Result<(), RunError> {
        let mut union = Union::new(self, &session.scheduling.stop)?;
        let mut whole = self.whole.clone();
        let file = GamesFile::open(&session.output, &mut whole)?;
        ledger.begin()?;
        let agrees = |index: u64, held: &[GameRecord]| match union.take(index)? {
            (records, _) if records == held => Ok(true),
            (_, source) => Err(conflict(index, &session.output.path, source)),
        };
        let Some(mut appender) = file.resume(&whole, ledger, &session.scheduling.stop, agrees)?
        else {
            return Ok(());
        };
        while ledger.end().is_none() {
            let (records, _) = union.take(ledger.pairs())?;
            appender.append(&records)?;
            ledger.enter(&records, &[])?;
        }
        appender.sync()
    }

    /// Says which file should have held the pair at `index`.
    fn gap(&self, index: u64) -> MergeError {
        let (pair, pairs) = (index + 1, self.whole.planned_pairs());
        let owns =
            |input: &&Input| input.manifest.share().owner_of(index) == input.manifest.share();
        if let Some(Input { path, manifest }) = self.inputs.iter().find(owns) {
            let (path, shard) = (path.clone(), manifest.share());
            return MergeError::Unfinished { pair, pairs, path, shard };
        }
        let split = self.inputs[0].manifest.share();
        let is_given = |shard: &Shard| self.inputs.iter().any(|it| it.manifest.share() == *shard);
        let shards = (0..pairs.min(split.count().into())).map(|index| split.owner_of(index));
        let missing = shards.filter(|shard| !is_given(shard)).map(|shard| shard.to_string());
        MergeError::MissingShards { pair, shards: missing.collect::<Vec<_>>().join(", ") }
    }
}

impl Input {
    fn at(path: &Path) -> Result<Self, RunError> {
        if !fs::metadata(path).map_err(RunError::reading(path))?.is_file() {
            return Err(RunError::NotAFile { path: path.to_owned() });
        }
        let RunFiles { games, manifest, .. } = RunFiles::of(path);
        let missing = MergeError::NoManifest { path: games, manifest };
        Ok(Self { path: path.to_owned(), manifest: Manifest::beside(path)?.ok_or(missing)? })
    }
}

/// The sorted union of the inputs. It holds one pair of each.
struct Union<'a> {
    merge: &'a Merge,
    stop: &'a Stop,
    readers: Vec<RecordedPairs<'a, File>>,
    /// The index of each reader's next pair, and the reader's place.
    due: BinaryHeap<Reverse<(u64, usize)>>,
}

impl<'a> Union<'a> {
    fn new(merge: &'a Merge, stop: &'a Stop) -> Result<Self, RunError> {
        let open =
            |input: &'a Input| RecordedPairs::open(&input.path, &input.manifest)?.with_notes(true);
        let readers = merge.inputs.iter().map(open).collect::<Result<Vec<_>, _>>()?;
        let due = readers.iter().enumerate().map(|(place, it)| Reverse((it.next_index(), place)));
        Ok(Self { merge, stop, due: due.collect(), readers })
    }

    /// The pair at `index`, which follows the last one taken, and a file that holds it.
    fn take(&mut self, index: u64) -> Result<(Vec<GameRecord>, &'a Path), RunError> {
        if self.stop.is_requested() {
            return Err(RunError::Interrupted);
        }
        let mut found: Option<(Vec<GameRecord>, &Path)> = None;
        while let Some(&Reverse((due, place))) = self.due.peek()
            && due == index
        {
            self.due.pop();
            let Some(records) = self.readers[place].next_pair()? else { continue };
            self.due.push(Reverse((self.readers[place].next_index(), place)));
            let path = &self.merge.inputs[place].path;
            match &found {
                Some((earlier, source)) if *earlier != records => {
                    return Err(conflict(index, source, path));
                }
                Some((earlier, _)) if !earlier[0].notes.is_empty() => {}
                _ => found = Some((records, path)),
            }
        }
        found.ok_or_else(|| self.merge.gap(index).into())
    }
}

fn conflict(index: u64, first: &Path, second: &Path) -> RunError {
    let (first, second) = (first.to_owned(), second.to_owned());
    MergeError::Conflict { pair: index + 1, first, second }.into()
}
