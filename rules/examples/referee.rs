//! Referees a game of Racing Kings, and prints it as PGN. It needs no crate but the rules.

use std::error::Error;

use kingrace_rules::pgn::PgnExport;
use kingrace_rules::{Game, MoveError, Outcome, Variant};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(Variant::RacingKings);
    assert_eq!(game.parse_move("Nc3"), Err(MoveError::GivesCheck));
    for text in "Kh3 Ka3 Kh4 Ka4 Kh5 Ka5 Kh6 Ka6 Kh7 Ka7 Kh8 Ka8".split(' ') {
        game.play(game.parse_move(text)?)?;
    }
    assert_eq!(game.outcome().map(Outcome::termination), Some("both-goal"));
    print!("{}", PgnExport::new(&game));
    Ok(())
}
