//! What the page learns at its start. `page/js/protocol.js` describes each field.

use kingrace_rules::{Defined, Description, Variant};
use serde::Serialize;
use serde_json::Value;

use crate::Offer;
use crate::equipment::Equipment;
use crate::replay::{Contents, Games};

/// By variant, then by level: its opponent, the games, and its score with the 95% interval.
/// `measured.jq` makes it from the report of `kingrace reproduce`.
const MEASURED: &str = include_str!("../measured.json");

#[derive(Serialize)]
pub(crate) struct Setup<'a> {
    variants: Vec<VariantView>,
    offer_id: String,
    games_file: Option<Contents<'a>>,
}

#[derive(Serialize)]
struct VariantView {
    name: String,
    title: String,
    built_in: Option<&'static str>,
    has_draws: bool,
    equipment: Equipment,
    starts: Vec<String>,
    description: Option<Description>,
    levels: Vec<LevelView>,
}

#[derive(Serialize)]
struct LevelView {
    name: String,
    number: u32,
    measured: Value,
}

impl<'a> Setup<'a> {
    pub(crate) fn new(offer: &Offer, games_file: Option<&'a dyn Games>) -> Self {
        Self {
            variants: offer.variants().map(|variant| VariantView::new(variant, offer)).collect(),
            offer_id: offer.id(),
            games_file: games_file.map(Contents::of),
        }
    }
}

impl VariantView {
    fn new(variant: Variant, offer: &Offer) -> Self {
        let results: Value = serde_json::from_str(MEASURED).expect("a test reads measured.json");
        let levels = (1..).zip(offer.levels()).map(|(number, (name, _))| {
            let measured = results[variant.to_string()][&name].clone();
            LevelView { name, number, measured }
        });
        Self {
            name: variant.to_string(),
            title: variant.full_title(),
            built_in: variant.defined().is_none().then(|| variant.name()),
            has_draws: variant.has_draws(),
            equipment: Equipment::new(variant),
            starts: variant.start_fens(),
            description: variant.as_defined().map(Defined::description),
            levels: levels.collect(),
        }
    }
}
