//! The text of a short game, and a summary for one whose text would be too long.

use std::fmt;

use super::{Style, TooLong, Writer};
use crate::dyadic::Dyadic;
use crate::limits;
use crate::player::Player;
use crate::short::Game;

/// A summary writes a number of up to this many bits exactly.
const MOST_EXACT_BITS: usize = 64;
/// A summary rounds a longer number to this many digits.
const SUMMARY_DIGITS: usize = 12;

fn approximate(number: &Dyadic) -> String {
    if number.bits() <= MOST_EXACT_BITS {
        return number.to_string();
    }
    let (decimal, _) = number.to_decimal(SUMMARY_DIGITS);
    format!("about {decimal}")
}

impl Game {
    /// The value as text, unless that passes the print limit of 1 MiB.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Game, Style};
    /// assert_eq!(Game::integer(2).tiny().to_text(Style::Text).unwrap(), "Tiny(2)");
    /// ```
    pub fn to_text(self, style: Style) -> Result<String, TooLong> {
        Writer::new(style).write(self, limits::PRINT_BYTES)
    }

    /// A description in angle brackets, for a value that is too long to print.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// assert!(Game::UP.summary().contains("birthday 2, outcome L"));
    /// ```
    pub fn summary(self) -> String {
        if let Some(number) = self.as_number() {
            return format!("<too long to print: a number, {}>", approximate(number));
        }
        let [left, right] = Player::each(|player| approximate(self.stop(player)));
        let birthday = approximate(&self.birthday().into());
        let outcome = self.outcome();
        format!(
            "<too long to print: birthday {birthday}, outcome {outcome}, stops {left} and {right}>"
        )
    }
}

/// The value in [`Style::Text`], or its summary if that is too long.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_text(Style::Text) {
            Ok(text) => f.pad(&text),
            Err(TooLong) => f.pad(&self.summary()),
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
