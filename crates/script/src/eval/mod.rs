//! Walking the syntax tree.

pub(crate) mod arguments;
mod braces;
pub(crate) mod calls;
mod classes;
pub(crate) mod library;
mod literal;
mod loops;
mod rulesets;
pub(crate) mod runner;
mod search;
mod variables;
pub(crate) mod world;

use std::sync::Arc;

use smallvec::SmallVec;
use upstar_values::{Dyadic, budget};

use self::classes::define_class;
use self::world::World;
use crate::syntax::error::{Error, Fault};
use crate::syntax::source::Span;
use crate::syntax::tree::{Expr, Id, Program};
use crate::value::function::Local;
use crate::value::number::Number;
use crate::value::object::Object;
use crate::value::{Datum, Value, infinitesimals, operators};

/// Why evaluation leaves an expression early.
pub(crate) enum Exit {
    Error(Error),
    Return(Value),
    Break,
    Continue,
}

pub(crate) type Evaluated<T = Value> = Result<T, Exit>;

/// How the last statement of a program is evaluated.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    Simplified,
    /// Its braces and sums stay as they are typed.
    AsTyped,
}

/// The evaluation of one input, or of one call of a user's function.
pub(crate) struct Frame<'a> {
    pub world: &'a World,
    pub program: &'a Arc<Program>,
    locals: SmallVec<[Local; 4]>,
    /// How many of the first locals belong to the function around this one.
    captured: usize,
    /// Outside a function, loop variables and `var`s are global.
    is_function: bool,
    this: Option<&'a Arc<Object>>,
    /// The operation under way, which is blamed if the budget runs out. Calls leave it alone.
    pub working_on: Span,
    /// The labels whose braces are being evaluated.
    open_labels: Vec<&'a str>,
}

/// The value that a function or a script ends with.
fn finished(result: Evaluated) -> Result<Value, Error> {
    match result {
        Ok(value) | Err(Exit::Return(value)) => Ok(value),
        Err(Exit::Error(error)) => Err(error),
        Err(Exit::Break | Exit::Continue) => Ok(Value::NOTHING),
    }
}

