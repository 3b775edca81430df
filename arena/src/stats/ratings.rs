//! Ratings of several players, fitted jointly with White's advantage by maximum likelihood.

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use super::{Estimate, Points, Z};

/// The fit works in natural log-odds; this many Elo make one.
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

type Matrix = Vec<Vec<f64>>;

/// The games to rate. Players are numbered from 0, and player 0 is fixed at 0 Elo.
#[derive(Clone, Debug)]
pub struct RatingGames {
    players: usize,
    samples: BTreeMap<Meeting, u64>,
}

/// What two players did from one opening: White's points with each of them as White.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Meeting {
    players: [usize; 2],
    as_white: [Points; 2],
}

/// The fitted ratings.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ratings {
    /// Each player's lead over player 0, in Elo.
    pub players: Vec<Estimate>,
    /// What having White is worth, in Elo. `None` if the games cannot tell; it is then taken as 0.
    pub white_advantage: Option<Estimate>,
}

/// Why no finite ratings exist.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoFit {
    /// These players never met the rest.
    Disconnected(Vec<usize>),
    /// These players won every game against the rest.
    Unbeaten(Vec<usize>),
    /// The fit did not settle.
    Diverged,
}

impl RatingGames {
    /// No games yet, among this many players.
    pub fn new(players: usize) -> Self {
        Self { players, samples: BTreeMap::new() }
    }

    /// Adds one independent sample: the games of two players from one opening. `as_white` has the
    /// points that each took in its games as White.
    ///
    /// # Panics
    /// If a player's number is out of range.
    pub fn add(&mut self, players: [usize; 2], as_white: [Points; 2]) {
        assert!(players.iter().all(|&player| player < self.players), "no such player");
        *self.samples.entry(Meeting { players, as_white }).or_default() += 1;
    }

    /// The ratings under which every player's points, and White's, equal their expected totals.
    pub fn fit(&self) -> Result<Ratings, NoFit> {
        self.check_finite()?;
        self.solve(true).or_else(|| self.solve(false)).ok_or(NoFit::Diverged)
    }

    /// Ratings are finite just when a chain of "took points from" leads from everyone to everyone.
    fn check_finite(&self) -> Result<(), NoFit> {
        let mut took_from = vec![vec![false; self.players]; self.players];
        for (white, black, points) in self.samples.keys().flat_map(Meeting::sides) {
            took_from[white][black] |= points.half_points > 0;
            took_from[black][white] |= points.half_points < 2 * points.games;
        }
        let met = self.reached(|from, to| took_from[from][to] || took_from[to][from]);
        let beaten = self.reached(|from, to| took_from[from][to]);
        let beating = self.reached(|from, to| took_from[to][from]);
        let those = |reached: &[bool], wanted: bool| -> Vec<usize> {
            (0..self.players).filter(|&player| reached[player] == wanted).collect()
        };
        if met.contains(&false) {
            Err(NoFit::Disconnected(those(&met, false)))
        } else if beaten.contains(&false) {
            Err(NoFit::Unbeaten(those(&beaten, false)))
        } else if beating.contains(&false) {
            Err(NoFit::Unbeaten(those(&beating, true)))
        } else {
            Ok(())
        }
    }

