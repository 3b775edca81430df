//! What the players know of each variant, and the table that picks it.

mod drawless;
pub(crate) mod general;
mod judged;
mod playable;
pub(crate) mod race;
mod racing_kings;
mod searchable;

use kingrace_rules::Variant;

use crate::term::Term;
pub(crate) use general::General;
pub(crate) use judged::{Care, Judged, Style};
pub(crate) use playable::{PIECE_SLOTS, Past, Playable};
use race::HasAssets;
pub(crate) use race::{Assets, Race};
pub(crate) use searchable::{Moves, Searchable};

/// The games that have players of their own: a trained network, hand-written levels and `racer`.
/// Every other variant is played by what can be derived from its rules.
pub const RACES: [Variant; 2] = [Variant::RacingKings, Variant::Drawless];

/// The table of players: evaluates `$body` with `$P` as the variant's type of position.
macro_rules! with_players {
    ($variant:expr, $P:ident => $body:expr) => {
        match $variant.usual() {
            kingrace_rules::Variant::RacingKings => {
                type $P = $crate::variants::Race<kingrace_rules::RacingKings>;
                $body
            }
            kingrace_rules::Variant::Drawless => {
                type $P = $crate::variants::Race<kingrace_rules::Drawless>;
                $body
            }
            _ => {
                type $P = $crate::variants::General;
                $body
            }
        }
    };
}
pub(crate) use with_players;

/// What the engine ships with for one of the [`RACES`].
pub(crate) fn assets(variant: Variant) -> Option<Assets> {
    match variant.usual() {
        Variant::RacingKings => Some(kingrace_rules::RacingKings::ASSETS),
        Variant::Drawless => Some(kingrace_rules::Drawless::ASSETS),
        _ => None,
    }
}

/// The terms of a variant's evaluation.
pub(crate) fn evaluation_terms(variant: Variant) -> Vec<Term> {
    match assets(variant) {
        Some(assets) => race::SHARED_TERMS.iter().chain(assets.terms).copied().collect(),
        None => general::Survey::of(variant).features.iter().map(|it| it.term).collect(),
    }
}
