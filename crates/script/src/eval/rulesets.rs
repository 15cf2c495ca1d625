//! Calling the built-in rulesets.

use std::sync::Arc;

use upstar_rules::{Argument, Family, Function, Grid, Layout, Pieces, Position, Rules};
use upstar_values::budget;

use super::arguments::{Arguments, Placed, by_place};
use super::calls::call;
use super::graph_rulesets;
use super::world::World;
use crate::dialect::Difference;
use crate::syntax::error::Fault;
use crate::syntax::symbol::{Symbol, symbol};
use crate::value::family_classes::FamilyClasses;
use crate::value::object::{Class, Interpreter, Object};
use crate::value::{Computed, Datum, Value};

/// The value in the form that the rulesets take.
fn argument(value: &Value) -> Result<Argument, Fault> {
    let value = value.frozen();
    Ok(match &value.0 {
        Datum::Boolean(choice) => Argument::Boolean(*choice),
        Datum::Text(text) => Argument::Text(text.to_string()),
        Datum::Grid(grid) | Datum::Strip(grid) => Argument::Grid((**grid).clone()),
        Datum::Point(row, column) => Argument::Pair(*row, *column),
        Datum::List(items) | Datum::Set(items) => Argument::List(
            items
                .iter()
                .map(|item| budget::deeper(|| argument(item)))
                .collect::<Result<_, _>>()?,
        ),
        Datum::Number(_) => Argument::Integer(value.small()?),
        _ => return Err(value.mismatch("a board, a size or a list")),
    })
}

/// The parameters that CGSuite names otherwise, each with its name there.
const RENAMED: [(&str, &str); 3] = [
    ("amounts", "subtset"),
    ("left", "leftSet"),
    ("right", "rightSet"),
];

