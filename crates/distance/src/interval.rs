//! What is proved of a distance under any measure.

use std::fmt;
use std::ops::Add;
use std::str::FromStr;

use upstar_values::Dyadic;

use crate::exact::Fraction;
use crate::gap::Gap;

/// The size of a distance.
///
/// ```
/// # mod upstar { pub use upstar_distance::*; pub use upstar_values::*; }
/// use upstar::{Amount, Dyadic};
///
/// let half = Amount::from(&Dyadic::new(1, 1));
/// assert!(half < Amount::Infinite);
/// assert_eq!((half.clone() + half).to_string(), "1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Amount {
    /// An exact fraction.
    Finite(Fraction),
    /// Only bd has this value, for equal games.
    Infinite,
}

/// Proved bounds on a distance.
///
/// ```
/// # mod upstar { pub use upstar_distance::*; pub use upstar_values::*; }
/// use upstar::Interval;
///
/// let interval: Interval = "1/8 to 3/16".parse().unwrap();
/// assert_eq!(interval.lower.to_f64(), 0.125);
/// assert_eq!(interval.upper.to_string(), "3/16");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interval {
    /// The distance is at least this.
    pub lower: Amount,
    /// The distance is at most this.
    pub upper: Amount,
}

impl Amount {
    /// A close `f64`. It is 0 only if the amount is.
    ///
    /// ```
    /// # mod upstar { pub use upstar_distance::*; pub use upstar_values::*; }
    /// use upstar::{Amount, Dyadic};
    ///
    /// assert_eq!(Amount::from(&Dyadic::new(3, 4)).to_f64(), 0.1875);
    /// assert!(Amount::from(&Dyadic::new(1, 5000)).to_f64() > 0.0);
    /// ```
    pub fn to_f64(&self) -> f64 {
        match self {
            Amount::Finite(number) if number.is_zero() => 0.0,
            Amount::Finite(number) => {
                let (close, _) = number.to_dyadic();
                let least_positive = f64::from_bits(1);
                close.to_f64().max(least_positive)
            }
            Amount::Infinite => f64::INFINITY,
        }
    }
}

impl Interval {
    #[doc(hidden)]
    pub fn new<T: Into<Amount>>(lower: T, upper: T) -> Interval {
        Interval {
            lower: lower.into(),
            upper: upper.into(),
        }
    }

    /// Takes whichever bounds are better, its own or those of `other` on the same distance.
    #[doc(hidden)]
    pub fn narrow(&mut self, other: &Interval) {
        self.lower = (&self.lower).max(&other.lower).clone();
        self.upper = (&self.upper).min(&other.upper).clone();
    }

    pub(crate) fn exactly(amount: impl Into<Amount>) -> Interval {
        let amount = amount.into();
        Interval {
            lower: amount.clone(),
            upper: amount,
        }
    }

    /// The distance, if the bounds meet.
    ///
    /// ```
    /// # mod upstar { pub use upstar_distance::*; pub use upstar_values::*; }
    /// use upstar::{Budget, Game, Measure};
    ///
    /// let [g, h] = [Game::ZERO.into(), Game::STAR.into()];
    /// let interval = Measure::Wd.between(&g, &h, &Budget::default()).unwrap();
    /// assert_eq!(interval.exact().unwrap().to_string(), "2");
    /// ```
    pub fn exact(&self) -> Option<&Amount> {
        (self.lower == self.upper).then_some(&self.upper)
    }

    /// The gap 1 - lower/upper. It is 0 if the bounds meet.
    ///
    /// ```
    /// # mod upstar { pub use upstar_distance::*; pub use upstar_values::*; }
    /// use upstar::Interval;
    ///
    /// let interval: Interval = "3/4 to 1".parse().unwrap();
    /// assert_eq!(interval.gap().to_string(), "25%");
    /// ```
    pub fn gap(&self) -> Gap {
        match (&self.lower, &self.upper) {
            (Amount::Finite(lower), Amount::Finite(upper)) => {
                Gap::between(lower.clone(), upper.clone())
            }
            (Amount::Finite(_), Amount::Infinite) => Gap::whole(),
            (Amount::Infinite, _) => Gap::default(),
        }
    }
}

impl Add for Amount {
    type Output = Amount;

    fn add(self, other: Amount) -> Amount {
        match (self, other) {
            (Amount::Finite(a), Amount::Finite(b)) => Amount::Finite(a + b),
            _ => Amount::Infinite,
        }
    }
}

impl From<Fraction> for Amount {
    fn from(number: Fraction) -> Amount {
        Amount::Finite(number)
    }
}

impl From<&Dyadic> for Amount {
    fn from(number: &Dyadic) -> Amount {
        Amount::Finite(number.into())
    }
}

/// Writes `3/16`, or `inf`.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Amount::Finite(number) => number.fmt(f),
            Amount::Infinite => f.pad("inf"),
        }
    }
}

/// Writes `3/16`, or `1/8 to 3/16`.
impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exact() {
            Some(amount) => amount.fmt(f),
            None => write!(f, "{} to {}", self.lower, self.upper),
        }
    }
}

/// Reads what `Display` writes.
impl FromStr for Interval {
    type Err = fmt::Error;

    fn from_str(text: &str) -> Result<Interval, fmt::Error> {
        let amount = |text: &str| match text {
            "inf" => Ok(Amount::Infinite),
            _ => Fraction::parse(text).map(Amount::Finite).ok_or(fmt::Error),
        };
        let (lower, upper) = text.split_once(" to ").unwrap_or((text, text));
        Ok(Interval {
            lower: amount(lower)?,
            upper: amount(upper)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_is_read_back() {
        for text in ["0", "4/3", "inf", "1/8 to 3/16"] {
            assert_eq!(text.parse::<Interval>().unwrap().to_string(), text);
        }
        assert!("1 to".parse::<Interval>().is_err());
    }
}
