//! Approaching the sides of a loopy game by sidling (*Winning Ways*, chapter 11).
//!
//! To sidle is to guess a value for every vertex of the graph, and then to replace each guess,
//! again and again, by the game whose options are the guesses for the vertex's options. From on,
//! the guesses fall towards the onside. From off, they rise towards the offside.

use std::fmt;

use serde::{Serialize, Serializer};
use upstar_distance::{Interval, LoopyDistance, Metric, Undefined};
use upstar_values::{Loopy, Player, clip};

use crate::{Bounds, Effort, Unanswered, text};

/// One term of a sidling sequence.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, SidledTerm, Unanswered, sidle};
/// use upstar::{Loopy, Metric};
///
/// let over = Loopy::named("over").unwrap();
/// let quiet = |_: &SidledTerm| Ok::<_, Unanswered>(());
/// let found = sidle(&over, &Loopy::on(), 3, Metric::Wd, &Effort::default(), quiet)?;
/// assert_eq!(found.terms[1].term.to_string(), "1/2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SidledTerm {
    /// The game that the sequence starts from.
    #[serde(serialize_with = "text::shown")]
    pub from: Loopy,
    /// Its place in the sequence, from 1.
    pub n: usize,
    /// The term.
    #[serde(serialize_with = "text::shown")]
    pub term: Loopy,
    /// Its distance to the game. The sequence is worth having even where that cannot be measured.
    #[serde(serialize_with = "bounds_or_error")]
    pub distance: Result<Bounds, Unanswered>,
}

/// A sidling sequence, as far as it was followed. Its text and its JSON only count the terms.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, SidledTerm, Unanswered, sidle};
/// use upstar::{Loopy, Metric};
///
/// let over = Loopy::named("over").unwrap();
/// let quiet = |_: &SidledTerm| Ok::<_, Unanswered>(());
/// let found = sidle(&over, &Loopy::on(), 3, Metric::Wd, &Effort::default(), quiet)?;
/// assert_eq!(found.to_string(), "No side was reached in 3 terms.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sidling {
    /// The game that it starts from.
    #[serde(serialize_with = "text::shown")]
    pub from: Loopy,
    /// The terms.
    #[serde(serialize_with = "counted")]
    pub terms: Vec<SidledTerm>,
    /// The sides that the last term has in common with the game: `onside`, `offside`, both or none.
    pub reached: Vec<&'static str>,
    /// Whether the terms stopped changing without reaching a side.
    #[serde(skip)]
    pub is_stuck: bool,
    /// The graph of the game, for the title of its table.
    #[serde(skip)]
    pub(super) graph: upstar_values::Form,
}

fn counted<S: Serializer>(terms: &[SidledTerm], serializer: S) -> Result<S::Ok, S::Error> {
    terms.len().serialize(serializer)
}

fn bounds_or_error<S: Serializer>(
    distance: &Result<Bounds, Unanswered>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match distance {
        Ok(bounds) => bounds.serialize(serializer),
        Err(cause) => serializer.collect_map([("error", cause.to_string())]),
    }
}

/// The distance between two games over the unfoldings of their graphs, even if both are short.
pub(crate) fn loopy_bounds(
    g: &Loopy,
    h: &Loopy,
    metric: Metric,
    effort: &Effort,
) -> Result<Bounds, Unanswered> {
    let distance =
        LoopyDistance::between(g, h, metric, &effort.for_search()).ok_or(Undefined::NoGraph)?;
    Ok(Bounds::new(
        metric.into(),
        Interval::new(distance.lower, distance.upper),
        true,
    ))
}

/// Sidles the graph of `game` from `start`, for at most `count` terms or until a side is reached.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, SidledTerm, Unanswered, sidle};
/// use upstar::{Loopy, Metric};
///
/// let over = Loopy::named("over").unwrap();
/// let quiet = |_: &SidledTerm| Ok::<_, Unanswered>(());
/// let found = sidle(&over, &Loopy::on(), 3, Metric::Wd, &Effort::default(), quiet)?;
/// let terms: Vec<String> = found.terms.iter().map(|row| row.term.to_string()).collect();
/// assert_eq!(terms, ["1", "1/2", "1/4"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sidle<E: From<Unanswered>>(
    game: &Loopy,
    start: &Loopy,
    count: usize,
    metric: Metric,
    effort: &Effort,
    mut progress: impl FnMut(&SidledTerm) -> Result<(), E>,
) -> Result<Sidling, E> {
    let graph = game
        .form()
        .ok_or(Unanswered::Undefined(Undefined::NoGraph))?;
    let mut guesses = effort.step(|| Ok::<_, E>(upstar_values::Sidling::new(graph, start)))?;
    let mut sidling = Sidling {
        from: start.clone(),
        terms: Vec::new(),
        reached: Vec::new(),
        is_stuck: false,
        graph: graph.clone(),
    };
    while sidling.reached.is_empty() && sidling.terms.len() < count {
        let next = effort.step(|| -> Result<_, E> {
            let term = guesses.next();
            Ok(term.map(|term| (shared_sides(&term, game), term)))
        })?;
        let Some((reached, term)) = next else {
            sidling.is_stuck = true;
            break;
        };
        let distance = effort.step(|| loopy_bounds(&term, game, metric, effort));
        effort.check()?;
        let term = SidledTerm {
            from: start.clone(),
            n: sidling.terms.len() + 1,
            term,
            distance,
        };
        progress(&term)?;
        sidling.terms.push(term);
        sidling.reached = reached;
    }
    Ok(sidling)
}

fn shared_sides(term: &Loopy, game: &Loopy) -> Vec<&'static str> {
    let mut shared = Vec::new();
    for (player, name) in [(Player::Left, "onside"), (Player::Right, "offside")] {
        if term.side(player) == game.side(player) {
            shared.push(name);
        }
    }
    shared
}

impl fmt::Display for SidledTerm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "  {:>3}  {:<24} ", self.n, clip(&self.term.to_string()))?;
        match &self.distance {
            Ok(bounds) => write!(f, "{}", bounds.brief()),
            Err(cause) => write!(f, "not measured: {cause}"),
        }
    }
}

impl fmt::Display for Sidling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.terms.len();
        if self.is_stuck {
            write!(f, "The terms stopped changing without reaching a side.")
        } else if self.reached.is_empty() {
            write!(f, "No side was reached in {count} terms.")
        } else {
            write!(f, "Term {count} is the {}.", self.reached.join(" and the "))
        }
    }
}
