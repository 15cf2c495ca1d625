//! A script's class that extends a family of built-in rulesets.
//!
//! Each of its objects has a built-in ruleset that plays for it. That is made from the object's
//! members of the same names as the family's parameters, or from its own `HeapOptions` or
//! `CoordinateOptions`.

use std::sync::Arc;

use upstar_rules::{Family, Layout, Parameter, Pieces, Position, Rules};
use upstar_values::Player;

use super::arguments::{Arguments, Placed};
use super::calls::call;
use super::world::World;
use super::{graph_rulesets, rulesets};
use crate::lock::lock;
use crate::syntax::error::Fault;
use crate::syntax::symbol::{Symbol, symbol};
use crate::value::object::{Class, Member, Object};
use crate::value::parameters::Role;
use crate::value::{Computed, Datum, Value};

/// The rulesets of this many objects are kept, with the values found in them.
const MOST_KEPT: usize = 64;

/// The two families whose moves a method may give, each with the name and the role of that method.
const BY_METHOD: [(&str, &str, Role); 2] = [
    ("HeapRuleset", "HeapOptions", Role::HeapOptions),
    (
        "CoordinateRuleset",
        "CoordinateOptions",
        Role::CoordinateOptions,
    ),
];

/// The ruleset that plays for an object.
pub(super) struct Native {
    object: Value,
    /// The version of the world in which the object's members were read.
    version: u64,
    rules: Rules,
}

impl Class {
    /// The most specific family that it extends.
    pub(super) fn family(&self) -> Option<&'static Family> {
        let families = self.bases.iter().filter_map(|base| base.family());
        families.reduce(|best, next| if next.extends(best) { next } else { best })
    }

    /// The names of the parameters that its family would take from it.
    pub(super) fn family_parameters(&self) -> Vec<Symbol> {
        let family = self.family().filter(|family| method_of(family).is_none());
        let parameters = family.iter().flat_map(|family| family.parameters);
        parameters.map(|(name, _)| Symbol::of(name)).collect()
    }

    /// Whether it has a class `Position` of its own.
    pub(super) fn has_own_positions(&self) -> bool {
        matches!(
            self.members.get(&symbol!("Position")),
            Some(Member::Class(_))
        )
    }
}

/// The method that must give the moves of a class that extends `family` itself, if one must.
fn method_of(family: &Family) -> Option<&'static str> {
    let entry = BY_METHOD.iter().find(|(name, ..)| *name == family.name());
    entry.map(|&(_, method, _)| method)
}

impl World {
    /// The built-in ruleset that plays for `object`, if its class extends a family.
    pub(super) fn rules_of(&self, object: &Arc<Object>) -> Result<Option<Rules>, Fault> {
        if object.class.family().is_none() {
            return Ok(None);
        }
        let value = Value(Datum::Object(object.clone()));
        let version = self.version();
        let is_wanted = |native: &&Native| native.version == version && native.object == value;
        if let Some(native) = lock(&self.natives).iter().find(is_wanted) {
            return Ok(Some(native.rules.clone()));
        }
        let Some(rules) = self.as_rules(|| object.own_rules())? else {
            return Ok(None);
        };
        let rules = rules.owned_by(object.as_callback(Role::Owner));
        let native = Native {
            object: value,
            version,
            rules: rules.clone(),
        };
        let mut natives = lock(&self.natives);
        natives.insert(0, native);
        // It is named so that it is dropped outside the lock.
        let _oldest = (natives.len() > MOST_KEPT).then(|| natives.pop());
        drop(natives);
        Ok(Some(rules))
    }

    /// What `callee` gives a built-in ruleset, in this role.
    pub(super) fn answer_rules(
        &self,
        callee: &Value,
        role: Role,
        arguments: Vec<Value>,
    ) -> Result<Parameter, Fault> {
        let method = BY_METHOD.iter().find(|&&(.., own)| own == role);
        self.as_rules(|| {
            let answer = match (&callee.0, method) {
                (Datum::Object(object), Some((_, name, _))) => object
                    .ask(Symbol::of(name), arguments.into_iter().next())
                    .expect("the role was chosen for the method"),
                _ => call(self, callee, arguments.into_iter().collect()),
            };
            answer?.to_answer()
        })
    }
}

impl Object {
    /// The ruleset with its moves. There is none if only its own positions know those.
    fn own_rules(self: &Arc<Object>) -> Result<Option<Rules>, Fault> {
        let class = &self.class;
        for (family, method, role) in BY_METHOD {
            if class.has_base(family) && class.methods(Symbol::of(method)).is_some() {
                let family = Family::named(family).expect("it is built in");
                let moves = Parameter::Function(self.as_callback(role));
                return Ok(Some(family.choose(vec![moves])?));
            }
        }
        if class.has_own_positions() && class.family().and_then(method_of).is_some() {
            return Ok(None);
        }
        self.parent_rules().map(Some)
    }

