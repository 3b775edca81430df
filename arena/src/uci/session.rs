//! The protocol with one running engine: the handshake, options, new games and searches.

use std::fmt::Write;
use std::time::{Duration, Instant};

use kingrace_rules::{Game, Move, Variant};
use tempfile::NamedTempFile;

use super::alternatives::Alternatives;
use super::connection::Connection;
use super::error::{Trouble, UciError};
use super::info::Assessment;
use super::own_rules::{self, PATH_OPTION};
use super::setup::Declared;
use super::{DeclaredOption, OptionKind, Program, Supervision, excerpt};
use crate::games::Fault;
use crate::{MoveLimits, Stop, Turn};

/// How much of a handshake is kept: thousands of times what a real engine declares.
const MOST_DECLARED_BYTES: usize = 8 << 20;
/// How long after its time has run out an engine that is merely late has to obey `stop`.
const STOP_GRACE: Duration = Duration::from_secs(1);
/// A long search that has gone so many times past its only limit is not going to end.
const RUNAWAY_FACTOR: u64 = 100;
/// Longer timeouts are cut to this, which no clock overflows.
const LONGEST_WAIT: Duration = Duration::from_secs(365 * 24 * 3600);

/// The end of a search: a legal move, and what was said before it.
pub(super) struct Answer {
    pub(super) chosen: Move,
    pub(super) assessment: Assessment,
    /// Empty unless every move was to be scored.
    pub(super) alternatives: Alternatives,
}

pub(super) struct Session {
    pub(super) connection: Connection,
    hang_timeout: Duration,
    move_timeout: Duration,
    pub(super) declared: Vec<DeclaredOption>,
    /// For each declared option, the command that last set it.
    set_by: Vec<Option<String>>,
    /// The name under which it has been given the rules, and their file.
    loaded: Option<(String, NamedTempFile)>,
    /// This game's `position` command so far, and how many moves are in it.
    position: String,
    plies_in_position: usize,
    /// What the engine has said of this search.
    assessment: Assessment,
    /// This search's lines, while the engine is set to score every move.
    alternatives: Option<Alternatives>,
    /// Whether the `readyok` that opens this search is still due. Earlier lines are of the last one.
    awaits_ready: bool,
    /// The last search's move, until this search has given its own.
    last_move: Option<String>,
    /// Whether a surplus `bestmove` has come, and has yet to be reported.
    pub(super) sent_second_bestmove: bool,
    /// Whether it has searched.
    pub(super) has_played: bool,
}

impl Session {
    /// Starts the process, and waits until it has declared its options.
    pub(super) fn start(
        program: &Program,
        label: &str,
        supervision: &Supervision,
        stop: &Stop,
    ) -> Result<Self, Trouble> {
        let log = supervision.log.as_ref().map(|log| log.for_process(label));
        let mut session = Self {
            connection: Connection::open(program.command()?, log)?,
            hang_timeout: supervision.hang_timeout.min(LONGEST_WAIT),
            move_timeout: supervision.move_timeout.min(LONGEST_WAIT),
            declared: Vec::new(),
            set_by: Vec::new(),
            loaded: None,
            position: String::new(),
            plies_in_position: 0,
            assessment: Assessment::default(),
            alternatives: None,
            awaits_ready: false,
            last_move: None,
            sent_second_bestmove: false,
            has_played: false,
        };
        session.declared = session.read_options(stop)?;
        session.set_by = vec![None; session.declared.len()];
        Ok(session)
    }

    fn read_options(&mut self, stop: &Stop) -> Result<Vec<DeclaredOption>, Trouble> {
        let mut declared = Vec::new();
        let mut bytes = 0_usize;
        self.ask("uci\n", "uciok", stop, |line| {
            let words: Vec<_> = line.split_ascii_whitespace().collect();
            if let Some(words) = words.strip_prefix(&["option"]) {
                bytes = bytes.saturating_add(line.len());
                declared
                    .extend(DeclaredOption::parse(words).filter(|_| bytes < MOST_DECLARED_BYTES));
            }
        })?;
        Ok(declared)
    }

