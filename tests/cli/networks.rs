//! `tune nnue`, and playing with network files.

use std::fs;

use kingrace_engine::Network;
use kingrace_rules::Variant;

use crate::sandbox::Sandbox;

const SMALL: &str = "tune nnue --eval classical --games 120 --nodes 100 --epochs 2 --width 64";

fn bytes(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path(name)).unwrap()
}

#[test]
fn a_training_learns_and_repeats_to_the_byte_across_threads_and_pauses() {
    let sandbox = Sandbox::new();
    let command = format!("{SMALL} --generations 2 --no-verify");
    let report = sandbox.json(&format!("{command} --threads 2 --out whole.nnue"));
    // So few games are held out that their loss is chance; CI's larger training checks that one.
    let losses = sandbox.cells("whole.nnue.tuning/trace.csv", "training_loss");
    assert!(losses[1].parse::<f64>().unwrap() < losses[0].parse().unwrap(), "{losses:?}");
    assert_eq!(report["result_generation"], 2);

    let paused = format!("{command} --threads 1 --minutes 0 --out parts.nnue");
    assert_eq!(sandbox.run(&paused).code, Some(3));
    // What a kill leaves past the checkpoint.
    let games = "parts.nnue.tuning/generation-1.games";
    sandbox.write(games, [bytes(&sandbox, games), b"8/8/8".into()].concat());
    let pauses = (0..250).take_while(|_| sandbox.run(&paused).code == Some(3)).count();
    assert!((2..250).contains(&pauses), "{pauses}");
    assert!(bytes(&sandbox, "parts.nnue") == bytes(&sandbox, "whole.nnue"));
}

#[test]
fn a_network_that_is_weaker_than_its_start_fails_and_takes_nobodys_file() {
    let sandbox = Sandbox::new();
    let command = format!("{SMALL} --sprt 0,50 --out weak.nnue");
    let ran = sandbox.run(&format!("{command} --html weak.html"));
    assert_eq!(ran.code, Some(1), "{ran:?}");
    assert!(sandbox.read("weak.html").contains("The generations"));
    sandbox.ok("match engine:net=weak.nnue,nodes=100 random --pairs 1");

    sandbox.write("weak.nnue", "somebody's work");
    sandbox.refuses(&command, &["weak.nnue", "--overwrite"]);
    assert_eq!(sandbox.read("weak.nnue"), "somebody's work");
    sandbox.refuses(&format!("{command} --lambda 0.5"), &["other settings", "lambda"]);
}

#[test]
fn a_training_goes_on_at_the_width_of_its_start() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SMALL} --no-verify --out narrow.nnue"));
    let games = "narrow.nnue.tuning/generation-1.games --games 0 --epochs 1 --no-verify";
    for (start, width) in [("--net narrow.nnue", 64), ("--eval classical", 128)] {
        sandbox.ok(&format!("tune nnue {games} {start} --out next.nnue --overwrite"));
        let header = format!("kingrace-network 4 racingkings {width} ");
        assert!(bytes(&sandbox, "next.nnue").starts_with(header.as_bytes()), "{start}");
    }
}

#[test]
fn a_wrong_network_file_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    let good = Network::embedded(Variant::RacingKings).unwrap().to_bytes();
    let mut flipped = good.clone();
    flipped[5000] ^= 1;
    let cases = [
        (good[..good.len() - 1].to_vec(), "bytes of weights"),
        (Vec::new(), "no kingrace network"),
        (b"format = 1\n".to_vec(), "no kingrace network"),
        (flipped, "checksum"),
        (b"kingrace-network 5 anything\n".to_vec(), "upgrade"),
        (Network::embedded(Variant::Drawless).unwrap().to_bytes(), "--variant drawless"),
    ];
    for (content, cause) in cases {
        sandbox.write("bad.nnue", content);
        sandbox.refuses("match engine:net=bad.nnue random", &["bad.nnue", cause]);
        sandbox.refuses("tune nnue --net bad.nnue --out new.nnue", &["bad.nnue", cause]);
    }
    assert!(!sandbox.path("runs").exists() && !sandbox.path("new.nnue.tuning").exists());
}

#[test]
fn a_wrong_self_play_file_or_setting_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    let start = "kingrace-self-play 1 racingkings\n8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1\n";
    let cases = [
        (format!("{start}\x02\x02\0\0\0"), "game 1: the file ends"),
        (format!("{start}\x02\x01\0\0\0\0\0\0\0"), "game 1: one of its moves is illegal"),
        ("kingrace-self-play 1 drawless\n".to_owned(), "drawless"),
        ("white,black,result\n".to_owned(), "no self-play file"),
    ];
    for (content, cause) in cases {
        sandbox.write("bad.games", content);
        sandbox.refuses("tune nnue bad.games --out new.nnue", &["bad.games", cause]);
    }
    for flag in ["--width 100", "--games 0", "--rate 2", "--lambda 1.5", "--generations 0"] {
        let name = flag.split(' ').next().unwrap();
        sandbox.refuses(&format!("tune nnue {flag} --out new.nnue"), &[name]);
    }
    sandbox.refuses("tune spsa --eval network --out new.toml", &["--only search"]);
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn weights_choose_the_classical_evaluation_and_nothing_chooses_the_network() {
    let sandbox = Sandbox::new();
    sandbox.write("own.toml", sandbox.ok("weights"));
    sandbox.write("own.nnue", Network::embedded(Variant::RacingKings).unwrap().to_bytes());
    let games = |keys: &str| {
        let player = format!("engine:name=e,nodes=200{keys}");
        sandbox.ok(&format!("advantage {player} --games 2 --out games.csv --overwrite"));
        sandbox.read("games.csv")
    };
    let (network, classical) = (games(""), games(",eval=classical"));
    assert_ne!(network, classical);
    assert_eq!(games(",weights=own.toml"), classical);
    assert_eq!(games(",net=own.nnue"), network);
    assert_eq!(games(",weights=own.toml,eval=network"), network);
    let mixed = sandbox.run("match engine:nodes=9,weights=own.toml engine:nodes=9 --pairs 1");
    assert!(mixed.stderr.contains("give the second eval=classical"), "{mixed:?}");
    sandbox.refuses("match engine:eval=classical,net=own.nnue random", &["keep one"]);
}

#[test]
fn the_embedded_network_is_trained_further_at_a_gentle_pace() {
    let sandbox = Sandbox::new();
    for (start, rate) in [("network", "0.0003"), ("classical", "0.008")] {
        sandbox.run(&format!("tune nnue --eval {start} --nodes 20 --minutes 0 --out {start}.nnue"));
        let checkpoint = sandbox.read(&format!("{start}.nnue.tuning/checkpoint.json"));
        assert!(checkpoint.contains(&format!("\"rate\":\"{rate}\"")), "{checkpoint}");
    }
}
