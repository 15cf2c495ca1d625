//! The input that gives the game after a move.
//!
//! That is the game's own text, if it reads back. A game that has no such text, as when its rules
//! are a function that remembers a variable, is named by its place among the options before it.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use upstar_values::{Loopy, Player};

use super::Choice;
use crate::session::Session;
use crate::syntax::error::Error;
use crate::value::Value;
use crate::value::positions::Terms;

/// The same sum, in which each stopper has the graph whose moves `Options` lists.
fn with_simplest_stoppers(game: Value) -> Value {
    let simplest = |term: &Value| match term.as_typed_loopy().and_then(Loopy::as_stopper) {
        Some(form) => Loopy::from(form.clone()).into(),
        None => term.clone(),
    };
    let Terms { added, subtracted } = Terms::of(&game);
    if added.len() + subtracted.len() < 2 {
        return game;
    }
    let [added, subtracted] = [added, subtracted].map(|it| it.iter().map(simplest).collect());
    Value::compound(added, subtracted)
}

fn text_of(game: &Value) -> Option<String> {
    with_simplest_stoppers(game.clone()).to_input()
}

impl Session {
    /// As [`Session::game_to_play`], unless a move in that leads to a game without a text. It is
    /// then the game that `input` evaluates to, since only its options can be picked by place.
    #[doc(hidden)]
    pub fn game_to_move_in(&mut self, input: &str) -> Result<Option<Value>, Error> {
        let Some(game) = self.game_to_play(input)? else {
            return Ok(None);
        };
        if game.is_position() && self.input_for(&game).is_none() {
            let options = Player::BOTH.map(|player| game.options_as_typed(player));
            let mut options = options.into_iter().flatten().flatten();
            if options.any(|option| self.input_for(&option).is_none()) {
                return Ok(self.evaluate(input)?.map(with_simplest_stoppers));
            }
        }
        Ok(Some(game))
    }

    /// The input for each of `wanted`, which are among `all` the choices of `player` in the game
    /// `input`. There is none unless each has one.
    #[doc(hidden)]
    pub fn inputs_for_moves(
        &mut self,
        input: &str,
        player: Player,
        all: &[Choice],
        wanted: &[Choice],
    ) -> Option<Vec<String>> {
        let mut by_place = None;
        let input_for = |choice: &Choice| {
            self.input_for(&choice.game).or_else(|| {
                let inputs = by_place.get_or_insert_with(|| self.by_place(input, player, all));
                inputs.remove(&choice.place)
            })
        };
        wanted.iter().map(input_for).collect()
    }

    /// For the place of each choice, an input that picks it from the list of the options.
    fn by_place(
        &mut self,
        input: &str,
        player: Player,
        all: &[Choice],
    ) -> FxHashMap<usize, String> {
        // A comment runs to the end of its line.
        let space = if input.contains("//") { '\n' } else { ' ' };
        let list = format!("(begin {input}{space}end).{player}Options");
        let mut indices = self.indices_by_text(&list);
        let mut choices = Vec::from_iter(all);
        choices.sort_by_key(|choice| choice.place);
        let indexed = |choice: &Choice| {
            let index = indices.get_mut(&text_of(&choice.game)?)?.pop_front()?;
            Some((choice.place, format!("{list}[{index}]")))
        };
        choices.into_iter().filter_map(indexed).collect()
    }

    /// The indices in `list` of the games with each text. Two evaluations make functions that are
    /// not equal, so only their texts can be compared.
    fn indices_by_text(&mut self, list: &str) -> FxHashMap<String, VecDeque<usize>> {
        let mut indices = FxHashMap::<_, VecDeque<_>>::default();
        if let Ok(Some(options)) = self.evaluate(list) {
            for (index, option) in (1..).zip(options.spliced()) {
                if let Some(text) = text_of(option) {
                    indices.entry(text).or_default().push_back(index);
                }
            }
        }
        indices
    }
}
