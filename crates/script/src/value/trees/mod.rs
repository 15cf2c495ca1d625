//! Game trees of values, and pictures of the boards of sums.
//!
//! `rules` plays any value, `boards` gives what stands at a node, and `titles` names the game.

mod boards;
mod rules;
mod titles;

use std::convert::Infallible;

use upstar_draw::{Board, Picture};
use upstar_rules::GameValue;
use upstar_study::TreeOptions;
use upstar_values::budget;

use self::rules::{Play, Played};
use super::positions::Terms;
use super::{Datum, Value, loopy};
use crate::syntax::error::Fault;

impl Value {
    /// Its tree of play, with the board of each position and its value under that. A form keeps its
    /// options as they were typed, and a loopy game keeps its graph.
    ///
    /// ```
    /// use upstar_script::Session;
    /// use upstar_study::TreeOptions;
    /// let board = Session::default().evaluate("Domineering(2,2)")?.unwrap();
    /// let mut options = TreeOptions::default();
    /// options.depth = Some(1);
    /// assert!(board.draw_tree(&options).unwrap().to_svg().contains("±1"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw_tree(&self, options: &TreeOptions) -> Result<Picture, Fault> {
        if self.has_surreal_part() {
            let message = format!("{} has infinitely many followers", self.quoted());
            return Err(Fault::new(message).hint("its graph, which is no tree, shows the first"));
        }
        let title = format!("the game tree of {}", self.name_in_title());
        if let Some(game) = self.as_typed_loopy() {
            let graph = game.form().map_or_else(|| loopy::graph(game), Ok)?;
            let Ok(picture) = Picture::of_tree(graph, 0, |_| Ok::<_, Infallible>(None), options);
            return Ok(picture.titled(title));
        }
        self.check_game()?;
        self.check_scoring_is_alone()?;
        // The textbooks draw both players' moves in a value such as *.
        let has_boards = self.has_board() || self.as_typed_misere().is_some();
        let rules = Play {
            may_be_impartial: self.is_scoring() || (has_boards && self.is_impartial()),
        };
        let board = |played: &Played| played.game.board_at_node();
        let picture = Picture::of_tree(rules, Played::new(self.clone()), board, options)?;
        let picture = picture.titled(title);
        Ok(match self.hides_loony_moves() {
            true => picture.explained("Loony moves are left out, and boxes on offer are taken."),
            false => picture,
        })
    }

    /// A picture of its board, or of the boards of a sum or another compound with the signs between
    /// them, if it has any. No value is needed for it.
    pub fn boards_picture(&self) -> Result<Option<Picture>, Fault> {
        if let Some(picture) = self.board_picture()? {
            return Ok(Some(picture));
        }
        if !self.has_board() {
            return Ok(None);
        }
        let title = format!("the boards of {}", self.name_in_title());
        Ok(Some(Picture::of_boards(&self.board(0)?, &title)))
    }

    /// As [`Value::boards_picture`], for a game that must have a board.
    #[doc(hidden)]
    pub fn draw_boards(&self) -> Result<Picture, Fault> {
        if let Some(position) = self.as_position() {
            let board = Board::Position(position.clone());
            if board.is_stalk() {
                let title = format!("a position of {}", position.rules().family().name());
                return Ok(Picture::of_boards(&board, &title));
            }
        }
        let picture = self.boards_picture()?;
        picture.ok_or_else(|| self.mismatch("a position, or a sum that has one"))
    }

    fn game_value(&self) -> Result<GameValue, Fault> {
        let value = self.any_game()?;
        Ok(match value.as_typed_loopy() {
            Some(game) => game.clone().into(),
            None => GameValue::Short(value.game()?),
        })
    }

    /// Whether `test` holds of any of the games that it is a compound or a variant of, or else of
    /// itself.
    fn has_part(&self, test: fn(&Value) -> bool) -> bool {
        let has_it = |part: &Value| budget::deeper(|| part.has_part(test));
        match &self.0 {
            Datum::Compound(_) => Terms::of(self).all().any(has_it),
            Datum::Ordinal(parts) | Datum::Combined(_, parts) | Datum::Variant(_, parts) => {
                parts.iter().any(has_it)
            }
            _ => test(self),
        }
    }

    fn has_board(&self) -> bool {
        self.has_part(|part| part.is_position() && !matches!(part.0, Datum::Form(_)))
    }

    /// A form counts too, since a script's position may be among its followers.
    fn has_scripted_part(&self) -> bool {
        self.has_part(|part| matches!(part.0, Datum::Object(_) | Datum::Form(_)))
    }
}
