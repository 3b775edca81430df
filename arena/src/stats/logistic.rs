//! Logistic regression of results on features of positions, with the game as the cluster.
//!
//! A game's positions share its result, so they are far from independent. The covariance comes from
//! a jackknife over groups of whole games. Unlike the sandwich estimator, that stays honest about a
//! feature that only a few games have.

use std::collections::BTreeMap;

use super::matrix::{Matrix, add_outer, dot, invert, solve};
use super::sample::student_quantile;
use super::{Estimate, Points};

const GROUPS: usize = 50;
const MOST_STEPS: u32 = 50;

/// Each set of features, with the points that were scored from its positions.
type Rows = BTreeMap<Vec<i32>, Points>;

/// A fit of expected score = 1 / (1 + exp(−coefficients · features)).
#[derive(Clone, Debug)]
pub struct Logistic {
    /// Each feature's place among the coefficients, if the games tell it from the other features.
    places: Vec<Option<usize>>,
    coefficients: Vec<f64>,
    covariance: Matrix,
    quantile: f64,
}

impl Logistic {
    /// Fits independent games. Each gives the features of its positions, with the points scored
    /// from them. `None` if there is no finite fit, as when the features foretell every result.
    pub fn fit<G>(games: impl IntoIterator<Item = G>) -> Option<Self>
    where
        G: IntoIterator<Item = (Vec<i32>, Points)>,
    {
        let (mut groups, mut all) = (vec![Rows::new(); GROUPS], Rows::new());
        for (index, game) in games.into_iter().enumerate() {
            game.into_iter().for_each(|row| add(&mut groups[index % GROUPS], row));
        }
        groups.retain(|group| !group.is_empty());
        groups.iter().flatten().for_each(|(row, &points)| add(&mut all, (row.clone(), points)));
        let freedom = (groups.len() > 1).then_some(groups.len() as f64 - 1.0)?;

        let (basis, places) = identify(&all);
        let coefficients = newton(&all, &basis)?;
        let (_, hessian) = derivatives(&all, &basis, &coefficients);
        let mut covariance = vec![vec![0.0; basis.len()]; basis.len()];
        for group in &groups {
            // One Newton step stands for the fit without this group.
            let (gradient, own) = derivatives(group, &basis, &coefficients);
            let less = |(all, own): (&Vec<f64>, Vec<f64>)| {
                all.iter().zip(own).map(|(all, own)| all - own).collect()
            };
            let shift = solve(hessian.iter().zip(own).map(less).collect(), &gradient)?;
            let shift = Vec::from_iter(shift.into_iter().enumerate());
            add_outer(&mut covariance, &shift, freedom / (freedom + 1.0));
        }
        Some(Self { places, coefficients, covariance, quantile: student_quantile(freedom) })
    }

    /// A feature's coefficient. It has none if it is a combination of the others.
    pub fn coefficient(&self, feature: usize) -> Option<Estimate> {
        let at = self.places[feature]?;
        Some(Estimate::around(
            self.coefficients[at],
            self.quantile * self.covariance[at][at].sqrt(),
        ))
    }

    /// A feature's coefficient over the size of that of `unit`, with Fieller's interval. That is
    /// unbounded, and the ratio `None`, unless the unit's coefficient is told from 0.
    pub fn ratio(&self, feature: usize, unit: usize) -> Option<Estimate> {
        let (top, bottom) = (self.places[feature]?, self.places[unit]?);
        let term = |one: usize, other: usize| {
            self.coefficients[one] * self.coefficients[other]
                - self.quantile * self.quantile * self.covariance[one][other]
        };
        let square = Some(term(bottom, bottom)).filter(|&it| it > 0.0)?;
        let linear = self.coefficients[bottom].signum() * term(top, bottom);
        let root = (linear * linear - square * term(top, top)).max(0.0).sqrt();
        Some(Estimate {
            value: self.coefficients[top] / self.coefficients[bottom].abs(),
            low: (linear - root) / square,
            high: (linear + root) / square,
        })
    }
}

fn add(rows: &mut Rows, (features, points): (Vec<i32>, Points)) {
    let total = rows.entry(features).or_default();
    *total = *total + points;
}

