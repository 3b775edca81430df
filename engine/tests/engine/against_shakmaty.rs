//! Racing Kings and chess against an independent library.

use std::collections::{BTreeSet, HashMap};

use kingrace_engine::Variant;
use shakmaty::fen::{Epd, Fen};
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::variant::RacingKings;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position};

use crate::playout::{playout, sorted_moves};

/// Compares every position and result of some games, and returns the ways in which they ended.
fn compare<P: Position + Clone + Default>(variant: Variant, games: u64) -> BTreeSet<&'static str> {
    let mut endings = BTreeSet::new();
    for seed in 0..games {
        let mut oracle = P::default();
        let epd = |oracle: &P| Epd::from_position(oracle, EnPassantMode::Legal);
        let mut stood = HashMap::from([(epd(&oracle), 1)]);
        let game = playout(variant, seed, |game, mv| {
            assert_eq!(game.fen(), Fen::from_position(&oracle, EnPassantMode::Legal).to_string());
            assert!(!oracle.is_game_over() && oracle.halfmoves() < 100, "{game:?}");
            assert!(stood[&epd(&oracle)] < 3, "{game:?}");
            let legal = oracle.legal_moves();
            let expected = legal.iter().map(|mv| mv.to_uci(CastlingMode::Standard).to_string());
            assert_eq!(sorted_moves(game), Vec::from_iter(BTreeSet::from_iter(expected)));
            let theirs = mv.to_string().parse::<UciMove>().unwrap().to_move(&oracle).unwrap();
            let san = SanPlus::from_move_and_play_unchecked(&mut oracle, theirs);
            assert_eq!(game.san(mv).unwrap(), san.to_string(), "{game:?}");
            *stood.entry(epd(&oracle)).or_default() += 1;
        });
        let expected = match oracle.outcome().known() {
            Some(outcome) => Some(outcome.as_str()),
            None => (stood[&epd(&oracle)] == 3 || oracle.halfmoves() >= 100).then_some("1/2-1/2"),
        };
        assert_eq!(game.outcome().map(|outcome| outcome.result()), expected, "{game:?}");
        endings.extend(game.outcome().map(|outcome| outcome.termination()));
    }
    endings
}

#[test]
fn racing_kings_agrees_on_moves_notation_and_results() {
    let endings = compare::<RacingKings>(Variant::RacingKings, 600);
    assert!(endings.is_superset(&["goal", "repetition", "fifty-moves"].into()), "{endings:?}");
}

#[test]
fn chess_agrees_on_moves_notation_and_results() {
    let endings = compare::<Chess>(Variant::Chess, 200);
    let wanted = ["checkmate", "insufficient-material", "repetition", "stalemate"];
    assert!(endings.is_superset(&wanted.into()), "{endings:?}");
}
