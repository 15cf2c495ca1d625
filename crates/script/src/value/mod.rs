//! What an expression can evaluate to.

pub(crate) mod builtin;
pub(crate) mod collections;
mod convert;
pub(crate) mod function;
pub(crate) mod games;
pub(crate) mod grids;
mod impartial;
pub(crate) mod loopy;
pub(crate) mod membership;
pub(crate) mod number;
pub(crate) mod object;
pub(crate) mod operators;
mod order;
mod pictures;
mod play;
pub(crate) mod positions;
mod printing;
mod questions;
pub(crate) mod records;
pub(crate) mod scripted;
pub(crate) mod text;

use std::borrow::Cow;
use std::sync::{Arc, Mutex, OnceLock};

use dashu_int::IBig;
use upstar_rules::{Family, Grid, Position, Rules};
use upstar_values::{
    Dyadic, Game, Loopy, Misere, Outcome, Player, Style, Thermograph, Uptimal, budget, clip,
};

use self::builtin::Builtin;
use self::function::Function;
use self::number::Number;
use self::object::{Class, Object};
use self::records::Shape;
use crate::lock::lock;
use crate::syntax::error::Fault;
use crate::syntax::tree::Program;

/// A value, or the reason that there is none.
pub(crate) type Computed = Result<Value, Fault>;

/// The result of an expression: a game, a number, a position, a collection, and so on. The default is `Nothing`.
#[derive(Clone, Default)]
pub struct Value(pub(crate) Datum);

