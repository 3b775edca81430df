//! Which evaluation the engine uses, by the same rule wherever a user can say.

use std::str::FromStr;

use kingrace_rules::Variant;

use crate::network::Network;

/// A kind of evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// The hand-written sum of weights.
    Classical,
    /// A trained network.
    Network,
}

/// A network was asked for, and there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "kingrace ships no network for {0}; train one with `kingrace tune nnue`, and give its file"
)]
pub struct NoNetwork(Variant);

impl Evaluation {
    /// The network to play with, or none for the hand-written evaluation.
    ///
    /// What is `asked` for by name comes first. Else a `loaded` network is used, and else the
    /// embedded one, unless the user `gave_weights`.
    ///
    /// # Errors
    /// A network is asked for, none is loaded, and the variant has no embedded one.
    pub fn resolve(
        asked: Option<Self>,
        loaded: Option<Network>,
        gave_weights: bool,
        variant: Variant,
    ) -> Result<Option<Network>, NoNetwork> {
        let network = match asked {
            Some(Self::Classical) => None,
            None if gave_weights => loaded,
            _ => loaded.or_else(|| Network::embedded(variant)),
        };
        if asked == Some(Self::Network) && network.is_none() {
            Err(NoNetwork(variant))
        } else {
            Ok(network)
        }
    }
}

impl FromStr for Evaluation {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "classical" => Ok(Self::Classical),
            "network" | "nnue" => Ok(Self::Network),
            _ => Err("choose classical or network"),
        }
    }
}
