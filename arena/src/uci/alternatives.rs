//! The scored moves in an engine's `MultiPV` lines.

use std::collections::BTreeMap;

use kingrace_engine::{Move, Score};

use super::info::mate_score;

/// For each depth, the last exact score of each first move.
#[derive(Default)]
pub(super) struct Alternatives(BTreeMap<u8, BTreeMap<Move, Score>>);

impl Alternatives {
    /// Takes in the words after `info`.
    pub(super) fn update<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) -> Option<()> {
        let (mut depth, mut score) = (0, None);
        loop {
            match words.next()? {
                "string" | "lowerbound" | "upperbound" => return None,
                "depth" => depth = words.next()?.parse().ok()?,
                "cp" => score = Some(Score::Centipawns(words.next()?.parse().ok()?)),
                "mate" => score = Some(mate_score(words.next()?.parse().ok()?)),
                "pv" => break,
                _ => {}
            }
        }
        self.0.entry(depth).or_default().insert(words.next()?.parse().ok()?, score?).map(drop)
    }

    /// The legal ones of the last depth that has them all, since depths differ in their scores.
    pub(super) fn among(self, legal: &[Move]) -> Vec<(Move, Score)> {
        let fullest = self.0.into_values().max_by_key(BTreeMap::len).unwrap_or_default();
        fullest.into_iter().filter(|(mv, _)| legal.contains(mv)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_depth_that_was_cut_short_and_a_mere_bound_do_not_count() {
        let mut alternatives = Alternatives::default();
        for line in [
            "depth 1 multipv 1 score cp 5 pv e2e4",
            "depth 1 multipv 2 score cp 4 pv d2d4",
            "depth 2 multipv 1 score mate 2 pv d2d4 a7a6",
            "depth 2 multipv 2 score cp -7 pv e2e4",
            "depth 2 multipv 2 score cp 90 lowerbound pv e2e4",
            "depth 3 multipv 1 score cp 1 pv e2e4",
        ] {
            alternatives.update(line.split(' '));
        }
        let moves = ["d2d4", "e2e4"].map(|text| text.parse().unwrap());
        let expected = [(moves[0], Score::WinIn(3)), (moves[1], Score::Centipawns(-7))];
        assert_eq!(alternatives.among(&moves), expected);
    }
}
