//! Playing a game as it stands: its options, its followers, and who wins.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_rules::Position;
use upstar_values::{Game, Loopy, Outcome, Player, budget};

use super::compounds::{CompoundType, Listing};
use super::object::Object;
use super::positions::Terms;
use super::{Datum, Value, loopy, variants};
use crate::syntax::error::Fault;
use crate::syntax::symbol::symbol;

impl Value {
    /// The set of the games that play can reach, with this one.
    #[doc(hidden)]
    pub fn followers(&self) -> Result<Value, Fault> {
        if let Some(game) = self.as_typed_loopy() {
            let form = loopy::graph(game)?;
            return Ok(loopy::followers(form, 0..form.vertex_count() as u32));
        }
        if let Some(game) = self.as_game() {
            return Ok(Value::set(
                game.followers().into_iter().map(Value::from).collect(),
            ));
        }
        if self.has_surreal_part() {
            let message = format!("{} has infinitely many followers", self.quoted());
            return Err(Fault::new(message).hint("`Draw` shows the first"));
        }
        let mut seen = FxHashSet::from_iter([self.clone()]);
        let mut waiting = vec![self.clone()];
        while let Some(next) = waiting.pop() {
            budget::tick_by(16);
            budget::reserve_element(&seen);
            for option in next.listed_options(None)?.spliced() {
                if seen.insert(option.clone()) {
                    waiting.push(option.clone());
                }
            }
        }
        Ok(Value::set(seen.into_iter().collect()))
    }

    /// The list of the options by which `player` wins, going first.
    #[doc(hidden)]
    pub fn winning_moves(&self, player: Player) -> Result<Value, Fault> {
        self.check_is_not_scoring()?;
        if let Some(moves) = self.as_position().and_then(Position::winning_nim_moves) {
            return Ok(moves.into_iter().collect());
        }
        let mut winning = Vec::new();
        for option in self.options(player)? {
            budget::tick();
            if option.is_won_going_second(player)? {
                winning.push(option);
            }
        }
        Ok(Value::list(winning))
    }

    /// One player's options, or both players': a set for a value, and a list for a position.
    #[doc(hidden)]
    pub fn listed_options(&self, player: Option<Player>) -> Result<Value, Fault> {
        let options = match player {
            Some(player) => self.options(player)?,
            None if self.is_impartial() => self.options(Player::Left)?,
            None => [self.options(Player::Left)?, self.options(Player::Right)?].concat(),
        };
        if self.is_position() {
            Ok(Value::list(options))
        } else {
            Ok(Value::set(options))
        }
    }

    /// The games to which `player` can move.
    #[doc(hidden)]
    pub fn options(&self, player: Player) -> Result<Vec<Value>, Fault> {
        Ok(match &self.0 {
            // A loony position has no options in the sense of the others, and its lack of a value
            // says why.
            Datum::Position(position) if is_loony(position) => {
                position.value()?;
                Vec::new()
            }
            Datum::Position(position) => position
                .try_options(player)?
                .into_iter()
                .map(Value::from)
                .collect(),
            Datum::Misere(game) => game.sorted_options().into_iter().map(Value::from).collect(),
            Datum::Form(sides) => sides[player].to_vec(),
            Datum::Loopy(game) => {
                let form = loopy::graph(game)?;
                let vertices = form.options(0, player).iter().copied();
                loopy::followers(form, vertices).spliced().to_vec()
            }
            Datum::Ordinal(parts) => {
                CompoundType::OrdinalSum.options([&parts[0], &parts[1]], player, Value::options)?
            }
            Datum::Combined(kind, parts) => {
                kind.options([&parts[0], &parts[1]], player, Value::options)?
            }
            Datum::Variant(variant, base) => {
                variants::options(*variant, &base[0], player, Value::options)?
            }
            Datum::Object(object) if object.class.is_scoring => {
                let moves = self.scoring_moves(player)?.into_iter();
                moves.map(|made| made.position).collect()
            }
            Datum::Object(object) if self.is_position() => options_of_object(object, player)?,
            Datum::Compound(_) => options_of_sum(Terms::of(self), player, Value::options)?,
            _ if self.has_surreal_part() => self.finitely_many_options(player)?,
            _ => {
                let game = self.game()?;
                game.options(player)
                    .iter()
                    .copied()
                    .map(Value::from)
                    .collect()
            }
        })
    }

    /// As [`Value::options`], but a loopy game moves in the graph that it was given by, and not in
    /// its simplest form.
    pub(crate) fn options_as_typed(&self, player: Player) -> Result<Vec<Value>, Fault> {
        if let Some(form) = self.as_typed_loopy().and_then(Loopy::form) {
            let follower = |&vertex: &u32| Loopy::from(form.follower(vertex)).into();
            return Ok(form.options(0, player).iter().map(follower).collect());
        }
        match self.0 {
            Datum::Compound(_) => options_of_sum(Terms::of(self), player, Value::options_as_typed),
            _ => self.options(player),
        }
    }

    /// Whether one of its terms is of Nimstring, whose options leave out the loony moves.
    pub(crate) fn hides_loony_moves(&self) -> bool {
        let mut positions = Terms::of(self).all().filter_map(Value::as_position);
        positions.any(|position| position.loony().is_some())
    }

    /// Refuses a sum or a negative that has a scoring game among its terms.
    pub(crate) fn check_scoring_is_alone(&self) -> Result<(), Fault> {
        match Terms::of(self).all().any(Value::is_scoring) {
            true => self.check_is_scoring(),
            false => Ok(()),
        }
    }

    /// The same game, in which braces that have just the options of their canonical form are that
    /// value.
    pub(crate) fn with_canonical_parts_as_values(&self) -> Value {
        with_canonical_parts_as_values(self, &mut FxHashMap::default())
    }

