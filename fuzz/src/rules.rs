//! Rules files, and games by the rules that they give.

use kingrace_engine::{Bot, Stream};
use kingrace_rules::{Defined, Game, RulesFile, Variant};

use crate::positions::{every_move_reads_back, pgn_reads_back};

/// Reads `input` as a rules file, and plays a few moves of each variant that it defines.
pub fn rules(input: &[u8]) {
    let Ok(file) = RulesFile::parse("fuzzed.ini", &String::from_utf8_lossy(input)) else { return };
    for name in file.names().take(4) {
        let Some(Ok(defined)) = file.variant(name) else { continue };
        assert!(
            !defined.description().to_string().contains(|it: char| it.is_control() && it != '\n')
        );
        match Defined::stored("again", defined.rules()) {
            Ok(again) => assert_eq!(again.rules(), defined.rules()),
            Err(error) => return assert!(error.problem.contains("in use at once"), "{error}"),
        }
        let (mut game, mut stream) =
            (Game::new(Variant::Defined(defined)), Stream::new(1, "fuzz", input.len() as u64));
        while let Some(chosen) =
            Bot::Random.choose(&game, &mut stream).filter(|_| game.moves().len() < 30)
        {
            game.play(chosen).unwrap();
            every_move_reads_back(&game);
        }
        pgn_reads_back(&game);
    }
}
