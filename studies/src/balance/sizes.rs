//! Who plays in a study, and how many games.

use kingrace_arena::{Rules, games_for_precision};
use kingrace_rules::Variant;

use super::Plan;

const GAMES_EACH: u64 = 1000;
const QUICK_GAMES_EACH: u64 = 100;
/// The games of the fit, in a full study and in a quick one.
const FIT_GAMES: [u64; 2] = [6000, 2000];
/// Where games are longer than this on average, the usual numbers of them shrink in proportion.
const USUAL_PLIES: u64 = 150;

/// A usual player, with its games in a full study and in a quick one. A quick study leaves out those
/// that could play too few games in its time to tell anything.
type Usual = (&'static str, u64, Option<u64>);

/// For Racing Kings and Drawless.
const RACE_PLAYERS: [Usual; 8] = [
    ("learner", 4000, Some(2000)),
    ("jogger", 4000, Some(2000)),
    ("runner", 8000, Some(4000)),
    ("sprinter", 1000, None),
    ("champion", 200, None),
    ("engine:nodes=200,temperature=60", 2000, Some(2000)),
    ("engine:nodes=1000,temperature=60", 2000, Some(1000)),
    ("engine:nodes=5000,temperature=60", 2000, None),
];
/// For any other game, whose moves cost more and whose evaluation must first be fitted.
const GENERAL_PLAYERS: [Usual; 3] = [
    ("jogger", 1000, Some(400)),
    ("engine:nodes=200,temperature=60", 2000, Some(1000)),
    ("engine:nodes=1000,temperature=60", 2000, None),
];
/// These would take hours over the games of a fine precision.
const SLOW_PLAYERS: [&str; 2] = ["sprinter", "champion"];

/// Whether kingrace ships a tuned evaluation for it.
pub(super) fn is_race(variant: Variant) -> bool {
    kingrace_engine::RACES.contains(&variant.usual())
}

/// The games of each run of a rule set.
pub(super) struct Sizes {
    pub(super) players: Vec<(String, u64)>,
    /// The last player's at each of two other temperatures, if it is to play at them.
    pub(super) temperature_games: Option<u64>,
    /// Those of the search for a forced win.
    pub(super) nodes: u64,
}

impl Plan {
    /// Games have a mean length of `plies`, or 0 if that was not measured.
    pub(super) fn sizes(&self, variant: Variant, plies: u64) -> Sizes {
        let are_races = self.variants.iter().copied().all(is_race);
        // A quick study takes about the same time whatever it covers. The sizes are for two rule
        // sets, or one with its temperatures, and Drawless games are twice as long.
        let length = if are_races && variant.usual() == Variant::Drawless { 2 } else { 1 };
        let halves = length * self.rule_sets().max(2) as u64;
        let asked = self.games.or(self.precision.map(|it| self.games_for_precision(it)));
        let games = |full: u64, quick: u64| {
            asked.unwrap_or(shortened(if self.quick { 2 * quick / halves } else { full }, plies))
        };
        let usual: &[Usual] = if are_races { &RACE_PLAYERS } else { &GENERAL_PLAYERS };
        let players: Vec<_> = if self.players.is_empty() {
            let is_wanted = |(text, _, quick): &&Usual| match self.quick {
                true => quick.is_some(),
                false => self.precision.is_none() || !SLOW_PLAYERS.contains(text),
            };
            let sized =
                |&(text, full, quick): &Usual| (text.into(), games(full, quick.unwrap_or(0)));
            usual.iter().filter(is_wanted).map(sized).collect()
        } else {
            let own = |text: &str| {
                let quick = usual.iter().find(|(usual, ..)| *usual == text).and_then(|it| it.2);
                games(GAMES_EACH, quick.unwrap_or(QUICK_GAMES_EACH).min(GAMES_EACH))
            };
            self.players.iter().map(|text| (text.clone(), own(text))).collect()
        };
        let (_, last) = *players.last().expect("there are usual players");
        // In full, the two other temperatures would double the time of a new game's study.
        let share = if are_races || asked.is_some() { 1 } else { 4 };
        // A quick comparison spends its time on the rule sets.
        let is_checked = !self.quick || self.rule_sets() == 1;
        let temperature_games = is_checked.then_some((last / share).max(2));
        // The search grows with the study, so that it takes a small part of its time.
        let nodes = (2500 * last).clamp(250_000, if self.quick { 1_000_000 } else { 10_000_000 });
        Sizes { players, temperature_games, nodes }
    }

    pub(super) fn games_of_fit(&self, plies: u64) -> u64 {
        self.fit_games.unwrap_or(shortened(FIT_GAMES[usize::from(self.quick)], plies))
    }

    fn rule_sets(&self) -> usize {
        self.variants.len() * self.starts.len().max(1)
    }

    /// A difference of two scores has up to twice the variance of one, and its interval allows for
    /// twice the range, which takes a few games more.
    fn games_for_precision(&self, half_width: f64) -> u64 {
        let games = |rules: Rules| games_for_precision(half_width, &rules);
        let most = self.variants.iter().map(|&variant| games(self.rules(variant))).max();
        most.map_or(0, |games| if self.rule_sets() > 1 { 2 * games + 4 } else { games })
    }
}

fn shortened(games: u64, plies: u64) -> u64 {
    (games * USUAL_PLIES / plies.max(USUAL_PLIES)).max(2)
}

#[cfg(test)]
mod tests {
    use super::super::paired::Results;
    use super::*;

    /// The widest case: no game is drawn, and the two runs agree only by chance.
    #[test]
    fn a_comparison_has_the_precision_that_was_asked_for() {
        let starts = vec![String::new(); 2];
        let plan = Plan { variants: vec![Variant::RacingKings], starts, ..Plan::default() };
        for half_width in [0.2, 0.1, 0.05, 0.045, 0.02] {
            let games = plan.games_for_precision(half_width);
            let [own, base] = [1, 2].map(|bit| {
                Results((0..games).map(|it| Some(2 * u8::from(it & bit > 0))).collect())
            });
            let found = own.minus(&base, 1).unwrap().half_width();
            assert!((0.85 * half_width..=half_width).contains(&found), "{found} in {games} games");
        }
    }
}
