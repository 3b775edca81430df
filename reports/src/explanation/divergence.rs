//! The first position in which two engines chose differently.

use kingrace_arena::count::RunFacts;
use kingrace_studies::explain::{Difference, Explanation};

use crate::document::Section;
use crate::phrase::{counted, grouped};

pub(super) fn section(explanation: &Explanation, facts: &RunFacts) -> Section {
    let mut section = Section::titled("Where they first differ");
    let Some(found) = &explanation.divergence else {
        if facts.clock_limited && !facts.revisions.is_empty() {
            section.note(
                "On a clock, even one engine's games differ. To see whether a patch changes any \
                 move, test it with --tc inf --each nodes=10000 --pairs 20 --explain.",
            );
        }
        return section;
    };
    let pairs = counted(found.pairs, "pair");
    let Some(Difference { game, choices: [first, second] }) = &found.first else {
        let positions = counted(found.agreed_positions, "position");
        section.paragraph(format!("Both chose the same move in all {positions} of {pairs}."));
        return section;
    };
    section.paragraph(format!(
        "Their moves differ in {} of {pairs}. The first time is {} into games {} and {}, where {} \
         plays {} and {} plays {}, in {}",
        grouped(found.differing_pairs),
        match game.moves().len() {
            1 => "1 ply".to_owned(),
            plies => format!("{plies} plies"),
        },
        first.game,
        second.game,
        first.player,
        first.chosen,
        second.player,
        second.chosen,
        game.fen(),
    ));
    section.boards(vec![("The position".to_owned(), game.clone())]);
    if facts.identities.values().any(|player| !player.is_outside()) {
        section.note("For `engine`, give `kingrace uci` its weights, network and hash size first.");
    }
    let is_shared = first.uci == second.uci;
    for choice in [first, second].into_iter().take(if is_shared { 1 } else { 2 }) {
        let whom = if is_shared { "either" } else { &choice.player };
        section
            .paragraph(format!("To replay it, send these to {whom}, and wait for each bestmove:"));
        section.listing(choice.uci.clone());
    }
    section
}
