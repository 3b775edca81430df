//! Every release must read and continue the files of format version 1, and keep its JSON.
//!
//! The samples in `tests/fixtures/v1` are never written again. None depends on how `engine` plays.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::compatibility::assert_keeps;
use crate::outside::uci;
use crate::sandbox::Sandbox;

/// A file under `json`: a command, and what it printed with `--json` beside the stored files.
#[derive(Deserialize)]
struct Sample {
    command: String,
    exit_code: i32,
    /// The keys whose values depend on the machine or on the engine.
    #[serde(default)]
    varying: Vec<String>,
    output: Value,
}

/// Intervals that the release gave too narrow, since it took each pair for a sample of its own:
/// the command, and where in its JSON they stand.
const CORRECTED: (&str, [&str; 3]) =
    ("tournament racer racer racer --pairs 2", ["/ratings/1", "/ratings/2", "/white_advantage"]);

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name)
}

fn stored(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

/// The files of a folder of fixtures, each as `folder/name`.
fn names_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(fixture(folder)).unwrap();
    entries.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display())).collect()
}

fn sandbox_with(folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in folders {
        fs::create_dir(sandbox.path(folder)).unwrap();
        names_in(folder).iter().for_each(|name| sandbox.write(name, stored(name)));
    }
    sandbox
}

fn samples() -> impl Iterator<Item = Sample> {
    names_in("json").into_iter().map(|name| serde_json::from_str(&stored(&name)).unwrap())
}

/// The runs under `runs`, each as its command and its games file.
fn runs() -> Vec<(String, String)> {
    let run = |sample: Sample| {
        let file = sample.output["games_file"].as_str().filter(|it| it.starts_with("runs/"))?;
        Some((sample.command, file.to_owned()))
    };
    let runs: Vec<_> = samples().filter_map(run).collect();
    assert_eq!(runs.len(), names_in("runs").iter().filter(|name| name.ends_with(".csv")).count());
    runs
}

/// For a run, `games_file` and `reused_games` show that its command finds and continues it.
#[test]
fn each_command_keeps_its_json_and_its_exit_code() {
    let sandbox = sandbox_with(&["runs", "other", "books"]);
    for Sample { command, exit_code, varying, mut output } in samples() {
        for place in CORRECTED.1.iter().filter(|_| command == CORRECTED.0) {
            let figure = output.pointer_mut(place).and_then(Value::as_object_mut).unwrap();
            figure.retain(|key, _| key != "elo_low" && key != "elo_high");
        }
        let ran = sandbox.run(&format!("{command} --json"));
        assert_eq!(ran.code, Some(exit_code), "{command}: {ran:?}");
        let varying: Vec<&str> = varying.iter().map(String::as_str).collect();
        assert_keeps(&serde_json::from_str(&ran.stdout).unwrap(), &output, &varying, &command);
    }
    for (_, file) in runs() {
        assert_eq!(sandbox.read(&file), stored(&file));
    }
}

#[test]
fn each_run_is_played_again_to_the_same_bytes() {
    let sandbox = sandbox_with(&["books"]);
    for (command, file) in runs() {
        // Without its stored file, `advantage` or a test must be told of the openings that were its default.
        let is_test = command.contains("--sprt") && !command.contains("--book");
        let openings =
            if command.starts_with("advantage") || is_test { "--opening-plies 6" } else { "" };
        sandbox.run(&format!("{command} {openings}"));
        assert_eq!(sandbox.read(&file), stored(&file), "{command}");
        let manifest = file.replace(".csv", ".manifest.json");
        let [now, then] = [sandbox.read(&manifest), stored(&manifest)]
            .map(|text| serde_json::from_str::<Value>(&text).unwrap());
        assert_keeps(&now, &then, &[], &manifest);
    }
}

#[test]
fn a_run_that_was_killed_is_continued() {
    let sandbox = sandbox_with(&["runs", "books"]);
    for (command, file) in runs() {
        let whole = stored(&file);
        sandbox.write(&file, &whole[..whole.len() - 20]);
        sandbox.run(&command);
        assert_eq!(sandbox.read(&file), whole, "{command}");
    }
}

#[test]
fn a_pgn_is_continued() {
    let sandbox = sandbox_with(&["other"]);
    sandbox.ok("match racer random --pairs 3 --out other/short.csv --pgn other/short.pgn");
    let pgn = sandbox.read("other/short.pgn");
    assert!(pgn.starts_with(&stored("other/short.pgn")));
    assert_eq!(pgn.matches("[Result ").count(), 6);
}

#[test]
fn the_games_of_an_earlier_engine_are_never_inherited() {
    let sandbox = sandbox_with(&["other"]);
    let line = "match engine:nodes=100 racer --pairs 3 --out other/earlier-engine.csv";
    sandbox.refuses(line, &["other settings", "player 1 fingerprint"]);
}

#[test]
fn a_seed_still_gives_the_same_book() {
    let sandbox = Sandbox::new();
    sandbox.ok("book generate --count 3 --plies 5 --seed 9 --out book.epd");
    assert_eq!(sandbox.read("book.epd"), stored("books/book.epd"));
}

#[test]
fn weights_files_still_load() {
    let sandbox = sandbox_with(&["weights"]);
    for name in names_in("weights") {
        let variant = Path::new(&name).file_stem().unwrap().display();
        let player = format!("engine:nodes=50,weights={name}");
        let line = format!("match {player} random --variant {variant} --pairs 1 --max-plies 4");
        assert_eq!(sandbox.json(&line)["games"], 2);
    }
}