    /// Whether `player` wins going first, if that can be found without the value.
    pub(crate) fn searched(&self, player: Player) -> Result<Option<bool>, Fault> {
        let terms = Terms::of(self);
        let positions = || terms.all().filter_map(Value::as_position);
        if positions().next().is_none() {
            return Ok(None);
        }
        self.check_is_not_scoring()?;
        if positions().any(is_loony) {
            return Ok(Some(true));
        }
        let mut searched = Vec::new();
        let mut games = Vec::new();
        for (term, is_subtracted) in terms.signed() {
            if let Some(position) = term.as_position() {
                searched.push((position, is_subtracted));
            } else if let Some(game) = term.valued()?.as_game() {
                games.push(if is_subtracted { -game } else { game });
            } else {
                return Ok(None);
            }
        }
        Ok(Position::wins_sum_beside(&searched, &games, player))
    }

    /// Who wins, in normal play.
    #[doc(hidden)]
    pub fn outcome(&self) -> Result<Outcome, Fault> {
        if let Some(outcome) = self.outcome_by_sign() {
            return Ok(outcome);
        }
        if let Datum::SurrealSum(sum) = &self.0 {
            return Ok(sum.outcome());
        }
        if let Some(outcome) = self.outcome_of_xiangqi()? {
            return Ok(outcome);
        }
        if let Some(left) = self.searched(Player::Left)? {
            if self.is_impartial() {
                return Ok(Outcome::of_first_movers([left, left]));
            }
            if let Some(right) = self.searched(Player::Right)? {
                return Ok(Outcome::of_first_movers([left, right]));
            }
        }
        let value = self.any_game()?;
        match value.as_typed_loopy() {
            Some(game) => Ok(game.outcome()),
            None => Ok(value.game()?.outcome()),
        }
    }

    /// Whether `player` wins when the other starts.
    #[doc(hidden)]
    pub fn is_won_going_second(&self, player: Player) -> Result<bool, Fault> {
        match self.searched(player.opponent())? {
            Some(opponent_wins) => Ok(!opponent_wins),
            None => Ok(self.outcome()?.is_won_going_second(player)),
        }
    }
}

/// Forms may share their followers, so each result is kept in `known`.
fn with_canonical_parts_as_values(game: &Value, known: &mut FxHashMap<Value, Value>) -> Value {
    let Datum::Form(sides) = &game.0 else {
        return game.clone();
    };
    if let Some(result) = known.get(game) {
        return result.clone();
    }
    let sides: [Vec<Value>; 2] = Player::each(|player| {
        let plain = |option| budget::deeper(|| with_canonical_parts_as_values(option, known));
        sides[player].iter().map(plain).collect()
    });
    let result = match as_canonical_form(&sides) {
        Some(value) => value.into(),
        None => Value::form(sides),
    };
    known.insert(game.clone(), result.clone());
    result
}

/// The game whose canonical form has just these options, if there is one.
fn as_canonical_form(sides: &[Vec<Value>; 2]) -> Option<Game> {
    let short = |option: &Value| {
        option
            .as_game()
            .filter(|_| option.as_typed_loopy().is_none())
    };
    let side =
        |player: Player| -> Option<FxHashSet<Game>> { sides[player].iter().map(short).collect() };
    let sides = [side(Player::Left)?, side(Player::Right)?];
    let [left, right] = sides.each_ref().map(|side| side.iter().copied());
    let game = Game::new(left, right);
    let is_kept = |player| sides[player] == game.options(player).iter().copied().collect();
    Player::BOTH.into_iter().all(is_kept).then_some(game)
}

/// Whether this is a position of Nimstring that the first player wins in any sum.
fn is_loony(position: &Position) -> bool {
    matches!(position.loony(), Some((true, _)))
}

/// The games that the object's method `Options` gives.
fn options_of_object(object: &Arc<Object>, player: Player) -> Result<Vec<Value>, Fault> {
    let class = || object.class.name();
    let Some(options) = object.ask(symbol!("Options"), Some(player.into())) else {
        let inherited = object.class.interpreter.family_options(object, player)?;
        let message = || format!("the class `{}` needs `override def Options`", class());
        return inherited.ok_or_else(|| Fault::new(message()));
    };
    let blame = |fault: Fault| {
        fault.hint(format!(
            "`Options` of `{}` must give a collection of games",
            class()
        ))
    };
    let options = options?.into_elements().map_err(blame)?;
    for option in &options {
        option.check_game().map_err(blame)?;
    }
    Ok(options)
}

/// A move in a sum is a move in one term. In a subtracted term the players change places.
fn options_of_sum(terms: Terms, player: Player, listing: Listing) -> Result<Vec<Value>, Fault> {
    let mut options = Vec::new();
    for (place, term) in terms.added.iter().enumerate() {
        for option in listing(term, player)? {
            let [added, subtracted] = with_added_term(terms, place, &option);
            options.push(Value::compound(added, subtracted));
        }
    }
    for (place, term) in terms.subtracted.iter().enumerate() {
        for option in listing(term, player.opponent())? {
            let [subtracted, added] = with_added_term(terms.negated(), place, &option);
            options.push(Value::compound(added, subtracted));
        }
    }
    Ok(options)
}

/// The added and the subtracted terms, after the added one at `place` has become `game`.
fn with_added_term(terms: Terms, place: usize, game: &Value) -> [Vec<Value>; 2] {
    budget::tick_by(terms.added.len() as u32);
    let new = Terms::of(game);
    let before = &terms.added[..place];
    let after = &terms.added[place + 1..];
    [
        [before, new.added, after].concat(),
        [terms.subtracted, new.subtracted].concat(),
    ]
}
