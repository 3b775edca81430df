//! A player as data: all that decides its moves, ready to be started on any worker.

mod built_in;
mod engine;
mod error;
mod evaluator;
mod git;
mod grammar;
mod labels;
mod limits;
mod outside;
mod randomness;
mod roster;
mod running;
mod signature;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use kingrace_engine::{Bot, Level, Network, Weights};
use kingrace_rules::Variant;

use crate::clock::TimeControl;
use crate::messages::advice;
use crate::sampling::{FADE_PLIES, Sampling};
use crate::uci::Program;
use crate::{MoveLimits, Player, PlayerIdentity};
use engine::EngineSpec;
use error::Problem;
pub use error::SpecError;
pub use evaluator::StaticEvaluator;
use grammar::Description;
pub use roster::Roster;
pub(crate) use running::Running;
pub(crate) use signature::Signature;

/// What `engine` searches for each move when it is given no limit.
const DEFAULT_NODES: u64 = 10_000;

const BOT_KEYS: &[&str] = &["name", "tc"];

/// A checked description of a player. Clones are cheap.
#[derive(Clone)]
pub struct PlayerSpec {
    label: String,
    limits: MoveLimits,
    sampling: Option<Sampling>,
    /// Whether it was given a temperature, even one of 0.
    has_own_temperature: bool,
    /// Its weights, its network or its options.
    files: Vec<PathBuf>,
    build: Option<Arc<git::Build>>,
    kind: Arc<Kind>,
}

enum Kind {
    Bot(Bot),
    Engine(EngineSpec),
    Uci(Program),
    Custom { version: String, start: Box<dyn Fn() -> Box<dyn Player> + Send + Sync> },
}

impl PlayerSpec {
    /// Reads `NAME` or `NAME:key=value,key=value`, and any file that it names.
    ///
    /// `clock` is for a player that sets no time of its own.
    ///
    /// # Errors
    /// The player, a key, a value or a file is wrong, or the player does not play the variant.
    pub fn parse(
        text: &str,
        variant: Variant,
        clock: Option<TimeControl>,
    ) -> Result<Self, SpecError> {
        Ok(Self::parse_all(&[text], variant, clock)?.remove(0))
    }

    /// Reads the players of one run, and gives them labels that tell them apart.
    ///
    /// # Errors
    /// As for [`Self::parse`], or two are given one name.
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

    /// The description `text` with each of `keys` set to its value, or taken away.
    ///
    /// # Errors
    /// The text is malformed.
    pub fn edited(text: &str, keys: &[(&str, Option<&str>)]) -> Result<String, SpecError> {
        let mut player =
            Description::parse(text).map_err(|problem| SpecError::new(text, problem))?;
        keys.iter().for_each(|&(key, value)| player.set(key, value));
        Ok(player.to_string())
    }

    /// Whether the description `text` limits the player's search or its time.
    pub fn sets_a_limit(text: &str) -> bool {
        let keys = ["nodes", "depth", "movetime", "tc"];
        Description::parse(text).is_ok_and(|it| keys.iter().any(|key| it.get(key).is_some()))
    }

    /// `random`, `racer` or a level, under its own name.
    pub fn bot(bot: Bot) -> Self {
        Self::new(bot.name(), MoveLimits::default(), Kind::Bot(bot))
    }

