//! Elo as a function of the parameters: a smooth curve for each, and a product for every two.
//!
//! The coefficients have a normal prior, and the games a logistic likelihood, so the posterior is
//! close to normal (Laplace's approximation). Strength is counted in log odds.

use std::ops::Range;

use kingrace_engine::Stream;
use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use super::axis::Axis;
use crate::params::Tunable;

pub(super) const ELO: f64 = std::f64::consts::LN_10 / 400.0;
/// How much a parameter is expected to matter, until the games say otherwise.
const USUAL_SIZE: f64 = 60.0 * ELO;
/// The prior mean of each bend: a start is more often near a summit than in a valley.
const USUAL_BEND: f64 = -0.35 * USUAL_SIZE;
/// The size of a product, beside those of its two parameters.
const INTERACTION: f64 = 0.4;
/// A game counts half if one side is this far below the best. Far from there, the model fits least
/// and matters least.
const LOCALITY: f64 = 300.0 * ELO;
/// The price of distance after one game. It falls with the root of their number.
const CAUTION: f64 = 1.3;
const NEWTON_STEPS: usize = 6;
/// The weight, in batches, of the guess that games vary as coins do.
const PRIOR_BATCHES: f64 = 10.0;

/// An index into each axis.
pub(super) type Point = Vec<usize>;

/// One batch between two settings.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Duel {
    pub(super) sides: [Vec<f64>; 2],
    pub(super) games: u64,
    /// The first side's wins less its losses.
    pub(super) net_wins: i64,
}

pub(super) struct Space {
    pub(super) axes: Vec<Axis>,
    /// Where each axis's coefficients lie. Those of the products follow the last.
    spans: Vec<Range<usize>>,
    products: Vec<[usize; 2]>,
}

pub(super) struct Posterior {
    pub(super) mean: DVector<f64>,
    pub(super) covariance: DMatrix<f64>,
    /// Its product with its transpose is the covariance.
    root: DMatrix<f64>,
    /// The variance of a game, as a share of a coin's. Draws and swapped colours lower it.
    pub(super) dispersion: f64,
    /// Of values that the games cannot tell apart, the one nearer the start is the safer. This is
    /// the price of distance, which falls as the games' noise does.
    pub(super) caution: f64,
}

impl Space {
    pub(super) fn of(tunables: &[Tunable]) -> Self {
        let axes = Vec::from_iter(tunables.iter().map(Axis::of));
        let span =
            |end: &mut usize, axis: &Axis| Some(std::mem::replace(end, *end + axis.width())..*end);
        let spans = axes.iter().scan(0, span).collect();
        let products =
            (0..axes.len()).flat_map(|one| (0..one).map(move |other| [one, other])).collect();
        Self { axes, spans, products }
    }

    fn first_product(&self) -> usize {
        self.spans.last().map_or(0, |span| span.end)
    }

    fn width(&self) -> usize {
        self.first_product() + self.products.len()
    }

    pub(super) fn start(&self) -> Point {
        self.axes.iter().map(|axis| axis.start).collect()
    }

    pub(super) fn values(&self, point: &Point) -> Vec<f64> {
        self.axes.iter().zip(point).map(|(axis, &index)| axis.values[index]).collect()
    }

    fn point(&self, values: &[f64]) -> Point {
        let index = |(axis, value): (&Axis, &f64)| axis.values.partition_point(|it| it < value);
        self.axes.iter().zip(values).map(index).collect()
    }

    pub(super) fn place(&self, point: &Point, axis: usize) -> f64 {
        self.axes[axis].places[point[axis]]
    }

    fn slope(&self, point: &Point, axis: usize) -> f64 {
        self.axes[axis].shapes[point[axis]][Axis::SLOPE]
    }

    /// A point's strength is the dot product of these with the coefficients.
    pub(super) fn features(&self, point: &Point) -> DVector<f64> {
        let own = self.axes.iter().zip(point).flat_map(|(axis, &index)| &axis.shapes[index]);
        let product =
            |&[one, other]: &[usize; 2]| self.slope(point, one) * self.slope(point, other);
        DVector::from_iterator(self.width(), own.copied().chain(self.products.iter().map(product)))
    }

    /// The strength of each value of one axis, apart from a constant, with the others at `point`.
    pub(super) fn curve(
        &self,
        coefficients: &DVector<f64>,
        point: &Point,
        axis: usize,
    ) -> Vec<f64> {
        let (own, products) = coefficients.as_slice().split_at(self.first_product());
        let tilt = self.products.iter().zip(products).map(|(&both, coefficient)| match both {
            [it, other] | [other, it] if it == axis => coefficient * self.slope(point, other),
            _ => 0.0,
        });
        let (tilt, own) = (tilt.sum::<f64>(), &own[self.spans[axis].clone()]);
        let strength = |shapes: &Vec<f64>| {
            let own = shapes.iter().zip(own).map(|(shape, size)| shape * size);
            own.sum::<f64>() + tilt * shapes[Axis::SLOPE]
        };
        self.axes[axis].shapes.iter().map(strength).collect()
    }

    /// The strongest point that changing one parameter after another reaches from `point`. A place
    /// costs `caution` times its square.
    pub(super) fn summit(
        &self,
        coefficients: &DVector<f64>,
        caution: f64,
        mut point: Point,
    ) -> Point {
        for _ in 0..30 {
            let before = point.clone();
            for axis in 0..self.axes.len() {
                let mut curve = self.curve(coefficients, &point, axis);
                let places = curve.iter_mut().zip(&self.axes[axis].places);
                places.for_each(|(strength, place)| *strength -= caution * place * place);
                let better =
                    |best: usize, it: usize| if curve[it] > curve[best] { it } else { best };
                point[axis] = (0..curve.len()).fold(point[axis], better);
            }
            if point == before {
                break;
            }
        }
        point
    }

