//! Games of the form number + ups + nimber, which are held without their options.
//!
//! With x a number, the canonical forms are x + \*m = {x + \*k | x + \*k} over k < m,
//! x + ↑\* = {x, x\* | x}, and otherwise x + n·↑ + \*m = {x | x + (n-1)·↑ + \*(m xor 1)} for n > 0.

use dashu_base::Abs;
use dashu_int::IBig;

use super::{Game, Side};
use crate::limits::{self, Limit};
use crate::{Dyadic, Player, budget};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Nus {
    pub number: Dyadic,
    /// Never `i64::MIN`, so that it can be negated.
    pub ups: i64,
    pub nimber: u64,
}

impl Nus {
    pub fn new(number: Dyadic, ups: i128, nimber: u64) -> Nus {
        let most = i64::MAX.unsigned_abs();
        if ups.unsigned_abs() > most.into() || nimber > most {
            budget::halt(Limit::Multiplicity);
        }
        Nus {
            number,
            ups: ups as i64,
            nimber,
        }
    }

    pub fn is_number(&self) -> bool {
        self.ups == 0 && self.nimber == 0
    }

    /// The same number with other infinitesimal parts.
    fn beside(&self, ups: i128, nimber: u64) -> Nus {
        Nus::new(self.number.clone(), ups, nimber)
    }

    pub fn plus(&self, other: &Nus) -> Nus {
        let ups = i128::from(self.ups) + i128::from(other.ups);
        Nus::new(
            &self.number + &other.number,
            ups,
            self.nimber ^ other.nimber,
        )
    }

    pub fn negated(&self) -> Nus {
        Nus {
            number: -&self.number,
            ups: -self.ups,
            nimber: self.nimber,
        }
    }

    pub fn times(&self, count: &IBig) -> Nus {
        let ups = i128::try_from(count * self.ups).unwrap_or(i128::MAX);
        let nimber = if count.trailing_zeros() == Some(0) {
            self.nimber
        } else {
            0
        };
        Nus::new(&self.number * &Dyadic::from(count.clone()), ups, nimber)
    }

    pub fn at_most(&self, other: &Nus) -> bool {
        if self.number != other.number {
            return self.number < other.number;
        }
        is_nonnegative(
            other.ups.saturating_sub(self.ups),
            self.nimber ^ other.nimber,
        )
    }

    /// Whether `player` wins the infinitesimal part moving first.
    pub fn wins_first(&self, player: Player) -> bool {
        !is_nonnegative(-player.sign() * self.ups, self.nimber)
    }

    pub fn birthday(&self) -> IBig {
        let whole = self.number.abs().floor();
        let fraction = if self.number.is_integer() {
            0
        } else {
            self.number.exponent() + 1
        };
        let (ups, nimber) = self.ups_and_bottom_nimber();
        whole + fraction + ups + nimber
    }

    /// The number of edges in the graph of the canonical form.
    pub fn edge_count(&self) -> IBig {
        let whole = (&self.number.floor())
            .abs()
            .max((-&self.number).floor().abs());
        let (ups, nimber) = self.ups_and_bottom_nimber();
        // The last ↑* has a third edge, and only then does the chain of ups end at * by Left's move.
        let ends_in_upstar = ups > 0 && self.nimber ^ (ups & 1) == 0;
        let nimber = IBig::from(nimber);
        whole
            + 2 * self.number.exponent()
            + IBig::from(ups) * 2
            + ends_in_upstar as u8
            + &nimber * (&nimber + 1)
    }

    /// The length of the chain of ups, and the largest nimber among the followers.
    fn ups_and_bottom_nimber(&self) -> (u64, u64) {
        let ups = self.ups.unsigned_abs();
        let bottom = self.nimber ^ (ups & 1);
        (ups, if ups > 0 { bottom.max(1) } else { bottom })
    }

    pub fn options(&self) -> [Side; 2] {
        if self.is_number() {
            return Player::BOTH.map(|player| {
                number_option(&self.number, player)
                    .map(Game::from)
                    .into_iter()
                    .collect()
            });
        }
        if self.ups == 0 {
            if self.nimber > limits::GRAPH_EDGES as u64 / 2 {
                budget::halt(Limit::GraphEdges);
            }
            let smaller: Side = (0..self.nimber).map(|k| self.beside(0, k).into()).collect();
            return [smaller.clone(), smaller];
        }
        let ahead = if self.ups > 0 {
            Player::Left
        } else {
            Player::Right
        };
        let mut mine = Side::from_elem(self.beside(0, 0).into(), 1);
        if self.ups.abs() == 1 && self.nimber == 1 {
            mine.push(self.beside(0, 1).into());
        }
        let theirs = self.beside((self.ups - ahead.sign()).into(), self.nimber ^ 1);
        ahead.orient(mine, Side::from_elem(theirs.into(), 1))
    }

    /// The inverse of [`Nus::options`] for a sorted canonical form that is not a number.
    pub fn recognise(sides: &[Side; 2]) -> Option<Nus> {
        let first = sides[Player::Left].first()?.nus()?;
        let counts_up = |side: &Side| {
            let is_star = |game: &Game, k| {
                game.nus().is_some_and(|nus| {
                    nus.ups == 0 && nus.nimber == k && nus.number == first.number
                })
            };
            side.iter().zip(0..).all(|(game, k)| is_star(game, k))
        };
        if sides[0] == sides[1] {
            return counts_up(&sides[0]).then(|| first.beside(0, sides[0].len() as u64));
        }
        Player::BOTH.into_iter().find_map(|ahead| {
            let (mine, [theirs]) = (&sides[ahead], &sides[ahead.opponent()][..]) else {
                return None;
            };
            let theirs = theirs.nus()?;
            let fits = mine.len() == if theirs.is_number() { 2 } else { 1 }
                && theirs.ups * ahead.sign() >= 0
                && theirs.number == first.number
                && counts_up(mine);
            fits.then(|| {
                first.beside(
                    i128::from(theirs.ups) + i128::from(ahead.sign()),
                    theirs.nimber ^ 1,
                )
            })
        })
    }
}

/// Whether ups·↑ + \*nimber ≥ 0. Of the positive multiples only ↑\* is not.
fn is_nonnegative(ups: i64, nimber: u64) -> bool {
    match ups {
        ..0 => false,
        0 => nimber == 0,
        1 => nimber != 1,
        2.. => true,
    }
}

fn number_option(number: &Dyadic, player: Player) -> Option<Dyadic> {
    let owns_integer = !number.is_zero() && number.is_negative() == (player == Player::Right);
    (!number.is_integer() || owns_integer)
        .then(|| number - &Dyadic::new(player.sign(), number.exponent()))
}
