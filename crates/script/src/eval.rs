//! Walking the syntax tree.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use upstar_values::{Dyadic, budget};

use crate::builtins::{self, BUILTINS, Builtin};
use crate::error::{Error, Fault, Span, clip};
use crate::glyphs;
use crate::number::Number;
use crate::operators;
use crate::syntax::{Expr, Id, Loop, Over, Program};
use crate::value::{Datum, Function, Value};

pub(crate) type Variables = FxHashMap<Box<str>, Value>;
pub(crate) type Evaluated<T = Value> = Result<T, Error>;

/// The evaluation of one input, or of one call of a user's function.
pub(crate) struct Frame<'a> {
    pub program: &'a Arc<Program>,
    pub globals: &'a mut Variables,
    /// `None` outside a function, where loop variables are global.
    pub locals: Option<Variables>,
    /// The operation under way, which is blamed if the budget runs out. Calls leave it alone.
    pub working_on: Span,
    /// The labels whose braces are being evaluated.
    pub open_labels: Vec<&'a str>,
}

impl<'a> Frame<'a> {
    pub fn at<T>(&self, span: Span, result: Result<T, Fault>) -> Evaluated<T> {
        result.map_err(|fault| fault.at(&self.program.source, span))
    }

    /// Evaluates `id` and passes the value to `convert`, which blames `id` if it fails.
    pub fn with<T>(&mut self, id: Id, convert: impl FnOnce(&Value) -> Result<T, Fault>) -> Evaluated<T> {
        let outer = self.working_on;
        let value = self.evaluate(id)?;
        self.working_on = outer;
        self.at(self.program.node(id).span, convert(&value))
    }

    fn all(&mut self, ids: &[Id]) -> Evaluated<Vec<Value>> {
        ids.iter().map(|&id| self.with(id, |value| Ok(value.clone()))).collect()
    }

    pub fn evaluate(&mut self, id: Id) -> Evaluated {
        budget::deeper(|| self.evaluate_node(id))
    }

    fn evaluate_node(&mut self, id: Id) -> Evaluated {
        let program = self.program;
        let span = program.node(id).span;
        self.working_on = span;
        Ok(match &program.node(id).expr {
            Expr::Integer(integer) => Dyadic::from(*integer).into(),
            Expr::Numeral => self.at(span, Number::parse(program.text(span)))?.into(),
            Expr::Boolean(truth) => (*truth).into(),
            Expr::Name => self.variable(span)?,
            Expr::Uptimal(multiples) => operators::uptimal(multiples).into(),
            Expr::Nimber(size) => self.with(*size, operators::nimber)?,
            Expr::Arrow(ahead, arrow, count) => {
                self.with(*count, |count| operators::favouring(*ahead, operators::arrow(*arrow, count)?))?
            }
            Expr::Tiny(ahead, game) => {
                self.with(*game, |game| operators::favouring(*ahead, operators::tiny(game)?))?
            }
            Expr::Braces(..) | Expr::Labelled(..) => self.braces(id)?,
            Expr::Pass => self.at(span, Err(Fault::new("`pass` can only be an option, as in `{0|pass}`")))?,
            Expr::List(elements) => Value::list(self.elements(elements)?),
            Expr::Set(elements) => Value::set(self.elements(elements)?),
            Expr::Comprehension(..) => Value::list(self.elements(&[id])?),
            Expr::Prefix(prefix, operand) => {
                self.with(*operand, |operand| operators::prefix(*prefix, operand))?
            }
            Expr::Binary(..) => self.chain(id)?,
            Expr::And(a, b) => (self.with(*a, Value::boolean)? && self.with(*b, Value::boolean)?).into(),
            Expr::Or(a, b) => (self.with(*a, Value::boolean)? || self.with(*b, Value::boolean)?).into(),
            Expr::Call(name, arguments) => self.call(span, *name, arguments)?,
            Expr::Member(name, arguments) => self.call_builtin(span, *name, arguments, "member")?,
            Expr::If(parts) => self.conditional(parts)?,
            Expr::Assign(name, value) => {
                let value = self.evaluate(*value)?;
                let name = program.text(*name);
                let locals = self.locals.as_mut().filter(|locals| locals.contains_key(name));
                locals.unwrap_or(self.globals).insert(name.into(), value.clone());
                value
            }
            Expr::Define(definition) => {
                let function = Function { program: program.clone(), definition: id };
                self.globals.insert(program.text(definition.name).into(), Value(Datum::Function(function)));
                Value::NOTHING
            }
        })
    }

    fn lookup(&self, name: &str) -> Option<&Value> {
        self.locals.as_ref().and_then(|locals| locals.get(name)).or_else(|| self.globals.get(name))
    }

    fn variable(&self, span: Span) -> Evaluated {
        let name = self.program.text(span);
        if self.open_labels.contains(&name) {
            return self
                .at(span, Err(Fault::new("a label can only be an option, and not part of a sum or a call")));
        }
        let value = self.lookup(name).cloned().or_else(|| builtins::constant(glyphs::plain_name(name)));
        let role = if self.open_labels.is_empty() { "name" } else { "name or label" };
        self.at(span, value.ok_or_else(|| unknown(role, name)))
    }

