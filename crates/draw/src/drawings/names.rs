//! Names for values that are too long for their boxes, and the table that says what they are.
//!
//! A name is a letter and the number of the vertex, as in the text of a witness.

use upstar_values::{Game, Player};

use super::captions::joined;
use super::labels::written_within;
use crate::picture::{Label, Picture};

/// The table has a value in full if it takes no more letters than this.
const TABLE_LETTERS: usize = 48;
const STOPS_LETTERS: usize = 24;

/// A name such as `g5`.
pub(crate) fn numbered(letter: char, number: usize) -> Label {
    Label::formula(
        format!("{letter}{number}"),
        format!("{letter}_{{{number}}}"),
    )
}

/// The game whose options are the stops of `game`, or the stop if there is only one.
fn stops(game: Game) -> Game {
    let [left, right] = Player::each(|player| Game::from(game.stop(player).clone()));
    if left == right {
        left
    } else {
        Game::new([left], [right])
    }
}

/// What the names in a picture stand for.
#[derive(Default)]
pub(crate) struct Table {
    entries: Vec<Label>,
    has_stops: bool,
}

impl Table {
    /// Gives the value of a name if that fits a line, or else its stops, or else its birthday.
    pub fn define(&mut self, name: Label, game: Game) {
        let entry = if let Some(value) = written_within(game, TABLE_LETTERS) {
            joined(&[name, value], " = ", " = ")
        } else if let Some(stops) = written_within(stops(game), STOPS_LETTERS) {
            self.has_stops = true;
            joined(&[name, stops], " ~ ", " \\sim ")
        } else {
            let birthday = game.birthday().to_string();
            let words = match birthday.len() <= STOPS_LETTERS {
                true => format!("is born on day {birthday}"),
                false => "is too long to write".to_owned(),
            };
            joined(&[name, words.into()], " ", "\\ ")
        };
        self.entries.push(entry);
    }

    /// The picture with the table beneath it.
    pub fn beneath(self, mut picture: Picture) -> Picture {
        if self.entries.is_empty() {
            return picture;
        }
        picture = picture
            .flowed(self.entries, ",  ", ",\\quad ")
            .explained("A long value has a name such as g2, which the table beneath explains.");
        match self.has_stops {
            true => picture.remarked("~ gives the stops of a long value."),
            false => picture,
        }
    }
}
