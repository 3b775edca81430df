//! Alternates between fitting the model and playing where it learns most. It knows nothing of engines.

use kingrace_engine::Stream;
use serde::{Deserialize, Serialize};

use super::model::{Duel, Point, Space};
use super::{curves, design};
use crate::batches::{Batch, Learner};
use crate::{Curve, Trace};

/// The model is fitted again when the batches have grown by this share.
const GROWTH: usize = 10;
const FEWEST_BETWEEN_FITS: usize = 4;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct State {
    pub(super) pairs: u64,
    pub(super) forfeits: u64,
    pub(super) duels: Vec<Duel>,
    /// The best guess at each fit.
    pub(super) trace: Trace,
    /// Whether it has given a result at fewer pairs.
    pub(super) has_finished: bool,
}

pub(super) struct Seeker {
    space: Space,
    seed: u64,
    games_each: u64,
    pub(super) state: State,
    /// The batches that the latest fit has planned, from the one with this index on.
    plan: (usize, Vec<[Point; 2]>),
}

impl Seeker {
    pub(super) fn new(space: Space, seed: u64, pairs_each: u64, state: State) -> Self {
        Self { space, seed, games_each: 2 * pairs_each, state, plan: (0, Vec::new()) }
    }

    /// The best values by all games so far, and each one's curve.
    pub(super) fn conclude(&self) -> (Vec<f64>, Vec<Curve>) {
        let (space, stream) = (&self.space, &mut Stream::new(self.seed, "bayes result", 0));
        let (best, curves) = curves::conclude(space, &space.fit(&self.state.duels), stream);
        (space.values(&best), curves)
    }
}

impl Learner for Seeker {
    fn state(&self) -> &impl Serialize {
        &self.state
    }

    fn played(&self) -> (u64, u64) {
        (self.state.pairs, self.state.forfeits)
    }

    /// Fits come at fixed counts of batches, so a session that continues makes the same plan again.
    fn sides(&mut self) -> [Vec<f64>; 2] {
        let Self { space, state, plan: (first, plan), .. } = self;
        let next = state.duels.len();
        if next >= *first + plan.len() {
            let length = |first: usize| (first / GROWTH).max(FEWEST_BETWEEN_FITS);
            while *first + length(*first) <= next {
                *first += length(*first);
            }
            let posterior = space.fit(&state.duels[..*first]);
            let stream = &mut Stream::new(self.seed, "bayes", *first as u64);
            *plan = design::plan(space, &posterior, length(*first), self.games_each, stream);
            if *first == next && state.trace.points.last().is_none_or(|it| it.step < state.pairs) {
                let guess = space.guess(&posterior);
                state.trace.add(state.pairs, &[], &space.values(&guess));
            }
        }
        plan[next - *first].each_ref().map(|point| space.values(point))
    }

    fn learn(&mut self, sides: [Vec<f64>; 2], batch: Batch) {
        let Batch { pairs, finished_games: games, net_wins, forfeits } = batch;
        self.state.duels.push(Duel { sides, games, net_wins });
        self.state.pairs += pairs;
        self.state.forfeits += forfeits;
    }
}
