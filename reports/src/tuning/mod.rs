//! The report on a tuning: its verdict, the method's figures, the gate, and the weights.

mod curves;
mod generations;
mod method;
mod player;
mod weights;

use kingrace_arena::count::{Accumulator, RunFacts};
use kingrace_arena::stats::Verdict;
use kingrace_studies::FORMAT_VERSION;
use kingrace_studies::summary::{Summary, Test};
use kingrace_tuner::{Status, Tuned};
use serde::{Serialize, Serializer};

use crate::document::{Document, Report, Section, Tone};
use crate::phrase::counted;
use crate::summary;
use crate::summary::pairing::lead_of;

const NO_DIFFERENCE: &str = "there is no difference from the start";

/// A tuning as far as it has come. `Serialize` gives the JSON.
#[derive(Debug)]
pub struct TuningReport<'a> {
    tuned: &'a Tuned,
    gate: Option<Summary>,
}

impl<'a> TuningReport<'a> {
    /// `gate_games` sums up the games that the gate has played, if any.
    pub fn new(tuned: &'a Tuned, gate_games: Option<Summary>) -> Self {
        let gate = tuned.gate.as_ref().map(|gate| {
            let facts = RunFacts { sprt: Some(gate.sprt), ..RunFacts::default() };
            let without_games = || Summary::of_games(Accumulator::new(facts).finish());
            let mut summary = gate_games.unwrap_or_else(without_games);
            summary.facts.games_file.clone_from(&gate.games_file);
            summary.test.iter_mut().for_each(|test| test.state.verdict = gate.verdict);
            summary
        });
        Self { tuned, gate }
    }

    /// What the user should hear, whichever form of the report is read.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        weights::bound_warning(self.tuned).into_iter().chain(method::forfeit_warning(self.tuned))
    }

    /// Who has forfeited too many of the gate's games, how, and where first.
    pub fn too_many_forfeits(&self) -> Option<String> {
        summary::too_many_forfeits(self.gate.as_ref()?)
    }

    fn finding(&self) -> String {
        let stage = match self.tuned {
            Tuned { against_default: Some(_), .. } => "in the match against plain `engine`",
            Tuned { out: None, gate: None, .. } => "before the gate",
            _ => "in the gate",
        };
        let stopped = |how| format!("{how} {stage}. The same command continues the tuning.");
        match (self.tuned.status, &self.tuned.gate) {
            (Status::Paused, _) => stopped("Paused"),
            (Status::Interrupted, _) => stopped("Interrupted"),
            (_, None) => "Finished. The result has not been tested against the start.".to_owned(),
            (_, Some(gate)) => match gate.verdict {
                Verdict::Pass if gate.identical => format!("Passed: {NO_DIFFERENCE}."),
                _ if gate.identical => format!("Failed: {NO_DIFFERENCE}."),
                _ if gate.too_many_forfeits => {
                    let alarm = self.too_many_forfeits().unwrap_or_default();
                    format!("Too many forfeits for a verdict: {alarm}")
                }
                Verdict::Pass => format!("Passed: the result is {}.", gate.finding()),
                Verdict::Fail => {
                    let loss = gate.score.filter(|_| gate.shows_a_loss()).and_then(lead_of);
                    let size = loss.map(|(_, size)| format!(", by {size}")).unwrap_or_default();
                    format!("Failed: the result is {}{size}.", gate.finding())
                }
                Verdict::Undecided => format!(
                    "Undecided after {}{}. With a larger --gate-pairs the test goes on, as far as \
                     the openings last.",
                    counted(gate.pairs, "pair"),
                    match gate.score.and_then(lead_of) {
                        Some((true, _)) =>
                            ": the result is ahead, but the test asks for more evidence",
                        Some((false, _)) =>
                            ": the result is weaker, though maybe within the bounds",
                        None => "",
                    }
                ),
            },
        }
    }

    fn notes(&self) -> Section {
        let tuned = self.tuned;
        let mut section = Section::default();
        if !tuned.repeatable {
            section.note("A clock limited the games, so the tuning does not repeat exactly.");
        }
        if let Some(file) = tuned.gate.as_ref().and_then(|gate| gate.games_file.as_ref()) {
            section.note("The gate's intervals are 95%, and approximate after a sequential stop.");
            section.note(format!("The gate's games are in {}", file.display()));
        }
        section.note(format!("The trace is in {}", tuned.trace_file.display()));
        if let Some(out) = &tuned.out {
            section.note(format!("The result is in {}", out.display()));
        }
        section
    }
}

impl Report for TuningReport<'_> {
    fn document(&self) -> Document {
        let tuned = self.tuned;
        let mut finding = Section::default();
        let verdict =
            tuned.gate.as_ref().filter(|_| tuned.status == Status::Finished).map(|it| it.verdict);
        finding.verdict(verdict.map_or(Tone::Open, summary::sprt::tone), self.finding());
        let paragraphs = method::why_unchanged(tuned).into_iter().chain(player::sentences(tuned));
        paragraphs.for_each(|text| finding.paragraph(text));
        let mut sections = vec![finding];
        if let Some(gate) = self.gate.as_ref().filter(|gate| gate.games > 0) {
            sections.extend(summary::gate_sections(gate));
        }
        sections.push(method::section(tuned));
        if tuned.weights.iter().any(|weight| weight.curve.is_some()) {
            sections.insert(1, curves::section(tuned));
            sections.push(weights::paths(tuned));
        } else if !tuned.weights.is_empty() {
            sections.extend([weights::section(tuned), weights::paths(tuned)]);
        }
        sections.push(self.notes());
        let (game, openings) = (tuned.variant.full_title(), &tuned.openings);
        Document {
            title: method::title(&tuned.findings).to_owned(),
            subtitle: format!("{game} from {openings}, seed {}", tuned.seed),
            sections,
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    format_version: u32,
    #[serde(flatten)]
    tuned: &'a Tuned,
    /// Where a match has it, so that one script can read the verdict of either.
    sprt: Option<&'a Test>,
    gate: Option<&'a Summary>,
    against_default: Option<serde_json::Value>,
}

impl Serialize for TuningReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let gate = self.gate.as_ref();
        let sprt = gate.and_then(|gate| gate.test.as_ref());
        let against_default = self.tuned.against_default.as_ref().map(player::json);
        Json { format_version: FORMAT_VERSION, tuned: self.tuned, sprt, gate, against_default }
            .serialize(serializer)
    }
}