    /// The ruleset of its family that has its members as parameters, whatever it overrides.
    pub(super) fn parent_rules(self: &Arc<Object>) -> Result<Rules, Fault> {
        let class = &self.class;
        let lacks = |what: String| Fault::new(format!("the class `{}` needs {what}", class.name()));
        let family = class
            .family()
            .ok_or_else(|| lacks("a built-in family as a parent".into()))?;
        if let Some(method) = method_of(family) {
            return Err(lacks(format!("`override def {method}`")));
        }
        let mut placed = Placed::new();
        for (place, (name, _)) in family.parameters.iter().enumerate() {
            let mut given = None;
            for name in [rulesets::cgsuite_name(name), name] {
                let member = self.member(Symbol::of(name), &mut None).transpose()?;
                given = given.or(member.filter(|value| !value.is_nothing()));
            }
            if given.is_none() && family.default_of(place).is_none() {
                return Err(lacks(format!("a parameter `{name}`")));
            }
            placed.push(given);
        }
        rulesets::with_parameters(family, placed, Some(&class.interpreter))
    }

    /// Calls it by the `Eval` of its family. That is `None` if it has no family, or has its own
    /// positions on boards or graphs.
    pub(super) fn family_eval(self: &Arc<Object>, arguments: &mut Arguments) -> Option<Computed> {
        let family = self.class.family()?;
        if !self.class.has_own_positions() {
            return Some(self.native_position(std::mem::take(arguments)));
        }
        if !family.path.starts_with("heap.") {
            return None;
        }
        let mut arguments = std::mem::take(arguments);
        if let [row, column] = &arguments.given[..]
            && family.general().fields == ["coord"]
            && let (Ok(row), Ok(column)) = (row.small(), column.small())
        {
            arguments = Arguments::from_iter([Value::coordinates(row, column)]);
        }
        self.member(symbol!("Position"), &mut Some(arguments))
    }

    /// The position of the built-in ruleset that plays for it.
    fn native_position(self: &Arc<Object>, mut arguments: Arguments) -> Computed {
        let world = self.class.world();
        let rules = match world.rules_of(self)? {
            Some(rules) => rules,
            None => self.parent_rules()?,
        };
        if let [text @ Value(Datum::Text(_))] = &mut arguments.given[..]
            && self.class.methods(symbol!("CharMap")).is_some()
        {
            *text = rulesets::board(rules.pieces(), std::slice::from_ref(text), || {
                self.char_map()
            })?;
        }
        if self.has_own_labels() {
            arguments = graph_rulesets::with_graph_read(self, arguments)?;
        }
        rulesets::position(&rules, arguments, world)
    }

    /// The options of a script's position that has no `Options`, by the family of its ruleset.
    pub(super) fn family_options(&self, player: Player) -> Result<Option<Vec<Value>>, Fault> {
        let is_of_family = |outer: &&Arc<Object>| outer.class.family().is_some();
        let Some(ruleset) = self.outer.as_ref().filter(is_of_family) else {
            return Ok(None);
        };
        let native = ruleset.native_position(self.parameters.iter().cloned().collect())?;
        let native = native.as_position().expect("a ruleset gives a position");
        let mut options = Vec::new();
        for terms in native.listed_options(player)? {
            let own = |term: &Position| ruleset.eval(Arguments::from_iter([description(term)]));
            let terms = terms.iter().map(own).collect::<Result<_, _>>()?;
            options.push(Value::sum_of(terms));
        }
        Ok(Some(options))
    }
}

/// The one argument that gives this heap, these coordinates or this board.
fn description(position: &Position) -> Value {
    match (position.layout(), position.rules().pieces()) {
        (Layout::Numbers(numbers), _) => match numbers[..] {
            [heap] => heap.into(),
            [row, column] => Value::coordinates(row as i64, column as i64),
            _ => numbers.iter().copied().collect(),
        },
        (Layout::Grid(strip), Pieces::Strip(_)) => Value(Datum::Strip(strip.clone().into())),
        (Layout::Grid(grid), _) => Value(Datum::Grid(grid.clone().into())),
        // The ruleset might read the text of a graph with labels of its own.
        _ => Value::graph_of(position).unwrap_or_else(|| position.cgsuite_text().as_str().into()),
    }
}
