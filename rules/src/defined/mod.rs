//! Variants that a rules file defines, in the format of Fairy-Stockfish's `variants.ini`.
//!
//! Text passes through these once: `ini` → `definition` → `rule_set`, whose tables `position`,
//! `generation` and `endings` play by. Where the format's description is silent, they do as pyffish.

mod betza;
mod catalogue;
mod codes;
mod definition;
mod description;
mod endings;
mod error;
mod fen;
mod gait;
mod generation;
mod history;
mod ini;
mod keys;
mod legality;
mod position;
mod rule_set;
mod san;
mod values;
mod variant;

pub use catalogue::RulesFile;
pub use description::Description;
pub use error::RulesError;
pub(crate) use history::DefinedHistory;
pub use variant::Defined;
pub use {
    generation::Wanted,
    position::{Play, Position},
    rule_set::{ABSENT, EVERY, KINDS, Kind, PieceSide, RuleSet},
    values::Verdict,
};
