//! Rounds of self-play. Weights fitted to bad games are only good for bad games, so each round
//! plays with what the last has learned, on new openings, and plays more games than the last.

use kingrace_arena::{PlayerSpec, Run};
use kingrace_openings::Openings;

use crate::{TuneError, Tuning};

const DEFAULT_ROUNDS: u64 = 4;
/// A round needs this many games to hold some out.
const SMALLEST_FIRST_ROUND: u64 = 200;

pub(super) struct Rounds<'a> {
    tuning: &'a Tuning,
    /// The games that have been played when each round begins, and at the end.
    marks: Vec<u64>,
    /// The keys of all their openings, in order.
    pub(super) seen: Vec<u64>,
}

impl<'a> Rounds<'a> {
    pub(super) fn plan(
        tuning: &'a Tuning,
        games: u64,
        count: Option<u64>,
    ) -> Result<Self, TuneError> {
        // Self-play would repeat its game on a reused opening, so there may be fewer.
        let games = tuning.own_openings(games)?.len() as u64;
        let marks = marks(games, count).map_err(TuneError::Setting)?;
        let mut rounds = Self { tuning, marks, seen: Vec::new() };
        for round in 0..rounds.count() {
            let mut draw = rounds.openings(round).draw(tuning.seed);
            for index in 0..rounds.games(round) {
                rounds.seen.push(draw.get(index)?.game.key());
            }
        }
        Ok(rounds)
    }

    pub(super) fn count(&self) -> u64 {
        self.marks.len() as u64 - 1
    }

    /// The games of a round, which counts from 0.
    pub(super) fn self_play(&self, round: u64, player: PlayerSpec) -> Run {
        let mut run = self.tuning.self_play(player, self.games(round));
        run.openings = self.openings(round);
        run
    }

    fn games(&self, round: u64) -> u64 {
        self.marks[round as usize + 1] - self.marks[round as usize]
    }

    fn openings(&self, round: u64) -> Openings {
        let earlier = &self.seen[..self.marks[round as usize] as usize];
        self.tuning.openings.clone().excluding(earlier.iter().copied())
    }
}

/// Round n has n times the games of the first.
fn marks(games: u64, count: Option<u64>) -> Result<Vec<u64>, String> {
    let shares = |rounds: u64| rounds * (rounds + 1) / 2;
    let needed = |rounds| if rounds == 1 { 1 } else { SMALLEST_FIRST_ROUND * shares(rounds) };
    let affordable = (1..=DEFAULT_ROUNDS).rfind(|&rounds| needed(rounds) <= games);
    let count = count.or(affordable).unwrap_or(1);
    if games < needed(count) {
        let needed = needed(count);
        return Err(format!("{count} rounds need {needed} games, not {games}; lower --rounds"));
    }
    Ok((0..=count).map(|rounds| games * shares(rounds) / shares(count)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_grow_and_none_is_too_small() {
        assert_eq!(marks(10_000, None).unwrap(), [0, 1000, 3000, 6000, 10_000]);
        assert_eq!(marks(601, None).unwrap(), [0, 200, 601]);
        assert_eq!(marks(599, None).unwrap(), [0, 599]);
        assert!(marks(1000, Some(3)).unwrap_err().contains("need 1200 games"));
    }
}
