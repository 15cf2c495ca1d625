//! The syntax tree. It is one flat list, so that dropping a deep tree does not recurse.

use std::sync::Arc;

use upstar_values::Player;

use crate::error::Span;
use crate::token::Relation;

/// A place in [`Program::nodes`].
pub(crate) type Id = u32;

pub(crate) struct Program {
    pub source: Arc<str>,
    pub nodes: Vec<Node>,
    pub statements: Vec<Id>,
    /// Whether the last statement ends with `;`, which hides its value.
    pub hidden: bool,
}

pub(crate) struct Node {
    pub expr: Expr,
    pub span: Span,
}

/// Names and long numerals are spans of the source.
pub(crate) enum Expr {
    Integer(i64),
    Numeral,
    Boolean(bool),
    Name,
    /// The digits after the point in CGSuite's print of an uptimal: the multiples of ↑, ↑², ….
    Uptimal(Box<[i64]>),
    Nimber(Id),
    Arrow(Player, Arrow, Id),
    Tiny(Player, Id),
    /// Left's options and then Right's, and how many are Left's.
    Braces(Box<[Id]>, u32),
    /// A name for the braces that follow, by which their options can return to them.
    Labelled(Span, Id),
    Pass,
    List(Box<[Id]>),
    Set(Box<[Id]>),
    Comprehension(Id, Box<[Loop]>),
    Prefix(Prefix, Id),
    Binary(Operator, Id, Id),
    And(Id, Id),
    Or(Id, Id),
    /// A function or variable by name, with its arguments.
    Call(Span, Box<[Id]>),
    /// A built-in by name, with the receiver as the first argument.
    Member(Span, Box<[Id]>),
    /// Conditions and their results in turn, then perhaps the result when none holds.
    If(Box<[Id]>),
    Assign(Span, Id),
    Define(Box<Definition>),
}

/// What the number after an arrow means.
#[derive(Clone, Copy)]
pub(crate) enum Arrow {
    Multiple,
    Power,
    SumOfPowers,
}

#[derive(Clone, Copy)]
pub(crate) enum Prefix {
    Plus,
    Minus,
    Switch,
    Not,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    AddSwitch,
    Multiply,
    Divide,
    Remainder,
    Power,
    OrdinalSum,
    Sides,
    Range,
    Index,
    Compare(Relation),
}

/// One `for` of a comprehension.
pub(crate) struct Loop {
    pub variable: Span,
    pub over: Over,
    pub filter: Option<Id>,
}

pub(crate) enum Over {
    Collection(Id),
    Steps { first: Id, last: Id, step: Option<Id> },
}

pub(crate) struct Definition {
    pub name: Span,
    pub parameters: Vec<Span>,
    pub body: Id,
}

impl Program {
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn text(&self, span: Span) -> &str {
        &self.source[span.range()]
    }
}
