//! The report on a study of balance: the answer, and then each rule set's figures.

mod answer;
mod design;
mod tables;

use kingrace_studies::FORMAT_VERSION;
use kingrace_studies::balance::Balance;
use serde::Serialize;

use crate::document::{Document, Report, Section};
use crate::phrase::counted;

/// A study with its answer. `Serialize` gives the JSON.
#[derive(Serialize)]
pub struct BalanceReport<'a> {
    format_version: u32,
    answer: String,
    #[serde(flatten)]
    balance: &'a Balance,
}

impl<'a> BalanceReport<'a> {
    /// Finds the answer.
    pub fn new(balance: &'a Balance) -> Self {
        Self { format_version: FORMAT_VERSION, answer: answer::sentences(balance), balance }
    }

    fn method(&self) -> Section {
        let mut section = Section::titled("How this was made");
        section.note(
            "Each player plays itself. The players' own randomness makes each game an independent \
             sample.",
        );
        section.note(
            "Intervals are 95%, each by itself, so one in twenty of them may miss. Unfinished games \
             are counted, and left out of scores.",
        );
        section.note(
            "Each answer is that of the strongest player whose games can tell. So that trying several \
             players finds nothing by luck, they share the 5% of error between them.",
        );
        design::method(&mut section);
        section.note("The figures are those of these players. Perfect play may give others.");
        let facts = self.balance.runs().map(|run| &run.summary.facts);
        let mut trained: Vec<_> =
            facts.filter_map(|it| Some((&it.other_rules.first()?.1, it.variant?))).collect();
        trained.dedup();
        for (then, now) in trained {
            section.note(format!(
                "Under {now}, the engine's evaluation was trained under other rules: {then}. Its \
                 search knows the rules that it plays."
            ));
        }
        section
    }
}

impl Report for BalanceReport<'_> {
    fn document(&self) -> Document {
        let mut finding = Section::default();
        finding.lead(&self.answer);
        let all = &self.balance.rules;
        for rules in all.iter().filter(|rules| rules.start_number.is_none_or(|it| it == 1)) {
            rules.fit.iter().for_each(|fit| finding.note(design::fit(rules, fit)));
        }
        let mut sections =
            vec![finding, tables::starts(all), tables::differences(all), design::comparison(all)];
        for rules in all {
            sections.extend([
                tables::strengths(rules),
                design::games(rules),
                design::piece_values(rules),
                design::usage(rules),
                design::forced_win(rules),
                tables::temperatures(rules),
                tables::endings(rules),
                tables::special_moves(rules),
                tables::tree(rules),
            ]);
        }
        sections.push(self.method());
        let base = &self.balance.rules[0];
        let games = counted(self.balance.runs().map(|run| run.summary.games).sum(), "game");
        let start = base.strongest().summary.facts.openings.as_deref().unwrap_or_default();
        let start = if base.start_number.is_some() { "several starts" } else { start };
        Document {
            title: format!("Is {} fair?", answer::subject(self.balance)),
            subtitle: format!("{games} from {start}, seed {}", self.balance.seed),
            sections,
        }
    }
}
