//! Playing a game as it stands: its options, its followers, and who wins.

use rustc_hash::FxHashSet;
use upstar_rules::Position;
use upstar_values::{Game, Outcome, Player, budget};

use super::positions::{ordinal_sum, terms};
use super::{Datum, Elements, Value, loopy};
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
                        object.class.name()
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
                        object.class.name()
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
}
