//! The frozen players must play for ever as they did when their figures were measured.

use kingrace_engine::{Bot, Level, Stream, reference_score};
use kingrace_rules::{Game, Variant};

/// One game a line: variant, White, Black, seed, the reference's score after six plies, and moves.
const PINNED: &str = include_str!("frozen-games.txt");

fn play(variant: Variant, players: [Bot; 2], seed: u64) -> String {
    let mut stream = Stream::new(seed, "frozen", 0);
    let mut game = Game::new(variant);
    let mut line = format!("{variant} {} {} {seed}", players[0], players[1]);
    let mut mover = Bot::Random;
    while let Some(mv) = mover.choose(&game, &mut stream) {
        game.play(mv).unwrap();
        if game.moves().len() == 6 {
            line += &format!(" {}", reference_score(&game).unwrap_or_default());
        }
        if game.moves().len() >= 6 {
            mover = players[game.side_to_move() as usize];
        }
    }
    game.moves().iter().fold(line, |line, mv| format!("{line} {mv}"))
}

#[test]
fn every_frozen_player_repeats_its_pinned_games() {
    let ladder: Vec<Bot> =
        [Bot::Random, Bot::Racer].into_iter().chain(Level::ALL.map(Bot::Level)).collect();
    let mut played = Vec::new();
    for variant in [Variant::RacingKings, Variant::Drawless] {
        for (rung, &bot) in ladder.iter().enumerate() {
            let below = ladder[rung.saturating_sub(1)];
            for (players, seed) in [[bot, below], [below, bot], [bot, bot]].into_iter().zip(1..) {
                played.push(play(variant, players, seed));
            }
        }
    }
    assert_pinned(&played, PINNED);
}

#[test]
fn the_levels_of_other_variants_repeat_their_pinned_games() {
    let mut played = Vec::new();
    let names = ["chess", "antichess", "breakthrough", "crazyhouse", "3check", "atomic", "gardner"];
    for (variant, seed) in names.into_iter().map(|name| name.parse().unwrap()).zip(1..) {
        for levels in [[0, 2], [3, 1], [4, 3]] {
            played.push(play(variant, levels.map(|at| Bot::Level(Level::ALL[at])), seed));
        }
    }
    assert_pinned(&played, include_str!("frozen-general-games.txt"));
}

fn assert_pinned(played: &[String], pinned: &str) {
    assert_eq!(played.len(), pinned.lines().count());
    for (game, pinned) in played.iter().zip(pinned.lines()) {
        assert_eq!(game, pinned, "undo the change: published figures rest on these moves");
    }
}
