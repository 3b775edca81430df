//! Variants from rules files are refereed as pyffish referees them.
//!
//! `RULE_SETS=FIRST..END` tries other random rule sets, `RULES_FILE=PATH` the supported variants of a
//! file, and `GAMES=N` more games of each.

use std::io::Write;
use std::process::{Command, Stdio};

use kingrace_engine::{Bot, Stream};
use kingrace_rules::{Defined, Game, Move, Outcome, RulesFile, Variant};
use serde_json::{Value, json};

use crate::random_rules;
use crate::sandbox::available;

/// Random games of a variant without a move rule may never end.
const MAX_PLIES: usize = 600;

fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok()
}

/// Random games of `defined`, which pyffish knows as `name`.
fn games(defined: Defined, name: &str) -> impl Iterator<Item = Value> {
    (0..setting("GAMES").map_or(1, |count| count.parse().unwrap())).map(move |index| {
        let (mut game, mut plies) = (Game::new(Variant::Defined(defined)), Vec::new());
        let mut stream = Stream::new(23, name, index);
        loop {
            let mut legal: Vec<_> = game.legal_moves().iter().map(Move::to_string).collect();
            legal.sort_unstable();
            plies.push(json!({"fen": game.fen(), "legal": legal, "result": game.outcome().map_or("*", Outcome::result)}));
            assert_eq!(Game::from_fen(game.variant(), &game.fen()).unwrap().fen(), game.fen());
            match Bot::Random.choose(&game, &mut stream).filter(|_| plies.len() <= MAX_PLIES) {
                Some(chosen) => {
                    assert_eq!(game.parse_move(&game.san(chosen).unwrap()), Ok(chosen), "{game:?}");
                    game.play(chosen).unwrap();
                }
                None => break,
            }
        }
        json!({"variant": name, "moves": game.moves().iter().map(Move::to_string).collect::<Vec<_>>(), "plies": plies})
    })
}

/// What pyffish has otherwise, if it is installed.
fn disagreements(requests: impl Iterator<Item = Value>) -> Option<String> {
    available("python3", &["-c", "import pyffish"]).then_some(())?;
    let mut input = tempfile::NamedTempFile::new().unwrap();
    requests.for_each(|request| writeln!(input, "{request}").unwrap());
    let mut oracle = Command::new("python3");
    oracle.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/python/oracle.py"));
    let ran = oracle.stdin(input.reopen().unwrap()).stderr(Stdio::inherit()).output().unwrap();
    let found = String::from_utf8(ran.stdout).unwrap();
    assert!(ran.status.success(), "{}\n{found}", ran.status);
    Some(found)
}

fn assert_agreement(requests: impl Iterator<Item = Value>) {
    let found = disagreements(requests).unwrap_or_default();
    assert!(found.is_empty(), "{found}");
}

#[test]
fn other_rules_disagree() {
    let horde = RulesFile::shipped().variant("horde").unwrap().unwrap();
    assert!(disagreements(games(horde, "chess")).is_none_or(|found| found.contains("pyffish has")));
}

#[test]
fn the_shipped_variants_agree() {
    let file = RulesFile::shipped();
    assert_agreement(
        file.names().flat_map(|name| games(file.variant(name).unwrap().unwrap(), name)),
    );
}

/// For every other rule set, pyffish reads the rules as kingrace gives them to an engine.
#[test]
fn random_rule_sets_agree() {
    let range = setting("RULE_SETS").unwrap_or("0..24".to_owned());
    let (first, end) = range.split_once("..").unwrap();
    let requests = (first.parse().unwrap()..end.parse().unwrap()).flat_map(|number: u64| {
        let name = format!("random{number}");
        let (defined, keys) = random_rules::accepted(number);
        let rules = format!(
            "[{name}]\n{}\n",
            if number.is_multiple_of(2) { &keys } else { defined.rules() }
        );
        println!("{rules}");
        [json!({"rules": rules})].into_iter().chain(games(defined, &name)).collect::<Vec<_>>()
    });
    assert_agreement(requests);
}

#[test]
fn the_variants_of_a_file_agree() {
    let path = setting("RULES_FILE").map_or(crate::sandbox::data("variants.ini"), Into::into);
    let text = std::fs::read_to_string(path).unwrap();
    let file = RulesFile::parse("variants.ini", &text).unwrap();
    let supported: Vec<_> =
        file.names().filter_map(|name| Some((file.variant(name)?.ok()?, name))).collect();
    assert!(!supported.is_empty());
    let games = supported.into_iter().flat_map(|(defined, name)| games(defined, name));
    assert_agreement([json!({"rules": text})].into_iter().chain(games));
}
