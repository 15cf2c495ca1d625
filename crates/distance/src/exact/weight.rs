//! Comparing a cost with the weights. The weight of depth d is (1/2)^d.

use upstar_values::{Dyadic, IBig};

/// The greatest depth whose weight is at least `cost`, which must be positive.
/// The depth is negative if `cost` is more than 1.
pub(crate) fn depth_of(cost: &Dyadic) -> i64 {
    let bits = cost.numerator_bits();
    let is_power_of_two = cost.numerator().trailing_zeros() == Some(bits - 1);
    cost.exponent() as i64 - bits as i64 + i64::from(is_power_of_two)
}

/// ⌈`cost`·2^`depth`⌉, which is how many weights of that depth it takes to cover `cost`.
pub(crate) fn ceil_scaled(cost: &Dyadic, depth: usize) -> IBig {
    -(-cost).floor_scaled(depth)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cost_lies_between_the_weight_of_its_depth_and_the_next() {
        for numerator in 1..=64 {
            let cost = Dyadic::new(numerator, 6);
            let depth = depth_of(&cost) as usize;
            assert!(Dyadic::new(1, depth + 1) < cost && cost <= Dyadic::new(1, depth));
        }
        assert_eq!(depth_of(&Dyadic::from(3)), -2);
    }

    #[test]
    fn scaling_rounds_up() {
        assert_eq!(ceil_scaled(&Dyadic::new(5, 3), 2), IBig::from(3));
        assert_eq!(ceil_scaled(&Dyadic::new(5, 3), 3), IBig::from(5));
    }
}