    /// The best guess at the strongest point.
    pub(super) fn guess(&self, posterior: &Posterior) -> Point {
        self.summit(&posterior.mean, posterior.caution, self.start())
    }

    /// The prior's precision for each coefficient, given how much each parameter matters.
    fn precisions(&self, sizes: &[f64]) -> DVector<f64> {
        let own = self
            .spans
            .iter()
            .zip(sizes)
            .flat_map(|(span, size)| span.clone().map(move |_| size * size));
        let product =
            |&[one, other]: &[usize; 2]| INTERACTION * INTERACTION * sizes[one] * sizes[other];
        DVector::from_iterator(
            self.width(),
            own.chain(self.products.iter().map(product)).map(f64::recip),
        )
    }

    /// Newton's method finds the coefficients, while MacKay's update finds how much each parameter matters.
    pub(super) fn fit(&self, duels: &[Duel]) -> Posterior {
        let width = self.width();
        let mut prior_mean = DVector::zeros(width);
        self.spans.iter().for_each(|span| prior_mean[span.start + Axis::BEND] = USUAL_BEND);
        let duels = Vec::from_iter(duels.iter().filter(|duel| duel.games > 0));
        let sides = |duel: &&Duel| duel.sides.each_ref().map(|it| self.features(&self.point(it)));
        let sides = Vec::from_iter(duels.iter().map(sides));
        let mut sizes = vec![USUAL_SIZE; self.axes.len()];
        let (mut mean, mut dispersion, mut step) = (DVector::zeros(width), 1.0, 0);
        loop {
            let precisions = self.precisions(&sizes);
            let mut curvature = DMatrix::from_diagonal(&precisions);
            let mut slope = (&prior_mean - &mean).component_mul(&precisions);
            let strengths =
                Vec::from_iter(sides.iter().map(|it| it.each_ref().map(|it| it.dot(&mean))));
            let best = strengths.iter().flatten().copied().fold(f64::MIN, f64::max);
            let (mut squares, mut expected_squares) = (PRIOR_BATCHES, PRIOR_BATCHES);
            for ((duel, [one, other]), &strengths) in duels.iter().zip(&sides).zip(&strengths) {
                let (games, (expected, weight)) = (duel.games as f64, outlook(strengths, best));
                let surprise = (games + duel.net_wins as f64) / 2.0 - games * expected;
                let (variance, contrast) = (games * expected * (1.0 - expected), one - other);
                slope.axpy(weight * surprise / dispersion, &contrast, 1.0);
                curvature.syger(weight * variance / dispersion, &contrast, &contrast, 1.0);
                squares += weight * surprise * surprise * 4.0 / games;
                expected_squares += weight * variance * 4.0 / games;
            }
            let factor = curvature.cholesky().expect("the prior makes it positive definite");
            mean += factor.solve(&slope);
            let identity = DMatrix::identity(width, width);
            let root = factor
                .l_dirty()
                .solve_lower_triangular(&identity)
                .expect("it has a factor")
                .transpose();
            step += 1;
            if step == NEWTON_STEPS {
                let games = duels.iter().map(|duel| duel.games).sum::<u64>() as f64;
                let (covariance, caution) =
                    (&root * root.transpose(), CAUTION / (games + 50.0).sqrt());
                return Posterior { mean, covariance, root, dispersion, caution };
            }
            let known = |index: usize| 1.0 - root.row(index).norm_squared() * precisions[index];
            let fitted = (0..width).map(known).sum::<f64>().min(duels.len() as f64);
            dispersion = squares / expected_squares
                * (1.0 + fitted / (duels.len() as f64 - fitted + PRIOR_BATCHES));
            for (size, span) in sizes.iter_mut().zip(&self.spans) {
                let squares =
                    span.clone().map(|index| mean[index] - prior_mean[index]).map(|it| it * it);
                let squares = squares.sum::<f64>() + USUAL_SIZE * USUAL_SIZE;
                *size = (squares / (span.clone().map(known).sum::<f64>() + 1.0)).sqrt();
            }
        }
    }
}

/// The first side's expected score, and how much the games of the two count.
pub(super) fn outlook([one, other]: [f64; 2], best: f64) -> (f64, f64) {
    let shortfall = (best - one.min(other)).max(0.0) / LOCALITY;
    (1.0 / (1.0 + libm::exp(other - one)), 1.0 / (1.0 + shortfall * shortfall))
}

impl Posterior {
    /// Coefficients that the games allow, each set as often as it is likely.
    pub(super) fn draw(&self, stream: &mut Stream) -> DVector<f64> {
        // Box and Muller's transform.
        let normal = |_, _| {
            (-2.0 * libm::log(1.0 - stream.unit())).sqrt()
                * libm::cos(std::f64::consts::TAU * stream.unit())
        };
        &self.mean + &self.root * DVector::from_fn(self.mean.len(), normal)
    }

    /// The mean and the standard deviation of a difference of features.
    pub(super) fn of(&self, contrast: &DVector<f64>) -> (f64, f64) {
        (self.mean.dot(contrast), self.root.tr_mul(contrast).norm())
    }
}
