//! Searching the positions of a ruleset for those that are nearest a game, equal to it, or hottest.
//!
//! The work is a list of units, each with a result of its own, so that threads, shards and restarts
//! change nothing. A unit is a block of the positions of one size, or one run of simulated
//! annealing.

mod file;
mod finds;
mod goal;
mod table;
mod units;

use std::time::Duration;

pub use file::SearchFile;
pub use finds::{Find, FindKey, Finds, SearchResult};
pub use goal::Goal;
pub use units::Search;
use upstar_distance::Measure;
use upstar_rules::{Argument, GameValue, Misread, Parameter, Pieces, Position, Rules, Shape};

use crate::{Effort, Shard, Unanswered};

/// A ruleset whose positions can be listed.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::Family;
/// use upstar::study::{Scope, Searchable};
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
/// let shapes = rules.shapes(&scope)?;
/// assert_eq!(shapes.last().unwrap().count(), 16);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Searchable: Sync {
    /// A position.
    type Position: Clone + PartialEq + std::fmt::Display + Send;
    /// Why its rules may fail.
    type Error: From<Unanswered> + Send;

    /// The sizes of its positions within `scope`, from the smallest.
    fn shapes(&self, scope: &Scope) -> Result<Vec<Shape>, Self::Error>;

    /// The position that `arguments` describe, with its value. There is none if the rules refuse
    /// it.
    fn valued(
        &self,
        arguments: Vec<Argument>,
    ) -> Result<Option<(Self::Position, GameValue)>, Self::Error>;

    /// Whether several threads may ask for values at once.
    fn is_parallel(&self) -> bool;
}

impl Searchable for Rules {
    type Position = Position;
    type Error = Unanswered;

    fn shapes(&self, scope: &Scope) -> Result<Vec<Shape>, Unanswered> {
        if self.family().is_scoring() {
            return Err(Misread::no_value_in_scoring_play().into());
        }
        let pieces = self.pieces();
        Ok(Shape::all(
            pieces,
            pieces.letters(),
            Some(self),
            scope.size,
            scope.pieces.as_deref(),
        )?)
    }

    fn valued(
        &self,
        arguments: Vec<Argument>,
    ) -> Result<Option<(Position, GameValue)>, Unanswered> {
        let Ok(position) = self.position(&arguments) else {
            return Ok(None);
        };
        // A board may lack a value, as a loony one does. In a ruleset on heaps, or one that is
        // built from such a ruleset, that is a fault of the rules.
        let is_ruleset = |parameter: &Parameter| matches!(parameter, Parameter::Rules(_));
        let must_have_value =
            matches!(self.pieces(), Pieces::Numbers(_)) || self.parameters().iter().any(is_ruleset);
        match position.value() {
            Ok(value) => Ok(Some((position, value))),
            Err(misread) if must_have_value => Err(misread.into()),
            Err(_) => Ok(None),
        }
    }

    fn is_parallel(&self) -> bool {
        !self.has_callbacks()
    }
}

/// Where and how hard to look.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::Scope;
///
/// let scope = Scope { size: [4, 4], ..Scope::default() };
/// assert_eq!(scope.count, 5);
/// ```
#[derive(Clone, Debug)]
pub struct Scope {
    /// The most rows and the most columns. A strip, a graph or a heap goes by the columns.
    pub size: [usize; 2],
    /// The pieces that may be used, if not all.
    pub pieces: Option<String>,
    /// How many positions to keep.
    pub count: usize,
    /// The sizes are searched in full while they have at most this many positions between them.
    pub exhaustive: u64,
    /// The runs of annealing, which the larger sizes share.
    pub runs: u64,
    /// The seed of the annealing.
    pub seed: u64,
    /// The measure, in a search for the nearest positions.
    pub measure: Measure,
    /// A position whose value takes longer than this is skipped.
    pub time: Duration,
}

impl Default for Scope {
    fn default() -> Scope {
        Scope {
            size: [3, 3],
            pieces: None,
            count: 5,
            exhaustive: 4_000_000,
            runs: 64,
            seed: 0,
            measure: Measure::Wd,
            time: Effort::LEAST_TIME_FOR_GAMES,
        }
    }
}

/// What a search reports as it goes.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::Family;
/// use upstar::study::{Effort, Finds, Goal, Scope, Search, SearchEvent, Shard, Unanswered};
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
/// let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default())?;
/// let mut units = 0;
/// search.run(Shard::WHOLE, Finds::default(), |event| {
///     if let SearchEvent::UnitDone(finds) = event {
///         units = finds.done;
///     }
///     Ok::<_, Unanswered>(())
/// })?;
/// assert_eq!(units, search.unit_count(Shard::WHOLE));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub enum SearchEvent<'a, P> {
    /// This position is among the best so far.
    Found(&'a Find<P>),
    /// One more unit is done, and these are the best after it.
    UnitDone(&'a Finds<P>),
}

/// The best positions of `ruleset`. A [`Search`] does the same in parts, with progress, or from a
/// file.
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
/// let result = search(&rules, Goal::Hottest, scope, &Effort::default())?;
/// assert_eq!(result.best[0].value.as_short(), Some(Game::integer(1).switch()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn search<R: Searchable>(
    ruleset: &R,
    goal: Goal,
    scope: Scope,
    effort: &Effort,
) -> Result<SearchResult<R::Position>, R::Error> {
    let search = Search::new(ruleset, goal, scope, effort)?;
    let finds = search.run(Shard::WHOLE, Finds::default(), |_| Ok::<(), R::Error>(()))?;
    Ok(search.conclude(finds, Shard::WHOLE))
}
