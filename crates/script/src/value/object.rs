//! The classes that scripts define, and their objects.
//!
//! An object is plain data, but to print it or to list its options is to run one of its methods. So
//! each class holds the [`Interpreter`] that defined it.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_rules::GameValue;
use upstar_values::budget;

use super::{Computed, Value};
use crate::syntax::error::Fault;
use crate::syntax::symbol::{Symbol, symbol};
use crate::syntax::tree::{ClassDefinition, Definition, Id, Program};

/// What values need of the evaluator.
pub(crate) trait Interpreter: Any + Send + Sync {
    /// Runs `method` on `object`, with one argument or none.
    fn run_method(
        &self,
        object: &Arc<Object>,
        method: &Method,
        argument: Option<Value>,
    ) -> Computed;

    /// The value of a position of a script's game, by a solver that remembers it.
    fn solve(&self, position: &Value) -> GameValue;
}

/// A method, with the program that holds its text.
#[derive(Clone)]
pub(crate) struct Method {
    pub program: Arc<Program>,
    pub id: Id,
}

impl Method {
    pub fn definition(&self) -> &Definition {
        self.program.definition(self.id)
    }
}

/// A `var` of a class, with the expression that gives it its value.
#[derive(Clone)]
pub(crate) struct Field {
    pub name: Symbol,
    pub program: Arc<Program>,
    pub initializer: Option<Id>,
}

/// A member that all the objects of a class share.
#[derive(Clone)]
pub(crate) enum Part {
    Method(Method),
    Class(Arc<Class>),
}

/// A class that a script has defined.
pub(crate) struct Class {
    pub interpreter: Arc<dyn Interpreter>,
    pub program: Arc<Program>,
    pub id: Id,
    pub base: Base,
    pub parent: Option<Arc<Class>>,
    /// These are its methods and nested classes, with those that it inherits.
    pub parts: FxHashMap<Symbol, Part>,
    /// These are its `var`s, after those of its parents.
    pub fields: Vec<Field>,
    /// This number tells it from an earlier class of the same name.
    pub serial: u64,
}

impl Class {
    pub fn definition(&self) -> &ClassDefinition {
        self.program.class_definition(self.id)
    }

    pub fn name(&self) -> &'static str {
        self.definition().name.text()
    }
}

/// An instance of a class. Two objects are equal if their classes, their parameters and the objects
/// around them are.
pub(crate) struct Object {
    pub class: Arc<Class>,
    pub outer: Option<Arc<Object>>,
    pub parameters: SmallVec<[Value; 1]>,
    /// The values of the class's `var`s are set in turn, since each may read those before it.
    pub fields: Box<[OnceLock<Value>]>,
    pub hash: u64,
}

impl Object {
    /// The value of its parameter or its `var` of this name.
    #[inline]
    pub fn field(&self, name: Symbol) -> Option<&Value> {
        let parameters = &self.class.definition().parameters;
        if let Some(place) = parameters.iter().position(|known| known.name == name) {
            return Some(&self.parameters[place]);
        }
        let fields = &self.class.fields;
        let place = fields.iter().rposition(|known| known.name == name)?;
        self.fields[place].get()
    }

    /// Its field `grid`, or else its field `strip`.
    pub fn board(&self) -> Option<&Value> {
        self.field(symbol!("grid"))
            .or_else(|| self.field(symbol!("strip")))
    }

    pub fn has_member(&self, name: Symbol) -> bool {
        self.field(name).is_some() || self.class.parts.contains_key(&name)
    }

    pub fn member_names(&self) -> impl Iterator<Item = &'static str> {
        let parameters = self.class.definition().parameters.iter();
        let parameters = parameters.map(|parameter| parameter.name);
        let fields = self.class.fields.iter().map(|field| field.name);
        let parts = self.class.parts.keys().copied();
        parameters.chain(fields).chain(parts).map(Symbol::text)
    }

    /// What its method `name` gives, with `argument` if the method has parameters.
    pub fn ask(self: &Arc<Object>, name: Symbol, argument: Option<Value>) -> Option<Computed> {
        let Part::Method(method) = self.class.parts.get(&name)? else {
            return None;
        };
        let argument = match method.definition().parameters.as_deref() {
            None | Some([]) => None,
            Some(_) => argument,
        };
        Some(self.class.interpreter.run_method(self, method, argument))
    }

    /// The characters for the cells of its boards, which the nearest ruleset around it gives.
    pub fn char_map(self: &Arc<Object>) -> Result<Arc<str>, Fault> {
        for object in std::iter::successors(Some(self), |object| object.outer.as_ref()) {
            if let Some(map) = object.ask(symbol!("CharMap"), None) {
                return Ok(map?.text()?.into());
            }
        }
        Err(Fault::new("the ruleset needs `override def CharMap`"))
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        budget::with_stack(|| self.parameters.clear());
    }
}

/// The built-in class that a class extends, directly or not.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Base {
    Object,
    Game,
    ImpartialGame,
    Ruleset,
    GridRuleset,
    StripRuleset,
}

impl Base {
    pub fn named(name: &str) -> Option<Base> {
        Some(match name {
            "Object" => Base::Object,
            "Game" | "GridGame" | "StripGame" => Base::Game,
            "ImpartialGame" | "ImpartialGridGame" | "ImpartialStripGame" => Base::ImpartialGame,
            "Ruleset" => Base::Ruleset,
            "GridRuleset" => Base::GridRuleset,
            "StripRuleset" => Base::StripRuleset,
            _ => return None,
        })
    }

    pub fn is_game(self) -> bool {
        matches!(self, Base::Game | Base::ImpartialGame)
    }

    /// Whether it has a method of this name that a script may override.
    pub fn has_method(self, name: &str) -> bool {
        matches!(name, "ToOutput" | "ToString")
            || self.is_game() && matches!(name, "Options" | "Decomposition")
            || matches!(self, Base::GridRuleset | Base::StripRuleset)
                && matches!(name, "CharMap" | "Icons")
    }
}
