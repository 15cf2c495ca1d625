//! Whether a sequence of games seems to converge, and to which loopy game (*Mind the Gap*, section
//! 3).
//!
//! A sequence is Cauchy if the distances between its terms tend to 0. Under a metric it is enough
//! that the distances from each term to the next have a finite sum, so those are what is measured.
//! The answer rests on finitely many terms, so it is evidence and never proof.

use std::fmt;

use serde::Serialize;
use upstar_distance::{Agreement, Fraction, Undefined};
use upstar_values::{Form, Loopy, clip};

use super::fold::Fit;
use super::{Step, Trend, Verdict};
use crate::{Bounds, Effort, Unanswered, text};

/// Term n of a sequence, and what else it is to be measured against.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, TermInput, limit_of};
/// use upstar::{Game, Loopy};
///
/// let towards_on = |n| TermInput { to: Some(Loopy::on()), ..Game::integer(n).into() };
/// let terms: Vec<TermInput> = (1..=8).map(towards_on).collect();
/// assert_eq!(limit_of(&terms, &Effort::default())?.to.unwrap().verdict, "approaching");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TermInput {
    /// The term.
    pub term: Loopy,
    /// A game that the terms may approach.
    pub to: Option<Loopy>,
    /// Term n of a second sequence, which may be equivalent to the first.
    pub with: Option<Loopy>,
}

impl<T: Into<Loopy>> From<T> for TermInput {
    fn from(term: T) -> TermInput {
        TermInput {
            term: term.into(),
            to: None,
            with: None,
        }
    }
}

/// One term, and its distances. It displays as a row under [`Term::heading`].
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, limit_of};
/// use upstar::Game;
///
/// let terms: Vec<Game> = (1..=8).map(Game::integer).collect();
/// let found = limit_of(&terms, &Effort::default())?;
/// assert_eq!((found.terms[2].n, found.terms[2].edges), (3, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Term {
    /// Its place in the sequence, from 1.
    pub n: usize,
    /// Its graph: the simplest form, unless it equals no stopper.
    #[serde(rename = "term", serialize_with = "text::graph")]
    pub graph: Form,
    /// The number of vertices of that graph.
    pub vertices: usize,
    /// The number of its edges.
    pub edges: usize,
    /// The distance from the term before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<Step>,
    /// The distance to [`TermInput::to`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Step>,
    /// The distance to [`TermInput::with`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with: Option<Step>,
}

/// Which distances a judgement is of. A [`Limit`] has a judgement for each kind that was measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Comparison {
    /// They are from each term to the next.
    Successive,
    /// They are from each term to one game.
    ToGame,
    /// They are from each term to the same term of a second sequence.
    WithSequence,
}

/// What a run of distances suggests.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, limit_of};
/// use upstar::Game;
///
/// let terms = [Game::ZERO, Game::STAR].repeat(4);
/// let judgement = limit_of(&terms, &Effort::default())?.judgement;
/// assert_eq!(judgement.verdict, "not Cauchy");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// Whether the distances die away.
    #[serde(skip)]
    pub trend: Verdict,
    /// What that means here, such as `converging`, `not Cauchy` or `undecided`.
    pub verdict: &'static str,
    /// The mean ratio of an upper bound to the one before, over the later ones.
    pub rate: Option<f64>,
    /// A lower bound that keeps coming back, and holds under every reading of wd.
    #[serde(serialize_with = "text::shown_if_any")]
    pub recurring_lower_bound: Option<Fraction>,
}

/// The loopy game that the terms seem to approach.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, limit_of};
/// use upstar::{Game, Loopy};
///
/// let terms: Vec<Game> = (1..=8).map(Game::integer).collect();
/// let found = limit_of(&terms, &Effort::default())?;
/// assert_eq!(found.limit.unwrap().value, Loopy::on());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LimitGame {
    /// The graph that the later terms settle into.
    #[serde(serialize_with = "text::graph")]
    pub graph: Form,
    /// The game on that graph.
    #[serde(serialize_with = "text::shown")]
    pub value: Loopy,
    /// How many of the last terms fit the graph, which was not folded from them.
    pub checked_terms: usize,
    /// The distance from the last term to it.
    pub distance: Bounds,
}

