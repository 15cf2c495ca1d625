//! Ordinal sums, and the infinitesimals that are built like them.

use dashu_base::UnsignedAbs;
use rustc_hash::FxHashMap;

use super::Game;
use crate::Player::{self, Left, Right};
use crate::{Dyadic, Limit, budget};

impl Game {
    /// G:H, where a move in the base G wipes out H. It depends on the form of G; this takes the canonical one.
    #[must_use]
    pub fn ordinal_sum(self, top: Game) -> Game {
        let closed_form = |top| self.ordinal_sum_in_closed_form(top);
        graft(
            &|player| self.options(player),
            top,
            &closed_form,
            &mut FxHashMap::default(),
        )
    }

    /// The ordinal sum of the form that has the options `base`, with this game on top.
    #[doc(hidden)]
    pub fn atop(self, base: &[Vec<Game>; 2]) -> Game {
        // A dominated option of the base stays dominated in the sum, but a reversible one need not stay so.
        let base = Player::each(|player| Game::undominated(player, base[player].iter().copied()));
        let value = Game::new(base[Left].clone(), base[Right].clone());
        if Player::BOTH
            .iter()
            .all(|&player| value.options(player) == base[player])
        {
            return value.ordinal_sum(self);
        }
        graft(
            &|player| &base[player],
            self,
            &|_| None,
            &mut FxHashMap::default(),
        )
    }

    /// G + G² + … + Gˣ, which for ↑ is ↑^\[x\]. `None` unless 0 is a Left option of G and x ≥ 0.
    pub fn pow_to(self, exponent: &Dyadic) -> Option<Game> {
        if exponent.is_negative() || !self.options(Left).contains(&Game::ZERO) {
            return None;
        }
        let base_case = |top| (top == Game::ZERO).then_some(Game::ZERO);
        Some(graft(
            &|player| self.options(player),
            exponent.clone().into(),
            &base_case,
            &mut FxHashMap::default(),
        ))
    }

    /// Gˣ, which for ↑ is ↑ˣ. `None` unless G = {0 | H} and x ≥ 1.
    pub fn pow(self, exponent: &Dyadic) -> Option<Game> {
        let ([Game::ZERO], &[right]) = (self.options(Left), self.options(Right)) else {
            return None;
        };
        let earlier_powers = self.pow_to(&(exponent - &Dyadic::ONE))?;
        Some(Game::new([Game::ZERO], [right - earlier_powers]))
    }

    /// Tiny G = {0 || 0 | -G}.
    #[must_use]
    pub fn tiny(self) -> Game {
        Game::new([Game::ZERO], [Game::new([Game::ZERO], [-self])])
    }

    /// Miny G = {G | 0 || 0}.
    #[must_use]
    pub fn miny(self) -> Game {
        -self.tiny()
    }

    /// The cases that would otherwise walk down a huge integer or nimber.
    fn ordinal_sum_in_closed_form(self, top: Game) -> Option<Game> {
        if self == Game::ZERO || top == Game::ZERO {
            return Some(self + top);
        }
        if let (Some(base), Some(top)) = (self.as_nimber(), top.as_nimber()) {
            return Some(Game::nimber(base + top));
        }
        let (base, steps) = (
            self.as_number()?,
            top.as_number().filter(|top| top.is_integer())?,
        );
        let blocker = if steps.is_negative() { Left } else { Right };
        // Each step of the integer halves the way to the base's option on that side, if it has one.
        let Some(bound) = self.options(blocker).first() else {
            return Some(self + top);
        };
        let bound = bound.as_number()?;
        let steps = usize::try_from(steps.numerator().unsigned_abs()).unwrap_or(usize::MAX);
        if steps > crate::limits::NUMBER_BITS {
            budget::halt(Limit::NumberBits);
        }
        Some((bound - &(bound - base).halved(steps)).into())
    }
}

/// f(H) = {G^L, f(H^L) | G^R, f(H^R)}, where `base` gives the options of G, except where `known` gives f.
fn graft<'a>(
    base: &dyn Fn(Player) -> &'a [Game],
    top: Game,
    known: &dyn Fn(Game) -> Option<Game>,
    memo: &mut FxHashMap<Game, Game>,
) -> Game {
    if let Some(game) = memo.get(&top).copied().or_else(|| known(top)) {
        return game;
    }
    let [left, right] = Player::BOTH.map(|player| {
        let grafted = top
            .options(player)
            .iter()
            .map(|&option| budget::deeper(|| graft(base, option, known, memo)));
        grafted
            .chain(base(player).iter().copied())
            .collect::<Vec<_>>()
    });
    let game = Game::new(left, right);
    memo.insert(top, game);
    game
}
