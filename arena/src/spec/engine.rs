//! The built-in engine as a player describes it: its evaluation, margins and hash table.

use std::path::Path;

use kingrace_engine::{EngineSettings, Evaluation, Network, Weights};
use kingrace_rules::Variant;

use super::error::Problem;
use super::grammar::Description;
use crate::{Inputs, MoveLimits, digest, store};

const MAX_HASH_MEBIBYTES: u64 = 4096;
pub(super) const KEYS: &[&str] = &[
    "nodes",
    "depth",
    "movetime",
    "tc",
    "weights",
    "net",
    "eval",
    "hash",
    "temperature",
    "temperature_plies",
    "name",
];

#[derive(Clone)]
pub(super) struct EngineSpec {
    pub(super) weights: Weights,
    /// None for the hand-written evaluation.
    pub(super) network: Option<Network>,
    /// None for a table that suits the limits.
    pub(super) hash_mebibytes: Option<u64>,
}

impl EngineSpec {
    pub(super) fn described(player: &Description, variant: Variant) -> Result<Self, Problem> {
        player.allow_only("engine", KEYS)?;
        let defaults = Weights::defaults(variant).expect("the default weights are valid");
        let weights =
            player.get("weights").map(|path| read_weights(Path::new(path), variant)).transpose()?;
        let evaluation =
            |text: &str| text.parse().map_err(|remedy| Problem::bad_value("eval", text, remedy));
        let asked = player.get("eval").map(evaluation).transpose()?;
        let loaded =
            player.get("net").map(|path| read_network(Path::new(path), variant)).transpose()?;
        if asked == Some(Evaluation::Classical) && loaded.is_some() {
            return Err(Problem::TwoEvaluations);
        }
        let network = Evaluation::resolve(asked, loaded, weights.is_some(), variant)
            .map_err(|why| Problem::bad_value("eval", "network", why))?;
        let changed = weights.as_ref().and_then(Weights::changed_evaluation_weight);
        if let Some(weight) = changed.filter(|_| network.is_some()) {
            return Err(Problem::IgnoredWeight { weight: weight.to_owned() });
        }
        Ok(Self {
            network,
            weights: weights.unwrap_or(defaults),
            hash_mebibytes: player.number("hash", "mebibytes", 1..=MAX_HASH_MEBIBYTES)?,
        })
    }

    pub(super) fn settings(&self, limits: MoveLimits) -> EngineSettings {
        let settings = EngineSettings::new(self.weights.clone()).with_network(self.network.clone());
        match self.hash_mebibytes {
            Some(size) => settings.with_hash_bytes((size << 20) as usize),
            None => settings.sized_for(&limits.for_search(None)),
        }
    }

    pub(super) fn describe(&self, inputs: &mut Inputs, variant: Variant) {
        let trained_for = self.network.as_ref().map_or(self.weights.variant(), Network::variant);
        inputs.trained_for = Some(trained_for).filter(|&it| it != variant);
        inputs.weights = Some(digest::short(self.weights.to_toml()));
        inputs.network = self.network.as_ref().map(Network::fingerprint);
        inputs
            .settings
            .extend(self.hash_mebibytes.map(|size| ("hash".to_owned(), size.to_string())));
    }
}

fn read_weights(path: &Path, variant: Variant) -> Result<Weights, Problem> {
    store::read_weights(path, variant)
        .map_err(|source| Problem::BadWeights { path: path.to_owned(), source })
}

fn read_network(path: &Path, variant: Variant) -> Result<Network, Problem> {
    store::read_network(path, variant)
        .map_err(|source| Problem::BadNetwork { path: path.to_owned(), source })
}
