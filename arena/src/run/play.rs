//! Starts or continues a run: reuses what the file holds, and plays what is missing.

use std::time::Instant;

use kingrace_openings::Draw;

use super::file::{Appender, GamesFile};
use super::ledger::{Ledger, TICK};
use super::plan::Plan;
use super::reuse::{self, Reusable};
use super::scheduler::{Job, Scheduler};
use super::window::Window;
use super::{Observer, Run, RunEnd, RunOutcome, vouch};
use crate::games::GameRecord;
use crate::referee::PlayedGame;
use crate::workers::{GameKey, Worker, Workers};
use crate::{Format, Manifest, Output, PlayerSpec, RunError, Scheduling, Stop};

/// How many pairs each thread may get ahead of the file: enough to play on behind a long game,
/// and all that a kill can cost.
const WINDOW_PER_THREAD: usize = 64;

#[derive(Default)]
struct Played {
    records: Vec<GameRecord>,
    games: Vec<PlayedGame>,
}

type Jobs<'a> = Box<dyn Iterator<Item = Result<Job, RunError>> + Send + 'a>;
type Results<'a> = Window<Jobs<'a>, Result<Played, RunError>>;

pub(super) fn play(
    run: &Run,
    mut manifest: Manifest,
    workers: &Workers,
    openings: &mut Draw,
    output: Option<&Output>,
    scheduling: &Scheduling,
    observer: &mut dyn Observer,
) -> Result<RunOutcome, RunError> {
    let (stop, threads) = (&scheduling.stop, workers.threads());
    check_memory(run, threads)?;
    let probed = output.map_or(Ok(()), |_| vouch::probe(run, &mut manifest, stop));
    let tried = probed.and_then(|()| workers.try_out(&run.players, &run.rules, stop));
    if stop.is_requested() {
        return Ok(Ledger::new(&manifest, scheduling, observer).close(RunEnd::Interrupted));
    }
    tried?;

    let (mut file, mut earlier) = (None, Vec::new());
    if let Some(output) = output {
        let output = vouch::fitting_output(run, &manifest, output, stop, observer)?;
        reuse::make_room(&manifest, &output, observer)?;
        file = Some(GamesFile::open(&output, &mut manifest)?);
        earlier = reuse::earlier_runs(&manifest, &output);
    }
    let (manifest, with_notes) = (&manifest, output.is_none_or(|it| it.notes));
    let mut ledger = Ledger::new(manifest, scheduling, observer);
    ledger.begin()?;
    let mut scheduler = Scheduler::new(openings, manifest);
    let mut appender = None;
    if let Some(file) = file {
        appender = file.resume(manifest, &mut ledger, stop, |_, it| scheduler.has_next(it))?;
        if appender.is_none() {
            return Ok(ledger.close(RunEnd::Interrupted));
        }
    }
    ledger.show_progress();

    let (halt, schedule) = (stop.child(), manifest.schedule());
    let games_per_pair = schedule.games_per_pair as usize;
    let plan = &Plan { run, manifest, schedule };
    let mut reusable: Vec<_> =
        earlier.iter().filter_map(|it| Reusable::open(it, with_notes)).collect();
    let reusing = move |job: Job| {
        let reused = reusable.iter_mut().find_map(|it| it.take(&job, plan));
        Job { reused, ..job }
    };
    let jobs: Jobs = match output {
        Some(_) => Box::new(scheduler.scan(reusing, |reusing, job| Some(job.map(reusing)))),
        // A batch is a few pairs, which the next one waits for, so each game may have a thread.
        None => Box::new(scheduler.flat_map(move |job| singly(job, games_per_pair))),
    };
    let window = Window::new(jobs, WINDOW_PER_THREAD * threads, threads);
    let end = workers.alongside(
        |worker| work(&window, |job| play_job(plan, worker, job, &halt)),
        || {
            let _closing = Closing { window: &window, halt: &halt };
            write_in_order(
                &window,
                games_per_pair,
                with_notes,
                &mut appender,
                &mut ledger,
                scheduling,
            )
        },
    )?;
    appender.iter_mut().try_for_each(Appender::sync)?;
    Ok(ledger.close(end))
}

fn singly(job: Result<Job, RunError>, games: usize) -> Vec<Result<Job, RunError>> {
    match job {
        Ok(job) => (0..games).map(|game| Ok(Job { only: Some(game), ..job.clone() })).collect(),
        error => vec![error],
    }
}

