//! The little linear algebra that fits need.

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

/// Gauss–Jordan in place, which a positive definite matrix needs no pivoting for.
/// `None` if the games say next to nothing about some combination of the unknowns.
pub(super) fn invert(mut matrix: Matrix) -> Option<Matrix> {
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
