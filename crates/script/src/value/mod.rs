//! What an expression can evaluate to, and what can be done with it without running a script.
//!
//! This file has the type [`Value`] and the ways to make one. `access` reads a value as a Rust
//! type, and `convert` goes the other way.

mod access;
pub(crate) mod builtin;
pub(crate) mod cell;
mod certificates;
mod cgsuite_order;
pub(crate) mod classes;
pub(crate) mod collections;
pub(crate) mod comparison;
pub(crate) mod compounds;
mod convert;
mod enums;
pub(crate) mod family_classes;
pub(crate) mod function;
pub(crate) mod games;
pub(crate) mod generator;
pub(crate) mod graph_text;
pub(crate) mod graphs;
pub(crate) mod grids;
mod impartial;
pub(crate) mod infinitesimals;
mod kinds;
mod kos;
pub(crate) mod listing;
pub(crate) mod loopy;
mod misere;
pub(crate) mod mutable;
pub(crate) mod number;
pub(crate) mod object;
pub(crate) mod operators;
mod order;
pub(crate) mod parameters;
mod pictures;
mod play;
pub(crate) mod positions;
mod printing;
mod questions;
pub(crate) mod records;
pub(crate) mod regex;
mod scoring;
pub(crate) mod scripted;
mod sensible;
mod stoppers;
mod surreal_sums;
pub(crate) mod tables;
pub(crate) mod text;
mod transfinite;
mod trees;
mod valuation;
pub(crate) mod variants;
pub(crate) mod written;
mod xiangqi;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use dashu_int::IBig;
use upstar_rules::{Family, Grid, Position, Rules};
use upstar_values::{Game, Loopy, Misere, Outcome, Player, Thermograph, Uptimal, Variant, budget};

use self::builtin::Builtin;
use self::classes::BuiltinClass;
use self::compounds::CompoundType;
use self::function::Function;
use self::mutable::Mutable;
use self::number::Number;
use self::object::{Class, Object};
use self::records::Shape;
use self::text::{Figure, FigureText};
use crate::syntax::error::Fault;
use crate::syntax::symbol::Symbol;
use crate::syntax::tree::Program;

/// A value, or the reason that there is none.
pub(crate) type Computed = Result<Value, Fault>;

/// The result of an expression: a game, a number, a position, a collection, and so on. The default
/// is `Nothing`.
///
/// ```
/// use upstar_script::Session;
/// let mut session = Session::default();
/// let value = session.evaluate("{2|0} + 1")?.unwrap();
/// assert_eq!(value.to_string(), "{3|1}");
/// assert!(value.as_game().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Value(pub(crate) Datum);

