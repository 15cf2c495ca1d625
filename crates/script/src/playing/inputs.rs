//! The input that gives the game after a move.
//!
//! That is the game's own text, if it reads back. A game that has no such text, as when its rules
//! are a function that remembers a variable, is named by its place among the options before it.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use upstar_values::Player;

use super::Choice;
use crate::session::Session;
use crate::syntax::error::Error;
use crate::value::Value;

impl Session {
    /// As [`Session::game_to_play`], unless a move in that leads to a game without a text. It is
    /// then the game that `input` evaluates to, since only the options of that can be picked by place.
    #[doc(hidden)]
    pub fn game_to_move_in(&mut self, input: &str) -> Result<Option<Value>, Error> {
        let Some(game) = self.game_to_play(input)? else {
            return Ok(None);
        };
        if game.is_position() && self.input_for(&game).is_none() {
            let options = Player::BOTH.map(|player| game.options_as_typed(player));
            let mut options = options.into_iter().flatten().flatten();
            if options.any(|option| self.input_for(&option).is_none()) {
                return self.evaluate(input);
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
        let list = format!("(begin {input} end).{player}Options");
        let mut indices = self.indices_by_text(&list);
        let mut choices = Vec::from_iter(all);
        choices.sort_by_key(|choice| choice.place);
        let indexed = |choice: &Choice| {
            let index = indices.get_mut(&choice.game.to_input()?)?.pop_front()?;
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
                if let Some(text) = option.to_input() {
                    indices.entry(text).or_default().push_back(index);
                }
            }
        }
        indices
    }
}
