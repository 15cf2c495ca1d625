//! Costs as they are written in a picture.

use upstar_distance::{Amount, Fraction};
use upstar_values::IBig;

use crate::picture::Label;

/// A denominator past 2 to this power is written as a power.
const PLAIN_EXPONENT: usize = 13;
/// A cost that takes more letters than this is rounded.
const MOST_LETTERS: usize = 26;

/// The cost, exactly if that is short, and otherwise to six digits after `≈`.
pub(super) fn cost_label(cost: &Fraction) -> Label {
    let (numerator, denominator) = cost.clone().into_parts();
    let twos = denominator.trailing_zeros().unwrap_or(0);
    let exact = if denominator == IBig::ONE {
        Label::formula(numerator.to_string(), numerator.to_string())
    } else if twos > PLAIN_EXPONENT && denominator == IBig::ONE << twos {
        let latex = format!("{numerator}/2^{{{twos}}}");
        Label::formula(format!("{numerator}/2^{twos}"), latex)
    } else {
        Label::formula(cost.to_string(), cost.to_string())
    };
    if exact.text.len() <= MOST_LETTERS {
        return exact;
    }
    // A float cannot hold the smallest costs, but it can hold their logarithms.
    let logarithm = cost.log2() * std::f64::consts::LOG10_2;
    let power = logarithm.floor();
    let digits = 10f64.powf(logarithm - power);
    if (-2.0..=4.0).contains(&power) {
        let places = (5.0 - power) as usize;
        let number = format!("{:.places$}", digits * 10f64.powf(power));
        return Label::formula(format!("≈{number}"), format!("{{\\approx}}{number}"));
    }
    Label::formula(
        format!("≈{digits:.5}e{power}"),
        format!("{{\\approx}}{digits:.5} \\cdot 10^{{{power}}}"),
    )
}

pub(super) fn amount_label(amount: &Amount) -> Label {
    match amount {
        Amount::Finite(number) => cost_label(number),
        Amount::Infinite => Label::formula("inf", "\\infty"),
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::Dyadic;

    use super::*;

    #[test]
    fn a_cost_is_exact_unless_it_says_that_it_is_not() {
        let text = |cost: Dyadic| cost_label(&Fraction::from(&cost)).text;
        assert_eq!(text(Dyadic::from(13)), "13");
        assert_eq!(text(Dyadic::new(21, 10)), "21/1024");
        assert_eq!(text(Dyadic::new(3, 5000)), "3/2^5000");
        let speck = Dyadic::new(1, 9000);
        assert_eq!(text(&Dyadic::new(5, 1) + &speck), "≈2.50000");
        assert_eq!(text(&Dyadic::new(1, 2000) + &speck), "≈8.70981e-603");
        assert_eq!(cost_label(&Fraction::parse("17/3").unwrap()).text, "17/3");
    }
}
