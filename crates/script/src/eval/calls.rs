//! Calling functions, built-ins, members and anything else that takes arguments.

use std::sync::Arc;

use smallvec::SmallVec;
use upstar_values::{Limit, budget};

use super::variables::Slot;
use super::{Evaluated, Exit, Frame, Object, finished};
use crate::error::{Fault, Span};
use crate::operators::Computed;
use crate::symbol::Symbol;
use crate::syntax::{Definition, Expr, Id, Member, Parameter, Program};
use crate::value::{Datum, Value};
use crate::world::World;
use crate::{names, rulesets};

/// A call is refused with this many levels of recursion left, so that the error can show the chain of calls.
const SPARE_LEVELS: u32 = 64;

#[derive(Default)]
pub(crate) struct Arguments {
    pub given: SmallVec<[Value; 3]>,
    pub named: Vec<(Symbol, Value)>,
}

impl FromIterator<Value> for Arguments {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Arguments {
        Arguments {
            given: values.into_iter().collect(),
            named: Vec::new(),
        }
    }
}

impl Arguments {
    /// The argument for each of `names`, where there is one.
    pub fn placed<'a>(
        self,
        names: impl ExactSizeIterator<Item = &'a str> + Clone,
    ) -> Result<SmallVec<[Option<Value>; 3]>, Fault> {
        if self.given.len() > names.len() {
            return Err(Fault::new(format!(
                "wrong number of arguments: expected {}, found {}",
                names.len(),
                self.given.len()
            )));
        }
        let mut values: SmallVec<[_; 3]> = self.given.into_iter().map(Some).collect();
        values.resize(names.len(), None);
        for (name, value) in self.named {
            let place = names.clone().position(|known| known == name.text());
            let place = place.ok_or_else(|| {
                names::unknown("parameter", name.text(), &names.clone().collect::<Vec<_>>())
            })?;
            if values[place].replace(value).is_some() {
                return Err(Fault::new(format!(
                    "the argument `{}` is given twice",
                    name.text()
                )));
            }
        }
        Ok(values)
    }
}

/// A `def`, a method or a lambda, with the variables and the object that it was made in.
pub(crate) struct Function {
    pub program: Arc<Program>,
    pub definition: Id,
    captured: Vec<(Symbol, Slot)>,
    pub this: Option<Arc<Object>>,
}

impl Drop for Function {
    fn drop(&mut self) {
        budget::with_stack(|| self.captured.clear());
    }
}

impl Function {
    pub fn method(program: &Arc<Program>, definition: Id, this: &Arc<Object>) -> Value {
        Value(Datum::Function(Arc::new(Function {
            program: program.clone(),
            definition,
            captured: Vec::new(),
            this: Some(this.clone()),
        })))
    }

    pub fn captures(&self) -> bool {
        !self.captured.is_empty() || self.this.is_some()
    }
}

pub(super) fn definition(program: &Program, id: Id) -> &Definition {
    if let Expr::Define(definition) = &program.node(id).expr {
        definition
    } else {
        unreachable!("a function is made from its definition")
    }
}

pub(crate) fn call(world: &Arc<World>, callee: &Value, arguments: Arguments) -> Computed {
    match &callee.0 {
        Datum::Function(function) => {
            let mut frame = Frame::inside(world, &function.program, function.this.as_ref());
            (frame.locals, frame.captured) = (
                function.captured.iter().cloned().collect(),
                function.captured.len(),
            );
            frame.invoke(
                definition(&function.program, function.definition),
                arguments,
            )
        }
        Datum::Builtin(builtin) => builtin.call(world, arguments),
        Datum::Script(program) => {
            arguments
                .placed([].into_iter())
                .and_then(|_| check_depth())?;
            Ok(Frame::new(world, program).run(false)?)
        }
        Datum::Class(class, outer) => class.construct(outer.as_ref(), arguments),
        Datum::Object(object) => object.eval(arguments),
        Datum::Family(family) => rulesets::choose(family, arguments),
        Datum::Rules(rules) => rulesets::position(rules, arguments),
        Datum::Shape(shape) => shape.filled(arguments),
        _ => Err(callee.mismatch("a function")),
    }
}

fn check_depth() -> Result<(), Fault> {
    if budget::levels_left() < SPARE_LEVELS {
        Err(upstar_values::Halt::Limit(Limit::Recursion).into())
    } else {
        Ok(())
    }
}