#[test]
fn the_timing_line_keeps_its_fields() {
    let ran = Sandbox::new().run("match racer random --pairs 2 --threads 1 --timing");
    let [now, then] = [ran.stderr.lines().last().unwrap(), &stored("timing.json")]
        .map(|text| serde_json::from_str::<Value>(text).unwrap());
    assert_keeps(&now, &then, &["seconds", "search_seconds"], "--timing");
}

/// Puts a stored checkpoint at `path`, byte for byte.
fn adopt(sandbox: &Sandbox, path: &str, name: &str) -> Value {
    fs::create_dir_all(sandbox.path(path).parent().unwrap()).unwrap();
    sandbox.write(path, stored(name));
    serde_json::from_str(&stored(name)).unwrap()
}

#[test]
fn a_tuning_paused_by_the_release_is_finished_and_gated_by_todays_engine() {
    let sandbox = Sandbox::new();
    let then = adopt(&sandbox, "t.tuning/checkpoint.json", "../7af1f10/paused-spsa.json");
    let line = "tune spsa --only tempo,white --nodes 50 --pairs 40 --gate-pairs 5 --out t.toml";
    let ran = sandbox.run(&format!("{line} --json"));
    assert_eq!(ran.code, Some(3), "{ran:?}");
    assert!(ran.stderr.contains("The engine has changed"), "{ran:?}");
    let tuned: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((&tuned["reused_pairs"], &tuned["pairs"]), (&then["state"]["pairs"], &40.into()));
    assert_eq!(tuned["gate"]["games"], 10);
    sandbox.refuses(&line.replace("--nodes 50", "--nodes 60"), &["start nodes"]);
    sandbox.refuses(&line.replace("tempo,white", "tempo"), &["weight 2"]);
}

#[test]
fn a_checkpoint_is_continued() {
    let sandbox = sandbox_with(&["tuning"]);
    for (method, length) in [("spsa", "--pairs 8"), ("texel", "--games 100")] {
        let flags =
            format!("--params tuning/params.txt --nodes 20 --no-verify --out {method}.toml");
        let line = format!("tune {method} {length} {flags}");
        let path = format!("{method}.tuning/checkpoint.json");
        let then = adopt(&sandbox, &path, &format!("tuning/{method}.json"));
        let (tuned, state) = (sandbox.json(&line), &then["state"]);
        if method == "spsa" {
            assert_eq!((&tuned["reused_pairs"], &tuned["pairs"]), (&state["pairs"], &8.into()));
        } else {
            assert_eq!(tuned["weights"][1]["after"], state["values"][1]);
            assert_eq!(tuned["k"], state["findings"]["k"]);
            assert_eq!(sandbox.read("texel.tuning/trace.csv"), stored("tuning/trace.csv"));
        }
    }
}

#[test]
fn tuned_options_keep_their_form() {
    let sandbox = sandbox_with(&["tuning"]);
    let engine = uci(env!("CARGO_BIN_EXE_kingrace"), "args=uci --tunable,nodes=20,option.Hash=1");
    // No pair that ends after one ply is scored, so the values stay where they began.
    let flags = "--params tuning/params.txt --pairs 4 --max-plies 1 --no-verify --out a.toml";
    sandbox.ok(&format!("tune spsa --engine {engine} {flags}"));
    let [now, then] = [sandbox.read("a.toml"), stored("tuning/options.toml")].map(|text| {
        text.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n")
    });
    assert_eq!(now, then);
}

#[test]
fn a_network_and_its_games_mean_what_they_did_and_their_training_is_continued() {
    let sandbox = Sandbox::new();
    let line = "tune nnue --width 64 --epochs 2 --lambda 0.8 --rate 0.002 --decay 0.3 --no-verify";
    let own = format!("{line} --eval classical --games 100 --nodes 100 --seed 3 --out a.nnue");
    let path = "a.nnue.tuning/checkpoint.json";
    let then = adopt(&sandbox, path, "network/checkpoint.json");
    let [games, network] = ["generation-1.games", "generation-1-epoch-2.nnue"].map(|name| {
        let copy = format!("a.nnue.tuning/{name}");
        fs::copy(fixture("network").join(name), sandbox.path(&copy)).unwrap();
        copy
    });
    sandbox.ok(&own);
    assert!(fs::read(sandbox.path("a.nnue")).unwrap() == fs::read(sandbox.path(&network)).unwrap());

    let again = sandbox.json(&format!("{line} {games} --games 0 --net {network} --out b.nnue"));
    let stored_loss = then["state"]["generations"][0]["loss_after"].as_f64().unwrap();
    let loss = again["generations"][0]["loss_before"].as_f64().unwrap();
    // The search decides which positions are learned from, and may come to drop a few more.
    assert!((loss / stored_loss - 1.0).abs() < 0.02, "{loss}, {stored_loss}");
}

#[test]
fn the_networks_that_the_release_embedded_still_beat_the_hand_written_evaluation() {
    let sandbox = Sandbox::new();
    for game in ["racingkings", "drawless"] {
        fs::copy(fixture(&format!("../7af1f10/{game}.nnue")), sandbox.path("then.nnue")).unwrap();
        sandbox.ok(&format!(
            "match engine:net=then.nnue engine:eval=classical --each nodes=300 --variant {game} \
             --book balanced --sprt 0,100 --pairs 200 --out {game}.csv"
        ));
    }
}
