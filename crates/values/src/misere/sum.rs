//! Sums of misère values (*On Numbers and Games*, chapter 12).
//!
//! The options of G + H are each G' + H and each G + H'.

use std::ops::Add;

use rustc_hash::FxHashMap;

use super::Misere;
use crate::budget;

impl Misere {
    /// The sum, where `known` holds the sums of followers found so far.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Misere;
    /// let mut known = Default::default();
    /// assert!(Misere::heap(2).plus(Misere::heap(1), &mut known) == Misere::heap(3));
    /// ```
    pub fn plus(self, other: Misere, known: &mut FxHashMap<(Misere, Misere), Misere>) -> Misere {
        let [g, h] = if self.0 <= other.0 {
            [self, other]
        } else {
            [other, self]
        };
        if g.birthday() == 0 {
            return h;
        }
        if let Some(&sum) = known.get(&(g, h)) {
            return sum;
        }
        let mut options = Vec::with_capacity(g.options().len() + h.options().len());
        for &option in g.options() {
            options.push(budget::deeper(|| option.plus(h, known)));
        }
        for &option in h.options() {
            options.push(budget::deeper(|| g.plus(option, known)));
        }
        let sum = Misere::new(options);
        budget::reserve_entry(known);
        known.insert((g, h), sum);
        sum
    }
}

impl Add for Misere {
    type Output = Misere;

    fn add(self, other: Misere) -> Misere {
        self.plus(other, &mut FxHashMap::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::player::Outcome;

    #[test]
    fn misere_nim_is_won_by_boutons_rule() {
        for a in 0..4 {
            for b in 0..4 {
                for c in 0..4 {
                    let losing_sum = if a.max(b).max(c) > 1 { 0 } else { 1 };
                    let sum = Misere::heap(a) + Misere::heap(b) + Misere::heap(c);
                    assert_eq!(sum.outcome() == Outcome::P, a ^ b ^ c == losing_sum);
                }
            }
        }
    }
}
