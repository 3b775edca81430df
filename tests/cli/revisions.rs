//! `kingrace test` and `git:` players, on small repositories whose engine is one of the levels.

use std::fs;
use std::process::Command;

use crate::running::Running;
use crate::sandbox::{Sandbox, available};

const PROJECT: &str = r#"
[engine]
build = "sh build.sh"
cmd = "./engine"
depth = 1

[defaults]
sprt = [0, 100]
threads = 2
"#;

/// A repository whose first commit plays as `learner`. Each build adds a line to `.git/builds`.
fn repository() -> Option<Sandbox> {
    let sandbox = available("git", &["--version"]).then(Sandbox::new)?;
    git(&sandbox, "init --initial-branch main");
    sandbox.write("kingrace.toml", PROJECT);
    let count = format!("echo >>{:?}", sandbox.path(".git/builds"));
    sandbox.write("build.sh", format!("set -e\n{count}\ncat *.c >engine\nchmod +x engine\n"));
    commit(&sandbox, "learner", "Begin");
    Some(sandbox)
}

#[track_caller]
fn git(sandbox: &Sandbox, line: &str) -> String {
    let mut git = Command::new("git");
    git.args([
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
    ]);
    git.args(shell_words::split(line).unwrap()).current_dir(sandbox.path(""));
    let ended = git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").output().unwrap();
    assert!(ended.status.success(), "git {line}: {ended:?}");
    String::from_utf8(ended.stdout).unwrap().trim().to_owned()
}

fn source(level: &str) -> String {
    format!("#!/bin/sh\nexec {:?} uci --option Level={level}\n", env!("CARGO_BIN_EXE_kingrace"))
}

fn commit(sandbox: &Sandbox, level: &str, subject: &str) -> String {
    sandbox.write("main.c", source(level));
    git(sandbox, "add -- . :!runs");
    git(sandbox, &format!("commit --allow-empty -m {}", shell_words::quote(subject)));
    git(sandbox, "rev-parse HEAD")
}

fn builds(sandbox: &Sandbox) -> usize {
    sandbox.read(".git/builds").lines().count()
}

#[test]
fn a_gain_a_loss_and_a_broken_build_exit_0_1_and_2_and_nothing_is_built_twice() {
    let Some(sandbox) = repository() else { return };
    git(&sandbox, "switch -c work");
    let gain = commit(&sandbox, "runner", "See further");
    let passed = sandbox.ok("test");
    for words in ["For the commit message", "Passed SPRT", "(\"See further\")", "at depth=1"] {
        assert!(passed.contains(words), "{passed}");
    }
    let again = sandbox.json("test");
    assert_eq!((builds(&sandbox), &again["reused_games"]), (2, &again["games"]));
    assert_eq!(again["revisions"]["dev"]["commit"], gain);

    let loss = commit(&sandbox, "jogger", "Save time");
    assert_eq!((sandbox.run("test HEAD HEAD~1").code, builds(&sandbox)), (Some(1), 3));

    sandbox.write("build.sh", "seq 1000; echo 'no such header' >&2; exit 7");
    commit(&sandbox, "jogger", "Break it");
    sandbox.refuses("test", &["Break it", "  1000\n", "no such header"]);
    assert!(!sandbox.run("test").stderr.contains("  900\n"));

    let history = sandbox.json(&format!("report runs --anchor {}", &gain[..5]));
    let versions = history["versions"].as_array().unwrap();
    let subjects = Vec::from_iter(versions.iter().map(|it| &it["revision"]["subject"]));
    assert_eq!(subjects, ["Begin", "See further", "Save time"]);
    assert_eq!(versions[2]["player"], loss[..8]);
    let day = git(&sandbox, "log -1 --format=%cs HEAD~1");
    assert!(sandbox.ok("report runs").contains(&format!("{day}  Save time")));
}

