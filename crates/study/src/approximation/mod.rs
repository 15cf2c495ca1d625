//! Whether canonical short games approach a loopy graph (*Mind the Gap*, section 3.2).
//!
//! Short games approach a graph if their distances to its unfoldings tend to 0. The graph is then a
//! *limit*. docs/mathematics/limit-graphs.md has the theorems.
//!
//! | Module | Its job |
//! |---|---|
//! | `outright`, `order`, `heating` | The three searches for a proof |
//! | `terms` | The short games that a proof is about |
//! | `proofs` | Trying the searches in turn, and having the checker pass what they find |
//! | `pools` | Looking for evidence, where there is no proof |
//! | `report` | The answer as text and as a table |

mod heating;
mod order;
mod outright;
mod pools;
mod proofs;
mod report;
mod terms;
#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use pools::Attempt;
pub use proofs::ProofMethod;
pub(crate) use proofs::{Finding, Prover, Settled, describe};
use serde::{Serialize, Serializer};
use terms::{Construction, Terms};
use upstar_distance::{Reduced, Undefined};
use upstar_values::{Form, Game, Halt, Loopy};

use crate::sequence::Trend;
use crate::tables::Phrase;
use crate::{Certificate, Effort, Step, Unanswered, Verdict, text};

/// No more terms than this are sought.
const MOST_TERMS: usize = u16::MAX as usize;
/// Fewer distances than this show no trend.
const FEWEST_TERMS: usize = 4;
/// Terms are no evidence unless some game looks like the graph for this many moves.
pub(crate) const FEWEST_MOVES: usize = 16;

/// Whether short games approach a graph, from the best answer to the worst.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::Answer;
///
/// assert!(Answer::Approached < Answer::Obstructed);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    /// It is proved that some do, or else some were found that seem to. `proved` says which.
    Approached,
    /// None were found, and none are ruled out.
    Unknown,
    /// It is proved that none do. Another graph of the same value may do better.
    Obstructed,
}

/// A short game on the way to a loopy one.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, approximate_graph};
/// use upstar::Loopy;
///
/// let on = Loopy::on();
/// let found = approximate_graph(on.form().unwrap(), 6, 1000, &Effort::default())?;
/// assert!(found.terms[5].distance.upper < found.terms[0].distance.lower);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Approach {
    /// The short game.
    #[serde(serialize_with = "of_any_length")]
    pub term: Game,
    /// If the limit is proved, the height at which the proof's construction gives this term.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<usize>,
    /// Its distance to the graph.
    #[serde(serialize_with = "as_bounds")]
    pub distance: Step,
}

/// What was found for one graph of a loopy game.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Answer, Effort, approximate_graph};
/// use upstar::Loopy;
///
/// let tis = Loopy::named("tis").unwrap();
/// let found = approximate_graph(tis.form().unwrap(), 6, 1000, &Effort::default())?;
/// assert_eq!(found.answer, Answer::Obstructed);
/// assert!(found.obstruction.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Approximation {
    /// Which graph it is: `as typed` or `in simplest form`.
    pub form: &'static str,
    /// The graph.
    #[serde(serialize_with = "text::graph")]
    pub graph: Form,
    /// The answer.
    pub answer: Answer,
    /// Whether the answer is proved, by a certificate that has passed the checker.
    pub proved: bool,
    /// How it is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<ProofMethod>,
    /// The proof, which says what is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Certificate>,
    /// Whether different vertices have different trees of play. The answer is about the tree, so
    /// those with one tree are merged, though two options of one player stay two moves.
    pub reduced: bool,
    /// Why no canonical game can look like the graph for long, if that is so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstruction: Option<String>,
    /// The same, with its games as games.
    #[serde(skip)]
    obstruction_clause: Option<Phrase>,
    /// If too few terms were found, the most moves for which a canonical game looked like the
    /// graph.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_agreement: Option<usize>,
    /// Term t looks like the graph for t moves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<Approach>,
    /// Whether the terms of a proved limit stop early, because the next took too long.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub terms_cut_short: bool,
}

fn of_any_length<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&text::of_any_length(*game))
}

fn as_bounds<S: Serializer>(step: &Step, serializer: S) -> Result<S::Ok, S::Error> {
    step.bounds().serialize(serializer)
}

/// Says whether short games approach the graph of `game` as typed, and gives `count` that do. It
/// then does the same for the simplest form, if that differs. `progress` hears of each answer.
///
/// The search for a proof looks at up to `tries` positions in the order test, and as many heatings.
/// [`Approximation::USUAL_TRIES`] take some seconds on a graph that stays unknown.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Answer, Effort, Unanswered, approximate};
/// use upstar::Loopy;
///
/// let ignore = |_: &_| Ok::<_, Unanswered>(());
/// let found = approximate(&Loopy::on(), 6, 1000, &Effort::default(), ignore)?;
/// assert_eq!(found[0].answer, Answer::Approached);
/// assert!(found[0].proved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn approximate<E: From<Unanswered>>(
    game: &Loopy,
    count: usize,
    tries: usize,
    effort: &Effort,
    mut progress: impl FnMut(&Approximation) -> Result<(), E>,
) -> Result<Vec<Approximation>, E> {
    let simplest = effort.step(|| Ok::<_, E>(game.as_stopper()))?;
    let simplest = simplest.filter(|&simplest| Some(simplest) != game.form());
    let mut answers = Vec::new();
    for (form, graph) in [("as typed", game.form()), ("in simplest form", simplest)] {
        if let Some(graph) = graph {
            let answer = Approximation {
                form,
                ..approximate_graph(graph, count, tries, effort)?
            };
            progress(&answer)?;
            answers.push(answer);
        }
    }
    if answers.is_empty() {
        return Err(Unanswered::Undefined(Undefined::NoGraph).into());
    }
    Ok(answers)
}

