//! The sections on each player's games: White's score, its change, and how the games went.

use kingrace_arena::stats::Estimate;
use kingrace_studies::balance::{RuleSet, SelfPlay};

use super::layout::{about, side_by_side};
use super::{answer, names};
use crate::document::{IntervalRow, Plot, Section};
use crate::phrase::{Worded, grouped, in_full, share_in_full};
use crate::summary::{endings::special_move_cells, lengths};

/// More rule sets than this would crowd the row that a chart gives each player.
const CHARTED_TOGETHER: usize = 3;

/// Compares the rule sets for the player that gave the answer, or the players of a lone rule set.
pub(super) fn add_chart(all: &[RuleSet], section: &mut Section) {
    let (base, answering) = (&all[0], all[0].telling_side());
    let row = |label, run: &SelfPlay| IntervalRow::percent(label, run.summary.white());
    let (caption, rows) = if all.len() == 1 {
        let rows = base.players.iter().map(|run| row(short_name(run, base), run));
        ("White's score with each player".to_owned(), rows.collect())
    } else {
        let own = |rules: &RuleSet| {
            let run = rules.players.iter().find(|run| run.player == answering.player)?;
            Some(row(names::rule_set(rules, all), run))
        };
        let caption = format!("White's score with {}", names::player(answering, base));
        (caption, all.iter().filter_map(own).collect())
    };
    section.chart(caption, Plot::intervals("In %, with its 95% interval", rows, 50.0));
}

/// A player's name in a row of its own.
fn short_name(run: &SelfPlay, rules: &RuleSet) -> String {
    let name = names::player(run, rules);
    if name == run.player { name } else { name.replace("the engine at", "engine,") }
}

/// Each player's name, with its place among them.
fn players(all: &[RuleSet]) -> impl Iterator<Item = (String, usize)> {
    all[0].players.iter().map(|run| short_name(run, &all[0])).zip(0..)
}

/// A chart of one figure in percent, with a series for each of the `shown` rule sets.
fn by_player_plot(
    (all, shown): (&[RuleSet], &[RuleSet]),
    (axis, reference): (&str, f64),
    figure: fn(&SelfPlay) -> Option<Estimate>,
) -> Option<Plot> {
    let row = |(name, at): (String, usize)| {
        IntervalRow::percent(name, shown.iter().map_while(|rules| figure(&rules.players[at])))
    };
    (all.len() > 1 && shown.len() <= CHARTED_TOGETHER).then(|| Plot::Intervals {
        axis: axis.to_owned(),
        series: shown.iter().map(|rules| names::rule_set(rules, all)).collect(),
        rows: players(all).map(row).collect(),
        reference,
    })
}

pub(super) fn by_player(all: &[RuleSet]) -> Section {
    let mut section = Section::titled("White's score with each player");
    section.paragraph("Each player plays itself, and the weakest comes first.");
    side_by_side(
        &mut section,
        (all, all),
        ["Player", "White's score"],
        players(all),
        |rules, &at| share_in_full(rules.players[at].summary.white()),
    );
    let axis = ("In %, with its 95% interval", 50.0);
    if let Some(plot) = by_player_plot((all, all), axis, |run| run.summary.white()) {
        section.chart("White's score", plot);
    }
    for rules in all {
        for run in rules.players.iter().filter(|run| run.summary.has_few_distinct_games()) {
            let fact = format!("Most games of {} are repeats", names::player(run, rules));
            section.note(about(
                rules,
                all,
                &format!("{fact}, so its figure is that of a few lines."),
            ));
        }
    }
    for rules in all {
        section.fold(games(rules, all));
        section.fold(temperatures(rules, all));
    }
    section
}

pub(super) fn changes(all: &[RuleSet]) -> Section {
    let mut section = Section::titled("Change in White's score");
    if all.len() == 1 {
        return section;
    }
    if answer::are_summed_up(all) {
        section.answers(answer::changes(all));
    }
    section.paragraph(format!(
        "Changes are in percentage points, against the first of those compared: {}.",
        names::rule_set(&all[0], all)
    ));
    side_by_side(&mut section, (all, &all[1..]), ["Player", ""], players(all), |rules, &at| {
        in_full(rules.players[at].difference, Worded::points)
    });
    let axis = ("In percentage points", 0.0);
    if let Some(plot) = by_player_plot((all, &all[1..]), axis, |run| run.difference) {
        section.chart("The change, with its 95% interval", plot);
    }
    section.note(
        "Games of the same number share their randomness, so a change is taken game by game. It can \
         be clear even where the intervals of the two scores overlap.",
    );
    if all.len() > 2 {
        section.note(
            "Each is compared with the first by itself, so among many, one may differ by chance.",
        );
    }
    section
}

fn games(rules: &RuleSet, all: &[RuleSet]) -> Section {
    let mut section = Section::titled(about(rules, all, "Draws, lengths and endings"));
    let table = section.table(&["Player"], &["Draws", "Median plies", "Games", "Distinct"]);
    for run @ SelfPlay { summary, .. } in &rules.players {
        let median = summary.lengths.as_ref().map(|it| lengths::worded(it, it.quartiles[1], 1.0));
        let draws = summary.colour.as_ref().map_or(0, |colour| colour.results[1]);
        let draws = share_in_full(summary.share_of(draws));
        let median = median.map(|median| median.in_full()).unwrap_or_default();
        let distinct = summary.distinct_games.map(grouped).unwrap_or_default();
        table.row(&[&short_name(run, rules), &draws, &median, &grouped(summary.games), &distinct]);
    }

    let words = rules.terminations();
    let table = section.table(&["Endings of"], &Vec::from_iter(words.iter().copied()));
    for run in &rules.players {
        let count = |word| run.summary.endings.terminations.get(word).copied().unwrap_or(0);
        let shares =
            words.iter().map(|word| share_in_full(run.summary.share_of(count(word))).into());
        table.row(&[&short_name(run, rules)]).extend(shares);
    }

    let columns = [
        "Cut off",
        "Games with an Escort",
        "Escorts among moves",
        "Games with a Decoy",
        "Decoys among moves",
    ];
    let table = section.table(&["Player"], &columns);
    for (run, special) in rules.players.iter().filter_map(|run| Some((run, run.special_moves?))) {
        table.row(&[&short_name(run, rules)]).extend(special_move_cells(&run.summary, special));
    }
    section
}

fn temperatures(rules: &RuleSet, all: &[RuleSet]) -> Section {
    let mut section = Section::titled(about(rules, all, "At half and twice the temperature"));
    answer::temperatures(rules).into_iter().for_each(|finding| section.paragraph(finding));
    let table =
        section.table(&["Setting"], &["White's score", "Change in percentage points", "Games"]);
    for run in &rules.temperatures {
        let change = in_full(run.difference, Worded::points);
        let score = share_in_full(run.summary.white());
        table.row(&[&run.player, &score, &change, &grouped(run.summary.games)]);
    }
    section
}
