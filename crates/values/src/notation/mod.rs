//! Writing values as text that reads back as the same value.

mod listing;
mod loopy;
mod names;
mod symbols;
mod writer;

use std::fmt;

pub use listing::HEADER as LISTING_HEADER;
pub use writer::Writer;

use crate::{Dyadic, Game, Player, limits};

/// [`clip`] keeps this many characters.
const CLIPPED_CHARACTERS: usize = 40;

/// The start of `text`, short enough to quote in a message or a table.
pub fn clip(text: &str) -> String {
    match text.char_indices().nth(CLIPPED_CHARACTERS) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

/// A way to write a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// ASCII, as CGSuite prints: `{1*|^||-1}`.
    #[default]
    Text,
    /// Only braces, commas, one bar a pair, numbers and nimbers.
    Explicit,
    /// With arrows and other symbols: `{1∗|↑‖−1}`.
    Unicode,
    /// For LaTeX's math mode, with no package needed.
    Latex,
}

/// A value's text would pass the print limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the text would pass the print limit of {} bytes", limits::PRINT_BYTES)]
pub struct TooLong;

impl Game {
    /// The value as text, unless that passes the print limit of 1 MiB.
    pub fn to_text(self, style: Style) -> Result<String, TooLong> {
        Writer::new(style).write(self, limits::PRINT_BYTES)
    }

    /// A description in angle brackets, for a value that is too long to print.
    pub fn summary(self) -> String {
        let approximate = |number: &Dyadic| match number.to_decimal(12) {
            _ if number.bits() <= 64 => number.to_string(),
            (decimal, _) => format!("about {decimal}"),
        };
        if let Some(number) = self.as_number() {
            return format!("<too long to print: a number, {}>", approximate(number));
        }
        let [left, right] = Player::BOTH.map(|player| approximate(self.stop(player)));
        let (birthday, outcome) = (approximate(&self.birthday().into()), self.outcome());
        format!(
            "<too long to print: birthday {birthday}, outcome {outcome}, stops {left} and {right}>"
        )
    }
}

/// The value in [`Style::Text`], or its summary if that is too long.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            &self
                .to_text(Style::Text)
                .unwrap_or_else(|TooLong| self.summary()),
        )
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
