//! Users' classes and their objects.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap};
use upstar_rules::Pieces;
use upstar_values::budget;

use super::calls::definition;
use super::{Arguments, Evaluated, Frame, Function, call, finished};
use crate::error::Fault;
use crate::operators::Computed;
use crate::symbol::{Symbol, symbol};
use crate::syntax::{ClassDefinition, Expr, Id, Program, Word};
use crate::value::{Datum, Value};
use crate::world::World;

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
    fn named(name: &str) -> Option<Base> {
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

    fn has_method(self, name: &str) -> bool {
        matches!(name, "ToOutput" | "ToString")
            || self.is_game() && matches!(name, "Options" | "Decomposition")
            || matches!(self, Base::GridRuleset | Base::StripRuleset)
                && matches!(name, "CharMap" | "Icons")
    }
}

#[derive(Clone)]
enum Part {
    Method(Arc<Program>, Id),
    Class(Arc<Class>),
}

pub(crate) struct Class {
    pub world: Arc<World>,
    program: Arc<Program>,
    definition: Id,
    pub base: Base,
    parent: Option<Arc<Class>>,
    /// With those that it inherits.
    parts: FxHashMap<Symbol, Part>,
    /// Each `var`, those of its parents first.
    variables: Vec<(Symbol, Arc<Program>, Option<Id>)>,
    /// Tells it from an earlier class of the same name.
    pub serial: u64,
}

/// Two objects are equal if their classes, their parameters and the objects around them are.
pub(crate) struct Object {
    pub class: Arc<Class>,
    pub outer: Option<Arc<Object>>,
    pub parameters: smallvec::SmallVec<[Value; 1]>,
    variables: Box<[OnceLock<Value>]>,
    pub hash: u64,
}

impl Drop for Object {
    fn drop(&mut self) {
        budget::with_stack(|| self.parameters.clear());
    }
}

/// The class that `id` defines, or its only instance if it is a singleton.
pub(crate) fn define_class(world: &Arc<World>, program: &Arc<Program>, id: Id) -> Computed {
    Class::define(world, program, id, &FxHashMap::default())?.value(None)
}

impl Class {
    fn define(
        world: &Arc<World>,
        program: &Arc<Program>,
        id: Id,
        siblings: &FxHashMap<Symbol, Part>,
    ) -> Result<Arc<Class>, Fault> {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let Expr::Class(text) = &program.node(id).expr else {
            unreachable!("a class is made from its definition")
        };
        let blame = |word: Word, fault: Fault| Fault::from(fault.at(&program.source, word.span));
        let parent = text.base.filter(|base| Base::named(base.symbol.text()).is_none()).map(|base| {
            let sibling = if let Some(Part::Class(class)) = siblings.get(&base.symbol) {
                Some(Ok(Value(Datum::Class(class.clone(), None))))
            } else {
                None
            };
            match sibling.or_else(|| Frame::new(world, program).global(base.symbol)).transpose()? {
                Some(Value(Datum::Class(class, _))) if class.text().parameters.is_empty() => Ok(class),
                _ => Err(blame(
                    base,
                    Fault::new(format!("extending `{}` is not supported", base.symbol.text())).hint(
                        "extend `Game`, `Ruleset` or the like, or a class of your own without parameters",
                    ),
                )),
            }
        });
        let parent = parent.transpose()?;
        let base = parent
            .as_ref()
            .map(|parent| parent.base)
            .or(text.base.and_then(|base| Base::named(base.symbol.text())))
            .unwrap_or(Base::Object);
        let (mut parts, mut variables) = parent
            .as_ref()
            .map(|parent| (parent.parts.clone(), parent.variables.clone()))
            .unwrap_or_default();
        for &member in &text.members {
            match &program.node(member).expr {
                Expr::Declare(name, value) => variables.push((*name, program.clone(), *value)),
                Expr::Class(inner) => {
                    _ = parts.insert(
                        inner.name,
                        Part::Class(budget::deeper(|| {
                            Class::define(world, program, member, &parts)
                        })?),
                    )
                }
                _ => {
                    let method = definition(program, member);
                    let name = method.name.expect("a method has a name");
                    let is_redefined = parts
                        .insert(name.symbol, Part::Method(program.clone(), member))
                        .is_some()
                        || base.has_method(name.symbol.text());
                    if is_redefined && !method.overrides {
                        return Err(blame(
                            name,
                            Fault::new(format!("`{}` is defined already", name.symbol.text()))
                                .hint("write `override def`"),
                        ));
                    }
                }
            }
        }
        let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
        Ok(Arc::new(Class {
            world: world.clone(),
            program: program.clone(),
            definition: id,
            base,
            parent,
            parts,
            variables,
            serial,
        }))
    }

