//! Outside engines that misbehave: each fault costs one game, and leaves no process behind.

use crate::outside::{misbehaving, real_engine, uci};
use crate::sandbox::Sandbox;

/// Plays one pair in which the engine shows `fault` at its third move of each game, so the second
/// game is right only if the engine was restarted.
#[track_caller]
fn forfeits(fault: &str, limit: &str, flags: &str, termination: &str, words: &str) {
    let sandbox = Sandbox::new();
    let engine = misbehaving(&format!("--fault {fault} --after 2"), &format!("name=bad,{limit}"));
    let ran = sandbox.run(&format!("match {engine} random --pairs 1 --out g.csv {flags}"));
    assert_eq!(ran.code, Some(0), "{ran:?}");
    assert_eq!(sandbox.cells("g.csv", "termination"), [termination; 2], "{ran:?}");
    assert_eq!(sandbox.cells("g.csv", "result"), ["0-1", "1-0"]);
    assert_eq!(sandbox.cells("g.csv", "plies"), ["4", "5"]);
    assert!(ran.stderr.contains(words), "{ran:?}");
    let counted = |line: &str| line.contains("bad") && line.contains(termination);
    assert!(ran.stdout.lines().any(counted), "{ran:?}");
    sandbox.assert_no_engine_is_left();
}

#[test]
fn a_crash_is_reported_with_the_engines_last_words() {
    forfeits("crash", "nodes=1", "", "crash", "3) after saying \"assertion failed\"");
}

#[test]
fn a_crash_is_seen_though_a_child_holds_the_pipes_open() {
    forfeits("crash-leaving-child", "nodes=1", "", "crash", "assertion failed");
}

#[test]
fn a_hang_is_bounded_under_a_node_limit() {
    forfeits("hang", "nodes=1", "--hang-timeout 2", "unresponsive", "ignored isready");
}

#[test]
fn a_hang_is_bounded_on_a_clock() {
    forfeits("hang", "movetime=900", "", "unresponsive", "ignored stop");
}

#[test]
fn answering_isready_keeps_an_engine_in_the_game_until_the_move_timeout() {
    let flags = "--hang-timeout 2 --move-timeout 2.5";
    forfeits("never-moves", "depth=1", flags, "unresponsive", "--move-timeout");
}

#[test]
fn endless_output_does_not_put_off_the_move_timeout() {
    forfeits("endless-info", "depth=1", "--move-timeout 1", "unresponsive", "--move-timeout");
}

#[test]
fn an_illegal_or_missing_move_forfeits() {
    forfeits("illegal", "nodes=1", "", "illegal-move", "\"bestmove a1h7\"");
    forfeits("bestmove-none", "nodes=1", "", "illegal-move", "\"bestmove (none)\"");
    forfeits("bestmove-empty", "nodes=1", "", "illegal-move", "\"bestmove\"");
}

#[test]
fn a_late_move_loses_on_time() {
    forfeits("late", "movetime=600", "", "time", "700 ms");
    forfeits("late", "nodes=1", "--tc 0.8", "time", "ms were up");
}

#[test]
fn the_margin_decides_whether_a_slow_move_is_late() {
    let sandbox = Sandbox::new();
    let engine = misbehaving("--fault slow", "movetime=1");
    for (margin, termination) in [(1, "time"), (60_000, "max-plies")] {
        let flags = format!("--time-margin {margin} --max-plies 2 --out g.csv --overwrite");
        sandbox.ok(&format!("match {engine} random --pairs 1 {flags}"));
        assert_eq!(sandbox.cells("g.csv", "termination"), [termination; 2]);
    }
}

#[test]
fn a_hang_between_games_forfeits_the_next_one() {
    let sandbox = Sandbox::new();
    let engine = misbehaving("--fault hang-between-games --after 1", "nodes=1");
    let flags = "--max-plies 2 --hang-timeout 2 --out g.csv";
    sandbox.ok(&format!("match {engine} random --pairs 1 {flags}"));
    assert_eq!(sandbox.cells("g.csv", "termination"), ["max-plies", "unresponsive"]);
}

