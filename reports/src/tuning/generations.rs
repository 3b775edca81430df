//! The generations of a network's training.

use kingrace_tuner::NnueFindings;

use crate::document::{Section, Table};
use crate::phrase::grouped;

pub(super) fn section(training: &NnueFindings) -> Section {
    let mut section = Section::titled("The generations");
    let numbers = ["Games", "Positions", "Best epoch", "Loss before", "Loss after"];
    let mut table = Table::new(&["Generation", "Took over"], numbers);
    for (generation, number) in training.generations.iter().zip(1..) {
        let loss = |loss: Option<f64>| loss.map_or_else(String::new, |loss| format!("{loss:.6}"));
        table.row([
            grouped(number),
            generation
                .promoted
                .map_or("", |promoted| if promoted { "yes" } else { "no" })
                .to_owned(),
            grouped(generation.games),
            grouped(generation.training_positions),
            grouped(generation.best_epoch),
            loss(generation.loss_before),
            loss(generation.loss_after),
        ]);
    }
    section.table(table);
    section.note("The losses are on held-out games, which differ from one generation to the next.");
    if let Some(number) = training.result_generation {
        section.note(format!(
            "The result is the network of generation {number}. Its start is the last winner before it."
        ));
    }
    section
}
