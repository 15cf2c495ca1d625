//! Game trees of values, and the boards that stand at their nodes.

use std::convert::Infallible;

use upstar_draw::{Board, Picture};
use upstar_rules::{GameValue, ScoringMove};
use upstar_study::{TreeOptions, TreeRules, Valuation};
use upstar_values::{Outcome, Player, Style, budget, clip};

use super::compounds::CompoundType;
use super::positions::Terms;
use super::{Datum, Value, loopy};
use crate::syntax::error::Fault;

/// A game within more compounds than this is shown by its text.
const DEEPEST_COMPOUND: usize = 4;
/// No more of a position's text than this many bytes is written.
const LONGEST_TEXT: usize = 4000;

const PLUS: Board = Board::Sign("+", "+");
const MINUS: Board = Board::Sign("−", "-");

/// The rules by which every value is played.
struct Play {
    may_be_impartial: bool,
}

/// The language reports a spent budget as a fault. This lets it unwind to the tree, which then goes
/// on without that answer.
fn unwinding_halts<T>(result: Result<T, Fault>) -> Result<T, Fault> {
    match result.as_ref().err().and_then(Fault::halt) {
        Some(halt) => budget::halt(halt),
        None => result,
    }
}

impl TreeRules for Play {
    type Position = Value;
    type Error = Fault;

    fn moves(&mut self, game: &Value, player: Player) -> Result<Vec<ScoringMove<Value>>, Fault> {
        if game.is_scoring() {
            return unwinding_halts(game.scoring_moves(player));
        }
        let options = unwinding_halts(match game.as_position() {
            Some(position) => match position.try_options(player) {
                Ok(options) => Ok(options.into_iter().map(Value::from).collect()),
                Err(misread) => Err(misread.into()),
            },
            None => game.options_as_typed(player),
        })?;
        Ok(options
            .into_iter()
            .map(|to| ScoringMove::new(to, 0))
            .collect())
    }

    fn valuation(&mut self, game: &Value) -> Result<Valuation, Fault> {
        match unwinding_halts(game.valuation()) {
            // A mistake in a script is an error, and only built-in rules may lack a value.
            Err(fault) if !fault.is_in_script() && !game.has_scripted_part() => {
                let cause = fault.about("").message().to_owned();
                // What follows the first clause is advice for other questions.
                let reason = cause.split("; ").next().unwrap_or_default().to_owned();
                Ok(Valuation::Missing(reason))
            }
            found => found,
        }
    }

    fn outcome(&mut self, game: &Value) -> Option<Outcome> {
        game.outcome_of_xiangqi().ok()?
    }

    fn may_be_impartial(&self) -> bool {
        self.may_be_impartial
    }
}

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
        if let Some(game) = self.as_typed_loopy() {
            let graph = game.form().map_or_else(|| loopy::graph(game), Ok)?;
            let Ok(picture) = Picture::of_tree(graph, 0, |_| Ok::<_, Infallible>(None), options);
            return Ok(picture);
        }
        self.check_game()?;
        if Terms::of(self).all().any(Value::is_scoring) {
            self.check_is_scoring()?;
        }
        // The textbooks draw both players' moves in a value such as *.
        let has_boards = self.has_board() || self.as_typed_misere().is_some();
        let rules = Play {
            may_be_impartial: self.is_scoring() || (has_boards && self.is_impartial()),
        };
        let picture = Picture::of_tree(rules, self.clone(), Value::board_at_node, options)?;
        let mut positions = Terms::of(self).all().filter_map(Value::as_position);
        Ok(match positions.any(|position| position.loony().is_some()) {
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
        let title = format!("the boards of {}", clip(&self.text_for_board()));
        Ok(Some(Picture::of_boards(&self.board(0)?, &title)))
    }

    /// As [`Value::boards_picture`], for a game that must have a board.
    #[doc(hidden)]
    pub fn draw_boards(&self) -> Result<Picture, Fault> {
        let picture = self.boards_picture()?;
        picture.ok_or_else(|| self.mismatch("a position, or a sum that has one"))
    }

    fn valuation(&self) -> Result<Valuation, Fault> {
        if self.is_scoring() {
            let scores = [self.score(Player::Left)?, self.score(Player::Right)?];
            return Ok(Valuation::Scores(scores));
        }
        if self.as_typed_misere().is_some() {
            return Ok(Valuation::Unvalued);
        }
        Ok(Valuation::Game(self.game_value()?))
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

    fn text_for_board(&self) -> String {
        let text = self.to_text_within(Style::Text, LONGEST_TEXT);
        text.unwrap_or_else(|_| "(a long text)".to_owned())
    }

    /// A plain value or a form needs nothing above its value.
    fn board_at_node(&self) -> Result<Option<Board>, Fault> {
        let is_plain = matches!(self.0, Datum::Form(_)) || !self.keeps_its_form();
        (!is_plain).then(|| self.board(0)).transpose()
    }

    /// How it looks within `depth` compounds.
    fn board(&self, depth: usize) -> Result<Board, Fault> {
        let mut row = Vec::new();
        match &self.0 {
            Datum::Position(position) => return Ok(Board::Position((**position).clone())),
            Datum::Object(object) => {
                if let Some(graph) = object.graph() {
                    let keys = object.graph_writing()?.keys(graph)?;
                    return Ok(Board::Graph(keys.written(graph)));
                }
                if let (Some(board), Ok(letters)) = (object.board(), object.char_map()) {
                    return Ok(Board::Grid {
                        grid: board.grid()?.clone(),
                        letters: letters.to_string(),
                        ruleset: object.outer.as_ref().unwrap_or(object).class.name().into(),
                    });
                }
            }
            _ if depth > DEEPEST_COMPOUND => {}
            Datum::Variant(_, base) => return base[0].board(depth + 1),
            Datum::Compound(_) => {
                for (term, is_subtracted) in Terms::of(self).signed().take(Board::MOST_TERMS + 1) {
                    if is_subtracted || !row.is_empty() {
                        row.push(if is_subtracted { MINUS } else { PLUS });
                    }
                    row.push(term.board_as_operand(depth)?);
                }
            }
            Datum::Ordinal(parts) | Datum::Combined(_, parts) => {
                row.push(parts[0].board_as_operand(depth)?);
                row.push(self.compound_type().map_or(PLUS, sign));
                row.push(parts[1].board_as_operand(depth)?);
            }
            _ if !self.keeps_its_form() => return Ok(Board::Value(self.game_value()?)),
            _ => {}
        }
        Ok(match row.is_empty() {
            true => Board::Text(self.text_for_board()),
            false => Board::Row(row),
        })
    }

    /// Its board, in parentheses if that has signs of its own.
    fn board_as_operand(&self, depth: usize) -> Result<Board, Fault> {
        Ok(match self.board(depth + 1)? {
            row @ Board::Row(_) => {
                Board::Row(vec![Board::Sign("(", "("), row, Board::Sign(")", ")")])
            }
            plain => plain,
        })
    }
}

fn sign(kind: CompoundType) -> Board {
    match kind {
        CompoundType::DisjunctiveSum => PLUS,
        CompoundType::ConjunctiveSum => Board::Sign("∧", "\\wedge"),
        CompoundType::SelectiveSum => Board::Sign("∨", "\\vee"),
        CompoundType::OrdinalSum => Board::Sign(":", ":"),
        CompoundType::ConwayProduct => Board::Sign("×", "\\times"),
        CompoundType::OrdinalProduct => Board::Sign("⊗", "\\otimes"),
    }
}
