//! The rules, through `show` and `perft`.

use std::collections::HashMap;

use crate::sandbox::{Sandbox, data};

fn rows(name: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(data(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn perft_gives_every_reference_count() {
    let sandbox = Sandbox::new();
    let rows = [rows("perft.csv"), rows("perft-switches.csv")].concat();
    assert_eq!(rows.len(), 41);
    for row in rows {
        let (variant, fen, depth) = (&row["variant"], &row["fen"], &row["depth"]);
        let counted =
            sandbox.json(&format!("perft --variant {variant} --fen '{fen}' --depth {depth}"));
        assert_eq!(counted["nodes"].to_string(), row["nodes"], "{row:?}");
    }
}

#[test]
fn perft_ignores_the_halfmove_clock() {
    let sandbox = Sandbox::new();
    for clock in [98, 100] {
        let fen = format!("8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - {clock} 80");
        assert_eq!(sandbox.json(&format!("perft --fen '{fen}' --depth 5"))["nodes"], 9_472_927);
    }
}

#[test]
fn every_reference_case_ends_as_stated() {
    let sandbox = Sandbox::new();
    let rows = rows("rule-cases.csv");
    assert_eq!(rows.len(), 52);
    for row in rows {
        let (variant, fen, moves) = (&row["variant"], &row["fen"], &row["moves"]);
        let line = format!("show --variant {variant} --fen '{fen}' --moves '{moves}'");
        if row["result"] == "illegal" {
            sandbox.refuses(&line, &[&format!("move {},", moves.split(' ').count())]);
            continue;
        }
        let shown = sandbox.json(&line);
        assert_eq!(shown["result"], row["result"], "{row:?}");
        assert_eq!(shown["termination"].as_str().unwrap_or(""), row["termination"], "{row:?}");
        assert_eq!(shown["legal_moves"][0].is_string(), row["result"] == "*", "{row:?}");
    }
}

#[test]
fn a_refused_move_says_why() {
    let sandbox = Sandbox::new();
    sandbox.refuses("show --moves e2c3", &["e2c3", "give check"]);
    sandbox.refuses("show --moves Nc3", &["Nc3", "give check"]);
    sandbox.refuses("show --fen '8/8/8/8/8/8/r2N3K/k7 w - -' --moves Ne4", &["king attacked"]);
    sandbox.refuses("show --moves '1. Kh3 Ka3 2. Kh5'", &["move 3", "no such move"]);
    sandbox.refuses("show --moves h2h3x", &["not a move"]);
    sandbox.refuses("show --fen '8/6K1/k7/8/8/8/8/8 w - -' --moves 'Kg8 Ka7'", &["over"]);
}

#[test]
fn show_draws_the_board_and_names_the_moves() {
    let shown = Sandbox::new().ok("show --variant drawless --fen '7k/8/8/1B6/8/8/4K3/8 w - -'");
    assert!(shown.contains("5  . B . . . . . .\n"), "{shown}");
    assert!(shown.contains("EBd3 (e2c4)"), "{shown}");
}

#[test]
fn a_wrong_fen_or_variant_is_named() {
    let sandbox = Sandbox::new();
    sandbox.refuses("show --fen '8/8/8/8/8/8/k6K/7 w - -'", &["--fen", "rank 1"]);
    sandbox.refuses("show --variant racingking", &["racingking\"", "racingkings?"]);
}