    /// For each player, whether `linked` leads there from player 0.
    fn reached(&self, linked: impl Fn(usize, usize) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.players];
        let mut waiting: Vec<usize> = (0..self.players.min(1)).collect();
        while let Some(from) = waiting.pop() {
            if !std::mem::replace(&mut reached[from], true) {
                waiting.extend((0..self.players).filter(|&to| !reached[to] && linked(from, to)));
            }
        }
        reached
    }

    /// Newton's method. The unknowns are the players' ratings and, last, White's advantage.
    fn solve(&self, with_advantage: bool) -> Option<Ratings> {
        let free = 1..self.players + usize::from(with_advantage);
        let mut unknowns = vec![0.0; self.players + 1];
        for _ in 0..100 {
            let Derivatives { gradient, hessian, scatter } = self.derivatives(&unknowns);
            let part = |matrix: &Matrix| -> Matrix {
                matrix[free.clone()].iter().map(|row| row[free.clone()].to_vec()).collect()
            };
            let inverse = invert(part(&hessian))?;
            let step = multiply(&inverse, &gradient[free.clone()]);
            let longest = step.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
            if longest < 1e-9 {
                let errors = sandwich_errors(&inverse, &part(&scatter));
                let mut fitted = (unknowns.iter().zip([0.0].iter().chain(&errors)))
                    .map(|(value, error)| (value * ELO_PER_LOGIT, Z * error * ELO_PER_LOGIT))
                    .map(|(value, half_width)| Estimate::around(value, half_width));
                let players = fitted.by_ref().take(self.players).collect();
                return Some(Ratings { players, white_advantage: fitted.next() });
            }
            // A full step can overshoot where scores are lopsided.
            for (unknown, step) in unknowns[free.clone()].iter_mut().zip(step) {
                *unknown += step / longest.max(1.0);
            }
        }
        None
    }

    fn derivatives(&self, unknowns: &[f64]) -> Derivatives {
        let advantage = self.players;
        let zeros = vec![0.0; unknowns.len()];
        let square = vec![zeros.clone(); unknowns.len()];
        let mut sums = Derivatives { gradient: zeros, hessian: square.clone(), scatter: square };
        for (meeting, &count) in &self.samples {
            let count = count as f64;
            let mut gradient = Vec::new();
            for (white, black, points) in meeting.sides() {
                let lead = unknowns[white] - unknowns[black] + unknowns[advantage];
                let expected = 1.0 / (1.0 + libm::exp(-lead));
                let games = f64::from(points.games);
                let signs = [(white, 1.0), (black, -1.0), (advantage, 1.0)];
                add_outer(&mut sums.hessian, &signs, count * games * expected * (1.0 - expected));
                let surplus = points.total() - games * expected;
                gradient.extend(signs.map(|(index, sign)| (index, sign * surplus)));
            }
            add_outer(&mut sums.scatter, &gradient, count);
            for (index, slope) in gradient {
                sums.gradient[index] += count * slope;
            }
        }
        sums
    }
}

impl Meeting {
    /// White, Black and White's points, for each way round.
    fn sides(&self) -> [(usize, usize, Points); 2] {
        let [first, second] = self.players;
        [(first, second, self.as_white[0]), (second, first, self.as_white[1])]
    }
}

/// Of the log-likelihood; the Hessian has its sign turned.
struct Derivatives {
    gradient: Vec<f64>,
    hessian: Matrix,
    /// The sum over the samples of each one's gradient times its transpose.
    scatter: Matrix,
}

/// Standard errors from `H⁻¹ · scatter · H⁻¹`, which allows for draws and for paired games.
fn sandwich_errors(inverse: &Matrix, scatter: &Matrix) -> Vec<f64> {
    inverse.iter().map(|row| dot(row, &multiply(scatter, row)).max(0.0).sqrt()).collect()
}

fn add_outer(matrix: &mut Matrix, sparse: &[(usize, f64)], weight: f64) {
    for (row, left) in sparse {
        for (column, right) in sparse {
            matrix[*row][*column] += weight * left * right;
        }
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

fn multiply(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

/// The vector that a positive definite `matrix` maps to `image`, unless it is nearly singular.
pub fn solve(matrix: Vec<Vec<f64>>, image: &[f64]) -> Option<Vec<f64>> {
    invert(matrix).map(|inverse| multiply(&inverse, image))
}

/// Gauss–Jordan in place, which a positive definite matrix needs no pivoting for.
/// `None` if the games say next to nothing about some combination of the unknowns.
fn invert(mut matrix: Matrix) -> Option<Matrix> {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        if pivot < 1e-7 {
            return None;
        }
        pivot_row.iter_mut().for_each(|value| *value /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, by)| *value -= factor * by);
        }
        matrix[index] = pivot_row;
    }
    Some(matrix)
}
