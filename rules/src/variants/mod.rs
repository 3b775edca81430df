//! The list of variants. Each has a folder with its position's type and its [`Facts`].

mod chess;
mod chess960;
mod drawless;
mod racing_kings;

use std::fmt;
use std::str::FromStr;

use cozy_chess::Piece;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::Board;
use crate::defined::{Defined, DefinedHistory, RulesFile};
use crate::fen::{self, FenError};
use crate::history::{AnyHistory, History};
use crate::position::Position;
use crate::switches::{self, Switch};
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
            /// One of the others with some rules changed, read from text such as
            /// `drawless:escort=off`.
            Switched(Switched),
            /// One that a rules file defines.
            Defined(Defined),
        }

        impl Variant {
            /// Every built-in variant, under its usual rules.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            fn facts(self) -> Facts {
                match self {
                    $(Self::$name => $folder::FACTS,)*
                    Self::Defined(defined) => Facts::of(defined),
                    Self::Switched(_) => self.usual().facts(),
                }
            }
        }

        /// A game's history, with its variant's own type of position.
        #[derive(Clone)]
        #[allow(missing_docs, clippy::large_enum_variant, reason = "one alike case for each variant")]
        pub enum VariantHistory {
            $($name(History<$folder::$name>),)*
            Defined(DefinedHistory),
        }

        impl VariantHistory {
            /// The history of a FEN, and its move number.
            pub(crate) fn from_fen(variant: Variant, fen: &str) -> Result<(Self, u32), FenError> {
                if let Variant::Defined(defined) = variant {
                    return defined.history(fen).map(|(history, number)| (Self::Defined(history), number));
                }
                let (board, castling, number) = fen::read(fen)?;
                Ok((Self::starting_at(variant, board, castling)?, number))
            }

            fn starting_at(variant: Variant, mut board: Board, castling: &str) -> Result<Self, FenError> {
                Ok(match variant {
                    $(Variant::$name => {
                        Self::$name(History::new(Position::from_fields(board, castling)?))
                    })*
                    Variant::Defined(_) => unreachable!("it has a board of its own"),
                    Variant::Switched(Switched { switches, .. }) => {
                        board.switches = switches;
                        Self::starting_at(variant.usual(), board, castling)?
                    }
                })
            }

            pub(crate) fn restarted(&self) -> Self {
                match self {
                    $(Self::$name(it) => Self::$name(History::new(Clone::clone(it.current()))),)*
                    Self::Defined(it) => Self::Defined(it.restarted()),
                }
            }
        }

        impl std::ops::Deref for VariantHistory {
            type Target = dyn AnyHistory;

            fn deref(&self) -> &Self::Target {
                match self {
                    $(Self::$name(history) => history,)*
                    Self::Defined(history) => history,
                }
            }
        }

        impl std::ops::DerefMut for VariantHistory {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self {
                    $(Self::$name(history) => history,)*
                    Self::Defined(history) => history,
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
    /// Standard chess.
    Chess in chess,
    /// Chess from any of 960 starts. Castling is the king taking its rook.
    Chess960 in chess960,
}

/// A variant with at least one rule switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Switched {
    /// The place of its usual form in [`Variant::ALL`].
    usual: u8,
    switches: u8,
}

/// The position of a variant in the list.
pub trait Listed: Position {
    /// The history, if it is of this variant.
    fn history(any: &VariantHistory) -> Option<&History<Self>>;
}

/// What is known of a variant without a position.
#[derive(Clone, Copy)]
struct Facts {
    name: &'static str,
    title: &'static str,
    /// Another name that PGN files and GUIs use, in lower case without spaces.
    alias: Option<&'static str>,
    start_fen: &'static str,
    default_max_plies: Option<u32>,
    has_draws: bool,
    /// Sorted by their keys.
    switches: &'static [Switch],
}

impl Facts {
    fn of(defined: Defined) -> Self {
        Self {
            name: defined.name(),
            title: defined.title(),
            alias: None,
            start_fen: defined.start_fen(),
            default_max_plies: defined.may_never_end().then_some(1000),
            has_draws: defined.has_draws(),
            switches: &[],
        }
    }
}

impl Variant {
    /// Its rules, if a rules file defines it.
    pub fn defined(self) -> Option<Defined> {
        if let Self::Defined(defined) = self { Some(defined) } else { None }
    }

    /// The same, with chess and Chess960 as the shipped file has them. Only their rule of
    /// insufficient material is missing there.
    pub fn as_defined(self) -> Option<Defined> {
        let shipped = |name| RulesFile::shipped().variant(name)?.ok();
        match self {
            Self::Chess => shipped("chess"),
            Self::Chess960 => shipped("fischerandom"),
            _ => self.defined(),
        }
    }

