//! The variants and levels on offer, each level with its measured result.

use kingrace_engine::Level;
use kingrace_rules::Variant;
use serde_json::{Value, json};

/// By variant, then by level: its opponent, the games, and its score with the 95% interval.
/// `measured.jq` makes it from the report of `kingrace reproduce`.
const MEASURED: &str = include_str!("../measured.json");

pub(crate) fn variants_on_offer() -> Vec<Value> {
    let measured: Value = serde_json::from_str(MEASURED).expect("a test reads measured.json");
    let describe = |variant: Variant| {
        let levels = Level::ALL.map(|level| {
            let result = &measured[variant.name()][level.name()];
            json!({ "name": level.name(), "number": level.number(), "measured": result })
        });
        json!({
            "name": variant.name(),
            "title": variant.title(),
            "has_draws": variant.has_draws(),
            "levels": levels,
        })
    };
    kingrace_engine::RACES.map(describe).into()
}
