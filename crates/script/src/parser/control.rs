//! Definitions, conditionals and comprehensions.

use super::{Parsed, Parser};
use crate::error::Fault;
use crate::syntax::{Definition, Expr, Id, Loop, Over};
use crate::token::{Keyword, Kind};

impl Parser {
    fn eat_word(&mut self, word: Keyword) -> bool {
        self.eat(Kind::Keyword(word))
    }

    fn after_word(&mut self, word: Keyword) -> Parsed<Option<Id>> {
        self.eat_word(word).then(|| self.expression()).transpose()
    }

    /// `def Name(a, b) := e`, or an expression.
    pub(super) fn statement(&mut self) -> Parsed {
        let start = self.token.span;
        if !self.eat_word(Keyword::Def) {
            return self.expression();
        }
        let name = self.expect(Kind::Name, "the function's name")?;
        let parameters = self.enclosed(|parser| {
            let mut parameters = Vec::new();
            while parser.token.kind == Kind::Name && parameters.is_empty() || parser.eat(Kind::Comma) {
                let name = parser.expect(Kind::Name, "a parameter's name")?;
                if parameters.iter().any(|&other| parser.text(other) == parser.text(name)) {
                    return Err(Fault::new("two parameters have this name").at(&parser.source, name));
                }
                parameters.push(name);
            }
            Ok(parameters)
        })?;
        self.expect(Kind::Assign, "`:=`")?;
        let body = self.expression()?;
        Ok(self.node(start, Expr::Define(Box::new(Definition { name, parameters, body }))))
    }

    /// `if c then a elseif d then b else e end`.
    pub(super) fn conditional(&mut self) -> Parsed<Expr> {
        self.advance();
        let mut parts = Vec::new();
        while parts.is_empty() || self.eat_word(Keyword::Elseif) {
            parts.push(self.expression()?);
            self.expect(Kind::Keyword(Keyword::Then), "`then`")?;
            parts.push(self.expression()?);
        }
        parts.extend(self.after_word(Keyword::Else)?);
        self.expect(Kind::Keyword(Keyword::End), "`end`")?;
        Ok(Expr::If(parts.into()))
    }

    /// The heads after `element`: `for x in c` or `for k from a to b by s`, each with an optional `where`.
    pub(super) fn comprehension(&mut self, element: Id) -> Parsed {
        let mut loops = Vec::new();
        while self.eat_word(Keyword::For) {
            let variable = self.expect(Kind::Name, "the loop variable's name")?;
            let over = if let Some(collection) = self.after_word(Keyword::In)? {
                Over::Collection(collection)
            } else {
                let first =
                    self.after_word(Keyword::From)?.ok_or_else(|| self.unexpected("`in` or `from`"))?;
                let last = self.after_word(Keyword::To)?.ok_or_else(|| self.unexpected("`to`"))?;
                Over::Steps { first, last, step: self.after_word(Keyword::By)? }
            };
            loops.push(Loop { variable, over, filter: self.after_word(Keyword::Where)? });
        }
        Ok(self.node(self.span(element), Expr::Comprehension(element, loops.into())))
    }
}
