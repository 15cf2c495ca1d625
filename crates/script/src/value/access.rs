//! Reading a value as a Rust type.
//!
//! A method `as_x` gives `None` for a value of another kind. A method `x` gives a fault that says
//! what was wanted, and where that is a game it first finds the value of a position.

use dashu_int::IBig;
use upstar_values::{Dyadic, Game, Loopy, Player, Style, clip};

use super::number::Number;
use super::{Datum, Value};
use crate::syntax::error::Fault;

impl Value {
    /// Whether this is `Nothing`.
    ///
    /// ```
    /// use upstar_script::Value;
    /// assert!(Value::default().is_nothing());
    /// assert!(!Value::from(0_i64).is_nothing());
    /// ```
    pub fn is_nothing(&self) -> bool {
        matches!(self.0, Datum::Nothing)
    }

    pub(crate) fn is_callable(&self) -> bool {
        use Datum::*;
        matches!(
            self.0,
            Function(_)
                | Builtin(_)
                | Callback(_)
                | Script(_)
                | Class(..)
                | BuiltinClass(_)
                | Object(_)
                | Family(_)
                | Rules(_)
                | VariantRules(..)
                | Shape(_)
        )
    }

    /// The text that this is, if it is a string.
    ///
    /// ```
    /// use upstar_script::Value;
    /// assert_eq!(Value::from("up").as_text(), Some("up"));
    /// assert_eq!(Value::from(true).as_text(), None);
    /// ```
    pub fn as_text(&self) -> Option<&str> {
        match &self.0 {
            Datum::Text(text) | Datum::Output(text) => Some(text),
            Datum::Figure(_, figure) => Some(&figure.text),
            _ => None,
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
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let half = session.evaluate("1/2")?.unwrap();
    /// assert_eq!(half.as_game(), Some(session.game("{0|1}")?));
    /// let third = session.evaluate("1/3")?.unwrap();
    /// assert_eq!(third.as_game(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// use upstar_script::{Session, Value};
    /// let mut session = Session::default();
    /// let over = session.evaluate("{0|pass}")?.unwrap();
    /// assert_eq!(over.as_loopy(), Some(session.loopy("over")?));
    /// assert!(Value::from(1_i64).as_loopy().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn as_loopy(&self) -> Option<Loopy> {
        match &self.0 {
            Datum::Loopy(game) => Some(game.clone()),
            _ => self.as_game().map(Loopy::from),
        }
    }

    /// The loopy game that this is, if it was made with a cycle. Its value may still be short.
    ///
    /// ```
    /// use upstar_script::{Session, Value};
    /// let mut session = Session::default();
    /// let on = session.evaluate("{pass|}")?.unwrap();
    /// assert!(on.as_typed_loopy().is_some());
    /// assert!(Value::from(1_i64).as_typed_loopy().is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
        let value = self.valued()?;
        match value.as_typed_loopy() {
            Some(game) => Ok(game.clone()),
            None => Ok(value.game()?.into()),
        }
    }

    /// What this adds to a side of a game: itself, or the elements of a collection.
    pub(crate) fn spliced(&self) -> &[Value] {
        self.as_elements().unwrap_or(std::slice::from_ref(self))
    }

    /// The truth value that this is, if it is one.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let answer = session.evaluate("^ > 0")?.unwrap();
    /// assert_eq!(answer.as_bool(), Some(true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn as_bool(&self) -> Option<bool> {
        if let Datum::Boolean(truth) = self.0 {
            Some(truth)
        } else {
            None
        }
    }

    /// The elements of a list or a set.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let options = session.evaluate("(*3).Options")?.unwrap();
    /// assert_eq!(options.as_elements().map(<[_]>::len), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
            Datum::SurrealSum(_) => Fault::new(format!(
                "this needs a short game, but {} has infinitely many followers",
                self.quoted()
            ))
            .hint(
                "it has an `OutcomeClass` and stops; ask the rest of the game without its number, \
                 which only moves the mean and the thermograph",
            ),
            Datum::Surreal(_) | Datum::TransfiniteNimber(_) => Fault::new(format!(
                "this needs a short game, but {} is transfinite",
                self.quoted()
            )),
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
        } else if let Some(game) = value.as_typed_misere() {
            Ok(Game::nimber(game.nim_value().into()).into())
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
        self.as_number().ok_or_else(|| match self.0 {
            Datum::Surreal(_) => self.mismatch("a rational number"),
            _ => self.mismatch("a number"),
        })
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

    /// The integer that this is.
    #[doc(hidden)]
    pub fn integer(&self) -> Result<&IBig, Fault> {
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

    /// The start of the value's text, in backquotes, for a message.
    pub(crate) fn quoted(&self) -> String {
        match self.to_text_within(Style::Text, 400) {
            Ok(text) => format!("`{}`", clip(&text)),
            Err(_) => "a large value".into(),
        }
    }

    /// The numerator and the denominator, if it is a number. Infinity is ±1/0.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let number = session.evaluate("-4/6")?.unwrap();
    /// assert_eq!(number.as_ratio(), Some(((-2).into(), 3.into())));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn as_ratio(&self) -> Option<(IBig, IBig)> {
        self.as_number().map(Number::parts)
    }

    /// What sort of value it is, in a word, for another language to choose a type by.
    #[doc(hidden)]
    pub fn kind(&self) -> &'static str {
        match &self.0 {
            Datum::Nothing => "nothing",
            Datum::Boolean(_) => "boolean",
            Datum::Number(_) => "number",
            Datum::Surreal(_) => "surreal",
            Datum::SurrealSum(_) => "sum",
            Datum::TransfiniteNimber(_) => "nimber",
            Datum::Game(_) | Datum::Loopy(_) | Datum::Uptimal(_) => "game",
            Datum::Text(_) | Datum::Output(_) | Datum::Figure(..) => "text",
            Datum::Player(_) => "player",
            Datum::Outcome(_) => "outcome",
            Datum::List(_) => "list",
            Datum::Set(_) => "set",
            Datum::Map(_) => "map",
            Datum::Record(..) => "record",
            Datum::Picture(_) => "picture",
            Datum::Certificate(_) => "certificate",
            Datum::Rules(_) | Datum::VariantRules(..) => "rules",
            Datum::Thermograph(_) => "thermograph",
            _ if self.is_position() => "position",
            _ => "other",
        }
    }
}
