//! Uptimals (Siegel, *Combinatorial Game Theory*, section II.4).
//!
//! An uptimal is a number, plus a nimber, plus multiples of ↑, ↑², ↑³, and so on. Each of these
//! powers is infinitely smaller than the one before, so the multiples are unique.

use std::cmp::Ordering;

use crate::budget;
use crate::dyadic::Dyadic;
use crate::player::Player;
use crate::short::Game;

/// The expansion of a game in powers of ↑.
///
/// ```
/// # use upstar_values as upstar;
/// use upstar::{Dyadic, Game, Uptimal};
/// let uptimal = Uptimal { number: Dyadic::ZERO, nimber: 1, digits: vec![2] };
/// assert_eq!(uptimal.to_string(), "*.2");
/// assert_eq!(uptimal.value(), Game::UP.times(2) + Game::STAR);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uptimal {
    /// The number.
    pub number: Dyadic,
    /// The size of the nimber.
    pub nimber: u64,
    /// The multiples of ↑, ↑², …. The last is not 0.
    pub digits: Vec<i64>,
}

/// The games ↑, ↑², ↑³, and so on.
fn powers() -> impl Iterator<Item = Game> {
    (1..).filter_map(|exponent| Game::UP.pow(&Dyadic::from(exponent)))
}

impl Uptimal {
    /// The uptimal with these parts, less any zeros at the end of the digits.
    pub(super) fn trimmed(number: Dyadic, nimber: u64, mut digits: Vec<i64>) -> Uptimal {
        while digits.last() == Some(&0) {
            digits.pop();
        }
        Uptimal {
            number,
            nimber,
            digits,
        }
    }

    /// The game that it stands for.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Game, Uptimal};
    /// assert_eq!(Uptimal::parse("0.1").unwrap().value(), Game::UP);
    /// ```
    pub fn value(&self) -> Game {
        let mut ups = Game::ZERO;
        for (&digit, power) in self.digits.iter().zip(powers()) {
            ups = ups + power.times(digit);
        }
        ups + Game::nimber(self.nimber) + self.number.clone().into()
    }
}

impl Game {
    /// This game as an uptimal, if it is one.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// let game = Game::new([Game::UP], [Game::STAR]);
    /// assert_eq!(game.uptimal_expansion().unwrap().digits, [1, 1]);
    /// ```
    pub fn uptimal_expansion(self) -> Option<Uptimal> {
        let number = self.stop(Player::Left).clone();
        if let Some(nus) = self.nus() {
            return Some(Uptimal::trimmed(number, nus.nimber, vec![nus.ups]));
        }
        let mut rest = self - number.clone().into();
        if !rest.is_all_small() {
            return None;
        }
        let ups = i64::try_from(rest.atomic_weight()?.as_integer()?).ok()?;
        rest = rest - Game::UP.times(ups);

        // The higher powers are confused with every nimber but 0.
        let is_comparable = |&size: &u64| rest.partial_cmp(&Game::nimber(size)).is_some();
        let nimber = (0..rest.remote_size()).find(is_comparable)?;
        rest = rest + Game::nimber(nimber);

        // The birthday bounds both the number of digits and the size of each.
        let most = i64::try_from(rest.birthday()).ok()? + 1;
        let mut digits = vec![ups];
        for power in powers().skip(1).take(most as usize) {
            let ahead = match rest.partial_cmp(&Game::ZERO)? {
                Ordering::Equal => break,
                Ordering::Greater => Player::Left,
                Ordering::Less => Player::Right,
            };
            // Rounding to the nearest multiple leaves something infinitely smaller than the power.
            let unit = power.for_player(ahead);
            let mut count = 0;
            while count <= most && (unit - rest).no_better_for(ahead, rest) {
                budget::tick();
                rest = rest - unit;
                count += 1;
            }
            if count > most {
                return None;
            }
            digits.push(count * ahead.sign());
        }
        (rest == Game::ZERO).then(|| Uptimal::trimmed(number, nimber, digits))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_uptimal_is_the_expansion_of_its_value() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..30 {
            let digits = (0..3).map(|_| rng.i64(-2..=2)).collect();
            let uptimal = Uptimal::trimmed(Dyadic::new(rng.i64(-3..=3), 1), rng.u64(..3), digits);
            assert_eq!(uptimal.value().uptimal_expansion(), Some(uptimal));
        }
        assert_eq!(Game::integer(1).tiny().uptimal_expansion(), None);
    }
}
