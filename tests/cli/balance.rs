//! Games from one start, the study of balance, levels of one's own and their calibration.

use std::collections::BTreeSet;

use crate::outside::{misbehaving, real_engine, uci};
use crate::sandbox::Sandbox;

const STUDY: &str = "balance jogger engine:nodes=100,temperature=60 --games 60 \
                     --variant racingkings --variant racingkings:reply=off";

#[test]
fn games_from_one_start_are_samples_only_where_a_manifest_or_the_user_says_so() {
    let sandbox = Sandbox::new();
    let played = sandbox.json("advantage racer --opening-plies 0 --games 300 --out a.csv");
    assert!(played["distinct_games"].as_u64().unwrap() < 300, "{played}");
    assert_eq!((&played["colour"]["samples"], &played["one_start"]), (&300.into(), &true.into()));
    assert_eq!(sandbox.json("report a.csv")["colour"], played["colour"]);

    // The same seed gives the same games, which tell nothing new.
    sandbox.ok("advantage racer --opening-plies 0 --games 300 --out again.csv");
    assert_eq!(sandbox.json("report a.csv again.csv")["colour"]["samples"], 300);
    sandbox.write("bare.csv", sandbox.read("a.csv"));
    assert!(sandbox.json("report bare.csv")["colour"]["score_low"].is_null());
    assert_eq!(sandbox.json("report bare.csv --independent")["colour"], played["colour"]);

    let fen = "8/8/8/8/8/8/k6K/n6N b - - 0 1";
    let paired =
        sandbox.json(&format!("match engine:nodes=50 racer --start '{fen}' --pairs 9 --out m.csv"));
    assert_eq!(paired["pairings"][0]["samples"], 9);
    assert_eq!(sandbox.cells("m.csv", "start_fen"), [fen; 18]);
}

#[test]
fn players_without_chance_and_bad_starts_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("advantage engine:temperature=0", &["temperature=60"]);
    sandbox
        .refuses("tournament racer engine level:sight=1 --opening-plies 0", &["engine and level"]);
    sandbox.refuses("balance engine:nodes=9 --out-dir d", &["temperature=60"]);
    sandbox.refuses("advantage racer --start '8/8 w - -'", &["--start", "2 ranks"]);
    sandbox.refuses("balance --start 'k7/8/8/8/8/8/8/7K w - -' --out-dir d", &["already over"]);
    let engine = misbehaving("", "nodes=1,temperature=60");
    sandbox.refuses(&format!("advantage {engine} --opening-plies 0"), &["MultiPV"]);
    sandbox.ok("match engine:nodes=9 engine:nodes=20 --opening-plies 0 --pairs 1");
}

#[test]
fn a_temperature_varies_the_first_plies_and_repeats_to_the_byte() {
    let sandbox = Sandbox::new();
    let settings = "nodes=400,temperature=300,temperature_plies=1";
    let mut players = vec![
        (format!("engine:{settings}"), "racingkings"),
        (uci(env!("CARGO_BIN_EXE_kingrace"), &format!("args=uci,{settings}")), "racingkings"),
    ];
    players.extend(
        real_engine("stockfish")
            .map(|it| (uci(it, &settings.replace("nodes=400", "depth=2")), "chess")),
    );
    for (player, variant) in players {
        let command = format!(
            "advantage {player} --variant {variant} --opening-plies 0 --games 12 --max-plies 6 --overwrite"
        );
        sandbox.ok(&format!("{command} --threads 1 --out a.csv"));
        sandbox.ok(&format!("{command} --threads 2 --out b.csv"));
        assert_eq!(sandbox.read("a.csv"), sandbox.read("b.csv"));
        let mut firsts: Vec<_> =
            sandbox.cells("a.csv", "moves").iter().map(|it| it[..4].to_owned()).collect();
        firsts.sort();
        firsts.dedup();
        assert!(firsts.len() > 3, "{player}: {firsts:?}");
    }
}