/// The kinds of value. Each is cheap to copy.
#[derive(Clone, Default)]
pub(crate) enum Datum {
    #[default]
    Nothing,
    Boolean(bool),
    Number(Number),
    /// A surreal number that is not rational.
    Surreal(Arc<upstar_values::Surreal>),
    /// A number that is not dyadic, plus a game that is no number and does not absorb it.
    SurrealSum(Arc<upstar_values::SurrealSum>),
    /// The nimber of an infinite ordinal.
    TransfiniteNimber(Arc<upstar_values::TransfiniteNimber>),
    /// A short game that is not a number.
    Game(Game),
    /// A game whose graph has a cycle, although its value may be short.
    Loopy(Loopy),
    Misere(Misere),
    Uptimal(Arc<Uptimal>),
    Thermograph(Arc<Thermograph>),
    Picture(Arc<upstar_draw::Picture>),
    Certificate(Arc<upstar_study::Certificate>),
    Generator(Arc<generator::Generator>),
    Player(Player),
    Outcome(Outcome),
    Text(Arc<str>),
    /// Text that prints without quotes.
    Output(Arc<str>),
    /// An output of a class of its own, such as a table.
    Figure(Figure, Arc<FigureText>),
    Point(i64, i64),
    Grid(Arc<Grid>),
    Strip(Arc<Grid>),
    Graph(Arc<graphs::Graph>),
    /// A graph, and the offset of one of its vertices.
    Vertex(Arc<graphs::Graph>, usize),
    /// The offsets of the ends of an edge, and its label.
    Edge(Arc<Elements>),
    List(Arc<Elements>),
    /// The elements are sorted by [`Value::sort_order`], without repeats.
    Set(Arc<Elements>),
    /// The keys, as a set has them, and their values.
    Map([Arc<Elements>; 2]),
    /// A key and its value.
    Entry(Arc<Elements>),
    Mutable(Arc<Mutable>),
    Record(&'static Shape, Arc<Elements>),
    Shape(&'static Shape),
    Function(Arc<Function>),
    Builtin(&'static Builtin),
    /// A function that a ruleset holds, and that no script wrote.
    Callback(upstar_rules::Function),
    Script(Arc<Program>),
    /// A class, with the object that it is nested in.
    Class(Arc<Class>, Option<Arc<Object>>),
    Object(Arc<Object>),
    BuiltinClass(&'static BuiltinClass),
    /// An instance of a built-in enum, by its offset.
    Literal(&'static BuiltinClass, u8),
    /// A package, by its path, such as `game.grid`.
    Package(Symbol),
    Family(&'static Family),
    Rules(Rules),
    Position(Arc<Position>),
    /// Left's options and Right's, as they were written.
    Form([Arc<Elements>; 2]),
    /// The terms that are added and those that are subtracted. None is a compound itself.
    Compound([Arc<Elements>; 2]),
    /// The base and the top of an ordinal sum.
    Ordinal(Arc<Elements>),
    /// The two games of a compound that is neither of those.
    Combined(CompoundType, Arc<Elements>),
    /// A variant of one game.
    Variant(Variant, Arc<Elements>),
    /// A variant of one ruleset.
    VariantRules(Variant, Arc<Elements>),
}

/// The values in a collection, a record, or one side of a form.
#[derive(Clone, Default)]
pub(crate) struct Elements {
    items: Vec<Value>,
    /// A list that was made as a range remembers that, and prints as one.
    range: Option<Box<Progression>>,
    /// The terms that a sum adds remember how the sum was written.
    written: Option<Arc<written::Operation>>,
    /// Forms share their followers, so hashing each afresh could take exponential time.
    hash: OnceLock<u64>,
}

/// The range `first..last..step`.
#[derive(Clone)]
pub(crate) struct Progression {
    pub first: IBig,
    pub last: IBig,
    pub step: IBig,
}

impl Elements {
    pub fn new(items: Vec<Value>) -> Arc<Elements> {
        Arc::new(Elements {
            items,
            range: None,
            written: None,
            hash: OnceLock::new(),
        })
    }

    pub fn range(&self) -> Option<&Progression> {
        self.range.as_deref()
    }

    pub fn items_mut(&mut self) -> &mut Vec<Value> {
        self.range = None;
        self.hash = OnceLock::new();
        &mut self.items
    }
}

impl std::ops::Deref for Elements {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.items
    }
}

impl Drop for Elements {
    fn drop(&mut self) {
        if !self.items.is_empty() {
            budget::with_stack(|| self.items.clear());
        }
    }
}

impl Value {
    pub(crate) const NOTHING: Value = Value(Datum::Nothing);

    /// A list of these elements.
    ///
    /// ```
    /// use upstar_script::Value;
    /// let list = Value::list(vec![Value::from(2_i64), Value::from("two")]);
    /// assert_eq!(list.to_string(), r#"[2,"two"]"#);
    /// ```
    pub fn list(elements: Vec<Value>) -> Value {
        Value(Datum::List(Elements::new(elements)))
    }

    /// The coordinates of a cell.
    #[doc(hidden)]
    pub fn coordinates(row: i64, column: i64) -> Value {
        Value(Datum::Point(row, column))
    }

    pub(crate) fn range(items: Vec<Value>, progression: Progression) -> Value {
        Value(Datum::List(Arc::new(Elements {
            items,
            range: Some(Box::new(progression)),
            written: None,
            hash: OnceLock::new(),
        })))
    }

    /// A set of these elements.
    ///
    /// ```
    /// use upstar_script::Value;
    /// let elements = [2_i64, 1, 2].map(Value::from);
    /// assert_eq!(Value::set(elements.to_vec()).to_string(), "{1,2}");
    /// ```
    pub fn set(mut elements: Vec<Value>) -> Value {
        for element in &mut elements {
            if matches!(element.0, Datum::Mutable(_)) {
                *element = element.frozen().into_owned();
            }
        }
        elements.sort_by(Value::sort_order);
        elements.dedup();
        Value(Datum::Set(Elements::new(elements)))
    }

    /// A map. Of two entries with one key the later counts.
    ///
    /// ```
    /// use upstar_script::Value;
    /// let early = (Value::from("key"), Value::from(false));
    /// let late = (Value::from("key"), Value::from(true));
    /// assert_eq!(Value::map(vec![early, late]).to_string(), r#"{"key" => true}"#);
    /// ```
    pub fn map(entries: Vec<(Value, Value)>) -> Value {
        let mut entries: Vec<_> = entries
            .into_iter()
            .rev()
            .map(|(key, value)| (key.frozen().into_owned(), value))
            .collect();
        entries.sort_by(|a, b| a.0.sort_order(&b.0));
        entries.dedup_by(|later, earlier| later.0 == earlier.0);
        let (keys, values) = entries.into_iter().unzip();
        Value(Datum::Map([keys, values].map(Elements::new)))
    }

    /// The game with these options for Left and for Right, unsimplified.
    pub(crate) fn form(sides: [Vec<Value>; 2]) -> Value {
        Value(Datum::Form(sides.map(Elements::new)))
    }

    /// A sum that is not added up.
    pub(crate) fn compound(added: Vec<Value>, subtracted: Vec<Value>) -> Value {
        Value(Datum::Compound([added, subtracted].map(Elements::new)))
    }

    /// The sum of `terms`, which is not added up. One term is itself, and none is 0.
    pub(crate) fn sum_of(mut terms: Vec<Value>) -> Value {
        match terms.len() {
            0 | 1 => terms.pop().unwrap_or(Game::ZERO.into()),
            _ => Value::compound(terms, Vec::new()),
        }
    }

    /// The value, or `Nothing` if there is none.
    pub(crate) fn optional(value: Option<impl Into<Value>>) -> Value {
        value.map_or(Value::NOTHING, Into::into)
    }

    /// Text that prints without quotes.
    pub(crate) fn output(text: impl Into<Arc<str>>) -> Value {
        Value(Datum::Output(text.into()))
    }

    /// The elements of a list or a set, which are not copied if nothing else holds it.
    pub(crate) fn into_elements(self) -> Result<Vec<Value>, Fault> {
        match self.0 {
            Datum::List(elements) | Datum::Set(elements) => {
                Ok(std::mem::take(&mut Arc::unwrap_or_clone(elements).items))
            }
            _ => Ok(self.frozen().elements()?.to_vec()),
        }
    }

    /// Whether it can change in place.
    pub(crate) fn is_mutable(&self) -> bool {
        match &self.0 {
            Datum::Mutable(mutable) => !matches!(**mutable, Mutable::Output(_)),
            Datum::Generator(_) => true,
            Datum::Object(object) => object.identity != 0,
            _ => false,
        }
    }

    /// A mutable collection or output as what it holds now, and anything else as it is.
    #[inline]
    pub(crate) fn frozen(&self) -> Cow<'_, Value> {
        if let Datum::Mutable(mutable) = &self.0 {
            Cow::Owned(mutable.contents())
        } else {
            Cow::Borrowed(self)
        }
    }
}
