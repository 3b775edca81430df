//! Every release must read and continue what commit aace4be stored.
//!
//! The samples in `tests/fixtures/aace4be` are never written again.

use std::fs;
use std::path::Path;

use kingrace_engine::Network;

use crate::sandbox::Sandbox;

fn stored() -> Sandbox {
    stored_in(&["runs", "other", "tuning"])
}

fn stored_in(folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/aace4be");
    for folder in folders {
        fs::create_dir_all(sandbox.path(folder)).unwrap();
        for file in fs::read_dir(fixtures.join(folder)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), sandbox.path(folder).join(file.file_name())).unwrap();
        }
    }
    sandbox
}

/// Puts a stored checkpoint where the tuning with this output looks for it.
fn adopt(sandbox: &Sandbox, checkpoint: &str, name: &str) {
    fs::create_dir(sandbox.path(&format!("{name}.tuning"))).unwrap();
    sandbox.write(&format!("{name}.tuning/checkpoint.json"), sandbox.read(checkpoint));
}

#[test]
fn a_run_on_the_earlier_clock_goes_on_with_it() {
    let sandbox = stored();
    for (pairs, reused) in [(3, 4), (4, 6)] {
        let run = sandbox.json(&format!("match racer random --tc 10+1 --pairs {pairs} --notes"));
        assert_eq!(run["reused_games"], reused);
        let explained = sandbox.json(&format!("report {} --explain", run["games_file"]));
        // The first move leaves the least, since each brings a second.
        let least = explained["explanation"]["thinking"][4]["values"][0].as_f64().unwrap();
        assert!((9.0..=10.0).contains(&least), "{least}");
    }
}

#[test]
fn games_whose_sampling_ended_sharply_are_read_and_never_added_to() {
    let sandbox = stored();
    assert_eq!(sandbox.json("report other/sampled.csv")["games"], 4);
    let line = "advantage engine:nodes=50,temperature=60 --games 6 --out other/sampled.csv";
    sandbox.refuses(line, &["temperature_fade"]);
}

#[test]
fn a_tuning_keeps_its_stored_learning_rate_and_evaluation() {
    let sandbox = stored();
    adopt(&sandbox, "tuning/paused-spsa.json", "short");
    assert_eq!(
        sandbox.json("tune spsa --nodes 20 --pairs 40 --no-verify --out short.toml")["reused_pairs"],
        4
    );
    assert!(sandbox.read("short.tuning/checkpoint.json").contains("\"r-end\":\"0.05\""));

    adopt(&sandbox, "tuning/paused-margins.json", "margins");
    let tuned = sandbox
        .json("tune spsa --only search --nodes 50 --pairs 40 --no-verify --out margins.toml");
    assert_eq!(
        (&tuned["reused_pairs"], &tuned["player"]),
        (&4.into(), &"engine:weights=margins.toml".into())
    );
}

#[test]
fn a_run_of_its_engine_opens_with_its_notes_and_is_not_continued_by_todays() {
    let sandbox = stored();
    let read = || ["csv", "notes.tsv", "pgn"].map(|it| sandbox.read(&format!("other/notes.{it}")));
    let before = read();
    let line = "match engine:nodes=50 engine:nodes=100 --pairs 4 --out other/notes.csv";
    sandbox.refuses(line, &["other settings", "fingerprint"]);
    assert_eq!(read(), before);
    let scores = before[1].lines().skip(1).flat_map(|line| line.split('\t').nth(1));
    let plies = scores.flat_map(str::split_whitespace).count();
    assert_eq!(sandbox.ok("export other/notes.csv --form text").lines().count(), plies);
}

#[test]
fn its_networks_give_the_evaluations_that_they_always_gave() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/aace4be");
    for (game, moves, expected) in
        [("racingkings", "h2h3 a2a3 f2d4", [173, -20]), ("drawless", "e2e4 d7d5 e1e2", [36, 101])]
    {
        let (sandbox, network) = (Sandbox::new(), fixtures.join(format!("{game}.nnue")));
        let bytes = fs::read(&network).unwrap();
        assert_eq!(Network::from_bytes(game.parse().unwrap(), &bytes).unwrap().to_bytes(), bytes);
        sandbox.write("then.nnue", bytes);
        sandbox.write("in", format!("eval\nposition startpos moves {moves}\neval\n"));
        let mut engine =
            sandbox.command(&format!("uci --variant {game} --option Network=then.nnue"));
        let said =
            engine.stdin(fs::File::open(sandbox.path("in")).unwrap()).output().unwrap().stdout;
        let said = String::from_utf8(said).unwrap();
        let numbers = said.split_whitespace().flat_map(str::parse::<i32>);
        assert_eq!(Vec::from_iter(numbers), expected, "{said}");
    }
}

