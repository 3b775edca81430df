//! The report on a watched tuning.

use std::time::SystemTime;

use kingrace_arena::RunEnd;
use kingrace_studies::watch::{Item, Phase};
use kingrace_tuner::{Findings, Snapshot};

use crate::document::{Document, Report, Section};
use crate::{TuningReport, summary};

pub(super) fn document(item: &Item<'_>, snapshot: &Snapshot, now: SystemTime) -> Document {
    let (mut tuned, mut finding) = (snapshot.tuned.clone(), Section::default());
    finding.lead(self::finding(item, snapshot, now));
    if matches!(tuned.findings, Findings::Bayes(_)) {
        let result = tuned.out.take().map(|out| format!(" The result is in {}.", out.display()));
        finding.paragraph(format!(
            "The values below are the model's guess at its latest fit.{} The tuning's command \
             reports the final values, with their intervals.",
            result.unwrap_or_default()
        ));
    }
    let mut document = TuningReport::new(&tuned, None).document();
    // At its limit a gate may fail where a match is undecided, so there the output speaks for it.
    let gate = item.gate().map(|gate| (summary::gate_sections(&gate.summary), gate.run.end()));
    let gate = gate.into_iter().flat_map(|([strength, test, forfeits], end)| {
        let is_at_limit = end == Some(RunEnd::Complete);
        [Some(strength), (!is_at_limit).then_some(test), Some(forfeits)].into_iter().flatten()
    });
    document.sections.splice(..1, [finding].into_iter().chain(gate));
    document.subtitle = format!("{}, for {}, seed {}", item.name, snapshot.variant, tuned.seed);
    document
}

/// The verdict is only ever the one that the tuning wrote into its output.
pub(super) fn finding(item: &Item<'_>, snapshot: &Snapshot, now: SystemTime) -> String {
    let weights = &snapshot.tuned.weights;
    let moved = weights.iter().filter(|it| it.before != it.after).count();
    match (item.phase(now), &snapshot.verdict) {
        (Phase::Finished, Some(verdict)) => format!("Verdict: {verdict}"),
        (Phase::Finished, None) => "The result is written.".to_owned(),
        _ if snapshot.tuned.out.is_some() => "The result is being tested.".to_owned(),
        _ if weights.is_empty() => "There is no result yet.".to_owned(),
        _ => format!("{moved} of {} weights have moved, and none is tested yet.", weights.len()),
    }
}
