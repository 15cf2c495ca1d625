//! What the questions of the study crate need to know of the language's values.

use upstar_distance::{Amount, Interval, Subject};
use upstar_draw::Undrawn;
use upstar_rules::{Argument, GameValue, Pieces, Shape};
use upstar_study::{Scope, Searchable, Unanswered, WrittenGame};
use upstar_values::{Game, Player};

use crate::error::Fault;
use crate::eval::Base;
use crate::number::Number;
use crate::value::{Datum, Value, shapes};

impl From<Unanswered> for Fault {
    fn from(cause: Unanswered) -> Fault {
        match cause {
            Unanswered::Halted(halt) => halt.into(),
            Unanswered::Misread(misread) => misread.into(),
            other => Fault::new(other.to_string()),
        }
    }
}

impl From<Undrawn> for Fault {
    fn from(cause: Undrawn) -> Fault {
        let fault = Fault::new(cause.to_string());
        match cause {
            Undrawn::Unanswered(cause) => cause.into(),
            Undrawn::ListLength(_) => fault.hint("`upstar matrix` has no such limit"),
            Undrawn::NoMetric(_) => fault.hint("use wd-l1"),
            _ => fault,
        }
    }
}

impl From<Amount> for Value {
    fn from(amount: Amount) -> Value {
        let Amount::Finite(number) = amount else {
            return Number::Infinite(dashu_base::Sign::Positive).into();
        };
        let (numerator, denominator) = number.into_parts();
        Number::ratio(numerator, denominator).into()
    }
}

/// A distance is a number if it is exact, and otherwise its `Bounds`.
impl From<Interval> for Value {
    fn from(distance: Interval) -> Value {
        match distance.exact() {
            Some(exact) => exact.clone().into(),
            None => Value::bounds(distance),
        }
    }
}

impl Value {
    pub(crate) fn bounds(distance: Interval) -> Value {
        let is_exact = distance.exact().is_some();
        shapes::BOUNDS.of([
            distance.lower.into(),
            distance.upper.into(),
            is_exact.into(),
        ])
    }

    /// The game that this is worth, ready to be measured. A loopy one keeps its graph.
    #[doc(hidden)]
    pub fn subject(&self) -> Result<Subject, Fault> {
        let game = self.any_game()?;
        match game.as_typed_loopy() {
            Some(loopy) => Ok(loopy.clone().into()),
            None => Ok(game.game()?.into()),
        }
    }
}

/// A ruleset is built in, or is an object of a script's class.
impl Searchable for Value {
    type Position = Value;
    type Error = Fault;

    fn shapes(&self, scope: &Scope) -> Result<Vec<Shape>, Fault> {
        let no_ruleset = || self.mismatch("a ruleset, such as `Konane` or `Subtraction([1,3])`");
        let (pieces, letters) = match &self.0 {
            Datum::Rules(rules) => return Ok(rules.shapes(scope)?),
            Datum::Object(object) => match object.class.base {
                Base::GridRuleset => (Pieces::Grid(""), object.char_map()?),
                Base::StripRuleset => (Pieces::Strip(""), object.char_map()?),
                Base::Ruleset => (Pieces::Numbers(1), "".into()),
                _ => return Err(no_ruleset()),
            },
            _ => return Err(no_ruleset()),
        };
        Ok(Shape::all(
            pieces,
            &letters,
            None,
            scope.size,
            scope.pieces.as_deref(),
        )?)
    }

    fn valued(&self, arguments: Vec<Argument>) -> Result<Option<(Value, GameValue)>, Fault> {
        match &self.0 {
            Datum::Rules(rules) => {
                let valued = rules.valued(arguments)?;
                Ok(valued.map(|(position, value)| (position.into(), value)))
            }
            Datum::Object(object) => {
                let as_value = |argument| match argument {
                    Argument::Grid(grid) => Value(Datum::Grid(grid.into())),
                    Argument::Integer(size) => size.into(),
                    _ => Value::NOTHING,
                };
                let position = object.eval(arguments.into_iter().map(as_value).collect())?;
                let game = position.any_game()?;
                let value = match game.as_typed_loopy() {
                    Some(loopy) => loopy.clone().into(),
                    None => GameValue::Short(game.game()?),
                };
                Ok(Some((position, value)))
            }
            _ => Ok(None),
        }
    }

    /// The positions of a script's ruleset are valued in turn.
    fn is_parallel(&self) -> bool {
        matches!(self.0, Datum::Rules(_))
    }
}

impl WrittenGame for Value {
    type Error = Fault;

    /// The quotes that keep braces from being simplified are left out.
    fn text(&self) -> String {
        self.to_string().replace('\'', "")
    }

    fn short_value(&self) -> Result<Game, Fault> {
        self.game()
    }

    fn written_options(&self, player: Player) -> Result<Vec<Value>, Fault> {
        self.options(player)
    }

    fn inner_games(&self) -> Vec<Value> {
        match &self.0 {
            Datum::Form([first, second]) | Datum::Compound([first, second]) => {
                [&first[..], &second[..]].concat()
            }
            Datum::Ordinal(parts) => vec![parts[1].clone()],
            _ => Vec::new(),
        }
    }

    fn is_in_braces(&self) -> bool {
        matches!(self.0, Datum::Form(_))
    }
}
