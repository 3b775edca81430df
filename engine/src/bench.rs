//! The positions on which the search is timed.

use kingrace_rules::{Game, Variant};

use crate::bots::{Bot, Level};
use crate::stream::Stream;

const POSITIONS: usize = 24;
const PLIES_BETWEEN: usize = 5;
/// After this many moves every position is taken, since a variant's games may all be shorter than that.
const MOST_TURNS: usize = 1000;

/// Undecided positions from all phases of a game. They come from games of a frozen level, so they
/// never change.
pub fn bench_positions(variant: Variant) -> Vec<Game> {
    let mut stream = Stream::new(0, "bench", 0);
    let mut positions = Vec::new();
    let mut game = Game::new(variant);
    for turn in 0.. {
        if positions.len() == POSITIONS {
            break;
        }
        if game.outcome().is_some() {
            game = Game::new(variant);
        }
        if game.moves().len() % PLIES_BETWEEN == PLIES_BETWEEN - 1 || turn >= MOST_TURNS {
            positions.push(game.restarted());
        }
        let mv = Bot::Level(Level::Runner).choose(&game, &mut stream);
        mv.and_then(|mv| game.play(mv).ok()).expect("a level has a legal move in a live game");
    }
    positions
}