    pub fn text(&self) -> &ClassDefinition {
        if let Expr::Class(text) = &self.program.node(self.definition).expr {
            text
        } else {
            unreachable!("a class is made from its definition")
        }
    }

    fn value(self: &Arc<Class>, outer: Option<&Arc<Object>>) -> Computed {
        if self.text().is_singleton {
            self.construct(outer, Arguments::default())
        } else {
            Ok(Value(Datum::Class(self.clone(), outer.cloned())))
        }
    }

    pub fn construct(
        self: &Arc<Class>,
        outer: Option<&Arc<Object>>,
        arguments: Arguments,
    ) -> Computed {
        let mut frame = Frame::inside(&self.world, &self.program, outer);
        frame.bind(&self.text().parameters, arguments)?;
        let parameters: smallvec::SmallVec<[Value; 1]> = self
            .text()
            .parameters
            .iter()
            .filter_map(|parameter| frame.local(parameter.name))
            .map(|value| value.frozen().into_owned())
            .collect();
        let hash =
            FxBuildHasher.hash_one((self.serial, outer.map(|outer| outer.hash), &parameters[..]));
        let variables = self.variables.iter().map(|_| OnceLock::new()).collect();
        let object = Arc::new(Object {
            class: self.clone(),
            outer: outer.cloned(),
            parameters,
            variables,
            hash,
        });
        for ((_, program, value), cell) in self.variables.iter().zip(&object.variables) {
            let value = value.map_or(Ok(Value::NOTHING), |id| {
                finished(Frame::inside(&self.world, program, Some(&object)).evaluate(id))
            })?;
            cell.get_or_init(|| value);
        }
        Ok(Value(Datum::Object(object)))
    }
}

impl Object {
    #[inline]
    pub fn field(&self, name: Symbol) -> Option<&Value> {
        let parameter = self
            .class
            .text()
            .parameters
            .iter()
            .position(|parameter| parameter.name == name);
        parameter.map(|place| &self.parameters[place]).or_else(|| {
            self.variables[self
                .class
                .variables
                .iter()
                .rposition(|variable| variable.0 == name)?]
            .get()
        })
    }

    pub fn has_member(&self, name: Symbol) -> bool {
        self.field(name).is_some() || self.class.parts.contains_key(&name)
    }

