//! The rulesets that the page can edit, each with a position to start from.

use serde::Serialize;
use upstar_rules::{FAMILIES, Pieces, Position};
use upstar_script::BoardRuleset;

use super::editable::Part;
use crate::Session;

/// The board that an editor starts from when the game on the page has none.
const FIRST_BOARD: &str = "Domineering(3,3)";

#[derive(Serialize)]
pub struct Answer {
    /// The rulesets on boards that need no argument.
    rulesets: Vec<Ruleset>,
    /// An example of every ruleset, and last a game that has no board.
    editors: Vec<Part>,
    /// The board to start from.
    first: Option<Part>,
}

#[derive(Serialize)]
struct Ruleset {
    name: String,
    pieces: String,
    strip: bool,
    /// The board of its example.
    start: String,
    about: String,
}

/// The user's own rulesets come first, and hide any built-in ones of their names.
pub(super) fn answer(session: &Session) -> Answer {
    let own_rulesets = session.board_rulesets();
    let mut rulesets = Vec::new();
    let mut editors = Vec::new();
    for ruleset in &own_rulesets {
        let listed = own(ruleset);
        editors.push(Part::of_own_board(ruleset, &listed.start));
        rulesets.push(listed);
    }
    // The examples are in the standard dialect, whatever the user's is.
    let mut standard = Session::default();
    let mut example = |text: &str| {
        let position = standard.evaluate(text).ok()??.as_position()?.clone();
        let name = position.rules().family().name();
        let is_hidden = own_rulesets.iter().any(|own| own.name == name);
        (!is_hidden).then_some(position)
    };
    for position in FAMILIES.iter().filter_map(|it| example(it.example[0])) {
        rulesets.extend(built_in(&position));
        editors.push(Part::of_position(&position));
    }
    editors.push(Part::of_text("1/2".into()));
    Answer {
        rulesets,
        editors,
        first: example(FIRST_BOARD).as_ref().map(Part::of_position),
    }
}

/// A script's ruleset starts on an empty board.
fn own(ruleset: &BoardRuleset) -> Ruleset {
    let row: String = ruleset.pieces.chars().take(1).cycle().take(3).collect();
    Ruleset {
        start: vec![row; if ruleset.is_strip { 1 } else { 3 }].join("|"),
        about: format!("Your own ruleset. Its pieces are {}", ruleset.pieces),
        name: ruleset.name.clone(),
        pieces: ruleset.pieces.clone(),
        strip: ruleset.is_strip,
    }
}

fn built_in(example: &Position) -> Option<Ruleset> {
    let family = example.rules().family();
    let pieces = example.rules().pieces();
    if !family.parameters.is_empty() || pieces.letters().is_empty() {
        return None;
    }
    Some(Ruleset {
        name: family.name().into(),
        pieces: pieces.letters().into(),
        strip: matches!(pieces, Pieces::Strip(_)),
        start: example.board_text(),
        about: format!("{} {}", family.rules, family.syntax).replace('`', ""),
    })
}
