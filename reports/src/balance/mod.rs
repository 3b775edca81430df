//! The report on a study of balance: the answers, and then each subject for all rule sets at once.

mod answer;
mod design;
mod firmer;
mod layout;
mod names;
mod openings;
mod scores;
mod setting;

use kingrace_studies::FORMAT_VERSION;
use kingrace_studies::balance::{Balance, Plan};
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
    #[serde(skip)]
    is_quick: bool,
    /// The command for a firmer answer.
    #[serde(skip)]
    firmer: Option<String>,
}

impl<'a> BalanceReport<'a> {
    /// Finds the answer.
    pub fn new(balance: &'a Balance) -> Self {
        let answer = answer::sentences(balance);
        Self { format_version: FORMAT_VERSION, answer, balance, is_quick: false, firmer: None }
    }

    /// Adds whether the study was quick, and the command for a firmer answer. That ends in the
    /// `flags`, which are those that are no part of a plan, such as `--out-dir`.
    #[must_use]
    pub fn with_plan(self, plan: &Plan, flags: &[String]) -> Self {
        Self {
            is_quick: plan.quick,
            firmer: Some(firmer::command(plan, self.balance, flags)),
            ..self
        }
    }

    fn finding(&self) -> Section {
        let mut section = Section::default();
        section.answers(answer::headline(self.balance));
        scores::add_chart(&self.balance.rules, &mut section);
        let limit = match self.is_quick {
            true => "This was a quick study.",
            false => "These are the games of computer players, and perfect play may differ.",
        };
        let offer = if self.firmer.is_some() { " For a firmer answer, run:" } else { "" };
        section.paragraph(format!("{limit}{offer}"));
        self.firmer.iter().for_each(|command| section.command(command));
        section
    }
}

impl Report for BalanceReport<'_> {
    fn document(&self) -> Document {
        let (all, base) = (&self.balance.rules, &self.balance.rules[0]);
        let sections = vec![
            self.finding(),
            setting::played(all),
            scores::by_player(all),
            scores::changes(all),
            openings::first_moves(all),
            design::games(all),
            design::piece_values(all),
            design::usage(all),
            openings::forced_wins(all),
            setting::method(self.balance),
        ];
        let game = base.variant.full_title();
        let title = match (base.start_number, &base.start) {
            (Some(_), _) => format!("Are these starts of {game} fair?"),
            (None, Some(_)) => format!("Is this position of {game} fair?"),
            (None, None) => format!("Is {game} fair?"),
        };
        let games = counted(self.balance.runs().map(|run| run.summary.games).sum(), "game");
        let study = if self.is_quick { "A quick study" } else { "A study" };
        Document {
            title,
            subtitle: format!("{study} of {games}, seed {}", self.balance.seed),
            sections,
        }
    }
}
