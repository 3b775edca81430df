//! `--explain` gives the first position in which two versions chose differently.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::sandbox::{Sandbox, tunable_engine};

#[test]
fn the_lines_replay_both_choices() {
    let sandbox = Sandbox::new();
    let [dev, base] = ["name=dev,option.king_on_edge=-90", "name=base"].map(tunable_engine);
    let line = format!("match {dev} {base} --each nodes=300 --pairs 6 --explain --out g.csv");
    let found = &sandbox.json(&line)["explanation"]["divergence"];
    let choices = found["first"]["choices"].as_array().unwrap();
    assert_eq!((&found["pairs"], &choices[0]["player"]), (&6.into(), &"dev".into()));
    assert_ne!(choices[0]["move"], choices[1]["move"]);
    assert!(found["first"]["ply"].as_u64().unwrap() > 1, "no earlier search is replayed");
    for choice in choices {
        let mut engine = sandbox.command("uci --tunable");
        let mut engine = engine.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut answers = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut last = None;
        for command in choice["uci"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()) {
            writeln!(engine.stdin.as_ref().unwrap(), "{command}").unwrap();
            if command.starts_with("go") {
                last = answers.find(|answer| answer.starts_with("bestmove"));
            }
        }
        engine.wait().unwrap();
        assert_eq!(last.unwrap().split(' ').nth(1), choice["move"].as_str());
    }
    assert!(sandbox.ok("report g.csv --explain").contains(found["first"]["fen"].as_str().unwrap()));
}

#[test]
fn equal_play_is_said_to_be_so_and_chance_is_never_taken_for_a_difference() {
    let sandbox = Sandbox::new();
    let same = sandbox.ok("match engine:nodes=50 engine:nodes=50 --pairs 3 --explain --out g.csv");
    let plies: u64 =
        sandbox.cells("g.csv", "plies").iter().map(|it| it.parse::<u64>().unwrap()).sum();
    assert!(
        same.contains(&format!("same move in all {} positions of 3 pairs", plies / 2)),
        "{same}"
    );
    for players in [
        "runner jogger",
        "engine engine --each nodes=50 --each temperature=60",
        "engine engine --tc 0.1+0.001",
    ] {
        let explained = sandbox.json(&format!("match {players} --pairs 1 --explain"));
        assert!(explained["explanation"]["divergence"].is_null(), "{players}");
    }
}
