//! How many games of self-play a given precision takes.

use crate::Rules;
use crate::stats::{Sample, games_for_half_width};

/// The largest variance that a game's score can have.
const WORST_VARIANCE: f64 = 0.25;

/// Where games can be cut off, one in this many is allowed to be, and so to count for nothing.
const GAMES_PER_UNFINISHED: u64 = 50;

/// The games that give White's score to within `half_width`, a fraction, however they turn out.
///
/// The count is fixed beforehand, so the interval needs no correction and the run can be sharded.
pub fn games_for_precision(half_width: f64, rules: &Rules) -> u64 {
    let is_too_few = |wins: u64| {
        let evenly_split = Sample::from_games(wins, 0, wins).colour_score();
        evenly_split.is_none_or(|score| score.half_width() > half_width)
    };
    // The interval that is reported is a little wider than the normal one, most for few games.
    let mut wins = games_for_half_width(half_width, WORST_VARIANCE).div_ceil(2);
    while wins < crate::MAX_ROUNDS && is_too_few(wins) {
        wins += 1 + wins / 1000;
    }
    let games = 2 * wins;
    games + rules.max_plies.map_or(0, |_| games.div_ceil(GAMES_PER_UNFINISHED - 1))
}

#[cfg(test)]
mod tests {
    use kingrace_engine::Variant;

    use super::*;

    #[test]
    fn a_quarter_point_takes_what_the_normal_formula_says() {
        // 1.959964² × 0.25 / 0.0025² = 153,659, rounded up.
        let games = games_for_precision(0.0025, &Rules::new(Variant::RacingKings));
        assert!((153_659..154_000).contains(&games), "{games}");
        let with_cut_offs = games_for_precision(0.0025, &Rules::new(Variant::Drawless));
        assert!(with_cut_offs as f64 * 0.98 >= games as f64);
    }
}