    /// A player of your own, of which `start` makes one for each thread.
    ///
    /// A run knows the player by `name` and `version`, so change the version whenever its play
    /// changes. Otherwise the new player inherits the old one's games.
    pub fn custom<P: Player + 'static>(
        name: &str,
        version: &str,
        start: impl Fn() -> P + Send + Sync + 'static,
    ) -> Self {
        let start = Box::new(move || Box::new(start()) as Box<dyn Player>);
        let version = format!("{name} {version}");
        Self::new(&labels::printable(name), MoveLimits::default(), Kind::Custom { version, start })
    }

    /// The same player, on the clock of a run that was begun with [`TimeControl::base_first`].
    pub(crate) fn with_base_first(mut self) -> Self {
        self.limits.time_control = self.limits.time_control.map(TimeControl::base_first);
        self
    }

    /// The built-in engine with the hand-written evaluation and these weights, labelled `engine`.
    pub fn engine(weights: Weights, limits: MoveLimits) -> Self {
        Self::with_engine(EngineSpec { weights, network: None, hash_mebibytes: None }, limits)
    }

    /// The built-in engine with this network, or with the hand-written evaluation. Any other player
    /// stays as it is.
    pub fn with_network(self, network: Option<Network>) -> Self {
        let Kind::Engine(engine) = &*self.kind else { return self };
        Self { kind: Arc::new(Kind::Engine(EngineSpec { network, ..engine.clone() })), ..self }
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

    /// Whether the two have the same build, inputs and limits, so that a test has nothing to find.
    pub(crate) fn is_same_as(&self, other: &Self, variant: Variant) -> bool {
        let may_differ_unseen = match (&*self.kind, &*other.kind) {
            (Kind::Uci(own), Kind::Uci(others)) => own.may_differ_unseen_from(others),
            _ => false,
        };
        !may_differ_unseen && self.identity(variant) == other.identity(variant)
    }

    /// All that decides its moves.
    pub fn identity(&self, variant: Variant) -> PlayerIdentity {
        let mut identity = PlayerIdentity::default();
        identity.set_limits(self.limits);
        if let Some(Sampling { temperature, plies }) = self.sampling {
            identity.inputs.temperature = Some(temperature.centipawns);
            let settings = [
                ("temperature_plies", plies.to_string()),
                ("temperature_fade", FADE_PLIES.to_string()),
            ];
            identity.inputs.settings.extend(settings.map(|(key, value)| (key.to_owned(), value)));
        }
        let (kind, fingerprint) = match &*self.kind {
            Kind::Bot(bot) => (bot.name(), Some(bot.fingerprint(variant))),
            Kind::Engine(engine) => {
                engine.describe(&mut identity.inputs, variant);
                ("engine", Some(engine.settings(self.limits).fingerprint()))
            }
            Kind::Uci(program) => {
                program.describe(&mut identity);
                ("uci", None)
            }
            Kind::Custom { version, .. } => ("custom", Some(version.clone())),
        };
        (identity.inputs.kind, identity.build.fingerprint) = (Some(kind.to_owned()), fingerprint);
        identity
    }

    /// The files that it is made from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let programs = self.program().into_iter().flat_map(Program::files);
        self.files.iter().map(PathBuf::as_path).chain(programs)
    }

    /// The `hash=` that the built-in engine was given, or 0.
    pub(crate) fn hash_mebibytes(&self) -> u64 {
        match &*self.kind {
            Kind::Engine(engine) => engine.hash_mebibytes.unwrap_or(0),
            _ => 0,
        }
    }

    fn new(label: &str, limits: MoveLimits, kind: Kind) -> Self {
        Self {
            label: label.to_owned(),
            limits,
            sampling: None,
            has_own_temperature: false,
            files: Vec::new(),
            build: None,
            kind: Arc::new(kind),
        }
    }

    fn with_engine(engine: EngineSpec, limits: MoveLimits) -> Self {
        let unlimited = limits == MoveLimits::default();
        let limits = if unlimited { MoveLimits::nodes(DEFAULT_NODES) } else { limits };
        Self::new("engine", limits, Kind::Engine(engine))
    }

    fn described(
        player: &Description,
        variant: Variant,
        clock: Option<TimeControl>,
    ) -> Result<Self, Problem> {
        let spec = match player.name.to_lowercase().as_str() {
            "engine" => Self::with_engine(
                EngineSpec::described(player, variant)?,
                MoveLimits::read(player, clock)?,
            ),
            "uci" => outside::described(player, clock)?,
            "git" => git::described(player, clock)?,
            name => Self::described_bot(name, player, variant, clock)?,
        };
        let has_own_temperature = player.get("temperature").is_some();
        let files = ["weights", "net", "options"].iter().filter_map(|key| player.get(key));
        let files = files.map(PathBuf::from).collect();
        let spec =
            Self { sampling: randomness::sampling(player)?, has_own_temperature, files, ..spec };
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
        let own = (name == "level").then(|| randomness::own_level(player)).transpose()?;
        let bot = own.or(Bot::from_name(name)).ok_or_else(|| unknown_player(name, &[]))?;
        if !bot.plays(variant) {
            return Err(Problem::WrongVariant { variant });
        }
        if own.is_none() {
            player.allow_only(bot.name(), BOT_KEYS)?;
        }
        Ok(Self { limits: MoveLimits::read(player, clock)?, ..Self::bot(bot) })
    }
}

/// `named` are the names that a project adds to the built-in ones.
fn unknown_player(name: &str, named: &[&str]) -> Problem {
    let mut known = [named, &[Bot::Random.name(), Bot::Racer.name()]].concat();
    known.extend(Level::ALL.map(|level| level.name()));
    known.extend(["level", "engine", "uci", "git"]);
    Problem::UnknownPlayer { advice: advice(name, &known) }
}
