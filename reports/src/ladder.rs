//! The report on a ladder of levels.

use kingrace_arena::stats::Estimate;
use kingrace_studies::calibrate::{Calibration, Finding};
use kingrace_studies::ladder::Ladder;

use crate::document::{Document, IntervalRow, Plot, Report, Section, Tone};
use crate::phrase::{Worded, counted, grouped, in_full, listed, percent, share_in_full};

impl Report for Ladder {
    fn document(&self) -> Document {
        let mut finding = Section::default();
        let scores = self.steps.iter().filter_map(|step| step.measured.score());
        let scores = Vec::from_iter(scores.map(|score| percent(score.value)));
        match self.missed() {
            Some(step) => finding.verdict(Tone::Bad, refusal(step, self.steps.len() + 1)),
            None => finding.verdict(
                Tone::Good,
                format!("Found: levels 2 to 5 score {} against the level below.", listed(&scores)),
            ),
        }

        let columns = ["Asked for", "Score", "Elo", "Unfinished games"];
        let table = finding.table(&["Level", "Player"], &columns);
        let (mut levels, mut rows) = (self.levels(), Vec::new());
        if let Some((name, player)) = levels.next() {
            table.row(&[&name, &player, &"", &"", &"", &""]);
        }
        for ((name, player), Calibration { target, measured, .. }) in levels.zip(&self.steps) {
            let (score, elo) = (measured.score(), in_full(measured.score(), Worded::elo_of));
            let unfinished = grouped(measured.unfinished);
            table.row(&[
                &name,
                &player,
                &percent(*target),
                &share_in_full(score),
                &elo,
                &unfinished,
            ]);
            let target = Estimate { value: *target, low: *target, high: *target };
            rows.push(IntervalRow::percent(name, [target].into_iter().chain(score)));
        }
        let axis = "In %, with its 95% interval".to_owned();
        let series = ["Asked for", "Measured"].map(str::to_owned).into();
        let plot = Plot::Intervals { axis, series, rows, reference: 50.0 };
        finding.chart("Score against the level below", plot);

        let (mut method, measured) =
            (Section::titled("How this was made"), &self.steps[0].measured);
        method
            .note("Each level has the shortest sight that is enough, and its noise is calibrated.");
        method.note(format!(
            "Each score is from {} that had no part in the calibration. Intervals are 95%, and a \
             pair with an unfinished game is left out.",
            counted(measured.games / 2, "pair")
        ));
        method.note("The scores are those of these levels against each other, not against people.");
        let openings = measured.facts.openings.as_deref().unwrap_or_default();
        Document {
            title: format!("A ladder for {}", self.variant.full_title()),
            subtitle: format!("From {openings}, seed {}", self.seed),
            sections: vec![finding, method],
        }
    }
}

/// Why no level of this `number` was found.
fn refusal(step: &Calibration, number: usize) -> String {
    let (player, score) = (&step.player, share_in_full(step.measured.score()));
    let is_too_weak = step.measured.score().is_some_and(|score| score.value < step.target);
    let why = match step.finding {
        Finding::Unmeasured => "no pair of games was finished. Raise --max-plies".to_owned(),
        Finding::OutOfReach if is_too_weak => {
            format!("even {player} scores only {score}. Ask for lower scores, or raise --max-sight")
        }
        Finding::OutOfReach => format!(
            "a shorter sight is too weak, and even {player} scores {score}. Ask for other scores"
        ),
        Finding::Missed | Finding::Reached => format!(
            "the score does not follow the noise, and {player} scores {score}. Ask for other \
             scores, or raise --pairs"
        ),
    };
    format!(
        "Not found: the game does not allow a level {number} that scores {} against level {}: {why}.",
        percent(step.target),
        number - 1
    )
}
