//! Uptimal notation, in which `1/2*3.12-` is 1/2 + \*3 + ↑ - 2·↑².
//!
//! The number and the nimber stand before the point, and the digits after it. A minus follows its
//! digit. If any digit passes 9, each has a colon after it.

use std::fmt;

use dashu_base::PowerOfTwo;
use dashu_int::{IBig, UBig};

use super::Uptimal;
use crate::dyadic::Dyadic;

impl Uptimal {
    /// Reads what `Display` writes.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Uptimal;
    /// let uptimal = Uptimal::parse("1/2*3.12-").unwrap();
    /// assert_eq!(uptimal.nimber, 3);
    /// assert_eq!(uptimal.digits, [1, -2]);
    /// ```
    pub fn parse(text: &str) -> Option<Uptimal> {
        let (whole, places) = text.trim().split_once('.')?;
        let (number, nimber) = whole.split_once('*').unwrap_or((whole, "0"));
        let digits = parse_digits(places)?;
        let nimber = if nimber.is_empty() {
            1
        } else {
            nimber.parse().ok()?
        };
        Some(Uptimal::trimmed(parse_number(number)?, nimber, digits))
    }
}

/// Reads an integer or a dyadic fraction. No text at all is 0.
fn parse_number(text: &str) -> Option<Dyadic> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    let denominator: UBig = denominator.parse().ok()?;
    if !denominator.is_power_of_two() {
        return None;
    }
    let numerator = if numerator.is_empty() {
        IBig::ZERO
    } else {
        numerator.parse().ok()?
    };
    Some(Dyadic::new(numerator, denominator.trailing_zeros()?))
}

/// Reads what follows the point.
fn parse_digits(places: &str) -> Option<Vec<i64>> {
    let mut spaced = String::new();
    if places.contains(':') {
        spaced = places.replace(':', " ");
    } else {
        for symbol in places.chars() {
            if symbol != '-' {
                spaced.push(' ');
            }
            spaced.push(symbol);
        }
    }
    spaced.split_whitespace().map(parse_digit).collect()
}

fn parse_digit(text: &str) -> Option<i64> {
    let size: u64 = text.strip_suffix('-').unwrap_or(text).parse().ok()?;
    let size = i64::try_from(size).ok()?;
    Some(if text.ends_with('-') { -size } else { size })
}

/// The text is like `1/2*3.12-`, where a minus follows its digit. If a digit passes 9, each has a
/// colon after it.
impl fmt::Display for Uptimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.number.is_zero() || self.nimber == 0 {
            write!(f, "{}", self.number)?;
        }
        match self.nimber {
            0 => write!(f, ".")?,
            1 => write!(f, "*.")?,
            size => write!(f, "*{size}.")?,
        }
        if self.digits.is_empty() {
            return write!(f, "0");
        }
        let needs_colons = self.digits.iter().any(|digit| digit.unsigned_abs() > 9);
        for &digit in &self.digits {
            write!(f, "{}", digit.unsigned_abs())?;
            if digit < 0 {
                write!(f, "-")?;
            }
            if needs_colons {
                write!(f, ":")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_back_and_other_text_is_refused() {
        for text in ["0.0", "*.1", "-3/4*2.01-2", "5.12-:0:3:"] {
            assert_eq!(Uptimal::parse(text).unwrap().to_string(), text);
        }
        for text in ["1", "1/3.1", "1/0.1", "0.-1", "0.1--", "*x.1"] {
            assert_eq!(Uptimal::parse(text), None, "{text}");
        }
    }
}
