//! Moves drawn at a temperature, against the softmax of their known scores.

use kingrace_engine::{FEATURE_UNIT, Score, Stream, Temperature, Untimed, Weights, quiet_features};
use kingrace_rules::{Game, Move, Variant};

use crate::search::{engine, to_depth};

const TEMPERATURE: Temperature = Temperature { centipawns: 150 };
const DRAWS: u64 = 6000;

/// Nothing can be taken, so at depth 1 a move's score is the sum of the weights after it.
fn scored_moves() -> (Game, Vec<(Move, Score)>) {
    let game = Game::from_fen(Variant::RacingKings, "8/8/8/8/8/8/1k4K1/8 w - - 0 1").unwrap();
    let weights = Weights::defaults(game.variant()).unwrap();
    let scored = |&mv: &Move| {
        let mut after = game.clone();
        after.play(mv).unwrap();
        let term =
            |(index, times): (u16, i16)| weights.values()[usize::from(index)] * i32::from(times);
        (
            mv,
            Score::Centipawns(
                quiet_features(&after).unwrap().into_iter().map(term).sum::<i32>()
                    / i32::from(FEATURE_UNIT),
            ),
        )
    };
    let moves = game.legal_moves().iter().map(scored).collect();
    (game, moves)
}

fn assert_softmax(moves: &[(Move, Score)], mut draw: impl FnMut(&mut Stream) -> (Move, Score)) {
    let mut counts = [0.0; 8];
    for index in 0..DRAWS {
        let drawn = draw(&mut Stream::new(14, "softmax", index));
        counts[moves.iter().position(|&known| known == drawn).unwrap()] += 1.0;
    }
    let weight = |(_, score): &(Move, Score)| match score {
        Score::Centipawns(score) => (f64::from(*score) / f64::from(TEMPERATURE.centipawns)).exp(),
        _ => unreachable!(),
    };
    let total: f64 = moves.iter().map(weight).sum();
    let expected = moves.iter().map(|it| DRAWS as f64 * weight(it) / total);
    let chi_squared: f64 = expected.zip(counts).map(|(due, seen)| (seen - due).powi(2) / due).sum();
    // The 99th percentile at 7 degrees of freedom.
    assert!(chi_squared < 18.48, "{chi_squared}: {counts:?} for {moves:?}");
    println!("chi-squared {chi_squared:.2}");
}

#[test]
fn the_search_draws_its_move_from_the_softmax_of_the_root_scores() {
    let ((game, moves), mut engine) = (scored_moves(), engine(Variant::RacingKings));
    assert_softmax(&moves, |stream| {
        let found =
            engine.sample(&game, &to_depth(1), (TEMPERATURE, stream), &mut Untimed).unwrap();
        (found.best, found.score)
    });
}

#[test]
fn known_lines_are_drawn_from_the_same_softmax() {
    let (_, moves) = scored_moves();
    assert_softmax(&moves, |stream| TEMPERATURE.draw(&moves, stream).unwrap());
}

#[test]
fn no_temperature_throws_away_a_forced_win() {
    let game = Game::from_fen(Variant::RacingKings, "8/8/7K/8/k7/8/8/8 w - - 0 1").unwrap();
    let (mut engine, hot) = (engine(Variant::RacingKings), Temperature { centipawns: 1000 });
    for index in 0..100 {
        let stream = &mut Stream::new(14, "hot", index);
        let found = engine.sample(&game, &to_depth(5), (hot, stream), &mut Untimed).unwrap();
        assert_eq!(found.score, Score::WinIn(3));
    }
}
