//! `kingrace watch`, and the panel of a running test.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};

use crate::outside::misbehaving;
use crate::sandbox::Sandbox;
use crate::served::{Served, assert_response};

/// It passes after some dozens of pairs.
const TEST: &str = "match racer random --sprt 0,30 --pairs 120";
const UNFINISHED: &str = "Unfinished: every figure is so far";

fn watch(sandbox: &Sandbox, arguments: &str) -> Served {
    Served::of(sandbox, &format!("watch {arguments}"))
}

/// The page at `path`, once it has read all that there is.
fn page_at(served: &Served, path: &str) -> String {
    loop {
        let page = served.request(&format!("GET {path}"), &[], "");
        assert_response(&page, 200, "");
        if !page.contains(r#"data-rest="0""#) {
            return page;
        }
    }
}

/// What lies between the first `start` and the next `end`.
fn between<'a>(page: &'a str, start: &str, end: &str) -> &'a str {
    let found = page.split_once(start).and_then(|(_, rest)| rest.split_once(end));
    found.unwrap_or_else(|| panic!("no {start:?} in {page}")).0
}

/// Checks the main page's status bar for each of `words`, and gives the page.
#[track_caller]
fn shows(served: &Served, words: &[&str]) -> String {
    let page = page_at(served, "/");
    let status = between(&page, "<aside", "</aside>");
    for word in words {
        assert!(status.contains(word), "no {word:?} in {status}");
    }
    page
}

fn games_of(summary: &Value) -> String {
    format!(">{} games", summary["games"])
}

/// The header and the first `games` rows.
fn first_rows(file: &str, games: usize) -> String {
    file.split_inclusive('\n').take(games + 1).collect()
}

fn append(sandbox: &Sandbox, name: &str, text: &str) {
    let mut file = fs::OpenOptions::new().append(true).open(sandbox.path(name)).unwrap();
    file.write_all(text.as_bytes()).unwrap();
}

#[test]
fn a_test_is_followed_past_a_torn_row_to_the_verdict_of_its_run() {
    let sandbox = Sandbox::new();
    let line = format!("{TEST} --out g.csv");
    let (result, whole) = (sandbox.json(&line), sandbox.read("g.csv"));
    sandbox.write("g.csv", first_rows(&whole, 20));
    let llr = sandbox.json("report g.csv")["sprt"]["llr"].as_f64().unwrap();
    // Half a pair and a bit, as a kill might leave.
    sandbox.write("g.csv", &whole[..first_rows(&whole, 21).len() + 30]);
    let served = watch(&sandbox, "g.csv");
    shows(&served, &[">20 games", UNFINISHED, &format!("LLR {llr:+.2}"), "no verdict yet"]);

    // The run could not go on if the watcher held its lock.
    sandbox.ok(&line);
    assert!(!shows(&served, &["Passed", &games_of(&result)]).contains(UNFINISHED));
    assert_eq!(sandbox.read("g.csv"), whole);
}

#[test]
fn only_what_was_appended_is_read_until_the_file_is_written_anew() {
    let sandbox = Sandbox::new();
    sandbox.ok("match racer random --pairs 10 --out g.csv");
    let whole = sandbox.read("g.csv");
    let start = first_rows(&whole, 10);
    sandbox.write("g.csv", &start);
    let served = watch(&sandbox, "g.csv");
    shows(&served, &["10 of 20 games"]);
    let spoiled = start.replacen("racer", "RACER", 1);
    sandbox.write("g.csv", spoiled + &whole[start.len()..first_rows(&whole, 16).len()]);
    shows(&served, &["16 of 20 games"]);
    shows(&watch(&sandbox, "g.csv"), &["Unreadable", "line 2"]);

    sandbox.write("g.csv", first_rows(&whole, 4));
    shows(&served, &["4 of 20 games"]);
    sandbox.ok("match racer random --pairs 12 --out g.csv");
    shows(&served, &["Finished", ">24 games"]);
    sandbox.ok("advantage racer --games 30 --out g.csv --overwrite");
    assert!(shows(&served, &["Finished", ">30 games"]).contains("racer against itself"));
}

