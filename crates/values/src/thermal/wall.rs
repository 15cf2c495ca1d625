//! One side of a thermograph (Siegel, *Combinatorial Game Theory*, section II.5).
//!
//! A wall is a continuous function of the tax t, made of finitely many straight pieces. A Left
//! wall has slopes 0 and -1, and a Right wall has slopes 0 and 1.

use std::cmp::Ordering;

use crate::dyadic::Dyadic;
use crate::player::Player;

/// A tax t, and the value of a wall at t.
pub(super) type Corner = (Dyadic, Dyadic);

/// A stop as a function of the tax t. It is straight between its corners, with slope 0 or ±1, and
/// vertical above the last.
///
/// ```
/// # use upstar_values as upstar;
/// use upstar::{Dyadic, Game, Player, Wall};
/// let graph = Game::integer(2).switch().thermograph();
/// let wall: &Wall = graph.wall(Player::Left);
/// assert_eq!(wall.at(&Dyadic::ZERO), Dyadic::from(2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wall(Vec<Corner>);

impl Wall {
    /// The wall through `points`, which are in order of t. Those on a straight line are dropped.
    pub(super) fn through(points: impl IntoIterator<Item = Corner>) -> Wall {
        let mut corners = Vec::<Corner>::new();
        for (t, value) in points {
            if let [.., (_, first), (_, second)] = &corners[..]
                && first.cmp(second) == second.cmp(&value)
            {
                corners.pop();
            }
            corners.push((t, value));
        }
        // The wall goes on vertically, so the end of a vertical piece is no corner.
        if let [.., (_, first), (_, second)] = &corners[..]
            && first == second
        {
            corners.pop();
        }
        Wall(corners)
    }

    /// Each corner's t and value, from the foot up.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Dyadic, Game, Player};
    /// let graph = Game::integer(2).switch().thermograph();
    /// let corners = graph.wall(Player::Left).corners();
    /// assert_eq!(corners, [((-1).into(), 3.into()), (2.into(), Dyadic::ZERO)]);
    /// ```
    pub fn corners(&self) -> &[(Dyadic, Dyadic)] {
        &self.0
    }

    /// The value at `t`, which must not be below the foot.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Dyadic, Game, Player};
    /// let graph = Game::integer(2).switch().thermograph();
    /// assert_eq!(graph.wall(Player::Left).at(&Dyadic::new(1, 1)), Dyadic::new(3, 1));
    /// ```
    pub fn at(&self, t: &Dyadic) -> Dyadic {
        let above = self.0.partition_point(|(level, _)| level <= t).max(1);
        let (start, value) = &self.0[above - 1];
        let Some((_, next_value)) = self.0.get(above) else {
            return value.clone();
        };
        match next_value.cmp(value) {
            Ordering::Less => value - &(t - start),
            Ordering::Equal => value.clone(),
            Ordering::Greater => value + &(t - start),
        }
    }

    /// The t of each corner of either wall, in order.
    pub(super) fn levels<'a>(&'a self, other: &'a Wall) -> Vec<&'a Dyadic> {
        let corners = self.0.iter().chain(&other.0);
        let mut levels: Vec<&Dyadic> = corners.map(|(level, _)| level).collect();
        levels.sort();
        levels.dedup();
        levels
    }

    /// The wall that has, at each t, the value that `player` prefers. The two must lean the same
    /// way.
    pub(super) fn best(&self, other: &Wall, player: Player) -> Wall {
        let mut points = Vec::<Corner>::new();
        let mut last_lead = Dyadic::ZERO;
        for t in self.levels(other) {
            let ours = self.at(t);
            let theirs = other.at(t);
            let lead = &ours - &theirs;
            let have_crossed = !last_lead.is_zero()
                && !lead.is_zero()
                && last_lead.is_negative() != lead.is_negative();
            if have_crossed {
                // Their slopes differ by 1, so the lead is also the distance from the crossing.
                let crossing = t - &lead.abs();
                let value = self.at(&crossing);
                points.push((crossing, value));
            }
            let best = match player {
                Player::Left => ours.max(theirs),
                Player::Right => ours.min(theirs),
            };
            points.push((t.clone(), best));
            last_lead = lead;
        }
        Wall::through(points)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::short::samples;

    #[test]
    fn the_best_of_two_walls_is_best_between_their_corners_too() {
        for two in samples::games(14, 60).chunks(2) {
            let g = two[0].thermograph().wall(Player::Right).clone();
            let h = two[1].thermograph().wall(Player::Right).clone();
            let best = g.best(&h, Player::Left);
            for sixteenths in -16..64 {
                let t = Dyadic::new(sixteenths, 4);
                assert_eq!(best.at(&t), g.at(&t).max(h.at(&t)));
            }
        }
    }
}