    pub fn member_names(&self) -> impl Iterator<Item = &'static str> {
        let fields = self
            .class
            .text()
            .parameters
            .iter()
            .map(|parameter| parameter.name)
            .chain(self.class.variables.iter().map(|variable| variable.0));
        fields
            .chain(self.class.parts.keys().copied())
            .map(Symbol::text)
    }

    /// Its field, method or class of this name. The `arguments` are taken if a method uses them.
    pub fn member(
        self: &Arc<Object>,
        name: Symbol,
        arguments: &mut Option<Arguments>,
    ) -> Option<Computed> {
        if let Some(value) = self.field(name) {
            return Some(Ok(value.clone()));
        }
        let (program, id) = match self.class.parts.get(&name)? {
            Part::Class(class) => return Some(class.value(Some(self))),
            Part::Method(program, id) => (program, *id),
        };
        let method = definition(program, id);
        let invoke = |arguments| {
            Frame::inside(&self.class.world, program, Some(self)).invoke(method, arguments)
        };
        match (&method.parameters, arguments.is_some()) {
            // The built-in `Options` takes a player or none, whichever the method does.
            (Some(_), false) | (None, true) if name == symbol!("Options") => None,
            (Some(_), false) => Some(Ok(Function::method(program, id, self))),
            (Some(_), true) => arguments.take().map(invoke),
            (None, _) => Some(invoke(Arguments::default())),
        }
    }

    /// What its method `name` gives, with `argument` if the method has parameters.
    pub fn ask(self: &Arc<Object>, name: Symbol, argument: Option<Value>) -> Option<Computed> {
        let Part::Method(program, id) = self.class.parts.get(&name)? else {
            return None;
        };
        let method = definition(program, *id);
        let arguments = argument
            .filter(|_| {
                method
                    .parameters
                    .as_ref()
                    .is_some_and(|parameters| !parameters.is_empty())
            })
            .into_iter()
            .collect();
        Some(Frame::inside(&self.class.world, program, Some(self)).invoke(method, arguments))
    }

    /// The characters for the cells of its boards, which the nearest ruleset around it gives.
    pub fn char_map(self: &Arc<Object>) -> Result<Arc<str>, Fault> {
        let map = std::iter::successors(Some(self), |object| object.outer.as_ref())
            .find_map(|object| object.ask(symbol!("CharMap"), None));
        Ok(map
            .ok_or_else(|| Fault::new("the ruleset needs `override def CharMap`"))??
            .text()?
            .into())
    }

    /// `object(arguments)`.
    pub fn eval(self: &Arc<Object>, arguments: Arguments) -> Computed {
        let mut arguments = Some(arguments);
        if let Some(result) = self.member(symbol!("Eval"), &mut arguments) {
            return arguments.map_or(result.clone(), |arguments| {
                call(&self.class.world, &result?, arguments)
            });
        }
        let is_strip = self.class.base == Base::StripRuleset;
        let position = self
            .member(symbol!("Position"), &mut None)
            .filter(|_| is_strip || self.class.base == Base::GridRuleset);
        let position = position.ok_or_else(|| {
            Fault::new(format!(
                "`{}` cannot be called",
                self.class.text().name.text()
            ))
            .hint("it needs a method `Eval`, or as a grid or strip ruleset a class `Position`")
        })??;
        let pieces = if is_strip {
            Pieces::Strip("")
        } else {
            Pieces::Grid("")
        };
        let board = crate::rulesets::board(pieces, &arguments.unwrap_or_default().given, || {
            self.char_map()
        })?;
        call(&self.class.world, &position, [board].into_iter().collect())
    }
}

impl Frame<'_> {
    pub(super) fn is_instance(&self, value: &Value, kind: Word) -> Evaluated<bool> {
        if let Some(answer) = crate::value::is_built_in(value, kind.symbol.text()) {
            return Ok(answer);
        }
        let Datum::Object(object) = &value.0 else {
            return self.is_class(kind).map(|()| false);
        };
        let is_named = std::iter::successors(Some(&object.class), |class| class.parent.as_ref())
            .any(|class| class.text().name == kind.symbol);
        if is_named {
            Ok(true)
        } else {
            self.is_class(kind).map(|()| false)
        }
    }

    fn is_class(&self, kind: Word) -> Evaluated<()> {
        let is_known = self.objects().any(|object| object.has_member(kind.symbol))
            || self.global(kind.symbol).is_some()
            || kind.symbol == symbol!("Position");
        self.at(
            kind.span,
            if is_known {
                Ok(())
            } else {
                Err(self.unknown("class", kind.symbol))
            },
        )
    }
}
