//! The little linear algebra that fits need.

use nalgebra::DMatrix;

const SMALLEST_PIVOT: f64 = 1e-7;

pub(super) type Matrix = Vec<Vec<f64>>;

pub(super) fn add_outer(matrix: &mut Matrix, sparse: &[(usize, f64)], weight: f64) {
    for (row, left) in sparse {
        for (column, right) in sparse {
            matrix[*row][*column] += weight * left * right;
        }
    }
}

pub(super) fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

pub(super) fn multiply(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

/// The vector that a positive definite `matrix` maps to `image`, unless it is nearly singular.
pub fn solve(matrix: Vec<Vec<f64>>, image: &[f64]) -> Option<Vec<f64>> {
    invert(matrix).map(|inverse| multiply(&inverse, image))
}

/// `None` if the games say next to nothing about some combination of the unknowns.
pub(super) fn invert(matrix: Matrix) -> Option<Matrix> {
    let size = matrix.len();
    let factor = DMatrix::from_fn(size, size, |row, column| matrix[row][column]).cholesky()?;
    let is_sound = factor.l_dirty().diagonal().iter().all(|root| root * root >= SMALLEST_PIVOT);
    let inverse = is_sound.then(|| factor.inverse())?;
    Some(inverse.row_iter().map(|row| row.iter().copied().collect()).collect())
}
