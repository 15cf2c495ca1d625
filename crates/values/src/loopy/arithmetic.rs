//! Sums, negatives and ordinal sums of loopy games (*Winning Ways*, chapter 11).
//!
//! Each is built on the graphs, by the same definition as for short games. The *upsum* of G and H
//! is the onside of G + H, and the *downsum* is its offside.

use std::ops::{Add, Neg, Sub};

use dashu_base::{BitTest, Sign};
use dashu_int::IBig;

use super::form::Position;
use super::{Form, Loopy};
use crate::player::Player::{self, Left};
use crate::short::Game;

/// Past this many pairs of vertices a sum is built on its terms' sides, and not on their graphs as
/// typed.
const LARGEST_TYPED_SUM: usize = 256;

impl Form {
    /// The graph with the players swapped.
    pub(super) fn negated(&self) -> Form {
        let known = |vertex| Some(-self.short_value(vertex)?);
        let moves = |vertex, player: Player| self.options(vertex, player.opponent()).to_vec();
        Form::build(0, known, moves)
    }

    /// The graph of the sum, whose vertices are pairs of vertices.
    fn plus(&self, other: &Form) -> Form {
        let known = |(u, v)| Some(self.short_value(u)? + other.short_value(v)?);
        Form::build((0, 0), known, |(u, v), player| {
            let in_self = self.options(u, player).iter().map(|&option| (option, v));
            let in_other = other.options(v, player).iter().map(|&option| (u, option));
            in_self.chain(in_other).collect()
        })
    }

    /// The ordinal sum of the form that has the options `base`, with this graph on top.
    fn atop(&self, base: &[Vec<Game>; 2]) -> Form {
        let known = |position| match position {
            Position::Short(game) => Some(game),
            Position::Loopy(vertex) => Some(self.short_value(vertex)?.atop(base)),
        };
        Form::build(Position::Loopy(0), known, |position, player| {
            let Position::Loopy(vertex) = position else {
                return Vec::new();
            };
            let in_base = base[player].iter().copied().map(Position::Short);
            let in_top = self.options(vertex, player).iter().copied();
            in_base.chain(in_top.map(Position::Loopy)).collect()
        })
    }
}

impl Loopy {
    /// The upsum for Left and the downsum for Right: that side of the sum.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Loopy, Player};
    /// let off = -&Loopy::on();
    /// assert_eq!(Loopy::on().sided_sum(&off, Player::Right), off);
    /// ```
    #[must_use]
    pub fn sided_sum(&self, other: &Loopy, player: Player) -> Loopy {
        let sum = self.side_form(player).plus(other.side_form(player));
        Loopy::from(sum).side(player)
    }

    /// The degree of loopiness, the upsum of G and -G. It is `None` unless G equals a stopper.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Loopy;
    /// assert_eq!(Loopy::named("under").unwrap().degree(), Loopy::named("over"));
    /// ```
    pub fn degree(&self) -> Option<Loopy> {
        self.as_stopper()?;
        Some(self.sided_sum(&-self, Left))
    }

    /// The sum of `count` copies of this game, or of its negative if `count` is negative.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Loopy;
    /// assert_eq!(Loopy::on().times(-3).to_string(), "off");
    /// ```
    #[must_use]
    pub fn times(&self, count: impl Into<IBig>) -> Loopy {
        let (sign, count) = count.into().into_parts();
        let unit = if sign == Sign::Negative {
            -self
        } else {
            self.clone()
        };
        let mut total = Loopy::from(Game::ZERO);
        for bit in (0..count.bit_len()).rev() {
            total = &total + &total;
            if count.bit(bit) {
                total = &total + &unit;
            }
        }
        total
    }

    /// The ordinal sum `base`:G, with the base in canonical form.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Game, Loopy};
    /// assert_eq!(Loopy::on().atop(Game::UP), Loopy::named("upon").unwrap());
    /// ```
    #[must_use]
    pub fn atop(&self, base: Game) -> Loopy {
        self.atop_form(&Player::each(|player| base.options(player).to_vec()))
    }

    /// The ordinal sum of the form that has the options `base`, with this game on top.
    #[doc(hidden)]
    pub fn atop_form(&self, base: &[Vec<Game>; 2]) -> Loopy {
        Loopy::built_from([self], |side| self.0.forms[side].atop(base))
    }

    /// The number of vertices in the larger of the graphs as built.
    fn size(&self) -> usize {
        let [on, off] = &self.0.forms;
        on.vertex_count().max(off.vertex_count())
    }
}

impl Add for &Loopy {
    type Output = Loopy;

    fn add(self, other: &Loopy) -> Loopy {
        let sum = |g: &Loopy, h: &Loopy| {
            Loopy::built_from([g, h], |side| g.0.forms[side].plus(&h.0.forms[side]))
        };
        if self.size().saturating_mul(other.size()) <= LARGEST_TYPED_SUM {
            sum(self, other)
        } else {
            sum(&self.reduced(), &other.reduced())
        }
    }
}

impl Neg for &Loopy {
    type Output = Loopy;

    fn neg(self) -> Loopy {
        Loopy::built_from([self], |side| self.0.forms[side.opponent()].negated())
    }
}

impl Sub for &Loopy {
    type Output = Loopy;

    fn sub(self, other: &Loopy) -> Loopy {
        self + &-other
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples::{self, named};
    use crate::player::Player::Right;

    #[test]
    fn sums_commute_and_negatives_distribute() {
        for two in samples::games(2, 40).chunks(2) {
            let [g, h] = two else { unreachable!() };
            assert_eq!(g + h, h + g);
            assert_eq!(-&(g + h), &-g - h);
            assert_eq!((g + h).side(Right), g.sided_sum(h, Right));
        }
    }

    #[test]
    fn dud_absorbs_everything() {
        assert_eq!(&named("on") + &named("off"), named("dud"));
        for game in samples::games(3, 20) {
            assert_eq!(&game + &named("dud"), named("dud"));
        }
    }
}
