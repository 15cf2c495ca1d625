//! What is known of the limit of a sequence.

use serde::Serialize;
use upstar_distance::Measure;
use upstar_values::{Form, Loopy};

use super::Step;
use super::closed_form::ClosedForm;
use super::judgement::{Basis, Judgement};
use super::term::Term;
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
}
