//! A UCI engine that misbehaves on request, for the tests of the match runner.
//!
//! Its move depends only on the position and the `Style` option. It is built as an example, so
//! `cargo test` builds it and `cargo install` leaves it out.

use std::cell::RefCell;
use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

use clap::{Parser, ValueEnum};
use kingrace_engine::{Bot, Stream};
use kingrace_rules::{Game, Variant};

/// A stuck engine ends by itself after this, so that a failed test leaves nothing for long.
const LINGER: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Fault {
    None,
    /// Exits in the middle of a search, with a last word on standard error.
    Crash,
    /// Exits while a child of its own keeps its pipes open.
    CrashLeavingChild,
    /// Stops reading and writing.
    Hang,
    /// Answers `isready`, and never moves.
    NeverMoves,
    /// Prints `info` lines without end, and never moves.
    EndlessInfo,
    /// Counts nodes, and never moves.
    Runaway,
    /// Hangs at `ucinewgame`.
    HangBetweenGames,
    Illegal,
    BestmoveNone,
    BestmoveEmpty,
    /// Moves only when told to stop.
    Late,
    /// Takes 50 ms for each move.
    Slow,
    /// Sends each `bestmove` twice.
    SecondBestmove,
    /// Repeats its last `bestmove` when the next search has begun.
    LateSecondBestmove,
    Garbage,
    StderrFlood,
    HugeLine,
    Crlf,
    NoUciok,
    NoVariant,
    ExitAtStart,
    Unlicensed,
    IgnoreQuit,
}

#[derive(Parser)]
struct Args {
    #[arg(long, value_enum, default_value = "none")]
    fault: Fault,
    /// Healthy searches before the fault shows
    #[arg(long, default_value_t = 0)]
    after: u32,
    /// The centipawns that it reports
    #[arg(long, default_value_t = 1, allow_negative_numbers = true)]
    score: i32,
    /// The nodes that it reports
    #[arg(long, default_value_t = 1)]
    nodes: u64,
    /// Its `Style` until it is told another
    #[arg(long, default_value_t = 0)]
    style: u64,
    /// Play differently in each process
    #[arg(long)]
    chance: bool,
    /// A folder in which each process leaves a file named after its id
    #[arg(long)]
    pids: Option<PathBuf>,
    /// Start a child that would outlive the engine
    #[arg(long)]
    with_child: bool,
    /// Be that child
    #[arg(long)]
    linger: bool,
}

struct Engine {
    args: Args,
    game: Game,
    style: u64,
    searches: u32,
    last_answer: RefCell<String>,
}

fn main() {
    let args = Args::parse();
    if let Some(folder) = &args.pids {
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join(process::id().to_string()), "").unwrap();
    }
    if args.linger {
        freeze();
    }
    if args.fault == Fault::ExitAtStart {
        die("cannot load the network");
    }
    if args.with_child || args.fault == Fault::CrashLeavingChild {
        #[expect(clippy::zombie_processes, reason = "ending it is the match runner's job")]
        Command::new(env::current_exe().unwrap())
            .arg("--linger")
            .args(args.pids.iter().flat_map(|folder| ["--pids".as_ref(), folder.as_os_str()]))
            .spawn()
            .unwrap();
    }
    let style = if args.chance { process::id().into() } else { args.style };
    let mut engine = Engine {
        args,
        game: Game::new(Variant::Chess),
        style,
        searches: 0,
        last_answer: RefCell::default(),
    };
    for line in io::stdin().lock().lines().map_while(Result::ok).take_while(|line| line != "quit") {
        engine.obey(&line.split_whitespace().collect::<Vec<_>>());
    }
    if engine.args.fault == Fault::IgnoreQuit {
        freeze();
    }
}

fn freeze() -> ! {
    thread::sleep(LINGER);
    process::exit(1)
}

fn die(last_word: &str) -> ! {
    eprintln!("{last_word}");
    process::exit(3)
}

