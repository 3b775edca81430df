//! A player as data: all that decides its moves, ready to be started on any worker.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use kingrace_engine::{Bot, EngineSettings, Level, Variant, Weights};

use super::built_in::EnginePlayer;
use super::error::{Problem, advice};
use super::grammar::Description;
use super::{MoveLimits, Player, SpecError, StartError, labels, outside};
use crate::Stop;
use crate::clock::TimeControl;
use crate::referee::Rules;
use crate::uci::{Program, UciPlayer};

/// The largest `hash=` of the built-in engine.
const MAX_HASH_MEBIBYTES: u64 = 4096;

/// What `engine` searches for each move when it is given no limit.
const DEFAULT_NODES: u64 = 10_000;

const BOT_KEYS: &[&str] = &["name", "tc"];
const ENGINE_KEYS: &[&str] = &["nodes", "depth", "movetime", "tc", "weights", "hash", "name"];

/// A checked description of a player. Clones are cheap.
#[derive(Clone)]
pub struct PlayerSpec {
    label: String,
    limits: MoveLimits,
    kind: Arc<Kind>,
}

pub(crate) enum Kind {
    Bot(Bot),
    Engine { weights: Weights, hash_mebibytes: Option<u64> },
    Uci(Program),
}

impl PlayerSpec {
    /// Reads `NAME` or `NAME:key=value,key=value`, and any file that it names.
    ///
    /// `clock` is for a player that sets no time of its own.
    pub fn parse(
        text: &str,
        variant: Variant,
        clock: Option<TimeControl>,
    ) -> Result<Self, SpecError> {
        Ok(Self::parse_all(&[text], variant, clock)?.remove(0))
    }

    /// Reads the players of one run, and gives them labels that tell them apart.
    pub fn parse_all(
        texts: &[impl AsRef<str>],
        variant: Variant,
        clock: Option<TimeControl>,
    ) -> Result<Vec<Self>, SpecError> {
        let mut descriptions = Vec::new();
        let mut players = Vec::new();
        for text in texts {
            let blame = |problem| SpecError::new(text.as_ref(), problem);
            let description = Description::parse(text.as_ref()).map_err(blame)?;
            players.push(Self::described(&description, variant, clock).map_err(blame)?);
            descriptions.push(description);
        }
        let named: Vec<_> = players.iter().map(Self::label).zip(&descriptions).collect();
        let labels = labels::distinct(&named);
        for (index, label) in labels.iter().enumerate() {
            if labels[..index].contains(label) {
                let problem = Problem::SameLabel { label: label.clone() };
                return Err(SpecError::new(texts[index].as_ref(), problem));
            }
            players[index].label.clone_from(label);
        }
        Ok(players)
    }

    /// `random`, `racer` or a level, under its own name.
    pub fn bot(bot: Bot) -> Self {
        Self::new(bot.name(), MoveLimits::default(), Kind::Bot(bot))
    }

    /// The built-in engine with these weights, labelled `engine`.
    pub fn engine(weights: Weights, limits: MoveLimits) -> Self {
        Self::with_engine(weights, None, limits)
    }

    /// The same player under another label.
    pub fn with_label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// The player's name in every output.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its limits for each move.
    pub fn limits(&self) -> MoveLimits {
        self.limits
    }

    /// Whether the two are known to choose the same move in every game, so that no match could
    /// tell them apart.
    pub(crate) fn plays_exactly_like(&self, other: &Self, variant: Variant) -> bool {
        let leaves_nothing_to_chance = matches!(*self.kind, Kind::Engine { .. });
        leaves_nothing_to_chance
            && !self.limits.is_timed()
            && self.identity(variant) == other.identity(variant)
    }

    /// All that decides its moves, by name, with files and programs by their content.
    pub fn identity(&self, variant: Variant) -> BTreeMap<String, String> {
        let mut identity: BTreeMap<_, _> = self.limits.settings().collect();
        let mut add = |key: &str, value: String| identity.insert(key.to_owned(), value);
        match &*self.kind {
            Kind::Bot(bot) => {
                add("kind", bot.name().to_owned());
                add("fingerprint", bot.fingerprint(variant));
            }
            Kind::Engine { weights, hash_mebibytes } => {
                add("kind", "engine".to_owned());
                add("weights", crate::digest::short(weights.to_toml()));
                add("fingerprint", self.engine_settings(weights, *hash_mebibytes).fingerprint());
                hash_mebibytes.map(|size| add("hash", size.to_string()));
            }
            Kind::Uci(program) => {
                add("kind", "uci".to_owned());
                identity.extend(program.identity());
            }
        }
        identity
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.kind
    }

