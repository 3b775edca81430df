//! What the study of balance does for a new game: the fit, the figures of its games, and proofs.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const SMALL: &str = "[small:breakthrough]\nmaxRank = 6\nmaxFile = e\nflagRegionWhite = *6\n\
                     startFen = ppppp/5/5/5/5/PPPPP w 0 1\n";
const STUDY: &str = "balance engine:nodes=50,temperature=60 --rules v.ini --variant small \
                     --fit-games 400 --games 100";

fn with_rules(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("v.ini", text);
    sandbox
}

fn usage<'a>(rules: &'a Value, name: &str) -> &'a Value {
    rules["usage"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

#[test]
fn a_new_game_is_fitted_first_and_shards_at_once_give_the_same_bytes() {
    let sandbox = with_rules(SMALL);
    let ran = sandbox.run(&format!("{STUDY} --out-dir whole"));
    assert!(ran.code == Some(0) && ran.stderr.contains("The whole study takes"), "{ran:?}");
    let report = sandbox.read("whole/report.json");
    let rules = &serde_json::from_str::<Value>(&report).unwrap()["rules"][0];
    let weights = rules["fit"]["weights_file"].as_str().unwrap();
    assert!(ran.stdout.contains(weights), "{ran:?}");
    assert_eq!(rules["fit"]["used"], rules["fit"]["score"].as_f64().is_some_and(|it| it > 0.5));
    assert_eq!(rules["comebacks"]["judged_games"], 0);

    // The study's games are those of the weights that it says it used.
    let key = if rules["fit"]["used"] == true {
        format!(",weights=whole/{weights}")
    } else {
        String::new()
    };
    sandbox.ok(&format!(
        "advantage engine:nodes=50{key} --rules v.ini --variant small --games 100 --out own.csv"
    ));
    let games = format!("whole/{}", rules["players"][0]["games_file"].as_str().unwrap());
    assert_eq!(sandbox.cells(&games, "moves"), sandbox.cells("own.csv", "moves"));

    let shards = [1, 2].map(|shard| {
        let line = format!("{STUDY} --out-dir parts --shard {shard}/2 --threads {shard}");
        sandbox.command(&line).stderr(Stdio::null()).spawn().unwrap()
    });
    assert_eq!(shards.map(|mut shard| shard.wait().unwrap().code()), [Some(0); 2]);
    for folder in ["parts", "whole"] {
        sandbox.ok(&format!("{STUDY} --out-dir {folder}"));
        assert_eq!(sandbox.read(&format!("{folder}/report.json")), report);
    }
}

#[cfg(unix)]
#[test]
fn the_tasks_of_a_cluster_find_their_runs_among_two_fits() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = with_rules(&format!("{SMALL}[forced:small]\nmustCapture = true\n"));
    for (name, script) in [("sbatch", "SLURM_ARRAY_TASK_ID=1 sh >&2; echo 7"), ("squeue", "")] {
        sandbox.write(name, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(sandbox.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let study = format!("{STUDY} --variant forced --quick --overwrite");
    let ran =
        sandbox.run_after("export PATH=$PWD:$PATH", &format!("{study} --out-dir far --slurm 1"));
    assert_eq!(ran.code, Some(0), "{ran:?}");
    sandbox.ok(&format!("{study} --out-dir near"));
    assert_eq!(sandbox.read("far/report.json"), sandbox.read("near/report.json"));
}

#[test]
fn short_games_are_fitted_in_rounds_that_are_large_enough() {
    let study = STUDY.replace("--fit-games 400", "--fit-games 1500 --quick");
    let study = with_rules(SMALL).json(&format!("{study} --out-dir d"));
    assert!(study["rules"][0]["fit"]["weights_file"].is_string(), "{}", study["rules"][0]["fit"]);
}

#[test]
fn a_game_too_small_to_fit_to_is_studied_without_a_fit() {
    let sandbox = with_rules(
        "[tiny:breakthrough]\nmaxRank = 4\nmaxFile = b\nflagRegionWhite = *4\nstartFen = pp/2/2/PP w 0 1\n",
    );
    let study = sandbox.json("balance --rules v.ini --variant tiny --games 20 --out-dir d");
    let rules = &study["rules"][0];
    assert_eq!(
        (&rules["fit"]["used"], &rules["fit"]["weights_file"]),
        (&json!(false), &Value::Null)
    );
    assert!(rules["forced_win"].is_object(), "{rules}");
}

#[test]
fn starts_are_compared_and_a_proved_win_comes_with_a_line_that_wins() {
    // White needs three steps in the first, and Black in the second. In the third they arrive together.
    let starts = ["8/8/8/7K/8/8/k7/8", "8/8/8/k7/8/7K/8/8", "8/8/8/k6K/8/8/8/8"];
    let flags = starts.map(|it| format!("--start '{it} w - - 0 1'")).join(" ");
    let sandbox = Sandbox::new();
    let study = sandbox.json(&format!("balance runner --games 20 {flags} --out-dir d"));
    let rules = study["rules"].as_array().unwrap();
    for (rules, (winner, plies, result)) in
        rules.iter().zip([("white", 5, "1-0"), ("black", 6, "0-1")])
    {
        let win = &rules["forced_win"];
        assert_eq!((&win["winner"], &win["plies"]), (&json!(winner), &json!(plies)));
        let moves = win["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        let line =
            format!("show --fen {} --moves '{}'", rules["start"], Vec::from_iter(moves).join(" "));
        assert_eq!(sandbox.json(&line)["result"], result);
    }
    assert!(rules[2]["forced_win"].is_null() && rules[0]["decisive_difference"].is_null());
    assert_eq!(rules[1]["players"][0]["difference"]["score"], -1.0);
    assert_eq!(rules[2]["decisive_difference"]["share"], -1.0);
    assert_eq!(rules[0]["comebacks"]["judged_games"], 20);
    assert!(study["answer"].as_str().unwrap().contains("Black has a forced win within 6 plies"));
    sandbox.refuses(&format!("balance {flags} {flags} --out-dir d"), &["is given twice"]);
}

/// A random mover has 20 moves at each of chess's first two plies, four of them with a knight.
#[test]
fn the_first_two_plies_of_chess_give_the_figures_that_counting_does() {
    let sandbox = Sandbox::new();
    let study = sandbox
        .json("balance random --variant chess --quick --games 2000 --max-plies 2 --out-dir d");
    let rules = &study["rules"][0];
    let near = |found: &Value, expected: f64, margin: f64| {
        assert!((found.as_f64().unwrap() - expected).abs() <= margin, "{found} for {expected}");
    };
    near(&rules["legal_moves"]["mean"], 20.0, 0.0);
    near(&rules["opening_entropy_bits"], 400_f64.log2(), 0.05);
    near(&usage(rules, "n")["share"], 1.0 - 0.8 * 0.8, 0.035);
    near(&rules["unfinished"]["share"], 1.0, 0.0);
    near(&rules["decisive"]["share"], 0.0, 0.0);
    assert_eq!(
        ["q", "castling", "p"].map(|it| usage(rules, it)["rare"] == true),
        [true, true, false]
    );
    assert_eq!(usage(rules, "checkmate")["rare"], true);
    assert!(rules["fit"].is_null() && rules["comebacks"]["share"].is_null());
    assert!(rules["piece_values"].as_array().unwrap().iter().all(|it| it["value"].is_null()));
}

#[test]
fn a_precision_fixes_the_games_and_is_met() {
    let sandbox = Sandbox::new();
    let study = sandbox.json("balance learner --precision 8 --out-dir d");
    let run = &study["rules"][0]["players"][0];
    // 1.96² × 0.25 / 0.08² = 150, and the safe interval needs a few more.
    assert!((150..170).contains(&run["games"].as_u64().unwrap()), "{run}");
    let [low, high] = ["score_low", "score_high"].map(|end| run["colour"][end].as_f64().unwrap());
    assert!(high - low <= 0.16, "{run}");
}
