//! Online linear least squares: it keeps running sums instead of the samples.

use super::matrix::{Matrix, dot};

/// Keeps the fit steady where one input repeats another, or never changes.
const RIDGE: f64 = 0.01;

pub(crate) struct Regression {
    samples: f64,
    /// The mean of each input, and last that of the output. `spread` is in the same order.
    means: Vec<f64>,
    /// The sums of the products of two deviations from the mean.
    spread: Matrix,
}

/// A linear function of the inputs that estimates the output.
pub(crate) struct Fit {
    weights: Vec<f64>,
    offset: f64,
    /// The share of the output's variance that the fit accounts for.
    pub explained: f64,
}

impl Regression {
    pub fn new(inputs: usize) -> Regression {
        Regression { samples: 0.0, means: vec![0.0; inputs + 1], spread: Matrix::filled(inputs + 1, 0.0) }
    }

    /// Welford's update, which stays exact for large values that differ little.
    pub fn add(&mut self, inputs: &[f64], output: f64) {
        self.samples += 1.0;
        let values = inputs.iter().chain([&output]);
        let deviations: Vec<f64> = values.zip(&self.means).map(|(value, mean)| value - mean).collect();
        for ((row, mean), deviation) in self.spread.rows.iter_mut().zip(&mut self.means).zip(&deviations) {
            *mean += deviation / self.samples;
            let factor = deviation * (self.samples - 1.0) / self.samples;
            row.iter_mut().zip(&deviations).for_each(|(entry, other)| *entry += factor * other);
        }
    }

    pub fn fit(&self) -> Fit {
        let inputs = self.means.len() - 1;
        let rows = self.spread.rows[..inputs].iter().map(|row| row[..inputs].to_vec());
        let mut among_inputs = Matrix { rows: rows.collect() };
        for (index, row) in among_inputs.rows.iter_mut().enumerate() {
            row[index] += RIDGE * row[index].max(1.0);
        }
        let with_output = &self.spread.rows[inputs];
        let weights = among_inputs.inverse().times(with_output);
        Fit {
            offset: self.means[inputs] - dot(&weights, &self.means),
            explained: dot(&weights, with_output) / with_output[inputs].max(f64::MIN_POSITIVE),
            weights,
        }
    }
}

impl Fit {
    pub fn guess(&self, inputs: impl Iterator<Item = f64>) -> f64 {
        self.offset + inputs.zip(&self.weights).map(|(input, weight)| input * weight).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::Regression;

    #[test]
    fn a_plane_is_found_beside_an_input_that_never_changes() {
        let mut regression = Regression::new(3);
        for (x, y) in (0..100).map(|point| (f64::from(point % 10), f64::from(point / 10))) {
            regression.add(&[1e12 + x, y, 7.0], 5.0 + 2.0 * x - 3.0 * y);
        }
        let fit = regression.fit();
        assert!((fit.guess([1e12 + 9.0, 1.0, 7.0].into_iter()) - 20.0).abs() < 0.25);
        assert!(fit.explained > 0.98);
    }
}
