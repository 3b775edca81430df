//! The server's options: how they are declared, and what setting them does.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::Host;
use crate::{
    EngineSettings, Evaluation, Level, Network, NoNetwork, Section, Weights, WeightsError,
};
use kingrace_rules::{RulesFile, Variant};

/// The value of `Level` that stands for the engine itself.
const FULL_STRENGTH: &str = "full";
/// The value of `Evaluation` that leaves the choice to the other options.
const AUTOMATIC: &str = "auto";
/// How UCI spells an empty text.
const EMPTY: &str = "<empty>";

const HASH: Spin = Spin { name: "Hash", default: 16, range: 1..=4096 };
const OVERHEAD: Spin = Spin { name: "Move Overhead", default: 10, range: 0..=5000 };
const SEED: Spin = Spin { name: "Seed", default: 0, range: 0..=i32::MAX };
const LINES: Spin = Spin { name: "MultiPV", default: 1, range: 1..=500 };
const THREADS: Spin = Spin { name: "Threads", default: 1, range: 1..=1024 };

struct Spin<'a> {
    name: &'a str,
    default: i32,
    range: RangeInclusive<i32>,
}

impl Spin<'_> {
    fn declaration(&self) -> String {
        let Self { name, default, range } = self;
        let (min, max) = (range.start(), range.end());
        format!("option name {name} type spin default {default} min {min} max {max}")
    }

    fn read(&self, value: &str) -> Result<i32, String> {
        let number = value.parse().ok().filter(|number| self.range.contains(number));
        number.ok_or_else(|| {
            format!("give a whole number from {} to {}", self.range.start(), self.range.end())
        })
    }
}

#[derive(Clone)]
pub(super) struct Options {
    pub(super) variant: Variant,
    /// `None` is full strength.
    pub(super) level: Option<Level>,
    weights: Weights,
    /// Whether a weights file, or one of the evaluation's weights, has been set.
    gave_weights: bool,
    evaluation: Option<Evaluation>,
    network: Option<Network>,
    hash_mebibytes: i32,
    overhead_milliseconds: i32,
    seed: i32,
    lines: i32,
    threads: i32,
    pub(super) shows_wdl: bool,
    /// Whether `chess` means Chess960.
    is_chess960: bool,
}

/// What the server must throw away after an option has been set.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stale {
    Nothing,
    Engine,
    EngineAndPosition,
}

impl Options {
    pub(super) fn new(variant: Variant) -> Result<Self, WeightsError> {
        Ok(Self {
            variant,
            level: None,
            weights: Weights::defaults(variant)?,
            gave_weights: false,
            evaluation: None,
            network: None,
            hash_mebibytes: HASH.default,
            overhead_milliseconds: OVERHEAD.default,
            seed: SEED.default,
            lines: LINES.default,
            threads: THREADS.default,
            shows_wdl: false,
            is_chess960: variant == Variant::Chess960,
        })
    }

    pub(super) fn engine_settings(&self) -> Result<EngineSettings, NoNetwork> {
        let bytes = (self.hash_mebibytes.unsigned_abs() as usize).saturating_mul(1 << 20);
        let mut settings = EngineSettings::new(self.weights.clone());
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        settings.threads = processors.min(self.threads as usize);
        Ok(settings.with_network(self.network()?).with_hash_bytes(bytes))
    }

    fn network(&self) -> Result<Option<Network>, NoNetwork> {
        Evaluation::resolve(self.evaluation, self.network.clone(), self.gave_weights, self.variant)
    }

    pub(super) fn overhead(&self) -> Duration {
        Duration::from_millis(self.overhead_milliseconds.unsigned_abs().into())
    }

    pub(super) fn further_lines(&self) -> usize {
        self.lines as usize - 1
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.unsigned_abs().into()
    }

    pub(super) fn declarations(&self) -> Vec<String> {
        let combo = |name: &str, default: &str, choices: Vec<&str>| {
            format!("option name {name} type combo default {default} var {}", choices.join(" var "))
        };
        let switches = Some(self.variant.switches()).filter(|switches| !switches.is_empty());
        vec![
            HASH.declaration(),
            "option name Clear Hash type button".to_owned(),
            combo("UCI_Variant", self.variant.name(), variant_names()),
            format!("option name UCI_Chess960 type check default {}", self.is_chess960),
            format!(
                "option name Rule Switches type string default {}",
                switches.as_deref().unwrap_or(EMPTY)
            ),
            combo("Level", FULL_STRENGTH, level_names()),
            SEED.declaration(),
            format!("option name Weights type string default {EMPTY}"),
            format!("option name Network type string default {EMPTY}"),
            combo("Evaluation", AUTOMATIC, vec![AUTOMATIC, "classical", "network"]),
            OVERHEAD.declaration(),
            "option name Ponder type check default false".to_owned(),
            LINES.declaration(),
            THREADS.declaration(),
            format!("option name SyzygyPath type string default {EMPTY}"),
            "option name UCI_ShowWDL type check default false".to_owned(),
        ]
    }

    pub(super) fn weight_declarations(&self) -> impl Iterator<Item = String> {
        (0..self.weights.values().len()).map(|index| self.weight(index).declaration())
    }

