//! The distances along a sequence, on a logarithmic scale.

use upstar_distance::Fraction;

use super::axes::{AXIS, Axis, HEIGHT, Tick, WIDTH};
use crate::picture::{BLACK, GREY, Label, Pen, Picture, WHITE};

fn power_of_two(exponent: i64) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raised = |symbol: char| {
        symbol
            .to_digit(10)
            .map_or('⁻', |digit| DIGITS[digit as usize])
    };
    let exponent: String = exponent.to_string().chars().map(raised).collect();
    format!("2{exponent}")
}

impl Picture {
    /// Bounds on the distances at n = 1, 2, …, on a scale of powers of two. An open dot is an upper
    /// bound.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::{Dyadic, Fraction, Picture};
    ///
    /// let halves = [1, 2, 3].map(|n| Fraction::from(&Dyadic::new(1, n)));
    /// let bounds = halves.map(|exact| [exact.clone(), exact]);
    /// assert!(Picture::of_distances(&bounds, "wd").to_svg().contains("2⁻³"));
    /// ```
    pub fn of_distances(bounds: &[[Fraction; 2]], caption: &str) -> Picture {
        let logs = || {
            bounds
                .iter()
                .flatten()
                .filter(|bound| !bound.is_zero())
                .map(Fraction::log2)
        };
        // The foot of the plot stands for 0, and is one power below the least bound.
        let least = logs().fold(0.0, f64::min).floor() - 1.0;
        let most = logs().fold(0.0, f64::max).ceil();
        let x = |n: usize| WIDTH * n as f64 / (bounds.len() + 1) as f64;
        let y = |log: f64| -HEIGHT * (log.max(least) - least) / (most - least);
        let height = |bound: &Fraction| {
            if bound.is_zero() {
                0.0
            } else {
                y(bound.log2())
            }
        };

        let mut picture = Picture::default();
        let mut powers = vec![Tick {
            at: 0.0,
            label: "0".into(),
        }];
        let step = ((most - least) / 8.0).ceil() as usize;
        for log in (least as i64 + 1..=most as i64).rev().step_by(step) {
            powers.push(Tick {
                at: y(log as f64),
                label: Label::formula(power_of_two(log), format!("2^{{{log}}}")),
            });
        }
        picture.ticks(Axis::Vertical, powers);
        let term = |n: usize| Tick {
            at: x(n),
            label: n.to_string().into(),
        };
        picture.ticks(Axis::Horizontal, (1..=bounds.len()).map(term));
        picture.axes();
        for (n, [lower, upper]) in (1..).zip(bounds) {
            let top = [x(n), height(upper)];
            picture.line(&[[x(n), height(lower)], top], Pen::new(GREY, 1.2));
            picture.role("bounds");
            let fill = if lower == upper { BLACK } else { WHITE };
            picture.disc(top, 2.5, Some(AXIS), fill);
            picture.role(if lower == upper {
                "exact point"
            } else {
                "upper bound"
            });
            // The explorer marks the dot of the term that it shows.
            if let Some(dot) = picture.marks.last_mut() {
                dot.edit = Some(n - 1);
            }
        }
        picture = picture.finished(caption).captioned(caption).explained(
            "Each dot is the distance at one n, on a scale of powers of two with 0 at its foot.",
        );
        if bounds.iter().any(|[lower, upper]| lower != upper) {
            picture = picture.captioned("A bar runs between bounds.").explained(
                "An open dot is an upper bound, and its bar runs down to the lower one.",
            );
        }
        picture
    }
}
