//! Keeping what is no mathematics from acting as commands in LaTeX's math mode.

use upstar_study::tables::latex_typed;
use upstar_values::{Style, TooLong};

use super::Page;
use crate::value::{Datum, Value};

fn is_special(symbol: char) -> bool {
    !symbol.is_ascii() || r"#$%&\^_{}~".contains(symbol)
}

impl Page {
    /// Writes `value` in at most `room` bytes, if its usual text would not do for LaTeX.
    ///
    /// An output is left alone, since a script may have put it together from `ToLatex`.
    pub(super) fn guarded_for_latex(
        &mut self,
        value: &Value,
        room: usize,
    ) -> Option<Result<(), TooLong>> {
        if self.style != Style::Latex {
            return None;
        }
        let latex = match &value.0 {
            Datum::Misere(game) => game.to_text(room).map(|text| text.replace('#', r"\#")),
            Datum::Text(_)
            | Datum::Figure(..)
            | Datum::Position(_)
            | Datum::Rules(_)
            | Datum::Graph(_)
            | Datum::Function(_)
            | Datum::Callback(_)
            | Datum::Script(_)
            | Datum::Picture(_) => {
                let mut plain = Page::new(Style::Text, self.dialect, room);
                let written = plain.write(value);
                if written.is_ok() && !plain.text.contains(is_special) {
                    return None;
                }
                written.map(|()| format!(r"\mbox{{{}}}", latex_typed(&plain.text)))
            }
            _ => return None,
        };
        Some(latex.and_then(|latex| self.put(latex)))
    }
}