    /// Gives the engine the variant and the options of `program`, sending only what has changed.
    pub(super) fn configure(
        &mut self,
        program: &Program,
        variant: Variant,
        stop: &Stop,
    ) -> Result<(), Trouble> {
        let own = variant
            .defined()
            .filter(|it| !it.is_shipped() && self.set_by.iter().all(Option::is_none));
        if let Some(own) = own.filter(|_| Declared(&self.declared).takes_rules(program)) {
            // An engine keeps a variant of its own that has the same name.
            let is_taken = Declared(&self.declared).lists_variant(variant.name());
            let name =
                if is_taken { format!("{variant}-{}", own.digest()) } else { variant.to_string() };
            let file = own_rules::file(&name, own.rules())?;
            self.list_choices_after(
                &format!("setoption name {PATH_OPTION} value {}\n", file.path().display()),
                stop,
            )?;
            self.loaded = Some((name, file));
        }
        if let Some(commands) = Declared(&self.declared).commands_before_unlisted_choice(program)? {
            self.list_choices_after(&commands, stop)?;
        }
        let loaded_as = self.loaded.as_ref().map(|(name, _)| name.as_str());
        let wanted = Declared(&self.declared).option_commands(program, variant, loaded_as)?;
        let mut commands = String::new();
        for (index, set_by) in self.set_by.iter_mut().enumerate() {
            if set_by.is_some() && wanted.iter().all(|&(option, _)| option != index) {
                *set_by = None;
                commands.extend(self.declared[index].reset_command().map(|reset| reset + "\n"));
            }
        }
        for (index, command) in wanted {
            if self.set_by[index].as_ref() != Some(&command) {
                let _ = writeln!(commands, "{command}");
                self.set_by[index] = Some(command);
            }
        }
        self.synchronize(&commands, stop)?;
        let reads_rules = self.declared.iter().any(|option| option.is_called(PATH_OPTION));
        match (own.is_some() && reads_rules).then(|| self.compare_perft(variant, stop)) {
            Some(Err(Trouble::Fault(_, detail))) => {
                Err(UciError::BrokeOnRules { variant, detail }.into())
            }
            compared => compared.unwrap_or(Ok(())),
        }
    }

    /// Refuses an engine that counts other moves. One that cannot count is taken at its word.
    fn compare_perft(&mut self, variant: Variant, stop: &Stop) -> Result<(), Trouble> {
        let (depth, ours) = own_rules::expected_perft(variant);
        self.connection.send(&format!("position startpos\ngo perft {depth}\n"))?;
        let counted =
            self.connection.wait_for(Instant::now() + self.hang_timeout / 2, stop, |line| {
                let count = line.strip_prefix("Nodes searched:").map(|it| it.trim().parse().ok());
                count.or(line.starts_with("bestmove").then_some(None))
            })?;
        match counted {
            Some(Some(theirs)) if theirs != ours => {
                Err(UciError::OtherRules { variant, depth, ours, theirs }.into())
            }
            Some(_) => Ok(()),
            None => self.ask("stop\nisready\n", "readyok", stop, |_| ()),
        }
    }

    /// An option can add choices to another, as Fairy-Stockfish's `VariantPath` does to its
    /// `UCI_Variant`. The engine lists them only when it is asked again.
    fn list_choices_after(&mut self, commands: &str, stop: &Stop) -> Result<(), Trouble> {
        self.synchronize(commands, stop)?;
        for now in self.read_options(stop)? {
            let known = self.declared.iter_mut().find(|option| option.name == now.name);
            if let Some(OptionKind::Combo { choices, .. }) = known.map(|option| &mut option.kind)
                && let OptionKind::Combo { choices: all, .. } = now.kind
            {
                *choices = all;
            }
        }
        Ok(())
    }

    pub(super) fn new_game(&mut self, stop: &Stop) -> Result<(), Trouble> {
        self.position.clear();
        self.plies_in_position = 0;
        self.synchronize("ucinewgame\n", stop)
    }