#[test]
fn uncommitted_changes_are_tested_and_the_repository_is_left_as_it_was() {
    let Some(sandbox) = repository() else { return };
    sandbox.refuses("test", &["have the same files", "HEAD HEAD~1"]);
    assert_eq!(sandbox.json("test --allow-same")["games"], 0);
    // One source is new, one is deleted, and a stale program lies beside them.
    fs::remove_file(sandbox.path("main.c")).unwrap();
    sandbox.write("staged.c", "");
    git(&sandbox, "add staged.c");
    sandbox.write("a new.c", source("runner"));
    sandbox.write("engine", "stale");
    let state =
        || (fs::read(sandbox.path(".git/index")).unwrap(), git(&sandbox, "show-ref --head"));
    let before = state();
    let tested = sandbox.json("test --markdown result.md");
    assert_eq!(tested["revisions"]["dev"]["uncommitted"], true);
    assert_eq!(tested["revisions"]["base"]["uncommitted"], false);
    assert_eq!((state(), sandbox.read("engine")), (before, "stale".to_owned()));
    assert!(sandbox.ok("test").contains("dev: uncommitted changes to "));

    // Once committed, they are the same engine, and keep their verdict.
    git(&sandbox, "add -- *.c");
    git(&sandbox, "commit -m Run");
    assert_eq!(sandbox.json("test HEAD HEAD~1")["reused_games"], tested["games"]);
    assert_eq!(builds(&sandbox), 2);
}

#[test]
fn names_and_subjects_reach_no_shell() {
    let Some(sandbox) = repository() else { return };
    let branch = "a=b,\"c;touch${IFS}owned`touch${IFS}owned`";
    git(&sandbox, &format!("switch -c '{branch}'"));
    commit(&sandbox, "runner", "$(touch owned) <b>\u{1b}[2J ```");
    let said = sandbox.ok(&format!("test '{branch}' --html page.html"));
    assert!(said.contains("$(touch owned)") && !said.contains('\u{1b}'), "{said}");
    assert!(!sandbox.read("page.html").contains("<b>"));
    sandbox.refuses("test -- --output=owned", &["has no commit"]);
    let found = Command::new("find").arg(sandbox.path("")).args(["-name", "owned"]).output();
    assert_eq!(found.unwrap().stdout, b"");
}

#[test]
fn a_killed_build_is_never_played() {
    let Some(sandbox) = repository() else { return };
    let (begun, healthy) = (sandbox.path(".git/begun"), sandbox.read("build.sh"));
    let half = "echo exit >engine; chmod +x engine";
    let stall = format!("[ -e {begun:?} ] || {{ {half}; echo $$ >{begun:?}; sleep 100; }}");
    sandbox.write("build.sh", format!("[ ! -e engine ] || exit 1\n{stall}\n{healthy}"));
    commit(&sandbox, "runner", "Take long");
    assert_eq!(Running::until(&sandbox, "test HEAD HEAD~1", ".git/begun", 0).signal("KILL"), None);
    sandbox.ok("test HEAD HEAD~1");
    let cache = fs::read_dir(sandbox.path(".cache/kingrace-builds")).unwrap();
    let engines = cache.filter_map(|it| fs::read_to_string(it.unwrap().path().join("engine")).ok());
    assert_eq!(Vec::from_iter(engines.map(|it| it.starts_with("#!"))), [true, true]);
}

#[test]
fn only_a_program_that_the_build_left_is_played() {
    let Some(sandbox) = repository() else { return };
    assert!(
        Command::new("sh")
            .arg("build.sh")
            .current_dir(sandbox.path(""))
            .status()
            .unwrap()
            .success()
    );
    sandbox.refuses("match git:main,build=true random", &["left no program"]);
    sandbox.refuses("match git:main,cmd=../../../engine random", &["inside the checkout"]);
    sandbox.refuses("match git:main random --no-config", &["[engine]"]);
    sandbox.refuses("match git:nowhere random", &["has no commit \"nowhere\""]);
    sandbox.write("kingrace.toml", "[engine]\nbiuld = \"make\"\n");
    sandbox.refuses("test", &["line 2", "build"]);
}

#[test]
fn a_change_that_builds_the_same_program_is_not_tested() {
    let Some(sandbox) = repository() else { return };
    let program = env!("CARGO_BIN_EXE_kingrace");
    let table =
        format!("[engine]\nbuild = \"ln -s '{program}' engine\"\ncmd = \"engine\"\nargs = \"uci\"");
    sandbox.write("kingrace.toml", format!("{table}\ndepth = 1\noption.Hash = 1\n"));
    let text = sandbox.read("kingrace.toml");
    git(&sandbox, "commit -am Link");
    sandbox.write("main.c", "/* A comment. */");
    sandbox.refuses("test", &["build the same program"]);
    // The program might read this one as it plays.
    sandbox.write("times.cfg", "1");
    git(&sandbox, "add times.cfg");
    assert_eq!(sandbox.run("test --allow-same --pairs 1").code, Some(3));
    sandbox.write("kingrace.toml", text.replace("Hash = 1", "Hash = 2"));
    sandbox.refuses("test --allow-same", &["settings in kingrace.toml differ"]);
}

