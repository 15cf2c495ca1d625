//! The misère values born by a given day (*On Numbers and Games*, chapter 12).
//!
//! Those born by day n + 1 are the sets of values born by day n that are in simplest form.

use super::Misere;
use crate::budget;

/// The last day whose values can be listed.
const LAST_LISTED_DAY: u32 = 4;

/// The subsets of `games` that are the options of a simplest form, each sorted by handle.
fn simplest_sets(mut games: Vec<Misere>) -> impl Iterator<Item = Vec<Misere>> {
    games.sort_unstable_by_key(|game| game.0);
    let subsets = (0..1usize << games.len()).map(move |bits| {
        budget::tick();
        let mut subset = Vec::new();
        for (place, &game) in games.iter().enumerate() {
            if bits >> place & 1 == 1 {
                subset.push(game);
            }
        }
        subset
    });
    subsets.filter(|options| Misere::simpler_than(options).is_none())
}

impl Misere {
    /// All the values born by `day`. It is `None` past day 4.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Misere;
    /// assert_eq!(Misere::born_by(3).unwrap().len(), 5);
    /// ```
    pub fn born_by(day: u32) -> Option<Vec<Misere>> {
        if day > LAST_LISTED_DAY {
            return None;
        }
        let mut games = vec![Misere::heap(0)];
        for _ in 0..day {
            games = simplest_sets(games).map(Misere::intern).collect();
        }
        Some(games)
    }

    /// How many values are born by `day`. It is `None` past day 5.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Misere;
    /// assert_eq!(Misere::count_born_by(4), Some(22));
    /// ```
    pub fn count_born_by(day: u32) -> Option<usize> {
        if day == 0 {
            return Some(1);
        }
        Some(simplest_sets(Misere::born_by(day - 1)?).count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_days_have_the_known_sizes() {
        assert_eq!(
            [0, 1, 2, 3, 4].map(Misere::count_born_by),
            [1, 2, 3, 5, 22].map(Some)
        );
        assert_eq!(Misere::count_born_by(6), None);
    }
}
