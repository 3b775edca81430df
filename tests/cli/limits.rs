//! Input past a stated limit is refused by name, within a cap on memory and processor time.
#![cfg(target_os = "linux")]

use std::fs::File;

use crate::sandbox::Sandbox;

/// 256 MiB of data, and 20 seconds of work.
const CAPS: &str = "ulimit -d 262144; ulimit -t 20";

#[test]
fn input_past_a_limit_is_refused_under_the_caps() {
    let sandbox = Sandbox::new();
    // Sparse files of one endless line: they take no room on the disk.
    for (name, gibibytes) in [("line.epd", 1), ("line.pgn", 1), ("line.csv", 1), ("huge", 3)] {
        File::create(sandbox.path(name)).unwrap().set_len(gibibytes << 30).unwrap();
    }
    let crowd = format!("tournament {}", "random ".repeat(101));
    let long_label = format!("match racer:name={} random", "x".repeat(101));
    for (line, words) in [
        ("match racer random --book line.epd", "limit"),
        ("match racer random --book line.pgn", "limit"),
        ("match racer random --book huge", "limit"),
        ("match engine:weights=huge random", "1 MiB"),
        ("report line.csv", "line.csv"),
        ("report line.pgn", "limit"),
        ("match engine:hash=4097 random", "4096"),
        ("match racer random --threads 1025", "1024"),
        ("match racer random --max-plies 100001", "100000"),
        ("match racer random --pairs 100000001", "100000000"),
        ("match racer random --shard 1/1001", "1000"),
        ("match racer random --slurm 1001", "1000"),
        (&crowd, "2 to 100"),
        (&long_label, "100 characters"),
    ] {
        let ran = sandbox.run_after(CAPS, line);
        assert!(ran.code == Some(2) && ran.stderr.contains(words), "{line}: {ran:?}");
    }
    assert!(!sandbox.path("runs").exists());
}

#[test]
fn hash_tables_that_cannot_fit_are_named_before_any_file_is_touched() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run_after(CAPS, "advantage engine:hash=100 --threads 2");
    assert!(ran.code == Some(4) && ran.stderr.contains("need 400 MiB"), "{ran:?}");
    assert!(!sandbox.path("runs").exists());
}
