//! The little linear algebra that ratings need.

/// A symmetric matrix.
pub(super) struct Matrix {
    pub rows: Vec<Vec<f64>>,
}

impl Matrix {
    pub fn filled(size: usize, value: f64) -> Matrix {
        Matrix { rows: vec![vec![value; size]; size] }
    }

    /// Adds `weight * (x[one] - x[other])²` to the matrix's quadratic form.
    pub fn add_difference_term(&mut self, one: usize, other: usize, weight: f64) {
        self.rows[one][one] += weight;
        self.rows[other][other] += weight;
        self.rows[one][other] -= weight;
        self.rows[other][one] -= weight;
    }

    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        self.rows.iter().map(|row| dot(row, vector)).collect()
    }

    /// Gauss-Jordan elimination in place. The matrix must be positive definite, and so needs no pivoting.
    pub fn inverse(mut self) -> Matrix {
        for pivot in 0..self.rows.len() {
            let mut pivot_row = std::mem::take(&mut self.rows[pivot]);
            let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
            pivot_row.iter_mut().for_each(|entry| *entry /= divisor);
            for row in self.rows.iter_mut().filter(|row| !row.is_empty()) {
                let factor = std::mem::take(&mut row[pivot]);
                row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
            }
            self.rows[pivot] = pivot_row;
        }
        self
    }
}

pub(super) fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(left, right)| left * right).sum()
}
