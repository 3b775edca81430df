//! A file that is lost during a run is noticed, and a command that fails spoils no earlier result.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::outside::eventually;
use crate::sandbox::{Ran, Sandbox};

const MATCH: &str = "match racer random --out g.csv --pgn g.pgn --threads 1";

/// Does `harm` to `file` in the middle of an endless run, which must then end by itself.
fn survives(file: &str, harm: impl Fn(&Path)) {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("{MATCH} --pairs 20000"));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let path = sandbox.path(file);
    eventually("there are games", || fs::metadata(&path).is_ok_and(|file| file.len() > 2000));
    harm(&path);
    let ran: Ran = child.wait_with_output().unwrap().into();
    assert_eq!(ran.code, Some(4), "{ran:?}");
    assert!(ran.stderr.contains(file) && ran.stderr.contains("same command"), "{ran:?}");

    sandbox.ok(&format!("{MATCH} --pairs 100"));
    sandbox.ok("match racer random --pairs 100 --out whole.csv");
    assert!(sandbox.read("g.csv").starts_with(&sandbox.read("whole.csv")));
    assert!(sandbox.read("g.pgn").matches("[Event ").count() >= 200);
}

#[test]
fn a_deleted_file_ends_the_run() {
    for file in ["g.csv", "g.pgn"] {
        survives(file, |path| fs::remove_file(path).unwrap());
    }
}

#[test]
fn an_emptied_file_ends_the_run() {
    for file in ["g.csv", "g.pgn"] {
        survives(file, |path| fs::write(path, "").unwrap());
    }
}

#[test]
fn a_file_saved_by_an_editor_ends_the_run() {
    for file in ["g.csv", "g.pgn"] {
        survives(file, |path| {
            fs::write(path.with_extension("new"), fs::read(path).unwrap()).unwrap();
            fs::rename(path.with_extension("new"), path).unwrap();
        });
    }
}

#[test]
fn a_report_that_meets_a_write_limit_leaves_the_old_page() {
    let sandbox = Sandbox::new();
    sandbox.ok("match racer random --pairs 5 --out g.csv --html g.html");
    let page = sandbox.read("g.html");
    let ran = sandbox.run_after("ulimit -f 1", "report g.csv --html g.html");
    assert_eq!(ran.code, Some(4), "{ran:?}");
    assert!(ran.stderr.contains("cannot write g.html"), "{ran:?}");
    assert_eq!(sandbox.read("g.html"), page);
}

#[test]
fn a_report_still_goes_through_a_link_and_into_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write("real.md", "");
    std::os::unix::fs::symlink("real.md", sandbox.path("link.md")).unwrap();
    sandbox.ok("stats --wdl 5,3,2 --markdown link.md");
    assert!(sandbox.read("real.md").starts_with("# "));
    assert!(sandbox.ok("stats --wdl 5,3,2 --markdown /dev/stdout").contains("\n# "));
}

#[test]
fn an_overwrite_that_is_refused_keeps_the_games() {
    let sandbox = Sandbox::new();
    sandbox.ok("match racer random --pairs 5 --out g.csv");
    let games = sandbox.read("g.csv");
    fs::create_dir(sandbox.path("folder")).unwrap();
    sandbox.refuses("match racer random --out g.csv --pgn folder --overwrite", &["folder"]);
    assert_eq!(sandbox.read("g.csv"), games);
}

#[test]
fn a_tuning_that_fails_keeps_its_earlier_verdict() {
    let sandbox = Sandbox::new();
    let line = "tune spsa --only tempo,white --nodes 50 --pairs 40 --sprt=-200,-100 --out t.toml";
    sandbox.ok(line);
    let result = sandbox.read("t.toml");
    assert!(result.contains("# Verdict: pass"), "{result}");
    for file in fs::read_dir(sandbox.path("t.tuning")).unwrap().map(|file| file.unwrap().path()) {
        if file.to_string_lossy().ends_with(".manifest.json") {
            fs::remove_file(file).unwrap();
        }
    }
    sandbox.refuses(line, &["no manifest"]);
    assert_eq!(sandbox.read("t.toml"), result);

    let ran = sandbox.run_after("ulimit -f 0", &format!("{line} --overwrite"));
    assert_eq!(ran.code, Some(4), "{ran:?}");
    assert_eq!(sandbox.read("t.toml"), result);
}
