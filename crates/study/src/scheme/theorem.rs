//! What is proved of all the terms of a sequence.

use std::fmt;

use serde::{Serialize, Serializer};
use upstar_distance::Fraction;
use upstar_values::Form;

use crate::tables::{Phrase, phrase};
use crate::{Certificate, text};

/// What a certificate has proved of a sequence. Tending to a graph and being Cauchy are separate
/// claims, and either may be proved without the other.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{Effort, Expression, prove};
///
/// let theorem = prove(&Expression::Index.into(), &Effort::default())??;
/// assert_eq!(theorem.limit.unwrap().name(), Some("on"));
/// assert_eq!(theorem.is_cauchy, Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Theorem {
    /// The N from which the canonical forms of all the terms are known.
    pub from: i64,
    /// The graph that the terms are proved to tend to.
    #[serde(serialize_with = "graph_if_any")]
    pub limit: Option<Form>,
    /// How fast they tend to it. There is no rate if they equal it from N on.
    pub rate: Option<Rate>,
    /// Whether the sequence is Cauchy, if that is proved either way.
    pub is_cauchy: Option<bool>,
    /// If it is not, a distance that keeps coming back under every reading of wd.
    #[serde(serialize_with = "text::shown_if_any")]
    pub recurring_lower_bound: Option<Fraction>,
    /// The proof.
    #[serde(skip)]
    pub certificate: Certificate,
}

/// Term n is at most a polynomial in n times 2^(-`moves`·n/`terms`) from the limit.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{Effort, Expression, prove};
///
/// let evens = Expression::Index * 2.into();
/// let rate = prove(&evens.into(), &Effort::default())??.rate.unwrap();
/// assert_eq!(rate.to_string(), "1/4^n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rate {
    /// The terms have the limit's tree for this many more moves …
    pub moves: u32,
    /// … after this many more terms.
    pub terms: u32,
}

fn graph_if_any<S: Serializer>(form: &Option<Form>, serializer: S) -> Result<S::Ok, S::Error> {
    form.as_ref().map(text::of_form).serialize(serializer)
}

impl Rate {
    /// The rate in lowest terms.
    pub(super) fn new(moves: u32, terms: u32) -> Rate {
        let common = dashu_base::Gcd::gcd(moves, terms);
        Rate {
            moves: moves / common,
            terms: terms / common,
        }
    }

    /// The factor by which the bound falls from one term to the next, in the end.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::{Effort, Expression, prove};
    ///
    /// let theorem = prove(&Expression::Index.into(), &Effort::default())??;
    /// assert_eq!(theorem.rate.unwrap().to_f64(), 0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_f64(self) -> f64 {
        (-f64::from(self.moves) / f64::from(self.terms)).exp2()
    }

    fn formula(self) -> Phrase {
        let latex = match (self.moves, self.terms) {
            (..=10, 1) => self.to_string(),
            (moves, 1) => format!("1/2^{{{moves}n}}"),
            (1, terms) => format!("1/2^{{n/{terms}}}"),
            (moves, terms) => format!("1/2^{{{moves}n/{terms}}}"),
        };
        Phrase::formula(self.to_string(), latex)
    }
}

/// Writes `1/4^n`, or `1/2^(n/5)`.
impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.moves, self.terms) {
            (moves @ ..=10, 1) => write!(f, "1/{}^n", 1 << moves),
            (moves, 1) => write!(f, "1/2^({moves}*n)"),
            (1, terms) => write!(f, "1/2^(n/{terms})"),
            (moves, terms) => write!(f, "1/2^({moves}*n/{terms})"),
        }
    }
}

impl Serialize for Rate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Theorem {
    pub(crate) fn sentence(&self) -> Phrase {
        let mut claims = Vec::new();
        if let Some(limit) = &self.limit {
            let graph = Phrase::from(limit).clipped();
            claims.push(match self.rate {
                Some(rate) => phrase![
                    "the terms tend to ",
                    graph,
                    Phrase::with_formulas(", at a distance of at most a polynomial in $n$ times "),
                    rate.formula(),
                ],
                None => phrase!["every term equals ", graph],
            });
        }
        if let Some(least) = &self.recurring_lower_bound {
            claims.push(phrase![
                "the sequence is not Cauchy, since a distance of at least ",
                least,
                " recurs under every reading of wd",
            ]);
        } else if self.is_cauchy == Some(true) {
            claims.push("the sequence is Cauchy".into());
        }
        let start = format!("Proved for all $n$ from $N = {}$: ", self.from);
        phrase![
            Phrase::with_formulas(&start),
            Phrase::joined(claims, "; and "),
            "."
        ]
    }
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.sentence())
    }
}