/// What the first terms of a sequence suggest. Its text and its JSON leave out the terms.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, limit_of};
/// use upstar::Game;
///
/// let terms: Vec<Game> = (1..=8).map(Game::integer).collect();
/// let found = limit_of(&terms, &Effort::default())?;
/// assert!(found.to_string().contains("Limit: on"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Limit {
    /// The terms.
    #[serde(skip)]
    pub terms: Vec<Term>,
    /// Whether the sequence seems to be Cauchy.
    #[serde(flatten)]
    pub judgement: Judgement,
    /// Its limit, if it seems to converge and a finite graph fits.
    pub limit: Option<LimitGame>,
    /// Whether it seems to approach the game that it was measured to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Judgement>,
    /// Whether it seems to be equivalent to the second sequence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with: Option<Judgement>,
    /// The number of terms.
    pub evidence_from_terms: usize,
}

/// Judges terms 1 to `count`, which `input` gives in order. `progress` hears of each once it is
/// measured.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Unanswered, limit, paper};
/// use upstar::Loopy;
///
/// let term = |n: usize| Ok::<_, Unanswered>(paper::a(n as i64).into());
/// let found = limit(8, term, &Effort::default(), |_| Ok(()))?;
/// assert_eq!(found.limit.unwrap().value, Loopy::named("over").unwrap());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn limit<E: From<Unanswered>>(
    count: usize,
    mut input: impl FnMut(usize) -> Result<TermInput, E>,
    effort: &Effort,
    mut progress: impl FnMut(&Term) -> Result<(), E>,
) -> Result<Limit, E> {
    if count == 0 {
        return Err(Unanswered::OutOfRange("there are no terms").into());
    }
    let mut terms: Vec<Term> = Vec::new();
    for n in 1..=count {
        let term = effort.step(|| -> Result<Term, E> {
            let input = input(n)?;
            Ok(Term::new(n, &input, terms.last(), effort)?)
        })?;
        progress(&term)?;
        terms.push(term);
    }
    effort.step(|| Ok(Limit::of(terms, effort)))
}

/// As [`limit`], for terms that are all at hand.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, limit_of};
/// use upstar::Game;
///
/// let terms: Vec<Game> = (1..=8).map(Game::integer).collect();
/// let found = limit_of(&terms, &Effort::default())?;
/// assert_eq!(found.judgement.verdict, "converging");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn limit_of<T: Clone + Into<TermInput>>(
    terms: &[T],
    effort: &Effort,
) -> Result<Limit, Unanswered> {
    limit(
        terms.len(),
        |n| Ok(terms[n - 1].clone().into()),
        effort,
        |_| Ok(()),
    )
}

/// The distance from each of `terms` to the next, or to the game `to`, without a verdict.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, steps};
/// use upstar::{Game, Loopy};
///
/// let terms = [1, 2, 3].map(Game::integer).map(Loopy::from);
/// let found = steps(&terms, None, &Effort::default())?;
/// assert!(found[1].upper < found[0].lower);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn steps(
    terms: &[Loopy],
    to: Option<&Loopy>,
    effort: &Effort,
) -> Result<Vec<Step>, Unanswered> {
    effort.run(|| {
        let graphs = terms.iter().map(graph_of).collect::<Result<Vec<_>, _>>()?;
        let mut steps = Vec::new();
        for (place, graph) in graphs.iter().enumerate() {
            match (to, graphs.get(place + 1)) {
                (Some(game), _) => steps.push(Step::to_game(graph, game, &effort.for_search())?),
                (None, Some(next)) => steps.push(Step::between(graph, next, &effort.for_search())),
                (None, None) => {}
            }
            effort.check()?;
        }
        Ok(steps)
    })?
}

