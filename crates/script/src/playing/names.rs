//! What a move is called: by what it changes, or else by the game that it leads to.

use upstar_rules::{Grid, Layout};
use upstar_values::budget;

use crate::value::positions::Terms;
use crate::value::{Datum, Value};

/// A move that changes more cells than this is named by the first of them.
const CELLS_NAMED: usize = 4;
/// A move to a game with a longer text than this is named by its change, if it can be.
const SHORT_TEXT: usize = 40;
/// No name has more characters than this.
const LONGEST_NAME: usize = 120;

impl Value {
    /// The name of the move from this game to `option`.
    #[doc(hidden)]
    pub fn move_name(&self, option: &Value) -> String {
        let text = plain_text(option);
        let is_long = text.len() > SHORT_TEXT;
        let name = match changed_term(self, option) {
            Some((part, from, to)) => change(from, to, is_long).map(|change| part + &change),
            None => None,
        };
        let name = name.unwrap_or(text);
        match name.char_indices().nth(LONGEST_NAME) {
            Some((end, _)) => format!("{}...", &name[..end]),
            None => name,
        }
    }
}

/// The text of a game without the quotes and the long words that make it read back.
fn plain_text(game: &Value) -> String {
    if let Datum::Ordinal(parts) = &game.0 {
        let [base, top] = [0, 1].map(|place| budget::deeper(|| plain_text(&parts[place])));
        return format!("({base}):({top})");
    }
    let text = game.to_input().unwrap_or_else(|| game.to_string());
    text.replace('\'', "").replace(".Position(", "(")
}

/// The one term of a sum that a move changes, before and after, with the words that point to it.
fn changed_term<'a>(game: &'a Value, option: &'a Value) -> Option<(String, &'a Value, &'a Value)> {
    let [before, after] = [game, option].map(Terms::of);
    let pairs = (1..).zip(before.all().zip(after.all()));
    let mut changed = pairs.filter(|(_, (from, to))| from != to);
    let (part, (from, to)) = changed.next()?;
    let words = match before.count() {
        1 => String::new(),
        _ if part > before.added.len() => format!("subtracted part {part}, "),
        _ => format!("part {part}, "),
    };
    (before.count() == after.count() && changed.next().is_none()).then_some((words, from, to))
}

/// What changes between two positions. Only cells are named unless the whole text `is_long`.
fn change(from: &Value, to: &Value, is_long: bool) -> Option<String> {
    if let Some(cells) = grid(from).zip(grid(to)).and_then(changed_cells) {
        return Some(cells);
    }
    let numbers = || numbers(from).zip(numbers(to)).map(changed_numbers);
    is_long.then(|| numbers().unwrap_or_else(|| plain_text(to)))
}

fn numbers(game: &Value) -> Option<&[u64]> {
    match game.as_position()?.layout() {
        Layout::Numbers(numbers) => Some(numbers),
        _ => None,
    }
}

/// The stretch in which two lists of heaps differ.
fn changed_numbers((from, to): (&[u64], &[u64])) -> String {
    let start = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let [from, to] = [&from[start..], &to[start..]];
    let ends = from.iter().rev().zip(to.iter().rev());
    let kept = ends.take_while(|(a, b)| a == b).count();
    let [from, to] = [from, to].map(|numbers| match &numbers[..numbers.len() - kept] {
        [] => "nothing".to_owned(),
        changed => Vec::from_iter(changed.iter().map(u64::to_string)).join(","),
    });
    format!("place {}: {from} to {to}", start + 1)
}

pub(super) fn grid(game: &Value) -> Option<&Grid> {
    game.as_position()?.layout().as_grid()
}

/// The cells in which two boards of one shape differ, if there are any.
fn changed_cells((from, to): (&Grid, &Grid)) -> Option<String> {
    if (from.rows(), from.columns()) != (to.rows(), to.columns()) {
        return None;
    }
    let name = |place: usize| {
        let [row, column] = [place / from.columns() + 1, place % from.columns() + 1];
        match from.rows() {
            1 => format!("cell {column}"),
            _ => format!("row {row} column {column}"),
        }
    };
    let places = 0..from.cells().len();
    let changed = places.filter(|&place| from.cells()[place] != to.cells()[place]);
    let mut names: Vec<String> = changed.map(name).collect();
    if names.len() > CELLS_NAMED {
        let others = names.split_off(CELLS_NAMED - 1).len();
        names.push(format!("{others} more cells"));
    }
    (!names.is_empty()).then(|| names.join(" and "))
}
