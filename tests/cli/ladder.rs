//! A ladder of five levels.

use std::collections::BTreeSet;

#[cfg(unix)]
use crate::running::Running;
use crate::sandbox::Sandbox;

const LADDER: &str = "ladder --scores 70,70,70,70 --pairs 100";

#[test]
fn the_levels_make_their_scores_on_another_seed_and_a_kill_changes_nothing() {
    let sandbox = Sandbox::new();
    let ladder = sandbox.json(&format!("{LADDER} --out a.toml"));
    assert!(sandbox.read("a.html").contains("<svg"));
    for (step, number) in ladder["steps"].as_array().unwrap().iter().zip(2..) {
        let players = format!("level_{number} level_{}", number - 1);
        let check = sandbox.json(&format!("match {players} --config a.toml --pairs 300 --seed 9"));
        let score = check["pairings"][0]["score"].as_f64().unwrap();
        // The search and this match each have a standard error of about 2 points.
        assert!((score - 0.7).abs() < 0.09, "{step}: {score}");
    }

    // No other match of that step began at an opening of its measurement.
    let measured = ladder["steps"][0]["games_file"].as_str().unwrap();
    let starts = |file: &str| BTreeSet::from_iter(sandbox.cells(file, "start_fen"));
    let files = sandbox.path("runs/ladder").read_dir().unwrap().map(|it| it.unwrap().file_name());
    let files = files.map(|name| format!("runs/ladder/{}", name.display()));
    let fresh = starts(measured);
    let sharing = files.filter(|it| it.ends_with(".csv") && !starts(it).is_disjoint(&fresh));
    assert_eq!(sharing.count(), 4, "only the four measurements");

    #[cfg(unix)]
    {
        let (other, line) = (Sandbox::new(), format!("{LADDER} --out a.toml"));
        Running::until(&other, &line, measured, 0).signal("KILL");
        assert!(!other.path("a.toml").exists());
        assert_eq!(other.json(&line), ladder);
        assert_eq!(other.read("a.toml"), sandbox.read("a.toml"));
    }
}

#[test]
fn the_file_names_its_rules_from_its_own_folder_and_is_kept_once_edited() {
    let sandbox = Sandbox::new();
    sandbox.write("it's.ini", "[mine:breakthrough]\nmaxRank = 6\nmaxFile = e\nflagRegionWhite = *6\nstartFen = ppppp/ppppp/5/5/PPPPP/PPPPP w 0 1\n");
    let line = "ladder --rules \"it's.ini\" --variant mine --scores 60,60,60,60 --pairs 40 --out web/a.toml";
    sandbox.ok(line);
    let played = sandbox.json("match level_5 level_1 --config web/a.toml --pairs 2");
    assert_eq!(played["variant"], "mine");
    sandbox.ok(line);
    let edited = sandbox.read("web/a.toml") + "boss = \"engine\"\n";
    sandbox.write("web/a.toml", &edited);
    sandbox.refuses(&format!("{line} --overwrite"), &["not as kingrace wrote it"]);
    assert_eq!(sandbox.read("web/a.toml"), edited);
}

#[test]
fn a_step_that_the_game_does_not_allow_is_named_and_nothing_is_written() {
    // White steps onto the goal and wins, whoever plays it.
    let sandbox = Sandbox::new();
    let ran = sandbox.run(&format!("{LADDER} --start '8/7K/8/8/8/8/k7/8 w - - 0 1' --out a.toml"));
    assert_eq!(ran.code, Some(1), "{ran:?}");
    assert!(ran.stdout.contains("does not allow a level 2 that scores 70.0%"), "{ran:?}");
    assert!(!sandbox.path("a.toml").exists());
}

#[test]
fn bad_scores_and_files_of_the_user_are_refused() {
    let sandbox = Sandbox::new();
    for scores in ["75,75,75", "75,75,75,50"] {
        sandbox.refuses(&format!("ladder --scores {scores} --out a.toml"), &["four percentages"]);
    }
    sandbox.write("v.ini", "[mine:chess]\n");
    sandbox.refuses(&format!("{LADDER} --rules v.ini --out v.ini"), &["the same file"]);
    sandbox.write("index.html", "<!DOCTYPE html>My site");
    sandbox.refuses(&format!("{LADDER} --out index.toml"), &["kingrace did not write it"]);
    sandbox.write("kingrace.toml", "[defaults]\nseed = 2\n");
    sandbox.refuses(&format!("{LADDER} --out kingrace.toml"), &["the project file"]);
    sandbox.refuses(&format!("{LADDER} --out kingrace.toml --no-config"), &["move it away"]);
}
