//! A formula that the measured distances follow, such as 24/4^n. It is fitted, and no more.
//!
//! When a term adds a fixed piece some k moves deeper than the term before did, the distances have
//! the form (an + b)/2^(kn). Each k is tried on the last distances, in exact arithmetic.

use std::fmt;

use dashu_base::{PowerOfTwo, UnsignedAbs};
use dashu_ratio::RBig;
use serde::Serialize;
use upstar_distance::Fraction;
use upstar_values::{IBig, Style};

use crate::tables::{Phrase, phrase};

/// The greatest k that is tried.
const STEEPEST: usize = 16;
/// A formula must fit this many distances besides those that its coefficients were found from.
const SPARE: usize = 3;

/// A formula in n that gives each of the last few distances exactly.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } pub use upstar_values::*; }
/// use upstar::study::{Effort, limit_of};
/// use upstar::Game;
///
/// let terms: Vec<Game> = (1..=8).map(Game::integer).collect();
/// let fitted = limit_of(&terms, &Effort::default())?.judgement.fitted.unwrap();
/// assert_eq!(fitted.to_string(), "1/2^n, fitted to n = 1 to 7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ClosedForm {
    /// The formula, as the language reads it.
    pub formula: String,
    /// The same for math mode.
    #[serde(skip)]
    latex: String,
    /// The first n for which it gives the distance.
    pub from: usize,
    /// The last n for which it was checked.
    pub to: usize,
    /// Whether it tends to 0.
    #[serde(skip)]
    pub(super) decays: bool,
}

impl ClosedForm {
    /// The formula for the last of some distances. They are for n = `last`, `last` - 1, and so on.
    pub(super) fn fitted_to(
        last: usize,
        distances: impl IntoIterator<Item = Fraction>,
    ) -> Option<ClosedForm> {
        let exact = |distance: Fraction| {
            let (numerator, denominator) = distance.into_parts();
            RBig::from_parts_signed(numerator, denominator)
        };
        let distances: Vec<RBig> = distances.into_iter().map(exact).collect();
        if distances.len() <= SPARE || distances[0].is_zero() {
            return None;
        }
        (0..=STEEPEST).find_map(|k| {
            let scaled =
                |back: usize| &distances[back] * RBig::from(IBig::ONE << (k * (last - back)));
            let slope = scaled(0) - scaled(1);
            let constant = scaled(0) - &slope * RBig::from(last);
            let fits = |&back: &usize| scaled(back) == &slope * RBig::from(last - back) + &constant;
            let count = (0..distances.len()).take_while(fits).count();
            let coefficients = if slope.is_zero() { 1 } else { 2 };
            (count >= coefficients + SPARE).then(|| ClosedForm {
                formula: formula(&slope, &constant, k, Style::Text),
                latex: formula(&slope, &constant, k, Style::Latex),
                from: last + 1 - count,
                to: last,
                decays: k > 0,
            })
        })
    }
}

/// The text of (`slope`·n + `constant`)/2^(`k`n).
fn formula(slope: &RBig, constant: &RBig, k: usize, style: Style) -> String {
    // A denominator that is a power of 2 joins the exponent.
    let denominator = slope.denominator().max(constant.denominator());
    let shift = match denominator.trailing_zeros() {
        Some(shift) if k > 0 && denominator.is_power_of_two() => shift,
        _ => 0,
    };
    let scale = RBig::from(IBig::ONE << shift);
    let above = linear(&(slope * &scale), &(constant * &scale), style);
    let below = match (k, shift) {
        (0, _) => return above,
        (_, 0) => format!("{}^n", 1 << k),
        _ => {
            let [open, close] = if style == Style::Latex {
                ["{", "}"]
            } else {
                ["(", ")"]
            };
            format!("2^{open}{}{close}", linear(&k.into(), &shift.into(), style))
        }
    };
    if above.contains([' ', '/']) {
        format!("({above})/{below}")
    } else {
        format!("{above}/{below}")
    }
}

/// The text of `slope`·n + `constant`.
fn linear(slope: &RBig, constant: &RBig, style: Style) -> String {
    if slope.is_zero() {
        return constant.to_string();
    }
    let multiple = if slope.is_one() {
        "n".to_owned()
    } else if style == Style::Latex && slope.is_int() {
        format!("{slope}n")
    } else if style == Style::Latex {
        format!("({slope})n")
    } else {
        format!("{slope}*n")
    };
    let size = RBig::from_parts(
        constant.numerator().unsigned_abs().into(),
        constant.denominator().clone(),
    );
    match constant.cmp(&RBig::ZERO) {
        std::cmp::Ordering::Less => format!("{multiple} - {size}"),
        std::cmp::Ordering::Equal => multiple,
        std::cmp::Ordering::Greater => format!("{multiple} + {size}"),
    }
}

impl ClosedForm {
    pub(super) fn phrase(&self) -> Phrase {
        let range = format!(", fitted to $n = {}$ to {}", self.from, self.to);
        phrase![
            Phrase::formula(&self.formula, &self.latex),
            Phrase::with_formulas(&range)
        ]
    }
}

impl fmt::Display for ClosedForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.phrase())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The fit to the distances for n = 1, 2, ….
    fn fitted(distances: &str) -> Option<String> {
        let distances: Vec<&str> = distances.split(' ').collect();
        let backwards = distances.iter().rev().map(|d| Fraction::parse(d).unwrap());
        ClosedForm::fitted_to(distances.len(), backwards).map(|form| form.to_string())
    }

    #[test]
    fn a_formula_is_found_from_where_it_starts_to_hold() {
        for (distances, expected) in [
            ("5 3/2 3/8 3/32 3/128", "24/4^n, fitted to n = 2 to 5"),
            ("3/4 3/8 3/16 3/32", "3/2^(n + 1), fitted to n = 1 to 4"),
            ("1/3 1/6 1/12 1/24", "(2/3)/2^n, fitted to n = 1 to 4"),
            (
                "1/2 3/4 5/8 7/16 9/32",
                "(2*n - 1)/2^n, fitted to n = 1 to 5",
            ),
            ("3 4 5 6 7", "n + 2, fitted to n = 1 to 5"),
            ("11/2 11/2 11/2 11/2", "11/2, fitted to n = 1 to 4"),
        ] {
            assert_eq!(fitted(distances).as_deref(), Some(expected));
        }
    }

    #[test]
    fn too_few_distances_or_irregular_ones_have_none() {
        for distances in ["1 1/2 1/4", "3 4 5 6", "1 1/2 1/4 1/8 1/15", "0 0 0 0 0"] {
            assert_eq!(fitted(distances), None);
        }
    }
}
