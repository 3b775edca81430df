//! Drawless.

mod evaluation;
mod levels;
mod search;

use kingrace_rules::Drawless;

use super::race::{Assets, HasAssets};

impl HasAssets for Drawless {
    const ASSETS: Assets = Assets::new(
        evaluation::TERMS,
        include_str!("weights.toml"),
        include_bytes!("network.nnue"),
    );
}
