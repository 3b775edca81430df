//! Plays a study of balance: all of it, one shard, or one task's part on a cluster.

use std::path::{Path, PathBuf};

use kingrace_arena::games::GameRecord;
use kingrace_arena::{Merge, Observer, Run, RunEnd, RunError, Session, Shard, Slurm, Stage};
use kingrace_rules::Variant;

use super::fit::Fitting;
use super::paired::Results;
use super::plan::{Runs, Setup, Start};
use super::profile::ProfileCount;
use super::tree::TreeCount;
use super::{Balance, Fit, Plan, RuleSet, SelfPlay, StartSearch, pilot};
use crate::StudyError;
use crate::measure::{measure, session_of};
use crate::special_moves::SpecialMoves;

/// The folder of the games files, within the study's.
const GAMES: &str = "games";

impl Plan {
    /// Plays what is missing from the folder `session.output.path`, after joining any shards in it.
    pub fn play(
        &self,
        session: &Session,
        observer: &mut dyn Observer,
    ) -> Result<Balance, StudyError> {
        let setups = self.setups(&session.scheduling)?;
        if let Some((_, shard)) = session.slurm.as_ref().and_then(Slurm::assignment) {
            serve(&setups, &shard, session, observer)?;
        }
        forecast(&setups, session, observer)?;
        let mut rules: Vec<RuleSet> = Vec::new();
        for setup in &setups {
            let (fit, weights) = fit(setup, session, observer)?;
            for (start, number) in setup.starts.iter().zip(1..) {
                let runs = setup.runs(start, weights.as_deref())?;
                let mut set = rule_set(setup, start, &runs, session, observer)?;
                (set.fit, set.start_number) =
                    (fit.clone(), (self.starts.len() > 1).then_some(number));
                rules.first().inspect(|base| set.compare_with(base));
                rules.push(set);
            }
        }
        Ok(Balance { seed: self.seed, start: self.starts.first().cloned(), rules })
    }

    /// Makes any fit in full, and plays one share of every run.
    pub fn play_shard(
        &self,
        shard: Shard,
        session: &Session,
        observer: &mut dyn Observer,
    ) -> Result<(), StudyError> {
        let setups = self.setups(&session.scheduling)?;
        forecast(&setups, session, observer)?;
        // Other shards may be playing with the stored fit.
        let mut shared = session.clone();
        shared.output.overwrite = false;
        for setup in &setups {
            let (_, weights) = fit(setup, &shared, observer)?;
            for (mut run, is_strongest) in setup.all_runs(weights.as_deref())? {
                run.shard = Some(shard);
                let session = session_of(&run, &games_folder(session, is_strongest))?;
                measure(&run, &session, &title(&run), observer, |_| ())?;
            }
        }
        Ok(())
    }
}

fn forecast(
    setups: &[Setup],
    session: &Session,
    observer: &mut dyn Observer,
) -> Result<(), StudyError> {
    let mut runs = Vec::new();
    for setup in setups {
        runs.extend(setup.fitting.as_ref().and_then(Fitting::like));
        runs.extend(setup.all_runs(None)?.into_iter().map(|(run, _)| run));
    }
    observer.notice(&pilot::forecast(&runs, &session.scheduling)?);
    Ok(())
}

/// The variant's fit, and the file of the weights that its engines are to play with.
fn fit(
    setup: &Setup,
    study: &Session,
    observer: &mut dyn Observer,
) -> Result<(Option<Fit>, Option<PathBuf>), StudyError> {
    let Some(fitting) = &setup.fitting else { return Ok((None, None)) };
    let fit = fitting.play(study, observer)?;
    let weights = fit.is_used().then(|| study.output.path.join(&fitting.weights_file));
    Ok((Some(fit), weights))
}