#[test]
fn the_shards_of_a_test_count_only_as_far_as_they_are_unbroken() {
    let sandbox = Sandbox::new();
    let served = watch(&sandbox, ".");
    assert!(page_at(&served, "/").contains("no run here yet"));
    sandbox.ok(&format!("{TEST} --shard 1/2 --out 1.csv"));
    // By themselves, these games are far past the bound.
    let alone = shows(&served, &[">120 games", UNFINISHED, "Some of its shards"]);
    assert!(alone.contains("shard 2/2") && !alone.contains("Passed"));

    sandbox.ok(&format!("{TEST} --shard 2/2 --out 2.csv"));
    let second = sandbox.read("2.csv");
    let start = first_rows(&second, 6);
    sandbox.write("2.csv", &start);
    assert!(shows(&served, &[">14 games", UNFINISHED]).contains("due from shard 2/2"));
    append(&sandbox, "2.csv", &second[start.len()..]);
    shows(&served, &["Passed", &games_of(&Sandbox::new().json(TEST))]);
}

#[test]
fn a_run_on_a_cluster_is_followed_in_its_shards_while_nothing_merges_them() {
    let sandbox = Sandbox::new();
    let result = sandbox.json(&format!("{TEST} --out g.csv"));
    sandbox.write("g.csv", first_rows(&sandbox.read("g.csv"), 6));
    let served = watch(&sandbox, "g.csv");
    shows(&served, &[">6 games"]);
    for shard in 1..=2 {
        sandbox.ok(&format!("{TEST} --shard {shard}/2 --out g.csv.shards/{shard}.csv"));
    }
    shows(&served, &["Passed", &games_of(&result)]);
}

#[test]
fn forfeits_earn_no_verdict_unless_the_run_allowed_them() {
    let sandbox = Sandbox::new();
    let baseline = misbehaving("--fault illegal", "name=base,nodes=1");
    let line = format!("match random {baseline} --sprt 0,100 --out g.csv");
    assert_eq!(sandbox.run(&line).code, Some(4));
    let served = watch(&sandbox, "g.csv");
    assert!(shows(&served, &["No verdict", "4 forfeits"]).contains("The latest forfeits"));
    sandbox.ok(&format!("{line} --max-faults 100"));
    assert!(!shows(&served, &["--max-faults", UNFINISHED]).contains("Passed"));
    shows(&watch(&sandbox, "g.csv --max-faults 100"), &["Passed"]);
}

#[test]
fn each_run_of_a_folder_has_its_report_and_its_replay_with_scores() {
    let sandbox = Sandbox::new();
    sandbox.ok("match 'engine:nodes=20,name=<i>new' racer --pairs 3 --notes --out runs/a/g.csv");
    sandbox.ok("tournament racer random learner --pairs 2 --out runs/t.csv");
    let served = watch(&sandbox, "runs");
    let list = page_at(&served, "/");
    assert!(list.contains("0 running · 2 finished") && list.contains("&lt;i&gt;new"));
    let (before, _) = list.split_once("/report.html\">a").unwrap();
    let run = before.rsplit_once('"').unwrap().1;
    let report = page_at(&served, &format!("{run}/report.html"));
    assert!(report.contains("fell furthest") && !report.contains("<i>"), "{report}");

    let replay = served.ask_at(&format!("{run}/api"), json!({ "ask": "replay", "index": 3 }));
    let plies = &sandbox.cells("runs/a/g.csv", "plies")[3];
    assert_eq!(replay["row"]["black"], "<i>new");
    assert_eq!(&replay["scores"].as_array().unwrap().len().to_string(), plies);
    fs::remove_dir_all(sandbox.path("runs/a")).unwrap();
    assert_response(&served.request(&format!("GET {run}/report.html"), &[], ""), 404, "no such");
}

#[test]
fn a_tuning_shows_its_paths_and_then_the_verdict_that_it_wrote() {
    let sandbox = Sandbox::new();
    let line = "tune spsa --only tempo --nodes 20 --pairs 12 --r-end 5 --gate-pairs 4 --out t.toml";
    assert_eq!(sandbox.run(&format!("{line} --minutes 0")).code, Some(3));
    let served = watch(&sandbox, "t.toml");
    let page = shows(&served, &["4 of 12 pairs", UNFINISHED]);
    assert!(page.contains("Their paths") && page.contains("tempo") && !page.contains("Verdict"));
    sandbox.run(line);
    let output = sandbox.read("t.toml");
    let page = shows(&served, &["Finished"]);
    assert!(page.contains(between(&output, "# Verdict", "\n")) && page.contains("The gate"));
    // The games of that gate stay in the folder, and say nothing of another result.
    sandbox.ok("tune spsa --only tempo --nodes 20 --pairs 4 --out t.toml --overwrite --no-verify");
    let page = shows(&served, &["Finished"]);
    assert!(page.contains("not tested") && !page.contains("The gate"));
}

