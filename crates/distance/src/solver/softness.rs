//! Cheap stand-ins for the exponential and the soft maximum at one temperature t.

use std::f64::consts::LN_2;

/// The greater of two floats. It is quicker than [`f64::max`], which takes care over NaN.
#[inline]
pub(super) fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[derive(Clone, Copy)]
pub(super) struct Softness {
    temperature: f64,
    /// The soft maximum of numbers that are further apart than this is their maximum.
    reach: f64,
    curvature: f64,
    slope: f64,
}

impl Softness {
    pub fn new(temperature: f64) -> Softness {
        let reach = 4.0 * LN_2 * temperature;
        Softness {
            temperature,
            reach,
            curvature: 0.25 / reach,
            slope: 0.25 / temperature,
        }
    }

    /// About t·ln(e^(a/t) + e^(b/t)). It is a parabola that has the same value and slope where
    /// a = b.
    #[inline]
    pub fn max(self, a: f64, b: f64) -> f64 {
        let overlap = max(self.reach - (a - b).abs(), 0.0);
        max(a, b) + overlap * overlap * self.curvature
    }

    /// About e^(x/t), for x ≤ 0. It is (1 + x/4t)^4.
    #[inline]
    pub fn exp(self, x: f64) -> f64 {
        max(1.0 + x * self.slope, 0.0).powi(4)
    }

    /// About t·ln `mass`.
    #[inline]
    pub fn ln(self, mass: f64) -> f64 {
        self.temperature * f64::from((mass as f32).ln())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stand_ins_are_close() {
        let soft = Softness::new(1.0);
        for tenths in 0..100 {
            let x = -f64::from(tenths) / 10.0;
            assert!((soft.exp(x) - x.exp()).abs() < 0.08);
            assert!((soft.max(0.0, x) - x.exp().ln_1p()).abs() < 0.08);
        }
    }
}
