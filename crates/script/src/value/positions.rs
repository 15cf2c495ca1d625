//! Games that are not values yet: positions, quoted forms, and their sums.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use upstar_rules::Position;
use upstar_values::{Game, Limit, Literal, Player, budget, limits};

use super::object::Base;
use super::{Computed, Datum, Elements, Value, operators, scripted};
use crate::syntax::error::Fault;
use crate::syntax::symbol::symbol;
use crate::syntax::tree::{Operator, Prefix};

/// The terms that are added, and those that are subtracted.
pub(crate) fn terms(value: &Value) -> [&[Value]; 2] {
    if let Datum::Compound([added, subtracted]) = &value.0 {
        [added, subtracted]
    } else {
        [std::slice::from_ref(value), &[]]
    }
}

pub(crate) fn negative(value: &Value) -> Value {
    match terms(value) {
        [[], [only]] => only.clone(),
        [added, subtracted] => Value::compound(subtracted.to_vec(), added.to_vec()),
    }
}

pub(crate) fn sum(a: &Value, b: &Value, is_difference: bool) -> Computed {
    a.check_game().and(b.check_game())?;
    budget::tick_by(terms(a)[0].len() as u32 / 8);
    let (ours, theirs, flip) = (terms(a), terms(b), usize::from(is_difference));
    Ok(Value::compound(
        [ours[0], theirs[flip]].concat(),
        [ours[1], theirs[1 - flip]].concat(),
    ))
}

/// `{options | -options}`, as it stands.
pub(crate) fn switch(options: &[Value]) -> Computed {
    options.iter().try_for_each(Value::check_game)?;
    let negatives = options
        .iter()
        .map(|option| operators::prefix(Prefix::Minus, option));
    Ok(Value::form([
        options.to_vec(),
        negatives.collect::<Result<_, _>>()?,
    ]))
}

/// `base:top`, in which a move in the base wipes out the top. It keeps the form of the base.
pub(crate) fn ordinal_sum(base: &Value, top: &Value) -> Computed {
    base.check_game().and(top.check_game())?;
    Ok(Value(Datum::Ordinal(Elements::new(vec![
        base.clone(),
        top.clone(),
    ]))))
}

/// By the colon principle the sum depends only on the values of the top and of the options of the base.
fn value_of_ordinal_sum(base: &Value, top: &Value) -> Computed {
    let top = top.any_game()?;
    if !base.is_position() {
        return operators::binary(Operator::OrdinalSum, base, &top);
    }
    base.check_all_moves_are_listed()?;
    let side = |player| -> Result<Vec<Game>, Fault> {
        base.options(player)?
            .iter()
            .map(|option| budget::deeper(|| option.game()))
            .collect()
    };
    let base = [side(Player::Left)?, side(Player::Right)?];
    Ok(match top.as_typed_loopy() {
        Some(top) => top.atop_form(&base).into(),
        None => top.game()?.atop(&base).into(),
    })
}

pub(crate) fn multiple(count: &Value, game: &Value) -> Computed {
    game.check_game()?;
    let (copies, parts) = (count.small()?, terms(game));
    if (copies.unsigned_abs() as usize).saturating_mul(parts[0].len() + parts[1].len())
        > limits::RANGE
    {
        budget::halt(Limit::Range);
    }
    budget::reserve(
        copies.unsigned_abs() as usize * (parts[0].len() + parts[1].len()) * size_of::<Value>(),
    );
    let repeated = |side: usize| {
        (0..copies.unsigned_abs())
            .inspect(|_| budget::tick())
            .flat_map(|_| parts[side ^ usize::from(copies < 0)])
            .cloned()
            .collect()
    };
    Ok(Value::compound(repeated(0), repeated(1)))
}

impl Value {
    /// The position of a built-in ruleset that this is, if it is one.
    #[doc(hidden)]
    pub fn as_position(&self) -> Option<&Position> {
        if let Datum::Position(position) = &self.0 {
            Some(position)
        } else {
            None
        }
    }

    /// The built-in ruleset that this is, if it is one.
    #[doc(hidden)]
    pub fn as_rules(&self) -> Option<&upstar_rules::Rules> {
        if let Datum::Rules(rules) = &self.0 {
            Some(rules)
        } else {
            None
        }
    }

    /// Whether this is a game that has not been reduced to its value: a position, a quoted form, or a sum of them.
    #[inline]
    pub fn is_position(&self) -> bool {
        match &self.0 {
            Datum::Object(object) => object.class.base.is_game(),
            Datum::Position(_)
            | Datum::Form(_)
            | Datum::Compound(_)
            | Datum::Ordinal(_)
            | Datum::Variant(_) => true,
            _ => false,
        }
    }

