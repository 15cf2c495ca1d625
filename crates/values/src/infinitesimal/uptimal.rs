//! Uptimals: a number, a nimber, and multiples of ↑, ↑², ↑³, …, each infinitely smaller than the one before.

use std::cmp::Ordering;
use std::fmt;

use crate::{Dyadic, Game, Player, budget};

/// The expansion of a game in powers of ↑.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uptimal {
    /// The number.
    pub number: Dyadic,
    /// The size of the nimber.
    pub nimber: u64,
    /// The multiples of ↑, ↑², …. The last is not 0.
    pub digits: Vec<i64>,
}

fn powers() -> impl Iterator<Item = Game> {
    (1..).filter_map(|exponent| Game::UP.pow(&Dyadic::from(exponent)))
}

impl Uptimal {
    /// The game that it stands for.
    pub fn value(&self) -> Game {
        let ups: Game = self
            .digits
            .iter()
            .zip(powers())
            .map(|(&digit, power)| power.times(digit))
            .sum();
        ups + Game::nimber(self.nimber) + self.number.clone().into()
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Uptimal> {
        let (whole, places) = text.trim().split_once('.')?;
        let (number, nimber) = whole.split_once('*').unwrap_or((whole, "0"));
        let (numerator, denominator) = number.split_once('/').unwrap_or((number, "1"));
        let twos = denominator
            .parse::<dashu_int::UBig>()
            .ok()
            .filter(dashu_base::PowerOfTwo::is_power_of_two)?;
        let numerator = if numerator.is_empty() {
            crate::IBig::ZERO
        } else {
            numerator.parse().ok()?
        };
        let spaced: String = match places.contains(':') {
            true => places.replace(':', " "),
            false => places
                .chars()
                .flat_map(|symbol| [' ', symbol])
                .collect::<String>()
                .replace(" -", "-"),
        };
        let digit = |digit: &str| {
            let size = i64::try_from(
                digit
                    .strip_suffix('-')
                    .unwrap_or(digit)
                    .parse::<u64>()
                    .ok()?,
            )
            .ok()?;
            Some(if digit.ends_with('-') { -size } else { size })
        };
        let digits = spaced
            .split_whitespace()
            .map(digit)
            .collect::<Option<_>>()?;
        let nimber = if nimber.is_empty() {
            1
        } else {
            nimber.parse().ok()?
        };
        Some(
            Uptimal {
                number: Dyadic::new(numerator, twos.trailing_zeros()?),
                nimber,
                digits,
            }
            .trimmed(),
        )
    }

    fn trimmed(mut self) -> Uptimal {
        self.digits.truncate(
            self.digits
                .iter()
                .rposition(|&digit| digit != 0)
                .map_or(0, |last| last + 1),
        );
        self
    }
}

/// `1/2*3.12-`, where a minus follows its digit. If a digit passes 9, each has a colon after it.
impl fmt::Display for Uptimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.number.is_zero() || self.nimber == 0 {
            write!(f, "{}", self.number)?;
        }
        match self.nimber {
            0 => write!(f, "."),
            1 => write!(f, "*."),
            size => write!(f, "*{size}."),
        }?;
        let colon = if self.digits.iter().any(|digit| digit.unsigned_abs() > 9) {
            ":"
        } else {
            ""
        };
        let digits = if self.digits.is_empty() {
            &[0]
        } else {
            &self.digits[..]
        };
        digits.iter().try_for_each(|&digit| {
            write!(
                f,
                "{}{}{colon}",
                digit.unsigned_abs(),
                if digit < 0 { "-" } else { "" }
            )
        })
    }
}

impl Game {
    /// This game as an uptimal, if it is one.
    pub fn uptimal_expansion(self) -> Option<Uptimal> {
        let number = self.stop(Player::Left).clone();
        if let Some(nus) = self.nus() {
            return Some(
                Uptimal {
                    number,
                    nimber: nus.nimber,
                    digits: vec![nus.ups],
                }
                .trimmed(),
            );
        }
        let small = Some(self - number.clone().into()).filter(|small| small.is_all_small())?;
        let ups = i64::try_from(small.atomic_weight()?.as_integer()?).ok()?;
        let mut rest = small - Game::UP.times(ups);
        // The higher powers are confused with every nimber but 0.
        let nimber = (0..rest.remote_size())
            .find(|&size| rest.partial_cmp(&Game::nimber(size)).is_some())?;
        rest = rest + Game::nimber(nimber);
        let (mut digits, most) = (vec![ups], i64::try_from(rest.birthday()).ok()? + 1);
        for power in powers().skip(1).take(most as usize) {
            let ahead = match rest.partial_cmp(&Game::ZERO)? {
                Ordering::Equal => break,
                Ordering::Greater => Player::Left,
                Ordering::Less => Player::Right,
            };
            // Round to the nearest multiple: what is left is infinitely smaller than the power.
            let (unit, mut count) = (power.for_player(ahead), 0);
            while count <= most && (unit - rest).no_better_for(ahead, rest) {
                budget::tick();
                (rest, count) = (rest - unit, count + 1);
            }
            digits.push(Some(count).filter(|&count| count <= most)? * ahead.sign());
        }
        (rest == Game::ZERO).then(|| {
            Uptimal {
                number,
                nimber,
                digits,
            }
            .trimmed()
        })
    }
}
