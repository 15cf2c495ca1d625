//! What an expression can evaluate to.

use std::cmp::Ordering;
use std::sync::Arc;

use dashu_int::IBig;
use upstar_values::{Dyadic, Game, Loopy, Outcome, Player, Style, budget};

use crate::error::{Fault, clip};
use crate::number::Number;
use crate::syntax::{Id, Program};

/// The result of an expression: a game, a number, a truth value, a collection, and so on.
#[derive(Clone)]
pub struct Value(pub(crate) Datum);

#[derive(Clone)]
pub(crate) enum Datum {
    Nothing,
    Boolean(bool),
    Number(Number),
    /// Never a number.
    Game(Game),
    /// Its graph has a cycle, although its value may be short.
    Loopy(Loopy),
    Player(Player),
    Outcome(Outcome),
    List(Arc<Elements>),
    /// Sorted by [`Value::sort_order`], without repeats.
    Set(Arc<Elements>),
    Function(Function),
}

pub(crate) struct Elements(Vec<Value>);

impl Drop for Elements {
    fn drop(&mut self) {
        budget::with_stack(|| self.0.clear());
    }
}

/// A `def`, with the text that it came from.
#[derive(Clone)]
pub(crate) struct Function {
    pub program: Arc<Program>,
    pub definition: Id,
}

impl Value {
    pub(crate) const NOTHING: Value = Value(Datum::Nothing);

    pub(crate) fn list(elements: Vec<Value>) -> Value {
        Value(Datum::List(Arc::new(Elements(elements))))
    }

    pub(crate) fn set(mut elements: Vec<Value>) -> Value {
        elements.sort_by(Value::sort_order);
        elements.dedup();
        Value(Datum::Set(Arc::new(Elements(elements))))
    }

    /// The short game that this is, if it is one. Dyadic numbers are games.
    pub fn as_game(&self) -> Option<Game> {
        match &self.0 {
            Datum::Game(game) => Some(*game),
            Datum::Loopy(game) => game.as_short(),
            Datum::Number(Number::Dyadic(number)) => Some(number.clone().into()),
            _ => None,
        }
    }

    /// The game that this is, short or loopy, if it is one.
    pub fn as_loopy(&self) -> Option<Loopy> {
        self.as_typed_loopy().cloned().or_else(|| self.as_game().map(Loopy::from))
    }

    /// The loopy game that this is, if it was made with a cycle. Its value may still be short.
    pub fn as_typed_loopy(&self) -> Option<&Loopy> {
        if let Datum::Loopy(game) = &self.0 { Some(game) } else { None }
    }

    pub(crate) fn loopy(&self) -> Result<Loopy, Fault> {
        self.as_typed_loopy().cloned().map_or_else(|| self.game().map(Loopy::from), Ok)
    }

    /// What this adds to a side of a game: itself, or the elements of a collection.
    pub(crate) fn spliced(&self) -> &[Value] {
        self.as_elements().unwrap_or(std::slice::from_ref(self))
    }