    /// The files and the ranks of its board, which has a1 in its corner.
    pub fn size(self) -> (usize, usize) {
        self.defined().map_or((8, 8), Defined::size)
    }

    /// Each piece's letter in lower case, with the chess piece whose picture suits it.
    pub fn pictures(self) -> Vec<(char, Option<Piece>)> {
        self.defined().map_or(Piece::ALL.map(|it| (it.into(), Some(it))).into(), Defined::pictures)
    }

    /// The built-in variant with this name.
    pub fn built_in(name: &str) -> Option<Self> {
        let plain = plain(name);
        Self::ALL.iter().copied().find(|it| it.name() == plain || it.facts().alias == Some(&plain))
    }

    /// The variant with this name: of the installed rules file, built in, or shipped.
    fn named(name: &str) -> Result<Self, String> {
        let (installed, built_in) = (RulesFile::installed(), Self::built_in(name));
        let own = installed.as_ref().and_then(|file| file.variant(name));
        match (own, built_in) {
            (Some(_), Some(_)) => Err(format!(
                "{name} is both a built-in game and a section of the rules file; rename the section"
            )),
            (None, Some(built_in)) => Ok(built_in),
            (own, None) => {
                let found = own.or_else(|| RulesFile::shipped().variant(&plain(name))).ok_or_else(|| {
                    let known = Self::ALL.iter().map(|it| it.name()).chain(RulesFile::shipped().names());
                    let known = installed.iter().flat_map(|file| file.names()).chain(known);
                    let typed: String = plain(name).chars().take(40).collect();
                    let nearest = known.min_by_key(|known| strsim::damerau_levenshtein(&typed, &plain(known))).unwrap_or_default();
                    format!("there is no variant {name:?}; did you mean {}? `kingrace variants` lists them, and --rules FILE adds yours", nearest.escape_debug())
                })?;
                found.map(Self::Defined).map_err(|error| error.to_string())
            }
        }
    }

    /// The same variant with no rule switched.
    #[must_use]
    pub fn usual(self) -> Self {
        match self {
            Self::Switched(switched) => Self::ALL[usize::from(switched.usual)],
            _ => self,
        }
    }

    /// Its rule switches, such as `decoy=off,escort=off`. It is empty for the usual rules.
    pub fn switches(self) -> String {
        match self {
            Self::Switched(switched) => switches::write(self.facts().switches, switched.switches),
            _ => String::new(),
        }
    }

    /// One word that names it in a file: with its switches, or with the digest of its rules after `@`.
    pub fn stamp(self) -> String {
        self.defined().map_or(self.to_string(), |it| format!("{self}@{}", it.digest()))
    }

    /// Whether a [`stamp`](Self::stamp) is of these rules, under any name.
    pub fn has_stamp(self, stamp: &str) -> bool {
        match self.defined() {
            Some(defined) => stamp.split_once('@').is_some_and(|it| it.1 == defined.digest()),
            None => stamp.parse() == Ok(self),
        }
    }

    /// The title with any switches, such as `Drawless (escort=off)`.
    pub fn full_title(self) -> String {
        match self {
            Self::Switched(_) => format!("{} ({})", self.title(), self.switches()),
            _ => self.title().to_owned(),
        }
    }

    /// Every position that a game may begin at.
    pub fn start_fens(self) -> Vec<String> {
        if self == Self::Chess960 { chess960::start_fens() } else { vec![self.start_fen().into()] }
    }

    /// The name without any switches, such as `racingkings`. `Display` gives the whole form.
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
}

fn plain(name: &str) -> String {
    name.replace([' ', '-', '_'], "").to_ascii_lowercase()
}

/// A name that is no playable variant's, or a rule switch that the variant lacks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownVariant(String);

impl FromStr for Variant {
    type Err = UnknownVariant;

    /// Reads a name in any letter case, ignoring spaces, hyphens and underscores, and then any
    /// switches after a colon.
    fn from_str(text: &str) -> Result<Self, UnknownVariant> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let usual = Self::named(name.trim()).map_err(UnknownVariant)?;
        let place = Self::ALL.iter().position(|&it| it == usual).unwrap_or_default();
        match switches::read(usual.facts().switches, settings) {
            Ok(0) => Ok(usual),
            Ok(switches) => Ok(Self::Switched(Switched { usual: place as u8, switches })),
            Err(problem) => Err(UnknownVariant(format!("in {usual}, {problem}"))),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switched(_) => f.pad(&format!("{}:{}", self.name(), self.switches())),
            _ => f.pad(self.name()),
        }
    }
}

impl Serialize for Variant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Variant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
