//! The engine as a UCI server.
//!
//! The server looks at its input from inside the search. Input, output,
//! files and the clock come from a [`Host`], so it needs nothing of an operating system.

mod command;
mod forced_line;
mod options;
mod static_eval;
mod thinking;

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use crate::search::Root;
use crate::{Bot, Engine, Network, NoNetwork, Stream, WeightsError};
use command::{Command, Go};
use kingrace_rules::{Game, Move, Variant};
use options::{Options, Stale};
use thinking::Thinking;

/// The world outside a [`Server`].
pub trait Host {
    /// Waits for the GUI's next line. `None` once the input has ended.
    fn receive(&self) -> Option<String>;

    /// Looks at the input without waiting. A search asks often, so this must be quick.
    fn poll(&self) -> Input;

    /// Sends the GUI one line at once.
    fn send(&self, line: &str);

    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// The text of the file that the `Weights` option names.
    ///
    /// # Errors
    /// The file cannot be read as text. The GUI is told why.
    fn read_file(&self, path: &str) -> io::Result<String>;

    /// The network in the file that the `Network` option names.
    ///
    /// # Errors
    /// The file cannot be read, or is no network for the variant.
    fn read_network(&self, path: &str, variant: Variant) -> io::Result<Network>;
}

/// What a look at the input found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// The GUI's next line.
    Line(String),
    /// No line yet.
    Pending,
    /// No line will ever come.
    Ended,
}

/// The built-in engine and levels, speaking UCI.
pub struct Server {
    options: Options,
    declares_weights: bool,
    /// Made when first needed, so that setting many options builds one hash table.
    engine: Option<Engine>,
    /// `None` after a `position` that was refused: a move for the one before would be a wrong move.
    game: Option<Game>,
    /// Commands that came during a search.
    deferred: VecDeque<Command>,
}

impl Server {
    /// A server that plays `variant` until told otherwise.
    ///
    /// # Errors
    /// As for [`Weights::defaults`](crate::Weights::defaults).
    pub fn new(variant: Variant) -> Result<Self, WeightsError> {
        Ok(Self {
            options: Options::new(variant)?,
            declares_weights: false,
            engine: None,
            game: Some(Game::new(variant)),
            deferred: VecDeque::new(),
        })
    }

    /// Whether to declare each weight as an option of its own, for tuners that work through UCI.
    pub fn declaring_weights(self, declares_weights: bool) -> Self {
        Self { declares_weights, ..self }
    }

    /// Answers commands until `quit` or the end of the input.
    pub fn serve(mut self, host: &impl Host) {
        while let Some(command) = self.next_command(host) {
            match command {
                Command::Uci => self.introduce(host),
                Command::IsReady => {
                    self.prepare_engine(host);
                    host.send("readyok");
                }
                Command::SetOption { name, value } => {
                    if let Err(why) = self.set_option(&name, &value, host) {
                        complain(host, &format!("option {name} = {value}"), &why);
                    }
                }
                Command::NewGame => self.engine.iter_mut().for_each(Engine::new_game),
                Command::Position { start, moves } => {
                    let game = set_up(self.options.variant, &start, &moves);
                    self.game = game.inspect_err(|why| complain(host, "position", why)).ok();
                }
                Command::Go(go) => self.go(&go, host),
                Command::Eval => self.evaluate(host),
                Command::Stop | Command::PonderHit => {}
                Command::Quit => break,
            }
        }
    }

    fn next_command(&mut self, host: &impl Host) -> Option<Command> {
        let mut lines = std::iter::from_fn(|| host.receive());
        self.deferred.pop_front().or_else(|| lines.find_map(|line| Command::parse(&line)))
    }

    fn introduce(&self, host: &impl Host) {
        host.send(concat!("id name kingrace ", env!("CARGO_PKG_VERSION")));
        host.send("id author the kingrace project");
        self.options.declarations().iter().for_each(|line| host.send(line));
        if self.declares_weights {
            self.options.weight_declarations().for_each(|line| host.send(&line));
        }
        host.send("uciok");
    }

