//! The games that stars, arrows and tinies stand for.

use dashu_int::IBig;
use upstar_values::{Dyadic, Game, Loopy, Player};

use super::operators::prefix;
use super::{Computed, Value, loopy};
use crate::syntax::error::Fault;
use crate::syntax::tree::{Arrow, Prefix};

/// The nimber `*size`.
pub(crate) fn nimber(size: &Value) -> Computed {
    match size.integer()? {
        negative if *negative < IBig::ZERO => {
            Err(size.mismatch("a nimber's size, which is 0 or more"))
        }
        size => Ok(Game::nimber(u64::try_from(size).unwrap_or(u64::MAX)).into()),
    }
}

/// `game` for Left, and its negative for Right.
pub(crate) fn favouring(player: Player, game: Value) -> Computed {
    if player == Player::Left {
        Ok(game)
    } else {
        prefix(Prefix::Minus, &game)
    }
}

/// The game `^n`, `^<n>` or `^[n]`.
pub(crate) fn arrow(arrow: Arrow, argument: &Value) -> Computed {
    match arrow {
        Arrow::Multiple => Ok(Game::UP.times(argument.integer()?.clone()).into()),
        Arrow::Power => pow(Game::UP, argument),
        Arrow::SumOfPowers => pow_to(Game::UP, argument),
    }
}

/// The game {0 || 0 | -game}.
pub(crate) fn tiny(game: &Value) -> Computed {
    let game = game.valued()?;
    match game.as_typed_loopy() {
        Some(loopy) => Ok(loopy.tiny().into()),
        None => Ok(game.game()?.tiny().into()),
    }
}

/// The power of `base`, whose exponent may be `on`.
pub(crate) fn pow(base: Game, exponent: &Value) -> Computed {
    let power = if loopy::is_on(exponent) {
        Loopy::pow_on(base).map(Value::from)
    } else {
        base.pow(exponent.dyadic()?).map(Value::from)
    };
    power.ok_or_else(|| {
        Fault::new("Pow needs a game of the form {0|H} and an exponent of 1 or more")
    })
}

/// The sum of the powers of `base` up to `exponent`, which may be `on`.
pub(crate) fn pow_to(base: Game, exponent: &Value) -> Computed {
    let sum = if loopy::is_on(exponent) {
        Loopy::pow_to_on(base).map(Value::from)
    } else {
        base.pow_to(exponent.dyadic()?).map(Value::from)
    };
    sum.ok_or_else(|| {
        Fault::new("PowTo needs a game in which Left can move to 0, and an exponent of 0 or more")
    })
}

/// The sum of the given multiples of ↑, ↑², ↑³, ….
pub(crate) fn uptimal(multiples: &[i64]) -> Game {
    let powers = (1..).filter_map(|exponent| Game::UP.pow(&Dyadic::from(exponent)));
    multiples
        .iter()
        .zip(powers)
        .map(|(&multiple, power)| power.times(multiple))
        .sum()
}
