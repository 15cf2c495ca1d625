//! The boards that stand for a value at a node of a tree, or in a picture of a sum.

use upstar_draw::Board;
use upstar_values::{Style, budget};

use crate::syntax::error::Fault;
use crate::value::compounds::CompoundType;
use crate::value::positions::Terms;
use crate::value::{Datum, Value};

/// A game within more compounds than this is shown by its text.
const DEEPEST_COMPOUND: usize = 4;
/// No more of a position's text than this many bytes is written.
const LONGEST_TEXT: usize = 4000;

const PLUS: Board = Board::Sign("+", "+");
const MINUS: Board = Board::Sign("−", "-");

impl Value {
    fn text_for_board(&self) -> String {
        let text = self.to_text_within(Style::Text, LONGEST_TEXT);
        text.unwrap_or_else(|_| "(a long text)".to_owned())
    }

    /// A plain value or a form needs nothing above its value.
    pub(super) fn board_at_node(&self) -> Result<Option<Board>, Fault> {
        let is_plain = matches!(self.0, Datum::Form(_)) || !self.keeps_its_form();
        (!is_plain).then(|| self.board(0)).transpose()
    }

    /// How it looks within `depth` compounds.
    pub(super) fn board(&self, depth: usize) -> Result<Board, Fault> {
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
                        ruleset: object.ruleset_name().into(),
                    });
                }
            }
            _ if !self.keeps_its_form() => return Ok(Board::Value(self.game_value()?)),
            // Forms share their followers, so it is their text that bounds the work.
            Datum::Form(_) if self.to_text_within(Style::Text, LONGEST_TEXT).is_err() => {
                return Ok(Board::LONG_FORM);
            }
            Datum::Form([left, right]) => {
                let boards = |side: &[Value]| -> Result<Vec<Board>, Fault> {
                    let board = |option: &Value| budget::deeper(|| option.board(depth));
                    side.iter().map(board).collect()
                };
                return Ok(Board::Braces([boards(left)?, boards(right)?]));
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
            _ => {}
        }
        Ok(match row.is_empty() {
            true => Board::Text(self.text_for_board()),
            false => Board::Row(row),
        })
    }

    /// Its board, in parentheses if that has signs of its own.
    fn board_as_operand(&self, depth: usize) -> Result<Board, Fault> {
        Ok(self.board(depth + 1)?.into_operand())
    }
}

pub(super) fn sign(kind: CompoundType) -> Board {
    match kind {
        CompoundType::DisjunctiveSum => PLUS,
        CompoundType::ConjunctiveSum => Board::Sign("∧", "\\wedge"),
        CompoundType::SelectiveSum => Board::Sign("∨", "\\vee"),
        CompoundType::OrdinalSum => Board::Sign(":", ":"),
        CompoundType::ConwayProduct => Board::Sign("×", "\\times"),
        CompoundType::OrdinalProduct => Board::Sign("⊗", "\\otimes"),
    }
}