    /// `a + b + c + …` leans left, and may be far longer than recursion may be deep.
    fn chain(&mut self, mut id: Id) -> Evaluated {
        let mut steps = Vec::new();
        while let Expr::Binary(operator, left, right) = self.program.node(id).expr {
            steps.push((operator, right, self.program.node(id).span));
            id = left;
        }
        let mut value = self.evaluate(id)?;
        for (operator, right, span) in steps.into_iter().rev() {
            let right = self.evaluate(right)?;
            self.working_on = span;
            value = self.at(span, operators::binary(operator, &value, &right))?;
        }
        Ok(value)
    }

    fn conditional(&mut self, parts: &[Id]) -> Evaluated {
        for branch in parts.chunks(2) {
            if branch.len() == 1 || self.with(branch[0], Value::boolean)? {
                return self.evaluate(branch[branch.len() - 1]);
            }
        }
        Ok(Value::NOTHING)
    }

    fn elements(&mut self, ids: &[Id]) -> Evaluated<Vec<Value>> {
        let program = self.program;
        let Some(Expr::Comprehension(element, loops)) = ids.first().map(|&id| &program.node(id).expr) else {
            return self.all(ids);
        };
        let mut values = Vec::new();
        self.collect(*element, loops, &mut values)?;
        Ok(values)
    }

    fn collect(&mut self, element: Id, loops: &[Loop], values: &mut Vec<Value>) -> Evaluated<()> {
        let Some((head, inner)) = loops.split_first() else {
            values.push(self.evaluate(element)?);
            return Ok(());
        };
        for value in self.iteration(&head.over)? {
            self.locals
                .as_mut()
                .unwrap_or(self.globals)
                .insert(self.program.text(head.variable).into(), value);
            if head.filter.map_or(Ok(true), |filter| self.with(filter, Value::boolean))? {
                budget::deeper(|| self.collect(element, inner, values))?;
            }
        }
        Ok(())
    }

    fn iteration(&mut self, over: &Over) -> Evaluated<Box<dyn Iterator<Item = Value>>> {
        let (first, last, step) = match *over {
            Over::Collection(id) => {
                return Ok(Box::new(self.with(id, |value| Ok(value.elements()?.to_vec()))?.into_iter()));
            }
            Over::Steps { first, last, step } => (first, last, step),
        };
        let number = |value: &Value| value.dyadic().cloned();
        let nonzero = |value: &Value| match number(value)? {
            step if step.is_zero() => Err(Fault::new("the step must not be 0")),
            step => Ok(step),
        };
        let (first, last) = (self.with(first, number)?, self.with(last, number)?);
        let step = step.map_or(Ok(Dyadic::ONE), |step| self.with(step, nonzero))?;
        let falling = step.is_negative();
        let counter = std::iter::successors(Some(first), move |k| Some(k + &step));
        Ok(Box::new(
            counter.take_while(move |k| if falling { *k >= last } else { *k <= last }).map(Value::from),
        ))
    }

    fn call(&mut self, span: Span, name: Span, arguments: &[Id]) -> Evaluated {
        let function = match self.lookup(self.program.text(name)) {
            Some(Value(Datum::Function(function))) => function.clone(),
            Some(other) if Builtin::named(self.program.text(name)).is_none() => {
                return self.at(name, Err(other.mismatch("a function")));
            }
            _ => return self.call_builtin(span, name, arguments, "function"),
        };
        let program = &function.program;
        let Expr::Define(definition) = &program.node(function.definition).expr else {
            unreachable!("a function is made from its definition")
        };
        if arguments.len() != definition.parameters.len() {
            let message =
                format!("expected {} argument(s), found {}", definition.parameters.len(), arguments.len());
            return self.at(span, Err(Fault::new(message)));
        }
        let names = definition.parameters.iter().map(|&parameter| program.text(parameter).into());
        let locals = Some(names.zip(self.all(arguments)?).collect());
        Frame { program, globals: self.globals, locals, working_on: Span::default(), open_labels: Vec::new() }
            .evaluate(definition.body)
    }

    fn call_builtin(&mut self, span: Span, name: Span, arguments: &[Id], role: &str) -> Evaluated {
        let text = self.program.text(name);
        let builtin = self.at(name, Builtin::named(text).ok_or_else(|| unknown(role, text)))?;
        let arguments = self.all(arguments)?;
        self.at(span, builtin.call(&arguments))
    }
}

fn unknown(role: &str, name: &str) -> Fault {
    let fault = Fault::new(format!("unknown {role} `{}`", clip(name)));
    match BUILTINS.iter().find(|builtin| builtin.name.eq_ignore_ascii_case(name)) {
        Some(builtin) => fault.hint(format!("did you mean `{}`?", builtin.signature())),
        None => fault,
    }
}
