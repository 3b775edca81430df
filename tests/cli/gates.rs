//! What a tuning's gate says, and how a tuning goes on when its engine has changed.

use crate::outside::{MISBEHAVING, uci};
use crate::sandbox::Sandbox;

#[test]
fn a_gate_against_regression_says_no_worse_and_never_stronger() {
    let sandbox = Sandbox::new();
    let flags = "--only tempo,white --nodes 50 --pairs 40 --sprt=-200,-100 --out t.toml";
    for text in [sandbox.ok(&format!("tune spsa {flags}")), sandbox.read("t.toml")] {
        assert!(text.contains("no worse than the start, to within 200"), "{text}");
        assert!(!text.contains("stronger than the start"), "{text}");
    }
}

#[test]
fn identical_players_pass_a_test_against_regression() {
    let line = "match engine:nodes=50 engine:nodes=50 --sprt=-5,0";
    assert_eq!(Sandbox::new().json(line)["sprt"]["verdict"], "pass");
}

#[test]
fn a_walk_may_start_between_two_integers() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", "tempo,12.73,0,100,4,0.002\n");
    let flags = "--nodes 20 --pairs 4 --max-plies 1 --no-verify --out t.toml";
    let tuned = sandbox.json(&format!("tune spsa --params p.txt {flags}"));
    assert_eq!(tuned["weights"][0]["before"], 13.0);
    assert!(sandbox.read("t.tuning/trace.csv").contains("12.73"));
}

#[test]
fn new_defaults_change_neither_a_stored_schedule_nor_lose_the_old_result() {
    let sandbox = Sandbox::new();
    let line = "tune spsa --only tempo --nodes 20 --pairs 8 --no-verify --out t.toml";
    sandbox.ok(line);
    // As an engine with another start for tempo, and other untuned weights, would have left it.
    let path = "t.tuning/checkpoint.json";
    let mut stored: serde_json::Value = serde_json::from_str(&sandbox.read(path)).unwrap();
    stored["manifest"]["start fingerprint"] = "earlier".into();
    stored["manifest"]["weight 1"] = "tempo: int from 77 in -100 to 200, c_end 9".into();
    sandbox.write(path, stored.to_string());
    let result = sandbox.read("t.toml") + "dropped = 1\n";
    sandbox.write("t.toml", &result);
    for _ in 0..2 {
        assert_eq!(sandbox.json(line)["weights"][0]["before"], 77.0);
    }
    assert_eq!(sandbox.read("t.tuning/earlier-result-1.toml"), result);
}

#[test]
fn a_walk_goes_on_with_a_rebuilt_outside_engine() {
    let sandbox = Sandbox::new();
    let engine = uci(&*MISBEHAVING, "nodes=1,files=net.bin");
    let line =
        format!("tune spsa --engine {engine} --only Style --pairs 8 --no-verify --out t.toml");
    sandbox.write("net.bin", "old");
    assert_eq!(sandbox.run(&format!("{line} --minutes 0")).code, Some(3));
    sandbox.write("net.bin", "new");
    let ran = sandbox.run(&line);
    assert_eq!(ran.code, Some(0), "{ran:?}");
    assert!(ran.stderr.contains("The engine has changed"), "{ran:?}");
}
