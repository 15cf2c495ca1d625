//! Functions, lambdas and classes.

use super::{Parsed, Parser};
use crate::syntax::error::Fault;
use crate::syntax::token::{Bracket, Keyword, Kind};
use crate::syntax::tree::{ClassDefinition, Definition, Expr, Parameter, Word};

impl Parser {
    /// A name, after any packages.
    pub(super) fn class_name(&mut self) -> Parsed<Word> {
        let mut name = self.word("the name of a class")?;
        while self.eat(Kind::Dot) {
            name = self.word("the name of a class")?;
        }
        Ok(name)
    }

    /// The parameters in the parentheses that come next, if any do.
    fn parameters(&mut self) -> Parsed<Option<Vec<Parameter>>> {
        if self.token.kind != Kind::Open(Bracket::Round) {
            return Ok(None);
        }
        self.enclosed(Parser::parameter_list).map(Some)
    }

    fn parameter_list(&mut self) -> Parsed<Vec<Parameter>> {
        let mut parameters = Vec::<Parameter>::new();
        while (parameters.is_empty() && self.token.kind == Kind::Name) || self.eat(Kind::Comma) {
            let name = self.word("a parameter's name")?;
            if parameters.iter().any(|other| other.name == name.symbol) {
                let fault = Fault::new("two parameters have this name");
                return Err(fault.at(&self.source, name.span));
            }
            let class = self.class_after(Keyword::As)?;
            let default = self.expression_after(Kind::Question)?;
            parameters.push(Parameter {
                name: name.symbol,
                class,
                default,
            });
        }
        Ok(parameters)
    }

    /// The class that is named after the keyword `word`, if that comes next.
    fn class_after(&mut self, word: Keyword) -> Parsed<Option<Word>> {
        if self.eat_word(word) {
            Ok(Some(self.class_name()?))
        } else {
            Ok(None)
        }
    }

    /// The body that comes next, as a function. No loop around it is in reach of its `break`.
    fn function(
        &mut self,
        name: Option<Word>,
        parameters: Option<Vec<Parameter>>,
        overrides: bool,
    ) -> Parsed<Expr> {
        let in_loop = std::mem::replace(&mut self.in_loop, false);
        let body = match name {
            Some(_) => self.block_or_expression()?,
            None => self.expression()?,
        };
        self.in_loop = in_loop;
        Ok(Expr::Define(Box::new(Definition {
            name,
            parameters,
            body,
            overrides,
        })))
    }

    /// A `def`. Only a method may go without parentheses.
    pub(super) fn definition(&mut self, is_method: bool) -> Parsed<Expr> {
        let overrides = self.eat_word(Keyword::Override);
        self.expect(Kind::Keyword(Keyword::Def), "`def`")?;
        let name = self.word("the function's name")?;
        let parameters = self.parameters()?;
        if name.symbol.text() == "op" && parameters.is_none() && self.token.kind != Kind::Assign {
            return Err(
                Fault::new("CGScript's `def op` is not supported").at(&self.source, name.span)
            );
        } else if parameters.is_none() && !is_method {
            return Err(self.unexpected("`(` and the function's parameters"));
        } else if self.token.kind != Kind::Keyword(Keyword::Begin) {
            self.expect(Kind::Assign, "`:=` or `begin`")?;
        }
        self.function(Some(name), parameters, overrides)
    }

    /// Whether the parentheses that come next hold only names, and have `->` after them.
    pub(super) fn starts_lambda(&self) -> bool {
        let mut token = self.after(self.token);
        while matches!(
            token.kind,
            Kind::Name | Kind::Comma | Kind::Dot | Kind::Keyword(Keyword::As)
        ) {
            token = self.after(token);
        }
        token.kind == Kind::Close(Bracket::Round) && self.after(token).kind == Kind::Gives
    }

    pub(super) fn lambda(&mut self) -> Parsed {
        let start = self.token.span;
        let parameters = match self.parameters()? {
            Some(parameters) => parameters,
            None => {
                vec![Parameter {
                    name: self.word("a parameter's name")?.symbol,
                    class: None,
                    default: None,
                }]
            }
        };
        self.expect(Kind::Gives, "`->`")?;
        let expr = self.function(None, Some(parameters), false)?;
        Ok(self.node(start, expr))
    }

    /// A `var`, with any value.
    pub(super) fn declaration(&mut self) -> Parsed<Expr> {
        self.advance();
        let name = self.word("the variable's name")?.symbol;
        let value = self.expression_after(Kind::Assign)?;
        Ok(Expr::Declare(name, value))
    }

    pub(super) fn class(&mut self) -> Parsed<Expr> {
        let is_singleton = self.eat_word(Keyword::Singleton);
        let opening = self.expect(Kind::Keyword(Keyword::Class), "`class`")?;
        let name = self.word("the name of the class")?;
        let parameters = self.parameters()?.unwrap_or_default();
        if is_singleton && !parameters.is_empty() {
            return Err(
                Fault::new("a singleton class has no parameters").at(&self.source, name.span)
            );
        }
        let base = self.class_after(Keyword::Extends)?;
        if self.token.kind == Kind::Comma {
            return Err(
                Fault::new("CGScript's multiple inheritance is not supported")
                    .at(&self.source, self.token.span),
            );
        }
        let mut members = Vec::new();
        while !matches!(self.token.kind, Kind::End | Kind::Keyword(Keyword::End)) {
            self.refuse_unsupported()?;
            let start = self.token.span;
            let member = match self.token.kind {
                Kind::Keyword(Keyword::Var) => self.declaration()?,
                Kind::Keyword(Keyword::Def | Keyword::Override) => self.definition(true)?,
                Kind::Keyword(Keyword::Class | Keyword::Singleton) => self.nested(Parser::class)?,
                Kind::Semicolon => {
                    self.advance();
                    continue;
                }
                _ => return Err(self.unexpected("`def`, `var`, `class` or `end`")),
            };
            members.push(self.node(start, member));
        }
        self.close(opening)?;
        Ok(Expr::Class(Box::new(ClassDefinition {
            name: name.symbol,
            parameters,
            is_singleton,
            base,
            members,
        })))
    }
}
