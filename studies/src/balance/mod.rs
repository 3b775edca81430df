//! Is a game fair? White's score from one start, at rising strengths and under several rule sets.

mod json;
mod paired;
mod plan;
mod tree;

use std::path::PathBuf;

use kingrace_arena::stats::Estimate;
use kingrace_engine::{Color, Variant};

use crate::special_moves::SpecialMoves;
use crate::summary::Summary;
use paired::Results;
pub use plan::Plan;
pub use tree::{Branch, HeldOut, Tree};

/// The results of a [`Plan`].
#[derive(Debug)]
pub struct Balance {
    pub seed: u64,
    /// The first is the base.
    pub rules: Vec<RuleSet>,
}

/// All that was measured under one set of rules.
#[derive(Debug)]
pub struct RuleSet {
    pub variant: Variant,
    /// From the weakest up.
    pub players: Vec<SelfPlay>,
    /// The last player at half and at twice its temperature, if it has one.
    pub temperatures: Vec<SelfPlay>,
    /// The last player's openings.
    pub tree: Tree,
}

/// One player's games against itself.
#[derive(Debug)]
pub struct SelfPlay {
    pub player: String,
    /// Within the study's folder.
    pub games_file: PathBuf,
    pub summary: Summary,
    pub special_moves: Option<SpecialMoves>,
    /// White's score less that under the base rules; or, at another temperature, less that at the
    /// player's own.
    pub difference: Option<Estimate>,
    results: Results,
}

impl Balance {
    /// Every run.
    pub fn runs(&self) -> impl Iterator<Item = &SelfPlay> {
        self.rules.iter().flat_map(|rules| rules.players.iter().chain(&rules.temperatures))
    }
}

impl RuleSet {
    /// The player whose figure is the answer.
    pub fn strongest(&self) -> &SelfPlay {
        self.players.last().expect("a study has a player")
    }

    /// The first other temperature at which White's score is shown to differ.
    pub fn deviant_temperature(&self) -> Option<&SelfPlay> {
        self.temperatures.iter().find(|run| run.difference.is_some_and(|it| !it.contains(0.0)))
    }
}

impl SelfPlay {
    /// White's score.
    pub fn white(&self) -> Option<Estimate> {
        self.summary.colour.as_ref()?.score
    }

    /// The side that is shown to score more, however the unfinished games would have ended.
    pub fn favoured(&self) -> Option<Color> {
        let score = self.white()?;
        let extremes = self.summary.colour.as_ref()?.score_extremes();
        let [lost, won] = extremes.unwrap_or([score.value; 2]);
        let white = (score.low.min(lost) > 0.5).then_some(Color::White);
        let black = (score.high.max(won) < 0.5).then_some(Color::Black);
        white.or(black).filter(|_| !self.summary.forfeits.are_too_many())
    }

    fn compare_with(&mut self, other: &Self) {
        self.difference = self.results.minus(&other.results);
    }
}
