//! The best positions of a search, and what is known of them.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use upstar_rules::GameValue;
use upstar_values::{Dyadic, clip};

use super::Goal;
use super::goal::Rank;
use crate::{Bounds, Shard, text};

/// What names a position within one search: the place of its size, and the digit of each of its
/// cells.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::Family;
/// use upstar::study::{Effort, FindKey, Finds, Goal, Scope, Search, Shard, Unanswered};
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
/// let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default())?;
/// let finds = search.run(Shard::WHOLE, Finds::default(), |_| Ok::<_, Unanswered>(()))?;
/// let FindKey(_, digits) = &finds.best[0].key;
/// assert_eq!(digits.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindKey(pub usize, pub Vec<u32>);

/// A position that is among the best.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::Family;
/// use upstar::study::{Effort, Goal, Scope, search};
/// use upstar::Dyadic;
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
/// let result = search(&rules, Goal::Hottest, scope, &Effort::default())?;
/// assert_eq!(result.best[0].temperature, Some(Dyadic::ONE));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(bound = "P: fmt::Display")]
pub struct Find<P> {
    /// The position.
    #[serde(serialize_with = "text::shown")]
    pub position: P,
    /// Its value.
    #[serde(serialize_with = "shown_value")]
    pub value: GameValue,
    /// Its distance, in a search for the nearest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<Bounds>,
    /// Its temperature, in a search for the hottest.
    #[serde(
        serialize_with = "text::shown_if_any",
        skip_serializing_if = "Option::is_none"
    )]
    pub temperature: Option<Dyadic>,
    /// What names it within its search.
    #[serde(skip)]
    pub key: FindKey,
    #[serde(skip)]
    pub(super) rank: Rank,
}

fn value_text(value: &GameValue) -> String {
    match value.as_short() {
        Some(game) => game.to_string(),
        None => value.to_loopy().to_string(),
    }
}

fn shown_value<S: Serializer>(value: &GameValue, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&value_text(value))
}

impl<P> Find<P> {
    /// Ties go to the smaller size, and then to the earlier position of that size.
    fn order(&self, other: &Find<P>) -> Ordering {
        let FindKey(size, digits) = &self.key;
        let FindKey(other_size, other_digits) = &other.key;
        let by_rank = self.rank.cmp(&other.rank).then(size.cmp(other_size));
        by_rank.then_with(|| digits.iter().rev().cmp(other_digits.iter().rev()))
    }
}

/// How far a search has got.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::Family;
/// use upstar::study::{Effort, Finds, Goal, Scope, Search, Shard, Unanswered};
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
/// let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default())?;
/// let finds = search.run(Shard::WHOLE, Finds::default(), |_| Ok::<_, Unanswered>(()))?;
/// assert_eq!((finds.best.len(), finds.skipped), (1, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Finds<P> {
    /// The best positions so far, in order.
    pub best: Vec<Find<P>>,
    /// The number of units that are done.
    pub done: usize,
    /// How many positions met a limit, and so were not judged.
    pub skipped: u64,
    /// How many had only bounds on their distance, and were ranked by the upper one.
    pub bounded: u64,
}

impl<P> Default for Finds<P> {
    fn default() -> Finds<P> {
        Finds {
            best: Vec::new(),
            done: 0,
            skipped: 0,
            bounded: 0,
        }
    }
}

impl<P: PartialEq> Finds<P> {
    /// Puts `find` among the best `count`, and gives it back if it is good enough.
    pub(super) fn offer(&mut self, find: Find<P>, count: usize) -> Option<&Find<P>> {
        let Err(place) = self.best.binary_search_by(|other| other.order(&find)) else {
            return None;
        };
        let is_same = |other: &Find<P>| other.position == find.position;
        if place >= count || self.best.iter().any(is_same) {
            return None;
        }
        self.best.insert(place, find);
        self.best.truncate(count);
        Some(&self.best[place])
    }
}

/// The best positions, and how sure that is. Its text and its JSON leave out the positions.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::Family;
/// use upstar::study::{Effort, Goal, Scope, search};
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
/// let result = search(&rules, Goal::Hottest, scope, &Effort::default())?;
/// assert!(result.proved_best);
/// assert!(result.annealed.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct SearchResult<P> {
    /// The positions, from the best.
    #[serde(skip)]
    pub best: Vec<Find<P>>,
    /// Whether it is proved that no position within the scope does better.
    pub proved_best: bool,
    /// The sizes that are searched in full, up to symmetry.
    pub in_full: Vec<String>,
    /// The sizes that were only annealed, where better positions may exist.
    pub annealed: Vec<String>,
    /// How many positions met a limit, and so were not judged.
    pub skipped: u64,
    /// How many were ranked by an upper bound on their distance.
    pub bounded: u64,
    /// Whether the search ended early, because no later position could do better.
    #[serde(skip)]
    pub is_settled: bool,
    /// The part of the search that all this holds of.
    #[serde(skip)]
    pub shard: Shard,
    /// What was sought, for the title of its table.
    #[serde(skip)]
    pub(super) goal: Goal,
}

impl<P: fmt::Display> fmt::Display for Find<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}  = {}", self.position, clip(&value_text(&self.value)))?;
        if let Some(distance) = &self.distance {
            write!(f, "  at {}", distance.interval())?;
        }
        if let Some(temperature) = &self.temperature {
            write!(f, "  temperature {temperature}")?;
        }
        Ok(())
    }
}

impl<P> fmt::Display for SearchResult<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.best.is_empty() {
            writeln!(f, "Nothing was found.")?;
        }
        if self.is_settled {
            write!(f, "No earlier position does as well, up to symmetry.")?;
        } else {
            let sizes = if self.in_full.is_empty() {
                "none".into()
            } else {
                self.in_full.join(", ")
            };
            write!(f, "Sizes searched in full, up to symmetry: {sizes}.")?;
        }
        if !self.annealed.is_empty() {
            let sizes = self.annealed.join(", ");
            write!(
                f,
                "\nSizes only annealed, where better positions may exist: {sizes}."
            )?;
        }
        if self.skipped > 0 {
            write!(
                f,
                "\n{} position(s) met a limit, and were not judged.",
                self.skipped
            )?;
        }
        if self.bounded > 0 {
            write!(
                f,
                "\n{} position(s) were ranked by an upper bound on their distance.",
                self.bounded
            )?;
        }
        if self.shard != Shard::WHOLE {
            write!(
                f,
                "\nAll this holds of shard {}/{} alone.",
                self.shard.index, self.shard.count
            )?;
        }
        Ok(())
    }
}
