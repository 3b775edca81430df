//! Healthy outside engines: what they are told, what is recorded of them, and adjudication.

use crate::outside::{MISBEHAVING, has_python_chess, misbehaving, real_engine, uci};
use crate::sandbox::Sandbox;

/// The lines of a log that were sent to engines in their games.
fn sent(log: &str) -> Vec<&str> {
    log.lines()
        .filter(|line| !line.contains("(signature)"))
        .filter_map(|line| Some(line.split_once("] > ")?.1))
        .collect()
}

#[test]
fn the_conversation_is_the_one_that_the_specification_lays_down() {
    let sandbox = Sandbox::new();
    sandbox.write("book.epd", "8/8/8/8/8/7K/krbnNBR1/qrbnNBRQ b - - 1 1\n");
    let engine = misbehaving("", "nodes=500,depth=3,option.style=7");
    let flags = "--book book.epd --max-plies 2 --out g.csv --log uci.log";
    sandbox.ok(&format!("match {engine} random --pairs 1 --threads 1 {flags}"));
    let position = "position fen 8/8/8/8/8/7K/krbnNBR1/qrbnNBRQ b - - 1 1";
    let first_move = &sandbox.cells("g.csv", "moves")[0][..4];
    let log = sandbox.read("uci.log");
    assert_eq!(
        sent(&log),
        [
            "uci",
            "setoption name UCI_Variant value racingkings",
            "setoption name Ponder value false",
            "setoption name Style value 7",
            "isready",
            "ucinewgame",
            "isready",
            "isready",
            &format!("{position} moves {first_move}"),
            "go depth 3 nodes 500",
            "ucinewgame",
            "isready",
            "isready",
            position,
            "go depth 3 nodes 500",
            "quit",
        ]
    );
    assert!(log.contains("misbehaving[3] < uciok\n"), "{log}");
}

#[test]
fn an_engine_is_told_both_clocks() {
    let sandbox = Sandbox::new();
    let engine = misbehaving("", "tc=40/60+0.5");
    let flags = "--tc 30+1 --max-plies 3 --out g.csv --log uci.log --pgn g.pgn";
    sandbox.ok(&format!("match {engine} random --pairs 1 --threads 1 {flags}"));
    let log = sandbox.read("uci.log");
    let searches: Vec<_> = sent(&log).into_iter().filter(|line| line.starts_with("go")).collect();
    assert_eq!(searches[0], "go wtime 60500 btime 31000 winc 500 binc 1000 movestogo 40");
    assert!(searches[1].ends_with("winc 500 binc 1000 movestogo 39"), "{log}");
    assert!(searches[2].ends_with("btime 60500 winc 1000 binc 500 movestogo 40"), "{log}");
    assert!(sandbox.read("g.pgn").contains("[WhiteTimeControl \"40/60+0.5\"]"));
}

#[test]
fn outside_engines_play_every_kind_of_run_and_variant() {
    let sandbox = Sandbox::new();
    let (one, other) = (misbehaving("", "nodes=1"), misbehaving("", "nodes=1,option.Style=1"));
    for (line, games) in [
        (format!("tournament {one} {other} racer --pairs 1"), 6),
        (format!("advantage {one} --opening-plies 6 --games 3 --variant drawless"), 3),
        (format!("match {one} {other} --pairs 1 --variant chess --max-plies 20"), 2),
    ] {
        let ran = sandbox.run(&format!("{line} --out g.csv --overwrite --stop-on-fault"));
        assert_eq!(ran.code, Some(0), "{ran:?}");
        assert_eq!(sandbox.cells("g.csv", "game").len(), games);
    }
}

#[test]
fn a_changed_binary_or_network_is_not_mixed_into_an_old_run() {
    let sandbox = Sandbox::new();
    let mut binary = std::fs::read(&*MISBEHAVING).unwrap();
    // Copied by the system's own tool: a file that this process has open for writing when another
    // test starts a program cannot be executed.
    let copy = |from: &std::path::Path, to: &str| {
        let mut cp = std::process::Command::new("cp");
        assert!(cp.arg(from).arg(sandbox.path(to)).status().unwrap().success());
    };
    copy(&MISBEHAVING, "engine");
    copy(&MISBEHAVING, "moved");
    sandbox.write("net.bin", "abc");
    let line = |program: &str| {
        let engine = uci(program, "nodes=1,name=e,option.Eval File=net.bin");
        format!("match {engine} racer --pairs 1 --out g.csv")
    };
    sandbox.ok(&line("./engine"));
    // The SHA-256 of "abc" is the first example of FIPS 180.
    assert!(sandbox.read("g.manifest.json").contains("sha256:ba7816bf8f01cfea414140de5dae2223"));
    assert_eq!(sandbox.json(&line("./moved"))["reused_games"], 2);

    sandbox.write("net.bin", "abd");
    sandbox.refuses(&line("./engine"), &["option.eval file"]);
    sandbox.write("net.bin", "abc");
    binary.push(0);
    sandbox.write("rebuilt", binary);
    copy(&sandbox.path("rebuilt"), "engine");
    sandbox.refuses(&line("./engine"), &["binary"]);
}

