//! What each method has to say of its own work.

use kingrace_tuner::{BatchFindings, Findings, TexelFindings, Trace, TracePoint, Tuned};

use crate::document::{Line, Plot, Section};
use crate::phrase::{counted, grouped};

/// About as many points as a chart has room for.
const CHART_POINTS: usize = 200;

pub(super) fn title(findings: &Findings) -> &'static str {
    match findings {
        Findings::Texel(_) => "Texel tuning",
        Findings::Spsa(_) => "SPSA tuning",
        Findings::Bayes(_) => "Bayesian tuning",
        Findings::Nnue(_) => "Network training",
    }
}

pub(super) fn section(tuned: &Tuned) -> Section {
    let mut section = match &tuned.findings {
        Findings::Texel(fit) => texel(fit),
        Findings::Spsa(walk) => batches("The walk", walk),
        Findings::Bayes(played) => batches("The games", played),
        Findings::Nnue(training) => super::generations::section(training),
    };
    let trace = &tuned.trace;
    if !trace.measures.is_empty() && !trace.points.is_empty() {
        let lines = (trace.measures.iter().enumerate())
            .map(|(at, name)| line(trace, name.replace('_', " "), |point| point.measures[at]));
        section.chart("The loss", plot(trace, lines.collect()));
    }
    if matches!(&tuned.findings, Findings::Texel(fit) if fit.rounds > 1) {
        section.note("Each round has games of its own, so the loss jumps where one begins.");
    }
    forfeit_warning(tuned).into_iter().for_each(|warning| section.note(warning));
    section
}

/// Why a finished tuning has changed nothing, if it has not, and what to try.
pub(super) fn why_unchanged(tuned: &Tuned) -> Option<String> {
    if tuned.out.is_none() || tuned.weights.iter().any(|weight| weight.before != weight.after) {
        return None;
    }
    match &tuned.findings {
        Findings::Texel(fit) if fit.discarded_rounds == fit.rounds => Some(format!(
            "The fit was thrown away, so the result is the start: no pass predicted the held-out \
             games better than the start did. {} can be too few to improve on weights that are good \
             already. Try more games, or --lambda 0.8, whose targets are less noisy.",
            counted(fit.games, "game")
        )),
        Findings::Texel(_) => Some(
            "The fit moved no weight by a whole unit, so the result is the start. Try more games, or \
             other weights with --only."
                .to_owned(),
        ),
        Findings::Spsa(_) => Some(
            "The games moved no value far enough to change it, so the result is the start. See that \
             games are being decided, and try more --pairs or a larger --r-end."
                .to_owned(),
        ),
        Findings::Bayes(_) => Some("The games show no better values than those of the start.".to_owned()),
        Findings::Nnue(_) => None,
    }
}

fn texel(fit: &TexelFindings) -> Section {
    let mut section = Section::titled("The fit");
    let passes = format!("of {} planned, in {}", fit.planned_rounds, counted(fit.passes, "pass"));
    section.figure("Rounds", grouped(fit.rounds), passes);
    let (Some(k), Some(before), Some(after)) = (fit.k, fit.loss_before, fit.loss_after) else {
        return section;
    };
    if fit.discarded_rounds > 0 {
        let why = "whose fit did no better on the held-out games";
        section.figure("Rounds thrown away", grouped(fit.discarded_rounds), why);
    }
    let skipped = format!("and {} left out", grouped(fit.skipped_games));
    section.figure("Games", grouped(fit.games), skipped);
    let held_out = format!("and {} held out", grouped(fit.validation_positions));
    section.figure("Quiet positions", grouped(fit.training_positions), held_out);
    section.figure("K", format!("{k:.3}"), "in the last round");
    let start = format!("the start has {before:.6} on the same games");
    section.figure("Validation loss", format!("{after:.6}"), start);
    section
}

fn batches(heading: &str, walk: &BatchFindings) -> Section {
    let mut section = Section::titled(heading);
    let mut detail = match walk.planned_pairs {
        0 => "played".to_owned(),
        planned => format!("of {} planned", grouped(planned)),
    };
    if walk.reused_pairs > 0 {
        detail += &format!(", {} of them reused", grouped(walk.reused_pairs));
    }
    section.figure("Pairs", grouped(walk.pairs), detail);
    section.figure("Batch", grouped(walk.batch), "pairs between the same two settings");
    section
}

pub(super) fn forfeit_warning(tuned: &Tuned) -> Option<String> {
    let (Findings::Spsa(BatchFindings { forfeits: forfeits @ 1.., .. })
    | Findings::Bayes(BatchFindings { forfeits: forfeits @ 1.., .. })) = tuned.findings
    else {
        return None;
    };
    Some(format!(
        "{} of the tuning ended in a crash, a hang, an illegal move or a loss on time, and steered \
         it like any loss; --log shows what the engine said",
        counted(forfeits, "game")
    ))
}

/// One number of the trace, at evenly spaced points that include the first and the last.
pub(super) fn line(trace: &Trace, name: String, value: impl Fn(&TracePoint) -> f64) -> Line {
    let stride = trace.points.len().div_ceil(CHART_POINTS).max(1);
    let points = trace.points.iter().step_by(stride).chain(trace.points.last());
    Line { name, points: points.map(|point| (point.step as f64, value(point))).collect() }
}

pub(super) fn plot(trace: &Trace, lines: Vec<Line>) -> Plot {
    Plot::Lines { axis: trace.axis.clone(), lines, levels: Vec::new() }
}