    /// Sets an option as `setoption` would.
    ///
    /// # Errors
    /// There is no such option, or it cannot have that value. The text says what would do.
    pub fn set_option(&mut self, name: &str, value: &str, host: &impl Host) -> Result<(), String> {
        match self.options.set(name, value, host)? {
            Stale::Nothing => {}
            Stale::Engine => self.engine = None,
            Stale::EngineAndPosition => {
                self.engine = None;
                self.game = Some(Game::new(self.options.variant));
            }
        }
        Ok(())
    }

    /// Options come in any order, so only here is a missing network refused.
    fn prepare_engine(&mut self, host: &impl Host) {
        if self.options.level.is_none() && self.engine.is_none() {
            let settings = self.options.engine_settings();
            let refuse = |why: &NoNetwork| complain(host, "option Evaluation", &why.to_string());
            self.engine = settings.inspect_err(refuse).ok().map(Engine::new);
        }
    }

    fn evaluate(&self, host: &impl Host) {
        let settings = self.options.engine_settings().ok();
        match settings.zip(self.game.as_ref()).and_then(|(it, game)| static_eval::of(game, &it)) {
            Some(score) => host.send(&format!("info string eval {score} (for the side to move)")),
            None => complain(host, "eval", "there is no position, or no evaluation"),
        }
    }

    fn go(&mut self, go: &Go, host: &impl Host) {
        self.prepare_engine(host);
        let Self { options, engine, game, deferred, .. } = self;
        let game = game.as_ref().filter(|game| game.outcome().is_none());
        let limits = game.map(|game| go.limits(game.side_to_move(), options.overhead()));
        let limits = limits.unwrap_or_default();
        let mut thinking = Thinking::new(host, go, &limits, deferred);
        thinking.shows_wdl = options.shows_wdl;
        let line: Option<Vec<Move>> = game.and_then(|game| {
            let mut moves = game.legal_moves().to_vec();
            let is_limited = moves.iter().any(|mv| go.moves.contains(mv));
            moves.retain(|mv| !is_limited || go.moves.contains(mv));
            if let Some(level) = options.level {
                let mut stream = Stream::new(options.seed(), "uci", game.key());
                let (chosen, score, depth) = Bot::Level(level).judge(game, &moves, &mut stream)?;
                host.send(&format!(
                    "info depth {depth} score {} pv {chosen}",
                    thinking.worded(score)
                ));
                return Some(vec![chosen]);
            }
            let moves = moves.into_iter().filter(|_| is_limited).map(|mv| (mv, 0)).collect();
            let root = Root { moves, further_lines: options.further_lines(), measures_table: true };
            let mut analysis = engine.as_mut()?.search_root(game, &root, &limits, &mut thinking)?;
            analysis.line = forced_line::completed(game, &analysis).unwrap_or(analysis.line);
            thinking.report(&analysis);
            Some(analysis.line.into_iter().take(2).collect())
        });
        thinking.wait_for_release();
        host.send(&match line.as_deref() {
            Some([best, reply]) => format!("bestmove {best} ponder {reply}"),
            Some([best]) => format!("bestmove {best}"),
            _ => "bestmove 0000".to_owned(),
        });
    }
}

/// UCI has no errors, so a refusal goes to the GUI's log, on one line.
fn complain(host: &impl Host, subject: &str, reason: &str) {
    let text = format!("info string refused {subject}: {reason}");
    host.send(&text.replace(char::is_control, " "));
}

fn set_up(variant: Variant, start: &[String], moves: &[String]) -> Result<Game, String> {
    let mut game = match start.split_first() {
        Some((word, _)) if word == "startpos" => Game::new(variant),
        Some((word, fields)) if word == "fen" => {
            Game::from_fen(variant, &fields.join(" ")).map_err(|error| error.to_string())?
        }
        _ => return Err("begin with `startpos` or `fen`".to_owned()),
    };
    for text in moves {
        game = game.past_unclaimed_draw();
        let played = game.parse_move(text).and_then(|chosen| game.play(chosen));
        played.map_err(|error| format!("move {text}: {error}"))?;
    }
    Ok(game.past_unclaimed_draw())
}
