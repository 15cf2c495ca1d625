//! Whether canonical short games approach a loopy graph (*Mind the Gap*, section 3.2).
//!
//! Short games approach a graph if their distances to its unfoldings tend to 0. They cannot if
//! every game that looks like the graph for long enough has a dominated or a reversible option.

mod pools;

use std::fmt;

pub(crate) use pools::Attempt;
use serde::{Serialize, Serializer};
use upstar_distance::Undefined;
use upstar_values::{Flaw, FlawKind, Form, Game, Loopy, clip};

use crate::sequence::Trend;
use crate::{Effort, Step, Unanswered, Verdict, text};

/// No more terms than this are sought.
const MOST_TERMS: usize = u16::MAX as usize;
/// Fewer distances than this show no trend.
const FEWEST_TERMS: usize = 4;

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
    /// Some were found that seem to. This is evidence, and not proof.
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
/// let found = approximate_graph(on.form().unwrap(), 6, &Effort::default())?;
/// assert!(found.terms[5].distance.upper < found.terms[0].distance.lower);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Approach {
    /// The short game.
    #[serde(serialize_with = "of_any_length")]
    pub term: Game,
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
/// let found = approximate_graph(tis.form().unwrap(), 6, &Effort::default())?;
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
    /// Why no canonical game can look like the graph for long, if that is so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstruction: Option<String>,
    /// If too few terms were found, the most moves for which a canonical game looked like the
    /// graph.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_agreement: Option<usize>,
    /// Term t looks like the graph for t moves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<Approach>,
}

fn of_any_length<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&text::of_any_length(*game))
}

fn as_bounds<S: Serializer>(step: &Step, serializer: S) -> Result<S::Ok, S::Error> {
    step.bounds().serialize(serializer)
}

/// Looks for `count` short games that approach the graph of `game` as typed, and then for as many
/// that approach its simplest form, if that differs. `progress` hears of each answer.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Answer, Effort, Unanswered, approximate};
/// use upstar::Loopy;
///
/// let found = approximate(&Loopy::on(), 6, &Effort::default(), |_| Ok::<_, Unanswered>(()))?;
/// assert_eq!(found[0].answer, Answer::Approached);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn approximate<E: From<Unanswered>>(
    game: &Loopy,
    count: usize,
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
                ..approximate_graph(graph, count, effort)?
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
/// let found = approximate_graph(on.form().unwrap(), 6, &Effort::default())?;
/// assert_eq!(found.terms.len(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn approximate_graph(
    graph: &Form,
    count: usize,
    effort: &Effort,
) -> Result<Approximation, Unanswered> {
    if !(1..=MOST_TERMS).contains(&count) {
        return Err(Unanswered::OutOfRange("the count must be from 1 to 65535"));
    }
    let mut found = Approximation {
        form: "as typed",
        graph: graph.clone(),
        answer: Answer::Unknown,
        obstruction: None,
        best_agreement: None,
        terms: Vec::new(),
    };
    match effort.step(|| Ok::<_, Unanswered>(Attempt::search(graph, count, &Attempt::WIDTHS)))? {
        Attempt::Obstructed(flaw) => {
            found.answer = Answer::Obstructed;
            found.obstruction = Some(describe(graph, flaw));
        }
        Attempt::Unknown(moves) => found.best_agreement = Some(moves),
        Attempt::Found(terms) => {
            let mut steps = Vec::new();
            for term in terms {
                let measure = || Step::between(&Form::from(term), graph, &effort.for_search());
                let distance = effort.step(|| Ok::<_, Unanswered>(measure()))?;
                steps.push(distance.clone());
                found.terms.push(Approach { term, distance });
            }
            if Trend::of(&steps).verdict == Verdict::Vanishing {
                found.answer = Answer::Approached;
            }
        }
    }
    Ok(found)
}

/// What is wrong with one move of `graph`, as a clause.
pub(crate) fn describe(graph: &Form, flaw: Flaw) -> String {
    let Flaw {
        vertex,
        player,
        option,
        kind,
    } = flaw;
    let show = |vertex| clip(&text::of_form(&graph.follower(vertex)));
    let subject = format!("{player}'s move from {} to {}", show(vertex), show(option));
    match kind {
        FlawKind::DominatedBy(better) => {
            format!("{subject} is dominated by the move to {}", show(better))
        }
        FlawKind::ReversedBy(reply) => format!("{subject} is reversible through {}", show(reply)),
        FlawKind::NotOfAnInteger => format!(
            "{subject} cannot stay: {} has no move from {}, which would make that an integer",
            player.opponent(),
            show(vertex)
        ),
    }
}

impl Approximation {
    /// The nearest number of terms to `count` that gives a verdict, and is within the limit.
    ///
    /// ```
    /// assert_eq!(upstar_study::Approximation::usable_count(1), 4);
    /// ```
    pub fn usable_count(count: usize) -> usize {
        count.clamp(FEWEST_TERMS, MOST_TERMS)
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

impl fmt::Display for Approximation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "The graph {}: {}",
            self.form,
            clip(&text::of_form(&self.graph))
        )?;
        if let Some(reason) = &self.obstruction {
            writeln!(
                f,
                "Obstructed: in any short game that looks like it for long enough, {reason}."
            )?;
            return write!(
                f,
                "So no canonical games approach this form. Another form of the same value may \
                 still be approached."
            );
        }
        if let Some(moves) = self.best_agreement {
            return write!(
                f,
                "Unknown: there is no plain obstruction, but the best canonical game found looks \
                 like it for only {moves} moves."
            );
        }
        writeln!(f, "  n  {:<25} term", "wd-l1 to the graph")?;
        for (n, Approach { term, distance }) in (1..).zip(&self.terms) {
            writeln!(
                f,
                "{n:>3}  {:<25} {}",
                distance.bounds().brief(),
                clip(&text::of_any_length(*term))
            )?;
        }
        f.write_str(if self.answer == Answer::Approached {
            "Approached: the distances die away. This is evidence from these terms, not proof."
        } else {
            "Unknown: these games look like it for ever more moves, but their distances do not \
             yet die away."
        })
    }
}

#[cfg(test)]
mod tests {
    use upstar_distance::Agreement;

    use super::*;

    #[test]
    fn term_t_agrees_with_the_graph_for_t_moves() {
        for name in ["on", "over", "upon", "dud"] {
            let game = Loopy::named(name).unwrap();
            let found = approximate_graph(game.form().unwrap(), 4, &Effort::hurried()).unwrap();
            assert_eq!(found.terms.len(), 4, "{name}");
            for (moves, term) in (1..).zip(found.terms) {
                assert!(term.distance.agreement >= Agreement::Moves(moves), "{name}");
            }
        }
    }

    #[test]
    fn a_count_out_of_range_is_refused() {
        for count in [0, usize::MAX] {
            let found = approximate_graph(&Game::STAR.into(), count, &Effort::default());
            assert!(matches!(found, Err(Unanswered::OutOfRange(_))));
        }
    }
}