#[test]
fn noise_changes_no_game_and_restarts_no_engine() {
    let games = |fault: &str| {
        let sandbox = Sandbox::new();
        let engine = misbehaving(&format!("--fault {fault}"), "nodes=1");
        let ran = sandbox.run(&format!("match {engine} racer --pairs 2 --threads 1 --out g.csv"));
        assert!(ran.code == Some(0) && ran.stderr.len() < 1000, "{fault}: {ran:?}");
        // Two processes give the signature.
        assert_eq!(sandbox.engine_ids().len(), 2 + 1, "{fault}");
        sandbox.assert_no_engine_is_left();
        sandbox.read("g.csv")
    };
    let healthy = games("none");
    assert!(healthy.contains(",goal,"));
    for fault in ["garbage", "stderr-flood", "huge-line", "crlf", "ignore-quit"] {
        assert_eq!(games(fault), healthy, "{fault}");
    }
}

#[test]
fn an_engine_that_cannot_play_stops_the_run_before_any_file_is_made() {
    for (engine, code, words) in [
        ("uci:cmd=./absent,nodes=1".to_owned(), 4, "cannot start \"./absent\""),
        (misbehaving("", "nodes=1,dir=absent"), 4, "no such folder"),
        (misbehaving("--fault exit-at-start", "nodes=1"), 4, "cannot load the network"),
        (misbehaving("--fault no-uciok", "nodes=1"), 4, "sent no uciok"),
        (misbehaving("--fault unlicensed", "nodes=1"), 4, "sent copyprotection error"),
        (misbehaving("--fault no-variant", "nodes=1"), 2, "does not play racingkings"),
        (misbehaving("", "nodes=1,option.Stile=1"), 2, "did you mean `Style`"),
        (misbehaving("", "nodes=1,option.Style=1001"), 2, "from 0 to 1000"),
    ] {
        let sandbox = Sandbox::new();
        let ran = sandbox.run(&format!("match random {engine} --out g.csv --hang-timeout 2"));
        assert_eq!(ran.code, Some(code), "{ran:?}");
        assert!(ran.stderr.contains(words), "{ran:?}");
        assert!(!sandbox.path("g.csv").exists());
    }
}

#[test]
fn a_flag_stops_at_the_first_fault_and_the_run_can_go_on() {
    let sandbox = Sandbox::new();
    let engine = misbehaving("--fault illegal", "nodes=1,name=bad");
    let line = format!("match {engine} random --pairs 5 --out g.csv --pgn g.pgn");
    let ran = sandbox.run(&format!("{line} --stop-on-fault"));
    assert_eq!(ran.code, Some(4), "{ran:?}");
    assert!(ran.stderr.contains("game 1: bad") && ran.stderr.contains("a1h7"), "{ran:?}");
    assert_eq!(sandbox.cells("g.csv", "termination"), ["illegal-move"; 2]);
    assert_eq!(sandbox.read("g.pgn").matches("[Termination \"rules infraction\"]").count(), 2);
    assert_eq!(sandbox.json(&line)["terminations"]["illegal-move"], 10);
}

#[cfg(unix)]
#[test]
fn no_engine_or_child_of_one_outlives_a_signal() {
    use crate::running::Running;

    for (signal, code) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let sandbox = Sandbox::new();
        let engine = misbehaving("--fault hang --with-child", "nodes=1");
        let line = format!("match {engine} random --threads 2 --out g.csv --hang-timeout 100");
        let run = Running::until(&sandbox, &line, "g.csv", 0);
        // One more engine has been asked for its signature.
        crate::outside::eventually("two engines have a child each", || {
            sandbox.engine_ids().len() == 6
        });
        assert_eq!(run.signal(signal), code, "{signal}");
        sandbox.assert_no_engine_is_left();
        assert!(sandbox.cells("g.csv", "termination").is_empty(), "{signal} is no engine's fault");
    }
}

