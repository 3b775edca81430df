//! The description of an outside engine: `uci:cmd=PROGRAM,nodes=5000,option.Hash=16`.

use std::path::Path;

use toml::{Table, Value};

use super::error::Problem;
use super::grammar::Description;
use super::{Kind, PlayerSpec};
use crate::clock::TimeControl;
use crate::uci::{DeclaredOption, Program, UciPlayer};
use crate::{MoveLimits, Rules, StartError, Stop, store};

pub(super) const KEYS: &[&str] = &[
    "cmd",
    "args",
    "dir",
    "files",
    "restart",
    "nodes",
    "depth",
    "movetime",
    "tc",
    "temperature",
    "temperature_plies",
    "options",
    "option.NAME",
    "name",
];

impl PlayerSpec {
    /// Whether this is a `uci:` or a `git:` player.
    pub fn is_outside(&self) -> bool {
        self.program().is_some()
    }

    /// The value that an outside engine is given for a UCI option, if any.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.program()?.option(name)
    }

    /// The same outside engine with a UCI option set. Any other player stays as it is.
    ///
    /// A worker that has run one of the two becomes the other without a restart.
    pub fn with_option(&self, name: &str, value: impl ToString) -> Self {
        let Some(program) = self.program() else { return self.clone() };
        let program = program.with_option(name, &value.to_string());
        Self { kind: Kind::Uci(program).into(), ..self.clone() }
    }

    /// Starts an outside engine just to learn its options. Other players have none.
    ///
    /// # Errors
    /// The engine will not start, or lacks the variant or an option that it is given.
    pub fn declared_options(
        &self,
        rules: &Rules,
        stop: &Stop,
    ) -> Result<Vec<DeclaredOption>, StartError> {
        let Some(program) = self.program() else { return Ok(Vec::new()) };
        Ok(self.launch(program, rules, stop)?.declared_options())
    }

    pub(super) fn launch(
        &self,
        program: &Program,
        rules: &Rules,
        stop: &Stop,
    ) -> Result<UciPlayer, StartError> {
        let Rules { variant, supervision, .. } = rules;
        let Self { label, limits, sampling, .. } = self;
        UciPlayer::start(label, program, *limits, *sampling, *variant, supervision, stop)
    }

    /// How many threads it searches on, going by its `Threads` option.
    pub fn threads(&self) -> usize {
        self.option("Threads").and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
    }

    /// Whether a script or an interpreter stands before the real engine, with no `files=`.
    pub(crate) fn hides_its_engine(&self) -> bool {
        self.program().is_some_and(Program::hides_its_engine)
    }

    pub(super) fn program(&self) -> Option<&Program> {
        match &*self.kind {
            Kind::Uci(program) => Some(program),
            _ => None,
        }
    }
}

/// The player is labelled with its program's name.
pub(super) fn described(
    player: &Description,
    clock: Option<TimeControl>,
) -> Result<PlayerSpec, Problem> {
    player.allow_only("uci", KEYS)?;
    let command = player.get("cmd").filter(|command| !command.is_empty());
    let command = command.ok_or(Problem::NoCommand)?;
    let limits = MoveLimits::read(player, clock)?;
    if limits == MoveLimits::default() {
        return Err(Problem::NoLimit);
    }
    let (args, files) = (words(player, "args")?, words(player, "files")?);
    let directory = player.get("dir");
    let is_missing = |file: &&String| !Path::new(directory.unwrap_or(".")).join(file).is_file();
    if let Some(file) = files.iter().find(is_missing) {
        let remedy = "there is no such file; give its path from dir=, or from here";
        return Err(Problem::bad_value("files", file, remedy));
    }
    let mut program = Program::locate(command, directory, args, &files, options(player)?);
    program.restarts = restarts(player)?;
    let name = Path::new(command).file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let label = Some(name.trim_end_matches(".exe").trim()).filter(|label| !label.is_empty());
    Ok(PlayerSpec::new(label.unwrap_or("uci"), limits, Kind::Uci(program)))
}

/// In the words of cutechess and fastchess.
fn restarts(player: &Description) -> Result<bool, Problem> {
    match &*player.get("restart").unwrap_or("off").to_ascii_lowercase() {
        "on" | "true" => Ok(true),
        "off" | "false" | "auto" => Ok(false),
        other => Err(Problem::bad_value("restart", other, "write on or off")),
    }
}

fn words(player: &Description, key: &'static str) -> Result<Vec<String>, Problem> {
    let text = player.get(key).unwrap_or_default();
    let remedy = |error| format!("{error}; quote the words as for a shell");
    shell_words::split(text).map_err(|error| Problem::bad_value(key, text, remedy(error)))
}

/// Those of `options=`, and then the player's own, which win.
fn options(player: &Description) -> Result<Vec<(String, String)>, Problem> {
    let mut options = player.get("options").map(tuned_options).transpose()?.unwrap_or_default();
    // `option.` is the only key with a dot that has been let through.
    for (key, value) in &player.settings {
        if let Some(name) = key.split_once('.').map(|(_, name)| name.trim()) {
            options.retain(|(tuned, _)| !tuned.eq_ignore_ascii_case(name));
            options.push((name.to_owned(), value.clone()));
        }
    }
    // A line end would begin another command.
    let is_unfit = |text: &&String| text.contains(char::is_control);
    if let Some(text) = options.iter().flat_map(|(name, value)| [name, value]).find(is_unfit) {
        return Err(Problem::bad_value("option", text, "leave out the control codes"));
    }
    Ok(options)
}

/// The table `[options]` of a tuning's result.
fn tuned_options(path: &str) -> Result<Vec<(String, String)>, Problem> {
    let wrong = |cause: String| Problem::BadOptions { path: path.into(), cause };
    let text = store::read_settings(path.as_ref()).map_err(|error| wrong(error.to_string()))?;
    let file: Table = text.parse().map_err(|error: toml::de::Error| wrong(error.to_string()))?;
    if let Some(version) = file.get("format").and_then(Value::as_integer).filter(|&it| it > 1) {
        return Err(wrong(format!("its format {version} needs a newer kingrace")));
    }
    let options = file.get("options").and_then(Value::as_table).ok_or_else(|| {
        wrong("it has no table [options]; give the result of a tuning with --engine".to_owned())
    })?;
    let option = |(name, value): (&String, &Value)| match value {
        Value::String(text) => Ok((name.clone(), text.clone())),
        Value::Integer(_) | Value::Float(_) | Value::Boolean(_) => {
            Ok((name.clone(), value.to_string()))
        }
        _ => Err(wrong(format!("{name:?} needs a number, true, false or text in quotes"))),
    };
    options.iter().map(option).collect()
}
