//! Loopy games that are built as their short namesakes are.

use super::{Form, Loopy};
use crate::Game;
use crate::Player::{Left, Right};

impl Loopy {
    /// on = {on | }.
    pub fn on() -> Loopy {
        Form::build(
            (),
            |()| None,
            |(), player| if player == Left { vec![()] } else { Vec::new() },
        )
        .into()
    }

    /// Tiny G = {0 || 0 | -G}.
    #[must_use]
    pub fn tiny(&self) -> Loopy {
        let zero = Loopy::from(Game::ZERO);
        Loopy::from_options([&zero], [&Loopy::from_options([&zero], [&-self])])
    }

    /// The limit of [`Game::pow_to`], which for ↑ is upon. `None` unless 0 is a Left option of `base`.
    pub fn pow_to_on(base: Game) -> Option<Loopy> {
        base.options(Left)
            .contains(&Game::ZERO)
            .then(|| Loopy::on().atop(base).reduced())
    }

    /// The limit of [`Game::pow`], which for ↑ is ↑^on. `None` unless `base` is {0 | H}.
    pub fn pow_on(base: Game) -> Option<Loopy> {
        let ([Game::ZERO], &[right]) = (base.options(Left), base.options(Right)) else {
            return None;
        };
        let remainder = &Loopy::from(right) - &Loopy::pow_to_on(base)?;
        Some(Loopy::from_options([&Game::ZERO.into()], [&remainder]).reduced())
    }
}
