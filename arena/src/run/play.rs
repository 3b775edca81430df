//! Starts or continues a run: reuses what the file holds, and plays what is missing.

use std::time::Instant;

use super::deal::{Deal, Dealer};
use super::file::Appender;
use super::ledger::{Ledger, TICK};
use super::schedule::Schedule;
use super::window::Window;
use super::{Format, Manifest, Observer, Run, RunEnd, RunError, RunOutcome, Session, replay};
use crate::games::GameRecord;
use crate::referee::{Abandoned, PlayedGame};
use crate::workers::{Bench, GameKey, Workers};
use crate::{PlayerSpec, Stop};

/// How many pairs each thread may get ahead of the file: enough to play on behind a long game,
/// and all that a kill can cost.
const WINDOW_PER_THREAD: usize = 64;

pub(super) struct PlayedPair {
    pub(super) records: Vec<GameRecord>,
    games: Vec<PlayedGame>,
}

type Results = Window<Dealer, Result<PlayedPair, RunError>>;

pub(super) fn play(
    run: &Run,
    mut manifest: Manifest,
    session: &Session,
    observer: &mut dyn Observer,
) -> Result<RunOutcome, RunError> {
    let workers = Workers::new(session.threads)?;
    check_memory(run, workers.threads())?;
    let tried = workers.try_out(&run.players, &run.rules, &session.stop);
    if session.stop.is_requested() {
        return Ok(Ledger::new(&manifest, session, observer).close(RunEnd::Interrupted));
    }
    tried?;

    let file = replay::open(run, &mut manifest, &mut session.clone(), observer)?;
    let manifest = &manifest;
    let mut ledger = Ledger::new(manifest, session, observer);
    ledger.begin()?;
    let mut dealer = Dealer::new(run, manifest);
    let Some(mut appender) =
        file.resume(manifest, &mut ledger, &session.stop, |_, records| dealer.has_next(records))?
    else {
        return Ok(ledger.close(RunEnd::Interrupted));
    };
    ledger.show_progress();

    let halt = session.stop.child();
    let schedule = manifest.schedule();
    let window = Window::new(dealer, WINDOW_PER_THREAD * workers.threads(), workers.threads());
    let end = workers.alongside(
        |bench| work(run, &schedule, bench, &window, &halt),
        || {
            let _closing = Closing { window: &window, halt: &halt };
            write_in_order(&window, &mut appender, &mut ledger, session)
        },
    )?;
    appender.sync()?;
    Ok(ledger.close(end))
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

/// Sends the workers home when the writer is done, however it ends.
struct Closing<'a> {
    window: &'a Results,
    halt: &'a Stop,
}

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.halt.request();
        self.window.close();
    }
}

fn write_in_order(
    window: &Results,
    appender: &mut Appender,
    ledger: &mut Ledger<'_>,
    session: &Session,
) -> Result<RunEnd, RunError> {
    let pairs_at_start = ledger.pairs();
    let mut end = RunEnd::Complete;
    while let Some(results) = window.take(TICK) {
        for result in results {
            let pair = result?;
            ledger.enter(&pair.records, &pair.games, appender)?;
            if let Some(end) = ledger.end() {
                return Ok(end);
            }
        }
        ledger.tick();
        // Pairs in hand are finished, and at least one, so that every sitting gets somewhere.
        let is_late = session.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late && ledger.pairs() > pairs_at_start {
            window.close();
            end = RunEnd::Paused;
        }
    }
    Ok(if session.stop.is_requested() { RunEnd::Interrupted } else { end })
}

fn work(run: &Run, schedule: &Schedule, bench: &mut Bench, window: &Results, halt: &Stop) {
    let shift = window.shift();
    while let Some((ticket, deal)) = shift.claim() {
        let result = match deal.map(|deal| play_pair(run, schedule, bench, &deal, halt)) {
            Ok(Ok(pair)) => Ok(pair),
            Ok(Err(Abandoned::Stopped)) => return,
            Ok(Err(Abandoned::Broken(error))) => Err(error.into()),
            Err(error) => Err(error),
        };
        let failed = result.is_err();
        shift.hand_in(ticket, result);
        if failed {
            return;
        }
    }
}

pub(super) fn play_pair(
    run: &Run,
    schedule: &Schedule,
    bench: &mut Bench,
    deal: &Deal,
    halt: &Stop,
) -> Result<PlayedPair, Abandoned> {
    let mut pair = PlayedPair { records: Vec::new(), games: Vec::new() };
    let start = &deal.opening.game;
    let start_fen = start.fen();
    for fixture in schedule.fixtures(deal.index) {
        let [white, black] = fixture.players.map(|player| &run.players[player]);
        // In self-play each side has its own copy of the player, and so its own hash table.
        let places = if run.format == Format::SelfPlay { [0, 1] } else { fixture.players };
        let key = GameKey { seed: run.seed, index: fixture.index };
        let seats = [(places[0], white), (places[1], black)];
        let played = bench.play(&run.rules, start, seats, key, halt)?;
        let record = GameRecord {
            game: fixture.index + 1,
            pair: deal.index + 1,
            variant: run.rules.variant,
            white: white.label().to_owned(),
            black: black.label().to_owned(),
            opening: deal.opening.number,
            start_fen: start_fen.clone(),
            opening_plies: deal.opening.plies,
            ending: played.ending,
            moves: played.game.moves().to_vec(),
        };
        pair.records.push(record);
        pair.games.push(played);
    }
    Ok(pair)
}
