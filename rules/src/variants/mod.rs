//! The list of variants. Each has a folder with its position's type and its [`Facts`].

mod chess;
mod drawless;
mod racing_kings;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::Board;
use crate::fen::FenError;
use crate::history::{AnyHistory, History};
use crate::position::Position;
pub use drawless::Drawless;
pub use racing_kings::RacingKings;

/// Makes [`Variant`] and [`VariantHistory`], each with a case for each entry.
macro_rules! variants {
    ($($(#[$attribute:meta])* $name:ident in $folder:ident,)*) => {
        /// A game that kingrace can referee.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Variant {
            $($(#[$attribute])* $name,)*
        }

        impl Variant {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            fn facts(self) -> &'static Facts {
                match self {
                    $(Self::$name => &$folder::FACTS,)*
                }
            }
        }

        /// A game's history, with its variant's own type of position.
        #[derive(Clone)]
        #[allow(missing_docs, clippy::large_enum_variant, reason = "one alike case for each variant")]
        pub enum VariantHistory {
            $($name(History<$folder::$name>),)*
        }

        impl VariantHistory {
            pub(crate) fn starting_at(variant: Variant, board: Board) -> Result<Self, FenError> {
                Ok(match variant {
                    $(Variant::$name => Self::$name(History::new(Position::from_board(board)?)),)*
                })
            }

            pub(crate) fn restarted(&self) -> Self {
                match self {
                    $(Self::$name(it) => Self::$name(History::new(Clone::clone(it.current()))),)*
                }
            }
        }

        impl std::ops::Deref for VariantHistory {
            type Target = dyn AnyHistory;

            fn deref(&self) -> &Self::Target {
                match self {
                    $(Self::$name(history) => history,)*
                }
            }
        }

        impl std::ops::DerefMut for VariantHistory {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self {
                    $(Self::$name(history) => history,)*
                }
            }
        }

        $(impl Listed for $folder::$name {
            fn history(any: &VariantHistory) -> Option<&History<Self>> {
                if let VariantHistory::$name(history) = any { Some(history) } else { None }
            }
        })*
    };
}

variants! {
    /// Both kings run to rank 8, and no move may give check.
    #[default]
    RacingKings in racing_kings,
    /// Chess in which a king wins by reaching the far rank, and no game is drawn.
    Drawless in drawless,
    /// Standard chess, for outside engines.
    Chess in chess,
}

/// The position of a variant in the list.
pub trait Listed: Position {
    /// The history, if it is of this variant.
    fn history(any: &VariantHistory) -> Option<&History<Self>>;
}

/// What is known of a variant without a position.
struct Facts {
    name: &'static str,
    title: &'static str,
    /// Another name that PGN files and GUIs use, in lower case without spaces.
    alias: Option<&'static str>,
    start_fen: &'static str,
    default_max_plies: Option<u32>,
    has_draws: bool,
    /// A test of `kingrace-engine` holds this to that crate's table of players.
    has_engine: bool,
}

impl Variant {
    /// The name on the command line and in files, such as `racingkings`.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// The name in a sentence, such as `Racing Kings`.
    pub fn title(self) -> &'static str {
        self.facts().title
    }

    /// The usual first position.
    pub fn start_fen(self) -> &'static str {
        self.facts().start_fen
    }

    /// Where to cut games off, for a variant whose rules let them run very long.
    pub fn default_max_plies(self) -> Option<u32> {
        self.facts().default_max_plies
    }

    /// Whether a game can be drawn.
    pub fn has_draws(self) -> bool {
        self.facts().has_draws
    }

    /// Whether the built-in engine, its weights, the levels and the racer play this variant.
    pub fn has_engine(self) -> bool {
        self.facts().has_engine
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
            |variant: &Self| variant.name() == plain || variant.facts().alias == Some(&plain);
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
