//! The games of Burke, Fisher and Tennenhouse's *Mind the Gap*, and how its claims fare when
//! computed, or when they are settled for all n by a certificate.

mod checks;
mod claims;
mod formulas;
mod games;
mod printed;
mod proofs;
mod statement;
mod table;

use std::fmt;

pub use games::{
    Sequence, a, b, chi, chi_limit, delta, delta_by_rule, delta_step, figures, graph_of_psi_terms,
    h1, h2, psi, psi_limit, psi_step, s, semistar, sigma, zeta,
};
use serde::Serialize;
use upstar_values::Interrupt;

use self::statement::Statement;
use crate::tables::Phrase;
use crate::{Certificate, Effort, Unanswered, text, threads};

/// How a claim fares, from the best verdict to the worst.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::ClaimVerdict;
///
/// assert_eq!(ClaimVerdict::Holds.max(ClaimVerdict::NotMet).to_string(), "not met under wd");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClaimVerdict {
    /// It holds under wd. Unless that is proved, this is said only of the cases that were computed.
    Holds,
    /// The bounds that were found in the time do not settle it.
    Unsettled,
    /// It fails under wd, but may hold when an edit is priced by its depth at that moment.
    NotMet,
    /// It fails under every reading of the definition.
    False,
}

/// One claim of the paper, and what was found.
///
/// ```no_run
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{ClaimVerdict, Effort, Unanswered, paper};
///
/// let found = paper(&Effort::default(), |_| Ok::<_, Unanswered>(()))?;
/// for claim in found.claims.iter().filter(|claim| claim.verdict != ClaimVerdict::Holds) {
///     println!("{claim}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Claim {
    /// Its section.
    pub section: &'static str,
    /// What it says.
    pub claim: &'static str,
    /// What was computed.
    pub computed: String,
    /// How it fares.
    #[serde(serialize_with = "text::shown")]
    pub verdict: ClaimVerdict,
    /// Whether the verdict follows, for all n, from the certificate.
    pub proved: bool,
    /// The certificate, if the verdict is proved.
    #[serde(skip)]
    pub certificate: Option<Certificate>,
    /// How it has been read, or what else a reader should know.
    pub note: Option<&'static str>,
    #[serde(skip)]
    typeset: TypesetClaim,
}

/// A claim as a table has it. Mathematics stands between dollars.
#[derive(Clone, Debug)]
struct TypesetClaim {
    claim: &'static str,
    computed: Phrase,
    note: Option<&'static str>,
}

/// A claim whose check met a limit.
///
/// ```no_run
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{Effort, Unanswered, paper};
///
/// let found = paper(&Effort::default(), |_| Ok::<_, Unanswered>(()))?;
/// for unjudged in &found.unjudged {
///     eprintln!("{}: {}", unjudged.claim, unjudged.error);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unjudged {
    /// What it says.
    pub claim: &'static str,
    /// The limit.
    #[serde(serialize_with = "text::shown")]
    pub error: Unanswered,
    /// What it says, with mathematics between dollars.
    #[serde(skip)]
    typeset: &'static str,
}

/// All the claims of the paper.
///
/// ```no_run
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{Effort, Paper, Unanswered, paper};
///
/// let found = paper(&Effort::default(), |_| Ok::<_, Unanswered>(()))?;
/// println!("{} claims were checked. {}", found.claims.len(), Paper::CAVEAT);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Paper {
    /// Those that were checked, in the paper's order.
    pub claims: Vec<Claim>,
    /// The others.
    pub unjudged: Vec<Unjudged>,
}

impl Paper {
    /// What a reader of the verdicts should bear in mind.
    pub const CAVEAT: &str = "A verdict that is only computed rests on the cases shown, so for a \
        sequence it is evidence and not proof.\n\"Not met under wd\" leaves open the reading that \
        prices an edit by its depth at that moment.";

    /// One certificate for all the verdicts that are proved, unless there are none.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// assert!(upstar::study::Paper::default().certificate().is_none());
    /// ```
    pub fn certificate(&self) -> Option<Certificate> {
        let claims = self.claims.iter();
        Certificate::joined(claims.filter_map(|claim| claim.certificate.as_ref()))
    }
}

/// Computes a claim, and tries to settle it for all n. A proof overrules what the cases suggest.
fn judge(
    section: &'static str,
    statement: &Statement,
    effort: &Effort,
) -> Result<Claim, Unanswered> {
    let finding = effort.step(|| checks::run(&statement.check, effort))?;
    let settled = match &statement.argument {
        Some(argument) => proofs::settle(argument, effort)?,
        None => None,
    };
    Ok(Claim {
        section,
        claim: statement.words.text,
        computed: finding.computed.to_string(),
        verdict: settled
            .as_ref()
            .map_or(finding.verdict, |settled| settled.verdict),
        proved: settled.is_some(),
        certificate: settled.map(|settled| settled.certificate),
        note: statement.note.map(|note| note.text),
        typeset: TypesetClaim {
            claim: statement.words.typeset,
            computed: finding.computed,
            note: statement.note.map(|note| note.typeset),
        },
    })
}

/// Checks each claim of the paper. `progress` hears of them in order.
///
/// ```no_run
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{Effort, Unanswered, paper};
///
/// paper(&Effort::default(), |judged| {
///     if let Ok(claim) = judged {
///         println!("{claim}");
///     }
///     Ok::<_, Unanswered>(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn paper<E: From<Unanswered>>(
    effort: &Effort,
    mut progress: impl FnMut(Result<&Claim, &Unjudged>) -> Result<(), E>,
) -> Result<Paper, E> {
    let judged = |(section, statement): &(&'static str, Statement)| {
        judge(section, statement, effort).map_err(|error| Unjudged {
            claim: statement.words.text,
            error,
            typeset: statement.words.typeset,
        })
    };
    let mut paper = Paper::default();
    let report = |judged: Result<Claim, Unjudged>| -> Result<(), E> {
        effort.check()?;
        progress(judged.as_ref())?;
        match judged {
            Ok(claim) => paper.claims.push(claim),
            Err(claim) => paper.unjudged.push(claim),
        }
        Ok(())
    };
    threads::in_order(
        &claims::all(),
        rayon::current_num_threads(),
        &Interrupt::default(),
        judged,
        report,
    )?;
    Ok(paper)
}

impl fmt::Display for ClaimVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            ClaimVerdict::Holds => "holds",
            ClaimVerdict::Unsettled => "not settled in the time given",
            ClaimVerdict::NotMet => "not met under wd",
            ClaimVerdict::False => "false under every reading",
        })
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Claim {
            section,
            claim,
            computed,
            verdict,
            proved,
            note,
            ..
        } = self;
        let basis = if *proved {
            "proved for all n, by a certificate that passed the checker"
        } else {
            "only computed"
        };
        write!(
            f,
            "[{section}] {claim}\n    computed: {computed}\n    verdict:  {verdict}"
        )?;
        write!(f, "\n    basis:    {basis}")?;
        match note {
            Some(note) => write!(f, "\n    note:     {note}"),
            None => Ok(()),
        }
    }
}