#[test]
fn a_study_compares_rule_sets_and_is_the_same_from_shards() {
    let sandbox = Sandbox::new();
    let study = sandbox.json(&format!("{STUDY} --out-dir whole"));
    let [base, other] = [0, 1].map(|rules| &study["rules"][rules]["players"][1]);
    let score = |run: &serde_json::Value| run["colour"]["score"].as_f64().unwrap();
    assert!(base["difference"].is_null() && other["terminations"].get("both-goal").is_none());
    let difference = other["difference"]["score"].as_f64().unwrap();
    assert!((difference - (score(other) - score(base))).abs() < 1e-12);
    let file = format!("whole/{}", base["games_file"].as_str().unwrap());
    assert_eq!(sandbox.json(&format!("report {file}"))["colour"], base["colour"]);

    let commonest = &study["rules"][0]["tree"][0];
    let begins = |moves: &&String| moves.starts_with(commonest["moves"][0].as_str().unwrap());
    assert_eq!(commonest["games"], sandbox.cells(&file, "moves").iter().filter(begins).count());
    assert!(study["answer"].as_str().unwrap().contains("temperature"));
    assert!(sandbox.read("whole/index.html").contains("class=\"board\""));

    sandbox.ok(&format!("{STUDY} --out-dir parts --shard 1/2"));
    sandbox.refuses(&format!("{STUDY} --out-dir parts"), &["shard 2/2 is missing"]);
    sandbox.ok(&format!("{STUDY} --out-dir parts --shard 2/2"));
    assert_eq!(sandbox.json(&format!("{STUDY} --out-dir parts")), study);
}

#[test]
fn the_answer_names_the_favoured_side_and_gives_each_other_rule_set_a_sentence() {
    // Both kings are a step from the goal: the reply draws, and without it the mover wins.
    let sandbox = Sandbox::new();
    let study = sandbox.json(
        "balance runner --games 40 --start '8/k6K/8/8/8/8/8/8 w - - 0 1' --out-dir race \
         --variant racingkings:reply=off --variant racingkings",
    );
    let answer = study["answer"].as_str().unwrap();
    for words in [
        "White is favoured from this position. White scores 100% (",
        "in 40 games of runner",
        "Under the usual rules, White scores less. The change is -50.0 percentage points",
    ] {
        assert!(answer.contains(words), "no {words:?} in {answer}");
    }
}

#[test]
fn a_quick_study_says_so_explains_its_words_and_gives_a_command_that_firms_it_up() {
    let sandbox = Sandbox::new();
    let study = "balance engine:nodes=20,temperature=60 --quick --games 10 --seed 5 \
                 --variant racingkings --variant racingkings:reply=off --out-dir \"it's $here\"";
    let text = sandbox.ok(study);
    let page = sandbox.read("it's $here/index.html");
    for words in [
        "This was a quick study",
        "10 games of the engine at 20 nodes",
        "With reply=off, White's king wins at once",
        "<dt>Temperature</dt>",
        "<dt>Percentage point</dt>",
    ] {
        assert!(page.contains(words), "no {words:?} in {text}");
    }
    let command = text.lines().find_map(|line| line.strip_prefix("  kingrace ")).unwrap();
    // Four times the games, under two rule sets and at three temperatures.
    let firmer = sandbox.ok(command);
    assert!(firmer.contains("A study of 240 games, seed 5"), "{firmer}");
    assert!(sandbox.read("it's $here/index.html").contains("A study of 240 games"));
}

#[test]
fn a_side_that_only_the_stronger_player_favours_is_not_called_favoured_outright() {
    let sandbox = Sandbox::new();
    let study = sandbox.json("balance jogger runner --games 1500 --out-dir d");
    let favoured = [0, 1].map(|player| &study["rules"][0]["players"][player]["favoured"]);
    assert_eq!(favoured, ["black", "white"]);
    let answer = study["answer"].as_str().unwrap();
    assert!(answer.starts_with("Stronger play favours White."), "{answer}");
    assert!(answer.contains("with jogger, Black is favoured"), "{answer}");
}

#[test]
fn advantage_measures_the_real_start_and_calls_anything_else_the_openings_bias() {
    let sandbox = Sandbox::new();
    let text = sandbox.ok("advantage engine:nodes=20 --games 8 --out a.csv");
    assert!(text.contains("temperature=60") && !text.contains("bias"), "{text}");
    assert_eq!(sandbox.cells("a.csv", "opening_plies"), ["0"; 8]);
    assert_eq!(sandbox.json("report a.csv")["distinct_games"], 8);
    for flag in ["--opening-plies 6", "--book balanced"] {
        let text = sandbox.ok(&format!("advantage racer --games 20 {flag}"));
        assert!(text.contains("The openings' bias") && !text.contains("an advantage"), "{text}");
    }
    // The runs that were asked for by name are not taken for stored ones of the earlier default.
    assert_eq!(sandbox.json("advantage racer --games 20")["one_start"], true);
    let text = sandbox.ok("advantage racer --games 20 --start '8/8/8/8/8/8/k6K/n6N b - - 0 1'");
    assert!(text.contains("from this position"), "{text}");
}