/// Inside a task of a Slurm array: plays the `shard` of the one run that it lies beside.
fn serve(
    setups: &[Setup],
    shard: &Path,
    study: &Session,
    observer: &mut dyn Observer,
) -> Result<(), StudyError> {
    // The command that submitted the task has thrown away what was to go.
    let mut study = study.clone();
    study.output.overwrite = false;
    for setup in setups {
        if let Some(fitting) = setup.fitting.as_ref().filter(|it| it.owns(shard)) {
            fitting.play(&study, observer)?;
        }
        // A run's name shows whether it has the fitted weights, so the gate need not be read.
        let fitted = setup.fitting.as_ref().map(|it| study.output.path.join(&it.weights_file));
        for weights in [None, fitted.as_deref().filter(|it| it.exists())] {
            for (run, is_strongest) in setup.all_runs(weights)? {
                let session = session_of(&run, &games_folder(&study, is_strongest))?;
                if shard.parent().and_then(Path::file_stem) == session.output.path.file_name() {
                    run.play(&session, observer)?;
                }
            }
        }
    }
    Err(StudyError::Setting(format!("{shard:?} is a shard of no run of this study")))
}

/// The session of the folder of games. The `strongest` player's scores are kept, for its comebacks.
fn games_folder(study: &Session, strongest: bool) -> Session {
    let mut session = study.clone();
    session.output.path.push(GAMES);
    session.output.notes |= strongest;
    session
}

fn title(run: &Run) -> String {
    format!("{} {}", run.rules.variant, run.players[0].label())
}

fn rule_set(
    setup: &Setup,
    start: &Start,
    runs: &Runs,
    study: &Session,
    observer: &mut dyn Observer,
) -> Result<RuleSet, StudyError> {
    let (variant, games) = (setup.rules.variant, &games_folder(study, false));
    let mut players = Vec::new();
    for run in &runs.weaker {
        players.push(self_play(run, games, observer, |_| ())?);
    }
    let (mut tree, mut profile) = (TreeCount::default(), ProfileCount::new(variant));
    let strongest = self_play(&runs.strongest, &games_folder(study, true), observer, |record| {
        tree.add(record);
        profile.add(record);
    })?;
    let mut temperatures = Vec::new();
    for run in &runs.temperatures {
        let mut other = self_play(run, games, observer, |_| ())?;
        other.compare_with(&strongest, 1);
        temperatures.push(other);
    }
    players.push(strongest);
    let count = players.len();
    players.iter_mut().for_each(|run| run.find_favoured(count));

    observer.stage(Stage { title: "searching the start", unit: "plies", done: 0, total: 0 });
    let search = |game| StartSearch::of(game, setup.sizes.nodes, &study.scheduling.stop);
    Ok(RuleSet {
        variant,
        start: start.fen.clone(),
        start_number: None,
        fit: None,
        players,
        temperatures,
        search: start.game.as_ref().map(search).transpose()?.flatten(),
        tree: start.game.as_ref().map(|game| tree.finish(game)).unwrap_or_default(),
        profile: profile.finish(runs.strongest.seed),
        decisive_difference: None,
    })
}

fn self_play(
    run: &Run,
    games: &Session,
    observer: &mut dyn Observer,
    mut each: impl FnMut(&GameRecord),
) -> Result<SelfPlay, StudyError> {
    let session = session_of(run, games)?;
    let shards = shards_of(&session.output.path);
    if !shards.is_empty()
        && !session.output.overwrite
        && Merge::of(&shards)?.write(&session, &mut ())?.end != RunEnd::Complete
    {
        return Err(RunError::Interrupted.into());
    }
    let mut special_moves =
        (run.rules.variant.usual() == Variant::Drawless).then(SpecialMoves::default);
    let mut results = Results::default();
    let summary = measure(run, &session, &title(run), observer, |record| {
        each(record);
        results.add(record);
        if let Some(special_moves) = &mut special_moves {
            special_moves.add(record);
        }
    })?;
    Ok(SelfPlay {
        player: run.players[0].label().to_owned(),
        games_file: Path::new(GAMES).join(session.output.path.file_name().unwrap_or_default()),
        summary,
        special_moves,
        difference: None,
        tells_change: false,
        favoured: None,
        results,
    })
}

/// The files `NAME-1of3.csv` and so on beside `NAME.csv`.
fn shards_of(whole: &Path) -> Vec<PathBuf> {
    let start = format!("{}-", whole.file_stem().unwrap_or_default().display());
    let is_shard = |name: &str| name.starts_with(&start) && name.ends_with(".csv");
    let folder = whole.parent().and_then(|folder| folder.read_dir().ok());
    let entries = folder.into_iter().flatten().flatten();
    entries.filter(|it| it.file_name().to_str().is_some_and(is_shard)).map(|it| it.path()).collect()
}
