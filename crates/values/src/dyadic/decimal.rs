//! Dyadic rationals in decimal: as exact fractions, rounded, and as floating point.

use std::f64::consts::LOG10_2;
use std::fmt;

use dashu_base::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Dyadic;
use crate::budget;

/// Writing a number of this many bits in decimal takes tens of milliseconds.
const SLOW_DECIMAL_BITS: usize = 1 << 20;

/// Writes an integer in decimal. A budget can stop the wait for a long one.
pub(crate) fn decimal_text(integer: &IBig) -> String {
    if integer.bit_len() < SLOW_DECIMAL_BITS {
        return integer.to_string();
    }
    let integer = integer.clone();
    budget::apart(move || integer.to_string())
}

impl Dyadic {
    /// A close `f64`, for display and plots. It is 0 or infinite outside the range of `f64`.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Dyadic;
    /// assert_eq!(Dyadic::new(3, 4).to_f64(), 0.1875);
    /// ```
    pub fn to_f64(&self) -> f64 {
        let dropped = self.numerator.bit_len().saturating_sub(64);
        let leading = (&self.numerator >> dropped).to_f64().value();
        let power = dropped as i32 - self.exponent as i32;
        // The power of two is split, because it may leave the range when the product does not.
        leading * 2f64.powi(power / 2) * 2f64.powi(power - power / 2)
    }

    /// A decimal of at most `digits` significant digits, rounded to nearest, and whether it is
    /// exact. Very large and very small numbers are written with an exponent, as `9.33e-302`.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Dyadic;
    /// assert_eq!(Dyadic::new(3, 4).to_decimal(6), ("0.1875".to_owned(), true));
    /// assert_eq!(Dyadic::new(3, 4).to_decimal(2), ("0.19".to_owned(), false));
    /// ```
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
        let digits = digits.max(1) as isize;
        let magnitude = (&self.numerator).unsigned_abs();
        let logarithm = (magnitude.bit_len() as f64 - self.exponent as f64) * LOG10_2;

        // Scaling by 10^places gives a few digits more than are wanted.
        let places = digits + 2 - logarithm.floor() as isize;
        let ten_to = |power: isize| UBig::from(10u8).pow(power.max(0) as usize);
        let (scaled, rest) = (magnitude * ten_to(places)).div_rem(ten_to(-places) << self.exponent);
        let spare = scaled.to_string().len() as isize - digits;
        let (kept, dropped) = scaled.div_rem(ten_to(spare));
        let is_exact = rest.is_zero() && dropped.is_zero();
        let rounds_up = dropped * 2u8 >= ten_to(spare);

        let kept = (kept + UBig::from(rounds_up)).to_string();
        let point = kept.len() as isize + spare - places;
        let unsigned = place_point(kept.trim_end_matches('0'), point);
        let sign = if self.is_negative() { "-" } else { "" };
        (format!("{sign}{unsigned}"), is_exact)
    }
}

/// Writes 0.`digits` × 10^`point`.
fn place_point(digits: &str, point: isize) -> String {
    let width = point.unsigned_abs();
    match point {
        -5..=0 => format!("0.{}{digits}", "0".repeat(width)),
        1..=15 if digits.len() <= width => format!("{digits:0<width$}"),
        1..=15 => format!("{}.{}", &digits[..width], &digits[width..]),
        _ => format!("{}e{}", place_point(digits, 1), point - 1),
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
