//! What is known of the limit of a sequence, and how that is put into words.

use std::fmt;

use serde::Serialize;
use upstar_distance::Measure;
use upstar_values::{Form, Loopy};

use super::closed_form::ClosedForm;
use super::judgement::{Basis, Judgement};
use super::likeness::is_weighted;
use super::term::Term;
use super::{Step, Verdict};
use crate::{Bounds, Certificate, Effort, Theorem, Unanswered, text};

/// The loopy game that the terms tend to, or seem to.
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
    /// How many of the last terms fit the graph, which was not folded from them. If it is from a
    /// theorem, these are all the measured terms.
    pub checked_terms: usize,
    /// The distance from the last measured term to it.
    pub distance: Bounds,
    /// Whether it rests on evidence or on a theorem.
    pub basis: Basis,
    /// A formula for the distances to it from the last measured terms, if they follow one.
    pub fitted: Option<ClosedForm>,
}

/// The terms that were looked at after the measured ones.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, LimitQuestion, Unanswered, limit};
/// use upstar::Game;
///
/// let question = LimitQuestion { furthest: 20, ..LimitQuestion::of_function(12) };
/// let term = |n| Ok::<_, Unanswered>(Game::integer(n as i64).into());
/// let found = limit(&question, term, &Effort::default(), |_| Ok(())).unwrap();
/// assert_eq!(found.far_terms.unwrap().count, 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FarTerms {
    /// How many there were.
    pub count: usize,
    /// The place of the last of them.
    pub furthest: usize,
}

/// Whether a sequence is Cauchy, and what it tends to. Its text and its JSON leave out the terms.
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
    /// The terms that were measured.
    #[serde(skip)]
    pub terms: Vec<Term>,
    /// Whether the sequence is Cauchy.
    #[serde(flatten)]
    pub judgement: Judgement,
    /// The finite graph that it tends to, if one was found. It may have one and not be Cauchy.
    pub limit: Option<LimitGame>,
    /// Whether it seems to approach the game that it was measured to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Judgement>,
    /// Whether it seems to be equivalent to the second sequence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with: Option<Judgement>,
    /// The number of terms that were measured.
    pub evidence_from_terms: usize,
    /// The measure of the distances.
    #[serde(serialize_with = "text::shown")]
    pub metric: Measure,
    /// The later terms that were looked at, if there were any.
    pub far_terms: Option<FarTerms>,
    /// Whether the verdict is proved for all n, and the limit too if there is one.
    #[serde(rename = "proved")]
    pub is_proved: bool,
    /// What is proved for all n, with its certificate. It may be only one of the two claims.
    pub theorem: Option<Theorem>,
    /// Why there is no theorem, if there is none.
    pub no_proof: Option<String>,
}

impl LimitGame {
    /// The graph by its name, or as it would be typed.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } pub use upstar_values::*; }
    /// use upstar::study::{Effort, limit_of};
    /// use upstar::Game;
    ///
    /// let switch = |n| Game::new([Game::integer(n + 1)], [Game::integer(n)]);
    /// let terms: Vec<Game> = (1..=8).map(switch).collect();
    /// let limit = limit_of(&terms, &Effort::default())?.limit.unwrap();
    /// assert_eq!((limit.graph_text(), limit.value.to_string()), ("{on|on}".into(), "on".into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn graph_text(&self) -> String {
        text::of_form(&self.graph)
    }
}

impl fmt::Display for LimitGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = self.graph_text();
        let value = self.value.to_string();
        write!(f, "Limit: {graph}")?;
        if value != graph {
            write!(f, ", which equals {value}")?;
        }
        let checked = self.checked_terms;
        match self.basis {
            Basis::Evidence => write!(
                f,
                ". It also fits {checked} later terms, which it was not folded from."
            ),
            Basis::Theorem => write!(f, "."),
        }
    }
}

