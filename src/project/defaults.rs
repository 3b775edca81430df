//! Adds a project's defaults to a command line, as if they had been typed.
//!
//! The parser judges each by a trial, so a flag's values and conflicts are stated only once.

use std::any::TypeId;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::file::Problem;
use super::is_typed;

/// A file that came with somebody's checkout must not make a command write outside it.
const OUTPUTS: [&str; 6] = ["out", "out-dir", "html", "markdown", "pgn", "log"];

/// Flags that may be typed together, though the second then undoes the first or makes it idle. So
/// the second is no default once the first is typed.
const UNDONE_BY: [(&str, &str); 5] = [
    ("quick", "games"),
    ("quick", "precision"),
    ("max_faults", "stop-on-fault"),
    ("tc", "nodes"),
    ("nodes", "tc"),
];

/// One line of `[defaults]`.
pub(super) struct Setting {
    /// The command that it is for, such as `tune` and `spsa`; empty for all.
    pub(super) scope: Vec<String>,
    pub(super) flag: String,
    pub(super) values: Vec<String>,
    pub(super) span: Range<usize>,
}

/// The same command line with no flag required, since a default may stand in for one.
pub(super) fn lenient(command: Command) -> Command {
    let optional = |arg: Arg| if arg.is_positional() { arg } else { arg.required(false) };
    command.mut_args(optional).mut_subcommands(lenient)
}

/// The default of a flag for the command with these `names`.
pub(super) fn value_of<'a>(
    flag: &str,
    defaults: &'a [Setting],
    names: &[&str],
) -> Option<(&'a String, Range<usize>)> {
    let own = defaults.iter().filter(|it| it.flag == flag && it.is_for(names));
    let setting = own.max_by_key(|it| it.scope.len())?;
    Some((setting.values.first()?, setting.span.clone()))
}

/// Leaves out a default that was typed, conflicts with what was, or needs a flag that is missing.
pub(super) fn apply(
    defaults: &[Setting],
    (program, names, typed): (&Command, &[&str], &ArgMatches),
    folder: &Path,
    words: &mut Vec<OsString>,
) -> Result<(), Problem> {
    let command =
        names.iter().fold(program, |outer, name| outer.find_subcommand(name).unwrap_or(outer));
    // Flags must come before any `--`.
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    let with = |added: &[OsString]| [&words[..end], added, &words[end..]].concat();
    let trial = |added: &[OsString]| program.clone().try_get_matches_from(with(added)).err();
    let conflicts = |added: &[OsString]| {
        trial(added).is_some_and(|it| it.kind() == ErrorKind::ArgumentConflict)
    };

    let mut own: Vec<_> = defaults.iter().filter(|it| it.is_for(names)).collect();
    own.sort_by_key(|setting| (&setting.flag, Reverse(setting.scope.len())));
    own.dedup_by_key(|setting| setting.flag.clone());
    let mut waiting = Vec::new();
    for setting in own {
        let flag = command.get_arguments().find(|it| it.get_long() == Some(&setting.flag));
        let Some(flag) = flag.filter(|it| !is_typed(typed, it.get_id().as_str())) else { continue };
        if UNDONE_BY.iter().any(|&(own, other)| other == setting.flag && is_typed(typed, own)) {
            continue;
        }
        let added = setting
            .words(flag, folder, is_typed(typed, "tc"))
            .map_err(|problem| (setting.span.clone(), problem))?;
        if !conflicts(&added) {
            waiting.push((setting, matches!(flag.get_action(), ArgAction::SetTrue), added));
        }
    }
    // Among defaults that conflict, that for fewer commands wins, and then a switch such as `no-verify`.
    waiting.sort_by_key(|(setting, is_switch, _)| (Reverse(setting.scope.len()), !is_switch));
    // The second round is for a default that needs a later one.
    let mut accepted = Vec::new();
    let mut peers = BTreeMap::<usize, Vec<OsString>>::new();
    for _ in 0..2 {
        for (setting, is_switch, added) in std::mem::take(&mut waiting) {
            let peers = peers.entry(setting.scope.len()).or_default();
            match trial(&[&accepted[..], &added].concat()) {
                None => {
                    peers.extend(added.iter().filter(|_| !is_switch).cloned());
                    accepted.extend(added);
                }
                Some(_)
                    if conflicts(&[&accepted[..], &added].concat())
                        && !conflicts(&[&peers[..], &added].concat()) => {}
                Some(error) if error.kind() == ErrorKind::MissingRequiredArgument => {
                    waiting.push((setting, is_switch, added));
                }
                Some(error) => {
                    let text = error.to_string();
                    let first = text.split("\n\n").next().unwrap_or_default();
                    return Err((
                        setting.span.clone(),
                        first.trim_start_matches("error: ").to_owned(),
                    ));
                }
            }
        }
    }
    *words = with(&accepted);
    Ok(())
}

impl Setting {
    fn is_for(&self, names: &[&str]) -> bool {
        self.scope.iter().eq(names.iter().take(self.scope.len()))
    }

    /// A typed `--tc` also replaces a time that `each` would give the players.
    fn words(
        &self,
        flag: &Arg,
        folder: &Path,
        has_typed_clock: bool,
    ) -> Result<Vec<OsString>, String> {
        let name = &self.flag;
        let values = match (flag.get_action(), &self.values[..]) {
            (ArgAction::SetTrue, [truth]) if truth == "true" => {
                return Ok(vec![format!("--{name}").into()]);
            }
            (ArgAction::SetTrue, [truth]) if truth == "false" => Vec::new(),
            (ArgAction::SetTrue, _) => return Err(format!("write {name} = true, or false")),
            (ArgAction::Append, values) => {
                let sets_time = |value: &&String| {
                    let key = value.split('=').next().unwrap_or_default().trim().to_lowercase();
                    has_typed_clock && name == "each" && (key == "tc" || key == "movetime")
                };
                values.iter().filter(|value| !sets_time(value)).cloned().collect()
            }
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
