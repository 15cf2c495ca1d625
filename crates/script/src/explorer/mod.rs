//! What a page that plays positions needs of a session: the rulesets whose boards it can edit, and
//! a text for each position that it can move to.

mod graphs;

use upstar_rules::Position;

pub use self::graphs::GraphRuleset;
use crate::dialect::Dialect;
use crate::eval::arguments::Arguments;
use crate::eval::calls::call;
use crate::session::Session;
use crate::value::positions::Terms;
use crate::value::{Datum, Value};

/// A ruleset of a script's own, on a grid or a strip.
#[doc(hidden)]
pub struct BoardRuleset {
    /// The input that gives it.
    pub name: String,
    /// The characters of its cells.
    pub pieces: String,
    /// Whether its boards are strips.
    pub is_strip: bool,
}

/// Whether two games are equal, or are positions that only list the edges of a graph otherwise.
fn is_same(g: &Value, h: &Value) -> bool {
    let has_same_graph = |(g, h): (&Position, &Position)| {
        g.rules() == h.rules() && g.graph().is_some_and(|graph| Some(graph) == h.graph())
    };
    g == h
        || g.as_position()
            .zip(h.as_position())
            .is_some_and(has_same_graph)
}

impl Session {
    /// The rulesets in its folders that need no argument, by name. A faulty file is left out.
    #[doc(hidden)]
    pub fn own_rulesets(&self) -> Vec<Value> {
        let world = self.world();
        let instance = |class: Value| {
            let ruleset = match &class.0 {
                Datum::Class(own, _) if !own.has_base("Ruleset") => return None,
                Datum::Class(own, _) if own.is_singleton() => own.value(None),
                _ => call(world, &class, Arguments::default()),
            };
            ruleset.ok()
        };
        let mut rulesets = Vec::from_iter(world.all_classes().into_iter().filter_map(instance));
        rulesets.sort_by_cached_key(Value::to_input);
        rulesets
    }

    /// An input that gives `game` in this session, if one can be written.
    #[doc(hidden)]
    pub fn input_for(&mut self, game: &Value) -> Option<String> {
        if !game.is_position() && self.dialect() == Dialect::Standard {
            return game.to_input();
        }
        let text = game.to_input_in(self.dialect());
        let gives_it = |text: &String| {
            self.evaluate(text)
                .is_ok_and(|read| read.is_some_and(|read| is_same(&read, game)))
        };
        text.filter(gives_it)
    }
}

impl Value {
    /// The script's ruleset on grids or strips that this is, if it is one.
    #[doc(hidden)]
    pub fn as_board_ruleset(&self) -> Option<BoardRuleset> {
        let Datum::Object(object) = &self.0 else {
            return None;
        };
        let is_strip = object.class.has_base("StripRuleset");
        let pieces = object.char_map().ok()?.to_string();
        (is_strip || object.class.has_base("GridRuleset")).then_some(BoardRuleset {
            name: self.to_input()?,
            pieces,
            is_strip,
        })
    }

    /// The terms of a sum, each with whether it is subtracted. Anything else is its only term.
    #[doc(hidden)]
    pub fn signed_terms(&self) -> Vec<(Value, bool)> {
        let terms = Terms::of(self).signed();
        terms
            .map(|(term, is_subtracted)| (term.clone(), is_subtracted))
            .collect()
    }

    /// The input for its ruleset and the text of its board, if it is a position on one.
    #[doc(hidden)]
    pub fn on_board(&self) -> Option<(String, String)> {
        let ruleset = match &self.0 {
            Datum::Position(position) => {
                position.layout().as_grid()?;
                position.rules().to_string()
            }
            Datum::Object(object) => Value(Datum::Object(object.outer.clone()?)).to_input()?,
            _ => return None,
        };
        Some((ruleset, self.board_text().ok()?.as_text()?.to_owned()))
    }
}
