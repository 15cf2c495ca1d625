//! Dyadic rationals, m/2^k: the numbers that are short games, and the values of distances.

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};

use dashu_base::{Abs, BitTest, DivRem, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::budget;
use crate::limits::{self, Limit};

/// A product takes tens of milliseconds once its factors' lengths in bits multiply to this.
const SLOW_PRODUCT: u64 = 1 << 41;
/// Writing a number of this many bits in decimal takes tens of milliseconds.
const SLOW_DECIMAL_BITS: usize = 1 << 20;

/// Multiplies two integers. A budget can stop the wait for a slow product.
#[inline]
fn product(a: &IBig, b: &IBig) -> IBig {
    if (a.bit_len() as u64).saturating_mul(b.bit_len() as u64) < SLOW_PRODUCT {
        return a * b;
    }
    let a = a.clone();
    let b = b.clone();
    budget::apart(move || a * b)
}

/// Writes an integer in decimal. A budget can stop the wait for a long one.
pub(crate) fn decimal_text(integer: &IBig) -> String {
    if integer.bit_len() < SLOW_DECIMAL_BITS {
        return integer.to_string();
    }
    let integer = integer.clone();
    budget::apart(move || integer.to_string())
}

/// An exact fraction whose denominator is a power of two. Small ones do not allocate.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    /// Odd, unless `exponent` is 0.
    numerator: IBig,
    exponent: usize,
}

impl Dyadic {
    /// The number 0.
    pub const ZERO: Dyadic = Dyadic {
        numerator: IBig::ZERO,
        exponent: 0,
    };
    /// The number 1.
    pub const ONE: Dyadic = Dyadic {
        numerator: IBig::ONE,
        exponent: 0,
    };

    /// `numerator / 2^exponent`.
    pub fn new(numerator: impl Into<IBig>, exponent: usize) -> Dyadic {
        let numerator = numerator.into();
        let Some(twos) = numerator.trailing_zeros() else {
            return Dyadic::ZERO;
        };
        let shift = twos.min(exponent);
        let reduced = Dyadic {
            numerator: numerator >> shift,
            exponent: exponent - shift,
        };
        if reduced.bits() > limits::NUMBER_BITS {
            budget::halt(Limit::NumberBits);
        }
        reduced
    }

    /// The numerator in lowest terms.
    pub fn numerator(&self) -> &IBig {
        &self.numerator
    }

    /// The k for which the denominator in lowest terms is 2^k.
    pub fn exponent(&self) -> usize {
        self.exponent
    }

    /// The denominator in lowest terms.
    pub fn denominator(&self) -> IBig {
        IBig::ONE << self.exponent
    }

    /// The length in bits of the numerator's absolute value.
    pub fn numerator_bits(&self) -> usize {
        (&self.numerator).unsigned_abs().bit_len()
    }

    /// About the length in bits of the numerator or the denominator, whichever is longer.
    pub fn bits(&self) -> usize {
        self.numerator.bit_len().max(self.exponent)
    }

    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// Whether this is below 0.
    pub fn is_negative(&self) -> bool {
        self.numerator.sign() == Sign::Negative
    }

    /// Whether the denominator is 1.
    pub fn is_integer(&self) -> bool {
        self.exponent == 0
    }

    /// The absolute value.
    #[must_use]
    pub fn abs(&self) -> Dyadic {
        Dyadic {
            numerator: (&self.numerator).abs(),
            exponent: self.exponent,
        }
    }

    /// The greatest integer not above this.
    pub fn floor(&self) -> IBig {
        self.floor_scaled(0)
    }

    /// The greatest integer not above `self * 2^bits`.
    pub fn floor_scaled(&self, bits: usize) -> IBig {
        match bits.checked_sub(self.exponent) {
            Some(shift) => &self.numerator << shift,
            None => &self.numerator >> (self.exponent - bits),
        }
    }

    /// `self / 2^times`.
    #[must_use]
    pub fn halved(&self, times: usize) -> Dyadic {
        Dyadic::new(self.numerator.clone(), self.exponent.saturating_add(times))
    }

    /// A close `f64`, for display and plots. It is 0 or infinite outside the range of `f64`.
    pub fn to_f64(&self) -> f64 {
        let dropped = self.numerator.bit_len().saturating_sub(64);
        let power = dropped as i32 - self.exponent as i32;
        // Two factors, because 2^power alone may leave the range when the product does not.
        (&self.numerator >> dropped).to_f64().value()
            * 2f64.powi(power / 2)
            * 2f64.powi(power - power / 2)
    }

    /// A decimal of at most `digits` significant digits, rounded to nearest, and whether it is exact.
    /// Very large and very small numbers are written with an exponent, as `9.33e-302`.
    pub fn to_decimal(&self, digits: usize) -> (String, bool) {
        if self.bits() < SLOW_DECIMAL_BITS {
            return self.rounded_decimal(digits);
        }
        let number = self.clone();
        budget::apart(move || number.rounded_decimal(digits))
    }