impl Limit {
    /// Its text, after the table of the terms.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } pub use upstar_values::*; }
    /// use upstar::study::{Effort, limit_of};
    /// use upstar::Game;
    ///
    /// let text = limit_of(&[Game::ZERO], &Effort::default())?.with_table();
    /// assert!(text.starts_with("  n  vertices"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_table(&self) -> String {
        let heading = Term::heading(self.metric, self.to.is_some(), self.with.is_some());
        format!("{heading}\n{}\n\n{self}", text::joined(&self.terms, "\n"))
    }

    /// The certificate of the theorem, if there is one.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } pub use upstar_values::*; }
    /// use upstar::study::{Effort, Expression, LimitQuestion, Unanswered, limit};
    /// use upstar::Game;
    ///
    /// let formula = Ok(Expression::Index.into());
    /// let question = LimitQuestion { formula, ..LimitQuestion::of_function(3) };
    /// let term = |n| Ok::<_, Unanswered>(Game::integer(n as i64).into());
    /// let found = limit(&question, term, &Effort::default(), |_| Ok(())).unwrap();
    /// assert!(found.is_proved && found.certificate().is_some());
    /// ```
    pub fn certificate(&self) -> Option<&Certificate> {
        Some(&self.theorem.as_ref()?.certificate)
    }

    /// The distance from each measured term to the limit, under the measure of
    /// [`LimitGame::distance`]. There are none if no limit was found.
    #[doc(hidden)]
    pub fn steps_to_limit(&self, effort: &Effort) -> Result<Vec<Step>, Unanswered> {
        let Some(limit) = &self.limit else {
            return Ok(Vec::new());
        };
        let measure = limit.distance.metric;
        let from =
            |term: &Term| Step::under(measure, &term.graph, &limit.graph, &effort.for_search());
        let step = |term| effort.step(|| Ok(from(term)?));
        self.terms.iter().map(step).collect()
    }

    fn write_limit(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_converging = self.judgement.trend == Verdict::Vanishing;
        let Some(limit) = &self.limit else {
            if self.theorem.as_ref().is_some_and(|it| it.limit.is_some()) {
                writeln!(
                    f,
                    "Limit: the graph of the theorem, which is too large to measure."
                )?;
            } else if is_converging && is_weighted(self.metric) {
                writeln!(
                    f,
                    "Limit: folding these terms finds no finite graph, within the limits on size \
                     and time. If none exists, the sequence itself stands for its limit."
                )?;
            }
            return Ok(());
        };
        writeln!(f, "{limit}")?;
        if !is_converging {
            writeln!(
                f,
                "That is a separate claim: terms can tend to one graph and yet stay apart, each \
                 near another of its unfoldings."
            )?;
        }
        let n = self.evidence_from_terms;
        writeln!(
            f,
            "Distance from term {n} to it: {}.",
            limit.distance.brief()
        )
    }

    fn write_comparisons(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(to) = &self.to {
            writeln!(f, "Against --to: {to}")?;
            if to.recurring_lower_bound.is_some() && is_weighted(self.metric) {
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
        Ok(())
    }

    fn write_closed_forms(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let forms = [
            ("the next", self.judgement.fitted.as_ref()),
            (
                "the limit",
                self.limit.as_ref().and_then(|it| it.fitted.as_ref()),
            ),
            ("--to", self.to.as_ref().and_then(|it| it.fitted.as_ref())),
            (
                "--with",
                self.with.as_ref().and_then(|it| it.fitted.as_ref()),
            ),
        ];
        for (other, form) in forms {
            if let Some(form) = form {
                writeln!(f, "Distance from term n to {other}: {form}.")?;
            }
        }
        Ok(())
    }

    /// Says what is a theorem, what is evidence, and why there is no proof.
    fn write_bases(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(theorem) = &self.theorem else {
            if let Some(reason) = &self.no_proof {
                writeln!(f, "No proof: {reason}.")?;
            }
            return write!(f, "This is {}", self.extent_of_evidence());
        };
        write!(f, "{theorem}")?;
        let claims = [
            ("the verdict", Some(self.judgement.basis)),
            ("the limit", self.limit.as_ref().map(|limit| limit.basis)),
            ("the verdict on --to", self.to.as_ref().map(|to| to.basis)),
            (
                "the verdict on --with",
                self.with.as_ref().map(|with| with.basis),
            ),
        ];
        let unproved = claims
            .iter()
            .filter(|(_, basis)| *basis == Some(Basis::Evidence));
        let unproved = text::joined(unproved.map(|(claim, _)| claim), " and ");
        if !unproved.is_empty() {
            write!(
                f,
                "\nFor {unproved} there is only {}",
                self.extent_of_evidence()
            )?;
        }
        Ok(())
    }

    /// The sentence that says how much evidence there is.
    fn extent_of_evidence(&self) -> String {
        let measured = format!("the terms up to n = {}", self.evidence_from_terms);
        match self.far_terms {
            Some(FarTerms { count, furthest }) => format!(
                "evidence from {measured} and {count} more up to n = {furthest}, not proof."
            ),
            None => format!(
                "evidence from {measured}, not proof. No later term could be looked at, so a later \
                 change would not show."
            ),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Verdict: {}", self.judgement)?;
        self.write_limit(f)?;
        self.write_comparisons(f)?;
        self.write_closed_forms(f)?;
        self.write_bases(f)
    }
}