#[test]
fn no_shell_reads_the_arguments() {
    let sandbox = Sandbox::new();
    let engine = uci(&*MISBEHAVING, "nodes=1,args=--pids '$HOME; *'");
    sandbox.ok(&format!("match {engine} racer --pairs 1 --out g.csv"));
    assert!(sandbox.path("$HOME; *").is_dir());
}

#[test]
fn bad_settings_are_refused() {
    let sandbox = Sandbox::new();
    for (rest, words) in [
        ("uci:nodes=1", "cmd="),
        ("uci:cmd=engine", "nodes="),
        ("uci:cmd=engine,nodes=1,hash=16", "option.NAME"),
        ("\"uci:cmd=engine,nodes=1,args=it's\"", "quote"),
        ("'uci:cmd=engine,nodes=1,option.A=1\nquit'", "control"),
        ("racer --tc 10+", "10+0.1"),
        ("racer --hang-timeout 0", "seconds"),
        ("racer --resign 600", "score=600"),
        ("racer --variant drawless --draw score=10", "no draws"),
        ("racer --pgn ./g.csv", "same file"),
        ("racer --log g.csv", "same file"),
    ] {
        sandbox.refuses(&format!("match random {rest} --out g.csv"), &[words]);
        assert!(!sandbox.path("g.csv").exists());
    }
}

#[test]
fn adjudication_is_off_until_asked_for_and_belongs_to_the_run() {
    let sandbox = Sandbox::new();
    let (gloomy, calm) = (misbehaving("--score -700", "nodes=1"), misbehaving("", "nodes=1"));
    let line = format!("match {gloomy} {calm} --pairs 1 --out g.csv");
    sandbox.ok(&line);
    assert!(!sandbox.read("g.csv").contains("adjudication"));

    let line = format!("{line} --resign movecount=2,score=600");
    sandbox.refuses(&line, &["resign"]);
    sandbox.ok(&format!("{line} --overwrite"));
    assert_eq!(sandbox.cells("g.csv", "termination"), ["adjudication"; 2]);
    assert_eq!(sandbox.cells("g.csv", "result"), ["0-1", "1-0"]);
    assert_eq!(sandbox.cells("g.csv", "plies"), ["3", "4"]);

    sandbox.ok(&format!("advantage {calm} --opening-plies 6 --games 2 --out d.csv --draw score=1"));
    assert_eq!(sandbox.cells("d.csv", "termination"), ["adjudication"; 2]);
    assert_eq!(sandbox.cells("d.csv", "result"), ["1/2-1/2"; 2]);
}

#[test]
fn more_threads_than_cores_earn_a_warning() {
    let sandbox = Sandbox::new();
    let cores = std::thread::available_parallelism().unwrap().get();
    let warns = |player: &str, threads: usize| {
        let line = format!("match {player} racer --pairs 1 --threads {threads} --overwrite");
        let ran = sandbox.run(&line);
        assert_eq!(ran.code, Some(0), "{ran:?}");
        ran.stderr.contains("cores")
    };
    assert!(!warns("random", cores));
    assert!(warns("random", cores + 1));
    assert!(warns(&misbehaving("", &format!("nodes=1,option.Threads={}", cores + 1)), 1));
}

#[test]
fn games_against_fairy_stockfish_replay_in_python_chess() {
    let Some(fairy) = real_engine("fairy-stockfish") else { return };
    let sandbox = Sandbox::new();
    let engine = uci(fairy, "nodes=500,option.Hash=1");
    sandbox
        .ok(&format!("match {engine} jogger --pairs 20 --out g.csv --pgn g.pgn --stop-on-fault"));
    assert_eq!(sandbox.cells("g.csv", "game").len(), 40);
    if has_python_chess() {
        assert_eq!(sandbox.python("replay.py", &["g.csv", "g.pgn"]), "40");
    }
}

#[test]
fn stockfish_plays_the_same_chess_on_any_number_of_threads() {
    let Some(stockfish) = real_engine("stockfish") else { return };
    let sandbox = Sandbox::new();
    let players = [200, 100].map(|nodes| uci(&stockfish, &format!("nodes={nodes},option.Hash=1")));
    let line = format!("match {} --pairs 5 --stop-on-fault", players.join(" "));
    sandbox.refuses(&line, &["does not play racingkings"]);
    sandbox.ok(&format!("{line} --variant chess --threads 1 --out one.csv"));
    sandbox.ok(&format!("{line} --variant chess --threads 2 --out two.csv --pgn two.pgn"));
    assert_eq!(sandbox.read("one.csv"), sandbox.read("two.csv"));
    if has_python_chess() {
        assert_eq!(sandbox.python("replay.py", &["two.csv", "two.pgn"]), "10");
    }
}

