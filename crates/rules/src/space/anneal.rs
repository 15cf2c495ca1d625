//! Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983) over the positions of one size.
//!
//! A change that raises the energy by d is kept with probability e^(-d/t), and the temperature t
//! falls to 0.

use super::Shape;

impl Shape {
    /// Makes `steps` changes of one digit, which seek a low `energy`. A string that is no position
    /// has the energy `None`.
    pub fn anneal(&self, seed: u64, steps: usize, mut energy: impl FnMut(&[u32]) -> Option<f64>) {
        let mut rng = fastrand::Rng::with_seed(seed);
        // Crowded boards have few moves and dull values, so each run starts with a density of its
        // own.
        let density = rng.f64();
        let mut digits = vec![0; self.radices.len()];
        for (digit, &radix) in digits.iter_mut().zip(&self.radices) {
            if rng.f64() < density {
                *digit = rng.u32(..radix);
            }
        }
        let mut current = energy(&digits).unwrap_or(f64::INFINITY);
        if digits.is_empty() {
            return;
        }
        for step in 0..steps {
            let place = rng.usize(..digits.len());
            let old = digits[place];
            digits[place] = rng.u32(..self.radices[place]);
            let next = energy(&digits).unwrap_or(f64::INFINITY);
            let temperature = 0.5 * (1.0 - step as f64 / steps as f64).powi(2);
            if next <= current || rng.f64() < ((current - next) / temperature).exp() {
                current = next;
            } else {
                digits[place] = old;
            }
        }
    }
}
