//! Racing Kings.

mod evaluation;
mod levels;
mod rules;
mod search;

use super::{Players, Rules};
use crate::history::History;
use rules::RacingKings;

pub(super) static RULES: Rules = Rules {
    name: "racingkings",
    title: "Racing Kings",
    alias: None,
    start_fen: "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1",
    default_max_plies: None,
    has_draws: true,
    start: History::<RacingKings>::starting_at,
    players: Some(&Players::of::<RacingKings>(
        evaluation::TERMS,
        include_str!("weights.toml"),
        include_bytes!("network.nnue"),
    )),
};