#[test]
fn a_committed_tuning_is_never_passed_unplayed() {
    let Some(sandbox) = repository() else { return };
    sandbox.write(
        "kingrace.toml",
        PROJECT.replace("depth = 1", "depth = 1\noptions = \"tuned.toml\""),
    );
    for size in [1, 2] {
        sandbox.write("tuned.toml", format!("[options]\nHash = {size}\n"));
        commit(&sandbox, "learner", "Tune");
    }
    sandbox.refuses("test HEAD HEAD~1 --allow-same", &["tuned.toml differ"]);
}

#[test]
fn an_edit_that_git_overlooks_is_tested_and_a_secret_is_not_copied() {
    let Some(sandbox) = repository() else { return };
    sandbox.write("ci.yml", "");
    commit(&sandbox, "learner", "Add CI");
    sandbox.write("secrets.yml", "password");
    git(&sandbox, "update-index --assume-unchanged main.c");
    sandbox.write("main.c", source("runner"));
    let ran = sandbox.run("test --json");
    assert!(ran.code == Some(0) && ran.stderr.contains("`git add` them: secrets.yml"), "{ran:?}");
    let tested: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    let files =
        git(&sandbox, &format!("ls-tree --name-only {}", tested["revisions"]["dev"]["tree"]));
    assert!(files.contains("ci.yml") && !files.contains("secrets"), "{files}");
}

#[test]
fn during_a_merge_the_base_has_what_was_merged() {
    let Some(sandbox) = repository() else { return };
    git(&sandbox, "branch work");
    let main = commit(&sandbox, "jogger", "See further");
    git(&sandbox, "switch work");
    sandbox.write("more.c", "# More.\n");
    commit(&sandbox, "learner", "Add more");
    git(&sandbox, "merge --no-commit main");
    let tested = sandbox.json("test --shard 1/2 --pairs 2");
    assert_eq!(tested["revisions"]["base"]["commit"], main);
}

#[test]
fn revisions_play_under_their_names_and_shards_keep_to_pinned_commits() {
    let Some(sandbox) = repository() else { return };
    let first = git(&sandbox, "rev-parse HEAD");
    git(&sandbox, "tag v1");
    let second = commit(&sandbox, "runner", "See further");
    let played = sandbox.json("tournament git:main git:v1 git:v1,depth=2 git:. --pairs 1");
    let mut labels = Vec::from_iter(played["revisions"].as_object().unwrap().keys());
    labels.sort();
    assert_eq!(labels, ["git:v1", "git:v1,depth=2", "main", "working-tree"]);

    let line = "test main v1 --pairs 40";
    sandbox.ok(&format!("{line} --out whole.csv"));
    sandbox.ok(&format!("{line} --shard 1/2 --out 1.csv"));
    // The second shard has no build to share, and begins after the branch has moved.
    fs::remove_dir_all(sandbox.path(".cache")).unwrap();
    commit(&sandbox, "jogger", "Save time");
    let pins = serde_json::json!({ ".:main": second, ".:v1": first });
    sandbox.ok(&format!("{line} --shard 2/2 --out 2.csv '--pinned={pins}'"));
    sandbox.ok("merge 1.csv 2.csv --out merged.csv");
    assert_eq!(sandbox.read("merged.csv"), sandbox.read("whole.csv"));
}

#[test]
fn a_submodule_is_built_with_its_uncommitted_changes() {
    let (Some(outer), Some(inner)) = (repository(), repository()) else { return };
    git(&outer, &format!("-c protocol.file.allow=always submodule add {:?} inner", inner.path("")));
    outer.write("build.sh", "cp inner/main.c engine && chmod +x engine");
    commit(&outer, "learner", "Use a library");
    outer.write("inner/main.c", source("runner"));
    assert_eq!(outer.json("test")["sprt"]["verdict"], "pass");
}
