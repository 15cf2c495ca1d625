//! The parentheses and the braces around boards and values.

use upstar_values::budget;

use super::{Board, MOST_IN_ROW, MOST_LETTERS, value_label};
use crate::picture::Label;

/// Whether the text of a value reads as one term: a number that is not negative, a nimber, one
/// symbol, a name, or one pair of braces. Others, such as `1↑`, are sums or have signs.
fn is_one_term(text: &str) -> bool {
    let is_number = |text: &str| text.chars().all(|it| it.is_ascii_digit() || it == '/');
    let mut depth = 0;
    let closes_braces = |symbol| {
        depth += i32::from(symbol == '{') - i32::from(symbol == '}');
        depth == 0
    };
    is_number(text.strip_prefix('∗').unwrap_or(text))
        || text.chars().all(|it| it.is_ascii_alphabetic())
        || text.chars().position(closes_braces) == Some(text.chars().count() - 1)
}

impl Board {
    /// This stands for a form that is too long to write.
    #[doc(hidden)]
    pub const LONG_FORM: Board = Board::Sign("{…|…}", r"\{\ldots \mid \ldots\}");

    /// Whether it could be misread beside the sign of a sum or of another compound.
    #[doc(hidden)]
    pub fn needs_parentheses(&self) -> bool {
        match self {
            Board::Row(_) => true,
            Board::Value(value) => match value_label(value) {
                // LaTeX writes tiny and miny as a plus and a minus.
                Label {
                    text,
                    latex: Some(latex),
                    ..
                } => !is_one_term(&text) || latex.trim_start_matches('{').starts_with(['+', '-']),
                _ => false,
            },
            _ => false,
        }
    }

    /// The board as it stands beside such a sign.
    #[doc(hidden)]
    #[must_use]
    pub fn into_operand(self) -> Board {
        match self.needs_parentheses() {
            true => Board::Row(vec![Board::Sign("(", "("), self, Board::Sign(")", ")")]),
            false => self,
        }
    }

    /// All of it as one formula, if it has only values and signs.
    pub(super) fn formula(&self) -> Option<Label> {
        let joined = |parts: &[Board]| {
            let mut text = String::new();
            let mut latex = Vec::new();
            for (place, part) in parts.iter().enumerate() {
                let label = budget::deeper(|| part.formula())?;
                text += &match part {
                    Board::Sign("(" | ")" | "{" | "|" | "}" | ",", _) => label.text,
                    Board::Sign(..) if place > 0 => format!(" {} ", label.text),
                    _ => label.text,
                };
                latex.push(label.latex?);
            }
            Some(Label::formula(text, latex.join(" ")))
        };
        match self {
            Board::Value(value) => Some(value_label(value)),
            Board::Sign(text, latex) => Some(Label::formula(*text, *latex)),
            Board::Row(parts) if parts.len() <= MOST_IN_ROW => joined(parts),
            Board::Braces(sides) => match joined(&in_braces(sides))? {
                long if long.text.chars().count() > MOST_LETTERS => Board::LONG_FORM.formula(),
                short => Some(short),
            },
            _ => None,
        }
    }
}

/// The options of a form, with the braces, the commas and the bar among them.
pub(super) fn in_braces(sides: &[Vec<Board>; 2]) -> Vec<Board> {
    let mut parts = vec![Board::Sign("{", r"\{")];
    let ends = [Board::Sign("|", r"\mid"), Board::Sign("}", r"\}")];
    for (side, end) in sides.iter().zip(ends) {
        for (place, option) in side.iter().enumerate() {
            if place > 0 {
                parts.push(Board::Sign(",", ","));
            }
            parts.push(option.clone());
        }
        parts.push(end);
    }
    parts
}
