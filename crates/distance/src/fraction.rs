//! Distances to loopy games: sums of geometric series, which need not be dyadic.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use dashu_base::{BitTest, PowerOfTwo};
use dashu_ratio::RBig;
use upstar_values::{Dyadic, IBig};

/// An exact fraction.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fraction(RBig);

impl Fraction {
    /// `first`·(1 + r + r² + …), where r = (1/2)^`period`.
    pub(crate) fn series(first: &Dyadic, period: usize) -> Fraction {
        let whole = IBig::ONE << period;
        Fraction(Fraction::from(first).0 * RBig::from_parts_signed(whole.clone(), whole - 1))
    }

    /// Reads `3`, `3/16` or `0.1875`.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Option<Fraction> {
        let integer = |digits: &str| {
            digits
                .bytes()
                .all(|byte| byte.is_ascii_digit())
                .then(|| digits.parse().ok())?
        };
        let (numerator, denominator): (IBig, IBig) =
            match (text.split_once('/'), text.split_once('.')) {
                (Some((above, below)), _) => (integer(above)?, integer(below)?),
                (_, Some((whole, places))) => (
                    integer(&format!("{whole}{places}"))?,
                    IBig::from(10).pow(places.len()),
                ),
                _ => (integer(text)?, IBig::ONE),
            };
        (!denominator.is_zero()).then(|| Fraction(RBig::from_parts_signed(numerator, denominator)))
    }

    /// The least multiple of 2^-`bits` that is more than this.
    pub(crate) fn next_above(&self, bits: usize) -> Dyadic {
        Dyadic::new(
            (self.0.numerator() << bits) / self.0.denominator() + 1,
            bits,
        )
    }

    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// The value itself if it is dyadic, and otherwise its first 128 bits or more; and whether it is exact.
    #[doc(hidden)]
    pub fn to_dyadic(&self) -> (Dyadic, bool) {
        let denominator = self.0.denominator();
        let is_dyadic = denominator.is_power_of_two();
        let bits = denominator.bit_len() + if is_dyadic { 0 } else { 128 };
        (
            Dyadic::new((self.0.numerator() << bits) / denominator, bits),
            is_dyadic,
        )
    }

    /// The logarithm to base 2, roughly. It is finite for every positive value.
    #[doc(hidden)]
    pub fn log2(&self) -> f64 {
        let (value, _) = self.to_dyadic();
        let bits = value.numerator_bits();
        Dyadic::new(value.numerator().clone(), bits).to_f64().log2() + bits as f64
            - value.exponent() as f64
    }
}

impl From<&Dyadic> for Fraction {
    fn from(number: &Dyadic) -> Fraction {
        Fraction(RBig::from_parts_signed(
            number.numerator().clone(),
            number.denominator(),
        ))
    }
}

impl Add for Fraction {
    type Output = Fraction;

    fn add(self, other: Fraction) -> Fraction {
        Fraction(self.0 + other.0)
    }
}

impl Sub for Fraction {
    type Output = Fraction;

    fn sub(self, other: Fraction) -> Fraction {
        Fraction(self.0 - other.0)
    }
}

impl Sum for Fraction {
    fn sum<I: Iterator<Item = Fraction>>(terms: I) -> Fraction {
        terms.fold(Fraction::default(), Add::add)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_some() {
            f.pad(&self.0.to_string())
        } else {
            write!(f, "{}", self.0)
        }
    }
}

impl Fraction {
    /// The numerator and the denominator, in lowest terms.
    pub fn into_parts(self) -> (upstar_values::IBig, upstar_values::IBig) {
        let (numerator, denominator) = self.0.into_parts();
        (numerator, denominator.into())
    }
}
