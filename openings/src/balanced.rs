//! The book `balanced`: what `book generate --count 10000 --plies 8 --window 50 --seed 8050` writes.
//! Those of the two races are stored, and any other is made when it is needed.

use std::borrow::Cow;

use kingrace_rules::{Game, Variant};
use rayon::prelude::*;

use crate::generator::{Filter, Generator, is_balanced};

const COUNT: usize = 10_000;
const PLIES: u32 = 8;
const WINDOW: u32 = 50;
const SEED: u64 = 8050;
/// A game with few balanced positions gets a smaller book, from this many candidates.
const MOST_TRIED: usize = 100_000;
const BATCH: usize = 2000;

/// Its FENs, one a line.
pub(crate) fn book(variant: Variant) -> Cow<'static, str> {
    match variant.usual() {
        Variant::RacingKings => include_str!("../books/racingkings.epd").into(),
        Variant::Drawless => include_str!("../books/drawless.epd").into(),
        _ => generated(variant).into(),
    }
}

fn generated(variant: Variant) -> String {
    let mut candidates = Generator::new(variant, PLIES, SEED, Filter::All).fuse().take(MOST_TRIED);
    let batches = std::iter::from_fn(|| {
        let batch: Vec<Game> = candidates.by_ref().take(BATCH).collect();
        let kept = batch.par_iter().filter(|game| is_balanced(game, WINDOW));
        (!batch.is_empty()).then(|| kept.map(|game| game.fen() + "\n").collect::<Vec<_>>())
    });
    batches.flatten().take(COUNT).collect()
}
