//! A position, or a sum of positions, as the page's editor needs it. Nothing here is solved, so a
//! board that is too large to solve can still be edited.

mod board;
mod kit;
#[cfg(test)]
mod tests;

use serde::Serialize;
use upstar_rules::{LabelledGraph, Position, Rules};
use upstar_script::{BoardRuleset, Dialect, GraphRuleset, quoted};
use upstar_values::budget;

use self::board::Board;
use self::kit::Kit;
use crate::{Session, Value};

/// A longer sum is not edited.
const MOST_PARTS: usize = 64;

#[derive(Serialize)]
pub struct Answer {
    /// The game, unless it cannot be edited.
    editable: Option<Editable>,
    /// If the text is a ruleset and not a game, what its positions are made of.
    kit: Option<Kit>,
}

/// A sum with at least one board, graph or set of heaps among its parts.
#[derive(Serialize)]
pub(super) struct Editable {
    parts: Vec<Part>,
}

/// One term of a sum.
#[derive(Serialize)]
pub(super) struct Part {
    /// The input that gives its family or its ruleset. A game that has no board has none.
    pub name: String,
    /// The heading under which its ruleset is listed.
    group: &'static str,
    /// How it is played. Code is between backticks.
    rules: String,
    parameters: Vec<Field>,
    kit: Kit,
    board: Board,
    negated: bool,
}

/// A parameter of a family, as it would be typed.
#[derive(Serialize)]
struct Field {
    name: &'static str,
    value: String,
    default: Option<String>,
}

pub(super) fn answer(session: &mut Session, game: &Value) -> Answer {
    Answer {
        editable: describe(session, game),
        kit: game
            .as_rules()
            .map(|rules| Kit::of(rules, session.dialect())),
    }
}

/// What an editor needs to show `game`, if that is a position or a sum with one.
pub(super) fn describe(session: &mut Session, game: &Value) -> Option<Editable> {
    let terms = game.signed_terms();
    if terms.len() > MOST_PARTS {
        return None;
    }
    let mut parts = Vec::new();
    for (term, negated) in terms {
        budget::tick();
        // An editor writes the whole sum again, so each term needs a text that reads back.
        let text = session.input_for(&term)?;
        let part = Part::with_editor(session, &term).unwrap_or_else(|| Part::of_text(text));
        parts.push(Part { negated, ..part });
    }
    let has_editor = parts.iter().any(|part| part.kit != Kit::Text);
    has_editor.then_some(Editable { parts })
}

impl Part {
    /// The part for `term`, if that has a board, a graph or heaps that can be edited.
    pub fn with_editor(session: &mut Session, term: &Value) -> Option<Part> {
        if let Some((ruleset, graph)) = term.on_graph() {
            return Part::of_own_graph(&ruleset, &graph);
        }
        let Some(position) = term.as_position() else {
            return Part::of_own_position(session, term);
        };
        // A script's class that extends a family may give the cells other letters.
        let rules = position.rules();
        let own = Value::from(rules.clone()).as_board_ruleset();
        let has_usual_letters = own.is_none_or(|own| own.pieces == rules.pieces().letters());
        match has_usual_letters {
            true => Some(Part::of_position(position, session.dialect())),
            false => Part::of_own_position(session, term),
        }
    }

    /// A position of a built-in family, or of a script's class that extends one.
    pub fn of_position(position: &Position, dialect: Dialect) -> Part {
        let rules = position.rules();
        let family = rules.family();
        let kit = Kit::of(rules, dialect);
        let part = Part {
            name: family.name().into(),
            group: kit.group(),
            rules: family.rules.into(),
            parameters: fields(rules),
            kit,
            board: Board::of(position),
            negated: false,
        };
        if rules.owner().is_none() {
            return part;
        }
        Part {
            name: rules.to_string(),
            group: OWN_GROUP,
            rules: format!("Your own ruleset, which extends `{}`.", family.name()),
            parameters: Vec::new(),
            ..part
        }
    }

    /// A position of a script's ruleset, if its board is all there is to it.
    fn of_own_position(session: &mut Session, term: &Value) -> Option<Part> {
        let (name, text) = term.on_board()?;
        let ruleset = session.evaluate(&name).ok()??.as_board_ruleset()?;
        let written = format!("{}({})", ruleset.name, quoted(&text));
        let reads_back = session.evaluate(&written).ok()?? == *term;
        reads_back.then(|| Part::of_own_board(&ruleset, &text))
    }

    /// The board `text` of a script's ruleset.
    pub fn of_own_board(ruleset: &BoardRuleset, text: &str) -> Part {
        Part {
            name: ruleset.name.clone(),
            group: OWN_GROUP,
            rules: format!("Your own ruleset. Its pieces are `{}`.", ruleset.pieces),
            parameters: Vec::new(),
            kit: Kit::of_own(ruleset),
            board: Board::of_rows(text),
            negated: false,
        }
    }

    /// The graph of a script's ruleset, unless no label is known that a new vertex could have.
    pub fn of_own_graph(ruleset: &GraphRuleset, graph: &LabelledGraph<String>) -> Option<Part> {
        (!ruleset.keys[0].is_empty()).then(|| Part {
            name: ruleset.name.clone(),
            group: OWN_GROUP,
            rules: "Your own ruleset, on graphs.".into(),
            parameters: Vec::new(),
            kit: Kit::of_own_graphs(ruleset),
            board: Board::of_graph(graph),
            negated: false,
        })
    }

    /// A game that is typed, such as a number beside the boards.
    pub fn of_text(text: String) -> Part {
        Part {
            name: String::new(),
            group: Kit::Text.group(),
            rules: "Any game, such as `1/2`, `*3` or `{2|-1}`.".into(),
            parameters: Vec::new(),
            kit: Kit::Text,
            board: Board::Text { text },
            negated: false,
        }
    }
}

const OWN_GROUP: &str = "Your own";

fn fields(rules: &Rules) -> Vec<Field> {
    let family = rules.family();
    let mut fields = Vec::new();
    for (place, &(name, _)) in family.parameters.iter().enumerate() {
        let default = family.default_of(place).map(|default| default.to_string());
        // A ruleset may drop a last parameter that has its default.
        let given = rules.parameters().get(place).map(ToString::to_string);
        fields.push(Field {
            name,
            value: given.or_else(|| default.clone()).unwrap_or_default(),
            default,
        });
    }
    fields
}
