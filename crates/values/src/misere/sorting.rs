//! A total order on misère values that depends on their structure alone, never on handle numbers.
//!
//! Older games come first, then nim heaps, then games with fewer options. After that the greatest
//! option that only one of the two games has decides.

use std::cmp::Ordering;

use super::Misere;
use crate::budget;

impl Misere {
    /// The options in the order in which they print, which is youngest first.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Misere;
    /// assert!(Misere::heap(2).sorted_options() == [Misere::heap(1), Misere::heap(0)]);
    /// ```
    pub fn sorted_options(self) -> Vec<Misere> {
        let mut options = self.options().to_vec();
        options.sort_unstable_by(|a, b| b.print_order(*a));
        options
    }

    /// A total order that depends on structure alone, oldest first.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Misere;
    /// assert!(Misere::heap(2).print_order(Misere::heap(3)).is_lt());
    /// ```
    pub fn print_order(self, other: Misere) -> Ordering {
        let rank = |game: Misere| (game.birthday(), !game.node().is_heap, game.options().len());
        rank(self).cmp(&rank(other)).then_with(|| {
            let ours = self.greatest_option_not_in(other);
            let theirs = other.greatest_option_not_in(self);
            match (ours, theirs) {
                (Some(ours), Some(theirs)) => budget::deeper(|| ours.print_order(theirs)),
                _ => Ordering::Equal,
            }
        })
    }

    fn greatest_option_not_in(self, other: Misere) -> Option<Misere> {
        let options = self.options().iter().copied();
        let own = options.filter(|option| !other.options().contains(option));
        own.max_by(|a, b| budget::deeper(|| a.print_order(*b)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_print_order_is_total() {
        let mut games = Misere::born_by(4).unwrap();
        games.sort_by(|g, h| g.print_order(*h));
        for (i, g) in games.iter().enumerate() {
            for (j, h) in games.iter().enumerate() {
                assert_eq!(g.print_order(*h), i.cmp(&j));
            }
        }
    }
}
