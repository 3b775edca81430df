//! Simulated matches, in which each engine's weakness is known.

use kingrace_arena::games::{GameResult, MoveNote};
use kingrace_engine::{Score, Stream};

use super::*;

const CLOCK: &str = "2+0.02";

#[derive(Clone, Copy)]
struct Engine {
    nodes_a_second: f64,
    /// The share of the time left that it gives a move.
    share: f64,
    most_depth: u32,
}

const SOUND: Engine = Engine { nodes_a_second: 1e6, share: 0.05, most_depth: 99 };

/// Both games of an opening share its pace, and each engine has its own luck with that opening, so
/// that games are far from independent.
fn explained(engines: [Engine; 2], pairs: u64, seed: u64) -> Explanation {
    let mut stream = Stream::new(seed, "explain", 0);
    let mut around_one = |spread: f64| libm::exp(spread * (stream.unit() + stream.unit() - 1.0));
    let (mut explainer, labels) = (Explainer::default(), ["new", "old"]);
    for pair in 1..=pairs {
        let (pace, luck) = (around_one(0.5), [around_one(0.15), around_one(0.15)]);
        for white in 0..2 {
            let result = if around_one(1.0) > 1.0 { "1-0" } else { "0-1" };
            let mut row = GameRecord::new(
                labels[white].into(),
                labels[1 - white].into(),
                GameResult::from_text(result).unwrap(),
            );
            row.pair = Some(pair);
            row.limits.iter_mut().for_each(|it| it.time_control = CLOCK.parse().ok());
            let mut left = [2.02; 2];
            let note = |ply: usize| {
                let (player, mut note) = ((white + ply) % 2, MoveNote::default());
                let speed = engines[player].nodes_a_second * pace * luck[player] * around_one(0.3);
                let wanted = left[player] * engines[player].share * around_one(0.6) * speed;
                let nodes = wanted.min(libm::exp2(engines[player].most_depth.into()));
                left[player] += 0.02 - nodes / speed;
                (note.nodes, note.depth) =
                    (Some(nodes as u64), Some(libm::log2(nodes).round() as u32));
                (note.score, note.time) =
                    (Some(Score::Centipawns(0)), std::time::Duration::from_secs_f64(nodes / speed));
                note
            };
            row.notes = (0..60).map(note).collect();
            explainer.add(&row, &RunFacts::default(), None);
        }
    }
    explainer.finish()
}

#[test]
fn each_weakness_is_named_whichever_player_has_it() {
    for (weak, cause) in [
        (Engine { nodes_a_second: 0.67e6, ..SOUND }, Cause::Speed),
        (Engine { most_depth: 8, ..SOUND }, Cause::Depth),
        (Engine { share: 0.01, ..SOUND }, Cause::LeavesClockUnused),
        (Engine { share: 0.4, ..SOUND }, Cause::RunsClockDown),
    ] {
        assert_eq!(explained([weak, SOUND], 30, 1).cause, Some((cause, 0)));
        assert_eq!(explained([SOUND, weak], 30, 2).cause, Some((cause, 1)));
    }
}

#[test]
fn between_equals_the_intervals_cover_and_a_cause_is_rare() {
    for pairs in [6, 30] {
        let (mut covered, mut named) = ([0; 5], 0);
        for seed in 0..300 {
            let found = explained([SOUND; 2], pairs, seed);
            named += u32::from(found.cause.is_some());
            for (count, it) in covered.iter_mut().zip(&found.thinking.comparisons) {
                *count += u32::from(it.difference().unwrap().contains(0.0));
            }
        }
        println!("{pairs} pairs: covered {covered:?} of 300, and a cause named in {named}");
        // 95% of 300 is 285, with a standard deviation of 3.8.
        assert!(covered.iter().all(|&count| count >= 274) && named <= 9);
    }
}

#[test]
fn speed_is_no_cause_where_both_search_the_same_nodes_with_or_without_a_clock() {
    for clock in [None, CLOCK.parse().ok()] {
        let mut explainer = Explainer::default();
        for (pair, white) in (1..=20).flat_map(|pair| [(pair, 0), (pair, 1)]) {
            let [first, second] = [white, 1 - white].map(|player| ["slow", "fast"][player].into());
            let mut row = GameRecord::new(first, second, GameResult::Draw);
            row.pair = Some(pair);
            row.limits.iter_mut().for_each(|it| (it.nodes, it.time_control) = (Some(1000), clock));
            let note = |ply: usize| {
                let mut note = MoveNote::default();
                note.nodes = Some(1000);
                note.time = std::time::Duration::from_micros([900, 300][(white + ply) % 2] + pair);
                note
            };
            row.notes = (0..60).map(note).collect();
            explainer.add(&row, &RunFacts::default(), None);
        }
        assert_eq!(explainer.finish().cause, None);
    }
}
