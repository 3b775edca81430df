//! How the games ended.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::document::{Chart, Plot, Section, Table};
use crate::phrase::{grouped, percent};

/// The games by their termination.
#[derive(Debug, Default)]
pub(crate) struct Endings {
    pub(crate) terminations: BTreeMap<&'static str, u64>,
    games: u64,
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
    pub(crate) fn ranked(&self) -> Vec<(&'static str, u64, f64)> {
        let mut ranked: Vec<_> = (self.terminations.iter())
            .map(|(&word, &count)| (word, count, count as f64 / self.games as f64))
            .collect();
        ranked.sort_by_key(|&(_, count, _)| Reverse(count));
        ranked
    }

    pub(crate) fn chart(&self, caption: &str) -> Chart {
        let shares = self.ranked().into_iter().map(|(word, _, share)| (word.to_owned(), share));
        Chart::new(caption, Plot::Shares(shares.collect()))
    }

    pub(super) fn section(&self) -> Section {
        let mut endings = Section::titled("How the games ended");
        let mut table = Table::new(&["Ending"], ["Games", "Share"]);
        for (word, count, share) in self.ranked() {
            table.row([word.to_owned(), grouped(count), percent(share)]);
        }
        endings.table(table);
        if !self.terminations.is_empty() {
            endings.chart(self.chart("Share of the games"));
        }
        endings
    }
}