#[test]
fn a_training_that_paused_between_epochs_goes_on_and_learns_the_rows_that_it_lacked() {
    let sandbox = Sandbox::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let archive = fs::File::open(fixtures.join("aace4be/paused-training.zip")).unwrap();
    zip::ZipArchive::new(archive).unwrap().extract(sandbox.path(".")).unwrap();
    fs::copy(fixtures.join("v1/network/generation-1.games"), sandbox.path("given.games")).unwrap();
    sandbox.ok("tune nnue given.games --games 0 --epochs 3 --rate 0.0003 --decay 0 --no-verify \
                --out paused.nnue");
    assert!(fs::read(sandbox.path("paused.nnue")).unwrap().starts_with(b"kingrace-network 4"));

    // The archive also has the trace of the same training as that commit finished it.
    let [now, then] = ["paused", "whole"].map(|name| {
        let trace = sandbox.read(&format!("{name}.nnue.tuning/trace.csv"));
        let loss = |line: &str| line.split(',').nth(1).unwrap().parse::<f64>().unwrap();
        Vec::from_iter(trace.lines().skip(1).map(loss))
    });
    assert_eq!((now.len(), now[0]), (3, then[0]));
    assert!((now[1] / then[1] - 1.0).abs() < 0.1, "{now:?}, {then:?}");
}

#[test]
fn a_tournament_that_grew_keeps_the_randomness_that_it_began_with() {
    let sandbox = stored();
    let whole = sandbox.read("other/grown.csv");
    sandbox.write("other/grown.csv", &whole[..200]);
    fs::remove_file(sandbox.path("other/grown.2-players.csv")).unwrap();
    sandbox.ok("tournament random racer learner --pairs 2 --out other/grown.csv");
    assert_eq!(sandbox.read("other/grown.csv"), whole);
}

#[cfg(unix)]
#[test]
fn a_run_of_a_script_goes_on_with_resume() {
    let line = "match uci:cmd=other/knight.sh,depth=1 random --variant chess --opening-plies 0 \
                --max-plies 2 --pairs 3 --out other/script.csv";
    let sandbox = stored();
    sandbox.refuses(line, &["--resume"]);
    assert_eq!(sandbox.json(&format!("{line} --resume"))["reused_games"], 4);
}

#[test]
fn a_finished_texel_tuning_gives_its_result_and_knows_another_start() {
    let sandbox = stored();
    adopt(&sandbox, "tuning/texel.json", "texel");
    let line = "tune texel --games 300 --nodes 20 --no-verify --out texel.toml";
    let spoiled = crate::sandbox::data("spoiled.toml");
    sandbox.refuses(&format!("{line} --weights {spoiled:?}"), &["start weights"]);
    sandbox.ok(line);
    // The margins were neither given nor tuned, so they are those of the engine as it is now.
    let [now, then] = ["texel.toml", "tuning/texel.toml"].map(|file| sandbox.read(file));
    let (fitted, margins) = now.split_once("[search]").unwrap();
    assert_eq!(fitted, then.split_once("[search]").unwrap().0);
    assert!(sandbox.ok("weights").ends_with(margins));
}

#[test]
fn a_test_goes_on_with_its_openings_and_a_gate_of_its_engine_begins_anew() {
    let sandbox = stored_in(&["tests/runs", "tests/gate.tuning"]);
    let json = |line: &str| {
        let ended = sandbox.command(line).current_dir(sandbox.path("tests")).output().unwrap();
        serde_json::from_slice::<serde_json::Value>(&ended.stdout).unwrap()
    };
    for (pairs, reused) in [(3, 4), (4, 6)] {
        let test = json(&format!("match jogger learner --sprt 0,5 --pairs {pairs} --json"));
        assert_eq!(test["reused_games"], reused);
    }
    let tuned = json(
        "tune spsa --only tempo --nodes 20 --pairs 8 --r-end 1 --gate-pairs 3 --out gate.toml --json",
    );
    assert_eq!(tuned["gate"]["openings"], "level openings of 6 random plies");
    assert_eq!(tuned["gate"]["games"], 6);
    assert!(sandbox.path("tests/gate.tuning/racingkings-tuned-vs-start-9d73fb6c.csv").exists());
}

#[test]
fn every_stored_game_is_read() {
    let sandbox = stored();
    // The games of the smaller tournament and of the PGN are copies.
    let history = sandbox.json("report runs other --variant racingkings");
    assert_eq!(history["games"], 4 + 4 + 4 + 6 + 12);
}
