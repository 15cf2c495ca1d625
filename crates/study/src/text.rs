//! How games and exact numbers appear in results. In JSON they are strings, such as `"3/16"`.

use std::fmt::Display;

use serde::Serializer;
use upstar_distance::Subject;
use upstar_values::{Form, Game, Style, TooLong};

/// A graph by its name, or as it would be typed.
#[doc(hidden)]
pub fn of_form(form: &Form) -> String {
    of_form_by(Form::to_text, form)
}

/// A graph by its name, or as `write` gives it.
pub(crate) fn of_form_by(
    write: fn(&Form, Style) -> Result<String, TooLong>,
    form: &Form,
) -> String {
    let text = form.name_or(write, Style::Text);
    text.unwrap_or_else(|_| "<too long to print>".into())
}

/// The value of a game that is to be measured.
pub(crate) fn of_subject(subject: &Subject) -> String {
    match subject.as_game() {
        Some(game) => game.to_string(),
        None => subject.to_loopy().to_string(),
    }
}

/// A game's text, or its listing if the text would be too long.
pub(crate) fn of_any_length(game: Game) -> String {
    game.to_text(Style::Text)
        .unwrap_or_else(|_| game.to_listing())
}

pub(crate) fn shown<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub(crate) fn shown_if_any<S: Serializer>(
    value: &Option<impl Display>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) => serializer.collect_str(value),
        None => serializer.serialize_none(),
    }
}

pub(crate) fn graph<S: Serializer>(form: &Form, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&of_form(form))
}

/// The items, with `separator` between them.
pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    texts.join(separator)
}
