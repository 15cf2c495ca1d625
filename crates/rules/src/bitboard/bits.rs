//! Sets of cells, in one machine word or in several.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use upstar_values::budget;

/// A set of cells, which are numbered from 0 to `WIDTH - 1`.
pub(crate) trait Bits:
    Copy
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const WIDTH: u32;
    const NONE: Self;

    fn from_word(word: u64) -> Self;
    fn low_word(self) -> u64;
    /// Each cell moved towards the higher ones. Any distance is allowed.
    fn up(self, distance: u32) -> Self;
    /// Each cell moved towards the lower ones. Any distance is allowed.
    fn down(self, distance: u32) -> Self;
    fn count(self) -> u32;
    /// The lowest cell, or `WIDTH`.
    fn first(self) -> u32;
    /// One more than the highest cell.
    fn length(self) -> u32;
    /// The set with cell `n` moved to `WIDTH - 1 - n`.
    fn reversed(self) -> Self;

    #[inline]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// The set of one cell.
    #[inline]
    fn cell(place: u32) -> Self {
        Self::from_word(1).up(place)
    }

    /// The set of its lowest cell.
    #[inline]
    fn lowest(self) -> Self {
        Self::cell(self.first())
    }

    /// The set of all the cells below `place`.
    #[inline]
    fn below(place: u32) -> Self {
        !(!Self::NONE).up(place)
    }

    /// Each cell as a set of its own.
    #[inline]
    fn cells(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            if !self.any() {
                return None;
            }
            let cell = self.lowest();
            self = self ^ cell;
            Some(cell)
        })
    }
}

impl Bits for u64 {
    const WIDTH: u32 = 64;
    const NONE: u64 = 0;

    #[inline]
    fn from_word(word: u64) -> u64 {
        word
    }

    #[inline]
    fn low_word(self) -> u64 {
        self
    }

    #[inline]
    fn up(self, distance: u32) -> u64 {
        self.unbounded_shl(distance)
    }

    #[inline]
    fn down(self, distance: u32) -> u64 {
        self.unbounded_shr(distance)
    }

    #[inline]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline]
    fn first(self) -> u32 {
        self.trailing_zeros()
    }

    #[inline]
    fn length(self) -> u32 {
        64 - self.leading_zeros()
    }

    #[inline]
    fn reversed(self) -> u64 {
        self.reverse_bits()
    }

    #[inline]
    fn lowest(self) -> u64 {
        self & self.wrapping_neg()
    }
}

/// A set of several words, with the low word first. Its operations stay out of line, or each
/// ruleset would take long to compile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Wide<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Wide<WORDS> {
    /// The set in which each word is what `change` makes of its place and its bits.
    fn each(mut self, change: impl Fn(usize, u64) -> u64) -> Self {
        for (place, word) in self.0.iter_mut().enumerate() {
            *word = change(place, *word);
        }
        self
    }

    fn word(&self, place: usize) -> u64 {
        self.0.get(place).copied().unwrap_or(0)
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $operator for Wide<WORDS> {
            type Output = Self;

            #[inline(never)]
            fn $method(self, other: Self) -> Self {
                self.each(|place, word| word.$method(other.0[place]))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Wide<WORDS> {
    type Output = Self;

    #[inline(never)]
    fn not(self) -> Self {
        self.each(|_, word| !word)
    }
}

impl<const WORDS: usize> Bits for Wide<WORDS> {
    const WIDTH: u32 = 64 * WORDS as u32;
    const NONE: Self = Wide([0; WORDS]);

    fn from_word(word: u64) -> Self {
        Self::NONE.each(|place, _| if place == 0 { word } else { 0 })
    }

    fn low_word(self) -> u64 {
        self.0[0]
    }

    #[inline(never)]
    fn up(self, distance: u32) -> Self {
        // One position of a large board can take seconds. Every loop over it shifts it, and so is
        // counted here.
        if WORDS > 4 {
            budget::tick();
        }
        let words = distance as usize / 64;
        let bits = distance % 64;
        self.each(|place, _| {
            self.word(place.wrapping_sub(words)) << bits
                | self.word(place.wrapping_sub(words + 1)).down(64 - bits)
        })
    }

    #[inline(never)]
    fn down(self, distance: u32) -> Self {
        let words = distance as usize / 64;
        let bits = distance % 64;
        self.each(|place, _| {
            self.word(place + words) >> bits | self.word(place + words + 1).up(64 - bits)
        })
    }

    #[inline(never)]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(never)]
    fn first(self) -> u32 {
        match self.0.iter().position(|&word| word != 0) {
            Some(place) => 64 * place as u32 + self.0[place].first(),
            None => Self::WIDTH,
        }
    }

    #[inline(never)]
    fn length(self) -> u32 {
        match self.0.iter().rposition(|&word| word != 0) {
            Some(place) => 64 * place as u32 + self.0[place].length(),
            None => 0,
        }
    }

    #[inline(never)]
    fn reversed(self) -> Self {
        self.each(|place, _| self.0[WORDS - 1 - place].reverse_bits())
    }
}

/// The cells that are in any of `layers`.
#[inline(always)]
pub(crate) fn union<B: Bits, const N: usize>(layers: [B; N]) -> B {
    layers.iter().fold(B::NONE, |all, &layer| all | layer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_words_behave_as_one_of_128_bits() {
        let wide = |bits: u128| Wide([bits as u64, (bits >> 64) as u64]);
        let mut rng = fastrand::Rng::with_seed(1);
        for distance in 0..200 {
            let bits = rng.u128(..) >> rng.u32(..128) << rng.u32(..128);
            assert!(wide(bits).up(distance) == wide(bits.unbounded_shl(distance)));
            assert!(wide(bits).down(distance) == wide(bits.unbounded_shr(distance)));
            assert!(wide(bits).reversed() == wide(bits.reverse_bits()));
            assert_eq!(wide(bits).first(), bits.trailing_zeros());
            assert_eq!(wide(bits).length(), 128 - bits.leading_zeros());
            assert_eq!(wide(bits).cells().count() as u32, bits.count_ones());
        }
    }
}