/// As [`approximate`], for one graph.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, approximate_graph};
/// use upstar::Loopy;
///
/// let on = Loopy::on();
/// let found = approximate_graph(on.form().unwrap(), 6, 1000, &Effort::default())?;
/// assert_eq!(found.terms.len(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn approximate_graph(
    graph: &Form,
    count: usize,
    tries: usize,
    effort: &Effort,
) -> Result<Approximation, Unanswered> {
    if !(1..=MOST_TERMS).contains(&count) {
        return Err(Unanswered::OutOfRange("the count must be from 1 to 65535"));
    }
    let vertices = effort.run(|| Reduced::new(graph).vertex_count())?;
    let mut found = Approximation {
        form: "as typed",
        graph: graph.clone(),
        answer: Answer::Unknown,
        proved: false,
        method: None,
        certificate: None,
        reduced: vertices == graph.vertex_count(),
        obstruction: None,
        obstruction_clause: None,
        best_agreement: None,
        terms: Vec::new(),
        terms_cut_short: false,
    };
    let Some(settled) = settle(graph, &Prover::new(tries), effort)? else {
        found.weigh_evidence(count, effort)?;
        return Ok(found);
    };
    found.answer = Answer::from(&settled.finding);
    found.proved = true;
    found.method = Some(settled.method);
    found.certificate = Some(settled.certificate);
    match settled.finding {
        Finding::Limit(construction) => found.list_terms(&construction, count, effort)?,
        Finding::Obstructed(clause) => {
            found.obstruction = Some(clause.to_string());
            found.obstruction_clause = Some(clause);
        }
    }
    Ok(found)
}

/// What can be proved about `graph`. The searches are bounded by their tries and not by the clock,
/// so that the answer does not depend on the machine.
pub(crate) fn settle(
    graph: &Form,
    prover: &Prover,
    effort: &Effort,
) -> Result<Option<Settled>, Unanswered> {
    match effort.step(|| Ok::<_, Unanswered>(Prover::outright(graph)))? {
        Some(settled) => Ok(Some(settled)),
        None => effort.run(|| prover.search(graph)),
    }
}

impl From<&Finding> for Answer {
    fn from(finding: &Finding) -> Answer {
        match finding {
            Finding::Limit(_) => Answer::Approached,
            Finding::Obstructed(_) => Answer::Obstructed,
        }
    }
}

impl Approximation {
    /// How far the search for a proof usually goes.
    pub const USUAL_TRIES: usize = 50_000;

    /// The nearest number of terms to `count` that gives a verdict, and is within the limit.
    ///
    /// ```
    /// assert_eq!(upstar_study::Approximation::usable_count(1), 4);
    /// ```
    pub fn usable_count(count: usize) -> usize {
        count.clamp(FEWEST_TERMS, MOST_TERMS)
    }

    /// The graph as it would be typed.
    ///
    /// ```
    /// use upstar_study::{Effort, approximate_graph};
    ///
    /// let found = approximate_graph(&upstar_values::Game::UP.into(), 4, 0, &Effort::default())?;
    /// assert_eq!(found.graph_text(), "^");
    /// # Ok::<(), upstar_study::Unanswered>(())
    /// ```
    pub fn graph_text(&self) -> String {
        text::of_form(&self.graph)
    }

    /// Lists `count` games of the construction that proves the limit, or as many as time allows.
    fn list_terms(
        &mut self,
        construction: &Construction,
        count: usize,
        effort: &Effort,
    ) -> Result<(), Unanswered> {
        let mut terms = Terms::new(construction, &self.graph);
        let mut games = Vec::new();
        let listed = effort.step(|| {
            for moves in (1..).take(count) {
                games.push((terms.next_agreeing(moves), terms.height));
            }
            Ok(())
        });
        if listed == Err(Unanswered::Halted(Halt::Time)) {
            effort.check()?;
            self.terms_cut_short = true;
        } else {
            listed?;
        }
        for (term, height) in games {
            self.add_term(term, Some(height), effort)?;
        }
        Ok(())
    }

    /// Looks for `count` games that seem to approach the graph.
    fn weigh_evidence(&mut self, count: usize, effort: &Effort) -> Result<(), Unanswered> {
        // A few terms say little, so the search goes on past those that are to be shown.
        let search = || Attempt::search(&self.graph, count.max(FEWEST_MOVES), &Attempt::WIDTHS);
        match effort.step(|| Ok::<_, Unanswered>(search()))? {
            Attempt::Unknown(moves) => self.best_agreement = Some(moves),
            Attempt::Found(terms) => {
                for term in terms.into_iter().take(count) {
                    self.add_term(term, None, effort)?;
                }
                let steps: Vec<Step> = self
                    .terms
                    .iter()
                    .map(|term| term.distance.clone())
                    .collect();
                if Trend::of(&steps).verdict == Verdict::Vanishing {
                    self.answer = Answer::Approached;
                }
            }
        }
        Ok(())
    }

    fn add_term(
        &mut self,
        term: Game,
        height: Option<usize>,
        effort: &Effort,
    ) -> Result<(), Unanswered> {
        let measure = || Step::between(&Form::from(term), &self.graph, &effort.for_search());
        let distance = effort.step(|| Ok::<_, Unanswered>(measure()))?;
        self.terms.push(Approach {
            term,
            height,
            distance,
        });
        Ok(())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Answer::Approached => "approached",
            Answer::Unknown => "unknown",
            Answer::Obstructed => "obstructed",
        })
    }
}
