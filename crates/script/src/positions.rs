//! Games that are not values yet: positions, quoted forms, and their sums.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_rules::{GameValue, Layout, Position};
use upstar_values::{Game, Limit, Literal, Misere, Outcome, Player, budget, limits};

use crate::error::Fault;
use crate::eval::Base;
use crate::operators::{self, Computed};
use crate::symbol::symbol;
use crate::syntax::{Operator, Prefix};
use crate::value::{Datum, Elements, Value};
use crate::{loopy, scripted};

impl From<GameValue> for Value {
    fn from(worth: GameValue) -> Value {
        worth
            .as_short()
            .map_or_else(|| worth.to_loopy().into(), Value::from)
    }
}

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

    /// The games to which `player` can move.
    #[doc(hidden)]
    pub fn options(&self, player: Player) -> Result<Vec<Value>, Fault> {
        Ok(match &self.0 {
            // A loony position has no options in the sense of the others, and its lack of a value says why.
            Datum::Position(position) if position.loony().is_some_and(|loony| loony.0) => {
                position.value().map(|_| Vec::new())?
            }
            Datum::Position(position) => position
                .options(player)
                .into_iter()
                .map(Value::from)
                .collect(),
            Datum::Misere(game) => game.sorted_options().into_iter().map(Value::from).collect(),
            Datum::Form(sides) => sides[player].to_vec(),
            Datum::Loopy(game) => loopy::graph(game)
                .map(|form| loopy::followers(form, form.options(0, player).iter().copied()))?
                .spliced()
                .to_vec(),
            Datum::Ordinal(parts) => {
                let mut options = budget::deeper(|| parts[0].options(player))?;
                for option in budget::deeper(|| parts[1].options(player))? {
                    options.push(ordinal_sum(&parts[0], &option)?);
                }
                options
            }
            Datum::Variant(game) => {
                let options = [
                    game[0].options(Player::Left)?,
                    game[0].options(Player::Right)?,
                ]
                .concat();
                options
                    .into_iter()
                    .map(|option| Value(Datum::Variant(Elements::new(vec![option]))))
                    .collect()
            }
            Datum::Object(object) if self.is_position() => {
                let missing = || {
                    Fault::new(format!(
                        "the class `{}` needs `override def Options`",
                        object.class.text().name.text()
                    ))
                };
                let options = object
                    .ask(symbol!("Options"), Some(player.into()))
                    .ok_or_else(missing)??
                    .frozen()
                    .into_owned();
                let blame = |fault: Fault| {
                    fault.hint(format!(
                        "`Options` of `{}` must give a collection of games",
                        object.class.text().name.text()
                    ))
                };
                options
                    .elements()
                    .and_then(|options| options.iter().try_for_each(Value::check_game))
                    .map_err(blame)?;
                options.spliced().to_vec()
            }
            Datum::Compound(sides) => {
                let mut options = Vec::new();
                for (side, place) in
                    (0..2).flat_map(|side| (0..sides[side].len()).map(move |place| (side, place)))
                {
                    for option in sides[side][place].options(if side == 0 {
                        player
                    } else {
                        player.opponent()
                    })? {
                        budget::tick_by(sides[side].len() as u32);
                        let mut next = sides.each_ref().map(|terms| terms.to_vec());
                        next[side].splice(place..=place, terms(&option)[0].iter().cloned());
                        next[1 - side].extend_from_slice(terms(&option)[1]);
                        options.push(Value(Datum::Compound(next.map(Elements::new))));
                    }
                }
                options
            }
            _ => self
                .game()?
                .options(player)
                .iter()
                .copied()
                .map(Value::from)
                .collect(),
        })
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

    /// Whether `player` wins going first, if that can be found without the value. The ruleset with the most on the board is
    /// searched, and the other terms count by their values.
    fn searched(&self, player: Player) -> Result<Option<bool>, Fault> {
        let signed = || {
            terms(self)
                .into_iter()
                .zip([false, true])
                .flat_map(|(side, is_negated)| side.iter().map(move |term| (term, is_negated)))
        };
        let size = |position: &&Position| {
            position
                .layout()
                .as_grid()
                .map_or(0, |grid| grid.cells().len())
        };
        let Some(largest) = signed()
            .filter_map(|term| term.0.as_position())
            .max_by_key(size)
        else {
            return Ok(None);
        };
        if signed().any(|term| {
            term.0
                .as_position()
                .and_then(Position::loony)
                .is_some_and(|loony| loony.0)
        }) {
            return Ok(Some(true));
        }
        let (mut searched, mut rest) = (Vec::new(), Game::ZERO);
        for (term, is_negated) in signed() {
            match term
                .as_position()
                .filter(|position| position.rules().key() == largest.rules().key())
            {
                Some(position) => searched.push((position, is_negated)),
                None => match term.valued()?.as_game() {
                    Some(game) => rest = rest + if is_negated { -game } else { game },
                    None => return Ok(None),
                },
            }
        }
        Ok(Position::wins_sum(&searched, rest, player))
    }

    #[doc(hidden)]
    pub fn outcome(&self) -> Result<Outcome, Fault> {
        if let Some(left) = self.searched(Player::Left)? {
            let right = if self.is_impartial() {
                Some(left)
            } else {
                self.searched(Player::Right)?
            };
            return Ok(Outcome::of_first_movers([
                left,
                right.expect("it was searched for Left"),
            ]));
        }
        let value = self.any_game()?;
        value.as_typed_loopy().map_or_else(
            || value.game().map(Game::outcome),
            |game| Ok(game.outcome()),
        )
    }

    /// Whether `player` wins when the other starts.
    #[doc(hidden)]
    pub fn is_won_going_second(&self, player: Player) -> Result<bool, Fault> {
        self.searched(player.opponent())?.map_or_else(
            || Ok(self.outcome()?.is_won_going_second(player)),
            |wins| Ok(!wins),
        )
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

    /// Whether any part of it, as it is written, is a graph with a cycle.
    fn has_loopy_part(&self, seen: &mut FxHashSet<Value>) -> bool {
        let mut any = |parts: &[Value]| {
            parts.iter().any(|part| {
                matches!(part.0, Datum::Loopy(_))
                    || seen.insert(part.clone()) && budget::deeper(|| part.has_loopy_part(seen))
            })
        };
        match &self.0 {
            Datum::Loopy(_) => true,
            Datum::Form([a, b]) | Datum::Compound([a, b]) => any(a) || any(b),
            Datum::Ordinal(parts) | Datum::Variant(parts) => any(parts),
            _ => false,
        }
    }

    /// A loopy graph may equal a short game in normal play, which says nothing of misère play.
    fn check_misere_play_ends(&self) -> Result<(), Fault> {
        if self.has_loopy_part(&mut FxHashSet::default()) {
            return Err(Fault::new(
                "misère play needs a short game, but play in this one can go round a cycle",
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

    /// Its misère value, or `None` if it is not impartial.
    pub(crate) fn as_misere(&self) -> Result<Option<Misere>, Fault> {
        self.check_misere_play_ends()?;
        let heaps = self
            .as_position()
            .and_then(|position| Some((position.rules().as_heap_game()?, position.layout())));
        Ok(
            match (&self.0, heaps, self.as_game().and_then(Game::as_nimber)) {
                (Datum::Misere(game), ..) => Some(*game),
                (_, Some((game, Layout::Numbers(heaps))), _) => Some(game.misere_value(heaps)),
                (.., Some(size)) => Some(Misere::heap(size)),
                (Datum::Compound(sides), ..) => {
                    let values = sides
                        .iter()
                        .flat_map(|side| side.iter())
                        .map(Value::as_misere)
                        .collect::<Result<Option<Vec<_>>, _>>()?;
                    values.map(|values| {
                        values
                            .into_iter()
                            .fold(Misere::heap(0), |sum, term| sum + term)
                    })
                }
                _ => self.literal()?.misere_value(),
            },
        )
    }

    /// Its misère value. It must be impartial.
    #[doc(hidden)]
    pub fn misere(&self) -> Result<Misere, Fault> {
        self.as_misere()?
            .ok_or_else(|| self.mismatch("an impartial game"))
    }
}
