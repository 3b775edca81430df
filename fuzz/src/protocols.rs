//! What other programs send: a GUI's commands, an engine's output, Slurm's queue, a browser's requests.

use std::cell::RefCell;
use std::io;
use std::str::Lines;
use std::time::Duration;

use kingrace_engine::Network;
use kingrace_engine::uci::{Host, Input, Server};
use kingrace_play::{GamesFile, Handler, ListedGame, Offer};
use kingrace_rules::{Move, Variant};

/// Reads `input` as each side of UCI, as a queue, and as a request of the page.
pub fn protocols(input: &[u8]) {
    #[cfg(fuzzing)]
    kingrace_arena::uci::fuzzing::read_engine_output(input);
    #[cfg(fuzzing)]
    kingrace_arena::read_queue(input);

    let script = format!("setoption name Hash value 1\n{}", String::from_utf8_lossy(input));
    Server::new(Variant::RacingKings).unwrap().serve(&Gui(RefCell::new(script.lines())));

    let mut game = ListedGame::new(1, Variant::RacingKings);
    game.moves = Some(vec!["h2h3".parse().unwrap()]);
    let games = GamesFile::new("games.csv".into(), vec![game]);
    let answer = Handler::new(Offer::default(), Some(games)).answer(input);
    let body: serde_json::Value = serde_json::from_str(&answer.body).unwrap();
    assert_eq!(answer.status == 200, body.get("error").is_none(), "{answer:?}");
}

/// Sends a script, stops each search at once, and checks the answers.
struct Gui<'a>(RefCell<Lines<'a>>);

impl Host for Gui<'_> {
    /// A large hash table is no fault, and would take all the time and memory.
    fn receive(&self) -> Option<String> {
        let is_large = |word: &str| word.parse().is_ok_and(|size: u32| (2..=4096).contains(&size));
        let is_large_hash = |line: &&str| {
            line.to_ascii_lowercase().contains("hash") && line.split_whitespace().any(is_large)
        };
        self.0.borrow_mut().find(|line| !is_large_hash(line)).map(str::to_owned)
    }

    fn poll(&self) -> Input {
        Input::Line("stop".to_owned())
    }

    fn send(&self, line: &str) {
        assert!(!line.contains(char::is_control), "{line:?}");
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["bestmove", "0000"] | ["id" | "option" | "uciok" | "readyok" | "info", ..] => {}
            ["bestmove", best, ..] => assert!(best.parse::<Move>().is_ok(), "{line}"),
            _ => panic!("{line:?} is no line of UCI"),
        }
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn read_file(&self, _: &str) -> io::Result<String> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn read_network(&self, _: &str, _: Variant) -> io::Result<Network> {
        Err(io::ErrorKind::NotFound.into())
    }
}