/// A stopper is followed in its simplest form, as a short game is.
fn graph_of(term: &Loopy) -> Result<&Form, Undefined> {
    term.as_stopper().or(term.form()).ok_or(Undefined::NoGraph)
}

impl Term {
    fn new(
        n: usize,
        input: &TermInput,
        before: Option<&Term>,
        effort: &Effort,
    ) -> Result<Term, Unanswered> {
        let graph = graph_of(&input.term)?;
        let step_to = |other| Step::to_game(graph, other, &effort.for_search());
        Ok(Term {
            n,
            graph: graph.clone(),
            vertices: graph.vertex_count(),
            edges: graph.edge_count(),
            step: before.map(|before| Step::between(&before.graph, graph, &effort.for_search())),
            to: input.to.as_ref().map(step_to).transpose()?,
            with: input.with.as_ref().map(step_to).transpose()?,
        })
    }

    /// The heading of a table of terms, which are measured against a game or a second sequence as
    /// well.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::Term;
    ///
    /// assert!(Term::heading(true, false).contains("wd-l1 to --to"));
    /// ```
    pub fn heading(has_to: bool, has_with: bool) -> String {
        let mut heading = format!(
            "  n  vertices  edges  agrees  {:<26}",
            "wd-l1 to the one before"
        );
        for (name, is_measured) in [("to", has_to), ("with", has_with)] {
            if is_measured {
                heading += &format!("{:<26}", format!("wd-l1 to --{name}"));
            }
        }
        heading + "term"
    }
}

impl Judgement {
    fn of<'a>(steps: impl Iterator<Item = &'a Step>, comparison: Comparison) -> Judgement {
        let Trend {
            verdict: trend,
            rate,
        } = Trend::of(&steps.cloned().collect::<Vec<_>>());
        let verdict = match (&trend, comparison) {
            (Verdict::Vanishing, Comparison::Successive) => "converging",
            (Verdict::Vanishing, Comparison::ToGame) => "approaching",
            (Verdict::Vanishing, Comparison::WithSequence) => "equivalent",
            (Verdict::Recurring(_), Comparison::Successive) => "not Cauchy",
            (Verdict::Recurring(_), Comparison::ToGame) => "not approaching",
            (Verdict::Recurring(_), Comparison::WithSequence) => "not equivalent",
            (Verdict::TooFew | Verdict::Undecided, _) => "undecided",
        };
        let recurring_lower_bound = match &trend {
            Verdict::Recurring(least) => Some(least.clone()),
            _ => None,
        };
        Judgement {
            trend,
            verdict,
            rate,
            recurring_lower_bound,
        }
    }
}

impl Limit {
    fn of(terms: Vec<Term>, effort: &Effort) -> Limit {
        let against = |step: fn(&Term) -> Option<&Step>, comparison| {
            let is_measured = terms.iter().any(|term| step(term).is_some());
            is_measured.then(|| Judgement::of(terms.iter().filter_map(step), comparison))
        };
        let steps = terms.iter().filter_map(|term| term.step.as_ref());
        let judgement = Judgement::of(steps, Comparison::Successive);
        let is_converging = judgement.trend == Verdict::Vanishing;
        Limit {
            judgement,
            limit: if is_converging {
                LimitGame::fitted_to(&terms, effort)
            } else {
                None
            },
            to: against(|term| term.to.as_ref(), Comparison::ToGame),
            with: against(|term| term.with.as_ref(), Comparison::WithSequence),
            evidence_from_terms: terms.len(),
            terms,
        }
    }
}