impl Engine {
    fn send(&self, line: impl AsRef<[u8]>) {
        let ending = if self.args.fault == Fault::Crlf { "\r\n" } else { "\n" };
        io::stdout().write_all(&[line.as_ref(), ending.as_bytes()].concat()).unwrap();
    }

    fn fault(&self) -> Fault {
        if self.searches >= self.args.after { self.args.fault } else { Fault::None }
    }

    fn obey(&mut self, words: &[&str]) {
        match words {
            ["uci"] => self.introduce(),
            ["isready"] if self.fault() == Fault::Unlicensed => {
                self.send("copyprotection error\nreadyok");
            }
            ["isready"] => self.send("readyok"),
            ["ucinewgame"] if self.fault() == Fault::HangBetweenGames => freeze(),
            ["setoption", "name", "Style", "value", style] => self.style = style.parse().unwrap(),
            ["setoption", "name", "UCI_Variant", "value", variant] => {
                self.game = Game::new(variant.parse().unwrap());
            }
            ["position", words @ ..] => self.set_up(words),
            ["go", ..] => {
                self.search();
                self.searches += 1;
            }
            ["stop"] if self.args.fault == Fault::Late => self.answer(),
            _ => {}
        }
    }

    fn introduce(&self) {
        self.send("id name Misbehaving");
        self.send("option name Style type spin default 0 min 0 max 1000");
        self.send("option name Threads type spin default 1 min 1 max 100000");
        self.send("option name Ponder type check default true");
        self.send("option name Eval File type string default <empty>");
        if self.args.fault != Fault::NoVariant {
            self.send(
                "option name UCI_Variant type combo default chess var chess var racingkings var drawless",
            );
        }
        if self.args.fault != Fault::NoUciok {
            self.send("uciok");
        }
    }

    fn set_up(&mut self, words: &[&str]) {
        let mut parts = words.split(|&word| word == "moves");
        self.game = match parts.next().unwrap() {
            ["fen", fields @ ..] => Game::from_fen(self.game.variant(), &fields.join(" ")).unwrap(),
            _ => Game::new(self.game.variant()),
        };
        for text in parts.flatten() {
            self.game.play(text.parse().unwrap()).unwrap();
        }
    }

    fn search(&self) {
        match self.fault() {
            Fault::Crash | Fault::CrashLeavingChild => die("assertion failed"),
            Fault::Hang => freeze(),
            Fault::NeverMoves | Fault::Late => return,
            Fault::EndlessInfo => loop {
                self.send("info depth 1 score cp 0\n".repeat(1000));
            },
            Fault::Runaway => return self.send("info depth 30 score cp 0 nodes 90000000"),
            Fault::Illegal => return self.send("bestmove a1h7"),
            Fault::BestmoveNone => return self.send("bestmove (none)"),
            Fault::BestmoveEmpty => return self.send("bestmove"),
            Fault::Slow => thread::sleep(Duration::from_millis(50)),
            Fault::SecondBestmove => self.answer(),
            Fault::LateSecondBestmove if self.game.moves().len() > 1 => {
                self.send(self.last_answer.take())
            }
            Fault::Garbage => {
                self.send(b"\x1b[2Jnot UCI\n\n\xc3(\xff\x00\ninfo score cp\nold bestmove a1h7");
            }
            Fault::StderrFlood => io::stderr().write_all(&vec![b'e'; 1 << 20]).unwrap(),
            Fault::HugeLine => self.send(format!("info string {}", "x".repeat(4 << 20))),
            _ => {}
        }
        self.answer();
    }

    fn answer(&self) {
        let bot = if Bot::Racer.plays(self.game.variant()) { Bot::Racer } else { Bot::Random };
        let mut stream = Stream::new(self.style, "misbehaving", self.game.key());
        let chosen = bot.choose(&self.game, &mut stream).unwrap();
        let Args { score, nodes, .. } = self.args;
        let nodes = if self.args.chance { self.style % 1000 } else { nodes };
        self.send(format!("info depth 7 score cp {score} nodes {nodes} pv {chosen}"));
        self.last_answer.replace(format!("bestmove {chosen}"));
        self.send(&*self.last_answer.borrow());
    }
}