#[derive(Clone, Default)]
pub(crate) enum Datum {
    #[default]
    Nothing,
    Boolean(bool),
    Number(Number),
    /// Never a number.
    Game(Game),
    /// Its graph has a cycle, although its value may be short.
    Loopy(Loopy),
    Misere(Misere),
    Uptimal(Arc<Uptimal>),
    Thermograph(Arc<Thermograph>),
    Picture(Arc<upstar_draw::Picture>),
    Player(Player),
    Outcome(Outcome),
    Text(Arc<str>),
    /// Text that prints without quotes.
    Output(Arc<str>),
    Point(i64, i64),
    Grid(Arc<Grid>),
    Strip(Arc<Grid>),
    List(Arc<Elements>),
    /// Sorted by [`Value::sort_order`], without repeats.
    Set(Arc<Elements>),
    /// The keys, as a set has them, and their values.
    Map([Arc<Elements>; 2]),
    Mutable(Arc<Mutex<Arc<Elements>>>),
    Record(&'static Shape, Arc<Elements>),
    Shape(&'static Shape),
    Function(Arc<Function>),
    Builtin(&'static Builtin),
    Script(Arc<Program>),
    /// With the object that it is nested in.
    Class(Arc<Class>, Option<Arc<Object>>),
    Object(Arc<Object>),
    /// `System`, `Grid`, a package, and the like.
    Space(&'static str),
    Family(&'static Family),
    Rules(Rules),
    Position(Arc<Position>),
    /// Left's options and Right's, as they were written.
    Form([Arc<Elements>; 2]),
    /// The terms that are added and those that are subtracted. None is a compound itself.
    Compound([Arc<Elements>; 2]),
    /// The base and the top of an ordinal sum.
    Ordinal(Arc<Elements>),
    /// One game, with every move open to both players.
    Variant(Arc<Elements>),
}

#[derive(Clone, Default)]
pub(crate) struct Elements {
    items: Vec<Value>,
    /// The first, the last and the step, if it was made as a range.
    range: Option<Box<[IBig; 3]>>,
    /// Forms share their followers, so hashing each afresh could take exponential time.
    hash: OnceLock<u64>,
}

impl Elements {
    pub fn new(items: Vec<Value>) -> Arc<Elements> {
        Arc::new(Elements {
            items,
            range: None,
            hash: OnceLock::new(),
        })
    }

    pub fn range(&self) -> Option<&[IBig; 3]> {
        self.range.as_deref()
    }

    pub fn push(&mut self, value: Value) {
        self.items.push(value);
        (self.range, self.hash) = Default::default();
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
        budget::with_stack(|| self.items.clear());
    }
}

impl Value {
    pub(crate) const NOTHING: Value = Value(Datum::Nothing);

    /// A list of these elements.
    pub fn list(elements: Vec<Value>) -> Value {
        Value(Datum::List(Elements::new(elements)))
    }

    /// The coordinates of a cell.
    #[doc(hidden)]
    pub fn coordinates(row: i64, column: i64) -> Value {
        Value(Datum::Point(row, column))
    }

    pub(crate) fn range(items: Vec<Value>, ends: [IBig; 3]) -> Value {
        Value(Datum::List(Arc::new(Elements {
            items,
            range: Some(Box::new(ends)),
            hash: OnceLock::new(),
        })))
    }

    /// A set of these elements.
    pub fn set(mut elements: Vec<Value>) -> Value {
        elements
            .iter_mut()
            .filter(|element| matches!(element.0, Datum::Mutable(_)))
            .for_each(|list| *list = list.frozen().into_owned());
        elements.sort_by(Value::sort_order);
        elements.dedup();
        Value(Datum::Set(Elements::new(elements)))
    }

    /// A map. Of two entries with one key the later counts.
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

    pub(crate) fn form(sides: [Vec<Value>; 2]) -> Value {
        Value(Datum::Form(sides.map(Elements::new)))
    }

    pub(crate) fn compound(added: Vec<Value>, subtracted: Vec<Value>) -> Value {
        Value(Datum::Compound([added, subtracted].map(Elements::new)))
    }

    /// The value, or `Nothing` if there is none.
    pub(crate) fn optional(value: Option<impl Into<Value>>) -> Value {
        value.map_or(Value::NOTHING, Into::into)
    }

    pub(crate) fn output(text: impl Into<Arc<str>>) -> Value {
        Value(Datum::Output(text.into()))
    }

    /// A `MutableList` as the list that it holds now, and anything else as it is.
    #[inline]
    pub(crate) fn frozen(&self) -> Cow<'_, Value> {
        if let Datum::Mutable(list) = &self.0 {
            Cow::Owned(Value(Datum::List(lock(list).clone())))
        } else {
            Cow::Borrowed(self)
        }
    }

    /// Whether this is `Nothing`.
    pub fn is_nothing(&self) -> bool {
        matches!(self.0, Datum::Nothing)
    }

    pub(crate) fn is_callable(&self) -> bool {
        use Datum::*;
        matches!(
            self.0,
            Function(_)
                | Builtin(_)
                | Script(_)
                | Class(..)
                | Object(_)
                | Family(_)
                | Rules(_)
                | Shape(_)
        )
    }

    /// The text that this is, if it is a string.
    pub fn as_text(&self) -> Option<&str> {
        if let Datum::Text(text) | Datum::Output(text) = &self.0 {
            Some(text)
        } else {
            None
        }
    }

    pub(crate) fn text(&self) -> Result<&str, Fault> {
        self.as_text().ok_or_else(|| self.mismatch("a string"))
    }

    /// An integer of a size that coordinates, indices and counts have.
    #[doc(hidden)]
    pub fn small(&self) -> Result<i64, Fault> {
        i64::try_from(self.integer()?).map_err(|_| self.mismatch("an integer below 2^63 in size"))
    }

    /// An integer that is 0 or more.
    #[doc(hidden)]
    pub fn count(&self) -> Result<usize, Fault> {
        usize::try_from(self.small()?).map_err(|_| self.mismatch("an integer that is 0 or more"))
    }

    /// The short game that this is, if it is one. Dyadic numbers are games.
    pub fn as_game(&self) -> Option<Game> {
        match &self.0 {
            Datum::Game(game) => Some(*game),
            Datum::Loopy(game) => game.as_short(),
            Datum::Uptimal(uptimal) => Some(uptimal.value()),
            Datum::Number(Number::Dyadic(number)) => Some(number.clone().into()),
            _ => None,
        }
    }

    /// The game that this is, short or loopy, if it is one.
    pub fn as_loopy(&self) -> Option<Loopy> {
        self.as_typed_loopy()
            .cloned()
            .or_else(|| self.as_game().map(Loopy::from))
    }

    /// The loopy game that this is, if it was made with a cycle. Its value may still be short.
    pub fn as_typed_loopy(&self) -> Option<&Loopy> {
        if let Datum::Loopy(game) = &self.0 {
            Some(game)
        } else {
            None
        }
    }

    /// The game that this is worth, with a graph even if it is short.
    #[doc(hidden)]
    pub fn loopy(&self) -> Result<Loopy, Fault> {
        if self.is_position() {
            return self.valued()?.loopy();
        }
        self.as_typed_loopy()
            .cloned()
            .map_or_else(|| self.game().map(Loopy::from), Ok)
    }

    /// What this adds to a side of a game: itself, or the elements of a collection.
    pub(crate) fn spliced(&self) -> &[Value] {
        self.as_elements().unwrap_or(std::slice::from_ref(self))
    }

    /// The game that this is, with each follower named once. It has no length limit, and reads back.
    pub fn to_listing(&self) -> Option<String> {
        match self.as_game() {
            Some(game) => Some(game.to_listing()),
            None => self.as_typed_loopy().map(Loopy::to_listing),
        }
    }

    /// The truth value that this is, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Datum::Boolean(truth) = self.0 {
            Some(truth)
        } else {
            None
        }
    }

    /// The elements of a list or a set.
    pub fn as_elements(&self) -> Option<&[Value]> {
        if let Datum::List(elements) | Datum::Set(elements) = &self.0 {
            Some(elements)
        } else {
            None
        }
    }

    pub(crate) fn as_number(&self) -> Option<&Number> {
        if let Datum::Number(number) = &self.0 {
            Some(number)
        } else {
            None
        }
    }

    /// The short game that this is worth.
    #[doc(hidden)]
    pub fn game(&self) -> Result<Game, Fault> {
        if self.is_position() {
            return self.valued()?.game();
        }
        self.as_game().ok_or_else(|| match &self.0 {
            Datum::Number(Number::Fraction(_)) => {
                Fault::new(format!("{} is not a short game", self.quoted()))
                    .hint("a number is one only if its denominator is a power of two")
            }
            Datum::Loopy(_) => Fault::new(format!(
                "this needs a short game, but {} is loopy",
                self.quoted()
            )),
            Datum::Misere(_) => self
                .mismatch("a game of normal play")
                .hint("`NimValue` gives the Grundy value of a misère game"),
            Datum::Set(_) => self
                .mismatch("a game")
                .hint("a game has a bar in its braces, as in `{1|}`"),
            _ => self.mismatch("a game"),
        })
    }

    /// The game that this is worth, short or loopy.
    #[doc(hidden)]
    pub fn any_game(&self) -> Result<Value, Fault> {
        let value = self.valued()?;
        if value.as_typed_loopy().is_some() {
            Ok(value.into_owned())
        } else {
            value.game().map(Value::from)
        }
    }

    pub(crate) fn boolean(&self) -> Result<bool, Fault> {
        self.as_bool().ok_or_else(|| self.mismatch("true or false"))
    }

    pub(crate) fn elements(&self) -> Result<&[Value], Fault> {
        self.as_elements()
            .ok_or_else(|| self.mismatch("a list or a set"))
    }

    pub(crate) fn number(&self) -> Result<&Number, Fault> {
        self.as_number().ok_or_else(|| self.mismatch("a number"))
    }

    pub(crate) fn dyadic(&self) -> Result<&Dyadic, Fault> {
        if let Some(Number::Dyadic(number)) = self.as_number() {
            Ok(number)
        } else {
            Err(self.mismatch("a dyadic number"))
        }
    }

    pub(crate) fn as_integer(&self) -> Option<&IBig> {
        match self.as_number() {
            Some(Number::Dyadic(number)) if number.is_integer() => Some(number.numerator()),
            _ => None,
        }
    }

    pub(crate) fn integer(&self) -> Result<&IBig, Fault> {
        self.as_integer().ok_or_else(|| self.mismatch("an integer"))
    }

    /// The player that this is.
    #[doc(hidden)]
    pub fn player(&self) -> Result<Player, Fault> {
        if let Datum::Player(player) = self.0 {
            Ok(player)
        } else {
            Err(self.mismatch("Left or Right"))
        }
    }

    /// The fault of finding this value where something else was wanted.
    #[doc(hidden)]
    pub fn mismatch(&self, wanted: &str) -> Fault {
        Fault::new(format!("expected {wanted}, found {}", self.quoted()))
    }

    pub(crate) fn quoted(&self) -> String {
        self.to_text_within(Style::Text, 400).map_or_else(
            |_| "a large value".into(),
            |text| format!("`{}`", clip(&text)),
        )
    }
}
