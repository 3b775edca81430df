//! The commands that a GUI sends, read as the UCI specification asks: any white space between
//! words, and unknown words skipped.

use std::time::Duration;

use crate::{ClockState, Limits};
use kingrace_rules::{Color, Move};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Uci,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// `start` is `startpos`, or `fen` and its fields.
    Position {
        start: Vec<String>,
        moves: Vec<String>,
    },
    Go(Go),
    /// No part of UCI, though most engines have it.
    Eval,
    Stop,
    PonderHit,
    Quit,
}

/// The arguments of `go`. Times are by colour, White's first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Go {
    pub(super) infinite: bool,
    pub(super) ponder: bool,
    /// The only moves to search, if any are given.
    pub(super) moves: Vec<Move>,
    remaining: [Option<Duration>; 2],
    increment: [Option<Duration>; 2],
    moves_to_go: Option<u32>,
    movetime: Option<Duration>,
    depth: Option<u32>,
    nodes: Option<u64>,
}

impl Command {
    /// `None` for a line that asks for nothing.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let mut rest = line;
        while let Some((word, after)) = split_word(rest) {
            rest = after;
            match word {
                "uci" => return Some(Self::Uci),
                "isready" => return Some(Self::IsReady),
                "setoption" => return Some(set_option(rest)),
                "ucinewgame" => return Some(Self::NewGame),
                "position" => return Some(position(rest)),
                "go" => return Some(Self::Go(Go::parse(rest))),
                "eval" => return Some(Self::Eval),
                "stop" => return Some(Self::Stop),
                "ponderhit" => return Some(Self::PonderHit),
                "quit" => return Some(Self::Quit),
                // Known commands with nothing to do, whose arguments must not pass for commands.
                "debug" | "register" => break,
                _ => {}
            }
        }
        None
    }
}

fn position(rest: &str) -> Command {
    let mut words = rest.split_whitespace().map(str::to_owned);
    let start = words.by_ref().take_while(|word| word != "moves").collect();
    Command::Position { start, moves: words.collect() }
}

fn split_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    (!text.is_empty()).then(|| text.split_once(char::is_whitespace).unwrap_or((text, "")))
}

/// The value keeps its inner spaces, since it may be a path.
fn set_option(mut rest: &str) -> Command {
    let mut name = Vec::new();
    while let Some((word, after)) = split_word(rest) {
        rest = after;
        match word {
            "name" if name.is_empty() => {}
            "value" => break,
            _ => name.push(word),
        }
    }
    Command::SetOption { name: name.join(" "), value: rest.trim().to_owned() }
}

impl Go {
    fn parse(text: &str) -> Self {
        let mut go = Self::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            // Some GUIs send a negative time once a clock has run out.
            let number = words.peek().and_then(|word| word.parse::<i128>().ok());
            let number = number.map(|number| number.clamp(0, u64::MAX.into()) as u64);
            let small = number.map(|number| u32::try_from(number).unwrap_or(u32::MAX));
            let time = small.map(|milliseconds| Duration::from_millis(milliseconds.into()));
            match word {
                "infinite" => go.infinite = true,
                "searchmoves" => {
                    while let Some(mv) = words.peek().and_then(|word| word.parse().ok()) {
                        go.moves.push(mv);
                        words.next();
                    }
                }
                "ponder" => go.ponder = true,
                "wtime" => go.remaining[Color::White as usize] = time,
                "btime" => go.remaining[Color::Black as usize] = time,
                "winc" => go.increment[Color::White as usize] = time,
                "binc" => go.increment[Color::Black as usize] = time,
                "movestogo" => go.moves_to_go = small.filter(|&moves| moves > 0),
                "movetime" => go.movetime = time,
                "depth" => go.depth = small.map(|plies| plies.max(1)),
                "mate" => go.depth = small.map(|moves| moves.saturating_mul(2).max(1)),
                "nodes" => go.nodes = number.map(|nodes| nodes.max(1)),
                _ => {}
            }
        }
        go
    }

    /// The limits for `side`, which keeps `overhead` of its clock in hand for lag.
    pub(super) fn limits(&self, side: Color, overhead: Duration) -> Limits {
        if self.infinite {
            return Limits::default();
        }
        let clock = self.remaining[side as usize].map(|remaining| ClockState {
            remaining: remaining.saturating_sub(overhead),
            increment: self.increment[side as usize].unwrap_or_default(),
            moves_to_go: self.moves_to_go,
        });
        Limits { nodes: self.nodes, depth: self.depth, movetime: self.movetime, clock }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn go(line: &str) -> Go {
        match Command::parse(line) {
            Some(Command::Go(go)) => go,
            other => panic!("{line} was read as {other:?}"),
        }
    }

    #[test]
    fn unknown_words_and_white_space_are_skipped() {
        assert_eq!(Command::parse("\t joho  isready \t\r\n"), Some(Command::IsReady));
        for line in ["", " ", "joho", "debug on", "register name quit code 1"] {
            assert_eq!(Command::parse(line), None, "{line}");
        }
    }

    #[test]
    fn an_option_may_have_spaces_in_its_name_and_value() {
        for (line, name, value) in [
            ("setoption name Clear  Hash", "Clear Hash", ""),
            ("setoption name Weights value my  name value.toml ", "Weights", "my  name value.toml"),
        ] {
            let expected = Command::SetOption { name: name.into(), value: value.into() };
            assert_eq!(Command::parse(line), Some(expected));
        }
    }

    #[test]
    fn each_side_reads_its_own_clock() {
        let go = go("go wtime 5000 btime -20 winc 100 binc 200 movestogo 7");
        let clock = |side| {
            let clock = go.limits(side, Duration::from_millis(10)).clock.unwrap();
            (clock.remaining.as_millis(), clock.increment.as_millis(), clock.moves_to_go)
        };
        assert_eq!(clock(Color::White), (4990, 100, Some(7)));
        assert_eq!(clock(Color::Black), (0, 200, Some(7)));
    }

    #[test]
    fn searchmoves_and_a_missing_number_leave_the_other_limits_standing() {
        let go = go("go searchmoves h2h3 g2g3 depth nodes 50");
        assert_eq!((go.depth, go.nodes), (None, Some(50)));
        assert_eq!(go.moves, ["h2h3", "g2g3"].map(|text| text.parse::<Move>().unwrap()));
    }
}