    /// Sends commands that have no answer, and waits until the engine has dealt with them.
    fn synchronize(&mut self, commands: &str, stop: &Stop) -> Result<(), Trouble> {
        let (mut unregistered, mut unlicensed, mut surplus) = (false, false, false);
        self.ask(&format!("{commands}isready\n"), "readyok", stop, |line| {
            unregistered |= line.split_ascii_whitespace().eq(["registration", "error"]);
            unlicensed |= line.split_ascii_whitespace().eq(["copyprotection", "error"]);
            surplus |= line.split_ascii_whitespace().next() == Some("bestmove");
        })?;
        self.sent_second_bestmove |= surplus;
        if unlicensed {
            return Err(Trouble::Fault(Fault::Crash, "sent copyprotection error".to_owned()));
        }
        if unregistered {
            self.connection.send("register later\n")?;
        }
        Ok(())
    }

    /// Sends `commands` and waits for the word `answer`, showing `listen` the lines before it.
    fn ask(
        &mut self,
        commands: &str,
        answer: &str,
        stop: &Stop,
        mut listen: impl FnMut(&str),
    ) -> Result<(), Trouble> {
        self.connection.send(commands)?;
        let patience = self.hang_timeout;
        let answered = self.connection.wait_for(Instant::now() + patience, stop, |line| {
            listen(line);
            (line.split_ascii_whitespace().next() == Some(answer)).then_some(())
        })?;
        let detail = || format!("sent no {answer} within {patience:?} (--hang-timeout)");
        answered.ok_or_else(|| Trouble::Fault(Fault::Unresponsive, detail()))
    }

    /// Sets the engine to score every move from now on, or only its best.
    pub(super) fn score_every_move(
        &mut self,
        program: &Program,
        wanted: bool,
    ) -> Result<(), Trouble> {
        if wanted != self.alternatives.is_some() {
            let [every, usual] = Declared(&self.declared).multi_pv_commands(program)?;
            self.connection.send(&format!("{}\n", if wanted { every } else { usual }))?;
            self.alternatives = wanted.then(Alternatives::default);
        }
        Ok(())
    }

    /// The `isready` goes in the same write as the search, so a move costs a single round trip.
    pub(super) fn search(&mut self, turn: &Turn, limits: &MoveLimits) -> Result<Answer, Trouble> {
        let started = Instant::now();
        self.extend_position(turn.game);
        let go = go_command(turn, limits);
        self.connection.send(&format!("isready\n{}\n{go}\n", self.position))?;
        (self.awaits_ready, self.has_played) = (true, true);
        self.assessment = Assessment::default();
        let mut chosen = match turn.allowance {
            Some(allowance) => self.wait_on_clock(started, allowance, turn.stop)?,
            None => self.wait_without_clock(started, limits, turn.stop)?,
        };
        // Another thread of the engine can repeat the last move even after `readyok`.
        if self.last_move.take().as_ref() == Some(&chosen)
            && legal_move(&chosen, turn.game).is_err()
        {
            let patience = turn.allowance.unwrap_or(self.hang_timeout).min(LONGEST_WAIT);
            if let Some(next) = self.wait_for_move(started + patience, turn.stop)? {
                (chosen, self.sent_second_bestmove) = (next, true);
            }
        }
        let played = legal_move(&chosen, turn.game)
            .map_err(|detail| Trouble::Fault(Fault::IllegalMove, detail))?;
        self.last_move = Some(chosen);
        let alternatives = self.alternatives.as_mut().map(std::mem::take).unwrap_or_default();
        Ok(Answer { chosen: played, assessment: self.assessment, alternatives })
    }

    fn extend_position(&mut self, game: &Game) {
        if self.position.is_empty() {
            self.position = match game.start_fen() {
                fen if fen == game.variant().start_fen() => "position startpos".to_owned(),
                fen => format!("position fen {fen}"),
            };
        }
        for played in &game.moves()[self.plies_in_position..] {
            let separator = if self.plies_in_position == 0 { " moves " } else { " " };
            let _ = write!(self.position, "{separator}{played}");
            self.plies_in_position += 1;
        }
    }

    /// Once the time is up, `stop` tells an engine that is late from one that is stuck.
    fn wait_on_clock(
        &mut self,
        started: Instant,
        allowance: Duration,
        stop: &Stop,
    ) -> Result<String, Trouble> {
        if let Some(chosen) = self.wait_for_move(started + allowance.min(LONGEST_WAIT), stop)? {
            return Ok(chosen);
        }
        self.connection.send("stop\n")?;
        let late = format!("had not moved when its {} ms were up", allowance.as_millis());
        Err(match self.wait_for_move(Instant::now() + STOP_GRACE, stop)? {
            Some(_) => Trouble::Fault(Fault::Time, late),
            None => Trouble::Fault(Fault::Unresponsive, format!("{late}, and ignored stop")),
        })
    }

