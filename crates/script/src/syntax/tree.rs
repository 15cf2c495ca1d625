//! The syntax tree. It is one flat list, so that dropping a deep tree does not recurse.

use std::sync::Arc;

use upstar_values::{Misere, Player};

use super::source::{Source, Span};
use super::symbol::Symbol;
use super::token::Relation;

/// A place in [`Program::nodes`].
pub(crate) type Id = u32;

/// A parsed input.
pub(crate) struct Program {
    pub source: Arc<Source>,
    pub nodes: Vec<Node>,
    pub statements: Vec<Id>,
    /// Whether the last statement ends with `;`, which hides its value.
    pub hidden: bool,
}

pub(crate) struct Node {
    pub expr: Expr,
    pub span: Span,
}

/// An expression or a statement. Long numerals and labels are kept only as spans of the source.
pub(crate) enum Expr {
    Integer(i64),
    Numeral,
    Boolean(bool),
    Name(Symbol),
    Text(Arc<str>),
    Misere(Misere),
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
    /// Braces that are not simplified.
    Quoted(Id),
    /// A sum that is not added up.
    QuotedSum {
        added: Box<[Id]>,
        subtracted: Box<[Id]>,
    },
    /// A map, whose elements are `Entry`s or one comprehension of them.
    Map(Box<[Id]>),
    /// `key => value`, in a map or as a named argument.
    Entry(Id, Id),
    Point(Id, Id),
    Comprehension(Id, Box<[Head]>),
    Loop(Box<Loop>),
    Block(Box<[Id]>),
    Return(Option<Id>),
    Break,
    Continue,
    Is(Id, Word),
    Prefix(Prefix, Id),
    Binary(Operator, Id, Id),
    And(Id, Id),
    Or(Id, Id),
    Call(Id, Box<[Id]>),
    Member(Box<Member>),
    /// The branches of `if` and each `elseif`, and then that of any `else`.
    If(Box<[Branch]>, Option<Id>),
    Assign(Symbol, Id),
    Declare(Symbol, Option<Id>),
    /// A `def`, or without a name a lambda.
    Define(Box<Definition>),
    Class(Box<ClassDefinition>),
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
    /// Joins the parts of one name, such as `1*` or `v*`. It adds, but the name stands for a
    /// canonical form.
    Suffix,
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

/// A name, and where it stands.
#[derive(Clone, Copy)]
pub(crate) struct Word {
    pub symbol: Symbol,
    pub span: Span,
}

/// The expression `receiver.name(arguments)`.
pub(crate) struct Member {
    pub receiver: Id,
    pub name: Word,
    /// This is `None` if there are no parentheses.
    pub arguments: Option<Box<[Id]>>,
}

/// A condition, and what is evaluated if it is the first that holds.
pub(crate) struct Branch {
    pub condition: Id,
    pub body: Id,
}

/// One `for` or `while` of a loop or a comprehension.
pub(crate) struct Head {
    /// A `for` has a variable, and the values that it runs over.
    pub over: Option<(Symbol, Over)>,
    /// The loop ends when its `while` fails.
    pub condition: Option<Id>,
    /// A turn is skipped when its `where` fails.
    pub filter: Option<Id>,
}

/// What a `for` runs over: `in collection`, or `from first to last by step`.
pub(crate) enum Over {
    Collection(Id),
    Steps {
        first: Id,
        last: Option<Id>,
        step: Option<Id>,
    },
}

/// Nested heads, and then one `do` or any number of `yield`s.
pub(crate) struct Loop {
    pub heads: Box<[Head]>,
    pub bodies: Box<[Id]>,
    pub yields: bool,
}

/// The parameter `name as class ? default`.
pub(crate) struct Parameter {
    pub name: Symbol,
    pub class: Option<Word>,
    pub default: Option<Id>,
}

/// A function or a method, or without a name a lambda.
pub(crate) struct Definition {
    pub name: Option<Word>,
    /// This is `None` for a method without parentheses.
    pub parameters: Option<Vec<Parameter>>,
    pub body: Id,
    pub overrides: bool,
}

pub(crate) struct ClassDefinition {
    pub name: Symbol,
    pub parameters: Vec<Parameter>,
    pub is_singleton: bool,
    pub base: Option<Word>,
    /// Each member is a `Declare`, a `Define` or a `Class`.
    pub members: Vec<Id>,
}

impl Program {
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn text(&self, span: Span) -> &str {
        &self.source[span.range()]
    }

    /// The function, method or lambda that the node `id` must define.
    pub fn definition(&self, id: Id) -> &Definition {
        match &self.node(id).expr {
            Expr::Define(definition) => definition,
            _ => unreachable!("a function is made from its definition"),
        }
    }

    /// The class that the node `id` must define.
    pub fn class_definition(&self, id: Id) -> &ClassDefinition {
        match &self.node(id).expr {
            Expr::Class(definition) => definition,
            _ => unreachable!("a class is made from its definition"),
        }
    }
}
