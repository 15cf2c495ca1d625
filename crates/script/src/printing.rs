//! Writing the calculator's values.

use std::fmt;

use upstar_values::{Game, Style, TooLong, Writer, budget, limits};

use crate::number::Number;
use crate::value::{Datum, Value};

impl Value {
    /// The value as text that reads back, unless that passes the print limit of 1 MiB.
    pub fn to_text(&self, style: Style) -> Result<String, TooLong> {
        self.to_text_within(style, limits::PRINT_BYTES)
    }

    pub(crate) fn to_text_within(&self, style: Style, bytes: usize) -> Result<String, TooLong> {
        let mut text = String::new();
        self.write(&mut text, &mut Writer::new(style), style, bytes)?;
        Ok(text)
    }

    fn write(
        &self,
        text: &mut String,
        games: &mut Writer,
        style: Style,
        limit: usize,
    ) -> Result<(), TooLong> {
        let room = limit.checked_sub(text.len()).ok_or(TooLong)?;
        match &self.0 {
            Datum::Nothing => text.push_str("Nothing"),
            Datum::Boolean(truth) => *text += &truth.to_string(),
            Datum::Number(Number::Dyadic(number)) if number.bits() / 4 > room => return Err(TooLong),
            Datum::Number(number) => *text += &number.to_text(style),
            Datum::Game(game) => *text += &games.write(*game, room)?,
            Datum::Loopy(game) => *text += &game.to_text_within(style, room)?,
            Datum::Player(player) => *text += &player.to_string(),
            Datum::Outcome(outcome) => *text += &outcome.to_string(),
            Datum::Function(function) => {
                *text += function.program.text(function.program.node(function.definition).span)
            }
            Datum::List(_) | Datum::Set(_) => {
                let [open, close] = if matches!(self.0, Datum::Set(_)) { style.braces() } else { ["[", "]"] };
                text.push_str(open);
                for (index, element) in self.as_elements().unwrap_or_default().iter().enumerate() {
                    text.push_str(if index == 0 { "" } else { "," });
                    budget::deeper(|| element.write(text, games, style, limit))?;
                }
                text.push_str(close);
            }
        }
        if text.len() > limit { Err(TooLong) } else { Ok(()) }
    }

    /// A description in angle brackets, for a value that is too long to print.
    pub fn summary(&self) -> String {
        if let Some(game) = self.as_typed_loopy() {
            return game.summary();
        }
        match self.as_elements() {
            Some(elements) => format!("<too long to print: a collection of {} elements>", elements.len()),
            None => self.as_game().map_or_else(|| "<too long to print>".to_owned(), Game::summary),
        }
    }
}

/// The value in [`Style::Text`], or its summary if that is too long.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(Style::Text).unwrap_or_else(|TooLong| self.summary()))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