    /// A long search is told from a hang by `isready`, which an engine must answer as it thinks.
    fn wait_without_clock(
        &mut self,
        started: Instant,
        limits: &MoveLimits,
        stop: &Stop,
    ) -> Result<String, Trouble> {
        let (hang_timeout, move_timeout) = (self.hang_timeout, self.move_timeout);
        let last_moment = started + move_timeout;
        let mut quiet_since = started;
        let mut pinged = false;
        loop {
            let deadline = last_moment.min(quiet_since + hang_timeout / 2);
            if let Some(chosen) = self.wait_for_move(deadline, stop)? {
                return Ok(chosen);
            } else if started.elapsed() > hang_timeout
                && let (Some(limit), None, Some(nodes)) =
                    (limits.nodes, limits.depth, self.assessment.nodes)
                && nodes / RUNAWAY_FACTOR > limit
            {
                return Err(UciError::IgnoresNodes { limit, nodes }.into());
            } else if deadline == last_moment {
                let detail = format!("had not moved after {move_timeout:?} (--move-timeout)");
                return Err(Trouble::Fault(Fault::Unresponsive, detail));
            } else if self.connection.last_output > quiet_since {
                (quiet_since, pinged) = (self.connection.last_output, false);
            } else if pinged {
                let detail =
                    format!("was silent for {hang_timeout:?} and ignored isready (--hang-timeout)");
                return Err(Trouble::Fault(Fault::Unresponsive, detail));
            } else {
                (quiet_since, pinged) = (Instant::now(), true);
                self.connection.send("isready\n")?;
            }
        }
    }

    /// Only a line's first word counts as a command, so chatter that mentions a move is harmless.
    fn wait_for_move(&mut self, deadline: Instant, stop: &Stop) -> Result<Option<String>, Trouble> {
        self.connection.wait_for(deadline, stop, |line| {
            let mut words = line.split_ascii_whitespace();
            match words.next()? {
                "readyok" => self.awaits_ready = false,
                "bestmove" if self.awaits_ready => self.sent_second_bestmove = true,
                "info" if self.awaits_ready => {}
                "bestmove" => return Some(words.next().unwrap_or_default().to_owned()),
                "info" => {
                    self.alternatives.as_mut().and_then(|lines| lines.update(words.clone()));
                    self.assessment.update(words);
                }
                _ => {}
            }
            None
        })
    }
}

/// The referee would refuse an illegal move too, but the engine must also be replaced.
fn legal_move(text: &str, game: &Game) -> Result<Move, String> {
    let chosen = text.to_ascii_lowercase().parse::<Move>().ok();
    chosen.filter(|chosen| game.is_legal(*chosen)).ok_or_else(|| {
        let answer = excerpt(&format!("bestmove {text}"));
        format!("answered \"{answer}\", which is no legal move in {}", game.fen())
    })
}

fn go_command(turn: &Turn, limits: &MoveLimits) -> String {
    let mut command = "go".to_owned();
    let mut add = |name: &str, value: Option<u128>| {
        if let Some(value) = value.filter(|&value| value > 0) {
            let _ = write!(command, " {name} {value}");
        }
    };
    // An engine without a clock of its own would take its opponent's for a limit.
    if let Some(own) = turn.clocks[turn.game.side_to_move() as usize] {
        for (name, clock) in ["wtime", "btime"].into_iter().zip(turn.clocks) {
            // Many engines read a time of 0 as no limit.
            add(name, clock.map(|clock| clock.remaining.as_millis().max(1)));
        }
        for (name, clock) in ["winc", "binc"].into_iter().zip(turn.clocks) {
            add(name, clock.map(|clock| clock.increment.as_millis()));
        }
        add("movestogo", own.moves_to_go.map(u128::from));
    }
    add("movetime", limits.movetime.map(|time| time.as_millis()));
    add("depth", limits.depth.map(u128::from));
    add("nodes", limits.nodes.map(u128::from));
    command
}
