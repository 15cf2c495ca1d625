//! The distance between two terms of a sequence, or between a term and a limit.

use serde::{Serialize, Serializer};
use upstar_distance::{Agreement, Fraction, Interval, Measure, Undefined};
use upstar_values::{Budget, Form, Loopy};

use crate::Bounds;

/// How far apart two games are under wd-l1, which is a metric, so that distances can be added up.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, steps};
/// use upstar::{Game, Loopy};
///
/// let found = steps(&[Game::integer(3).into()], Some(&Loopy::on()), &Effort::default())?;
/// assert_eq!(found[0].upper.to_string(), "1/4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The distance is at least this.
    pub lower: Fraction,
    /// The distance is at most this.
    pub upper: Fraction,
    /// For how many moves their trees of play agree.
    pub agreement: Agreement,
}

impl From<upstar_distance::Step> for Step {
    fn from(step: upstar_distance::Step) -> Step {
        Step {
            lower: step.lower,
            upper: step.upper,
            agreement: step.agreement,
        }
    }
}

impl Step {
    pub(crate) fn between(g: &Form, h: &Form, search: &Budget) -> Step {
        upstar_distance::Step::between(g, h, search).into()
    }

    /// The step to the nearer of `game`'s graphs.
    pub(crate) fn to_game(term: &Form, game: &Loopy, search: &Budget) -> Result<Step, Undefined> {
        let step = upstar_distance::Step::to_game(term, game, search);
        step.map(Step::from).ok_or(Undefined::NoGraph)
    }

    /// Its bounds.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use upstar::study::{Effort, steps};
    /// use upstar::Game;
    ///
    /// let found = steps(&[Game::ZERO.into(), Game::STAR.into()], None, &Effort::default())?;
    /// assert_eq!(found[0].bounds().brief(), "2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bounds(&self) -> Bounds {
        Bounds::new(
            Measure::WdL1,
            Interval::new(self.lower.clone(), self.upper.clone()),
            false,
        )
    }
}

/// A number of moves, or the word `all`.
#[derive(Serialize)]
#[serde(untagged)]
enum Moves {
    Some(u32),
    All(&'static str),
}

#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    bounds: Bounds,
    agreement: Moves,
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let agreement = match self.agreement {
            Agreement::Moves(moves) => Moves::Some(moves),
            Agreement::Complete => Moves::All("all"),
        };
        Shown {
            bounds: self.bounds(),
            agreement,
        }
        .serialize(serializer)
    }
}
