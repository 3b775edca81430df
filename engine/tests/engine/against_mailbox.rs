//! Drawless against the plain generator in `mailbox`.

use std::collections::BTreeSet;

use kingrace_engine::{Color, MoveKind, Variant};

use crate::mailbox::{Mailbox, judge};
use crate::playout::{playout, sorted_moves};

#[test]
fn drawless_agrees_on_moves_positions_and_results() {
    let mut seen = BTreeSet::new();
    for seed in 0..500 {
        let mut positions = vec![Mailbox::start()];
        let game = playout(Variant::Drawless, seed, |game, mv| {
            let current = positions.last().unwrap();
            assert!(game.fen().starts_with(&current.epd()), "{game:?}");
            assert_eq!(judge(&positions), None, "{game:?}");
            let moves = current.moves();
            let mut expected: Vec<String> = moves.iter().map(|(text, _)| text.clone()).collect();
            expected.sort();
            assert_eq!(sorted_moves(game), expected, "{game:?}");
            positions
                .extend(moves.into_iter().find(|(text, _)| *text == mv.to_string()).map(|m| m.1));
            seen.insert(match game.move_kind(mv) {
                MoveKind::Escort { .. } => "escort",
                MoveKind::Decoy => "decoy",
                MoveKind::EnPassant { .. } => "en passant",
                _ if mv.promotion().is_some() => "promotion",
                _ => "plain",
            });
        });
        let ours =
            game.outcome().map(|end| (end.winner() == Some(Color::White), end.termination()));
        assert_eq!(ours, judge(&positions), "{game:?}");
        seen.extend(ours.map(|(_, termination)| termination));
    }
    let moves = ["escort", "decoy", "en passant", "promotion"];
    let endings =
        ["king-capture", "invasion", "invasion-survived", "repetition", "repetition-forced"];
    assert!(moves.iter().chain(&endings).all(|kind| seen.contains(kind)), "{seen:?}");
}
