//! Conway's notation for misère games, as in `*[(2#1)20]`.
//!
//! A digit or `<12>` is a nim heap, `(…)` lists options, `x#` has the one option x, and `x[…]` adds the games
//! in the brackets to x. The outer brackets list options too, unless they hold just one game.

use super::Misere;
use crate::{TooLong, budget};

impl Misere {
    /// The text, unless it takes more than `limit` bytes.
    pub fn to_text(self, limit: usize) -> Result<String, TooLong> {
        let mut text = String::from("*[");
        self.write(&mut text, ["", ""], limit)?;
        Ok(text + "]")
    }

    fn write(self, text: &mut String, [open, close]: [&str; 2], limit: usize) -> Result<(), TooLong> {
        match self.as_heap() {
            Some(size @ 0..10) => *text += &size.to_string(),
            Some(size) => *text += &format!("<{size}>"),
            None => {
                let [open, close] = if self.options().len() == 1 { ["", "#"] } else { [open, close] };
                *text += open;
                for option in self.sorted_options() {
                    budget::deeper(|| option.write(text, ["(", ")"], limit))?;
                }
                *text += close;
            }
        }
        if text.len() > limit { Err(TooLong) } else { Ok(()) }
    }

    /// Reads the game that `text` starts with, from its `[`. Gives it and its length, or the place of a fault.
    pub fn parse(text: &str) -> Result<(Misere, usize), usize> {
        let mut rest = text.strip_prefix('[').ok_or(0usize)?;
        let games = list(&mut rest, ']').ok_or(text.len() - rest.len())?;
        Ok((if let [only] = games[..] { only } else { Misere::new(games) }, text.len() - rest.len()))
    }
}

fn list(rest: &mut &str, close: char) -> Option<Vec<Misere>> {
    let mut games = Vec::<Misere>::new();
    loop {
        let symbol =
            rest.chars().next().filter(|&symbol| symbol == close || "0123456789<(#[".contains(symbol))?;
        *rest = &rest[1..];
        let game = match symbol {
            '(' => Misere::new(budget::deeper(|| list(rest, ')'))?),
            '#' => Misere::new([games.pop()?]),
            '[' => budget::deeper(|| list(rest, ']'))?.into_iter().fold(games.pop()?, |sum, term| sum + term),
            '<' => {
                let (size, after) = rest.split_once('>')?;
                let size = size.parse().ok()?;
                *rest = after;
                Misere::heap(size)
            }
            '0'..='9' => Misere::heap(symbol.to_digit(10)?.into()),
            _ => return Some(games),
        };
        games.push(game);
    }
}
