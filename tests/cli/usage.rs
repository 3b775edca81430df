//! What every command owes its user: a version, completions, and manners on pipes and terminals.

use std::process::Command;

use crate::sandbox::{Sandbox, available};

#[test]
fn the_version_is_the_packages() {
    let printed = Sandbox::new().ok("--version");
    assert_eq!(printed.trim(), concat!("kingrace ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn completions_name_the_commands_and_their_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Sandbox::new().ok(&format!("completions {shell}"));
        assert!(script.contains("tournament") && script.contains("gauntlet"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let sandbox = Sandbox::new();
    for line in [
        "match racer random --pairs 2 --out games.csv",
        "report games.csv --json",
        "pgn games.csv",
        "book generate --count 1 --out book.epd",
        "completions zsh",
        "weights",
        "show",
        "--help",
        "--version",
    ] {
        let (_, writer) = std::io::pipe().unwrap();
        let ran = sandbox.command(line).stdout(writer).output().unwrap();
        assert_eq!(String::from_utf8(ran.stderr).unwrap(), "", "{line}");
        assert_eq!(ran.status.code(), Some(0), "{line}");
    }
}

#[test]
fn a_closed_standard_error_changes_no_exit_code() {
    let sandbox = Sandbox::new();
    for (line, code) in [("match nobody random", 2), ("match racer random --timing", 0)] {
        let (_, writer) = std::io::pipe().unwrap();
        let ran = sandbox.command(line).stderr(writer).output().unwrap();
        assert_eq!(ran.status.code(), Some(code), "{line}");
    }
}

/// What a terminal receives from `line`.
fn on_a_terminal(line: &str, no_color: bool) -> String {
    let sandbox = Sandbox::new();
    let mut script = Command::new("script");
    let program = shell_words::quote(env!("CARGO_BIN_EXE_kingrace"));
    script.args(["-qc", &format!("stty cols 100 rows 24; {program} {line}"), "/dev/null"]);
    script.current_dir(sandbox.path("")).env_clear().env("TERM", "xterm");
    script.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    script.envs(no_color.then_some(("NO_COLOR", "1")));
    String::from_utf8(script.output().unwrap().stdout).unwrap()
}

/// Whether the text holds an ANSI sequence that sets a colour or a weight: `ESC [ numbers m`.
fn is_styled(text: &str) -> bool {
    let is_parameter = |character: char| character.is_ascii_digit() || character == ';';
    text.split("\x1b[").skip(1).any(|rest| rest.trim_start_matches(is_parameter).starts_with('m'))
}

#[test]
fn a_terminal_gets_a_bar_and_colour_unless_no_color_is_set() {
    if !available("script", &["--version"]) {
        return;
    }
    for (line, words) in [
        ("match racer random --pairs 20", "0/40 games"),
        ("match --help", "Examples"),
        ("match", "error"),
    ] {
        let [usual, plain] = [false, true].map(|no_color| on_a_terminal(line, no_color));
        assert!(is_styled(&usual) && !is_styled(&plain), "{line}: {usual:?} {plain:?}");
        assert!(plain.contains(words), "{line}: {plain:?}");
    }
    let panel = on_a_terminal("match racer random --sprt 0,50", true);
    assert!(panel.contains("+2.94 pass") && !is_styled(&panel), "{panel:?}");
}
