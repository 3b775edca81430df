//! What makes a player the player that it is: its build, its inputs and its limits.
//!
//! Text is only the stored form, a flat table of strings.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::time::Duration;

use kingrace_rules::Variant;
use serde::{Deserialize, Serialize};

use crate::clock::TimeControl;
use crate::{MoveLimits, digest};

/// Stands for a file's content in the stored form, before its hash.
pub(crate) const HASH_MARK: &str = "sha256:";

/// All that decides a player's moves, with files and programs by their content.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct PlayerIdentity {
    /// What code plays.
    pub build: Build,
    /// What that code is given.
    pub inputs: Inputs,
    /// How long it may think.
    pub limits: MoveLimits,
}

/// The code of a player.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Build {
    /// Of a player in this process. The engine's also covers its evaluation.
    pub(crate) fingerprint: Option<String>,
    /// The hash of an outside engine's program, or for a revision its tree and its build's command.
    pub(crate) binary: Option<String>,
    /// The hashes of what `files=` names.
    pub(crate) files: Option<String>,
    /// The hashes of the files that its arguments name, such as a script.
    pub(crate) argument_files: Vec<String>,
}

/// The settings and the data of a player.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Inputs {
    /// `engine`, `uci`, `custom` or the name of a bot.
    pub(crate) kind: Option<String>,
    /// A digest of the built-in engine's weights.
    pub weights: Option<String>,
    /// The fingerprint of its network.
    pub network: Option<String>,
    /// The rules under which its evaluation was made, if not those that it plays.
    pub trained_for: Option<Variant>,
    /// In centipawns.
    pub temperature: Option<u32>,
    /// An outside engine's. One that names a file ends in [`HASH_MARK`].
    pub(crate) arguments: Vec<String>,
    /// Options and other settings that are only ever compared, by name.
    pub(crate) settings: Stored,
}

type Stored = BTreeMap<String, String>;

impl PlayerIdentity {
    /// A short name that no other identity has.
    pub fn digest(&self) -> String {
        digest::short(serde_json::json!(self).to_string())
    }

    /// Whether it is an outside engine.
    pub fn is_outside(&self) -> bool {
        self.build.binary.is_some()
    }

    /// Whether it is an engine that, given no clock, has no randomness from the run.
    pub fn is_plain_engine(&self) -> bool {
        matches!(self.inputs.kind.as_deref(), Some("engine" | "uci"))
            && self.inputs.temperature.is_none()
    }

    /// An outside engine's options, with a file's hash in place of its name.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        let settings = self.inputs.settings.iter();
        settings.filter_map(|(key, value)| Some((key.strip_prefix("option.")?, &**value)))
    }

    /// Records an outside engine's next argument.
    pub(crate) fn add_argument(&mut self, argument: &str) {
        let split = argument.find(HASH_MARK).map(|at| argument.split_at(at + HASH_MARK.len()));
        self.inputs.arguments.push(split.map_or(argument, |(start, _)| start).to_owned());
        self.build.argument_files.extend(split.map(|(_, hash)| hash.to_owned()));
    }

    /// Sets the limits. Whether a clock starts with an increment is a rule of the run.
    pub(crate) fn set_limits(&mut self, limits: MoveLimits) {
        let time_control = limits.time_control.map(TimeControl::base_first);
        self.limits = MoveLimits { time_control, ..limits };
    }
}

impl From<PlayerIdentity> for Stored {
    fn from(PlayerIdentity { build, inputs, limits }: PlayerIdentity) -> Self {
        let mut hashes = build.argument_files.into_iter();
        let arguments =
            inputs.arguments.iter().map(|argument| match argument.ends_with(HASH_MARK) {
                true => argument.clone() + &hashes.next().unwrap_or_default(),
                false => argument.clone(),
            });
        let fields = [
            ("args", Some(shell_words::join(arguments)).filter(|it| !it.is_empty())),
            ("fingerprint", build.fingerprint),
            ("binary", build.binary),
            ("files", build.files),
            ("kind", inputs.kind),
            ("weights", inputs.weights),
            ("network", inputs.network),
            ("trained for", inputs.trained_for.map(|it| it.to_string())),
            ("temperature", inputs.temperature.map(|it| it.to_string())),
        ];
        let fields = fields.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
        fields.chain(limits.settings()).chain(inputs.settings).collect()
    }
}

impl From<Stored> for PlayerIdentity {
    fn from(mut stored: Stored) -> Self {
        /// A value that does not parse stays among the settings, so nothing is lost.
        fn take<T: FromStr>(stored: &mut Stored, key: &str) -> Option<T> {
            let value = stored.get(key)?.parse().ok()?;
            stored.remove(key).map(|_| value)
        }
        let (mut identity, table) = (Self::default(), &mut stored);
        identity.set_limits(MoveLimits {
            nodes: take(table, "nodes"),
            depth: take(table, "depth"),
            movetime: take(table, "movetime").map(Duration::from_millis),
            time_control: take(table, "tc"),
        });
        if let Some(Ok(arguments)) = table.get("args").map(|text| shell_words::split(text)) {
            arguments.iter().for_each(|argument| identity.add_argument(argument));
            table.remove("args");
        }
        let Self { build, inputs, .. } = &mut identity;
        (build.fingerprint, build.binary) = (take(table, "fingerprint"), take(table, "binary"));
        (build.files, inputs.kind) = (take(table, "files"), take(table, "kind"));
        (inputs.weights, inputs.network) = (take(table, "weights"), take(table, "network"));
        (inputs.trained_for, inputs.temperature) =
            (take(table, "trained for"), take(table, "temperature"));
        inputs.settings = stored;
        identity
    }
}

/// What a run has learnt of an outside engine beyond the hashes of its files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Probe {
    /// A digest of the moves, scores and node counts of a few searches, if the engine gives the
    /// same ones twice. It cannot see a change of speed, so it never vouches for an engine alone.
    pub(crate) signature: Option<String>,
    /// Whether a script stands before the real engine, so that the hashes do not cover that.
    pub(crate) scripted: bool,
}