#[test]
fn a_second_bestmove_is_discarded_with_one_warning() {
    let sandbox = Sandbox::new();
    let play = |fault: &str| {
        let engine = misbehaving(&format!("--fault {fault}"), "name=twice,nodes=1");
        let ran = sandbox.run(&format!("match {engine} racer --pairs 3 --out {fault}.csv"));
        (sandbox.read(&format!("{fault}.csv")), ran.stderr.matches("second bestmove").count())
    };
    let (healthy, 0) = play("none") else { panic!("a healthy engine is warned of") };
    assert_eq!(play("second-bestmove"), (healthy.clone(), 1));
    assert_eq!(play("late-second-bestmove"), (healthy, 1));
}

#[test]
fn an_engine_that_ignores_its_node_limit_earns_one_warning() {
    let sandbox = Sandbox::new();
    for (limit, warnings) in [(1000, 1), (40_000, 0)] {
        let engine = misbehaving("--nodes 50000", &format!("nodes={limit}"));
        let ran = sandbox.run(&format!("match {engine} racer --pairs 3"));
        assert_eq!(ran.stderr.matches("ignores `go nodes`").count(), warnings, "{ran:?}");
    }
}

#[test]
fn a_flag_that_falls_against_a_bare_king_draws_in_chess_alone() {
    let sandbox = Sandbox::new();
    let late = misbehaving("--fault late", "tc=0.01");
    for (variant, fen, result) in [
        ("chess", "7k/8/8/8/8/8/1Q6/K7 b - - 0 1", "1/2-1/2"),
        ("racingkings", "8/8/8/8/8/8/k7/5Q1K b - - 0 1", "0-1"),
    ] {
        let flags = format!("--variant {variant} --start '{fen}' --pairs 1 --time-margin 0");
        sandbox.ok(&format!("match {late} random {flags} --out g.csv --pgn g.pgn --overwrite"));
        // With Black, it is the one that has only a king.
        assert_eq!(sandbox.cells("g.csv", "result"), [result, "1-0"]);
        let [csv, pgn] = ["report g.csv", "report g.pgn"].map(|line| sandbox.json(line));
        assert_eq!(csv["terminations"], pgn["terminations"]);
    }
}

#[test]
fn a_variant_that_the_engine_does_not_list_is_never_sent() {
    let sandbox = Sandbox::new();
    for (keys, words) in [
        ("option.UCI_Variant=kingsrace", "one of chess, racingkings, drawless"),
        ("option.Style=1,option.UCI_Variant=kingsrace", "one of chess, racingkings, drawless"),
        ("option.UCI_Variant=chess", "another game than racingkings"),
    ] {
        let engine = misbehaving("", &format!("nodes=1,{keys}"));
        sandbox.refuses(&format!("match {engine} racer --log uci.log"), &[words]);
    }
    assert!(!sandbox.read("uci.log").contains("setoption name UCI_Variant"));
}

#[test]
fn a_variant_that_an_earlier_option_adds_is_played() {
    let Some(fairy) = real_engine("fairy-stockfish") else { return };
    let sandbox = Sandbox::new();
    sandbox.write("mine.ini", "[mine:racingkings]\n");
    let engine = uci(fairy, "depth=1,option.VariantPath=mine.ini,option.UCI_Variant=mine");
    sandbox.ok(&format!("match {engine} racer --pairs 1 --max-plies 4 --stop-on-fault"));
}

#[test]
fn an_engine_that_searches_on_past_its_nodes_is_named_and_loses_no_game() {
    let engine = misbehaving("--fault runaway", "nodes=4000");
    let line = format!("match {engine} random --threads 1 --hang-timeout 2");
    Sandbox::new().refuses(&line, &["ignores `go nodes 4000`", "depth="]);
}
