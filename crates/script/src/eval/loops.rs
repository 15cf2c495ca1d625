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
            Iteration::Elements(collection, place) => collection
                .as_elements()?
                .get(*place)
                .cloned()
                .inspect(|_| *place += 1),
            Iteration::Steps { next, last, step } => {
                let is_past = last.as_ref().is_some_and(|last| {
                    if step.is_negative() {
                        *next < *last
                    } else {
                        *next > *last
                    }
                });
                (!is_past).then(|| std::mem::replace(next, &*next + &*step).into())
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
        let (mut values, span) = (Vec::new(), self.working_on);
        self.nest(heads, &mut |frame| {
            each(frame, *element).map(|value| values.push(value))
        })?;
        self.working_on = span;
        Ok(values)
    }

    pub(super) fn repeat(
        &mut self,
        Loop {
            heads,
            bodies,
            yields,
        }: &Loop,
    ) -> Evaluated {
        let mut values = Vec::new();
        let ended = self.nest(heads, &mut |frame| {
            let ended = bodies.iter().try_for_each(|&body| {
                frame
                    .evaluate(body)
                    .map(|value| values.extend(yields.then_some(value)))
            });
            if matches!(ended, Err(Exit::Continue)) {
                Ok(())
            } else {
                ended
            }
        });
        match ended {
            Ok(()) | Err(Exit::Break) => Ok(if *yields {
                Value::list(values)
            } else {
                Value::NOTHING
            }),
            Err(exit) => Err(exit),
        }
    }

    fn nest(
        &mut self,
        heads: &[Head],
        body: &mut dyn FnMut(&mut Frame<'a>) -> Evaluated<()>,
    ) -> Evaluated<()> {
        let Some((head, inner)) = heads.split_first() else {
            return body(self);
        };
        let mut over = head
            .over
            .as_ref()
            .map(|(name, over)| self.iteration(over).map(|values| (*name, values)))
            .transpose()?;
        over.iter().for_each(|(name, _)| self.declare(*name));
        loop {
            budget::tick();
            if let Some((name, values)) = &mut over {
                let Some(value) = values.next() else {
                    return Ok(());
                };
                self.assign(*name, value);
            }
            if !self.holds(head.condition)? {
                return Ok(());
            } else if self.holds(head.filter)? {
                if inner.is_empty() {
                    body(self)
                } else {
                    budget::deeper(|| self.nest(inner, body))
                }?;
            }
        }
    }

    fn holds(&mut self, condition: Option<Id>) -> Evaluated<bool> {
        condition.map_or(Ok(true), |condition| self.with(condition, Value::boolean))
    }

    fn iteration(&mut self, over: &Over) -> Evaluated<Iteration> {
        let is_range = |id: Id| {
            matches!(
                self.program.node(id).expr,
                Expr::Binary(Operator::Range, ..)
            )
        };
        let (first, last, step, number): (_, _, _, fn(&Value) -> _) = match *over {
            Over::Steps { first, last, step } => {
                (first, last, step, |value| value.dyadic().cloned())
            }
            Over::Collection(id) => match self.program.node(id).expr {
                // A range that is only looped over is never listed.
                Expr::Binary(Operator::Range, first, last) if !is_range(first) => {
                    (first, Some(last), None, |value| {
                        Ok(value.integer()?.clone().into())
                    })
                }
                _ => {
                    return self.with(id, |value| {
                        value
                            .frozen()
                            .elements()
                            .map(|_| Iteration::Elements(value.frozen().into_owned(), 0))
                    });
                }
            },
        };
        let nonzero = |value: &Value| {
            number(value).and_then(|step| {
                if step.is_zero() {
                    Err(Fault::new("the step must not be 0"))
                } else {
                    Ok(step)
                }
            })
        };
        Ok(Iteration::Steps {
            next: self.with(first, number)?,
            last: last.map(|last| self.with(last, number)).transpose()?,
            step: step.map_or(Ok(Dyadic::ONE), |step| self.with(step, nonzero))?,
        })
    }
}
