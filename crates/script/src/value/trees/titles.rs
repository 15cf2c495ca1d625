//! What a title calls a game: its expression if that is short, and otherwise what kind it is.

use upstar_draw::Board;
use upstar_rules::GameValue;
use upstar_values::{Style, budget};

use super::boards::sign;
use crate::value::positions::Terms;
use crate::value::{Datum, Value};

/// A longer expression is not put in a title.
const MOST_LETTERS: usize = 60;
/// A game that prints in more bytes than this has no short expression.
const LONGEST_TEXT: usize = 4 * MOST_LETTERS;
/// No more rulesets than this are listed.
const MOST_RULESETS: usize = 4;

impl Value {
    pub(super) fn name_in_title(&self) -> String {
        let is_short = |text: &String| text.chars().count() <= MOST_LETTERS && !text.contains('\n');
        let expression = self.expression().filter(is_short);
        expression.unwrap_or_else(|| self.description())
    }

    /// How it is written, unless that is long or would not tell its moves.
    fn expression(&self) -> Option<String> {
        // A loopy game prints as its value, whose graph may be another.
        if let Some(graph) = self.as_typed_loopy().and_then(|game| game.form()) {
            return graph.name().map(String::from);
        }
        let text = self.to_text_within(Style::Text, LONGEST_TEXT).ok()?;
        Some(match &self.0 {
            Datum::Position(position) => {
                format!("{}({})", position.rules(), position.arguments_text())
            }
            Datum::Form([left, right]) => {
                let side = |options: &[Value]| {
                    let written = |option: &Value| budget::deeper(|| option.expression());
                    let texts: Option<Vec<String>> = options.iter().map(written).collect();
                    Some(texts?.join(","))
                };
                format!("{{{}|{}}}", side(left)?, side(right)?)
            }
            Datum::Compound(_) if Terms::of(self).count() > MOST_LETTERS => return None,
            Datum::Compound(_) if Terms::of(self).count() > 0 => {
                let mut sum = String::new();
                for (term, is_subtracted) in Terms::of(self).signed() {
                    sum += match (sum.is_empty(), is_subtracted) {
                        (true, false) => "",
                        (true, true) => "-",
                        (false, false) => " + ",
                        (false, true) => " - ",
                    };
                    sum += &term.expression_as_operand()?;
                }
                sum
            }
            Datum::Ordinal(parts) | Datum::Combined(_, parts) => {
                let [first, second] = [0, 1].map(|place| parts[place].expression_as_operand());
                format!(
                    "{} {} {}",
                    first?,
                    sign(self.compound_type()?).text(),
                    second?
                )
            }
            _ => text,
        })
    }

    fn expression_as_operand(&self) -> Option<String> {
        let text = budget::deeper(|| self.expression())?;
        let needs_parentheses = match self.0 {
            Datum::Compound(_) | Datum::Ordinal(_) | Datum::Combined(..) => true,
            _ => (self.as_game())
                .is_some_and(|game| Board::Value(GameValue::Short(game)).needs_parentheses()),
        };
        Some(if needs_parentheses {
            format!("({text})")
        } else {
            text
        })
    }

    /// What kind of game it is, and of which rulesets.
    fn description(&self) -> String {
        let mut rulesets = Vec::new();
        self.find_rulesets(&mut rulesets);
        let mut positions = match &rulesets[..] {
            [] => "games".to_owned(),
            [only] => format!("positions of {only}"),
            _ if rulesets.len() > MOST_RULESETS => "positions of several rulesets".to_owned(),
            [first @ .., last] => format!("positions of {} and {last}", first.join(", ")),
        };
        if !rulesets.is_empty() && self.has_part(|part| part.ruleset_name().is_none()) {
            positions += ", with other games";
        }
        if let Some(game) = Terms::of(self).as_negative() {
            return format!("the negative of {}", game.description());
        }
        match (&self.0, self.ruleset_name()) {
            (_, Some(ruleset)) => format!("a position of {ruleset}"),
            (Datum::Compound(_), _) => format!("a sum of {positions}"),
            (Datum::Ordinal(_) | Datum::Combined(..), _) => format!("a compound of {positions}"),
            (Datum::Variant(_, base), _) => {
                format!("a variant of {}", budget::deeper(|| base[0].description()))
            }
            (Datum::Loopy(_), _) => "a loopy game".to_owned(),
            _ => "a game".to_owned(),
        }
    }

    fn ruleset_name(&self) -> Option<&'static str> {
        match &self.0 {
            Datum::Position(position) => Some(position.rules().family().name()),
            Datum::Object(object) => Some(object.ruleset_name()),
            _ => None,
        }
    }

    /// Adds the rulesets of its terms that are not among `names` yet.
    fn find_rulesets(&self, names: &mut Vec<&'static str>) {
        budget::tick();
        names.extend(self.ruleset_name().filter(|name| !names.contains(name)));
        if !matches!(self.0, Datum::Form(_)) {
            for part in self.inner_games() {
                budget::deeper(|| part.find_rulesets(names));
            }
        }
    }
}
