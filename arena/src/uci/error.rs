//! Why an outside engine forfeits a game, or cannot play at all.

use std::path::PathBuf;

use kingrace_rules::Variant;

use crate::games::Fault;

/// Why a session is over.
#[derive(Debug)]
pub(super) enum Trouble {
    /// The text is a phrase that follows the engine's name.
    Fault(Fault, String),
    /// It cannot play on, or a stop was requested.
    Broken(UciError),
}

impl From<UciError> for Trouble {
    fn from(error: UciError) -> Self {
        Self::Broken(error)
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum UciError {
    #[error(
        "cannot start {command:?}: no such program, or it is not executable; give cmd= a name on \
         the PATH or a path such as ./engine, and put its arguments in args="
    )]
    NotFound { command: String },
    #[error("cannot start the engine in {directory:?}: no such folder; correct dir=")]
    NoDirectory { directory: PathBuf },
    #[error("cannot read {path:?} to record its hash: {cause}")]
    Unreadable { path: PathBuf, cause: String },
    #[error("{path:?} has changed during the run; restore it to continue, or start another run")]
    Changed { path: PathBuf },
    #[error("cannot start {path:?}: {cause}")]
    Spawn { path: PathBuf, cause: String },
    #[error("the engine would not start: it {detail}; --log FILE records the conversation")]
    Handshake { detail: String },
    #[error(
        "the engine does not play {variant}: it has no UCI_Variant option; use another engine or --variant"
    )]
    NoVariants { variant: Variant },
    #[error(
        "the engine does not play {variant}: its UCI_Variant takes {accepted}; if one of those \
         is the same game, name it with option.UCI_Variant="
    )]
    OtherVariants { variant: Variant, accepted: String },
    #[error("cannot write the rules for the engine to a temporary file: {cause}")]
    RulesFile { cause: String },
    #[error(
        "the engine does not play {variant} by these rules: it counts {theirs} sequences of {depth} \
         plies from the start, and there are {ours}. Use a newer engine, which knows every key"
    )]
    OtherRules { variant: Variant, depth: u32, ours: u64, theirs: u64 },
    #[error("the engine does not play {variant}: given the rules, it {detail}. Use a newer engine")]
    BrokeOnRules { variant: Variant, detail: String },
    #[error("option.UCI_Variant={value} is another game than {variant}; correct it, or --variant")]
    AnotherGame { value: String, variant: Variant },
    #[error(
        "a temperature needs the engine to score every move, and it has no MultiPV option; play \
         without one, from --book or --opening-plies"
    )]
    NoMultiPv,
    #[error("the engine does not play chess960: it has no UCI_Chess960 option; use another engine")]
    NoChess960,
    #[error("leave out option.UCI_Chess960; --variant chess960 sets it, and plays by its castling")]
    Chess960Option,
    #[error(
        "the engine gives no static evaluation for {command:?}: it {detail}. Name its own command \
         with --eval-command, or use tune spsa or tune bayes, which need none"
    )]
    NoEvaluation { command: String, detail: String },
    #[error(
        "the engine ignores `go nodes {limit}`, and was still searching after {nodes}; give it \
         depth=, movetime= or tc= instead"
    )]
    IgnoresNodes { limit: u64, nodes: u64 },
    #[error("the engine has no option {name:?}; {advice}")]
    NoSuchOption { name: String, advice: String },
    #[error("option {name:?} cannot be {value:?}; it takes {accepted}")]
    BadValue { name: String, value: String, accepted: String },
    #[error("cannot write the log {path:?}: {cause}")]
    Log { path: PathBuf, cause: String },
    #[error("cannot read from the engine: {cause}")]
    Pipe { cause: String },
    #[error("interrupted while the engine was starting")]
    Interrupted,
}

impl UciError {
    /// Whether the engine runs, but was asked for something that it lacks.
    pub(super) fn is_bad_input(&self) -> bool {
        matches!(
            self,
            Self::NoVariants { .. }
                | Self::OtherVariants { .. }
                | Self::BrokeOnRules { .. }
                | Self::OtherRules { .. }
                | Self::AnotherGame { .. }
                | Self::NoMultiPv
                | Self::IgnoresNodes { .. }
                | Self::NoEvaluation { .. }
                | Self::NoChess960
                | Self::Chess960Option
                | Self::NoSuchOption { .. }
                | Self::BadValue { .. }
        )
    }
}
