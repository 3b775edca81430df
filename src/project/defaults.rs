//! Adds a project's defaults to a command line, as if they had been typed.
//!
//! The parser judges each by a trial, so a flag's values and conflicts are stated only once.

use std::any::TypeId;
use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::is_typed;

/// A file that came with somebody's checkout must not make a command write outside it.
const OUTPUTS: [&str; 6] = ["out", "out-dir", "html", "markdown", "pgn", "log"];

/// One line of `[defaults]`.
pub(super) struct Setting {
    /// The command that it is for, such as `tune` and `spsa`; empty for all.
    pub(super) scope: Vec<String>,
    pub(super) flag: String,
    pub(super) values: Vec<String>,
    pub(super) line: usize,
}

/// The same command line with no flag required, since a default may stand in for one.
pub(super) fn lenient(command: Command) -> Command {
    let optional = |arg: Arg| if arg.is_positional() { arg } else { arg.required(false) };
    command.mut_args(optional).mut_subcommands(lenient)
}

/// Leaves out a default that was typed, conflicts with what was, or needs a flag that is missing.
/// The error is a line and what is wrong with it.
pub(super) fn apply(
    defaults: &[Setting],
    (program, names, typed): (&Command, &[&str], &ArgMatches),
    folder: &Path,
    words: &mut Vec<OsString>,
) -> Result<(), (usize, String)> {
    let command =
        names.iter().fold(program, |outer, name| outer.find_subcommand(name).unwrap_or(outer));
    // Flags must come before any `--`.
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    let with = |added: &[OsString]| [&words[..end], added, &words[end..]].concat();
    let trial = |added: &[OsString]| program.clone().try_get_matches_from(with(added)).err();

    let mut own: Vec<_> = defaults
        .iter()
        .filter(|it| it.scope.iter().eq(names.iter().take(it.scope.len())))
        .collect();
    own.sort_by_key(|setting| (&setting.flag, Reverse(setting.scope.len())));
    own.dedup_by_key(|setting| setting.flag.clone());
    own.sort_by_key(|setting| Reverse(setting.scope.len()));
    let mut waiting = Vec::new();
    for setting in own {
        let flag = command.get_arguments().find(|it| it.get_long() == Some(&setting.flag));
        let Some(flag) = flag.filter(|it| !is_typed(typed, it.get_id().as_str())) else { continue };
        let added = setting.words(flag, folder).map_err(|problem| (setting.line, problem))?;
        if trial(&added).is_none_or(|error| error.kind() != ErrorKind::ArgumentConflict) {
            waiting.push((setting, added));
        }
    }
    // The second round is for a default that needs a later one.
    let mut accepted = Vec::new();
    for _ in 0..2 {
        for (setting, added) in std::mem::take(&mut waiting) {
            match trial(&[&accepted[..], &added].concat()) {
                None => accepted.extend(added),
                Some(error) if error.kind() == ErrorKind::MissingRequiredArgument => {
                    waiting.push((setting, added));
                }
                Some(error) => {
                    let text = error.to_string();
                    let first = text.split("\n\n").next().unwrap_or_default();
                    return Err((setting.line, first.trim_start_matches("error: ").to_owned()));
                }
            }
        }
    }
    *words = with(&accepted);
    Ok(())
}

impl Setting {
    fn words(&self, flag: &Arg, folder: &Path) -> Result<Vec<OsString>, String> {
        let name = &self.flag;
        let values = match (flag.get_action(), &self.values[..]) {
            (ArgAction::SetTrue, [truth]) if truth == "true" => {
                return Ok(vec![format!("--{name}").into()]);
            }
            (ArgAction::SetTrue, [truth]) if truth == "false" => Vec::new(),
            (ArgAction::SetTrue, _) => return Err(format!("write {name} = true, or false")),
            (ArgAction::Append, values) => values.to_vec(),
            // `sprt = [0, 5]`
            (_, values) => vec![values.join(",")],
        };
        let is_path = flag.get_value_parser().type_id() == TypeId::of::<PathBuf>();
        let word = |value: String| {
            let is_inside = Path::new(&value)
                .components()
                .all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
            if OUTPUTS.contains(&&**name) && !is_inside {
                return Err(format!(
                    "{name} must lie inside the project's folder; or type --{name}"
                ));
            }
            let is_built_in = name == "book" && value.eq_ignore_ascii_case("balanced");
            let mut word = OsString::from(format!("--{name}="));
            word.push(if is_path && !is_built_in { folder.join(value) } else { value.into() });
            Ok(word)
        };
        values.into_iter().map(word).collect()
    }
}
