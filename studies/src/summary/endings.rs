//! How the games ended.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The games by their termination.
#[derive(Debug, Default)]
pub struct Endings {
    pub terminations: BTreeMap<&'static str, u64>,
    pub games: u64,
}

impl Endings {
    pub(super) fn of(mut terminations: BTreeMap<&'static str, u64>, games: u64) -> Self {
        let known: u64 = terminations.values().sum();
        if (1..games).contains(&known) {
            terminations.insert("other", games - known);
        }
        Self { terminations, games }
    }

    /// Each termination with its count and its share, the commonest first.
    pub fn ranked(&self) -> Vec<(&'static str, u64, f64)> {
        let mut ranked: Vec<_> = (self.terminations.iter())
            .map(|(&word, &count)| (word, count, count as f64 / self.games as f64))
            .collect();
        ranked.sort_by_key(|&(_, count, _)| Reverse(count));
        ranked
    }
}
