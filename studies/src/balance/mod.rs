//! The design study of a game: White's score from one start, at rising strengths and under several
//! rule sets, and what the strongest player's games are like.

mod comebacks;
mod fit;
mod forced_win;
mod json;
mod paired;
mod piece_values;
mod pilot;
mod plan;
mod play;
mod profile;
mod sizes;
mod temperature;
mod tree;
mod usage;

use std::collections::BTreeSet;
use std::path::PathBuf;

use kingrace_arena::stats::{Estimate, wilson};
use kingrace_rules::{Color, DrawReason, Variant, WinReason};

use crate::special_moves::SpecialMoves;
use crate::summary::{Colour, Summary};
pub use comebacks::{BEHIND, Comebacks, JUDGE_NODES};
pub use fit::{Fit, Fitted};
pub use forced_win::{ForcedWin, StartSearch};
use paired::Results;
pub use piece_values::{FEWEST_GAMES, PieceValue, PieceValues};
pub use plan::Plan;
pub use profile::Profile;
pub use temperature::{MARGIN, TemperatureCheck};
pub use tree::{Branch, ENTROPY_PLIES, FirstMove, Tree};
pub use usage::{Feature, RARE, Usage};

/// The results of a [`Plan`].
#[derive(Debug, serde::Serialize)]
pub struct Balance {
    pub seed: u64,
    /// The base's FEN, if not the game's own start.
    pub start: Option<String>,
    /// The first is the base.
    pub rules: Vec<RuleSet>,
}

/// All that was measured under one set of rules, from one start.
#[derive(Debug)]
pub struct RuleSet {
    pub variant: Variant,
    /// The FEN that was studied, if not the game's own start.
    pub start: Option<String>,
    /// The number of that FEN, from 1, if the study has several.
    pub start_number: Option<usize>,
    /// The fit of the engine's evaluation, if the study made one.
    pub fit: Option<Fit>,
    /// From the weakest up.
    pub players: Vec<SelfPlay>,
    /// The last player at half and at twice its temperature, if it has one.
    pub temperatures: Vec<SelfPlay>,
    /// The last player's openings. Games from several starts have none.
    pub tree: Tree,
    /// Of the last player's games.
    pub profile: Profile,
    /// The change in its share of decisive games from the base.
    pub decisive_difference: Option<Estimate>,
    /// The search for a forced win. A game with several starts has none.
    pub search: Option<StartSearch>,
}

/// One player's games against itself.
#[derive(Debug)]
pub struct SelfPlay {
    pub player: String,
    /// Within the study's folder.
    pub games_file: PathBuf,
    pub summary: Summary,
    pub special_moves: Option<SpecialMoves>,
    /// The change in White's score from the base rules, or from the player's own temperature.
    pub difference: Option<Estimate>,
    /// Whether its games show a difference from the base rules, allowing for multiple comparisons.
    pub tells_change: bool,
    /// The side that is shown to score more, allowing for multiple comparisons, and however
    /// the unfinished games would have ended.
    pub favoured: Option<Color>,
    results: Results,
}

impl Balance {
    /// Every run.
    pub fn runs(&self) -> impl Iterator<Item = &SelfPlay> {
        self.rules.iter().flat_map(|rules| rules.players.iter().chain(&rules.temperatures))
    }
}

impl RuleSet {
    /// The player whose openings and temperature are studied.
    pub fn strongest(&self) -> &SelfPlay {
        self.players.last().expect("a study has a player")
    }

    /// The strongest player whose games show a favoured side, or else the strongest of all.
    pub fn telling_side(&self) -> &SelfPlay {
        self.players.iter().rfind(|run| run.favoured.is_some()).unwrap_or(self.strongest())
    }

    /// The same for a change from the base rules.
    pub fn telling_change(&self) -> &SelfPlay {
        self.players.iter().rfind(|run| run.tells_change).unwrap_or(self.strongest())
    }

