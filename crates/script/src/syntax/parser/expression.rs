//! Operators, by precedence climbing.

use super::{Parsed, Parser};
use crate::syntax::lexer;
use crate::syntax::source::Span;
use crate::syntax::token::{Bracket, Keyword, Kind, Relation};
use crate::syntax::tree::{Expr, Id, Member, Operator, Prefix};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Assignment,
    Or,
    And,
    Not,
    Is,
    Relation,
    Method,
    Range,
    Sum,
    Sides,
    OrdinalSum,
    Product,
    Prefix,
}

enum Infix {
    Operator(Operator),
    And,
    Or,
    Method,
}

impl Parser {
    pub(super) fn expression(&mut self) -> Parsed {
        self.climb(Level::Assignment)
    }

    /// One term of a sum.
    pub(super) fn term(&mut self) -> Parsed {
        self.climb(Level::Sides)
    }

    /// An expression whose operators bind at least as tightly as `least`.
    fn climb(&mut self, least: Level) -> Parsed {
        self.nested(|parser| {
            let start = parser
                .pending
                .map_or(parser.token.span, |block| parser.span(block));
            let mut left = match parser.pending.take() {
                Some(block) => parser.postfix(start, block)?,
                None => parser.first_operand(least)?,
            };
            loop {
                if least <= Level::Is && parser.eat_word(Keyword::Is) {
                    let kind = parser.class_name()?;
                    left = parser.node(start, Expr::Is(left, kind));
                }
                let Some((infix, _, right_level)) =
                    parser.infix().filter(|(_, level, _)| *level >= least)
                else {
                    break;
                };
                let operator = parser.advance().span;
                let right = parser.climb(right_level)?;
                if matches!(infix, Infix::Operator(Operator::Sides))
                    && parser.token.kind == Kind::Ampersand
                {
                    return Err(parser.unexpected("no second `&`, since a game has two sides"));
                }
                let expr = match infix {
                    Infix::Operator(operator) => Expr::Binary(operator, left, right),
                    Infix::And => Expr::And(left, right),
                    Infix::Or => Expr::Or(left, right),
                    Infix::Method => Expr::Member(Box::new(Member {
                        receiver: left,
                        name: parser.word_at(operator),
                        arguments: Some([right].into()),
                    })),
                };
                left = parser.node(start, expr);
            }
            Ok(left)
        })
    }

    fn first_operand(&mut self, least: Level) -> Parsed {
        let start = self.token.span;
        let expr = match self.token.kind {
            Kind::Name
                if least == Level::Assignment && self.after(self.token).kind == Kind::Assign =>
            {
                self.advance();
                self.advance();
                Expr::Assign(self.word_at(start).symbol, self.expression()?)
            }
            Kind::Name if self.after(self.token).kind == Kind::Gives => return self.lambda(),
            Kind::Keyword(Keyword::Not) if least <= Level::Not => {
                self.advance();
                Expr::Prefix(Prefix::Not, self.climb(Level::Not)?)
            }
            _ => return self.signed(),
        };
        Ok(self.node(start, expr))
    }

    /// The operator that comes next, its level, and the level of its right operand.
    fn infix(&self) -> Option<(Infix, Level, Level)> {
        let operator = |operator, level, right| Some((Infix::Operator(operator), level, right));
        let compare = |relation| {
            operator(
                Operator::Compare(relation),
                Level::Relation,
                Level::Relation,
            )
        };
        match self.token.kind {
            Kind::Asterisk | Kind::Times => {
                operator(Operator::Multiply, Level::Product, Level::Prefix)
            }
            Kind::Slash => operator(Operator::Divide, Level::Product, Level::Prefix),
            Kind::Percent => operator(Operator::Remainder, Level::Product, Level::Prefix),
            Kind::Colon => operator(Operator::OrdinalSum, Level::OrdinalSum, Level::Product),
            Kind::Ampersand => operator(Operator::Sides, Level::Sides, Level::OrdinalSum),
            Kind::Plus => operator(Operator::Add, Level::Sum, Level::Sides),
            Kind::Minus => operator(Operator::Subtract, Level::Sum, Level::Sides),
            Kind::PlusMinus => operator(Operator::AddSwitch, Level::Sum, Level::Sides),
            Kind::Range => operator(Operator::Range, Level::Range, Level::Sum),
            Kind::Relation(relation) => compare(relation),
            Kind::Bars(2) if !self.in_braces && !self.text(self.token.span).starts_with('|') => {
                compare(Relation::Confused)
            }
            Kind::Keyword(Keyword::And) => Some((Infix::And, Level::And, Level::Not)),
            Kind::Keyword(Keyword::Or) => Some((Infix::Or, Level::Or, Level::And)),
            Kind::Name if self.token.spaced => {
                let next = self.after(self.token).kind;
                (next.starts_value() || next.is_sign()).then_some((
                    Infix::Method,
                    Level::Method,
                    Level::Range,
                ))
            }
            _ => None,
        }
    }

