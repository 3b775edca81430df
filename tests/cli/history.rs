//! Runs that build on earlier ones: a folder's history, a tournament that grows, a pause, and
//! shards of other builds.

use std::fs;

use serde_json::json;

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
    sandbox.refuses("report empty", &["no games"]);
}

#[test]
fn the_chart_has_every_version_with_the_date_of_its_first_run() {
    let sandbox = Sandbox::new();
    let versions =
        Vec::from_iter((1..=26).map(|it| format!("level:sight=1,noise={},name=v{it}", 900 + it)));
    sandbox.ok(&format!("match {} {} --pairs 8 --out runs/a.csv", versions[0], versions[1]));
    sandbox.ok(&format!(
        "tournament {} --gauntlet --pairs 8 --seed 2 --out runs/b.csv",
        versions.join(" ")
    ));
    for (run, seconds) in [("a", 1_000_000_000_u64), ("b", 1_234_567_890)] {
        sandbox.write(&format!("runs/{run}.csv.started"), format!("{seconds}000000000\n"));
    }
    let history = sandbox.json("report runs --anchor v1 --html h.html");
    assert_eq!([0, 1].map(|run| &history["runs"][run]["date"]), ["2001-09-09", "2009-02-13"]);
    let page = sandbox.read("h.html");
    let chart = page.split("<svg").nth(1).unwrap().split("</svg>").next().unwrap();
    for number in 1..=26 {
        let date = if number <= 2 { "2001-09-09" } else { "2009-02-13" };
        assert!(chart.contains(&format!("\nv{number}, {date}\n")), "v{number} in {chart}");
    }
}

#[test]
fn the_games_of_tests_rate_nobody() {
    let sandbox = Sandbox::new();
    sandbox.ok("match engine:nodes=300,name=two engine:nodes=100,name=one --sprt 0,50");
    sandbox.ok("match engine:nodes=900,name=three engine:nodes=300,name=two --sprt 0,50");
    assert_eq!(sandbox.json("report runs")["ratings"], serde_json::Value::Null);
    sandbox.ok("match engine:nodes=900,name=three engine:nodes=100,name=one --pairs 30 --seed 2");
    let ratings = &sandbox.json("report runs")["ratings"];
    assert_eq!(
        [&ratings[0]["player"], &ratings[1]["player"], &ratings[2]["elo"]],
        [&json!("three"), &json!("one"), &json!(null)]
    );
}

#[test]
fn the_games_of_tests_decide_no_place() {
    let sandbox = Sandbox::new();
    let [one, two, three] = [(100, "one"), (300, "two"), (900, "three")]
        .map(|(nodes, name)| format!("engine:nodes={nodes},name={name}"));
    sandbox.ok(&format!("match {three} {one} --pairs 30 --seed 2 --out runs/a.csv"));
    let note = "Score and Games include the games of SPRTs";
    assert!(!sandbox.ok("report runs").contains(note));
    sandbox.ok(&format!("match {two} {one} --sprt 0,50 --out runs/b.csv"));
    sandbox.ok(&format!("match {three} {two} --sprt 0,50 --out runs/c.csv"));
    for report in ["report runs", "report runs/a.csv runs/b.csv runs/c.csv"] {
        let ratings = &sandbox.json(report)["ratings"];
        let places = [0, 1, 2]
            .map(|row| ["player", "best_place", "worst_place"].map(|key| &ratings[row][key]));
        assert_eq!(json!(places), json!([["three", 1, 2], ["one", 2, 3], ["two", 1, 3]]));
        assert!(sandbox.ok(report).contains(note));
    }
}

#[test]
fn a_copy_keeps_the_order_of_the_versions() {
    let sandbox = Sandbox::new();
    for (name, nodes) in [("b", 10), ("c", 20), ("a", 30)] {
        sandbox.ok(&format!(
            "match engine:nodes={nodes},name={name} racer --pairs 1 --out runs/{name}.csv"
        ));
    }
    let mut names: Vec<_> =
        sandbox.path("runs").read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    fs::create_dir(sandbox.path("copy")).unwrap();
    for (name, seconds) in names.iter().zip(1..) {
        let copy = sandbox.path("copy").join(name);
        fs::copy(sandbox.path("runs").join(name), &copy).unwrap();
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(seconds);
        fs::File::options().write(true).open(copy).unwrap().set_modified(time).unwrap();
    }
    let versions = &sandbox.json("report copy")["versions"];
    assert_eq!([0, 1, 2, 3].map(|it| &versions[it]["player"]), ["racer", "b", "c", "a"]);
}

#[test]
fn a_tournament_reuses_games_and_has_the_bytes_of_a_fresh_one() {
    let [a, b, c, d] = [10, 20, 30, 40].map(|nodes| format!("engine:nodes={nodes},name=n{nodes}"));
    for out in ["", "--out t.csv"] {
        let play = |sandbox: &Sandbox, players: &str| {
            let run = sandbox.json(&format!("tournament {players} --pairs 4 {out}"));
            let games = run["games_file"].as_str().unwrap();
            let files = [games.to_owned(), games.replace(".csv", ".manifest.json")];
            (run["reused_games"].as_u64().unwrap(), files.map(|name| sandbox.read(&name)))
        };
        let (grown, all) = (Sandbox::new(), format!("{d} {c} learner {b} {a}"));
        play(&grown, &format!("{a} {b} {c} learner"));
        grown.ok(&format!("match {a} {d} --pairs 3 {}", out.replace("t.csv", "m.csv")));
        // The learner's noise depends on its place in the schedule, so it plays again.
        assert_eq!(play(&grown, &all), (3 * 8 + 6, play(&Sandbox::new(), &all).1), "{out}");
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
