//! Referees a game of Racing Kings, and prints it as PGN. It needs no crate but the rules.

use std::error::Error;

use kingrace_rules::pgn::PgnExport;
use kingrace_rules::{Game, MoveError, Outcome, Variant};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::from_fen(Variant::RacingKings, "8/8/k6K/8/8/8/8/6R1 w - - 0 1")?;
    assert_eq!(game.parse_move("Ra1"), Err(MoveError::GivesCheck));
    for text in "Kh7 Ka7 Kh8 Ka8".split(' ') {
        game.play(game.parse_move(text)?)?;
    }
    assert_eq!(game.outcome().map(Outcome::termination), Some("both-goal"));
    print!("{}", PgnExport::new(&game));
    Ok(())
}