#[test]
fn sampling_goes_on_fading_after_its_plies() {
    let sandbox = Sandbox::new();
    let settings = "nodes=100,temperature=300,temperature_plies=1";
    let outside =
        uci(env!("CARGO_BIN_EXE_kingrace"), &format!("args=uci,option.Hash=1,{settings}"));
    for player in [format!("engine:{settings}"), outside] {
        // After a sharp end, the 21 first moves would give as many games at most.
        let line = format!("advantage {player} --opening-plies 0 --games 40 --max-plies 3");
        assert!(sandbox.json(&line)["distinct_games"].as_u64().unwrap() > 30, "{player}");
    }
}

#[test]
fn a_few_games_name_no_best_move_and_do_not_vouch_for_the_temperature() {
    let sandbox = Sandbox::new();
    let study = sandbox.json("balance engine:nodes=20,temperature=60 --games 40 --out-dir d");
    let rules = &study["rules"][0];
    assert!(rules["best_first_move"].is_null(), "{rules}");
    assert!(rules["tied_first_moves"].as_array().unwrap().len() > 1, "{rules}");
    assert_eq!(rules["temperature_check"], "unknown");
    assert!(study["answer"].as_str().unwrap().contains("too few to tell"), "{}", study["answer"]);
}

#[test]
fn the_answer_is_that_of_the_strongest_player_whose_games_can_tell() {
    // The racer always steps onto the goal, where it wins at once. The random mover seldom does.
    let sandbox = Sandbox::new();
    let study = sandbox.json(
        "balance racer random --games 30 --max-plies 2 --start '8/7K/8/8/8/8/k7/5Q2 w - - 0 1' --out-dir d",
    );
    let answer = study["answer"].as_str().unwrap();
    assert!(answer.contains("White is favoured from this position in weaker play"), "{answer}");
    assert!(
        answer.contains("in 30 games of racer") && answer.contains("no stronger player"),
        "{answer}"
    );
}

#[test]
fn a_study_of_chess960_draws_from_all_its_starts() {
    let sandbox = Sandbox::new();
    let study =
        sandbox.json("balance random --variant chess960 --games 1000 --max-plies 1 --out-dir d");
    let file = format!("d/{}", study["rules"][0]["players"][0]["games_file"].as_str().unwrap());
    let starts = BTreeSet::from_iter(sandbox.cells(&file, "start_fen"));
    assert_eq!(starts.len(), 960);
    assert_eq!(study["rules"][0]["tree"], serde_json::json!([]));
}

#[test]
fn a_named_levels_settings_give_that_level() {
    let sandbox = Sandbox::new();
    for (variant, named, own) in
        [("racingkings", "runner", "2+2,noise=325"), ("drawless", "jogger", "1+2,noise=200")]
    {
        for (player, name) in [(named, "named"), (&format!("level:sight={own}"), "own")] {
            sandbox.ok(&format!(
                "advantage {player} --variant {variant} --games 6 --out {name}.csv --overwrite"
            ));
        }
        assert_eq!(sandbox.cells("own.csv", "moves"), sandbox.cells("named.csv", "moves"));
    }
    sandbox.refuses("advantage level:sight=11", &["1 to 10 plies"]);
}

#[test]
fn a_calibration_finds_a_level_again_or_says_that_it_cannot() {
    let sandbox = Sandbox::new();
    let against = "--against level:sight=1,noise=600 --pairs 120";
    let found =
        sandbox.json(&format!("calibrate level:sight=1,noise=0..3000 {against} --score 50"));
    let value = found["value"].as_i64().unwrap();
    assert!((450..750).contains(&value), "{found}");
    assert_eq!(found["player"], format!("level:sight=1,noise={value}"));

    let ran =
        sandbox.run(&format!("calibrate level:sight=1,noise=2000..3000 {against} --score 75"));
    assert!(ran.code == Some(1) && ran.stdout.contains("outside the range's reach"), "{ran:?}");
    sandbox.refuses(
        &format!("calibrate engine:nodes=500..50 {against} --score 50"),
        &["lower end first"],
    );
    sandbox.refuses(&format!("calibrate runner {against} --score 50"), &["exactly one key"]);
}
