//! PGN beside a run, and from a games file.

use crate::outside::{has_python_chess, misbehaving};
use crate::running::Running;
use crate::sandbox::Sandbox;

const MATCH: &str = "match racer learner --out g.csv";

/// Games that are written from the games file have no date.
fn undated(pgn: &str) -> String {
    pgn.split_inclusive('\n').filter(|line| !line.starts_with("[Date ")).collect()
}

#[test]
fn a_row_becomes_a_game_in_the_standards_export_format() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "g.csv",
        "game,pair,variant,white,black,opening,start_fen,opening_plies,result,termination,plies,moves\n\
         4,2,racingkings,\"a \"\"b\"\"\",c\\d,7,8/7K/8/8/8/8/k7/8 b - - 3 9,6,1-0,goal,2,a2a3 h7h8\n",
    );
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "2"]
[White "a \"b\""]
[Black "c\\d"]
[Result "1-0"]
[Ending "goal"]
[FEN "8/7K/8/8/8/8/k7/8 b - - 3 9"]
[GameNumber "4"]
[OpeningNumber "7"]
[OpeningPlies "6"]
[PlyCount "2"]
[SetUp "1"]
[Termination "normal"]
[Variant "Racing Kings"]

9... Ka3 10. Kh8# 1-0

"#;
    assert_eq!(sandbox.ok("pgn g.csv"), expected);
    sandbox.ok("pgn g.csv --out g.pgn");
    assert_eq!(sandbox.read("g.pgn"), expected);
    sandbox.refuses("pgn g.csv --out g.pgn", &["--overwrite"]);
    sandbox.refuses("pgn g.csv --out ./g.csv --overwrite", &["same file"]);
}

#[test]
fn a_row_that_is_no_game_is_named_and_nothing_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("g.csv", "white,black,result,moves\na,b,1-0,h2h3\na,b,0-1,h2h3 a2a8\n");
    sandbox.write("g.pgn", "old");
    sandbox.refuses("pgn g.csv --out g.pgn --overwrite", &["line 3", "ply 2, a2a8"]);
    assert_eq!(sandbox.read("g.pgn"), "old");
}

#[test]
fn moves_carry_score_depth_and_time_and_keep_them_when_the_run_grows() {
    let sandbox = Sandbox::new();
    let line =
        format!("match {} racer --out g.csv --pgn g.pgn", misbehaving("--score -25", "nodes=1"));
    sandbox.ok(&format!("{line} --pairs 1"));
    let first = sandbox.read("g.pgn");
    let plies: Vec<usize> =
        sandbox.cells("g.csv", "plies").iter().flat_map(|n| n.parse()).collect();
    assert_eq!(first.matches("{-0.25/7 ").count(), plies[0].div_ceil(2) + plies[1] / 2);
    sandbox.ok(&format!("{line} --pairs 3"));
    let grown = sandbox.read("g.pgn");
    assert!(grown.starts_with(&first) && grown.matches("[Event ").count() == 6);
    sandbox.ok(&format!("{line} --pairs 2"));
    assert_eq!(sandbox.read("g.pgn"), grown);
}

#[test]
fn a_pgn_that_is_missing_or_cut_anywhere_is_completed() {
    let sandbox = Sandbox::new();
    let line = format!("{MATCH} --pairs 3 --pgn g.pgn");
    sandbox.ok(&format!("{MATCH} --pairs 3"));
    sandbox.ok(&line);
    let whole = sandbox.read("g.pgn");
    assert_eq!(whole, sandbox.ok("pgn g.csv"));
    let second = whole.match_indices("[Event ").nth(1).unwrap().0;
    let moves = second + whole[second..].find("\n\n").unwrap();
    for length in [0, 3, second - 1, second, second + 9, moves + 1, moves + 2, whole.len() - 5] {
        sandbox.write("g.pgn", &whole[..length]);
        sandbox.ok(&line);
        assert_eq!(sandbox.read("g.pgn"), whole, "cut at {length}");
    }
}

#[test]
fn games_that_the_games_file_has_lost_are_not_written_twice() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{MATCH} --pairs 3 --pgn g.pgn"));
    let games = sandbox.read("g.csv");
    sandbox.write("g.csv", games.split_inclusive('\n').take(3).collect::<String>());
    sandbox.ok(&format!("{MATCH} --pairs 2 --pgn g.pgn"));
    assert_eq!(undated(&sandbox.read("g.pgn")), undated(&sandbox.ok("pgn g.csv")));
}

#[test]
fn after_a_kill_the_pgn_agrees_with_the_games_file() {
    let sandbox = Sandbox::new();
    drop(Running::until(&sandbox, &format!("{MATCH} --pairs 20000 --pgn g.pgn"), "g.pgn", 10_000));
    let pairs = sandbox.read("g.csv").lines().count() / 2 + 5;
    sandbox.ok(&format!("{MATCH} --pairs {pairs} --pgn g.pgn"));
    assert_eq!(undated(&sandbox.read("g.pgn")), undated(&sandbox.ok("pgn g.csv")));
    if has_python_chess() {
        assert_eq!(sandbox.python("replay.py", &["g.csv", "g.pgn"]), (2 * pairs).to_string());
    }
}

#[test]
fn what_is_not_this_runs_is_never_written_over() {
    let sandbox = Sandbox::new();
    sandbox.ok("match racer learner --pairs 1 --seed 2 --out other.csv --pgn other.pgn");
    sandbox.ok("match racer learner --pairs 1 --out same.csv --pgn same.pgn");
    let added = sandbox.read("same.pgn") + "[Event \"Club night\"]\n\n1. e4 *\n";
    for content in [sandbox.read("other.pgn"), added, "my notes".to_owned()] {
        sandbox.write("g.pgn", &content);
        sandbox.refuses(&format!("{MATCH} --pairs 2 --pgn g.pgn"), &["g.pgn", "another name"]);
        assert_eq!(sandbox.read("g.pgn"), content);
        assert!(!sandbox.path("g.csv").exists());
    }
    sandbox.ok(&format!("{MATCH} --pairs 1 --pgn g.pgn --overwrite"));
    assert_eq!(undated(&sandbox.read("g.pgn")), undated(&sandbox.read("same.pgn")));
}
