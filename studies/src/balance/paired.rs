//! The difference between two runs on one seed.
//!
//! Games of the same number draw the same randomness, so they are identical until a rule or a
//! temperature changes a move. So the runs are not independent, but the games' differences are.

use kingrace_arena::games::GameRecord;
use kingrace_arena::stats::{Estimate, Sample};
use kingrace_rules::Color;

/// White's half points in each game of a run, in order. An unfinished game has none.
#[derive(Debug, Default)]
pub(super) struct Results(pub(super) Vec<Option<u8>>);

impl Results {
    pub(super) fn add(&mut self, record: &GameRecord) {
        self.0.push(record.result.half_points(Color::White).map(|points| points as u8));
    }

    /// Results in which every decisive game scores 1 and any other 0, so that their score is the
    /// share of decisive games.
    pub(super) fn decisive(&self) -> Self {
        Self(self.0.iter().map(|it| Some(if matches!(it, Some(0 | 2)) { 2 } else { 0 })).collect())
    }

    /// White's score, with an interval that holds together with those of so many `claims`.
    pub(super) fn score(&self, claims: usize) -> Option<Estimate> {
        let count =
            |half_points| self.0.iter().filter(|&&it| it == Some(half_points)).count() as u64;
        Sample::from_games(count(2), count(1), count(0)).score_among(claims)
    }

    /// The same for White's score minus that in `other`, over the games that both runs finished.
    pub(super) fn minus(&self, other: &Self, claims: usize) -> Option<Estimate> {
        // White's points here and Black's there add up like those of a pair.
        let mut pentanomial = [0; 5];
        for (own, others) in self.0.iter().zip(&other.0).filter_map(|(own, it)| own.zip(*it)) {
            pentanomial[usize::from(own + 2 - others)] += 1;
        }
        let Estimate { value, low, high } = Sample::from_pairs(pentanomial).score_among(claims)?;
        let [value, low, high] = [value, low, high].map(|score| 2.0 * score - 1.0);
        Some(Estimate { value, low, high })
    }
}

#[cfg(test)]
mod tests {
    use kingrace_engine::Stream;

    use super::*;

    /// A game is a win for White with the chance `wins`, and else as likely drawn as lost.
    fn half_points(wins: f64, stream: &mut Stream) -> u8 {
        if stream.unit() < wins { 2 } else { stream.below(2) as u8 }
    }

    #[test]
    fn the_interval_covers_the_difference_however_alike_the_games_go() {
        const TRIALS: u64 = 400;
        for (games, parted) in [(30, 0.1), (300, 0.01), (300, 0.1), (300, 1.0)] {
            // The games that part score 0.85 on average, and the base's 0.55.
            let truth = parted * 0.3;
            let covers = |&trial: &u64| {
                let mut stream = Stream::new(14, "paired", trial);
                let (mut own, mut base) = (Results::default(), Results::default());
                for _ in 0..games {
                    let usual = half_points(0.4, &mut stream);
                    let parts = stream.unit() < parted;
                    own.0.push(Some(if parts { half_points(0.8, &mut stream) } else { usual }));
                    base.0.push(Some(usual));
                }
                own.minus(&base, 1).unwrap().contains(truth)
            };
            let coverage = (0..TRIALS).filter(covers).count() as f64 / TRIALS as f64;
            println!("{games} games, {parted} of them parted: {coverage}");
            assert!(coverage >= 0.93, "{games} games, {parted} of them parted: {coverage}");
        }
    }

    #[test]
    fn the_interval_covers_the_change_in_decisive_games() {
        // Of the base's games 70% are decisive. Under the other rules, one game in six never ends.
        let covers = |&trial: &u64| {
            let mut stream = Stream::new(14, "decisive", trial);
            let base = Results((0..300).map(|_| Some(half_points(0.4, &mut stream))).collect());
            let own = base.0.iter().map(|it| it.filter(|_| stream.below(6) > 0));
            let change = Results(own.collect()).decisive().minus(&base.decisive(), 1);
            change.unwrap().contains(-0.7 / 6.0)
        };
        let covered = (0..200).filter(covers).count();
        println!("{covered} of 200");
        assert!(covered >= 186);
    }
}
