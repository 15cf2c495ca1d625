//! Stops, with who is to move at them: Conway's sections (*On Numbers and Games*, chapter 9).
//!
//! A section cuts the numbers just below or just above a dyadic x. The Left section L(G) has the
//! numbers ≥ G above it, and the Right section R(G) has the numbers ≤ G below it. So G ≤ H requires
//! L(G) ≤ L(H) and R(G) ≤ R(H), and follows from L(G) < R(H).

use std::cmp::Ordering;

use dashu_int::IBig;

use super::{Game, Nus};
use crate::{Dyadic, Player};

const FRACTION_BITS: usize = 24;
const SATURATED: i64 = 1 << 62;

#[derive(Clone, Copy)]
pub(super) struct Section {
    /// Never decreases with the section, so unequal keys settle a comparison. Odd keys are exact.
    pub key: i64,
    /// A number + ups + nimber whose number is the stop.
    pub anchor: Game,
    pub above: bool,
}

impl Section {
    /// A section of `nus`, whose handle is `anchor`.
    pub fn of_nus(nus: &Nus, anchor: Game, player: Player) -> Section {
        let above = nus.wins_first(player) == (player == Player::Left);
        let number = &nus.number;
        let key = match i64::try_from(number.floor_scaled(FRACTION_BITS)) {
            Ok(floor) if floor.unsigned_abs() < SATURATED as u64 / 4 - 1 => {
                let exact = number.exponent() <= FRACTION_BITS;
                4 * floor + if exact { 2 * i64::from(above) - 1 } else { 2 }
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

    pub fn number(&self) -> &'static Dyadic {
        &self
            .anchor
            .nus()
            .expect("an anchor is a number + ups + nimber")
            .number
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
    let least = |bits| low.map(|low| low.first_above(bits));
    let greatest = |bits| high.map(|high| high.first_above(bits) - 1);
    let fits = |bits| {
        least(bits)
            .zip(greatest(bits))
            .is_none_or(|(least, greatest)| least <= greatest)
    };
    if fits(0) {
        let nearest_zero = IBig::ZERO.max(least(0).unwrap_or_default());
        return Dyadic::from(
            greatest(0).map_or(nearest_zero.clone(), |greatest| greatest.min(nearest_zero)),
        );
    }
    let finest = low
        .iter()
        .chain(&high)
        .map(|section| section.number().exponent() + 1)
        .max();
    let (mut too_coarse, mut enough) = (0, finest.unwrap_or(1));
    while enough - too_coarse > 1 {
        let middle = too_coarse.midpoint(enough);
        *(if fits(middle) {
            &mut enough
        } else {
            &mut too_coarse
        }) = middle;
    }
    Dyadic::new(least(enough).unwrap_or_default(), enough)
}