    /// The `hash=` that the built-in engine was given, or 0.
    pub(crate) fn hash_mebibytes(&self) -> u64 {
        match self.kind() {
            Kind::Engine { hash_mebibytes, .. } => hash_mebibytes.unwrap_or(0),
            _ => 0,
        }
    }

    /// A quick test that a running player of `self` can stand for `other` as it is.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.kind, &other.kind) && self.limits == other.limits
    }

    /// Starts the player on the calling thread.
    pub(crate) fn start(&self, rules: &Rules, stop: &Stop) -> Result<Box<dyn Player>, StartError> {
        Ok(match self.kind() {
            Kind::Bot(bot) => Box::new(*bot),
            Kind::Engine { weights, hash_mebibytes } => Box::new(EnginePlayer::new(
                self.engine_settings(weights, *hash_mebibytes),
                self.limits,
            )),
            Kind::Uci(program) => Box::new(UciPlayer::start(self, program, rules, stop)?),
        })
    }

    pub(super) fn new(label: &str, limits: MoveLimits, kind: Kind) -> Self {
        Self { label: label.to_owned(), limits, kind: Arc::new(kind) }
    }

    fn with_engine(weights: Weights, hash_mebibytes: Option<u64>, limits: MoveLimits) -> Self {
        let unlimited = limits == MoveLimits::default();
        let limits = if unlimited { MoveLimits::nodes(DEFAULT_NODES) } else { limits };
        Self::new("engine", limits, Kind::Engine { weights, hash_mebibytes })
    }

    fn engine_settings(&self, weights: &Weights, hash_mebibytes: Option<u64>) -> EngineSettings {
        let settings = EngineSettings::new(weights.clone());
        match hash_mebibytes {
            Some(size) => settings.with_hash_bytes((size << 20) as usize),
            None => settings.sized_for(&self.limits.for_search(None)),
        }
    }

    fn described(
        player: &Description,
        variant: Variant,
        clock: Option<TimeControl>,
    ) -> Result<Self, Problem> {
        let spec = match player.name.to_lowercase().as_str() {
            "engine" => Self::described_engine(player, variant, clock)?,
            "uci" => outside::described(player, clock)?,
            name => Self::described_bot(name, player, variant, clock)?,
        };
        Ok(match labels::chosen(player)? {
            Some(label) => spec.with_label(label),
            None => spec,
        })
    }

    fn described_bot(
        name: &str,
        player: &Description,
        variant: Variant,
        clock: Option<TimeControl>,
    ) -> Result<Self, Problem> {
        let bot = Bot::from_name(name).ok_or_else(|| {
            let mut known = vec![Bot::Random.name(), Bot::Racer.name()];
            known.extend(Level::ALL.map(|level| level.name()));
            known.extend(["engine", "uci"]);
            Problem::UnknownPlayer { advice: advice(name, &known) }
        })?;
        if !bot.plays(variant) {
            return Err(Problem::WrongVariant { variant });
        }
        player.allow_only(bot.name(), BOT_KEYS)?;
        Ok(Self { limits: MoveLimits::read(player, clock)?, ..Self::bot(bot) })
    }

    fn described_engine(
        player: &Description,
        variant: Variant,
        clock: Option<TimeControl>,
    ) -> Result<Self, Problem> {
        player.allow_only("engine", ENGINE_KEYS)?;
        let defaults = Weights::defaults(variant).map_err(|_| Problem::WrongVariant { variant })?;
        let weights = match player.get("weights") {
            Some(path) => read_weights(Path::new(path), variant)?,
            None => defaults,
        };
        let hash = player.number("hash", "mebibytes", 1..=MAX_HASH_MEBIBYTES)?;
        Ok(Self::with_engine(weights, hash, MoveLimits::read(player, clock)?))
    }
}

fn read_weights(path: &Path, variant: Variant) -> Result<Weights, Problem> {
    let text = crate::store::read_settings(path)
        .map_err(|source| Problem::UnreadableWeights { path: path.to_owned(), source })?;
    Weights::from_toml(variant, &text)
        .map_err(|source| Problem::BadWeights { path: path.to_owned(), source })
}
