//! The calculator's numbers: exact fractions, of which only the dyadic ones are games, and ±infinity.

use std::cmp::Ordering;

use dashu_base::{BitTest, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use upstar_values::{Dyadic, Limit, Style, budget, limits};

use crate::syntax::error::Fault;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Number {
    Dyadic(Dyadic),
    /// Its denominator is not a power of two.
    Fraction(Box<RBig>),
    Infinite(Sign),
}

impl Number {
    /// The value of digits with at most one decimal point.
    pub fn parse(numeral: &str) -> Result<Number, Fault> {
        if numeral.len() as f64 * std::f64::consts::LOG2_10 > limits::NUMBER_BITS as f64 {
            budget::halt(Limit::NumberBits);
        }
        let (whole, places) = numeral.split_once('.').unwrap_or((numeral, ""));
        let digits: IBig = format!("{whole}{places}")
            .parse()
            .map_err(|_| Fault::new("malformed number"))?;
        Ok(Number::ratio(digits, IBig::from(10).pow(places.len())))
    }

    /// `numerator / denominator`, which is not 0.
    pub fn ratio(numerator: IBig, denominator: IBig) -> Number {
        let (sign, denominator) = denominator.into_parts();
        let (mut numerator, twos) = (numerator * sign, denominator.trailing_zeros().unwrap_or(0));
        let odd = &denominator >> twos;
        if !odd.is_one() {
            if !(&numerator % &odd).is_zero() {
                if numerator.bit_len().max(denominator.bit_len()) > limits::FRACTION_BITS {
                    budget::halt(Limit::FractionBits);
                }
                return Number::Fraction(Box::new(RBig::from_parts(numerator, denominator)));
            }
            numerator /= odd;
        }
        Number::Dyadic(Dyadic::new(numerator, twos))
    }

    /// Numerator and denominator in lowest terms; infinity is ±1/0.
    pub fn parts(&self) -> (IBig, IBig) {
        match self {
            Number::Dyadic(number) => (number.numerator().clone(), number.denominator()),
            Number::Fraction(number) => (
                number.numerator().clone(),
                number.denominator().clone().into(),
            ),
            Number::Infinite(sign) => (IBig::ONE * *sign, IBig::ZERO),
        }
    }

    fn from_parts(numerator: IBig, denominator: IBig) -> Result<Number, Fault> {
        match (numerator.is_zero(), denominator.is_zero()) {
            (true, true) => Err(Fault::new("the result is undefined, like 0/0")),
            (false, true) => Ok(Number::Infinite(numerator.sign())),
            _ => Ok(Number::ratio(numerator, denominator)),
        }
    }

    pub fn negated(&self) -> Number {
        match self {
            Number::Dyadic(number) => Number::Dyadic(-number),
            Number::Fraction(number) => Number::Fraction(Box::new(-&**number)),
            Number::Infinite(sign) => Number::Infinite(-*sign),
        }
    }

    pub fn plus(&self, other: &Number) -> Result<Number, Fault> {
        match (self, other) {
            (Number::Dyadic(a), Number::Dyadic(b)) => Ok(Number::Dyadic(a + b)),
            (Number::Infinite(_), _) if self == other => Ok(self.clone()),
            _ => {
                let ((a, b), (c, d)) = (self.parts(), other.parts());
                Number::from_parts(a * &d + c * &b, b * d)
            }
        }
    }

    pub fn times(&self, other: &Number) -> Result<Number, Fault> {
        if let (Number::Dyadic(a), Number::Dyadic(b)) = (self, other) {
            return Ok(Number::Dyadic(a * b));
        }
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Number::from_parts(a * c, b * d)
    }

    pub fn over(&self, other: &Number) -> Result<Number, Fault> {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Number::from_parts(a * d * c.sign(), b * c.unsigned_abs())
    }

    /// The remainder, with the sign of the dividend.
    pub fn remainder(&self, other: &Number) -> Result<Number, Fault> {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        if b.is_zero() || c.is_zero() || d.is_zero() {
            return Err(Fault::new(
                "a remainder needs finite numbers and a divisor other than 0",
            ));
        }
        Ok(Number::ratio(a * &d % (c * &b), b * d))
    }

    pub fn power(&self, exponent: &IBig) -> Result<Number, Fault> {
        let raise = |base: IBig| {
            let count = exponent.unsigned_abs();
            let bits = (&base).unsigned_abs().bit_len();
            if bits <= 1 {
                // Powers of 0 and ±1 repeat with period 2.
                return base.pow(if count.is_zero() {
                    0
                } else {
                    2 - usize::from(count.bit(0))
                });
            }
            if &count * (bits - 1) > UBig::from(limits::NUMBER_BITS) {
                budget::halt(Limit::NumberBits);
            }
            base.pow(usize::try_from(count).unwrap_or_default())
        };
        let (numerator, denominator) = self.parts();
        let (numerator, denominator) = (raise(numerator), raise(denominator));
        match exponent.sign() {
            Sign::Positive => Number::from_parts(numerator, denominator),
            Sign::Negative => Number::from_parts(denominator, numerator),
        }
    }

    pub fn floor(&self) -> Number {
        match self {
            Number::Dyadic(number) => number.floor().into(),
            Number::Fraction(number) => number.floor().into(),
            Number::Infinite(_) => self.clone(),
        }
    }

    pub fn to_text(&self, style: Style) -> String {
        let (numerator, denominator) = self.parts();
        let magnitude = if denominator.is_zero() {
            "inf".into()
        } else {
            (&numerator).unsigned_abs().to_string()
        };
        style.fraction(
            numerator.sign() == Sign::Negative,
            &magnitude,
            &denominator.max(IBig::ONE).to_string(),
        )
    }
}

impl From<IBig> for Number {
    fn from(integer: IBig) -> Number {
        Number::Dyadic(integer.into())
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Number) -> Ordering {
        match (self, other) {
            (Number::Dyadic(a), Number::Dyadic(b)) => a.cmp(b),
            (Number::Infinite(a), Number::Infinite(b)) => a.cmp(b),
            _ => {
                let ((a, b), (c, d)) = (self.parts(), other.parts());
                (a * d).cmp(&(c * b))
            }
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
