//! Conway's notation for misère games, as in `*[(2#1)20]`.
//!
//! A digit or `<12>` is a nim heap, `(…)` lists options, `x#` has the one option x, and `x[…]` applies each
//! `#` in the brackets to x in turn, and adds each game. The outer brackets list options too, unless they hold just one game.

use super::Misere;
use crate::{TooLong, budget};

impl Misere {
    /// The text, unless it takes more than `limit` bytes.
    pub fn to_text(self, limit: usize) -> Result<String, TooLong> {
        let mut text = String::from("*[");
        self.write(&mut text, ["", ""], limit)?;
        Ok(text + "]")
    }

    fn write(
        self,
        text: &mut String,
        [open, close]: [&str; 2],
        limit: usize,
    ) -> Result<(), TooLong> {
        match self.as_heap() {
            Some(size @ 0..10) => *text += &size.to_string(),
            Some(size) => *text += &format!("<{size}>"),
            None => {
                let [open, close] = if self.options().len() == 1 {
                    ["", "#"]
                } else {
                    [open, close]
                };
                *text += open;
                for option in self.sorted_options() {
                    budget::deeper(|| option.write(text, ["(", ")"], limit))?;
                }
                *text += close;
            }
        }
        if text.len() > limit {
            Err(TooLong)
        } else {
            Ok(())
        }
    }

    /// Reads the game that `text` starts with, from its `[`. Gives it and its length, or the place of a fault.
    pub fn parse(text: &str) -> Result<(Misere, usize), usize> {
        let mut rest = text.strip_prefix('[').ok_or(0usize)?;
        let games = list(&mut rest, ']').ok_or(text.len() - rest.len())?;
        Ok((
            if let [only] = games[..] {
                only
            } else {
                Misere::new(games)
            },
            text.len() - rest.len(),
        ))
    }
}

fn eat(rest: &mut &str, symbol: char) -> bool {
    rest.strip_prefix(symbol)
        .map(|after| *rest = after)
        .is_some()
}

/// A heap, or options in parentheses.
fn atom(rest: &mut &str) -> Option<Misere> {
    if eat(rest, '(') {
        return budget::deeper(|| list(rest, ')')).map(Misere::new);
    }
    let (size, after) = rest
        .strip_prefix('<')
        .map_or(rest.split_at_checked(1), |inside| inside.split_once('>'))?;
    let size = size.parse().ok()?;
    *rest = after;
    Some(Misere::heap(size))
}

fn list(rest: &mut &str, close: char) -> Option<Vec<Misere>> {
    let mut games = Vec::new();
    while !eat(rest, close) {
        let (mut game, mut is_subscript) = (atom(rest)?, false);
        loop {
            if eat(rest, '#') {
                game = Misere::new([game]);
            } else if eat(rest, if is_subscript { ']' } else { '[' }) {
                is_subscript = !is_subscript;
            } else if is_subscript {
                game = game + atom(rest)?;
            } else {
                break;
            }
        }
        games.push(game);
    }
    Some(games)
}
