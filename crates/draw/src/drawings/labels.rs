//! Short labels for values and names.

use rustc_hash::FxHashMap;
use upstar_values::{Dyadic, Form, Game, Loopy, Player, Style, Writer};

use crate::picture::Label;

pub(crate) const LABEL_LETTERS: usize = 18;
const NAME_LETTERS: usize = 24;
/// The loopy vertices of a larger graph go without their values, which are slow to find.
pub(super) const VALUED: usize = 60;

/// Few fonts have the signs for tiny and miny, so pictures spell them out.
pub(super) fn with_tinies_in_words(value: &str) -> String {
    value.replace('⧾', "Tiny").replace('⧿', "Miny")
}

/// The label that `write` gives in each style, unless it has more than so many `letters`.
pub(super) fn mathematics(
    letters: usize,
    write: impl Fn(Style) -> Option<String>,
) -> Option<Label> {
    let text = with_tinies_in_words(&write(Style::Unicode)?);
    if text.chars().count() > letters {
        return None;
    }
    Some(Label {
        text,
        latex: write(Style::Latex),
        scale: 1.0,
    })
}

/// The value of a game, unless it has more than so many `letters`.
pub(crate) fn written_within(game: Game, letters: usize) -> Option<Label> {
    mathematics(letters, |style| {
        Writer::new(style).write(game, 16 * letters).ok()
    })
}

fn written(game: Game) -> Option<Label> {
    written_within(game, LABEL_LETTERS)
}

/// A game as a title speaks of it: by its value, or else by its stops.
pub(crate) fn described(game: Game) -> String {
    if let Some(label) = written_within(game, 2 * LABEL_LETTERS) {
        return label.text;
    }
    match Player::each(|player| written(game.stop(player).clone().into())) {
        [Some(left), Some(right)] => format!("a game with stops {} and {}", left.text, right.text),
        _ if game.as_number().is_some() => "a long number".to_owned(),
        _ => "a long value".to_owned(),
    }
}

pub(crate) fn number_label(number: &Dyadic) -> Label {
    written(number.clone().into()).unwrap_or_else(|| "…".into())
}

/// The value of a loopy vertex, if it is quick to find and short to write.
pub(crate) fn loopy_value(form: &Form, vertex: u32) -> Option<Label> {
    if form.vertex_count() > VALUED {
        return None;
    }
    let game = Loopy::from(form.follower(vertex));
    mathematics(LABEL_LETTERS, |style| game.to_text(style).ok())
}

/// The names of some games, cut short if they are long. Where that would make different names
/// alike, each gains its place in the list.
pub(crate) fn name_labels(names: &[String]) -> Vec<Label> {
    let mut labels: Vec<Label> = names.iter().map(|name| name_label(name)).collect();
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for label in &labels {
        *counts.entry(label.text.clone()).or_default() += 1;
    }
    for (place, (label, name)) in (1..).zip(labels.iter_mut().zip(names)) {
        if name.chars().count() > NAME_LETTERS && counts[&label.text] > 1 {
            label.text += &format!(" ({place})");
        }
    }
    labels
}

/// The name of a game, cut short if it is long.
pub(crate) fn name_label(name: &str) -> Label {
    if name.chars().count() <= NAME_LETTERS {
        return name.into();
    }
    let start: String = name.chars().take(NAME_LETTERS - 1).collect();
    format!("{start}…").into()
}
