//! One side of a thermograph.

use std::cmp::Ordering;

use crate::{Dyadic, Player};

/// A stop as a function of the tax t. It is straight between its corners, with slope 0 or ±1, and vertical
/// above the last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wall(Vec<(Dyadic, Dyadic)>);

impl Wall {
    /// From points in order of t, of which those on a straight line are dropped.
    pub(super) fn through(points: impl IntoIterator<Item = (Dyadic, Dyadic)>) -> Wall {
        let mut corners = Vec::<(Dyadic, Dyadic)>::new();
        for point in points {
            if let [.., (_, first), (_, second)] = &corners[..]
                && first.cmp(second) == second.cmp(&point.1)
            {
                corners.pop();
            }
            corners.push(point);
        }
        if let [.., (_, first), (_, second)] = &corners[..]
            && first == second
        {
            corners.pop();
        }
        Wall(corners)
    }

    /// Each corner's t and value, from the foot up.
    pub fn corners(&self) -> &[(Dyadic, Dyadic)] {
        &self.0
    }

    /// The value at `t`, which must not be below the foot.
    pub fn at(&self, t: &Dyadic) -> Dyadic {
        let above = self.0.partition_point(|corner| corner.0 <= *t).max(1);
        let (start, value) = &self.0[above - 1];
        match self
            .0
            .get(above)
            .map_or(Ordering::Equal, |next| next.1.cmp(value))
        {
            Ordering::Less => value - &(t - start),
            Ordering::Equal => value.clone(),
            Ordering::Greater => value + &(t - start),
        }
    }

    /// The t of each corner of either wall, in order.
    pub(super) fn levels<'a>(&'a self, other: &'a Wall) -> Vec<&'a Dyadic> {
        let mut levels: Vec<&Dyadic> = self
            .0
            .iter()
            .chain(&other.0)
            .map(|corner| &corner.0)
            .collect();
        levels.sort();
        levels.dedup();
        levels
    }

    /// At each t, the value that `player` prefers. The two must lean the same way.
    pub(super) fn best(&self, other: &Wall, player: Player) -> Wall {
        let pick = |t: &Dyadic| {
            let (ours, theirs) = (self.at(t), other.at(t));
            (
                &ours - &theirs,
                if player == Player::Left {
                    ours.max(theirs)
                } else {
                    ours.min(theirs)
                },
            )
        };
        let (mut points, mut lead) = (Vec::<(Dyadic, Dyadic)>::new(), Dyadic::ZERO);
        for t in self.levels(other) {
            let (now, value) = pick(t);
            if !lead.is_zero() && !now.is_zero() && lead.is_negative() != now.is_negative() {
                // Their slopes differ by 1.
                let crossing = t - &now.abs();
                points.push((crossing.clone(), self.at(&crossing)));
            }
            points.push((t.clone(), value));
            lead = now;
        }
        Wall::through(points)
    }
}
