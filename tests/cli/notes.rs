//! Move notes: kept beside the games, through a kill, shards and a merge.

use crate::sandbox::Sandbox;

const MATCH: &str = "match engine:nodes=200 jogger --pairs 6";

/// The rows of a notes file without their times.
fn untimed(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let text = sandbox.read(&format!("{name}.notes.tsv"));
    text.lines().map(|row| row.rsplit_once('\t').unwrap().0.to_owned()).collect()
}

fn cut(sandbox: &Sandbox, name: &str, lines: usize, more_bytes: usize) {
    let text = sandbox.read(name);
    let length: usize = text.split_inclusive('\n').take(lines).map(str::len).sum();
    sandbox.write(name, &text[..length + more_bytes]);
}

#[test]
fn each_ply_has_a_word_and_the_games_file_keeps_its_bytes() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{MATCH} --out plain.csv"));
    sandbox.ok(&format!("{MATCH} --out noted.csv --notes"));
    assert_eq!(sandbox.read("noted.csv"), sandbox.read("plain.csv"));
    assert!(!sandbox.path("plain.notes.tsv").exists());

    let text = sandbox.read("noted.notes.tsv");
    assert!(text.starts_with("game\tscores\tdepths\tnodes\tmicros\n") && text.contains("M1"));
    assert_eq!(text.lines().count(), 13);
    for (row, plies) in text.lines().skip(1).zip(sandbox.cells("noted.csv", "plies")) {
        let columns: Vec<Vec<&str>> = row.split('\t').map(|it| it.split(' ').collect()).collect();
        assert!(columns[1..].iter().all(|words| words.len().to_string() == plies), "{row}");
        // The engine has White, and so the first ply, in the odd games.
        let first = 1 - columns[0][0].parse::<usize>().unwrap() % 2;
        assert!(
            columns[3][first].parse::<u64>().unwrap() >= 200 && columns[3][1 - first] == "-",
            "{row}"
        );
    }
}

#[test]
fn notes_survive_a_kill_shards_and_a_merge() {
    let sandbox = Sandbox::new();
    for name in ["whole", "killed"] {
        sandbox.ok(&format!("{MATCH} --out {name}.csv --notes"));
    }
    cut(&sandbox, "killed.csv", 6, 9);
    cut(&sandbox, "killed.notes.tsv", 7, 5);
    sandbox.ok(&format!("{MATCH} --out killed.csv --notes"));
    for shard in [1, 2] {
        sandbox.ok(&format!("{MATCH} --shard {shard}/2 --out {shard}.csv --notes"));
    }
    sandbox.ok("merge 2.csv 1.csv --out merged.csv");
    for name in ["killed", "merged"] {
        assert_eq!(untimed(&sandbox, name), untimed(&sandbox, "whole"), "{name}");
    }
}

#[test]
fn a_run_may_have_notes_for_some_games_and_never_those_of_another_run() {
    let sandbox = Sandbox::new();
    for (pairs, flag) in [(1, ""), (2, "--notes"), (3, ""), (4, "--notes")] {
        sandbox.ok(&format!("match engine:nodes=200 jogger --pairs {pairs} --out g.csv {flag}"));
    }
    let games: Vec<_> = untimed(&sandbox, "g").iter().map(|row| row[..1].to_owned()).collect();
    assert_eq!(games[1..], ["3", "4", "7", "8"]);
    sandbox.ok("match racer jogger --pairs 4 --out g.csv --overwrite");
    assert!(!sandbox.path("g.notes.tsv").exists());
}

#[test]
fn pgn_comments_come_from_the_notes() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{MATCH} --out g.csv --pgn live.pgn"));
    let undated = |text: String| {
        text.lines().filter(|line| !line.starts_with("[Date")).collect::<Vec<_>>().join("\n")
    };
    assert!(sandbox.read("live.pgn").contains("{+M1/"));
    assert_eq!(undated(sandbox.ok("pgn g.csv")), undated(sandbox.read("live.pgn")));
    sandbox.ok(&format!("{MATCH} --out g.csv --pgn later.pgn"));
    assert_eq!(undated(sandbox.read("later.pgn")), undated(sandbox.read("live.pgn")));
}

#[test]
fn damaged_notes_are_refused_at_their_line_and_left_alone() {
    let sandbox = Sandbox::new();
    let command = format!("{MATCH} --out g.csv --notes");
    sandbox.ok(&command);
    let damaged = sandbox.read("g.notes.tsv").replacen("\n3\t", "\n3\t1 ", 1);
    for (text, line) in [(&*damaged, "line 4"), ("my own notes\n", "line 1")] {
        sandbox.write("g.notes.tsv", text);
        sandbox.refuses(&command, &["g.notes.tsv", line, "loses no game"]);
        assert_eq!(sandbox.read("g.notes.tsv"), text);
    }
}