    /// The truth value that this is, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Datum::Boolean(truth) = self.0 { Some(truth) } else { None }
    }

    /// The elements of a list or a set.
    pub fn as_elements(&self) -> Option<&[Value]> {
        if let Datum::List(elements) | Datum::Set(elements) = &self.0 { Some(&elements.0) } else { None }
    }

    pub(crate) fn as_number(&self) -> Option<&Number> {
        if let Datum::Number(number) = &self.0 { Some(number) } else { None }
    }

    pub(crate) fn game(&self) -> Result<Game, Fault> {
        self.as_game().ok_or_else(|| match &self.0 {
            Datum::Number(Number::Fraction(_)) => {
                Fault::new(format!("{} is not a short game", self.quoted()))
                    .hint("a number is one only if its denominator is a power of two")
            }
            Datum::Loopy(_) => Fault::new(format!("this needs a short game, but {} is loopy", self.quoted())),
            Datum::Set(_) => self.mismatch("a game").hint("a game has a bar in its braces, as in `{1|}`"),
            _ => self.mismatch("a game"),
        })
    }

    pub(crate) fn boolean(&self) -> Result<bool, Fault> {
        self.as_bool().ok_or_else(|| self.mismatch("true or false"))
    }

    pub(crate) fn elements(&self) -> Result<&[Value], Fault> {
        self.as_elements().ok_or_else(|| self.mismatch("a list or a set"))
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

    pub(crate) fn integer(&self) -> Result<&IBig, Fault> {
        match self.as_number() {
            Some(Number::Dyadic(number)) if number.is_integer() => Ok(number.numerator()),
            _ => Err(self.mismatch("an integer")),
        }
    }

    pub(crate) fn player(&self) -> Result<Player, Fault> {
        if let Datum::Player(player) = self.0 { Ok(player) } else { Err(self.mismatch("Left or Right")) }
    }

    pub(crate) fn mismatch(&self, wanted: &str) -> Fault {
        Fault::new(format!("expected {wanted}, found {}", self.quoted()))
    }

    pub(crate) fn quoted(&self) -> String {
        self.to_text_within(Style::Text, 400)
            .map_or_else(|_| "a large value".into(), |text| format!("`{}`", clip(&text)))
    }

    /// A total order in which equal values, and only they, tie.
    pub(crate) fn sort_order(&self, other: &Value) -> Ordering {
        let short = |value: &Value| value.as_typed_loopy().and_then(Loopy::as_short).map(Value::from);
        let (ours, theirs) = (short(self), short(other));
        match (&ours.as_ref().unwrap_or(self).0, &theirs.as_ref().unwrap_or(other).0) {
            (Datum::Loopy(a), Datum::Loopy(b)) => a.to_listing().cmp(&b.to_listing()),
            (Datum::Boolean(a), Datum::Boolean(b)) => a.cmp(b),
            (Datum::Number(a), Datum::Number(b)) => a.cmp(b),
            (Datum::Game(a), Datum::Game(b)) => a.print_order(*b),
            (Datum::Player(a), Datum::Player(b)) => a.cmp(b),
            (Datum::Outcome(a), Datum::Outcome(b)) => a.cmp(b),
            (Datum::List(a), Datum::List(b)) | (Datum::Set(a), Datum::Set(b)) if !Arc::ptr_eq(a, b) => {
                let mut orders = a.0.iter().zip(&b.0).map(|(a, b)| budget::deeper(|| a.sort_order(b)));
                orders.find(|order| order.is_ne()).unwrap_or_else(|| a.0.len().cmp(&b.0.len()))
            }
            (Datum::Function(a), Datum::Function(b)) => {
                (&a.program.source, a.definition).cmp(&(&b.program.source, b.definition))
            }
            (a, b) => a.rank().cmp(&b.rank()),
        }
    }
}

impl Datum {
    fn rank(&self) -> u8 {
        match self {
            Datum::Nothing => 0,
            Datum::Boolean(_) => 1,
            Datum::Number(_) => 2,
            Datum::Game(_) => 3,
            Datum::Loopy(_) => 4,
            Datum::Player(_) => 5,
            Datum::Outcome(_) => 6,
            Datum::List(_) => 7,
            Datum::Set(_) => 8,
            Datum::Function(_) => 9,
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        self.as_typed_loopy()
            .zip(other.as_typed_loopy())
            .map_or_else(|| self.sort_order(other).is_eq(), |(a, b)| a == b)
    }
}

impl From<Game> for Value {
    fn from(game: Game) -> Value {
        game.as_number().map_or(Value(Datum::Game(game)), |number| number.clone().into())
    }
}

impl From<Loopy> for Value {
    fn from(game: Loopy) -> Value {
        game.form()
            .and_then(|form| form.short_value(0))
            .map_or_else(|| Value(Datum::Loopy(game)), Value::from)
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Value {
        Value(Datum::Number(number))
    }
}

impl From<Dyadic> for Value {
    fn from(number: Dyadic) -> Value {
        Number::Dyadic(number).into()
    }
}

impl From<IBig> for Value {
    fn from(integer: IBig) -> Value {
        Number::from(integer).into()
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value(Datum::Boolean(truth))
    }
}