impl<'a> Frame<'a> {
    pub(super) fn inside(
        world: &'a Arc<World>,
        program: &'a Arc<Program>,
        this: Option<&'a Arc<Object>>,
    ) -> Frame<'a> {
        Frame {
            is_function: true,
            this,
            ..Frame::new(world, program)
        }
    }

    /// Makes the arguments, or the defaults, this frame's locals.
    pub(super) fn bind(
        &mut self,
        parameters: &[Parameter],
        arguments: Arguments,
    ) -> Result<(), Fault> {
        check_depth()?;
        for (parameter, given) in parameters
            .iter()
            .zip(arguments.placed(parameters.iter().map(|parameter| parameter.name.text()))?)
        {
            let value = match (given, parameter.default) {
                (Some(value), _) => value,
                (None, Some(default)) => {
                    let value = finished(self.evaluate(default))?;
                    self.locals.push((parameter.name, Slot::Own(value)));
                    continue;
                }
                (None, None) => {
                    return Err(Fault::new(format!(
                        "wrong number of arguments: `{}` has no value",
                        parameter.name.text()
                    )));
                }
            };
            if let Some(kind) = parameter.kind
                && finished(self.is_instance(&value, kind).map(Value::from))?.as_bool()
                    == Some(false)
            {
                return Err(value.mismatch(&format!(
                    "a `{}` as `{}`",
                    kind.symbol.text(),
                    parameter.name.text()
                )));
            }
            self.locals.push((parameter.name, Slot::Own(value)));
        }
        Ok(())
    }

    pub(super) fn invoke(&mut self, definition: &Definition, arguments: Arguments) -> Computed {
        self.bind(
            definition.parameters.as_deref().unwrap_or_default(),
            arguments,
        )?;
        Ok(finished(budget::deeper(|| self.evaluate(definition.body)))?)
    }

    pub(super) fn closure(&mut self, definition: Id) -> Value {
        self.locals.iter_mut().for_each(|local| local.1.share());
        let function = Function {
            program: self.program.clone(),
            definition,
            captured: self.locals.to_vec(),
            this: self.this.cloned(),
        };
        Value(Datum::Function(Arc::new(function)))
    }

    fn arguments(
        &mut self,
        ids: &[Id],
        each: fn(&mut Frame<'a>, Id) -> Evaluated,
    ) -> Evaluated<Arguments> {
        let mut arguments = Arguments::default();
        for &id in ids {
            let node = self.program.node(id);
            match node.expr {
                Expr::Entry(key, value) => match self.program.node(key).expr {
                    Expr::Name(name) => arguments.named.push((name, each(self, value)?)),
                    _ => {
                        return self.at(
                            node.span,
                            Err(Fault::new("a named argument begins with its name")),
                        );
                    }
                },
                _ if !arguments.named.is_empty() => {
                    return self.at(node.span, Err(Fault::new("named arguments come last")));
                }
                _ => arguments.given.push(each(self, id)?),
            }
        }
        Ok(arguments)
    }

    /// How the operands of `name` are evaluated.
    fn reading(name: Symbol) -> fn(&mut Frame<'a>, Id) -> Evaluated {
        if name.builtin().is_some_and(|builtin| builtin.is_misere()) {
            Frame::literal
        } else {
            Frame::operand
        }
    }

    pub(super) fn call(&mut self, span: Span, callee: Id, arguments: &[Id]) -> Evaluated {
        let Expr::Name(name) = self.program.node(callee).expr else {
            let (callee, arguments) = (
                self.operand(callee)?,
                self.arguments(arguments, Frame::operand)?,
            );
            return self.at(span, call(self.world, &callee, arguments));
        };
        let is_global =
            self.local(name).is_none() && !self.objects().any(|object| object.has_member(name));
        let found = if is_global {
            self.global(name)
        } else {
            self.local(name).map(Ok)
        }
        .transpose();
        // A variable that cannot be called does not hide the built-in of its name.
        let found = self.at(span, found)?.map(|value| {
            name.builtin()
                .filter(|_| !value.is_callable())
                .map_or(value, |builtin| Value(Datum::Builtin(builtin)))
        });
        if found.is_none() && is_global {
            return self.at(
                self.program.node(callee).span,
                Err(self.unknown("function", name)),
            );
        }
        let is_builtin = matches!(found, Some(Value(Datum::Builtin(_))));
        let mut arguments = self.arguments(
            arguments,
            if is_builtin {
                Frame::reading(name)
            } else {
                Frame::operand
            },
        )?;
        let result = match (found, self.this) {
            (Some(Value(Datum::Builtin(builtin))), Some(this))
                if builtin.is_of_games() && arguments.given.len() + 1 == builtin.required() =>
            {
                arguments
                    .given
                    .insert(0, Value(Datum::Object(this.clone())));
                builtin.call(self.world, arguments)
            }
            (Some(callee), _) => call(self.world, &callee, arguments),
            (None, _) => {
                let owner = self
                    .objects()
                    .find(|object| object.has_member(name))
                    .expect("it was found");
                self.member_of(Value(Datum::Object(owner.clone())), name, Some(arguments))
                    .expect("it has the member")
            }
        };
        self.at(span, result)
    }

    pub(super) fn member(
        &mut self,
        span: Span,
        Member {
            receiver,
            name,
            arguments,
        }: &Member,
    ) -> Evaluated {
        let receiver = Frame::reading(name.symbol)(self, *receiver)?;
        let arguments = arguments
            .as_ref()
            .map(|ids| self.arguments(ids, Frame::operand))
            .transpose()?;
        self.working_on = span;
        match self.member_of(receiver, name.symbol, arguments) {
            Ok(result) => self.at(span, result),
            Err(own) => Err(Exit::Error(
                names::unknown("member", name.symbol.text(), &own)
                    .at(&self.program.source, name.span),
            )),
        }
    }

    /// If there is no such member, gives the names of the receiver's own.
    fn member_of(
        &self,
        receiver: Value,
        name: Symbol,
        mut arguments: Option<Arguments>,
    ) -> Result<Computed, Vec<&'static str>> {
        let own = match &receiver.0 {
            Datum::Object(object) => object.member(name, &mut arguments),
            Datum::Record(shape, values) => shape
                .fields
                .iter()
                .position(|&field| field == name.text())
                .map(|place| Ok(values[place].clone())),
            Datum::Space(space) => Some(names::in_space(space, name)),
            _ => None,
        };
        Ok(match (own, arguments, name.builtin()) {
            (Some(found), Some(arguments), _) => {
                found.and_then(|callee| call(self.world, &callee, arguments))
            }
            (Some(found), None, _) => found,
            (None, arguments, Some(builtin)) => {
                let mut arguments = arguments.unwrap_or_default();
                arguments.given.insert(0, receiver);
                builtin.call(self.world, arguments)
            }
            (None, _, None) => {
                return Err(match &receiver.0 {
                    Datum::Object(object) => object.member_names().collect(),
                    Datum::Record(shape, _) => shape.fields.to_vec(),
                    _ => Vec::new(),
                });
            }
        })
    }
}
