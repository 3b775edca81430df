//! An engine that changes behind its script does not inherit the old one's games.

use crate::outside::MISBEHAVING;
use crate::sandbox::Sandbox;

/// `sh run.sh` starts whatever `inner.sh` says.
fn build(sandbox: &Sandbox, args: &str) {
    sandbox.write("run.sh", "exec sh inner.sh\n");
    sandbox.write("inner.sh", format!("exec '{}' {args}\n", MISBEHAVING.display()));
}

fn play(settings: &str, flags: &str) -> String {
    format!("match uci:cmd=sh,args=run.sh,name=new,{settings} random {flags}")
}

#[test]
fn a_rebuilt_engine_earns_its_own_verdict() {
    let (sandbox, line) = (Sandbox::new(), play("nodes=1", "--sprt 0,100"));
    build(&sandbox, "");
    let first = sandbox.json(&line);
    assert_eq!(sandbox.json(&line)["reused_games"], first["games"]);

    build(&sandbox, "--fault illegal --after 1");
    let ran = sandbox.run(&line);
    assert_eq!(ran.code, Some(4), "{ran:?}");
    assert!(ran.stderr.contains("An engine has changed"), "{ran:?}");

    build(&sandbox, "--style 7");
    let other = sandbox.json(&line);
    assert_eq!(other["reused_games"], 0);
    assert_ne!(other["games_file"], first["games_file"]);
    assert_eq!(sandbox.json(&line)["reused_games"], other["games"]);

    build(&sandbox, "");
    assert_eq!(sandbox.json(&line)["games_file"], first["games_file"]);
}

#[test]
fn a_named_file_is_refused_to_a_rebuilt_engine() {
    let (sandbox, line) = (Sandbox::new(), play("nodes=1", "--pairs 3 --out g.csv"));
    build(&sandbox, "");
    sandbox.ok(&line);
    let games = sandbox.read("g.csv");
    build(&sandbox, "--style 7");
    sandbox.refuses(&line, &["has changed", "pair 1", "--overwrite"]);
    assert_eq!(sandbox.read("g.csv"), games);
    sandbox.ok(&format!("{line} --overwrite"));
    assert_ne!(sandbox.read("g.csv"), games);
}

#[test]
fn an_engine_with_chance_continues_with_a_warning_and_is_not_called_repeatable() {
    let sandbox = Sandbox::new();
    build(&sandbox, "--chance");
    sandbox.ok(&play("nodes=1", "--pairs 2 --out g.csv"));
    for pairs in [2, 3, 4] {
        let ran = sandbox.run(&play("nodes=1", &format!("--pairs {pairs} --out g.csv --json")));
        assert_eq!(ran.code, Some(0), "{ran:?}");
        assert!(ran.stderr.contains("files="), "{ran:?}");
        assert!(ran.stdout.contains("\"repeatable\": false"), "{ran:?}");
        assert!(sandbox.read("g.manifest.json").contains("\"repeatable\": false"));
    }
}

#[test]
fn on_a_clock_files_tells_the_builds_apart() {
    let (sandbox, flags) = (Sandbox::new(), "--pairs 1 --out g.csv");
    build(&sandbox, "");
    assert!(sandbox.run(&play("movetime=9000", "--pairs 1")).stderr.contains("files="));

    let line = play("movetime=9000,files=inner.sh", flags);
    assert!(!sandbox.run(&line).stderr.contains("files="));
    build(&sandbox, "--style 7");
    sandbox.refuses(&line, &["player 1 files"]);
    sandbox.refuses(&play("nodes=1,files=absent.bin", flags), &["absent.bin", "no such file"]);
}
