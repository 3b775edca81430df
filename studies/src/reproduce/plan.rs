//! What a reproduction plays, and how much of it.

use std::path::Path;

use kingrace_arena::{Format, PlayerSpec, Rules, Run, RunError, games_for_precision};
use kingrace_engine::{Bot, Level};
use kingrace_openings::{DEFAULT_PLIES, Openings};
use kingrace_rules::Variant;

use super::published::{COLOUR_LEVEL, LADDER};

/// The sizes of a reproduction's runs. A size of 0 leaves its run out.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The option that selects this plan, with its space.
    pub option: &'static str,
    /// The pairs of a rung, by its upper level.
    pub ladder_pairs: [u64; 5],
    /// The games of each level against itself from the real start.
    pub start: [Size; 5],
    /// Those from the default openings.
    pub colour: [Size; 5],
    /// The games from each other kind of opening.
    pub openings: Size,
    /// The pairs of each pairing in the round robin of the levels. Few will do: the ratings rest on
    /// neighbouring levels, whose games the ladder adds.
    pub tournament_pairs: u64,
}

/// How many games of self-play.
#[derive(Clone, Copy, Debug)]
pub enum Size {
    Games(u64),
    /// As many as give White's score to within so many percentage points.
    Points(f64),
}

/// Odd and even, on both sides of the default.
const OPENING_PLIES: std::ops::RangeInclusive<u32> = 4..=9;

/// The question that one run answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The rung at this place of the ladder.
    Rung(usize),
    /// White's score at a level, from the real start.
    Start(Level),
    /// White's score at a level, from the default openings.
    Colour(Level),
    /// White's score at the published level, from generated openings of so many plies.
    OpeningPlies(u32),
    /// White's score at the published level, from the balanced book.
    Balanced,
    /// The ratings of the levels.
    Tournament,
}

/// One run of a reproduction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Study {
    pub(super) variant: Variant,
    pub(super) question: Question,
    rounds: u64,
}

impl Plan {
    /// White's score to a quarter of a point at level 3, and 1,000 games for most rungs.
    pub fn full() -> Self {
        Self {
            option: "",
            ladder_pairs: [500, 500, 500, 500, 200],
            start: [1.0, 1.0, 0.5, 2.0, 5.0].map(Size::Points),
            colour: [1.0, 1.0, 0.25, 1.0, 3.0].map(Size::Points),
            openings: Size::Points(1.5),
            tournament_pairs: 20,
        }
    }

    /// The same figures with wide intervals, in a few minutes.
    pub fn quick() -> Self {
        Self {
            option: " --quick",
            ladder_pairs: [200, 200, 200, 50, 12],
            start: [1000, 1000, 1000, 100, 6].map(Size::Games),
            colour: [1000, 1000, 1000, 100, 12].map(Size::Games),
            openings: Size::Games(400),
            tournament_pairs: 3,
        }
    }

    /// The runs, the cheap ones first, so that a mistake shows early.
    pub(super) fn studies(&self) -> Vec<Study> {
        let mut studies = Vec::new();
        for variant in kingrace_engine::RACES {
            let games = |size: Size| match size {
                Size::Games(games) => games,
                Size::Points(points) => games_for_precision(points / 100.0, &Rules::new(variant)),
            };
            let mut add = |question, rounds| studies.push(Study { variant, question, rounds });
            for (place, rung) in LADDER.iter().enumerate() {
                add(Question::Rung(place), self.ladder_pairs[rung.player.number() as usize - 1]);
            }
            for (&level, &size) in Level::ALL.iter().zip(&self.colour) {
                add(Question::Colour(level), games(size));
            }
            for (&level, &size) in Level::ALL.iter().zip(&self.start) {
                add(Question::Start(level), games(size));
            }
            for plies in OPENING_PLIES.filter(|&plies| plies != DEFAULT_PLIES) {
                add(Question::OpeningPlies(plies), games(self.openings));
            }
            add(Question::Balanced, games(self.openings));
            add(Question::Tournament, self.tournament_pairs);
        }
        studies.retain(|study| study.rounds > 0);
        studies.sort_by_key(|study| (study.strongest_level().number(), study.rounds));
        studies
    }
}

impl Study {
    fn strongest_level(&self) -> Level {
        match self.question {
            Question::Rung(place) => LADDER[place].player,
            Question::Start(level) | Question::Colour(level) => level,
            Question::OpeningPlies(_) | Question::Balanced => COLOUR_LEVEL,
            Question::Tournament => Level::Champion,
        }
    }

    /// The name of its games file, without the extension.
    pub(super) fn name(&self) -> String {
        let (variant, level) = (self.variant, self.strongest_level().name());
        match self.question {
            Question::Rung(place) => {
                format!("{variant}-{level}-vs-{}", LADDER[place].opponent.name())
            }
            Question::Start(_) => format!("{variant}-advantage-{level}-start"),
            Question::Colour(_) => format!("{variant}-advantage-{level}"),
            Question::OpeningPlies(plies) => format!("{variant}-advantage-{level}-{plies}-plies"),
            Question::Balanced => format!("{variant}-advantage-{level}-balanced"),
            Question::Tournament => format!("{variant}-tournament"),
        }
    }

    /// The run that `match`, `advantage` or `tournament` would make of it.
    pub(super) fn run(&self, seed: u64) -> Result<Run, RunError> {
        let level = Bot::Level(self.strongest_level());
        let (format, bots) = match self.question {
            Question::Rung(place) => (Format::Match, vec![level, LADDER[place].opponent]),
            Question::Tournament => {
                (Format::RoundRobin, Level::ALL.iter().copied().map(Bot::Level).collect())
            }
            _ => (Format::SelfPlay, vec![level]),
        };
        let openings = match self.question {
            Question::OpeningPlies(plies) => Openings::generated(self.variant, plies),
            Question::Start(_) => Openings::generated(self.variant, 0).map(|it| it.reusing(true)),
            Question::Balanced => Openings::book(self.variant, Path::new("balanced")),
            _ => Openings::generated(self.variant, DEFAULT_PLIES),
        }?;
        let rounds = openings.available(seed, self.rounds);
        let players = bots.into_iter().map(PlayerSpec::bot).collect();
        let mut run = Run::new(format, players, Rules::new(self.variant), openings, rounds);
        run.seed = seed;
        Ok(run)
    }
}
