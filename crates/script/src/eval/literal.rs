//! Games as they are typed. Misère play and `explain` must see braces and sums before normal play simplifies them.

use upstar_values::budget;

use super::{Evaluated, Frame};
use crate::positions;
use crate::symbol::symbol;
use crate::syntax::{Expr, Id, Operator, Prefix};
use crate::value::Value;

impl<'a> Frame<'a> {
    /// The braces `id`, unsimplified, with what `each` makes of the options.
    pub(super) fn form(&mut self, id: Id, each: fn(&mut Frame<'a>, Id) -> Evaluated) -> Evaluated {
        let Expr::Braces(options, left_count) = &self.program.node(id).expr else { return self.evaluate(id) };
        let mut sides = [Vec::new(), Vec::new()];
        for (place, &option) in options.iter().enumerate() {
            let value = each(self, option)?.frozen().into_owned();
            self.at(self.program.node(option).span, value.spliced().iter().try_for_each(Value::check_game))?;
            sides[usize::from(place >= *left_count as usize)].extend_from_slice(value.spliced());
        }
        Ok(Value::form(sides))
    }

    fn is_cyclic(&self, id: Id) -> bool {
        match &self.program.node(id).expr {
            Expr::Braces(options, _) => options
                .iter()
                .any(|&option| matches!(self.program.node(option).expr, Expr::Pass | Expr::Labelled(..))),
            _ => false,
        }
    }

    pub(super) fn literal(&mut self, id: Id) -> Evaluated {
        let (program, span) = (self.program, self.program.node(id).span);
        let is_sum =
            |callee: Id| matches!(program.node(callee).expr, Expr::Name(name) if name == symbol!("Sum"));
        let sum = |terms: Value| {
            terms
                .frozen()
                .elements()?
                .iter()
                .try_fold(Value::compound(Vec::new(), Vec::new()), |sum, term| {
                    positions::sum(&sum, term, false)
                })
        };
        let combined = budget::deeper(|| {
            Ok(match &program.node(id).expr {
                Expr::Braces(..) if !self.is_cyclic(id) => Ok(self.form(id, Frame::literal)?),
                Expr::List(elements) => Ok(Value::list(self.elements(elements, Frame::literal)?)),
                Expr::Comprehension(..) => Ok(Value::list(self.elements(&[id], Frame::literal)?)),
                Expr::Call(callee, terms) if is_sum(*callee) && terms.len() == 1 => {
                    sum(self.literal(terms[0])?)
                }
                Expr::Member(member)
                    if member.name.symbol == symbol!("Sum") && member.arguments.is_none() =>
                {
                    sum(self.literal(member.receiver)?)
                }
                Expr::Prefix(Prefix::Minus, operand) => {
                    crate::operators::prefix(Prefix::Minus, &self.literal(*operand)?)
                }
                &Expr::Binary(operator @ (Operator::Add | Operator::Subtract), a, b) => {
                    let (a, b) = (self.literal(a)?, self.literal(b)?);
                    let is_arithmetic = [&a, &b].iter().any(|term| term.check_game().is_err());
                    if is_arithmetic {
                        crate::operators::binary(operator, &a, &b)
                    } else {
                        positions::sum(&a, &b, operator == Operator::Subtract)
                    }
                }
                &Expr::Binary(Operator::Multiply, a, b) => match (self.operand(a)?, self.literal(b)?) {
                    (count, game) if count.integer().is_ok() && game.as_number().is_none() => {
                        positions::multiple(&count, &game)
                    }
                    (a, b) => crate::operators::binary(
                        Operator::Multiply,
                        &a,
                        &b.valued().map_or(b.clone(), |b| b.into_owned()),
                    ),
                },
                _ => Ok(self.operand(id)?),
            })
        })?;
        self.at(span, combined)
    }
}
