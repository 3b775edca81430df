//! Every `--help` ends with examples that the command line accepts.

use clap::{Command, CommandFactory, Parser};

use crate::Cli;

/// The words of each `kingrace` command in the indented lines of `help`, without the shell's part.
fn examples(help: &str) -> Vec<Vec<String>> {
    let help = help.replace("\\\n", " ");
    let example = |line: &str| {
        let line = &line[line.strip_prefix("  ").and(line.find("kingrace "))?..];
        let words = shell_words::split(line.trim_end_matches(')')).unwrap();
        Some(words.into_iter().take_while(|word| !["|", ">", "&&"].contains(&&**word)).collect())
    };
    help.lines().filter_map(example).collect()
}

fn check(command: &Command, parents: &[&str]) {
    let path = [parents, &[command.get_name()]].concat();
    let examples = examples(&command.get_after_help().map(ToString::to_string).unwrap_or_default());
    for words in &examples {
        if let Err(error) = Cli::try_parse_from(words) {
            panic!("{words:?} in the help of {path:?}: {error}");
        }
    }
    let is_its_own = |words: &Vec<String>| words.iter().take(path.len()).eq(&path);
    assert!(examples.iter().any(is_its_own), "the help of {path:?} has no example");
    command.get_subcommands().for_each(|subcommand| check(subcommand, &path));
}

#[test]
fn every_help_has_an_example_and_every_example_parses() {
    check(&Cli::command(), &[]);
}
