//! What can be wrong with a player's description.

use std::path::PathBuf;

use kingrace_rules::Variant;

use crate::revision::RevisionError;

/// A player's description that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("player {text:?}: {problem}")]
pub struct SpecError {
    text: String,
    problem: Box<Problem>,
}

impl SpecError {
    pub(super) fn new(text: &str, problem: Problem) -> Self {
        Self { text: text.chars().take(200).collect(), problem: Box::new(problem) }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("there is no such player; {advice}")]
    UnknownPlayer { advice: String },
    #[error("it does not play {variant}; use `random`, a level such as `learner`, or `engine`")]
    WrongVariant { variant: Variant },
    #[error(
        "{piece:?} is not key=value; write NAME:key=value,key=value, with double quotes round a \
         value that holds a comma"
    )]
    NotASetting { piece: String },
    #[error(
        "the quotes in the value of {key:?} must enclose all of it; write \"\" for a quote inside"
    )]
    Quotes { key: String },
    #[error("{key:?} is given twice; keep one")]
    RepeatedKey { key: String },
    #[error("{player} has no key {key:?}; {advice}")]
    UnknownKey { player: &'static str, key: String, advice: String },
    #[error("{key}={value:?}: {remedy}")]
    BadValue { key: &'static str, value: String, remedy: String },
    #[error("movetime= and tc= both set the time; keep one")]
    TwoClocks,
    #[error("it names no program; write uci:cmd=PROGRAM")]
    NoCommand,
    #[error("it names no revision; write git:main, or git:. for the working tree")]
    NoRevision,
    #[error(
        "kingrace does not know how to build the engine. Add this to kingrace.toml, with your own \
         command and the program that it leaves:\n\n[engine]\nbuild = \"make\"\ncmd = \"./my-engine\""
    )]
    NoRecipe,
    #[error(transparent)]
    Revision(#[from] RevisionError),
    #[error("a level needs its sight; write level:sight=3+2,noise=200")]
    NoSight,
    #[error("temperature_plies= does nothing alone; add temperature=, such as temperature=60")]
    PliesWithoutTemperature,
    #[error("an outside engine needs a limit; add nodes=, depth=, movetime= or tc=, or use --tc")]
    NoLimit,
    #[error("weights file {path:?}: {source}")]
    BadWeights { path: PathBuf, source: std::io::Error },
    #[error("network file {path:?}: {source}")]
    BadNetwork { path: PathBuf, source: std::io::Error },
    #[error("eval= and net= both choose the evaluation; keep one")]
    TwoEvaluations,
    #[error(
        "a network would ignore the change to {weight} in the weights file. Leave out eval= and \
         net= to play with its evaluation, or delete its table [eval] to use only its margins"
    )]
    IgnoredWeight { weight: String },
    #[error("options file {path:?}: {cause}")]
    BadOptions { path: PathBuf, cause: String },
    #[error("a built-in player has this name; choose another")]
    NameTaken,
    #[error("another player has this name, in other capitals; keep one")]
    NameTwice,
    #[error("a name has 1 to 100 letters, digits and signs among - _ . +, and starts with no sign")]
    BadName,
    #[error("another player is also called {label:?}; give each its own name=")]
    SameLabel { label: String },
}

impl Problem {
    pub(super) fn bad_value(key: &'static str, value: &str, remedy: impl ToString) -> Self {
        Self::BadValue { key, value: value.to_owned(), remedy: remedy.to_string() }
    }
}
