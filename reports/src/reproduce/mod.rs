//! Every published figure beside ours, and the same figures for Drawless, in words.

mod colour;
mod endings;
mod ladder;
mod lengths;

#[cfg(test)]
mod tests;

use kingrace_engine::{Bot, Level};
use kingrace_openings::DEFAULT_PLIES;
use kingrace_studies::reproduce::published::{COLOUR_LEVEL, Comparison};
use kingrace_studies::reproduce::{Findings, Question, Reproduction};

use crate::document::{Document, Report, Section, Tone};
use crate::phrase::{Worded, counted};
use crate::summary;

impl Report for Reproduction {
    fn document(&self) -> Document {
        let mut sections = vec![overview(self)];
        for findings in &self.variants {
            sections.extend([
                colour::from_the_start(findings),
                ladder::section(findings),
                colour::by_level(findings),
                colour::by_openings(findings),
                lengths::section(findings),
                endings::section(findings),
                endings::special_moves(findings),
                ladder::tournament(findings),
            ]);
        }
        let mut method = Section::titled("How this was made");
        method.command(&self.command);
        method.note(format!(
            "Openings are {DEFAULT_PLIES} random plies from the start, unless a table names others."
        ));
        method.note("Intervals are 95%. Unfinished games are counted, and left out of scores.");
        method.note(
            "A figure is consistent with a published one if the interval of their difference \
             holds 0; a wide interval proves little. The published games are taken as independent.",
        );
        sections.push(method);
        let title = "The published figures, regenerated".to_owned();
        let subtitle = format!("{}, seed {}", counted(self.games(), "game"), self.seed);
        Document { title, subtitle, sections }
    }
}

/// The chart of the ladder beside the published points, as an SVG file.
pub fn ladder_svg(figures: &Reproduction) -> String {
    figures.published_variant().map(|findings| ladder::plot(findings).svg()).unwrap_or_default()
}

fn overview(figures: &Reproduction) -> Section {
    let mut section = Section::default();
    let compared = figures.rung_comparisons().count();
    let consistent = figures.rung_comparisons().filter(Comparison::is_consistent).count();
    let verdict = if consistent == compared { "consistent" } else { "inconsistent" };
    section.verdict(
        tone(consistent == compared),
        format!(
            "The ladder is {verdict}: {consistent} of the {compared} published results cannot be told from \
         ours, which were fitted to them."
        ),
    );
    let published = figures.published_variant();
    if let Some(colour) = published.and_then(Findings::colour_comparison) {
        section.verdict(tone(colour.is_consistent()), format!(
            "Colour is {}: level {} from the real start differs by {} percentage points from the \
             published {}, which came from 200 openings that are not published.",
            colour.verdict(),
            COLOUR_LEVEL.number(),
            Worded::points(colour.difference).in_full(),
            Worded::share(colour.published).value,
        ));
    }
    if let Some((tone, text)) = published.and_then(lengths::verdict) {
        section.verdict(tone, text);
    }
    section.paragraph(
        "A Racing Kings web game publishes figures for its five levels, but not its engine. \
         So our ladder is calibrated: the levels were set to match it. Colour and length were \
         never tuned for. They are predictions, and stand here as they came out. For Drawless \
         nothing has been published.",
    );
    for findings in &figures.variants {
        let title = findings.variant.title();
        let white =
            findings.answer(Question::Start(COLOUR_LEVEL)).and_then(|it| it.summary.white());
        if let Some(Worded { value, interval }) = white.map(Worded::share) {
            let detail =
                format!("{interval}, at level {} from the real start", COLOUR_LEVEL.number());
            section.figure(&format!("White in {title}"), value, detail);
        }
        if let Some(lengths) = &findings.between_levels.lengths {
            let Worded { value, interval } =
                summary::lengths::worded(lengths, lengths.quartiles[1], 1.0);
            let detail = format!("{interval}, between levels");
            section.figure(&format!("Median game of {title}"), format!("{value} plies"), detail);
        }
    }
    section
}

fn tone(is_consistent: bool) -> Tone {
    if is_consistent { Tone::Good } else { Tone::Bad }
}

fn section_on(findings: &Findings, subject: &str) -> Section {
    Section::titled(format!("{}: {subject}", findings.variant.title()))
}

/// `Runner`, for a level; other players keep their names.
fn title(bot: Bot) -> String {
    let mut name = bot.name().to_owned();
    if matches!(bot, Bot::Level(_)) {
        name[..1].make_ascii_uppercase();
    }
    name
}

/// `3 Runner`
fn numbered(level: Level) -> String {
    format!("{} {}", level.number(), title(Bot::Level(level)))
}
