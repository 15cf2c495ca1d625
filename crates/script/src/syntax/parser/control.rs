//! Statements, conditionals, loops and comprehensions.

use upstar_values::LISTING_HEADER;

use super::{Parsed, Parser};
use crate::syntax::error::Fault;
use crate::syntax::source::Span;
use crate::syntax::token::Keyword::{self, *};
use crate::syntax::token::{Bracket, Kind};
use crate::syntax::tree::{Expr, Head, Id, Loop, Over};

/// Words of CGScript that Upstar does not run. They are refused only where a statement begins with one.
const UNSUPPORTED: [&str; 12] = [
    "enum",
    "external",
    "finally",
    "import",
    "literally",
    "mutable",
    "private",
    "property",
    "static",
    "super",
    "system",
    "try",
];

impl Parser {
    fn keyword(&self) -> Option<Keyword> {
        if let Kind::Keyword(word) = self.token.kind {
            Some(word)
        } else {
            None
        }
    }

    fn ends_statements(&self) -> bool {
        matches!(
            self.token.kind,
            Kind::End | Kind::Keyword(End | Else | Elseif | Yield)
        )
    }

    /// Statements, up to the first that needs a `;` and has none.
    pub(super) fn statements(&mut self) -> Parsed<Vec<Id>> {
        let (mut statements, mut is_closed) = (Vec::new(), true);
        loop {
            if self.eat(Kind::Semicolon) {
                is_closed = true;
            } else if is_closed && !self.ends_statements() {
                statements.push(self.nested(Parser::statement)?);
                is_closed = self.text(self.previous) == "end";
            } else {
                return Ok(statements);
            }
        }
    }

    fn sequence(&mut self) -> Parsed {
        let (start, statements) = (self.token.span, self.statements()?);
        Ok(if let [only] = statements[..] {
            only
        } else {
            self.node(start.min(self.previous), Expr::Block(statements.into()))
        })
    }

    pub(super) fn refuse_unsupported(&self) -> Parsed<()> {
        let (word, next) = (self.text(self.token.span), self.after(self.token).kind);
        let is_feature = UNSUPPORTED.contains(&word)
            && (word == "super"
                || matches!(
                    next,
                    Kind::Name
                        | Kind::Keyword(
                            Def | Var | Class | Override | Singleton | Begin | If | For | While
                        )
                ));
        if is_feature {
            Err(Fault::new(format!("CGScript's `{word}` is not supported"))
                .at(&self.source, self.token.span))
        } else {
            Ok(())
        }
    }

    pub(super) fn statement(&mut self) -> Parsed {
        self.refuse_unsupported()?;
        let start = self.token.span;
        self.in_listing = self.source[..start.start as usize]
            .trim_end()
            .ends_with(LISTING_HEADER);
        let expr = match self.keyword() {
            Some(Def) => self.definition(false)?,
            Some(Class | Singleton) => self.class()?,
            Some(Var) => self.declaration()?,
            Some(Return) => {
                self.advance();
                let has_value = !self.ends_statements() && self.token.kind != Kind::Semicolon;
                Expr::Return(has_value.then(|| self.expression()).transpose()?)
            }
            Some(Break | Continue) if !self.in_loop => {
                return Err(
                    Fault::new(format!("`{}` needs a loop around it", self.text(start)))
                        .at(&self.source, start),
                );
            }
            Some(Break | Continue) => {
                if self.advance().kind == Kind::Keyword(Break) {
                    Expr::Break
                } else {
                    Expr::Continue
                }
            }
            _ => return self.block_or_expression(),
        };
        Ok(self.node(start, expr))
    }

