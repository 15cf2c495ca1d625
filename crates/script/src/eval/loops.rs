//! Loops and comprehensions.

use upstar_values::{Dyadic, budget};

use super::{Evaluated, Exit, Frame};
use crate::syntax::error::Fault;
use crate::syntax::tree::{Expr, Head, Id, Loop, Operator, Over};
use crate::value::Value;

/// The values that a loop variable has yet to take.
enum Iteration {
    Elements(Value, usize),
    Steps {
        next: Dyadic,
        last: Option<Dyadic>,
        step: Dyadic,
    },
}

impl Iterator for Iteration {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        match self {
            Iteration::Elements(collection, place) => {
                let element = collection.as_elements()?.get(*place)?.clone();
                *place += 1;
                Some(element)
            }
            Iteration::Steps { next, last, step } => {
                if let Some(last) = last {
                    let is_past = if step.is_negative() {
                        next < last
                    } else {
                        next > last
                    };
                    if is_past {
                        return None;
                    }
                }
                let after = &*next + &*step;
                Some(std::mem::replace(next, after).into())
            }
        }
    }
}

impl<'a> Frame<'a> {
    /// What `each` makes of some elements, or of the terms of one comprehension.
    pub(super) fn elements<T>(
        &mut self,
        ids: &[Id],
        each: fn(&mut Frame<'a>, Id) -> Evaluated<T>,
    ) -> Evaluated<Vec<T>> {
        let Some(Expr::Comprehension(element, heads)) =
            ids.first().map(|&id| &self.program.node(id).expr)
        else {
            return ids.iter().map(|&id| each(self, id)).collect();
        };
        let mut values = Vec::new();
        let span = self.working_on;
        self.nest(heads, &mut |frame| {
            values.push(each(frame, *element)?);
            Ok(())
        })?;
        self.working_on = span;
        Ok(values)
    }

    /// Runs a loop. One that yields gives the list of what it has yielded.
    pub(super) fn repeat(&mut self, repetition: &Loop) -> Evaluated {
        let mut yielded = Vec::new();
        let ended = self.nest(&repetition.heads, &mut |frame| {
            for &body in &repetition.bodies {
                match frame.evaluate(body) {
                    Ok(value) if repetition.yields => yielded.push(value),
                    Ok(_) => {}
                    Err(Exit::Continue) => break,
                    Err(exit) => return Err(exit),
                }
            }
            Ok(())
        });
        match ended {
            Ok(()) | Err(Exit::Break) if repetition.yields => Ok(Value::list(yielded)),
            Ok(()) | Err(Exit::Break) => Ok(Value::NOTHING),
            Err(exit) => Err(exit),
        }
    }

    /// Runs `body` for each turn of the nested `heads`, the first of which is outermost.
    fn nest(
        &mut self,
        heads: &[Head],
        body: &mut dyn FnMut(&mut Frame<'a>) -> Evaluated<()>,
    ) -> Evaluated<()> {
        let Some((head, inner)) = heads.split_first() else {
            return body(self);
        };
        let mut variable = None;
        if let Some((name, over)) = &head.over {
            variable = Some((*name, self.iteration(over)?));
            self.declare(*name);
        }
        loop {
            budget::tick();
            if let Some((name, values)) = &mut variable {
                let Some(value) = values.next() else {
                    return Ok(());
                };
                self.assign(*name, value);
            }
            if !self.holds(head.condition)? {
                return Ok(());
            }
            if !self.holds(head.filter)? {
                continue;
            }
            if inner.is_empty() {
                body(self)?;
            } else {
                budget::deeper(|| self.nest(inner, body))?;
            }
        }
    }

    /// Whether `condition` is true or absent.
    fn holds(&mut self, condition: Option<Id>) -> Evaluated<bool> {
        match condition {
            Some(id) => self.truth(id),
            None => Ok(true),
        }
    }

    fn iteration(&mut self, over: &Over) -> Evaluated<Iteration> {
        match *over {
            Over::Steps { first, last, step } => self.steps(first, last, step),
            Over::Collection(id) => self.collection(id),
        }
    }

    /// The numbers `from first to last by step`.
    fn steps(&mut self, first: Id, last: Option<Id>, step: Option<Id>) -> Evaluated<Iteration> {
        let number = |value: &Value| value.dyadic().cloned();
        let next = self.with(first, number)?;
        let last = match last {
            Some(id) => Some(self.with(id, number)?),
            None => None,
        };
        let step = match step {
            Some(id) => self.with(id, nonzero_step)?,
            None => Dyadic::ONE,
        };
        Ok(Iteration::Steps { next, last, step })
    }

    /// The elements of the collection `id`. A range that is only looped over is never listed.
    fn collection(&mut self, id: Id) -> Evaluated<Iteration> {
        if let Expr::Binary(Operator::Range, first, last) = self.program.node(id).expr
            && !matches!(
                self.program.node(first).expr,
                Expr::Binary(Operator::Range, ..)
            )
        {
            let integer = |value: &Value| Ok(Dyadic::from(value.integer()?.clone()));
            let next = self.with(first, integer)?;
            let last = Some(self.with(last, integer)?);
            return Ok(Iteration::Steps {
                next,
                last,
                step: Dyadic::ONE,
            });
        }
        self.with(id, |value| {
            let collection = value.frozen().into_owned();
            collection.elements()?;
            Ok(Iteration::Elements(collection, 0))
        })
    }
}

fn nonzero_step(value: &Value) -> Result<Dyadic, Fault> {
    let step = value.dyadic()?;
    if step.is_zero() {
        return Err(Fault::new("the step must not be 0"));
    }
    Ok(step.clone())
}