    /// Each way in which any player's games ended.
    pub fn terminations(&self) -> BTreeSet<&'static str> {
        let counts = self.players.iter().map(|run| &run.summary.endings.terminations);
        counts.flat_map(|counts| counts.keys().copied()).collect()
    }

    /// The strongest player's use of each piece, special move and ending by the rules.
    pub fn usage(&self) -> Vec<Usage> {
        let Summary { endings, games, .. } = &self.strongest().summary;
        let is_of_the_rules = |word: &&str| {
            WinReason::ALL.iter().any(|it| it.word() == *word)
                || DrawReason::ALL.iter().any(|it| it.word() == *word)
        };
        let usage = |word| {
            let count = endings.terminations.get(word).copied().unwrap_or(0);
            Usage { feature: Feature::Ending(word), share: wilson(count, *games), legal: None }
        };
        let mut words = self.terminations();
        words.extend(usage::ways_to_win(self.variant).into_iter().map(WinReason::word));
        let endings = words.into_iter().filter(is_of_the_rules).map(usage);
        self.profile.usage.iter().copied().chain(endings).collect()
    }

    /// Of the strongest player, if it has played at other temperatures.
    pub fn temperature_check(&self) -> Option<TemperatureCheck> {
        let runs = self.temperatures.iter().chain([self.strongest()]);
        let results: Vec<_> = runs.map(|run| &run.results).collect();
        (!self.temperatures.is_empty()).then(|| TemperatureCheck::of(&results))
    }

    fn compare_with(&mut self, base: &Self) {
        for (own, other) in self.players.iter_mut().zip(&base.players) {
            own.compare_with(other, base.players.len());
        }
        let [own, other] = [&*self, base].map(|rules| rules.strongest().results.decisive());
        self.decisive_difference = own.minus(&other, 1);
    }
}

impl SelfPlay {
    /// The share of all its games that a side won.
    pub fn decisive(&self) -> Option<Estimate> {
        let [black_wins, _, white_wins] = self.summary.colour.as_ref()?.results;
        self.summary.share_of(black_wins + white_wins)
    }

    /// The share that were cut off.
    pub fn unfinished(&self) -> Option<Estimate> {
        self.summary.share_of(self.summary.unfinished)
    }

    /// The answer is taken from whichever of the `players` can tell, so each gets a share of the 5%.
    fn find_favoured(&mut self, players: usize) {
        let Some(score) = self.results.score(players) else { return };
        let extremes = self.summary.colour.as_ref().and_then(Colour::score_extremes);
        let [lost, won] = extremes.unwrap_or([score.value; 2]);
        let white = (score.low.min(lost) > 0.5).then_some(Color::White);
        let black = (score.high.max(won) < 0.5).then_some(Color::Black);
        self.favoured = white.or(black).filter(|_| !self.summary.forfeits.are_too_many());
    }

    fn compare_with(&mut self, other: &Self, players: usize) {
        self.difference = self.results.minus(&other.results, 1);
        let is_sound = [&*self, other].iter().all(|run| !run.summary.forfeits.are_too_many());
        let among_all = self.results.minus(&other.results, players);
        self.tells_change = is_sound && among_all.is_some_and(|it| !it.contains(0.0));
    }
}

#[cfg(test)]
mod tests {
    use kingrace_engine::Stream;

    use super::*;

    /// Each at 95% by itself, one of eight players would show a side in a third of the studies.
    #[test]
    fn a_fair_game_seldom_has_a_player_whose_games_show_a_side() {
        let shows_a_side = |&seed: &u64| {
            let mut stream = Stream::new(seed, "fair", 0);
            (0..8).any(|_| {
                let results = Results((0..1200).map(|_| Some(stream.below(3) as u8)).collect());
                !results.score(8).unwrap().contains(0.5)
            })
        };
        let count = (0..400).filter(shows_a_side).count();
        // 5% of 400 is 20, with a standard deviation of 4.4.
        assert!(count <= 30, "{count} of 400");
    }
}
