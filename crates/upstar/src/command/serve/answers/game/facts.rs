//! What the explorer says of a value, besides what it is and who wins it.

use upstar_values::clip;

use crate::{Game, Value};

/// Each fact that `value` has, after its title.
pub(super) fn of(value: &Value) -> impl Iterator<Item = (&'static str, String)> {
    let short = value.as_game();
    let temperature = value.temperature().ok();
    let weight = short.and_then(Game::atomic_weight);
    let birthday = short.map(|game| game.birthday().to_string());
    let facts = [
        ("Temperature", temperature.map(|heat| heat.to_string())),
        ("Mean", value.mean().ok().map(|mean| mean.to_string())),
        ("Atomic weight", weight.map(|weight| weight.to_string())),
        ("Birthday", birthday.or_else(|| ordinal_birthday(value))),
        ("Signs", signs(value)),
    ];
    facts
        .into_iter()
        .filter_map(|(title, fact)| Some((title, fact?)))
}

/// A loopy game that is given only by its sides has no graph.
pub(super) fn has_graph(value: &Value) -> bool {
    let loopy = value.as_typed_loopy();
    loopy.is_none_or(|game| game.form().is_some())
}

fn ordinal_birthday(value: &Value) -> Option<String> {
    let sum = value.has_surreal_part().then(|| value.surreal_sum())?;
    Some(sum.ok()?.birthday().ok()?.to_string())
}

/// The sign expansion of a number that is not dyadic.
fn signs(value: &Value) -> Option<String> {
    let number = value.as_surreal().filter(|_| value.has_surreal_part())?;
    Some(clip(&number.sign_expansion().ok()?.to_string()))
}