/// Asks for the memory of all hash tables at once, and touches none of it. Taken one by one, they
/// would end in an abort, or in a kill by the system in mid-run.
fn check_memory(run: &Run, threads: usize) -> Result<(), RunError> {
    let copies = threads as u64 * if run.format == Format::SelfPlay { 2 } else { 1 };
    let mebibytes = copies * run.players.iter().map(PlayerSpec::hash_mebibytes).sum::<u64>();
    let mut trial = Vec::<u8>::new();
    let granted = trial.try_reserve_exact(usize::try_from(mebibytes << 20).unwrap_or(usize::MAX));
    // The compiler may otherwise leave out an allocation that nothing uses.
    std::hint::black_box(trial);
    granted.map_err(|_| RunError::NoMemory { mebibytes })
}

/// Stops the workers when the writer is done, however it ends.
struct Closing<'a, 'b> {
    window: &'a Results<'b>,
    halt: &'a Stop,
}

impl Drop for Closing<'_, '_> {
    fn drop(&mut self) {
        self.halt.request();
        self.window.close();
    }
}

fn write_in_order(
    window: &Results,
    games_per_pair: usize,
    with_notes: bool,
    appender: &mut Option<Appender>,
    ledger: &mut Ledger<'_>,
    scheduling: &Scheduling,
) -> Result<RunEnd, RunError> {
    let pairs_at_start = ledger.pairs();
    let mut end = RunEnd::Complete;
    let mut pair = Played::default();
    while let Some(results) = window.take(TICK) {
        for result in results {
            let Played { records, games } = result?;
            pair.records.extend(records);
            pair.games.extend(games);
            if pair.records.len() < games_per_pair {
                continue;
            }
            let Played { mut records, games } = std::mem::take(&mut pair);
            for (record, game) in records.iter_mut().zip(&games).filter(|_| with_notes) {
                record.notes = game.notes.iter().copied().collect();
            }
            appender.iter_mut().try_for_each(|file| file.append(&records))?;
            match games.is_empty() {
                true => ledger.reuse(&records)?,
                false => ledger.enter(&records, &games)?,
            }
            if let Some(end) = ledger.end() {
                return Ok(end);
            }
        }
        ledger.tick();
        // Pairs in hand are finished, and at least one, so that every session gets somewhere.
        let is_late = scheduling.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late && ledger.pairs() > pairs_at_start {
            window.close();
            end = RunEnd::Paused;
        }
    }
    Ok(if scheduling.stop.is_requested() { RunEnd::Interrupted } else { end })
}

fn work(window: &Results, mut play: impl FnMut(Job) -> Result<Played, RunError>) {
    let member = window.join();
    while let Some((ticket, job)) = member.claim() {
        let result = job.and_then(&mut play);
        if matches!(result, Err(RunError::Interrupted)) {
            return;
        }
        let failed = result.is_err();
        member.hand_in(ticket, result);
        if failed {
            return;
        }
    }
}

fn play_job(plan: &Plan, worker: &mut Worker, job: Job, halt: &Stop) -> Result<Played, RunError> {
    let Plan { run, manifest, schedule } = plan;
    if let Some(records) = job.reused {
        return Ok(Played { records, games: Vec::new() });
    }
    let mut pair = Played::default();
    let start = &job.opening.game;
    let start_fen = start.fen();
    let fixtures = schedule.fixtures(job.index).enumerate();
    for (_, fixture) in fixtures.filter(|(game, _)| job.only.is_none_or(|only| only == *game)) {
        let [white, black] = fixture.players.map(|player| &run.players[player]);
        // In self-play each side has its own copy of the player, and so its own hash table.
        let places = if run.format == Format::SelfPlay { [0, 1] } else { fixture.players };
        let index = manifest.rng_index(schedule.round(job.index), fixture);
        let key = GameKey { seed: run.seed, index };
        let seats = [(places[0], white), (places[1], black)];
        let played = worker.play(&run.rules, start, seats, key, halt)?;
        let [white, black] = [white, black].map(|player| player.label().to_owned());
        let record = GameRecord {
            game: Some(fixture.index + 1),
            pair: Some(job.index + 1),
            variant: Some(run.rules.variant),
            opening: Some(job.opening.number),
            start_fen: Some(start_fen.clone()),
            opening_plies: job.opening.plies,
            ending: Some(played.ending),
            plies: Some(played.game.moves().len() as u32),
            moves: Some(played.game.moves().to_vec()),
            ..GameRecord::new(white, black, played.ending.result())
        };
        pair.records.push(record);
        pair.games.push(played);
    }
    Ok(pair)
}
