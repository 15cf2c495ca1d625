//! Stops, with who is to move at them: Conway's sections (*On Numbers and Games*, chapter 9).
//!
//! A section cuts the numbers just below or just above a dyadic x. The Left section L(G) has the
//! numbers ≥ G above it, and the Right section R(G) has the numbers ≤ G below it. So G ≤ H
//! requires L(G) ≤ L(H) and R(G) ≤ R(H), and follows from L(G) < R(H).

use std::cmp::Ordering;

use dashu_int::IBig;

use super::{Game, Nus};
use crate::dyadic::Dyadic;
use crate::player::Player;

/// A key keeps this many binary places of the stop.
const FRACTION_BITS: usize = 24;
/// All stops that are too large for a key get this one, or its negative.
const SATURATED: i64 = 1 << 62;

#[derive(Clone, Copy)]
pub(super) struct Section {
    /// The key never decreases as the section rises, so unequal keys settle a comparison. An odd
    /// key belongs to only one section.
    pub key: i64,
    /// The anchor is a number + ups + nimber whose number is the stop.
    pub anchor: Game,
    /// Whether the cut is just above the stop, and not just below it.
    pub above: bool,
}

impl Section {
    /// A section of `nus`, whose handle is `anchor`.
    pub fn of_nus(nus: &Nus, anchor: Game, player: Player) -> Section {
        let above = nus.wins_first(player) == (player == Player::Left);
        let number = &nus.number;
        let key = match i64::try_from(number.floor_scaled(FRACTION_BITS)) {
            Ok(floor) if floor.unsigned_abs() < SATURATED as u64 / 4 - 1 => {
                if number.exponent() > FRACTION_BITS {
                    4 * floor + 2
                } else if above {
                    4 * floor + 1
                } else {
                    4 * floor - 1
                }
            }
            _ if number.is_negative() => -SATURATED,
            _ => SATURATED,
        };
        Section { key, anchor, above }
    }

    /// The section of a form that is not a number, from `player`'s options in it.
    pub fn of_options(options: &[Game], player: Player) -> Option<Section> {
        let replies = options
            .iter()
            .map(|option| option.node().section(player.opponent()));
        match player {
            Player::Left => replies.max_by(Section::compare),
            Player::Right => replies.min_by(Section::compare),
        }
    }

    /// The stop.
    pub fn number(&self) -> &'static Dyadic {
        let nus = self.anchor.nus();
        &nus.expect("an anchor is a number + ups + nimber").number
    }

    #[inline]
    pub fn compare(&self, other: &Section) -> Ordering {
        if self.key != other.key || self.key & 1 == 1 {
            return self.key.cmp(&other.key);
        }
        (self.number(), self.above).cmp(&(other.number(), other.above))
    }

    /// The least multiple of 2^-bits above the section, in those units.
    fn first_above(&self, bits: usize) -> IBig {
        let number = self.number();
        number.floor_scaled(bits) + u8::from(self.above || number.exponent() > bits)
    }
}

/// The simplest number between two sections, where `low < high` and a missing one is infinite.
pub(super) fn simplest_between(low: Option<Section>, high: Option<Section>) -> Dyadic {
    // These bound the multiples of 2^-bits that lie between the sections, in those units.
    let least = |bits| low.map(|low| low.first_above(bits));
    let greatest = |bits| high.map(|high| high.first_above(bits) - 1);
    let some_multiple_fits = |bits| match (least(bits), greatest(bits)) {
        (Some(least), Some(greatest)) => least <= greatest,
        _ => true,
    };

    // Of the integers that fit, the one nearest to 0 is the simplest.
    if some_multiple_fits(0) {
        let mut integer = IBig::ZERO;
        if let Some(least) = least(0) {
            integer = integer.max(least);
        }
        if let Some(greatest) = greatest(0) {
            integer = integer.min(greatest);
        }
        return Dyadic::from(integer);
    }

    // Otherwise it is the fraction with the least denominator, which bisection finds.
    let mut too_coarse = 0;
    let mut enough = 1;
    for section in low.iter().chain(&high) {
        enough = enough.max(section.number().exponent() + 1);
    }
    while enough - too_coarse > 1 {
        let middle = too_coarse.midpoint(enough);
        if some_multiple_fits(middle) {
            enough = middle;
        } else {
            too_coarse = middle;
        }
    }
    Dyadic::new(least(enough).unwrap_or_default(), enough)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_simplest_number_is_the_oldest_that_fits() {
        let number = |numerator: i64, exponent| Game::from(Dyadic::new(numerator, exponent));
        for low in -12..12 {
            for high in low + 1..=12 {
                let fitting = (2 * low + 1..2 * high).map(|eighths| number(eighths, 3));
                let oldest = fitting.min_by_key(|game| game.birthday());
                assert_eq!(Some(Game::new([number(low, 2)], [number(high, 2)])), oldest);
            }
        }
    }

    #[test]
    fn stops_that_no_key_can_tell_apart_still_compare() {
        for stop in [Dyadic::new(1, 100), Dyadic::from(IBig::ONE << 100)] {
            let low = Game::from(stop.clone());
            let high = Game::from(&stop + &Dyadic::new(1, 200));
            let switch = Game::new([high], [low]);
            assert_eq!(switch.stop(Player::Right), &stop);
            assert_eq!(switch.partial_cmp(&low), None);
            assert!(switch < high + high - low);
        }
    }
}
