//! The sections on what was played, and how the figures were made.

use kingrace_rules::Game;
use kingrace_studies::balance::{Balance, Fit, RuleSet};

use super::{design, names};
use crate::document::Section;
use crate::phrase::{Worded, counted, listed};

pub(super) fn played(all: &[RuleSet]) -> Section {
    let (base, mut section) = (&all[0], Section::titled("What was played"));
    let mut switches = Vec::from_iter(all.iter().flat_map(|rules| names::switches(rules.variant)));
    switches.sort_by(|a, b| a.setting.cmp(&b.setting));
    switches.dedup_by(|a, b| a.setting == b.setting);
    for switch in switches {
        section.paragraph(format!("With {}, {}.", switch.setting, switch.meaning));
    }
    let players = Vec::from_iter(base.players.iter().map(|run| run.player.clone()));
    section.paragraph(match &players[..] {
        [only] => format!("The player is {only}, against itself."),
        _ => format!("The players, from the weakest up, are {}.", listed(&players)),
    });

    let of_base = all.iter().filter(|rules| rules.variant == base.variant);
    let starts =
        Vec::from_iter(of_base.filter_map(|it| Some((it.start_number, it.start.as_ref()?))));
    let name =
        |number: Option<usize>| number.map_or("The start".to_owned(), |it| format!("Start {it}"));
    let board = |&(number, fen): &(_, &String)| {
        Some((name(number), Game::from_fen(base.variant, fen).ok()?))
    };
    section.boards(starts.iter().filter_map(board).collect());
    for (number, fen) in starts {
        section.note(format!("{} is {fen}", name(number)));
    }
    for rules in all.iter().filter(|rules| rules.start_number.is_none_or(|it| it == 1)) {
        rules.fit.iter().for_each(|it| section.note(fit(rules, it)));
    }
    if all.iter().any(|it| it.variant != base.variant && it.fit.as_ref().is_some_and(Fit::is_used))
    {
        section.note(
            "Each variant has an evaluation of its own. A change between two may come from those \
             as well as from the rules, and its interval covers only the luck of the games. Another \
             --seed makes other fits.",
        );
    }
    section
}

/// What was fitted for a variant, and what the engine played with.
fn fit(rules: &RuleSet, fit: &Fit) -> String {
    let (variant, games) = (rules.variant, counted(fit.games, "game"));
    let derived = "the evaluation that is derived from the rules";
    let Some(fitted) = &fit.result else {
        return format!(
            "Under {variant}, self-play gave too few openings or quiet positions to fit to, so the \
             engine played with {derived}."
        );
    };
    let test = match fitted.score {
        Some(score) => {
            let (score, pairs) = (Worded::share(score).in_full(), counted(fitted.pairs, "pair"));
            format!("It scored {score} in {pairs} against {derived}")
        }
        None => format!("No game told it from {derived}"),
    };
    format!(
        "Under {variant}, the engine's evaluation was first fitted to {games} of self-play, and is \
         in {}. {test}, so the engine played {} it.",
        fitted.weights_file.display(),
        if fit.is_used() { "with" } else { "without" }
    )
}

pub(super) fn method(balance: &Balance) -> Section {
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
    let facts = balance.runs().map(|run| &run.summary.facts);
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
