//! What stands in brackets: games with their slashes, sets, lists and arguments.

use upstar_values::budget;

use super::{Parsed, Parser};
use crate::syntax::error::Fault;
use crate::syntax::source::Span;
use crate::syntax::token::{Bracket, Keyword, Kind};
use crate::syntax::tree::{Expr, Id, Node};

/// A run of bars, and the options between it and the next run.
struct Slash {
    bars: u32,
    span: Span,
    options: Vec<Id>,
}

impl Parser {
    /// Reads the opening bracket that comes next, `inside`, and the closing bracket.
    pub(super) fn enclosed<T>(
        &mut self,
        inside: impl FnOnce(&mut Parser) -> Parsed<T>,
    ) -> Parsed<T> {
        let Kind::Open(bracket) = self.token.kind else {
            return Err(self.unexpected("an opening bracket"));
        };
        let open = self.advance().span;
        let outer = std::mem::replace(&mut self.in_braces, bracket == Bracket::Curly);
        let contents = inside(self)?;
        if self.token.kind == Kind::End {
            let fault = Fault::new(format!("this `{}` is never closed", self.text(open)));
            return Err(fault
                .hint(format!("add a `{}`", bracket.closing()))
                .at(&self.source, open));
        }
        if !self.eat(Kind::Close(bracket)) {
            return Err(self.unexpected(&format!("an operator or `{}`", bracket.closing())));
        }
        self.in_braces = outer;
        Ok(contents)
    }

    /// Expressions between commas, or one comprehension, which gives a list.
    pub(super) fn elements(&mut self) -> Parsed<Vec<Id>> {
        if matches!(self.token.kind, Kind::Close(_) | Kind::Bars(_) | Kind::End) {
            return Ok(Vec::new());
        }
        let mut elements = vec![self.element()?];
        if self.token.kind == Kind::Keyword(Keyword::For) {
            return Ok(vec![self.comprehension(elements[0])?]);
        }
        while self.eat(Kind::Comma) {
            elements.push(self.element()?);
        }
        Ok(elements)
    }

    fn element(&mut self) -> Parsed {
        let (start, key) = (self.token.span, self.expression()?);
        if !self.eat(Kind::Maps) {
            return Ok(key);
        }
        let value = self.expression()?;
        Ok(self.node(start, Expr::Entry(key, value)))
    }

    /// An expression, coordinates, or the parameters of a lambda.
    pub(super) fn parenthesized(&mut self) -> Parsed {
        let start = self.token.span;
        if self.starts_lambda() {
            return self.lambda();
        }
        match self.enclosed(|parser| {
            Ok((
                parser.expression()?,
                parser
                    .eat(Kind::Comma)
                    .then(|| parser.expression())
                    .transpose()?,
            ))
        })? {
            (row, Some(column)) => Ok(self.node(start, Expr::Point(row, column))),
            (only, None) => Ok(only),
        }
    }

    /// Braces or a sum, in single quotes.
    pub(super) fn quoted(&mut self) -> Parsed<Expr> {
        let opening = self.advance().span;
        let first = self.term()?;
        let mut terms = [vec![first], Vec::new()];
        while matches!(self.token.kind, Kind::Plus | Kind::Minus) {
            let is_subtracted = self.advance().kind == Kind::Minus;
            terms[usize::from(is_subtracted)].push(self.term()?);
        }
        let expr = if terms[0].len() + terms[1].len() > 1 {
            Expr::QuotedSum(Box::new(terms))
        } else if matches!(self.expr(first), Expr::Braces(..)) {
            Expr::Quoted(first)
        } else {
            let fault = Fault::new("single quotes go around the braces of a game, or around a sum")
                .hint("write `'{1/2|4}'`; a string has double quotes");
            return Err(fault.at(&self.source, opening));
        };
        self.expect(Kind::Apostrophe, "`'`")?;
        Ok(expr)
    }

    pub(super) fn list(&mut self) -> Parsed {
        let start = self.token.span;
        let elements = self.enclosed(Parser::elements)?;
        Ok(self.node(start, Expr::List(elements.into())))
    }

    /// A game if there are bars, and otherwise a set or a map.
    pub(super) fn braces(&mut self) -> Parsed {
        let start = self.token.span;
        if self.after(self.token).kind == Kind::Maps {
            self.enclosed(|parser| Ok(parser.advance()))?;
            return Ok(self.node(start, Expr::Map([].into())));
        }
        let (first, slashes) = self.enclosed(|parser| {
            let (first, mut slashes) = (parser.elements()?, Vec::new());
            while let Kind::Bars(bars) = parser.token.kind {
                slashes.push(Slash {
                    bars,
                    span: parser.advance().span,
                    options: parser.elements()?,
                });
            }
            Ok((first, slashes))
        })?;
        if slashes.is_empty() {
            let element = first.first().map(|&id| {
                if let Expr::Comprehension(element, _) = self.expr(id) {
                    *element
                } else {
                    id
                }
            });
            let is_map = element.is_some_and(|id| matches!(self.expr(id), Expr::Entry(..)));
            return Ok(self.node(
                start,
                if is_map { Expr::Map } else { Expr::Set }(first.into()),
            ));
        }
        Ok(self.split(start.to(self.previous), &first, &slashes)?[0])
    }

    /// The options in `first` and `slashes`: `first` itself, or one game split at the longest run of bars.
    fn split(&mut self, span: Span, first: &[Id], slashes: &[Slash]) -> Parsed<Vec<Id>> {
        let Some(longest) = slashes.iter().map(|slash| slash.bars).max() else {
            return Ok(first.to_vec());
        };
        let mut places = (0..slashes.len()).filter(|&place| slashes[place].bars == longest);
        let place = places.next().unwrap_or_default();
        if let Some(tie) = places.next() {
            let fault = Fault::new(
                "two runs of bars tie for longest, so it is unclear where the game splits",
            );
            let hint = "lengthen one or add braces: `{3|2||1}` is `{{3|2}|1}`";
            return Err(fault.hint(hint).at(&self.source, slashes[tie].span));
        }
        let mut options = budget::with_stack(|| self.split(span, first, &slashes[..place]))?;
        let left_count = options.len() as u32;
        options.extend(budget::with_stack(|| {
            self.split(span, &slashes[place].options, &slashes[place + 1..])
        })?);
        self.nodes.push(Node {
            expr: Expr::Braces(options.into(), left_count),
            span,
        });
        Ok(vec![self.nodes.len() as Id - 1])
    }
}
