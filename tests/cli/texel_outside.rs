//! `tune texel --engine`.

use crate::outside::misbehaving;
use crate::sandbox::{Sandbox, tunable_engine};

#[test]
fn spoiled_piece_values_come_back_in_their_order() {
    let sandbox = Sandbox::new();
    sandbox.ok("advantage engine:nodes=100 --opening-plies 8 --games 800 --out games.csv");
    let spoiled = [700, 500, 300, 100].into_iter().enumerate();
    let lines =
        spoiled.map(|(piece, value)| format!("material[{piece}],{value},0,1500,60,0.002\n"));
    sandbox.write("pieces.txt", String::from_iter(lines));
    let engine = tunable_engine("nodes=100");
    let line = format!("tune texel games.csv --engine {engine} --params pieces.txt --sprt 0,50");
    let tuned = sandbox.json(&format!("{line} --out options.toml"));
    let weights = tuned["weights"].as_array().unwrap();
    let values = Vec::from_iter(weights.iter().map(|it| it["after"].as_f64().unwrap()));
    let [knight, bishop, rook, queen] = values[..] else { panic!("{values:?}") };
    assert!(knight.max(bishop) < rook && rook < queen, "{values:?}");
    assert!(
        sandbox.read("options.toml").contains(&format!("[options]\n\"material[0]\" = {knight}\n"))
    );
    sandbox
        .ok(&format!("match {} random --pairs 1", tunable_engine("nodes=50,options=options.toml")));
}

#[test]
fn a_missing_command_or_an_idle_option_is_named_before_any_game() {
    let sandbox = Sandbox::new();
    let refuses = |engine: &str, flags: &str, words: &[&str]| {
        sandbox.refuses(&format!("tune texel --engine {engine} {flags} --out o.toml"), words);
        assert!(!sandbox.path("o.tuning").exists());
    };
    refuses(&misbehaving("", "depth=1"), "--only Style", &["printed nothing", "--eval-command"]);
    let engine = tunable_engine("nodes=50");
    refuses(
        &engine,
        "--only tempo,futility_margin",
        &["changing \"futility_margin\" has no effect"],
    );
    refuses(&engine, "--only tempo --eval-command uci", &["the same number in every position"]);
}

#[test]
fn a_projects_clock_does_not_reach_the_built_in_engine() {
    let sandbox = Sandbox::new();
    sandbox.write("kingrace.toml", "[defaults]\ntc = \"10+0.1\"\n");
    let tuned = sandbox.json("tune texel --only tempo --games 100 --no-verify --out t.toml");
    assert_eq!(tuned["repeatable"], true);
}
