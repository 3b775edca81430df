//! `kingrace uci`, driven as GUIs, scripts and match runners drive it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use crate::outside::{has_python_chess, uci};
use crate::sandbox::Sandbox;

const KINGRACE: &str = env!("CARGO_BIN_EXE_kingrace");

/// White's king is a step from the goal, and Black's is far from it.
const WON: &str = "position fen 8/7K/8/8/8/8/k7/8 w - - 0 1";

struct Gui {
    engine: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Gui {
    fn start(sandbox: &Sandbox, flags: &str) -> Self {
        let mut command = sandbox.command(&format!("uci {flags}"));
        let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(engine.stdout.take().unwrap()).lines();
        Self { engine, output }
    }

    /// Sends `commands`, and returns the lines up to the first that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> String {
        writeln!(self.engine.stdin.as_mut().unwrap(), "{commands}").unwrap();
        let mut answer = String::new();
        loop {
            let line = self.output.next().expect("the engine ended").unwrap();
            answer += &line;
            if line.starts_with(last) {
                return answer;
            }
            answer.push('\n');
        }
    }

    /// Sends `commands`, ends the input, and returns all the rest of the output.
    fn finish(mut self, commands: &str) -> Vec<String> {
        writeln!(self.engine.stdin.take().unwrap(), "{commands}").unwrap();
        let lines = self.output.map(Result::unwrap).collect();
        assert!(self.engine.wait().unwrap().success());
        lines
    }
}

fn script(commands: &str) -> Vec<String> {
    Gui::start(&Sandbox::new(), "").finish(commands)
}

fn count(lines: &[String], start: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(start)).count()
}

#[test]
fn the_handshake_declares_hash_variant_level_and_weights() {
    let lines = script("uci");
    assert!(lines[0].starts_with("id name kingrace") && lines[1].starts_with("id author"));
    for option in [
        "Hash type spin",
        "UCI_Variant type combo default racingkings var racingkings var drawless",
        "Level type combo default full var full var learner",
        "Weights type string",
    ] {
        assert_eq!(count(&lines, &format!("option name {option}")), 1, "{option}");
    }
    assert_eq!(lines.last().unwrap(), "uciok");
}

#[test]
fn an_infinite_search_answers_isready_and_moves_only_when_stopped() {
    let mut gui = Gui::start(&Sandbox::new(), "");
    for position in ["position startpos", WON] {
        let mut said = gui.ask(&format!("{position}\ngo infinite"), "info");
        said += &gui.ask("isready", "readyok");
        said += &gui.ask("isready", "readyok");
        assert!(!said.contains("bestmove"), "{said}");
        gui.ask("stop", "bestmove");
    }
    assert_eq!(gui.finish("stop\nisready"), ["readyok"]);
}

#[test]
fn threads_give_one_move_when_stopped_and_change_nothing_under_a_node_limit() {
    let mut gui = Gui::start(&Sandbox::new(), "--option Threads=2");
    gui.ask("position startpos\ngo infinite", "info depth 6");
    assert!(!gui.ask("stop", "bestmove").ends_with("0000"));
    let won = gui.ask(&format!("{WON}\ngo movetime 20"), "bestmove");
    assert!(won.contains("mate 1"), "{won}");
    assert_eq!(count(&gui.finish("isready"), "bestmove"), 0);

    let [one, two] = [1, 2].map(|threads| {
        let search = "position startpos\ngo nodes 20000";
        let lines = script(&format!("setoption name Threads value {threads}\n{search}"));
        let last_words = |line: &String| Some(line.rsplit_once(" pv ")?.1.to_owned());
        lines.iter().filter_map(last_words).collect::<Vec<_>>()
    });
    assert!(one.len() > 5 && one == two, "{one:?} {two:?}");
}

#[test]
fn pondering_waits_for_ponderhit() {
    let mut gui = Gui::start(&Sandbox::new(), "");
    let mut said = gui.ask("position startpos\ngo ponder depth 1 wtime 1000", "info");
    said += &gui.ask("isready", "readyok");
    assert!(!said.contains("bestmove"), "{said}");
    gui.ask("ponderhit", "bestmove");
    assert!(gui.finish("quit").is_empty());
}

#[test]
fn every_go_of_a_script_gets_its_bestmove() {
    let lines = script("go depth 5\nposition startpos moves h2h3\ngo nodes 3000\ngo\ngo infinite");
    assert_eq!(count(&lines, "bestmove"), 4);
    let first = lines.iter().position(|line| line.starts_with("bestmove")).unwrap();
    assert!(lines[first - 1].starts_with("info depth 5 "), "{lines:?}");
    assert_eq!(count(&script("go infinite\nquit\ngo depth 1"), "bestmove"), 1);
}

