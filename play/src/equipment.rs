//! The board and the piece pictures that a game is drawn with.

use std::collections::BTreeMap;

use kingrace_rules::Variant;
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Equipment {
    files: usize,
    ranks: usize,
    /// For each piece's letter, that of the chess piece whose picture suits it. Both are in
    /// lower case.
    pictures: BTreeMap<char, Option<char>>,
}

impl Equipment {
    pub(crate) fn new(variant: Variant) -> Self {
        let (files, ranks) = variant.size();
        let mut pictures = BTreeMap::new();
        for (letter, picture) in variant.pictures() {
            let picture = picture.map(char::from);
            // Two kinds of piece must not look alike.
            let unused = picture.filter(|_| pictures.values().all(|&used| used != picture));
            pictures.insert(letter, unused);
        }
        Self { files, ranks, pictures }
    }
}
