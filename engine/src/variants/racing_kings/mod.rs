//! Racing Kings.

mod rules;

use super::Rules;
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
};