    pub(crate) fn check_game(&self) -> Result<(), Fault> {
        if self.is_position() || matches!(self.0, Datum::Loopy(_) | Datum::Misere(_)) {
            Ok(())
        } else {
            self.game().map(drop)
        }
    }

    /// Whether its kind makes it impartial.
    pub(crate) fn is_impartial(&self) -> bool {
        match &self.0 {
            Datum::Position(position) => position.rules().is_impartial(),
            Datum::Object(object) => object.class.base == Base::ImpartialGame,
            Datum::Compound(sides) => sides
                .iter()
                .all(|side| side.iter().all(Value::is_impartial)),
            Datum::Ordinal(parts) => parts
                .iter()
                .all(|part| budget::deeper(|| part.is_impartial())),
            Datum::Variant(_) | Datum::Misere(_) => true,
            _ => self
                .as_game()
                .is_some_and(|game| game.as_nimber().is_some()),
        }
    }

    /// The value of a position, and anything else as it is.
    pub(crate) fn valued(&self) -> Result<Cow<'_, Value>, Fault> {
        Ok(Cow::Owned(match &self.0 {
            Datum::Position(position) => position.value()?.into(),
            Datum::Compound([added, subtracted]) => {
                let mut signed = added
                    .iter()
                    .map(|term| (Operator::Add, term))
                    .chain(subtracted.iter().map(|term| (Operator::Subtract, term)));
                signed.try_fold(Game::ZERO.into(), |sum, (operator, term)| {
                    operators::binary(operator, &sum, &budget::deeper(|| term.any_game())?)
                })?
            }
            Datum::Ordinal(parts) => budget::deeper(|| value_of_ordinal_sum(&parts[0], &parts[1]))?,
            _ if self.is_position() => scripted::value(self)?,
            _ => return Ok(Cow::Borrowed(self)),
        }))
    }

    /// Games that add up to this one.
    pub(crate) fn parts(&self) -> Result<Vec<Value>, Fault> {
        Ok(match &self.0 {
            Datum::Position(position) => position.parts().into_iter().map(Value::from).collect(),
            Datum::Compound([added, subtracted]) => added
                .iter()
                .cloned()
                .chain(subtracted.iter().map(negative))
                .collect(),
            Datum::Object(object) if self.is_position() => {
                match object.ask(symbol!("Decomposition"), None) {
                    Some(parts) => parts?
                        .frozen()
                        .elements()?
                        .iter()
                        .map(|part| part.check_game().map(|()| part.clone()))
                        .collect::<Result<_, _>>()?,
                    None => vec![self.clone()],
                }
            }
            _ => self.check_game().map(|()| vec![self.clone()])?,
        })
    }

    /// Refuses Nimstring, alone or in a sum, where more than the value of a game counts.
    fn check_all_moves_are_listed(&self) -> Result<(), Fault> {
        let mut positions = terms(self)
            .into_iter()
            .flatten()
            .filter_map(Value::as_position);
        if positions.any(|position| position.rules().family().name() == "Nimstring") {
            return Err(Fault::new(
                "Nimstring leaves out its loony moves, so it can only be played in ordinary sums, and in normal play",
            ));
        }
        Ok(())
    }

    /// Its whole tree of play.
    #[doc(hidden)]
    pub fn literal(&self) -> Result<Literal, Fault> {
        fn build(
            value: &Value,
            known: &mut FxHashMap<Value, Option<Literal>>,
        ) -> Result<Literal, Fault> {
            if !value.is_position() && !matches!(value.0, Datum::Misere(_)) {
                return value.game().map(Literal::Canonical);
            }
            value.check_all_moves_are_listed()?;
            if let Some(found) = known.get(value) {
                return found.clone().ok_or_else(|| {
                    Fault::new(format!(
                        "this needs a short game, but play can return to {}",
                        value.quoted()
                    ))
                });
            }
            budget::reserve_entry(known);
            known.insert(value.clone(), None);
            let mut side = |player| {
                value
                    .options(player)?
                    .iter()
                    .map(|option| budget::deeper(|| build(option, known)))
                    .collect::<Result<Vec<_>, _>>()
            };
            let left = side(Player::Left)?;
            let literal = Literal::new(if value.is_impartial() {
                [left.clone(), left]
            } else {
                [left, side(Player::Right)?]
            });
            known.insert(value.clone(), Some(literal.clone()));
            Ok(literal)
        }
        build(self, &mut FxHashMap::default())
    }
}