/// CGSuite's name for a parameter of a family.
pub(super) fn cgsuite_name(name: &'static str) -> &'static str {
    let entry = RENAMED.iter().find(|(own, _)| *own == name);
    entry.map_or(name, |(_, theirs)| theirs)
}

/// The ruleset of `family` that has these parameters, such as `Subtraction([1,3])`.
pub(crate) fn choose(family: &'static Family, mut arguments: Arguments, world: &World) -> Computed {
    if family.name() == "Turning" {
        arguments.unname(&["code"]);
    }
    let names = family.parameters.iter().map(|(name, _)| *name);
    for (name, _) in &mut arguments.named {
        let own = names.clone().find(|own| cgsuite_name(own) == name.text());
        *name = own.map_or(*name, Symbol::of);
    }
    let placed = arguments.placed(names, world.library)?;
    let session: Arc<dyn Interpreter> = world.shared();
    Ok(with_parameters(family, placed, Some(&session))?.into())
}

/// The ruleset of `family`, whose functions are run in `session`.
pub(super) fn with_parameters(
    family: &'static Family,
    placed: Placed,
    session: Option<&Arc<dyn Interpreter>>,
) -> Result<Rules, Fault> {
    let mut chosen = Vec::new();
    for (place, given) in placed.into_iter().enumerate() {
        chosen.push(match given {
            Some(value) => value.to_parameter(session)?,
            None => family.default_of(place).ok_or_else(|| {
                let (name, _) = family.parameters[place];
                let hint = format!("write it as in `{}`", family.example[0]);
                Fault::new(format!("`{name}` has no value")).hint(hint)
            })?,
        });
    }
    Ok(family.choose(chosen)?)
}

/// The parameter `name` of a ruleset, as in `Kayles.code`.
pub(super) fn field(rules: &Rules, name: Symbol) -> Option<Value> {
    rules.parameter(name.text()).map(Value::from_parameter)
}

/// Calls a function that a ruleset holds, as in `Wythoff.bound(3)`.
pub(super) fn call_back(function: &Function, arguments: Arguments, world: &World) -> Computed {
    if let Some((name, _)) = arguments.named.first() {
        return Err(world.library.unknown("parameter", name.text(), &[]));
    }
    let given = arguments.given.iter().map(|value| value.to_parameter(None));
    let answer = function.call(&given.collect::<Result<Vec<_>, _>>()?)?;
    Ok(Value::from_parameter(&answer))
}

/// The class `ruleset.Position`, unless a script has defined that.
pub(super) fn class_of_positions(ruleset: &Value) -> Option<Value> {
    let of_class = |class: &Class| class.family().filter(|_| !class.has_own_positions());
    let family = match &ruleset.0 {
        Datum::Family(family) => family,
        Datum::Rules(rules) => rules.family(),
        Datum::Class(class, _) => of_class(class)?,
        Datum::Object(object) => of_class(&object.class)?,
        _ => return None,
    };
    let class = &FamilyClasses::of(family.general()).positions;
    Some(Value(Datum::BuiltinClass(class)))
}

/// The position of `rules` that has the given board, size, graph or heaps.
pub(crate) fn position(rules: &Rules, mut arguments: Arguments, world: &World) -> Computed {
    arguments.unname(&["str"]);
    if let Some((name, _)) = arguments.named.first() {
        let names = match (rules.family().general().fields, rules.pieces()) {
            ([], Pieces::Grid(_)) => &["grid"],
            ([], Pieces::Strip(_)) => &["strip"],
            ([], Pieces::Network(..)) => &["graph"],
            (fields, _) => fields,
        };
        if !names.contains(&name.text()) {
            let message = format!("a position has no parameter `{}`", name.text());
            return Err(Fault::new(message).hint(rules.family().syntax));
        }
        let placed = arguments.placed(names.iter().copied(), world.library)?;
        if let Some(place) = placed.iter().position(Option::is_none) {
            return Err(Fault::new(format!("`{}` has no value", names[place])));
        }
        arguments = placed.into_iter().flatten().collect();
    }
    if let Some(position) = graph_rulesets::cgsuite_position(world, rules, &arguments) {
        return position;
    }
    let position = described(rules, &arguments.given)?;
    if rules.family().name() == "Cutcake"
        && world.dialect().follows(Difference::EmptyCakes)
        && position.as_position().is_some_and(has_no_side)
    {
        return described(&rules.general()?, &arguments.given);
    }
    Ok(position)
}

fn has_no_side(cake: &Position) -> bool {
    matches!(cake.layout(), Layout::Numbers(sides) if sides.contains(&0))
}

fn described(rules: &Rules, given: &[Value]) -> Computed {
    if let [Value(Datum::Graph(graph))] = given {
        return graph_rulesets::position_on(rules, graph);
    }
    let board: Vec<Argument> = given.iter().map(argument).collect::<Result<_, _>>()?;
    Ok(rules.position(&board)?.into())
}

/// Whether a built-in parent gives the class a method `Eval`.
pub(super) fn inherits_eval(class: &Class) -> bool {
    let mut bases = class.bases.iter();
    bases.any(|base| base.parents.contains(&"Ruleset"))
}

/// Calls a script's ruleset by the `Eval` of its built-in parent.
pub(super) fn inherited_eval(ruleset: &Arc<Object>, mut arguments: Arguments) -> Computed {
    if let Some(position) = ruleset.family_eval(&mut arguments) {
        return position;
    }
    arguments.unname(&["str", "grid", "strip", "graph"]);
    let class = &ruleset.class;
    if class.has_base("GraphRuleset") {
        return graph_rulesets::inherited_eval(ruleset, arguments);
    }
    let cannot = || {
        let hint = "it needs a method `Eval`, or as a grid or strip ruleset a class `Position`";
        Fault::new(format!("`{}` cannot be called", class.name())).hint(hint)
    };
    let pieces = if class.has_base("GridRuleset") {
        Pieces::Grid("")
    } else if class.has_base("StripRuleset") {
        Pieces::Strip("")
    } else {
        return Err(cannot());
    };
    let board = board(pieces, &arguments.given, || ruleset.char_map())?;
    // A board that has had to be made goes first to any `Eval` of the ruleset's own.
    if !matches!(&arguments.given[..], [given] if given.is_board()) {
        return ruleset.eval(Arguments::from_iter([board]));
    }
    let position = ruleset.member(symbol!("Position"), &mut None);
    let position = position.ok_or_else(cannot)??;
    call(class.world(), &position, Arguments::from_iter([board]))
}

/// The arguments for a `class` in `ruleset`. If it wants just a board and is given text, that is
/// read, so that a position such as `Rules.Position("x.o")` reads back.
#[inline]
pub(super) fn with_board_read(
    ruleset: &Arc<Object>,
    class: &Class,
    mut arguments: Arguments,
) -> Result<Arguments, Fault> {
    if let [Value(Datum::Text(_))] = &arguments.given[..]
        && let [only] = class.parameters()
    {
        let wanted = only.class.and_then(|id| class.program.last_name(id));
        let pieces = match wanted.map(|name| name.text()) {
            Some("Grid") => Pieces::Grid(""),
            Some("Strip") => Pieces::Strip(""),
            Some("Graph") => return graph_rulesets::with_graph_read(ruleset, arguments),
            _ => return Ok(arguments),
        };
        arguments.given[0] = board(pieces, &arguments.given, || ruleset.char_map())?;
    }
    Ok(arguments)
}

/// The board that a user's grid or strip ruleset is called with.
pub(super) fn board(
    shape: Pieces,
    given: &[Value],
    char_map: impl FnOnce() -> Result<Arc<str>, Fault>,
) -> Computed {
    let is_strip = matches!(shape, Pieces::Strip(_));
    let grid = match given {
        [Value(Datum::Text(text))] => Grid::parse(text, &char_map()?)?,
        [length @ Value(Datum::Number(_))] if is_strip => Grid::filled(1, length.count()?, 0),
        [board] => board.grid()?.clone(),
        [rows, columns] => Grid::filled(rows.count()?, columns.count()?, 0),
        _ => return Err(Fault::new("expected a board: a string, a grid or its size")),
    };
    if is_strip {
        Value::strip(grid)
    } else {
        Ok(Value(Datum::Grid(Arc::new(grid))))
    }
}

impl Value {
    /// The ruleset of `family` with these parameters.
    #[doc(hidden)]
    pub fn ruleset(family: &'static Family, parameters: Vec<Value>) -> Result<Value, Fault> {
        let placed = by_place(parameters.into(), family.parameters.len())?;
        Ok(with_parameters(family, placed, None)?.into())
    }

    /// The position of this built-in ruleset that has the given board, size, graph or heaps.
    #[doc(hidden)]
    pub fn position(&self, board: Vec<Value>) -> Result<Value, Fault> {
        if let Datum::VariantRules(variant, base) = &self.0 {
            return budget::deeper(|| base[0].position(board))?.variant(*variant);
        }
        let rules = self.as_rules().ok_or_else(|| self.mismatch("a ruleset"))?;
        described(rules, &board)
    }
}
