//! The best bounds so far on each game's distance, and the cutoff that they set.

use std::collections::{BTreeMap, BTreeSet};

use upstar_distance::{Amount, Interval};

use super::{Neighbour, Wanted};

/// A bound on a distance and then a place, since ties go to the earlier game.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(pub Amount, pub usize);

pub(super) struct Standings<'a> {
    wanted: &'a Wanted,
    /// The bounds of each game, by its place. A game that a search has ruled out has none.
    bounds: BTreeMap<usize, Interval>,
    /// The least upper bounds, one for each game, of which no more are kept than are wanted.
    best: BTreeSet<Rank>,
}

impl<'a> Standings<'a> {
    pub fn new(wanted: &'a Wanted) -> Standings<'a> {
        Standings {
            wanted,
            bounds: BTreeMap::new(),
            best: BTreeSet::new(),
        }
    }

    /// A game whose lower bound ranks after this is not wanted. The cutoff never rises.
    pub fn cutoff(&self) -> Rank {
        match self.best.last() {
            Some(worst) if self.best.len() >= self.wanted.count => worst.clone(),
            _ => Rank(self.wanted.within.clone(), usize::MAX),
        }
    }

    /// Takes more bounds for the game at `place`, and keeps whichever are better.
    pub fn narrow(&mut self, place: usize, mut interval: Interval) {
        if let Some(earlier) = self.bounds.remove(&place) {
            self.best.remove(&Rank(earlier.upper.clone(), place));
            interval.narrow(&earlier);
        }
        if interval.upper <= self.wanted.within {
            self.best.insert(Rank(interval.upper.clone(), place));
        }
        if self.best.len() > self.wanted.count {
            self.best.pop_last();
        }
        self.bounds.insert(place, interval);
    }

    /// Gives each of the equal games at `places` the best bounds that any of them has.
    pub fn pool(&mut self, places: &[usize]) {
        let mut known = places.iter().filter_map(|place| self.bounds.get(place));
        let Some(mut best) = known.next().cloned() else {
            return;
        };
        known.for_each(|bounds| best.narrow(bounds));
        for &place in places {
            self.narrow(place, best.clone());
        }
    }

    /// Forgets a game that is proved to be beyond the cutoff, and so is not among the best.
    pub fn rule_out(&mut self, place: usize) {
        self.bounds.remove(&place);
    }

    /// The bounds of the game at `place`, unless it is ruled out.
    pub fn of_contender(&self, place: usize) -> Option<&Interval> {
        let interval = self.bounds.get(&place)?;
        (Rank(interval.lower.clone(), place) <= self.cutoff()).then_some(interval)
    }

    /// Whether the first of the equal games at `places` is surely wanted, and surely comes before
    /// or after each game that differs. Every game must have had a look, or be beyond the cutoff.
    pub fn is_decided(&self, places: &[usize]) -> bool {
        let place = places[0];
        let Some(ours) = self.bounds.get(&place) else {
            return false;
        };
        let lower = Rank(ours.lower.clone(), place);
        let upper = Rank(ours.upper.clone(), place);
        let is_apart = |(&other, theirs): (&usize, &Interval)| {
            Rank(theirs.upper.clone(), other) < lower
                || upper < Rank(theirs.lower.clone(), other)
                || places.contains(&other)
        };
        upper <= self.cutoff() && self.bounds.iter().all(is_apart)
    }

    /// The places of the games, with their bounds.
    pub fn into_bounds(self) -> BTreeMap<usize, Interval> {
        self.bounds
    }
}

impl Neighbour {
    pub(super) fn lower_rank(&self) -> Rank {
        Rank(self.distance.lower.clone(), self.place)
    }

    pub(super) fn upper_rank(&self) -> Rank {
        Rank(self.distance.upper.clone(), self.place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The standings after these bounds, each for a place.
    fn after<'a>(wanted: &'a Wanted, looks: &[(usize, &str)]) -> Standings<'a> {
        let mut standings = Standings::new(wanted);
        for &(place, interval) in looks {
            standings.narrow(place, interval.parse().unwrap());
        }
        standings
    }

    #[test]
    fn a_game_counts_once_and_keeps_its_best_bounds() {
        let wanted = Wanted::new(Some(2), None);
        let looks = [(0, "2 to 5"), (1, "6 to 9"), (0, "1 to 3"), (2, "9 to 12")];
        let standings = after(&wanted, &looks);
        assert_eq!(
            standings.cutoff(),
            Rank("9".parse::<Interval>().unwrap().upper, 1)
        );
        assert_eq!(standings.of_contender(0), Some(&"2 to 3".parse().unwrap()));
        // At best this game ties with an earlier one.
        assert_eq!(standings.of_contender(2), None);
    }

    #[test]
    fn a_rank_is_decided_when_no_other_bounds_overlap() {
        let looks = [
            (0, "1 to 2"),
            (1, "2 to 3"),
            (2, "4 to 6"),
            (3, "4 to 6"),
            (4, "7 to 9"),
        ];
        let wanted = Wanted::new(Some(4), None);
        let standings = after(&wanted, &looks);
        let decided = [0, 1, 2, 3, 4].map(|place| standings.is_decided(&[place]));
        assert_eq!(decided, [true, true, false, false, false]);
        assert!(standings.is_decided(&[2, 3]));

        let wanted = Wanted::new(None, Some("5/2".parse::<Interval>().unwrap().upper));
        let standings = after(&wanted, &looks);
        assert!(standings.is_decided(&[0]));
        assert!(!standings.is_decided(&[1]));
    }
}
