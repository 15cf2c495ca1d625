//! The rulesets that the page can edit, each with a position to start from.

use serde::Serialize;
use upstar_rules::{FAMILIES, LabelledGraph, Pieces, Position};
use upstar_script::BoardRuleset;

use super::editable::Part;
use crate::{Session, Value};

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
pub(super) fn answer(session: &mut Session) -> Answer {
    let mut rulesets = Vec::new();
    let mut editors = Vec::new();
    for ruleset in session.own_rulesets() {
        if let Some(ruleset) = ruleset.as_board_ruleset() {
            let listed = own(&ruleset);
            editors.push(Part::of_own_board(&ruleset, &listed.start));
            rulesets.push(listed);
        } else {
            let editor = on_example_of_family(session, &ruleset);
            editors.extend(editor.or_else(|| on_short_path(&ruleset)));
        }
    }
    let dialect = session.dialect();
    let own_names = Vec::from_iter(editors.iter().map(|part| part.name.clone()));
    let example = |text: &str| {
        let position = position_of(text)?;
        let name = position.rules().family().name();
        (!own_names.iter().any(|own| own == name)).then_some(position)
    };
    for position in FAMILIES.iter().filter_map(|it| example(it.example[0])) {
        rulesets.extend(built_in(&position));
        if is_known_by_its_name(session, &position) {
            editors.push(Part::of_position(&position, dialect));
        }
    }
    editors.push(Part::of_text("1/2".into()));
    Answer {
        rulesets,
        editors,
        first: example(FIRST_BOARD).map(|board| Part::of_position(&board, dialect)),
    }
}

/// The examples are in the standard dialect, whatever the user's is.
fn position_of(example: &str) -> Option<Position> {
    let value = Session::default().evaluate(example).ok()??;
    value.as_position().cloned()
}

/// In CGSuite's dialect the name of one family stands for a case of another.
fn is_known_by_its_name(session: &mut Session, example: &Position) -> bool {
    let name = example.rules().family().name();
    let named = session.evaluate(name).ok().flatten();
    let rules = named.as_ref().and_then(Value::as_rules);
    rules.is_none_or(|rules| rules.family().name() == name)
}

/// A script's ruleset that extends a family starts on the heaps or the graph of its example.
fn on_example_of_family(session: &mut Session, ruleset: &Value) -> Option<Part> {
    let example = position_of(ruleset.to_rules().ok()??.family().example[0])?;
    let name = session.input_for(ruleset)?;
    let graph = Value::graph_of(&example).and_then(|graph| session.input_for(&graph));
    let text = format!(
        "{name}({})",
        graph.unwrap_or_else(|| example.arguments_text())
    );
    let position = session.evaluate(&text).ok()??;
    Part::with_editor(session, &position)
}

/// Any other ruleset on graphs starts on a path of three vertices.
fn on_short_path(ruleset: &Value) -> Option<Part> {
    let ruleset = ruleset.as_graph_ruleset()?;
    let [vertex, edge] = ruleset.keys.each_ref().map(|keys| keys.first().cloned());
    Part::of_own_graph(&ruleset, &LabelledGraph::path(3, vertex?, edge?).ok()?)
}

/// A script's ruleset on boards starts on an empty one.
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