impl<'a> Frame<'a> {
    pub fn new(world: &'a World, program: &'a Arc<Program>) -> Frame<'a> {
        let working_on = Span::whole(&program.source);
        Frame {
            world,
            program,
            locals: SmallVec::new(),
            captured: 0,
            is_function: false,
            this: None,
            working_on,
            open_labels: Vec::new(),
        }
    }

    /// Runs the whole program, and gives the value of its last statement.
    pub fn run(&mut self, reading: Reading) -> Result<Value, Error> {
        let statements = &self.program.statements[..];
        finished(match statements.split_last() {
            Some((&last, others)) if reading == Reading::AsTyped => {
                self.block(others).and_then(|_| self.literal(last))
            }
            _ => self.block(statements),
        })
    }

    #[inline]
    fn at<T>(&self, span: Span, result: Result<T, Fault>) -> Evaluated<T> {
        result.map_err(|fault| Exit::Error(fault.at(&self.program.source, span)))
    }

    /// Evaluates `id` and passes the value to `convert`, which blames `id` if it fails.
    fn with<T>(
        &mut self,
        id: Id,
        convert: impl FnOnce(&Value) -> Result<T, Fault>,
    ) -> Evaluated<T> {
        let value = self.operand(id)?;
        self.at(self.program.node(id).span, convert(&value))
    }

    fn operand(&mut self, id: Id) -> Evaluated {
        let outer = self.working_on;
        self.evaluate(id).inspect(|_| self.working_on = outer)
    }

    fn block(&mut self, statements: &[Id]) -> Evaluated {
        statements
            .iter()
            .try_fold(Value::NOTHING, |_, &id| self.evaluate(id))
    }

    #[inline]
    fn evaluate(&mut self, id: Id) -> Evaluated {
        let node = self.program.node(id);
        match node.expr {
            Expr::Integer(integer) => Ok(Dyadic::from(integer).into()),
            Expr::Name(name) => self.variable(name, node.span),
            _ => budget::deeper(|| self.evaluate_node(id)),
        }
    }

    fn evaluate_node(&mut self, id: Id) -> Evaluated {
        let program = self.program;
        let span = program.node(id).span;
        self.working_on = span;
        Ok(match &program.node(id).expr {
            Expr::Integer(_) | Expr::Name(_) => self.evaluate(id)?,
            Expr::Numeral => self.at(span, Number::parse(program.text(span)))?.into(),
            Expr::Boolean(truth) => (*truth).into(),
            Expr::Text(text) => Value(Datum::Text(text.clone())),
            Expr::Misere(game) => Value(Datum::Misere(*game)),
            Expr::Uptimal(multiples) => infinitesimals::uptimal(multiples).into(),
            Expr::Nimber(size) => self.with(*size, infinitesimals::nimber)?,
            Expr::Arrow(ahead, arrow, count) => self.with(*count, |count| {
                infinitesimals::favouring(*ahead, infinitesimals::arrow(*arrow, count)?)
            })?,
            Expr::Tiny(ahead, game) => self.with(*game, |game| {
                infinitesimals::favouring(*ahead, infinitesimals::tiny(game)?)
            })?,
            Expr::Braces(..) | Expr::Labelled(..) => self.braces(id)?,
            Expr::Quoted(braces) => self.form(*braces, Frame::operand)?,
            Expr::QuotedSum(terms) => self.quoted_sum(span, terms)?,
            Expr::Pass => self.at(
                span,
                Err(Fault::new("`pass` can only be an option, as in `{0|pass}`")),
            )?,
            Expr::Entry(..) => self.at(
                span,
                Err(Fault::new("`=>` belongs in a map, or names an argument")),
            )?,
            Expr::List(elements) => Value::list(self.elements(elements, Frame::operand)?),
            Expr::Set(elements) => Value::set(self.elements(elements, Frame::operand)?),
            Expr::Comprehension(..) => Value::list(self.elements(&[id], Frame::operand)?),
            Expr::Map(entries) => Value::map(self.elements(entries, Frame::entry)?),
            Expr::Point(row, column) => Value(Datum::Point(
                self.with(*row, Value::small)?,
                self.with(*column, Value::small)?,
            )),
            Expr::Prefix(prefix, operand) => {
                self.with(*operand, |operand| operators::prefix(*prefix, operand))?
            }
            Expr::Binary(..) => self.chain(id)?,
            Expr::And(a, b) => {
                (self.with(*a, Value::boolean)? && self.with(*b, Value::boolean)?).into()
            }
            Expr::Or(a, b) => {
                (self.with(*a, Value::boolean)? || self.with(*b, Value::boolean)?).into()
            }
            Expr::Is(operand, kind) => self
                .operand(*operand)
                .and_then(|value| self.is_instance(&value, *kind))?
                .into(),
            Expr::Call(callee, arguments) => self.call(span, *callee, arguments)?,
            Expr::Member(member) => self.member(span, member)?,
            Expr::If(parts) => self.conditional(parts)?,
            Expr::Block(statements) => self.block(statements)?,
            Expr::Loop(repetition) => self.repeat(repetition)?,
            Expr::Return(value) => {
                return Err(Exit::Return(
                    value.map_or(Ok(Value::NOTHING), |id| self.evaluate(id))?,
                ));
            }
            Expr::Break => return Err(Exit::Break),
            Expr::Continue => return Err(Exit::Continue),
            Expr::Assign(name, value) => self.evaluate(*value).and_then(|value| {
                self.at(span, self.check_assignable(*name))
                    .map(|()| self.assign(*name, value))
            })?,
            Expr::Declare(name, value) => self.declaration(*name, *value)?,
            Expr::Define(definition) => {
                let function = self.closure(id);
                definition.name.map_or(function.clone(), |name| {
                    self.world.assign(name.symbol, function);
                    Value::NOTHING
                })
            }
            Expr::Class(class) => {
                self.world.assign(
                    class.name,
                    self.at(span, define_class(self.world, program, id))?,
                );
                Value::NOTHING
            }
        })
    }

    /// `a + b + c + …` leans left, and may be far longer than recursion may be deep.
    fn chain(&mut self, mut id: Id) -> Evaluated {
        let mut steps = SmallVec::<[_; 2]>::new();
        while let Expr::Binary(operator, left, right) = self.program.node(id).expr {
            steps.push((operator, right, self.program.node(id).span));
            id = left;
        }
        let mut value = self.evaluate(id)?;
        for &(operator, right, span) in steps.iter().rev() {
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

    fn entry(&mut self, id: Id) -> Evaluated<(Value, Value)> {
        let node = self.program.node(id);
        let Expr::Entry(key, value) = node.expr else {
            return self.at(node.span, Err(Fault::new("each entry of a map needs `=>`")));
        };
        Ok((self.operand(key)?, self.operand(value)?))
    }
}
