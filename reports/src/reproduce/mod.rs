//! Every published figure, played again and set beside ours, and the same figures for Drawless.

mod colour;
mod endings;
mod json;
mod ladder;
mod lengths;
mod plan;
mod play;
mod published;
mod special_moves;

#[cfg(test)]
mod tests;

use std::fmt;

use kingrace_arena::stats::Estimate;
use kingrace_engine::{Bot, Level, Variant};
use kingrace_openings::DEFAULT_PLIES;

pub use plan::Plan;

use crate::Summary;
use crate::document::{Document, Section};
use crate::phrase::{Worded, counted};
use plan::Question;
use published::{COLOUR_LEVEL, Comparison, LADDER, Rung};
use special_moves::SpecialMoves;

/// The results of a [`Plan`]. `Display` gives the text, and `Serialize` the JSON.
#[derive(Debug)]
pub struct Reproduction {
    command: String,
    seed: u64,
    variants: Vec<Findings>,
}

/// All that was measured in one game.
#[derive(Debug)]
struct Findings {
    variant: Variant,
    answers: Vec<Answer>,
    /// The ladder's games between two levels, taken together.
    between_levels: Summary,
    /// Those games and the round robin's, which together rate the levels.
    rated: Summary,
}

/// The result of one run.
#[derive(Debug)]
struct Answer {
    question: Question,
    /// The openings, in words.
    openings: String,
    summary: Summary,
    special_moves: Option<SpecialMoves>,
}

impl Reproduction {
    /// Whether no figure of the ladder differs from the published one by more than chance allows.
    pub fn is_ladder_consistent(&self) -> bool {
        self.rung_comparisons().all(|comparison| comparison.is_consistent())
    }

    /// The report as GitHub-flavoured Markdown.
    pub fn markdown(&self) -> String {
        self.document().markdown()
    }

    /// The report, with charts, as one page that loads nothing.
    pub fn html(&self) -> String {
        self.document().html()
    }

    /// The chart of the ladder beside the published points, as an SVG file.
    pub fn ladder_svg(&self) -> String {
        self.published_variant().map(|findings| ladder::chart(findings).svg()).unwrap_or_default()
    }

    fn published_variant(&self) -> Option<&Findings> {
        self.variants.iter().find(|findings| findings.variant == published::VARIANT)
    }

    fn rung_comparisons(&self) -> impl Iterator<Item = Comparison> {
        let answers = self
            .variants
            .iter()
            .flat_map(|findings| findings.rungs().map(|(_, answer)| findings.comparison(answer)));
        answers.flatten()
    }

    fn games(&self) -> u64 {
        let answers = self.variants.iter().flat_map(|findings| &findings.answers);
        answers.map(|answer| answer.summary.games).sum()
    }

    fn document(&self) -> Document {
        let mut sections = vec![self.overview()];
        for findings in &self.variants {
            sections.extend([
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

    fn overview(&self) -> Section {
        let mut section = Section::default();
        let compared = self.rung_comparisons().count();
        let consistent = self.rung_comparisons().filter(Comparison::is_consistent).count();
        section.lead(format!(
            "{consistent} of the {compared} published ladder results are consistent with ours."
        ));
        section.paragraph(
            "A Racing Kings web game publishes figures for its five levels, but not its engine. \
             So our ladder is calibrated: the levels were set to match it. Colour and length were \
             never tuned for. They are predictions, and stand here as they came out. For Drawless \
             nothing has been published.",
        );
        for findings in &self.variants {
            let title = findings.variant.title();
            let colour = findings.answer(Question::Colour(COLOUR_LEVEL));
            if let Some(Worded { value, interval }) =
                colour.and_then(Answer::white).map(Worded::share)
            {
                let detail = format!(
                    "{interval}, at level {} after {DEFAULT_PLIES} random plies",
                    COLOUR_LEVEL.number()
                );
                section.figure(format!("White in {title}"), value, detail);
            }
            if let Some(lengths) = &findings.between_levels.lengths {
                let Worded { value, interval } = lengths.worded(lengths.quartiles[1], 1.0);
                let detail = format!("{interval}, between levels");
                section.figure(format!("Median game of {title}"), format!("{value} plies"), detail);
            }
        }
        section
    }
}

impl fmt::Display for Reproduction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.document().text())
    }
}

impl Findings {
    fn section(&self, subject: &str) -> Section {
        Section::titled(format!("{}: {subject}", self.variant.title()))
    }

    fn answer(&self, question: Question) -> Option<&Answer> {
        self.answers.iter().find(|answer| answer.question == question)
    }

    fn rungs(&self) -> impl Iterator<Item = (&'static Rung, &Answer)> {
        let answered = |(place, rung)| Some((rung, self.answer(Question::Rung(place))?));
        LADDER.iter().enumerate().filter_map(answered)
    }

    /// Each level's games against itself.
    fn levels(&self) -> impl Iterator<Item = (Level, &Answer)> {
        Level::ALL.iter().filter_map(|&level| Some((level, self.answer(Question::Colour(level))?)))
    }

    /// The published level's games from each kind of opening: by their plies, then the book.
    fn openings(&self) -> Vec<(Option<u32>, &Answer)> {
        let kind = |answer: &Answer| match answer.question {
            Question::Colour(COLOUR_LEVEL) => Some(Some(DEFAULT_PLIES)),
            Question::OpeningPlies(plies) => Some(Some(plies)),
            Question::Balanced => Some(None),
            _ => None,
        };
        let mut kinds: Vec<_> =
            self.answers.iter().filter_map(|answer| Some((kind(answer)?, answer))).collect();
        kinds.sort_by_key(|&(plies, _)| plies.unwrap_or(u32::MAX));
        kinds
    }

    /// White's mean score over the even numbers of random plies, over the odd ones, and over all.
    /// In the last, each side has the first considered move half of the time.
    fn white_by_parity(&self) -> Option<[Estimate; 3]> {
        let mean = |parity| {
            let runs = self.openings().into_iter();
            let alike = runs.filter(|(plies, _)| plies.is_some_and(|plies| plies % 2 == parity));
            Estimate::mean(&alike.map(|(_, answer)| answer.white()).collect::<Option<Vec<_>>>()?)
        };
        let [even, odd] = [mean(0)?, mean(1)?];
        Some([even, odd, Estimate::mean(&[even, odd])?])
    }

    /// The published figure that `answer` can be set beside, if there is one.
    fn comparison(&self, answer: &Answer) -> Option<Comparison> {
        match answer.question {
            _ if self.variant != published::VARIANT => None,
            Question::Rung(place) => Comparison::with_rung(&LADDER[place], answer.score()?),
            Question::Colour(COLOUR_LEVEL) => Comparison::with_colour(answer.white()?),
            _ => None,
        }
    }
}

impl Answer {
    /// The first player's score.
    fn score(&self) -> Option<Estimate> {
        self.summary.pairings.first()?.score
    }

    /// White's score.
    fn white(&self) -> Option<Estimate> {
        self.summary.colour.as_ref()?.score
    }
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
