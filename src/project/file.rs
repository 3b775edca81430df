//! Reads a project file, and checks every name in it against the command line's own.

use std::ops::Range;
use std::path::Path;

use clap::Command;
use kingrace_arena::Roster;
use kingrace_arena::messages::advice;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::defaults::Setting;
use crate::exit::Failure;

/// No project is served by these. Unasked, `overwrite` would throw games away, `resume` would keep
/// those of a changed engine, `replay` would make a merge run a program,
/// and `host` would open a server to others.
const NEVER_DEFAULTS: [&str; 9] =
    ["overwrite", "resume", "replay", "host", "pinned", "config", "no-config", "help", "version"];
/// Each default costs a trial of the command line.
const MOST_VALUES: usize = 1000;

/// Where in the text, and what is wrong there.
pub(super) type Problem = (Range<usize>, String);

/// A problem of the file at `path`, whose content is `text`, with its line.
pub(super) fn at_line(path: &Path, text: &str, (span, problem): Problem) -> Failure {
    let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
    let problem = problem.replace(|it: char| it.is_control() && it != '\n', "\u{fffd}");
    Failure::bad_input(format_args!("{}, line {line}: {problem}", path.display()))
}

#[derive(Default)]
pub(super) struct ProjectFile {
    pub(super) roster: Roster,
    /// Each player's name, and where it stands in the text.
    pub(super) names: Vec<Spanned<String>>,
    pub(super) defaults: Vec<Setting>,
}

impl ProjectFile {
    /// The paths in `text` start from `folder`.
    pub(super) fn parse(text: &str, folder: &Path, program: &Command) -> Result<Self, Problem> {
        let tables = DeTable::parse(text).map_err(|error| {
            (error.span().unwrap_or_default(), format!("this is not TOML: {}", error.message()))
        })?;
        let mut file = Self::default();
        for (key, value) in tables.get_ref() {
            match (&**key.get_ref(), value.get_ref()) {
                ("defaults", DeValue::Table(flags)) => file.defaults(flags, program, &[])?,
                ("players", DeValue::Table(players)) => file.players(players, folder)?,
                ("engine", DeValue::Table(keys)) => file.engine(keys, "", folder)?,
                (name, _) => {
                    let advice = advice(name, &["[defaults]", "[engine]", "[players]"]);
                    let problem = format!("{name:?} is no table of this file; {advice}");
                    return Err((key.span(), problem));
                }
            }
        }
        Ok(file)
    }

    fn players(&mut self, players: &DeTable<'_>, folder: &Path) -> Result<(), Problem> {
        for (name, player) in players {
            let example = || {
                let remedy = "write a player as \"v1.2\" = \"uci:cmd=./mine,tc=2+0.02\", with quotes \
                              round a name that has a dot";
                (name.span(), remedy.to_owned())
            };
            let text = player.get_ref().as_str().ok_or_else(example)?;
            let added = self.roster.add(name.get_ref(), text, folder);
            added.map_err(|error| (name.span(), error.to_string()))?;
            self.names.push(Spanned::new(name.span(), name.get_ref().to_string()));
        }
        Ok(())
    }

    /// TOML makes a table of `option.Hash`, whose keys get that `prefix` back.
    fn engine(&mut self, keys: &DeTable<'_>, prefix: &str, folder: &Path) -> Result<(), Problem> {
        for (key, value) in keys {
            let name = format!("{prefix}{}", key.get_ref());
            if let DeValue::Table(inner) = value.get_ref() {
                self.engine(inner, &format!("{name}."), folder)?;
                continue;
            }
            let Ok([text]) = <[String; 1]>::try_from(words(value)?) else {
                return Err((value.span(), "write one text in quotes, and no list".to_owned()));
            };
            let added = self.roster.add_engine_key(&name, &text, folder);
            added.map_err(|error| (key.span(), error.to_string()))?;
        }
        Ok(())
    }

    /// Reads the defaults of `command`, whose names are `scope`, and of the commands under it.
    fn defaults(
        &mut self,
        table: &DeTable<'_>,
        command: &Command,
        scope: &[String],
    ) -> Result<(), Problem> {
        let mut flags = flags_of(command);
        flags.retain(|flag| !NEVER_DEFAULTS.contains(flag));
        flags.sort_unstable();
        flags.dedup();
        for (key, value) in table {
            let (name, blame) = (key.get_ref().replace('_', "-"), |problem| (key.span(), problem));
            if let DeValue::Table(inner) = value.get_ref() {
                let names: Vec<_> = command.get_subcommands().map(Command::get_name).collect();
                let unknown =
                    || format!("there is no command {name:?} here; {}", advice(&name, &names));
                let command = command.find_subcommand(&name).ok_or_else(|| blame(unknown()))?;
                self.defaults(inner, command, &[scope, &[name]].concat())?;
            } else if NEVER_DEFAULTS.contains(&&*name) {
                return Err(blame(format!(
                    "--{name} cannot be a default; type it when you mean it"
                )));
            } else if !flags.contains(&&*name) {
                return Err(blame(format!("there is no flag --{name}; {}", advice(&name, &flags))));
            } else {
                let (scope, values) = (scope.to_vec(), words(value)?);
                self.defaults.push(Setting { scope, flag: name, values, span: key.span() });
            }
        }
        Ok(())
    }
}

fn flags_of(command: &Command) -> Vec<&str> {
    let own = command.get_arguments().filter_map(|flag| flag.get_long());
    own.chain(command.get_subcommands().flat_map(flags_of)).collect()
}

/// A value as it would be typed, or each value of a list.
fn words(value: &Spanned<DeValue<'_>>) -> Result<Vec<String>, Problem> {
    let word = |value: &Spanned<DeValue<'_>>| match value.get_ref() {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str().to_owned()),
        DeValue::Float(number) => Ok(number.as_str().to_owned()),
        DeValue::Boolean(truth) => Ok(truth.to_string()),
        _ => Err((value.span(), "write a number, true, false or text in quotes".to_owned())),
    };
    match value.get_ref() {
        DeValue::Array(list) if list.len() > MOST_VALUES => {
            Err((value.span(), format!("a list has at most {MOST_VALUES} values")))
        }
        DeValue::Array(list) => list.iter().map(word).collect(),
        _ => Ok(vec![word(value)?]),
    }
}
