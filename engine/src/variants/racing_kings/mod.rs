//! Racing Kings.

mod evaluation;
mod levels;
mod search;

use kingrace_rules::RacingKings;

use super::race::{Assets, HasAssets};

impl HasAssets for RacingKings {
    const ASSETS: Assets = Assets::new(
        evaluation::TERMS,
        include_str!("weights.toml"),
        include_bytes!("network.nnue"),
    );
}