#[test]
fn every_other_method_of_tuning_is_shown_with_its_own_figures() {
    for (method, out, words) in [
        ("bayes --only tempo --pairs 24", "t.toml", "guess at its latest fit"),
        ("texel --only tempo --games 60", "t.toml", "Validation loss"),
        ("nnue --generations 1 --games 100 --epochs 1 --width 64", "t.nnue", "Network training"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("tune {method} --nodes 20 --no-verify --out {out}"));
        assert!(shows(&watch(&sandbox, out), &["Finished"]).contains(words), "{method}");
    }
}

#[test]
fn a_study_shows_its_answer_so_far_and_then_its_own_report() {
    let sandbox = Sandbox::new();
    let line = "balance racer --games 40 --start '8/k7/7K/8/8/8/8/8 w - - 0 1' --out-dir d";
    let score = sandbox.json(line)["rules"][0]["players"][0]["colour"]["score"].as_f64().unwrap();
    let stored = sandbox.read("d/index.html");
    fs::remove_file(sandbox.path("d/index.html")).unwrap();
    let served = watch(&sandbox, "d");
    let page = shows(&served, &[UNFINISHED]);
    let shown: f64 = between(&page, "White scores ", "%").parse().unwrap();
    assert!((shown - 100.0 * score).abs() < 0.06, "{shown} for {score}");
    sandbox.write("d/index.html", &stored);
    assert!(shows(&served, &["Finished"]).contains(between(&stored, "<main>", "</main>")));
}

#[test]
fn the_runs_of_every_release_open() {
    let served =
        watch(&Sandbox::new(), concat!("'", env!("CARGO_MANIFEST_DIR"), "/tests/fixtures'"));
    let page = page_at(&served, "/");
    assert!(page.contains("Failed") && !page.contains("Unreadable"), "{page}");
}

#[test]
#[cfg(unix)]
fn nothing_outside_the_path_is_served_and_the_guards_of_play_hold() {
    let sandbox = Sandbox::new();
    sandbox.ok("match racer:name=outsider random --pairs 1 --out other/g.csv");
    fs::create_dir(sandbox.path("runs")).unwrap();
    sandbox.write("runs/notes.html", "private");
    for name in ["", "/g.csv", "/g.manifest.json"] {
        let link = sandbox.path(&format!("runs/{}", name.strip_prefix('/').unwrap_or("linked")));
        std::os::unix::fs::symlink(sandbox.path(&format!("other{name}")), link).unwrap();
    }
    let served = watch(&sandbox, "runs");
    assert!(served.url.starts_with("http://127.0.0.1:"), "{}", served.url);
    let page = page_at(&served, "/");
    assert!(page.contains("no run here yet") && page.contains("default-src 'self'"), "{page}");
    for path in ["/notes.html", "/runs/../notes.html", "/runs/other/report.html", "/../other/g.csv"]
    {
        assert_response(&served.request(&format!("GET {path}"), &[], ""), 404, "no such page");
    }
    let foreign =
        served.send("GET / HTTP/1.1\r\nHost: elsewhere.test\r\nConnection: close\r\n\r\n");
    assert_response(&foreign, 403, "does not go by that name");
    assert_response(
        &served.request("POST /runs/0/api", &["Content-Type: text/plain"], ""),
        415,
        "",
    );
    assert_response(&served.request("DELETE /", &[], ""), 405, "takes GET");
}

#[test]
fn a_path_that_is_no_run_is_refused_with_the_remedy() {
    let sandbox = Sandbox::new();
    sandbox.write("g.csv", "white,black,result\na,b,1-0\n");
    sandbox.refuses("watch g.csv --no-open", &["g.csv", "no manifest", "kingrace report"]);
    sandbox.refuses("watch runs --no-open", &["runs", "start the run first"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_test_has_a_panel_on_a_terminal_and_none_in_a_log() {
    let sandbox = Sandbox::new();
    assert!(!sandbox.run(TEST).stderr.contains(['\x1b', '●']));
    if !crate::sandbox::available("script", &["--version"]) {
        return;
    }
    let line = format!("'{}' {TEST}", env!("CARGO_BIN_EXE_kingrace"));
    let mut script = std::process::Command::new("script");
    script.args(["-qec", &line, "/dev/null"]).env("TERM", "xterm").current_dir(sandbox.path(""));
    let shown = String::from_utf8(script.output().unwrap().stdout).unwrap();
    for words in ["fail -2.94 ├", "●", "+2.94 pass", "Elo    ", "Pairs  ", "1½: ", "Left   "] {
        assert!(shown.contains(words), "no {words:?} in {shown}");
    }
}