    fn weight(&self, index: usize) -> Spin<'_> {
        let parameter = &self.weights.parameters()[index];
        let default = self.weights.values()[index];
        Spin { name: &parameter.name, default, range: parameter.min..=parameter.max }
    }

    /// Sets an option, or says what it accepts and changes nothing.
    pub(super) fn set(
        &mut self,
        name: &str,
        value: &str,
        host: &impl Host,
    ) -> Result<Stale, String> {
        let mut changed = self.clone();
        let stale = changed.apply(name, value, host)?;
        let has_network =
            changed.network.is_some() || changed.evaluation == Some(Evaluation::Network);
        if has_network
            && changed.evaluation != Some(Evaluation::Classical)
            && let Some(weight) = changed.weights.changed_evaluation_weight()
        {
            return Err(format!(
                "a network would ignore the change to {weight}; keep one of the two"
            ));
        }
        *self = changed;
        Ok(stale)
    }

    fn apply(&mut self, name: &str, value: &str, host: &impl Host) -> Result<Stale, String> {
        match name.to_ascii_lowercase().as_str() {
            "hash" => self.hash_mebibytes = HASH.read(value)?,
            "clear hash" => {}
            "threads" => self.threads = THREADS.read(value)?,
            "weights" => {
                self.weights = read_weights(value, self.variant, host)?;
                self.gave_weights = filled(value).is_some();
            }
            "network" => {
                let read = filled(value).map(|path| host.read_network(path, self.variant));
                self.network = read.transpose().map_err(|error| error.to_string())?;
            }
            "evaluation" if value.eq_ignore_ascii_case(AUTOMATIC) => self.evaluation = None,
            "evaluation" => self.evaluation = Some(value.parse()?),
            "uci_variant" => return self.set_variant(value),
            "uci_chess960" => {
                self.is_chess960 = value.eq_ignore_ascii_case("true");
                let is_chess = [Variant::Chess, Variant::Chess960].contains(&self.variant);
                return if is_chess { self.set_variant("chess") } else { Ok(Stale::Nothing) };
            }
            "rule switches" => {
                let switched = format!("{}:{}", self.variant.name(), filled(value).unwrap_or(""));
                return self.set_variant(&switched);
            }
            other => return self.set_lighter(other, value),
        }
        Ok(Stale::Engine)
    }

    fn set_lighter(&mut self, name: &str, value: &str) -> Result<Stale, String> {
        match name {
            "level" => self.level = read_level(value)?,
            "seed" => self.seed = SEED.read(value)?,
            "move overhead" => self.overhead_milliseconds = OVERHEAD.read(value)?,
            // It only announces that `go ponder` may come.
            "ponder" => {}
            "multipv" => self.lines = LINES.read(value)?,
            "uci_showwdl" => self.shows_wdl = value.eq_ignore_ascii_case("true"),
            // The engine reads no tablebases.
            "syzygypath" => {}
            _ => return self.set_weight(name, value),
        }
        Ok(Stale::Nothing)
    }

    /// Weights and networks belong to one variant, so another variant starts from its defaults.
    fn set_variant(&mut self, value: &str) -> Result<Stale, String> {
        let has_switches = value.contains(':');
        let variant = value.parse::<Variant>().map_err(|why| why.to_string())?;
        let variant =
            if variant == Variant::Chess && self.is_chess960 { Variant::Chess960 } else { variant };
        // A GUI names the variant before each game, and that must not undo the switches.
        if variant == self.variant || (variant == self.variant.usual() && !has_switches) {
            return Ok(Stale::Nothing);
        }
        if variant.usual() != self.variant.usual() {
            self.weights = Weights::defaults(variant).map_err(|why| why.to_string())?;
            (self.gave_weights, self.network) = (false, None);
        }
        self.variant = variant;
        Ok(Stale::EngineAndPosition)
    }

    fn set_weight(&mut self, name: &str, value: &str) -> Result<Stale, String> {
        let index = self.weights.parameters().iter().position(|weight| weight.name == name);
        let index = index.ok_or("there is no such option; `uci` lists them")?;
        let value = self.weight(index).read(value)?;
        self.weights.set(index, value).map_err(|error| error.to_string())?;
        self.gave_weights |= self.weights.parameters()[index].section == Section::Eval;
        Ok(Stale::Engine)
    }
}

/// The built-in games, the shipped ones, and those of the rules file that can be played.
fn variant_names() -> Vec<&'static str> {
    let installed = RulesFile::installed();
    let files = [Some(RulesFile::shipped()), installed.as_deref()].into_iter().flatten();
    let defined = files.flat_map(RulesFile::names).filter_map(|name| name.parse().ok());
    let mut names = Vec::new();
    for name in Variant::ALL.iter().copied().chain(defined).map(Variant::name) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn level_names() -> Vec<&'static str> {
    std::iter::once(FULL_STRENGTH).chain(Level::ALL.map(Level::name)).collect()
}

fn read_level(value: &str) -> Result<Option<Level>, String> {
    let named = |level: &Level| {
        level.name().eq_ignore_ascii_case(value) || value.parse() == Ok(level.number())
    };
    match Level::ALL.into_iter().find(named) {
        None if !value.eq_ignore_ascii_case(FULL_STRENGTH) => {
            Err(format!("choose from {}", level_names().join(", ")))
        }
        level => Ok(level),
    }
}

fn filled(value: &str) -> Option<&str> {
    Some(value).filter(|&value| !matches!(value, "" | EMPTY))
}

fn read_weights(value: &str, variant: Variant, host: &impl Host) -> Result<Weights, String> {
    let weights = match filled(value) {
        None => Weights::defaults(variant),
        Some(path) => {
            Weights::from_toml(variant, &host.read_file(path).map_err(|error| error.to_string())?)
        }
    };
    weights.map_err(|error| error.to_string())
}
