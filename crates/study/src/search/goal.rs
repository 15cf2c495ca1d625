//! What a search seeks, and how well a value meets that.

use std::cmp::Reverse;

use upstar_distance::{Amount, Measure, Subject};
use upstar_rules::GameValue;
use upstar_values::{Dyadic, Game, Halt};

use crate::{Bounds, Effort, Unanswered};

/// What a search seeks.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::Family;
/// use upstar::study::{Effort, Goal, Scope, search};
/// use upstar::Game;
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
/// let result = search(&rules, Goal::Equal(Game::STAR.into()), scope, &Effort::default())?;
/// assert_eq!(result.best[0].value.as_short(), Some(Game::STAR));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub enum Goal {
    /// It seeks the least distance to a game.
    Nearest(Subject),
    /// It seeks the smallest positions that equal a game.
    Equal(Subject),
    /// It seeks the greatest temperature.
    Hottest,
}

/// The order of the positions that are found, in which less is better.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Distance(Amount),
    Equal,
    Temperature(Reverse<Dyadic>),
}

impl Rank {
    /// Whether no position could do better.
    pub fn is_perfect(&self) -> bool {
        match self {
            Rank::Distance(distance) => *distance == Amount::from(&Dyadic::ZERO),
            Rank::Equal => true,
            Rank::Temperature(_) => false,
        }
    }
}

/// How well one value meets a goal.
#[derive(Clone)]
pub(super) struct Score {
    /// A value that does not meet the goal at all has no rank.
    pub rank: Option<Rank>,
    /// Annealing seeks to lower this.
    pub energy: f64,
    pub distance: Option<Bounds>,
}

impl Goal {
    /// There is no score if the goal does not apply to the value, as temperature does not to a
    /// loopy one.
    pub(super) fn score(
        &self,
        value: &GameValue,
        measure: Measure,
        effort: &Effort,
    ) -> Result<Option<Score>, Halt> {
        match self {
            Goal::Hottest => Ok(value.as_short().map(heat)),
            Goal::Equal(target) => Ok(Some(likeness(value, target))),
            Goal::Nearest(target) => nearness(value, target, measure, effort),
        }
    }
}

fn heat(game: Game) -> Score {
    let temperature = game.temperature();
    Score {
        energy: -temperature.to_f64(),
        rank: Some(Rank::Temperature(Reverse(temperature))),
        distance: None,
    }
}

/// Annealing is steered by the mean, the temperature and the birthday.
fn likeness(value: &GameValue, target: &Subject) -> Score {
    let games = value.as_short().zip(target.as_game());
    let is_equal = match games {
        Some((game, target)) => game == target,
        None => {
            value.as_short().is_none()
                && target.as_game().is_none()
                && value.to_loopy() == target.to_loopy()
        }
    };
    let apart = |of: fn(Game) -> Dyadic| match games {
        Some((game, target)) => (&of(game) - &of(target)).abs().to_f64(),
        None => 1.0,
    };
    let energy = f64::from(!is_equal) / 4.0
        + apart(Game::mean)
        + apart(Game::temperature)
        + apart(|game| game.birthday().into()) / 8.0;
    Score {
        rank: is_equal.then_some(Rank::Equal),
        energy,
        distance: None,
    }
}

fn nearness(
    value: &GameValue,
    target: &Subject,
    measure: Measure,
    effort: &Effort,
) -> Result<Option<Score>, Halt> {
    let subject = match value.as_short() {
        Some(game) => Subject::from(game),
        None => Subject::from(value.to_loopy()),
    };
    match effort.measure(|search| measure.between(target, &subject, search)) {
        Ok(interval) => Ok(Some(Score {
            rank: Some(Rank::Distance(interval.upper.clone())),
            energy: interval.upper.to_f64(),
            distance: Some(Bounds::new(measure, interval, subject.as_game().is_none())),
        })),
        Err(Unanswered::Halted(halt)) => Err(halt),
        Err(_) => Ok(None),
    }
}
