//! Short labels for values and names.

use upstar_values::{Dyadic, Form, Game, Loopy, Player, Style, Writer};

use crate::picture::Label;

const LABEL_LETTERS: usize = 18;
const NAME_LETTERS: usize = 24;
/// The loopy vertices of a larger graph go without their values, which are slow to find.
const VALUED: usize = 60;
/// This starts a label that gives only the stops of a value.
pub(crate) const STOPS_MARK: char = '~';

/// The label that `write` gives in each style, unless it is too long.
fn mathematics(write: impl Fn(Style) -> Option<String>) -> Option<Label> {
    let mut text = write(Style::Unicode)?;
    // Few fonts have the signs for tiny and miny.
    if text.contains(['⧾', '⧿']) {
        text = write(Style::Text)?;
    }
    if text.chars().count() > LABEL_LETTERS {
        return None;
    }
    Some(Label {
        text,
        latex: write(Style::Latex),
        scale: 1.0,
    })
}

fn written(game: Game) -> Option<Label> {
    mathematics(|style| Writer::new(style).write(game, 16 * LABEL_LETTERS).ok())
}

/// The value of a game if that is short to write, and otherwise its stops.
pub(crate) fn label(game: Game) -> Label {
    if let Some(label) = written(game) {
        return label;
    }
    let [left, right] = Player::each(|player| Game::from(game.stop(player).clone()));
    let stops = if left == right {
        left
    } else {
        Game::new([left], [right])
    };
    match written(stops) {
        Some(stops) if game.as_number().is_none() => Label {
            text: format!("{STOPS_MARK}{}", stops.text),
            latex: stops.latex.map(|latex| format!("{{\\sim}}{latex}")),
            scale: 1.0,
        },
        _ => "…".into(),
    }
}

pub(crate) fn number_label(number: &Dyadic) -> Label {
    label(number.clone().into())
}

/// The value of a vertex of a loopy graph, or else its number.
pub(crate) fn label_in(form: &Form, vertex: u32) -> Label {
    if let Some(game) = form.short_value(vertex) {
        return label(game);
    }
    if form.vertex_count() <= VALUED {
        let game = Loopy::from(form.follower(vertex));
        if let Some(label) = mathematics(|style| game.to_text(style).ok()) {
            return label;
        }
    }
    format!("g{vertex}").into()
}

/// The name of a game, cut short if it is long.
pub(crate) fn name_label(name: &str) -> Label {
    if name.chars().count() <= NAME_LETTERS {
        return name.into();
    }
    let start: String = name.chars().take(NAME_LETTERS - 1).collect();
    format!("{start}…").into()
}
