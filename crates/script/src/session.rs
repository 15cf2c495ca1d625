//! Running one input after another with shared variables.

use std::sync::Arc;

use upstar_values::{Game, Loopy, budget, limits};

use crate::error::{Error, Fault, Span};
use crate::eval::{Frame, Variables};
use crate::parser::{self, Dialect};
use crate::syntax::Expr;
use crate::value::Value;

/// A calculator that remembers its variables and functions.
///
/// Evaluation obeys the [`Budget`](upstar_values::Budget) that it is run under, and returns a spent
/// budget or a passed limit as an [`Error`].
#[derive(Clone, Default)]
pub struct Session {
    dialect: Dialect,
    globals: Variables,
}

impl Session {
    /// A session without variables that reads `dialect`.
    pub fn new(dialect: Dialect) -> Session {
        Session { dialect, globals: Variables::default() }
    }

    /// Gives the variable `name` a value.
    pub fn assign(&mut self, name: &str, value: impl Into<Value>) {
        self.globals.insert(name.into(), value.into());
    }

    /// Runs statements separated by `;` and gives the last one's value.
    /// There is none if the input is blank, ends in `;`, or ends in a definition.
    pub fn evaluate(&mut self, input: &str) -> Result<Option<Value>, Error> {
        if input.len() > limits::INPUT_BYTES {
            let message = format!("the input passes the limit of {} MiB", limits::INPUT_BYTES >> 20);
            return Err(Fault::new(message).at(&crate::error::clip(input).into(), Span::default()));
        }
        let source: Arc<str> = input.into();
        let budget = budget::current();
        let parsed = budget.run(|| parser::parse(source.clone(), self.dialect));
        let program = &Arc::new(parsed.map_err(|halt| Fault::from(halt).at(&source, whole(input)))??);
        let mut frame = Frame {
            program,
            globals: &mut self.globals,
            locals: None,
            working_on: whole(input),
            open_labels: Vec::new(),
        };
        let last =
            budget.run(|| program.statements.iter().try_fold(None, |_, &id| frame.evaluate(id).map(Some)));
        let last = last.map_err(|halt| Fault::from(halt).at(&source, frame.working_on))??;
        let defines =
            program.statements.last().is_some_and(|&id| matches!(program.node(id).expr, Expr::Define(_)));
        Ok(last.filter(|_| !program.hidden && !defines))
    }

    /// Evaluates `input`, which must give a short game.
    pub fn game(&mut self, input: &str) -> Result<Game, Error> {
        self.converted(input, Value::game)
    }

    /// Evaluates `input`, which must give a game, short or loopy.
    pub fn loopy(&mut self, input: &str) -> Result<Loopy, Error> {
        self.converted(input, Value::loopy)
    }

    /// Evaluates `input`, which must give a game, and leaves a short one without a graph.
    #[doc(hidden)]
    pub fn any_game(&mut self, input: &str) -> Result<Value, Error> {
        self.converted(input, |value| {
            if value.as_typed_loopy().is_some() { Ok(value.clone()) } else { value.game().map(Value::from) }
        })
    }

    fn converted<T>(&mut self, input: &str, convert: fn(&Value) -> Result<T, Fault>) -> Result<T, Error> {
        let value = self.evaluate(input)?.ok_or_else(|| Fault::new("expected a game, found no value"));
        let converted = budget::current().run(|| convert(&value?)).unwrap_or_else(|halt| Err(halt.into()));
        converted.map_err(|fault| fault.at(&input.into(), whole(input)))
    }
}

fn whole(input: &str) -> Span {
    Span { start: 0, end: input.len() as u32 }
}
