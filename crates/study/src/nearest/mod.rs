//! The games of a list that are nearest a target. Nothing here uses the triangle inequality.
//!
//! `rounds` decides which game is searched next and for how long, and `standings` keeps the best.

mod rounds;
mod standings;
mod table;
#[cfg(test)]
mod tests;

use serde::Serialize;
use upstar_distance::{Amount, Gap, Measure, Subject};

use crate::{Bounds, Effort, Unanswered, text};
use rounds::Question;
use standings::Rank;

/// Which neighbours are wanted.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Nearest, Wanted};
/// use upstar::{Amount, Dyadic};
///
/// let wanted = Wanted { count: 3, within: Amount::from(&Dyadic::ONE) };
/// assert!(Nearest::among([], &wanted).neighbours.is_empty());
/// ```
#[derive(Clone, Debug)]
pub struct Wanted {
    /// The most that are wanted.
    pub count: usize,
    /// The furthest that they may be.
    pub within: Amount,
}

impl Wanted {
    /// Without a count, that is all those within the distance, or else five.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::Wanted;
    ///
    /// assert_eq!(Wanted::new(None, None).count, 5);
    /// ```
    pub fn new(count: Option<usize>, within: Option<Amount>) -> Wanted {
        let usual = if within.is_some() { usize::MAX } else { 5 };
        Wanted {
            count: count.unwrap_or(usual),
            within: within.unwrap_or(Amount::Infinite),
        }
    }
}

/// A game that is among the nearest, or that its bounds do not rule out.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Wanted, nearest};
/// use upstar::{Game, Measure, Subject};
///
/// let games = [0, 1, 2].map(Game::integer).map(Subject::from);
/// let wanted = Wanted::new(Some(1), None);
/// let found = nearest(&games[2], &games, &wanted, Measure::Wd, &Effort::default(), || {})?;
/// assert_eq!(found.neighbours[0].distance.brief(), "0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Neighbour {
    /// Its place in the list, from 0.
    pub place: usize,
    /// Its distance from the target.
    #[serde(flatten)]
    pub distance: Bounds,
}

/// A game of the list that could not be measured.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Wanted, nearest};
/// use upstar::{Game, Loopy, Measure, Subject};
///
/// let games = [Subject::from(Game::ZERO), Subject::from(Loopy::on())];
/// let wanted = Wanted::new(None, None);
/// let found = nearest(&games[0], &games, &wanted, Measure::Ed, &Effort::default(), || {})?;
/// assert_eq!(found.failures[0].place, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unmeasured {
    /// Its place in the list, from 0.
    pub place: usize,
    /// The cause.
    #[serde(serialize_with = "text::shown")]
    pub error: Unanswered,
}

/// The nearest games of a list.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Wanted, nearest};
/// use upstar::{Game, Measure, Subject};
///
/// let games = [0, 1, 2].map(Game::integer).map(Subject::from);
/// let wanted = Wanted::new(Some(1), None);
/// let found = nearest(&games[2], &games, &wanted, Measure::Wd, &Effort::default(), || {})?;
/// assert_eq!(found.neighbours.len(), 1);
/// assert!(found.failures.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Nearest {
    /// They go by upper bound, and then by place. There are more than were wanted only if some are
    /// not exact.
    pub neighbours: Vec<Neighbour>,
    /// The games that could not be measured, in order.
    pub failures: Vec<Unmeasured>,
}

impl Nearest {
    /// The nearest of the `neighbours` that were found in the parts of one list.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use upstar::study::{Bounds, Nearest, Neighbour, Wanted};
    /// use upstar::Measure;
    ///
    /// let at = |place, text: &str| {
    ///     let distance = Bounds::new(Measure::Wd, text.parse().unwrap(), false);
    ///     Neighbour { place, distance }
    /// };
    /// let found = Nearest::among([at(0, "2"), at(7, "1/2")], &Wanted::new(Some(1), None));
    /// assert_eq!(found.neighbours[0].place, 7);
    /// ```
    pub fn among(neighbours: impl IntoIterator<Item = Neighbour>, wanted: &Wanted) -> Nearest {
        let Some(last) = wanted.count.checked_sub(1) else {
            return Nearest::default();
        };
        let mut neighbours = Vec::from_iter(neighbours);
        neighbours.sort_by_cached_key(Neighbour::upper_rank);
        let cutoff = match neighbours.get(last) {
            Some(worst) if worst.distance.upper <= wanted.within => worst.upper_rank(),
            _ => Rank(wanted.within.clone(), usize::MAX),
        };
        neighbours.retain(|near| near.lower_rank() <= cutoff);
        Nearest {
            neighbours,
            failures: Vec::new(),
        }
    }
}

/// The games of `among` that are nearest `target`. `progress` hears of each game that is measured.
///
/// The distances are those that measuring every game would give, with one exception. A large pair
/// whose bounds are far apart may stop early, once its rank is decided.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Wanted, nearest};
/// use upstar::{Game, Measure, Subject};
///
/// let games = [0, 1, 2].map(Game::integer).map(Subject::from);
/// let wanted = Wanted::new(Some(1), None);
/// let found = nearest(&games[2], &games, &wanted, Measure::Wd, &Effort::default(), || {})?;
/// assert_eq!(found.neighbours[0].place, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn nearest(
    target: &Subject,
    among: &[Subject],
    wanted: &Wanted,
    measure: Measure,
    effort: &Effort,
    progress: impl Fn() + Sync,
) -> Result<Nearest, Unanswered> {
    nearest_to_gap(
        target,
        among,
        wanted,
        measure,
        &Gap::default(),
        effort,
        progress,
    )
}

/// As [`nearest`], but each search may stop once its bounds are within `gap`.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Wanted, nearest_to_gap};
/// use upstar::{Game, Measure, Subject};
///
/// let games = [0, 1, 2].map(Game::integer).map(Subject::from);
/// let (wanted, gap, effort) = (Wanted::new(Some(1), None), "5%".parse()?, Effort::default());
/// let found = nearest_to_gap(&games[2], &games, &wanted, Measure::Wd, &gap, &effort, || {})?;
/// assert_eq!(found.neighbours[0].place, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn nearest_to_gap(
    target: &Subject,
    among: &[Subject],
    wanted: &Wanted,
    measure: Measure,
    gap: &Gap,
    effort: &Effort,
    progress: impl Fn() + Sync,
) -> Result<Nearest, Unanswered> {
    if measure == Measure::Bd {
        return Err(Unanswered::GrowsWithNearness);
    } else if wanted.count == 0 {
        return Err(Unanswered::OutOfRange("the count must be 1 or more"));
    }
    effort.run(|| measure.prepare(target))??;
    let question = Question {
        target,
        among,
        wanted,
        measure,
        gap,
        effort,
        progress: &progress,
    };
    rounds::run(&question, &rounds::SHORT_LOOKS)
}
