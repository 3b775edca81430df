//! The project file, `kingrace.toml`: named players, and flags that every command starts from.

mod defaults;
mod file;
mod ladder;

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, value_parser};
use kingrace_arena::platform::is_anothers;
use kingrace_arena::{Pins, Roster, store};
use kingrace_reports::shell_path;
use kingrace_rules::RulesFile;

use crate::exit::Failure;
use crate::output;
use file::ProjectFile;
pub(crate) use ladder::read_ladder;

pub(crate) const FILE_NAME: &str = "kingrace.toml";

/// These mean the same in every folder.
const UNAFFECTED: [&str; 3] = ["completions", "init", "uci"];

/// These find a run's rules in its own files, so they can do without the project's.
const READERS: [&str; 5] = ["export", "merge", "pgn", "play", "report"];

#[derive(clap::Args)]
#[command(next_help_heading = "Project")]
pub(crate) struct ProjectArgs {
    /// The project file [default: the nearest kingrace.toml, here or in a folder above]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Read no project file
    #[arg(long, global = true, conflicts_with = "config")]
    no_config: bool,
    /// A variants.ini in Fairy-Stockfish's format, whose sections become names for --variant
    #[arg(long, global = true, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The commits that the submitting command has built, for its tasks on a cluster
    #[arg(long, global = true, hide = true, value_parser = |text: &str| serde_json::from_str::<Pins>(text))]
    pinned: Option<Pins>,
}

/// What a command takes from the project file, beside its flags. Without a file it is empty.
#[derive(Default)]
pub(crate) struct Project {
    pub(crate) roster: Roster,
    /// The file's folder, from the working one.
    pub(crate) folder: PathBuf,
    pub(crate) file: Option<PathBuf>,
    /// The rules file, whether it was typed or is a default.
    pub(crate) rules: Option<PathBuf>,
    /// The revisions that this command has built.
    pub(crate) pins: RefCell<Pins>,
    /// Whether `--sprt` was not typed, so that any bounds are the project's.
    pub(crate) has_default_sprt: bool,
}

impl Project {
    /// Reads the file that the command line `words` call for, and adds its defaults to them.
    ///
    /// A command line that is wrong, or asks for help, is answered here, and ends the process.
    pub(crate) fn load(program: Command, words: &mut Vec<OsString>) -> Result<Self, Failure> {
        let (strict, program) = (with_any_variant(program.clone()), defaults::lenient(program));
        let Ok(matches) = with_any_variant(program.clone()).try_get_matches_from(&*words) else {
            strict.get_matches_from(&*words);
            return Ok(Self::default());
        };
        let (names, typed) = innermost(&matches);
        let is_ignored =
            typed.get_flag("no_config") || names.first().is_none_or(|it| UNAFFECTED.contains(it));
        let rules = typed.get_one::<PathBuf>("rules").cloned();
        let pins = RefCell::new(typed.get_one::<Pins>("pinned").cloned().unwrap_or_default());
        let named = typed.get_one::<PathBuf>("config").cloned();
        let Some(path) = (!is_ignored).then(|| named.or_else(nearest)).flatten() else {
            return Ok(Self {
                rules: rules.map(install_rules).transpose()?,
                pins,
                ..Self::default()
            });
        };
        if !is_typed(typed, "config") && is_anothers(&path) {
            let path = path.display();
            return Err(Failure::bad_input(format_args!(
                "{path} belongs to another user, and it can name programs to run. If you trust it, \
                 add --config {path}; if not, add --no-config"
            )));
        }
        let text = store::read_settings(&path).map_err(|error| {
            let path = path.display();
            Failure::bad_input(format_args!("{path}: {error}. Mend it, or add --no-config"))
        })?;
        let at_line = |problem| file::at_line(&path, &text, problem);
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        let ProjectFile { mut roster, mut defaults, .. } =
            ProjectFile::parse(&text, &folder, &program).map_err(at_line)?;
        let mut default_rules =
            defaults::value_of("rules", &defaults, &names).map(|(it, _)| folder.join(it));
        if let Some(gone) = default_rules.take_if(|it| rules.is_none() && !it.exists()) {
            if !READERS.contains(&names[0]) {
                let path = path.display();
                return Err(Failure::bad_input(format_args!(
                    "{path}: rules names {gone:?}, which is not there. Mend it, or add --no-config"
                )));
            }
            defaults.retain(|it| it.flag != "variant");
        }
        let rules = rules.or(default_rules).map(install_rules).transpose()?;
        defaults::apply(&defaults, (&program, &names, typed), &folder, words).map_err(at_line)?;
        if is_typed(typed, "tc") {
            roster.drop_clocks();
        }
        output::note(format_args!("Using {}", path.display()));
        Ok(Self {
            roster,
            folder,
            file: Some(path),
            rules,
            pins,
            has_default_sprt: !is_typed(typed, "sprt"),
        })
    }

    /// The words that give another command the same rules file, if there is one.
    pub(crate) fn rules_flag(&self) -> impl Iterator<Item = String> {
        self.rules.iter().flat_map(|path| ["--rules".to_owned(), shell_path(path)])
    }
}

/// The same command line, for a first look at it before the rules file is known.
fn with_any_variant(command: Command) -> Command {
    let any = |arg: Arg| {
        if arg.get_id() == "variant" { arg.value_parser(value_parser!(OsString)) } else { arg }
    };
    command.mut_args(any).mut_subcommands(with_any_variant)
}

fn install_rules(path: PathBuf) -> Result<PathBuf, Failure> {
    let name = path.display().to_string();
    let text = store::read_settings(&path)
        .map_err(|error| Failure::bad_input(format_args!("--rules {name}: {error}")))?;
    RulesFile::parse(&name, &text).map_err(Failure::bad_input)?.install();
    Ok(path)
}

fn is_typed(typed: &ArgMatches, id: &str) -> bool {
    typed.try_contains_id(id).is_ok() && typed.value_source(id) == Some(ValueSource::CommandLine)
}

/// The names of the command, such as `tune` and `spsa`, and its own arguments.
fn innermost(mut matches: &ArgMatches) -> (Vec<&str>, &ArgMatches) {
    let mut names = Vec::new();
    while let Some((name, inner)) = matches.subcommand() {
        names.push(name);
        matches = inner;
    }
    (names, matches)
}

/// The path is relative, so that no report names the user's folders.
fn nearest() -> Option<PathBuf> {
    let depth = std::env::current_dir().ok()?.ancestors().count();
    let path = |up| std::iter::repeat_n("..", up).chain([FILE_NAME]).collect::<PathBuf>();
    (0..depth).map(path).find(|path| path.is_file())
}
