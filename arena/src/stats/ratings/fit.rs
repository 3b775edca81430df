//! Newton's method for the ratings, and their errors.
//!
//! The unknowns are the players' ratings and, last, White's advantage.

use std::collections::BTreeMap;

use super::{ELO_PER_LOGIT, RatingGames, Ratings, Side, logistic};
use crate::stats::matrix::{Matrix, add_outer, dot, invert, multiply};
use crate::stats::sample::student_quantile;
use crate::stats::{Estimate, Z};

/// So many samples of one pairing each need no allowance for being few.
const MANY_SAMPLES: u64 = 100;

/// White's points and the games, for each White and Black.
type Totals = BTreeMap<(usize, usize), (f64, f64)>;

impl RatingGames {
    pub(super) fn solve(&self, with_advantage: bool) -> Option<Ratings> {
        let free = 1..self.players + usize::from(with_advantage);
        let totals = self.totals();
        let mut unknowns = vec![0.0; self.players + 1];
        for _ in 0..100 {
            let (gradient, hessian) = self.derivatives(&totals, &unknowns);
            let part = |matrix: &Matrix| -> Matrix {
                matrix[free.clone()].iter().map(|row| row[free.clone()].to_vec()).collect()
            };
            let inverse = invert(part(&hessian))?;
            let step = multiply(&inverse, &gradient[free.clone()]);
            let longest = step.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
            if longest < 1e-9 {
                let covariance = sandwich(&inverse, &part(&self.scatter(&unknowns)));
                return Some(self.ratings(&unknowns, covariance));
            }
            // A full step can overshoot where scores are lopsided.
            for (unknown, step) in unknowns[free.clone()].iter_mut().zip(step) {
                *unknown += step / longest.max(1.0);
            }
        }
        None
    }

    fn totals(&self) -> Totals {
        let mut totals = Totals::new();
        for (sides, &count) in &self.samples {
            for side in sides {
                let (points, games) = totals.entry((side.white, side.black)).or_default();
                *points += count as f64 * side.points.total();
                *games += count as f64 * f64::from(side.points.games);
            }
        }
        totals
    }

    /// How each unknown enters White's lead.
    fn signs(&self, white: usize, black: usize) -> [(usize, f64); 3] {
        [(white, 1.0), (black, -1.0), (self.players, 1.0)]
    }

    /// Of the log-likelihood; the Hessian has its sign turned.
    fn derivatives(&self, totals: &Totals, unknowns: &[f64]) -> (Vec<f64>, Matrix) {
        let mut gradient = vec![0.0; unknowns.len()];
        let mut hessian = vec![gradient.clone(); unknowns.len()];
        for (&(white, black), &(points, games)) in totals {
            let signs = self.signs(white, black);
            let expected = expected(&signs, unknowns);
            add_outer(&mut hessian, &signs, games * expected * (1.0 - expected));
            for (index, sign) in signs {
                gradient[index] += sign * (points - games * expected);
            }
        }
        (gradient, hessian)
    }

    /// The sum over the samples of each one's gradient times its transpose.
    fn scatter(&self, unknowns: &[f64]) -> Matrix {
        let mut scatter = vec![vec![0.0; unknowns.len()]; unknowns.len()];
        for (sides, &count) in &self.samples {
            let mut gradient = BTreeMap::new();
            for &Side { white, black, points } in sides {
                let signs = self.signs(white, black);
                let surplus = points.total() - f64::from(points.games) * expected(&signs, unknowns);
                for (index, sign) in signs {
                    *gradient.entry(index).or_default() += sign * surplus;
                }
            }
            add_outer(&mut scatter, &Vec::from_iter(gradient), count as f64);
        }
        scatter
    }

    /// For each unknown, Student's quantile for the samples that bear on it, times the correction
    /// of their variance. One sample alone gives no interval.
    fn reach(&self) -> Vec<f64> {
        let mut samples = vec![0; self.players + 1];
        let mut is_shared = false;
        for (sides, &count) in &self.samples {
            let mut players: Vec<_> = sides.iter().flat_map(|it| [it.white, it.black]).collect();
            players.sort_unstable();
            players.dedup();
            is_shared |= players.len() > 2;
            players.into_iter().chain([self.players]).for_each(|index| samples[index] += count);
        }
        let reach = |samples: u64| match samples {
            0 | 1 => f64::INFINITY,
            MANY_SAMPLES.. if !is_shared => Z,
            _ => {
                let freedom = (samples - 1) as f64;
                student_quantile(freedom) * (samples as f64 / freedom).sqrt()
            }
        };
        samples.into_iter().map(reach).collect()
    }

    /// `free` is the covariance of the unknowns after the first.
    fn ratings(&self, unknowns: &[f64], free: Matrix) -> Ratings {
        let mut covariance = vec![vec![0.0; free.len() + 1]];
        covariance.extend(free.into_iter().map(|row| [vec![0.0], row].concat()));
        let reach = self.reach();
        let estimate = |index: usize| {
            let anchor = if index < self.players { reach[0] } else { 0.0 };
            let half_width = half_width(reach[index].max(anchor), covariance.get(index)?[index]);
            Some(Estimate::around(unknowns[index] * ELO_PER_LOGIT, half_width))
        };
        let players = (0..self.players).filter_map(estimate).collect();
        Ratings { players, white_advantage: estimate(self.players), covariance, reach }
    }
}

/// No width stands for no interval.
pub(super) fn half_width(reach: f64, variance: f64) -> f64 {
    if reach.is_finite() { reach * variance.max(0.0).sqrt() } else { 0.0 }
}

fn expected(signs: &[(usize, f64)], unknowns: &[f64]) -> f64 {
    logistic(signs.iter().map(|&(index, sign)| sign * unknowns[index]).sum())
}

/// `H⁻¹ · scatter · H⁻¹` in Elo, which allows for draws and for the games of one opening.
fn sandwich(inverse: &Matrix, scatter: &Matrix) -> Matrix {
    let row = |row: &Vec<f64>| {
        let spread = multiply(scatter, row);
        inverse.iter().map(|column| dot(column, &spread) * ELO_PER_LOGIT * ELO_PER_LOGIT).collect()
    };
    inverse.iter().map(row).collect()
}
