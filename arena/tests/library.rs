//! The arena as the tuner uses it: batches in memory, and runs that pause.

use std::time::Instant;

use kingrace_arena::{
    Format, MoveLimits, PairJob, PlayerSpec, Rules, Run, RunEnd, RunError, Session, Stop, Workers,
};
use kingrace_engine::{Bot, Move, Variant, Weights};
use kingrace_openings::Openings;

const VARIANT: Variant = Variant::RacingKings;

fn openings() -> Openings {
    Openings::generated(VARIANT, 6).unwrap()
}

fn engine(nodes: u64) -> PlayerSpec {
    PlayerSpec::engine(Weights::defaults(VARIANT).unwrap(), MoveLimits::nodes(nodes))
}

/// Jobs whose players change from one to the next.
fn jobs() -> Vec<PairJob> {
    let mut draw = openings().draw(1);
    let job = |index| PairJob {
        index,
        start: draw.get(index).unwrap().game,
        players: [engine(100 + 100 * (index % 3)), PlayerSpec::bot(Bot::Racer)],
    };
    (0..9).map(job).collect()
}

fn moves(workers: &mut Workers, jobs: &[PairJob]) -> Vec<Vec<Move>> {
    let pairs = workers.play_pairs(&Rules::new(VARIANT), 1, jobs, &Stop::new()).unwrap();
    pairs.iter().flatten().map(|played| played.game.moves().to_vec()).collect()
}

#[test]
fn a_pair_does_not_depend_on_its_worker_or_on_what_that_played_before() {
    let jobs = jobs();
    let each_alone = jobs.chunks(1).flat_map(|job| moves(&mut Workers::new(1).unwrap(), job));
    let each_alone: Vec<_> = each_alone.collect();
    let mut workers = Workers::new(3).unwrap();
    assert_eq!(moves(&mut workers, &jobs), each_alone);
    assert_eq!(moves(&mut workers, &jobs), each_alone);
}

#[test]
fn an_engine_against_itself_repeats_its_game() {
    let job = PairJob { players: [engine(200), engine(200)], ..jobs().remove(0) };
    let mut workers = Workers::new(2).unwrap();
    let pair = workers.play_pairs(&Rules::new(VARIANT), 1, &[job], &Stop::new()).unwrap().remove(0);
    assert_eq!(pair[0].game.moves(), pair[1].game.moves());
    assert_eq!(pair[0].ending, pair[1].ending);
}

#[test]
fn a_stopped_batch_gives_no_games() {
    let stop = Stop::new();
    stop.request();
    let played = Workers::new(2).unwrap().play_games(&Rules::new(VARIANT), 1, &jobs(), &stop);
    assert!(matches!(played, Err(RunError::Interrupted)));
}

#[test]
fn sittings_past_their_deadline_still_add_up_to_the_whole_run() {
    let folder = tempfile::tempdir().unwrap();
    let players = vec![PlayerSpec::bot(Bot::Racer), PlayerSpec::bot(Bot::Random)];
    let run = Run::new(Format::Match, players, Rules::new(VARIANT), openings(), 300);
    let whole = Session::new(folder.path().join("whole.csv"));
    assert_eq!(run.play(&whole, &mut ()).unwrap().end, RunEnd::Complete);

    let mut late = Session::new(folder.path().join("paused.csv"));
    (late.threads, late.deadline) = (1, Some(Instant::now()));
    let sittings = std::iter::repeat_with(|| run.play(&late, &mut ()).unwrap().end).take(301);
    let pauses = sittings.take_while(|&end| end == RunEnd::Paused).count();
    assert!((1..300).contains(&pauses), "{pauses}");
    assert!(std::fs::read(late.path).unwrap() == std::fs::read(whole.path).unwrap());
}
