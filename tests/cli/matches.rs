//! `match`, `tournament` and `advantage`: the games they play, and what they refuse.

use std::collections::{HashMap, HashSet};
use std::fs;

use crate::sandbox::{Sandbox, data};

type Row = HashMap<String, String>;

fn rows(sandbox: &Sandbox, name: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_path(sandbox.path(name)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn column<'a>(rows: &'a [Row], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

fn distinct(rows: &[Row], name: &str) -> usize {
    column(rows, name).into_iter().collect::<HashSet<_>>().len()
}

fn with_book_of_three() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::copy(data("books/as-saved.epd"), sandbox.path("book.epd")).unwrap();
    sandbox
}

#[test]
fn each_opening_is_played_twice_with_colours_swapped() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("match Racer RANDOM --pairs 20 --out games.csv");
    let games = rows(&sandbox, "games.csv");
    assert_eq!(column(&games, "game"), (1..=40).map(|n| n.to_string()).collect::<Vec<_>>());
    assert_eq!(distinct(&games, "start_fen"), 20);
    for pair in games.chunks(2) {
        assert_eq!(column(pair, "white"), ["racer", "random"]);
        assert_eq!(column(pair, "black"), ["random", "racer"]);
        assert_eq!((distinct(pair, "pair"), distinct(pair, "start_fen")), (1, 1));
    }
    let racer_wins =
        |row: &&Row| row["result"] == if row["white"] == "racer" { "1-0" } else { "0-1" };
    assert_eq!(summary["pairings"][0]["wins"], games.iter().filter(racer_wins).count());
}

#[test]
fn the_default_file_is_named_after_the_settings() {
    let sandbox = Sandbox::new();
    let printed = sandbox.ok("match racer random --pairs 2");
    assert!(printed.contains("racingkings-racer-vs-random-"), "{printed}");
    assert_eq!(sandbox.json("match racer random --pairs 3 --threads 1")["reused_games"], 4);
    assert_eq!(sandbox.json("match racer random --pairs 3 --seed 2")["reused_games"], 0);
    assert_eq!(fs::read_dir(sandbox.path("runs")).unwrap().count(), 2 * 3);
}

#[test]
fn a_test_ends_at_its_verdict_with_its_exit_code() {
    let sandbox = Sandbox::new();
    for (line, code, verdict) in [
        ("match racer random --sprt 0,50", 0, "pass"),
        ("match random racer --sprt 0,50", 1, "fail"),
        ("match racer random --sprt 0,5 --pairs 4", 3, "undecided"),
    ] {
        let ran = sandbox.run(&format!("{line} --json"));
        let summary: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!((ran.code, summary["sprt"]["verdict"].as_str()), (Some(code), Some(verdict)));
    }
}

#[test]
fn a_test_stops_at_the_first_crossing_and_is_never_extended() {
    let sandbox = Sandbox::new();
    let line = "match racer random --sprt 0,50 --out games.csv";
    let games = sandbox.json(line)["games"].as_u64().unwrap();
    assert_eq!(rows(&sandbox, "games.csv").len() as u64, games);
    assert_eq!(sandbox.run(&format!("{line} --pairs {}", games / 2 - 1)).code, Some(3));
    let again = sandbox.json(&format!("{line} --pairs 200000"));
    assert_eq!((&again["games"], &again["reused_games"]), (&games.into(), &games.into()));
}

#[test]
fn identical_engines_end_a_test_at_once() {
    let sandbox = Sandbox::new();
    sandbox.write("same.toml", sandbox.ok("weights"));
    let line = "match engine:weights=same.toml engine:eval=classical --sprt 0,10";
    sandbox.refuses(line, &["are the same player"]);
    assert!(!sandbox.path("runs").exists());
}

#[test]
fn a_game_cut_off_is_unfinished() {
    let sandbox = Sandbox::new();
    let line = "match random random --variant drawless --opening-plies 2 --max-plies 1 --pairs 3";
    assert_eq!(sandbox.json(&format!("{line} --out games.csv"))["unfinished"], 6);
    for row in rows(&sandbox, "games.csv") {
        assert_eq!([&row["result"], &row["termination"], &row["plies"]], ["*", "max-plies", "1"]);
    }
}

#[test]
fn a_small_book_is_refused_ends_a_test_or_is_reused_on_request() {
    let sandbox = with_book_of_three();
    let line = "match racer random --book book.epd --out games.csv";
    sandbox.refuses(&format!("{line} --pairs 7"), &["7", "3", "--reuse-openings"]);
    assert!(!sandbox.path("games.csv").exists());

    sandbox.ok(&format!("{line} --pairs 7 --reuse-openings"));
    let games = rows(&sandbox, "games.csv");
    assert_eq!((games.len(), distinct(&games, "opening")), (14, 3));

    assert_eq!(sandbox.run(&format!("{line} --sprt 0,5 --overwrite")).code, Some(3));
    assert_eq!(rows(&sandbox, "games.csv").len(), 6);
}

