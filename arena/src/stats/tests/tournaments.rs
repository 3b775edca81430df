//! The coverage of ratings, in round robins whose pairings share openings that favour a colour.

use kingrace_engine::Stream;

use super::simulations::game;
use crate::stats::*;

const STRENGTHS: [f64; 4] = [0.0, 60.0, 120.0, 250.0];
const TRIALS: u64 = 400;

/// Each opening gives White from -450 to +550 Elo.
fn round_robin(stream: &mut Stream, openings: u32) -> Result<Ratings, NoFit> {
    let mut games = RatingGames::new(STRENGTHS.len());
    for _ in 0..openings {
        let bias = 1000.0 * stream.unit() - 450.0;
        let mut play = |white: usize, black: usize| {
            let score = expected_score(STRENGTHS[white] - STRENGTHS[black] + bias);
            Points::of_game(game(stream, score, 0.3 * score.min(1.0 - score)))
        };
        let pairings = (0..4).flat_map(|second| (0..second).map(move |first| [first, second]));
        games.add_opening(pairings.map(|[a, b]| ([a, b], [play(a, b), play(b, a)])));
    }
    games.fit()
}

#[test]
fn ratings_and_whites_advantage_cover_on_shared_openings() {
    let figures = |ratings: Ratings| -> Vec<Estimate> {
        ratings.players[1..].iter().copied().chain(ratings.white_advantage).collect()
    };
    // Lopsided openings shrink every lead, so the truth is what very many games give.
    let truth = figures(round_robin(&mut Stream::new(1, "truth", 0), 50_000).unwrap());
    for openings in [10, 30, 100] {
        let mut held = [0; 4];
        for trial in 0..TRIALS {
            let fit =
                round_robin(&mut Stream::new(openings.into(), "tournaments", trial), openings);
            for (index, figure) in figures(fit.unwrap()).iter().enumerate() {
                held[index] += u64::from(figure.contains(truth[index].value));
            }
        }
        let ratings = held[..3].iter().sum::<u64>() as f64 / (3 * TRIALS) as f64;
        let advantage = held[3] as f64 / TRIALS as f64;
        println!("{openings} openings: ratings {ratings:.3}, White's advantage {advantage:.3}");
        assert!(ratings >= 0.93 && advantage >= 0.93, "{openings} openings: {held:?}");
    }
}