#[test]
fn a_win_is_counted_in_moves() {
    let lines = script(&format!("{WON}\ngo depth 4"));
    assert!(lines[lines.len() - 2].contains(" score mate 1 "), "{lines:?}");
    assert!(["bestmove h7g8", "bestmove h7h8"].contains(&lines.last().unwrap().as_str()));
    let lines = script("position fen 8/7K/8/8/8/8/k7/8 b - - 0 1\ngo depth 4");
    assert!(lines[lines.len() - 2].contains(" score mate -1 "), "{lines:?}");
}

#[test]
fn a_refused_or_finished_position_gets_the_null_move() {
    for position in ["position startpos moves h2h8", "position fen 8/8 w", "position"] {
        let lines = script(&format!("{position}\ngo depth 1"));
        assert!(lines[0].starts_with("info string refused position"), "{lines:?}");
        assert_eq!(lines[1..], ["bestmove 0000"]);
    }
    assert_eq!(script(&format!("{WON} moves h7h8\ngo depth 1")), ["bestmove 0000"]);
}

#[test]
fn play_goes_on_past_a_draw_that_nobody_claimed() {
    let shuffle = "h2h3 a2a3 h3h2 a3a2 ".repeat(3);
    let lines = script(&format!("position startpos moves {shuffle}\ngo depth 1"));
    assert!(lines[0].starts_with("info depth 1") && !lines.contains(&"bestmove 0000".into()));
}

#[test]
fn bad_options_are_refused_and_the_engine_plays_on() {
    let options = ["Hash value 0", "Level value 6", "UCI_Variant value go", "Weights value x", "X"];
    let commands: String =
        options.iter().map(|option| format!("setoption name {option}\n")).collect();
    let lines = script(&format!("{commands}\u{0}joho\ngo depth 1"));
    assert_eq!(count(&lines, "info string refused option"), options.len(), "{lines:?}");
    assert_eq!(count(&lines, "info depth 1"), 1);
}

#[test]
fn through_uci_it_plays_the_very_games_of_the_built_in_engine() {
    let sandbox = Sandbox::new();
    sandbox.write("w.toml", "[eval]\ntempo = 77\n");
    let games = |engine: &str, variant: &str| {
        let flags = format!("--variant {variant} --pairs 2 --max-plies 60 --stop-on-fault");
        sandbox.ok(&format!("match {engine} racer {flags} --out g.csv --overwrite"));
        sandbox.cells("g.csv", "moves")
    };
    let served = |option: &str| uci(KINGRACE, &format!("nodes=300,option.Hash=1,{option}"));
    for variant in ["racingkings", "drawless"] {
        let plain = games("engine:nodes=300,hash=1", variant);
        let changed = games("engine:nodes=300,hash=1,weights=w.toml", variant);
        assert_ne!(plain, changed);
        assert_eq!(games(&served("args=uci"), variant), plain);
        assert_eq!(games(&served("args=uci,option.Weights=w.toml"), variant), changed);
        assert_eq!(games(&served("args=uci --tunable,option.tempo=77"), variant), changed);
    }
}

#[test]
fn python_chess_plays_whole_games_with_clocks_and_with_stop() {
    if !has_python_chess() {
        return;
    }
    let results = Sandbox::new().python("client.py", &[KINGRACE, "uci"]);
    assert_eq!(results.lines().count(), 4);
    assert!(results.ends_with("learner 0-1"), "{results}");
}

#[test]
fn a_bot_that_passes_no_command_gets_the_engine() {
    let sandbox = Sandbox::new();
    sandbox.write("said", "uci\nposition startpos\ngo depth 1\n");
    let started = |line| {
        let said = std::fs::File::open(sandbox.path("said")).unwrap();
        crate::sandbox::Ran::from(sandbox.command(line).stdin(said).output().unwrap())
    };
    let chosen = started("--variant=drawless --move-overhead=50 --level=jogger").stdout;
    assert!(chosen.contains("default drawless") && chosen.contains("bestmove"), "{chosen}");
    assert_eq!(started("--hahs=1").code, Some(2));
    sandbox.refuses("", &["Usage"]);
    if has_python_chess() {
        let result = sandbox.python("bot.py", &[KINGRACE]);
        assert!(["1-0", "0-1", "1/2-1/2"].contains(&&*result), "{result}");
    }
}