#[test]
fn a_tournament_goes_round_by_round() {
    let sandbox = Sandbox::new();
    let players = "random:name=a random:name=b random:name=c";
    let summary = sandbox.json(&format!("tournament {players} --pairs 10 --out all.csv"));
    assert_eq!(summary["pairings"].as_array().unwrap().len(), 3);
    let games = rows(&sandbox, "all.csv");
    assert_eq!(games.len(), 60);
    for round in games.chunks(6) {
        assert_eq!(column(round, "white"), ["a", "b", "a", "c", "b", "c"]);
        assert_eq!(distinct(round, "start_fen"), 1);
    }
    sandbox.ok(&format!("tournament {players} --gauntlet --pairs 1 --out first.csv"));
    assert_eq!(column(&rows(&sandbox, "first.csv"), "black"), ["b", "a", "c", "a"]);
}

#[test]
fn advantage_plays_each_opening_once_to_the_precision_asked() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("advantage racer --opening-plies 6 --precision 10 --out games.csv");
    let games = rows(&sandbox, "games.csv");
    assert_eq!(distinct(&games, "start_fen"), games.len());
    // The normal approximation asks for 97 games.
    assert!((97..130).contains(&games.len()), "{}", games.len());
    let end = |name: &str| summary["colour"][name].as_f64().unwrap();
    assert!(end("score_high") - end("score_low") <= 0.2);
    assert!(sandbox.ok("advantage racer --games 5 --opening-plies 7").contains("7 random plies"));
}

#[test]
fn labels_never_reach_a_spreadsheet_as_formulas() {
    let sandbox = Sandbox::new();
    let line = r#"tournament 'racer:name="=SUM(1,2)"' racer:name=+b racer:name=-c racer:name=@d --pairs 1 --out games.csv"#;
    assert_eq!(sandbox.json(line)["pairings"][0]["player"], "=SUM(1,2)");
    for cell in rows(&sandbox, "games.csv").iter().flat_map(Row::values) {
        assert!(!cell.starts_with(['=', '+', '-', '@']), "{cell}");
    }
    assert_eq!(sandbox.json(line)["reused_games"], 12);
}

#[test]
fn no_output_replaces_the_book_or_another_output() {
    let sandbox = Sandbox::new();
    sandbox.ok("book generate --count 2 --out book.pgn");
    let book = sandbox.read("book.pgn");
    for flags in [
        "--out ./book.pgn",
        "--pgn book.pgn",
        "--log book.pgn",
        "--out games --html games",
        "--html report --markdown report",
    ] {
        let line = format!("match racer random --pairs 2 --book book.pgn --overwrite {flags}");
        sandbox.refuses(&line, &["are the same file"]);
    }
    assert_eq!(sandbox.read("book.pgn"), book);
}

#[test]
fn bad_input_is_named_before_any_file_is_touched() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", "[eval]\nno_such_weight = 1\n");
    sandbox.write("bad.epd", "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - -\nnonsense\n");
    sandbox.write("huge.toml", "\n".repeat((1 << 20) + 1));
    let refusals: &[(&str, &[&str])] = &[
        ("match runer jogger", &["runer", "`runner`"]),
        ("match engine:node=5 jogger", &["\"node\"", "`nodes`"]),
        ("match engine:nodes=0 jogger", &["nodes=\"0\"", "from 1"]),
        ("match engine:hash=999999 jogger", &["hash", "4096"]),
        ("match engine:movetime=5,tc=1 jogger", &["movetime", "keep one"]),
        ("match runner:depth=3 jogger", &["runner has no key \"depth\""]),
        ("match engine:weights=none.toml jogger", &["none.toml"]),
        ("match engine:weights=bad.toml jogger", &["bad.toml", "no_such_weight"]),
        ("match engine:weights=huge.toml jogger", &["huge.toml", "1 MiB"]),
        ("match racer:name=x random:name=x", &["\"x\"", "name="]),
        ("match racer:name=a\u{1b}b random", &["control"]),
        ("match racer random --variant chess", &["does not play chess"]),
        ("match racer random --book bad.epd", &["bad.epd", "line 2"]),
        ("match racer random --opening-plies 1", &["100", "21"]),
        ("match racer random --pairs 0", &["--pairs"]),
        ("match racer random --threads 5000", &["--threads", "1024"]),
        ("match racer random --max-plies 100001", &["--max-plies", "100000"]),
        ("match racer random --sprt 10,0", &["below"]),
        ("match racer random --shard 3/2", &["I/N"]),
        ("match racer random --out .", &["not an ordinary file"]),
        ("tournament racer", &["2 to 100"]),
        ("advantage racer --precision 0", &["0.01"]),
    ];
    for (line, words) in refusals {
        sandbox.refuses(line, words);
        assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 3, "{line}");
    }
}