    /// An operand with at most one sign.
    fn signed(&mut self) -> Parsed {
        let start = self.token.span;
        let prefix = match self.token.kind {
            Kind::Plus => Prefix::Plus,
            Kind::Minus => Prefix::Minus,
            Kind::PlusMinus => Prefix::Switch,
            _ => return self.power(&mut None),
        };
        self.advance();
        let mut minus = matches!(prefix, Prefix::Minus).then_some(start);
        let mut operand = self.power(&mut minus)?;
        match prefix {
            Prefix::Minus if minus.is_none() => return Ok(operand),
            // `+-` takes a whole fraction.
            Prefix::Switch => {
                while self.eat(Kind::Slash) {
                    let denominator = self.power(&mut None)?;
                    operand = self.node(
                        self.span(operand),
                        Expr::Binary(Operator::Divide, operand, denominator),
                    );
                }
            }
            _ => {}
        }
        Ok(self.node(start, Expr::Prefix(prefix, operand)))
    }

    /// A number with a suffix takes `minus` for itself: `-1^` is -1 + ↑.
    fn power(&mut self, minus: &mut Option<Span>) -> Parsed {
        let start = self.token.span;
        let primary = self.primary(minus)?;
        let base = self.postfix(start, primary)?;
        if !self.eat(Kind::Carets(1)) {
            return Ok(base);
        }
        let exponent = match self.token.kind {
            Kind::Open(Bracket::Curly) => self.enclosed(Parser::expression)?,
            Kind::Minus => {
                let message = "`^-` could be a negative power, or an up and a subtraction";
                return Err(self.ambiguous(
                    self.previous.to(self.token.span),
                    message,
                    "write `2^(-1)` or `2^ - 1`",
                ));
            }
            _ => self.nested(|parser| parser.power(&mut None))?,
        };
        Ok(self.node(start, Expr::Binary(Operator::Power, base, exponent)))
    }

    fn postfix(&mut self, start: Span, mut operand: Id) -> Parsed {
        loop {
            let expr = if self.eat(Kind::Dot) {
                let name = self.word("a member's name, such as `Birthday`")?;
                let has_arguments = self.token.kind == Kind::Open(Bracket::Round);
                let arguments = has_arguments
                    .then(|| self.enclosed(Parser::elements))
                    .transpose()?
                    .map(Vec::into);
                Expr::Member(Box::new(Member {
                    receiver: operand,
                    name,
                    arguments,
                }))
            } else if self.token.kind == Kind::Open(Bracket::Round)
                && self.text(self.previous).ends_with(|last: char| {
                    !last.is_ascii_digit() || matches!(self.expr(operand), Expr::Name(_))
                })
            {
                Expr::Call(operand, self.enclosed(Parser::elements)?.into())
            } else if self.token.kind == Kind::Open(Bracket::Square) {
                Expr::Binary(Operator::Index, operand, self.enclosed(Parser::expression)?)
            } else {
                return Ok(operand);
            };
            operand = self.node(start, expr);
        }
    }

    pub(super) fn primary(&mut self, minus: &mut Option<Span>) -> Parsed {
        let start = self.token.span;
        let expr = match self.token.kind {
            Kind::Integer | Kind::Decimal | Kind::Vulgar(..) | Kind::Frac => {
                return self.number(minus);
            }
            Kind::Asterisk | Kind::Star | Kind::Carets(_) | Kind::Arrows(..) | Kind::Tiny(_) => {
                return self.infinitesimal();
            }
            Kind::Open(Bracket::Round) => return self.parenthesized(),
            Kind::Apostrophe => self.quoted()?,
            Kind::Text => {
                self.advance();
                Expr::Text(lexer::unquoted(self.text(start)).into())
            }
            Kind::Open(Bracket::Curly) => return self.braces(),
            Kind::Open(Bracket::Square) => return self.list(),
            _ if self.starts_block() => return self.block(),
            Kind::Keyword(word @ (Keyword::True | Keyword::False)) => {
                self.advance();
                Expr::Boolean(word == Keyword::True)
            }
            Kind::Keyword(Keyword::Pass) => {
                self.advance();
                Expr::Pass
            }
            Kind::Name => {
                self.advance();
                match self.token.kind {
                    Kind::Open(Bracket::Curly) if !self.token.spaced => {
                        Expr::Labelled(start, self.braces()?)
                    }
                    _ => Expr::Name(self.word_at(start).symbol),
                }
            }
            _ => return Err(self.unexpected("a value")),
        };
        Ok(self.node(start, expr))
    }
}