/// Some features of which all are combinations, and the place there of each that no others can
/// stand in for. Of two pieces that are only ever traded for each other, neither has a place.
fn identify(rows: &Rows) -> (Vec<usize>, Vec<Option<usize>>) {
    let all = Vec::from_iter(0..rows.keys().next().map_or(0, Vec::len));
    let (_, products) = derivatives(rows, &all, &vec![0.0; all.len()]);
    let basis_without = |left_out: Option<usize>| {
        let mut basis = Vec::new();
        for &feature in all.iter().filter(|&&it| Some(it) != left_out) {
            basis.push(feature);
            let row = |&row: &usize| basis.iter().map(|&column| products[row][column]).collect();
            if invert(basis.iter().map(row).collect()).is_none() {
                basis.pop();
            }
        }
        basis
    };
    let basis = basis_without(None);
    let place = |&feature: &usize| {
        let place = basis.iter().position(|&it| it == feature)?;
        (basis_without(Some(feature)).len() < basis.len()).then_some(place)
    };
    let places = all.iter().map(place).collect();
    (basis, places)
}

fn newton(rows: &Rows, basis: &[usize]) -> Option<Vec<f64>> {
    let mut coefficients = vec![0.0; basis.len()];
    for _ in 0..MOST_STEPS {
        let (gradient, hessian) = derivatives(rows, basis, &coefficients);
        let step = solve(hessian, &gradient)?;
        let longest = step.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        if longest < 1e-7 {
            return Some(coefficients);
        }
        // A full step can overshoot where results are lopsided.
        for (coefficient, step) in coefficients.iter_mut().zip(step) {
            *coefficient += step / longest.max(1.0);
        }
    }
    None
}

/// Of the log-likelihood; the Hessian has its sign turned.
fn derivatives(rows: &Rows, basis: &[usize], coefficients: &[f64]) -> (Vec<f64>, Matrix) {
    let mut gradient = vec![0.0; basis.len()];
    let mut hessian = vec![gradient.clone(); basis.len()];
    for (features, points) in rows {
        let features = Vec::from_iter(basis.iter().map(|&it| f64::from(features[it])));
        let expected = 1.0 / (1.0 + libm::exp(-dot(&features, coefficients)));
        let positions = f64::from(points.games);
        let sparse = Vec::from_iter(features.into_iter().enumerate().filter(|it| it.1 != 0.0));
        add_outer(&mut hessian, &sparse, positions * expected * (1.0 - expected));
        for (index, feature) in sparse {
            gradient[index] += feature * (points.total() - positions * expected);
        }
    }
    (gradient, hessian)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 200 games of one position each: 75 of 100 are won from the first, and 10 from the second.
    fn fit(rows: [&[i32]; 2]) -> Option<Logistic> {
        let games = rows.into_iter().zip([75, 10]).flat_map(|(row, wins)| {
            (0..100).map(move |game| [(row.to_vec(), Points::of_game(2 * u32::from(game < wins)))])
        });
        Logistic::fit(games)
    }

    #[test]
    fn separate_features_get_their_log_odds() {
        let fit = fit([&[1, 0], &[0, 1]]).unwrap();
        assert!((fit.coefficient(0).unwrap().value - 3_f64.ln()).abs() < 1e-6);
        // ln(1/9) is twice ln 3 in size, and a negative unit leaves the sign alone.
        assert!((fit.ratio(1, 0).unwrap().value + 2.0).abs() < 1e-6);
        assert!((fit.ratio(0, 1).unwrap().value - 0.5).abs() < 1e-6);
    }

    #[test]
    fn features_that_only_come_together_have_no_coefficient() {
        let fit = fit([&[1, 0, 0, 0], &[0, 1, -1, 0]]).unwrap();
        assert_eq!(
            [0, 1, 2, 3].map(|it| fit.coefficient(it).is_some()),
            [true, false, false, false]
        );
    }

    #[test]
    fn a_feature_that_always_wins_has_no_finite_fit() {
        assert!(Logistic::fit((0..100).map(|_| [(vec![1], Points::of_game(2))])).is_none());
    }
}