    /// After `end` a new statement may begin without a `;`. A sign goes on with the expression only on the same line and before a space.
    pub(super) fn block_or_expression(&mut self) -> Parsed {
        if self.starts_block() {
            let block = self.block()?;
            let is_on_one_line = !self.source
                [self.previous.end as usize..self.token.span.start as usize]
                .contains('\n');
            let goes_on = match self.token.kind {
                Kind::Plus | Kind::Minus | Kind::PlusMinus | Kind::Asterisk => {
                    is_on_one_line && self.after(self.token).spaced
                }
                Kind::Open(Bracket::Round | Bracket::Square) => !self.token.spaced,
                Kind::Keyword(word) => matches!(word, And | Or | Is),
                kind => !kind.starts_value(),
            };
            if !goes_on {
                return Ok(block);
            }
            self.pending = Some(block);
        }
        self.expression()
    }

    pub(super) fn starts_block(&self) -> bool {
        matches!(self.keyword(), Some(Begin | If | For | While))
    }

    /// Anything that closes with `end`.
    pub(super) fn block(&mut self) -> Parsed {
        let (start, in_braces) = (
            self.token.span,
            std::mem::replace(&mut self.in_braces, false),
        );
        let expr = match self.keyword() {
            Some(If) => self.conditional()?,
            Some(For | While) => self.repetition()?,
            _ => {
                self.advance();
                Expr::Block(self.statements()?.into())
            }
        };
        self.in_braces = in_braces;
        self.close(start)?;
        Ok(self.node(start, expr))
    }

    pub(super) fn close(&mut self, opening: Span) -> Parsed<()> {
        if self.token.kind == Kind::End {
            return Err(
                Fault::new(format!("this `{}` is never closed", self.text(opening)))
                    .hint("add an `end`")
                    .at(&self.source, opening),
            );
        }
        self.expect(Kind::Keyword(End), "`;` or `end`").map(drop)
    }

    fn conditional(&mut self) -> Parsed<Expr> {
        self.advance();
        let mut parts = Vec::new();
        while parts.is_empty() || self.eat_word(Elseif) {
            parts.push(self.expression()?);
            self.expect(Kind::Keyword(Then), "`then`")?;
            parts.push(self.sequence()?);
        }
        parts.extend(self.eat_word(Else).then(|| self.sequence()).transpose()?);
        Ok(Expr::If(parts.into()))
    }

    fn repetition(&mut self) -> Parsed<Expr> {
        let (heads, yields) = (self.heads()?, self.keyword() == Some(Yield));
        let (outer, mut bodies) = (std::mem::replace(&mut self.in_loop, true), Vec::new());
        if !yields {
            self.expect(Kind::Keyword(Do), "`do` or `yield`")?;
            bodies.push(self.sequence()?);
        }
        while yields && self.eat_word(Yield) {
            bodies.push(self.sequence()?);
        }
        self.in_loop = outer;
        Ok(Expr::Loop(Box::new(Loop {
            heads,
            bodies: bodies.into(),
            yields,
        })))
    }

    fn heads(&mut self) -> Parsed<Box<[Head]>> {
        let mut heads = Vec::new();
        while matches!(self.keyword(), Some(For | While)) {
            let over = self
                .eat_word(For)
                .then(|| Ok((self.word("the loop variable's name")?.symbol, self.over()?)))
                .transpose()?;
            let (condition, filter) = (self.after_word(While)?, self.after_word(Where)?);
            heads.push(Head {
                over,
                filter,
                condition: condition.map_or_else(|| self.after_word(While), |id| Ok(Some(id)))?,
            });
        }
        Ok(heads.into())
    }

    fn over(&mut self) -> Parsed<Over> {
        if let Some(collection) = self.after_word(In)? {
            return Ok(Over::Collection(collection));
        }
        let first = self
            .after_word(From)?
            .ok_or_else(|| self.unexpected("`in` or `from`"))?;
        Ok(Over::Steps {
            first,
            last: self.after_word(To)?,
            step: self.after_word(By)?,
        })
    }

    pub(super) fn comprehension(&mut self, element: Id) -> Parsed {
        let heads = self.heads()?;
        Ok(self.node(self.span(element), Expr::Comprehension(element, heads)))
    }
}