    fn rounded_decimal(&self, digits: usize) -> (String, bool) {
        if self.is_zero() {
            return ("0".to_owned(), true);
        }
        let digits = digits.max(1);
        let magnitude = (&self.numerator).unsigned_abs();
        let size = (magnitude.bit_len() as f64 - self.exponent as f64) * std::f64::consts::LOG10_2;
        // Scale by 10^places to a few digits more than are wanted.
        let places = digits as isize + 2 - size.floor() as isize;
        let ten_to = |power: isize| UBig::from(10u8).pow(power.max(0) as usize);
        let (scaled, rest) = (magnitude * ten_to(places)).div_rem(ten_to(-places) << self.exponent);
        let spare = scaled.to_string().len() as isize - digits as isize;
        let (kept, dropped) = scaled.div_rem(ten_to(spare));
        let exact = rest.is_zero() && dropped.is_zero();
        let kept = (kept + UBig::from(dropped * 2u8 >= ten_to(spare))).to_string();
        let point = kept.len() as isize + spare - places;
        let sign = if self.is_negative() { "-" } else { "" };
        (
            format!("{sign}{}", place_point(kept.trim_end_matches('0'), point)),
            exact,
        )
    }
}

/// Writes 0.`digits` × 10^`point`.
fn place_point(digits: &str, point: isize) -> String {
    match point {
        -5..=0 => format!("0.{}{digits}", "0".repeat(point.unsigned_abs())),
        1..=15 if digits.len() <= point as usize => {
            format!("{digits:0<width$}", width = point as usize)
        }
        1..=15 => format!(
            "{}.{}",
            &digits[..point as usize],
            &digits[point as usize..]
        ),
        _ => format!("{}e{}", place_point(digits, 1), point - 1),
    }
}

impl From<IBig> for Dyadic {
    fn from(integer: IBig) -> Dyadic {
        Dyadic::new(integer, 0)
    }
}

impl From<i64> for Dyadic {
    fn from(integer: i64) -> Dyadic {
        Dyadic {
            numerator: integer.into(),
            exponent: 0,
        }
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Dyadic) -> Ordering {
        match self.exponent.cmp(&other.exponent) {
            Ordering::Equal => self.numerator.cmp(&other.numerator),
            Ordering::Less => self.floor_scaled(other.exponent).cmp(&other.numerator),
            Ordering::Greater => self.numerator.cmp(&other.floor_scaled(self.exponent)),
        }
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Dyadic) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: &Dyadic) -> Dyadic {
        let exponent = self.exponent.max(other.exponent);
        Dyadic::new(
            self.floor_scaled(exponent) + other.floor_scaled(exponent),
            exponent,
        )
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: &Dyadic) -> Dyadic {
        self + &-other
    }
}

impl Mul for &Dyadic {
    type Output = Dyadic;

    fn mul(self, other: &Dyadic) -> Dyadic {
        let numerator = product(&self.numerator, &other.numerator);
        Dyadic::new(numerator, self.exponent.saturating_add(other.exponent))
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        Dyadic {
            numerator: -&self.numerator,
            exponent: self.exponent,
        }
    }
}

impl Sum for Dyadic {
    fn sum<I: Iterator<Item = Dyadic>>(terms: I) -> Dyadic {
        terms.fold(Dyadic::ZERO, |total, term| &total + &term)
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numerator = decimal_text(&self.numerator);
        if self.is_integer() {
            return f.pad(&numerator);
        }
        let denominator = decimal_text(&self.denominator());
        f.pad(&format!("{numerator}/{denominator}"))
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floors_round_down_on_both_sides_of_zero() {
        assert_eq!(Dyadic::new(-5, 2).floor(), IBig::from(-2));
        assert_eq!(Dyadic::new(5, 2).floor(), IBig::from(1));
        assert_eq!(Dyadic::new(-1, 500).floor_scaled(24), IBig::from(-1));
    }

    #[test]
    fn a_spent_budget_stops_long_products_and_decimals() {
        let interrupt = budget::Interrupt::default();
        interrupt.raise();
        let spent = budget::Budget::default().with_interrupt(interrupt);
        let long = Dyadic::from((IBig::ONE << 4_000_000) - 1);
        assert!(spent.run(|| &long * &long).is_err());
        assert!(spent.run(|| long.to_string()).is_err());
        assert!(spent.run(|| long.to_decimal(6)).is_err());
        assert_eq!(spent.run(|| &long * &Dyadic::ONE), Ok(long));
    }

    #[test]
    fn decimals_say_whether_they_are_exact() {
        let decimal = |numerator: i64, exponent| Dyadic::new(numerator, exponent).to_decimal(6);
        assert_eq!(decimal(3, 4), ("0.1875".into(), true));
        assert_eq!(decimal(1200, 0), ("1200".into(), true));
        assert_eq!(decimal(-721, 6), ("-11.2656".into(), false));
        assert_eq!(decimal((1 << 40) - 1, 40), ("1".into(), false));
        assert_eq!(decimal(1, 1000), ("9.33264e-302".into(), false));
        assert_eq!(decimal(1 << 62, 0), ("4.61169e18".into(), false));
    }
}
