//! Runs that build on earlier ones: a folder's history, a tournament that grows, a pause, and
//! shards of other builds.

use std::collections::BTreeSet;
use std::fs;

use crate::sandbox::Sandbox;

#[test]
fn a_folder_rates_each_version_once_whatever_it_was_called() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "match engine:nodes=300,name=dev engine:nodes=100,name=base --sprt 0,50 --out runs/a.csv",
    );
    sandbox.ok(
        "match engine:nodes=900,name=dev engine:nodes=300,name=base --pairs 30 --out runs/b.csv",
    );
    let history = sandbox.json("report runs --anchor base");
    let labels: Vec<String> =
        (0..3).map(|it| history["versions"][it]["labels"].to_string()).collect();
    assert_eq!(labels, [r#"["base"]"#, r#"["dev","base"]"#, r#"["dev"]"#]);
    assert_eq!(history["ratings_anchor"], history["versions"][0]["player"]);
    assert_eq!(history["ratings"][0]["player"], history["versions"][2]["player"]);
    assert_eq!(history["runs"][0]["sprt"]["verdict"], "pass");

    // Neither a copy nor another game adds a game.
    for ending in ["csv", "manifest.json"] {
        fs::copy(
            sandbox.path(&format!("runs/b.{ending}")),
            sandbox.path(&format!("runs/c.{ending}")),
        )
        .unwrap();
    }
    sandbox.ok("match racer random --variant drawless --pairs 1");
    assert_eq!(sandbox.json("report runs --variant racingkings")["games"], history["games"]);
    assert_eq!(sandbox.json("report runs")["ratings"].as_array().unwrap().len(), 2);
    sandbox.refuses("report runs --anchor nobody", &["nobody", "racer"]);
    fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.refuses("report empty", &["no match or tournament"]);
}

fn games(sandbox: &Sandbox, file: &str) -> BTreeSet<[String; 3]> {
    let [white, black, moves] = ["white", "black", "moves"].map(|it| sandbox.cells(file, it));
    white
        .into_iter()
        .zip(black)
        .zip(moves)
        .map(|((white, black), moves)| [white, black, moves])
        .collect()
}

#[test]
fn a_tournament_with_more_players_plays_only_the_new_pairings() {
    for out in ["", "--out t.csv"] {
        let sandbox = Sandbox::new();
        let play = |players: &str, pairs: u64| {
            let run = sandbox.json(&format!("tournament {players} --pairs {pairs} {out}"));
            (run["reused_games"].as_u64().unwrap(), run["games_file"].as_str().unwrap().to_owned())
        };
        let three = games(&sandbox, &play("random racer learner", 4).1);
        let (reused, file) = play("learner jogger racer random", 4);
        assert!(reused == 24 && three.is_subset(&games(&sandbox, &file)));
        let five = "learner jogger racer random level:sight=1,noise=9";
        let (reused, file) = play(five, 5);
        assert_eq!(reused, 48);

        // The manifest alone decides the games, so they come out the same without the earlier files.
        let whole = sandbox.read(&file);
        let folder = sandbox.path(&file).parent().unwrap().read_dir().unwrap();
        let earlier =
            folder.map(|it| it.unwrap().path()).filter(|it| it.extension().unwrap() == "csv");
        earlier.for_each(|path| fs::remove_file(path).unwrap());
        assert_eq!((play(five, 5).0, sandbox.read(&file)), (0, whole));
    }
}

#[test]
fn a_paused_match_exits_3_and_goes_on_to_the_same_bytes() {
    let sandbox = Sandbox::new();
    let line = "match jogger racer --pairs 400 --threads 1";
    let paused = sandbox.run(&format!("{line} --minutes 0 --out g.csv --json"));
    assert!(paused.code == Some(3) && paused.stdout.contains("\"paused\": true"), "{paused:?}");
    sandbox.ok(&format!("{line} --minutes 60 --out g.csv"));
    sandbox.ok(&format!("{line} --out whole.csv"));
    assert_eq!(sandbox.read("g.csv"), sandbox.read("whole.csv"));
}

#[cfg(unix)]
#[test]
fn shards_of_other_builds_merge_only_if_they_replay_alike() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    let engine = &*crate::outside::MISBEHAVING;
    for (build, style) in [("here", 1), ("there", 1), ("other", 2)] {
        sandbox.write(build, format!("#!/bin/sh\n# {build}\nexec {engine:?} --style {style}\n"));
        fs::set_permissions(sandbox.path(build), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let player = |build: &str| format!("uci:cmd=./{build},nodes=1,name=mine");
    for (build, shard) in
        [("here", "--shard 1/2"), ("there", "--shard 2/2"), ("other", "--shard 2/2")]
    {
        sandbox.ok(&format!("match {} racer --pairs 6 {shard} --out {build}.csv", player(build)));
    }
    let replay = format!("--replay {} --replay racer --out m.csv", player("here"));
    sandbox.refuses("merge here.csv there.csv --out m.csv", &["binary", "--replay"]);
    sandbox
        .refuses(&format!("merge here.csv other.csv {replay}"), &["other.csv", "another engine"]);
    sandbox.ok(&format!("merge there.csv here.csv {replay} --pgn m.pgn"));
    sandbox.ok(&format!("match {} racer --pairs 6 --out whole.csv", player("here")));
    for ending in ["csv", "manifest.json"] {
        assert_eq!(sandbox.read(&format!("m.{ending}")), sandbox.read(&format!("whole.{ending}")));
    }
    assert_eq!(sandbox.read("m.pgn"), sandbox.ok("pgn whole.csv"));
}
