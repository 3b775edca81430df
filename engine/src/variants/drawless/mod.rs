//! Drawless.

mod evaluation;
mod levels;
mod rules;
mod search;

use super::{Players, Rules};
use crate::history::History;
use rules::Drawless;

pub(super) static RULES: Rules = Rules {
    name: "drawless",
    title: "Drawless",
    alias: None,
    start_fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1",
    default_max_plies: Some(1000),
    has_draws: false,
    start: History::<Drawless>::starting_at,
    players: Some(&Players::of::<Drawless>(
        evaluation::TERMS,
        include_str!("weights.toml"),
        include_bytes!("network.nnue"),
    )),
};