impl LimitGame {
    fn fitted_to(terms: &[Term], effort: &Effort) -> Option<LimitGame> {
        let graphs: Vec<Form> = terms.iter().map(|term| term.graph.clone()).collect();
        let Fit { form, checked } = Fit::of(&graphs)?;
        let distance = Step::between(graphs.last()?, &form, &effort.for_search()).bounds();
        let value = Loopy::from(form.clone());
        // Its sides are found now, while there is a budget, and not when it is first printed.
        value.is_stopper_sided();
        Some(LimitGame {
            graph: form,
            value,
            checked_terms: checked,
            distance,
        })
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let agrees = match self.step.as_ref().map(|step| step.agreement) {
            Some(Agreement::Moves(moves)) => moves.to_string(),
            Some(Agreement::Complete) => "all".into(),
            None => String::new(),
        };
        write!(
            f,
            "{:>3}  {:>8}  {:>5}  {agrees:>6}  ",
            self.n, self.vertices, self.edges
        )?;
        let step = match &self.step {
            Some(step) => step.bounds().brief(),
            None => String::new(),
        };
        write!(f, "{step:<25} ")?;
        for step in self.to.iter().chain(&self.with) {
            write!(f, "{:<25} ", step.bounds().brief())?;
        }
        write!(f, "{}", clip(&text::of_form(&self.graph)))
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.verdict)?;
        match &self.trend {
            Verdict::Vanishing => write!(f, "under wd-l1 the distances die away"),
            Verdict::Recurring(least) => {
                write!(
                    f,
                    "a distance of at least {least} recurs, under every reading of wd"
                )
            }
            Verdict::TooFew => write!(f, "at least five terms are needed"),
            Verdict::Undecided => {
                write!(
                    f,
                    "the distances neither die away nor keep a lower bound; try a larger --count"
                )
            }
        }?;
        if let Some(rate) = self.rate {
            let rate = if rate < 0.01 {
                format!("{rate:.1e}")
            } else {
                format!("{rate:.3}")
            };
            write!(f, " (each upper bound is about {rate} of the one before)")?;
        }
        write!(f, ".")
    }
}

impl fmt::Display for LimitGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = text::of_form(&self.graph);
        let value = self.value.to_string();
        write!(f, "Limit: {graph}")?;
        if value != graph {
            write!(f, ", which equals {value}")?;
        }
        let checked = self.checked_terms;
        writeln!(
            f,
            ". It also fits the last {checked} terms, which it was not folded from."
        )?;
        write!(
            f,
            "Distance from the last term to it: {}.",
            self.distance.brief()
        )
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Verdict: {}", self.judgement)?;
        if let Some(limit) = &self.limit {
            writeln!(f, "{limit}")?;
        } else if self.judgement.trend == Verdict::Vanishing {
            writeln!(
                f,
                "Limit: no finite graph fits these terms, as far as folding them finds. A larger \
                 --count may show one; if none exists, the sequence itself stands for its limit."
            )?;
        }
        if let Some(to) = &self.to {
            writeln!(f, "Against --to: {to}")?;
            if to.recurring_lower_bound.is_some() {
                writeln!(
                    f,
                    "That bound is about unfoldings of its graph. The terms may approach another \
                     graph of the same value."
                )?;
            }
        }
        if let Some(with) = &self.with {
            writeln!(f, "Against --with: {with}")?;
        }
        write!(
            f,
            "This is evidence from the terms up to n = {}, not proof.",
            self.evidence_from_terms
        )
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::{Game, Halt};

    use super::*;

    #[test]
    fn a_sequence_needs_a_term() {
        let found = limit_of::<Game>(&[], &Effort::default());
        assert!(matches!(found, Err(Unanswered::OutOfRange(_))));
    }

    #[test]
    fn a_sequence_that_is_cancelled_on_its_way_has_no_verdict() {
        for count in [3, usize::MAX] {
            let (effort, cancel) = Effort::cancellable();
            let term = |n| Ok::<_, Unanswered>(Game::integer(n as i64).into());
            let cancel_at_third = |term: &Term| {
                if term.n == 3 {
                    cancel.raise();
                }
                Ok(())
            };
            let found = limit(count, term, &effort, cancel_at_third);
            assert_eq!(found.unwrap_err(), Halt::Interrupted.into());
        }
    }
}
