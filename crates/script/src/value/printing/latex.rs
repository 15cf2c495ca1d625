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
        let typed = match &value.0 {
            Datum::Misere(game) => match game.to_text(room) {
                Ok(text) if !text.contains('#') => return None,
                text => text,
            },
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
                written.map(|()| plain.text)
            }
            _ => return None,
        };
        Some(typed.and_then(|text| self.put(format_args!(r"\mbox{{{}}}", latex_typed(&text)))))
    }
}
