//! The report on a watched tuning.

use std::time::SystemTime;

use kingrace_arena::RunEnd;
use kingrace_studies::watch::{Item, Phase};
use kingrace_tuner::Snapshot;

use crate::document::{Document, Report, Section};
use crate::{TuningReport, summary};

pub(super) fn document(item: &Item<'_>, snapshot: &Snapshot, now: SystemTime) -> Document {
    let mut document = TuningReport::new(&snapshot.tuned, None).document();
    let mut finding = Section::default();
    finding.lead(self::finding(item, snapshot, now));
    // At its limit a gate may fail where a match is undecided, so there the output speaks for it.
    let gate = item.gate().map(|gate| (summary::gate_sections(&gate.summary), gate.run.end()));
    let gate = gate.into_iter().flat_map(|([strength, test, forfeits], end)| {
        let is_at_limit = end == Some(RunEnd::Complete);
        [Some(strength), (!is_at_limit).then_some(test), Some(forfeits)].into_iter().flatten()
    });
    document.sections.splice(..1, [finding].into_iter().chain(gate));
    let Snapshot { method, variant, tuned, .. } = snapshot;
    if method != tuned.findings.method() {
        document.title = format!("Tuning by {method}");
    }
    document.subtitle = format!("{}, for {variant}, seed {}", item.name, tuned.seed);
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