#[test]
fn a_thousand_games_of_the_arena_replay_in_python_chess() {
    if !has_python_chess() {
        return;
    }
    let sandbox = Sandbox::new();
    for (players, pairs) in [("racer learner", 350), ("jogger learner", 130), ("random random", 20)]
    {
        sandbox.ok(&format!("match {players} --pairs {pairs} --out g.csv --overwrite"));
        assert_eq!(sandbox.python("replay.py", &["g.csv"]), (2 * pairs).to_string());
    }
}

#[test]
fn two_hundred_games_of_chess960_have_no_forfeit_and_replay_in_python_chess() {
    let Some(stockfish) = real_engine("stockfish") else { return };
    let sandbox = Sandbox::new();
    let players = [150, 100].map(|nodes| uci(&stockfish, &format!("nodes={nodes},option.Hash=1")));
    let run = "--variant chess960 --opening-plies 0 --pairs 100 --max-plies 80 --stop-on-fault";
    sandbox.ok(&format!("match {} {run} --out g.csv --pgn g.pgn", players.join(" ")));
    assert!(sandbox.read("g.pgn").matches(" O-O").count() > 50);
    assert_eq!(sandbox.json("report g.pgn")["games"], 200);
    if has_python_chess() {
        assert_eq!(sandbox.python("replay.py", &["g.csv", "g.pgn"]), "200");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn affinity_gives_the_engines_of_a_game_one_core() {
    let sandbox = Sandbox::new();
    let script = format!(
        "grep Cpus_allowed_list /proc/self/status >>cores; exec {} uci",
        env!("CARGO_BIN_EXE_kingrace")
    );
    sandbox.write("engine.sh", script);
    let line = "match uci:cmd=sh,args=engine.sh,nodes=50 racer --pairs 1 --affinity --overwrite";
    sandbox.ok(&format!("{line} --threads 1"));
    let cores = sandbox.read("cores");
    assert!(cores.rsplit(':').next().unwrap().trim().parse::<u32>().is_ok(), "{cores}");
    let crowded = sandbox
        .run("match uci:cmd=sh,args=engine.sh,nodes=50,option.Threads=2000 racer --affinity");
    assert!(crowded.stderr.contains("pins nothing"), "{crowded:?}");
}

#[test]
fn by_default_no_more_games_are_played_at_once_than_the_engines_threads_have_cores_for() {
    let cores = std::thread::available_parallelism().unwrap();
    let engine = misbehaving("", &format!("nodes=1,option.Threads={cores}"));
    let ran = Sandbox::new().run(&format!("match {engine} racer --pairs 1 --timing"));
    assert!(ran.stderr.contains("\"threads\":1,") && !ran.stderr.contains("warning"), "{ran:?}");
}

#[test]
fn restart_gives_each_game_a_new_process_and_makes_another_player() {
    let sandbox = Sandbox::new();
    for (keys, processes) in [("depth=1", 1), ("depth=1,restart=on", 6)] {
        let line = format!(
            "match {} random --pairs 3 --threads 1 --log {processes}.log",
            misbehaving("", keys)
        );
        assert_eq!(sandbox.json(&line)["reused_games"], 0);
        let log = sandbox.read(&format!("{processes}.log"));
        let count = |command| sent(&log).iter().filter(|&&it| it == command).count();
        assert_eq!([count("uci"), count("quit"), count("ucinewgame")], [processes, processes, 6]);
    }
}

#[test]
fn an_engine_is_told_of_each_stage_of_its_clock() {
    let sandbox = Sandbox::new();
    let engine = misbehaving("", "tc=2/60+0.6:30+0.3");
    sandbox.ok(&format!(
        "match {engine} random --pairs 1 --max-plies 6 --threads 1 --log uci.log --pgn g.pgn"
    ));
    let log = sandbox.read("uci.log");
    let searches =
        sent(&log).into_iter().filter_map(|it| it.strip_prefix("go wtime ")?.split_once(' '));
    let searches =
        searches.map(|(time, rest)| (time.parse::<u32>().unwrap().div_ceil(10_000), rest));
    assert_eq!(
        Vec::from_iter(searches),
        [(7, "winc 600 movestogo 2"), (7, "winc 600 movestogo 1"), (10, "winc 300")]
    );
    assert!(sandbox.read("g.pgn").contains("[WhiteTimeControl \"2/60+0.6:30+0.3\"]"));
}
