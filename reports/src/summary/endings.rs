//! How the games ended.

use kingrace_studies::summary::Endings;

use crate::document::{Chart, Plot, Section, Table};
use crate::phrase::{grouped, percent};

pub(crate) fn chart(ended: &Endings, caption: &str) -> Chart {
    let shares = ended.ranked().into_iter().map(|(word, _, share)| (word.to_owned(), share));
    Chart::new(caption, Plot::Shares(shares.collect()))
}

pub(super) fn section(ended: &Endings) -> Section {
    let mut endings = Section::titled("How the games ended");
    let mut table = Table::new(&["Ending"], ["Games", "Share"]);
    for (word, count, share) in ended.ranked() {
        table.row([word.to_owned(), grouped(count), percent(share)]);
    }
    endings.table(table);
    if !ended.terminations.is_empty() {
        endings.chart(chart(ended, "Share of the games"));
    }
    endings
}
