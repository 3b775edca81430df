//! The list of variants. Each has a folder that fills in one [`Rules`].

mod chess;
mod drawless;
mod racing_kings;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::Board;
use crate::bots::Level;
use crate::bots::lookahead::{self, Judged};
use crate::evaluation::classical::{self, Classical, Described, Features};
use crate::game::Game;
use crate::history::AnyHistory;
use crate::moves::Move;
use crate::network::{Inference, Snapshot};
use crate::notation::fen::FenError;
use crate::search::{Deepening, EngineSettings, Searchable, Searcher};
use crate::weights::term::Term;

/// A game that kingrace can referee.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Both kings run to rank 8, and no move may give check.
    #[default]
    RacingKings,
    /// Chess in which a king wins by reaching the far rank, and no game is drawn.
    Drawless,
    /// Standard chess, for outside engines.
    Chess,
}

/// All that the rest of the crate knows of a variant.
pub(crate) struct Rules {
    name: &'static str,
    title: &'static str,
    /// Another name that PGN files and GUIs use, in lower case without spaces.
    alias: Option<&'static str>,
    start_fen: &'static str,
    default_max_plies: Option<u32>,
    has_draws: bool,
    pub(crate) start: fn(Board) -> Result<Box<dyn AnyHistory>, FenError>,
    /// None for a variant with rules alone.
    pub(crate) players: Option<&'static Players>,
}

/// A variant's engine and levels, with its position's type erased.
pub(crate) struct Players {
    /// The evaluation's terms, after those that all variants share.
    pub(crate) terms: &'static [Term],
    pub(crate) default_weights: &'static str,
    /// The file of the embedded network.
    pub(crate) network: &'static [u8],
    pub(crate) searcher: fn(&EngineSettings) -> Box<dyn Searcher>,
    pub(crate) features: fn(&Game) -> Option<Features>,
    pub(crate) snapshot: fn(&Game) -> Option<Snapshot>,
    pub(crate) level_move: fn(&Game, Level, u64) -> Option<Move>,
    pub(crate) yardstick: fn(&Game) -> Option<i32>,
}

impl Players {
    const fn of<P: Searchable + Described + Judged>(
        terms: &'static [Term],
        default_weights: &'static str,
        network: &'static [u8],
    ) -> Self {
        Self {
            terms,
            default_weights,
            // The browser's game plays only the levels, and should not have to download a network.
            network: if cfg!(target_family = "wasm") { &[] } else { network },
            searcher: |settings| match &settings.network {
                Some(network) => Deepening::<P, _>::boxed(settings, Inference::new(network)),
                None => Deepening::<P, _>::boxed(settings, Classical::new(&settings.weights)),
            },
            snapshot: Snapshot::of_game::<P>,
            features: classical::features_of::<P>,
            level_move: lookahead::level_move::<P>,
            yardstick: lookahead::yardstick::<P>,
        }
    }
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] = &[Self::RacingKings, Self::Drawless, Self::Chess];

    pub(crate) fn rules(self) -> &'static Rules {
        match self {
            Self::RacingKings => &racing_kings::RULES,
            Self::Drawless => &drawless::RULES,
            Self::Chess => &chess::RULES,
        }
    }

    /// The name on the command line and in files, such as `racingkings`.
    pub fn name(self) -> &'static str {
        self.rules().name
    }

    /// The name in a sentence, such as `Racing Kings`.
    pub fn title(self) -> &'static str {
        self.rules().title
    }

    /// The usual first position.
    pub fn start_fen(self) -> &'static str {
        self.rules().start_fen
    }

    /// Where to cut games off, for a variant whose rules let them run very long.
    pub fn default_max_plies(self) -> Option<u32> {
        self.rules().default_max_plies
    }

    /// Whether a game can be drawn.
    pub fn has_draws(self) -> bool {
        self.rules().has_draws
    }

    /// Whether the built-in engine, its weights, the levels and the racer play this variant.
    pub fn has_engine(self) -> bool {
        self.rules().players.is_some()
    }
}

/// A name that is no variant's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no variant {name:?}; choose one of {}", names())]
pub struct UnknownVariant {
    name: String,
}

fn names() -> String {
    Variant::ALL.iter().map(|variant| variant.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    /// Reads a name in any letter case, ignoring spaces, hyphens and underscores.
    fn from_str(text: &str) -> Result<Self, UnknownVariant> {
        let plain = text.replace([' ', '-', '_'], "").to_ascii_lowercase();
        let named =
            |variant: &Self| variant.name() == plain || variant.rules().alias == Some(&plain);
        Self::ALL
            .iter()
            .copied()
            .find(named)
            .ok_or_else(|| UnknownVariant { name: text.to_owned() })
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Variant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Variant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
