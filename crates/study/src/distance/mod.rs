//! How far apart two games are, and what shows it.

mod at_most;
mod certifying;
mod labels;
mod reading;
mod spelling;
mod table;
mod transfinite;
mod witness;
mod witness_table;

use std::fmt;

pub use at_most::{AtMost, Decision};
use serde::Serialize;
pub(crate) use table::measure_note;
pub use table::{MeasuredPair, MeasuredPairs};
pub use transfinite::transfinite_distance;
use upstar_distance::{Aim, Evidence, Interval, Measure, Subject};
pub use witness::{
    Action, AlignedPair, Edit, EditList, Edited, Follower, SharedTail, TailEdit, Witness,
    WitnessGame,
};

use crate::{Bounds, Certificate, Effort, Enough, Unanswered};

/// The distance between two games.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, distance};
/// use upstar::{Game, Measure, Subject};
///
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let found = distance(&g, &h, Measure::Ed, true, &Effort::default())?;
/// assert!(found.to_string().contains("add the vertex"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// What is proved of it.
    #[serde(flatten)]
    pub bounds: Bounds,
    /// Whether it is at most the threshold, if that was asked.
    #[serde(flatten)]
    pub at_most: Option<AtMost>,
    /// What shows the upper bound, or for rd the lower one, if that was asked for.
    #[serde(flatten)]
    pub witness: Option<Witness>,
    /// What proves the upper bound, if that was asked for.
    #[serde(skip)]
    pub certificate: Option<Certificate>,
    /// Why the distance is what it is, if a theorem gave it and no search did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// What a [`Measurement`] is to have besides its bounds.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::Extras;
///
/// let extras = Extras { witness: true, ..Extras::default() };
/// assert!(!extras.certificate);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// Whether it is to have a witness.
    pub witness: bool,
    /// Whether it is to have a certificate of the upper bound, which is only for wd and wd-l1.
    pub certificate: bool,
}

/// The distance from `g` to `h`. It is exact, or it is the bounds that were proved in the time.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, distance};
/// use upstar::{Game, Measure, Subject};
///
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let found = distance(&g, &h, Measure::Wd, false, &Effort::default())?;
/// assert_eq!(found.bounds.brief(), "2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn distance(
    g: &Subject,
    h: &Subject,
    measure: Measure,
    with_witness: bool,
    effort: &Effort,
) -> Result<Measurement, Unanswered> {
    let extras = Extras {
        witness: with_witness,
        certificate: false,
    };
    distance_toward(g, h, measure, extras, &Aim::default(), effort)
}

/// As [`distance`], with a certificate of the upper bound. It is only for wd and wd-l1.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, certified_distance};
/// use upstar::{Game, Loopy, Measure, Subject};
///
/// let [g, h] = [Subject::from(Game::integer(5)), Subject::from(Loopy::on())];
/// let found = certified_distance(&g, &h, Measure::Wd, false, &Effort::default())?;
/// assert!(found.certificate.unwrap().to_string().contains("is at most 1/16"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn certified_distance(
    g: &Subject,
    h: &Subject,
    measure: Measure,
    with_witness: bool,
    effort: &Effort,
) -> Result<Measurement, Unanswered> {
    let extras = Extras {
        witness: with_witness,
        certificate: true,
    };
    distance_toward(g, h, measure, extras, &Aim::default(), effort)
}

/// As [`distance`], but the search may stop once `aim` is met. If that has a threshold, the result
/// says whether the distance is at most that.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Decision, Effort, Extras, distance_toward};
/// use upstar::{Aim, Dyadic, Fraction, Game, Measure, Subject};
///
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let aim = Aim::default().with_threshold(Fraction::from(&Dyadic::ONE));
/// let found = distance_toward(&g, &h, Measure::Wd, Extras::default(), &aim, &Effort::default())?;
/// assert_eq!(found.at_most.unwrap().answer, Decision::No);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn distance_toward(
    g: &Subject,
    h: &Subject,
    measure: Measure,
    extras: Extras,
    aim: &Aim,
    effort: &Effort,
) -> Result<Measurement, Unanswered> {
    Ok(distance_and_evidence(g, h, measure, extras, aim, effort, |_, _| ())?.0)
}

/// As [`distance_toward`], with what `inspect` makes of the same search, such as a picture.
#[doc(hidden)]
pub fn distance_and_evidence<T>(
    g: &Subject,
    h: &Subject,
    measure: Measure,
    extras: Extras,
    aim: &Aim,
    effort: &Effort,
    inspect: impl FnOnce(&Interval, &Evidence) -> T,
) -> Result<(Measurement, T), Unanswered> {
    if extras.certificate {
        certifying::metric(measure)?;
    }
    effort.measure(|search| {
        let (interval, evidence) = measure.explain_toward(g, h, aim, search)?;
        let is_loopy = matches!(evidence, Evidence::Unfolded(_));
        let mut bounds = Bounds::new(measure, interval.clone(), is_loopy);
        if let Some(gap) = aim.gap() {
            bounds = bounds.asked_to(gap);
        }
        let at_most = aim
            .threshold()
            .map(|most| AtMost::new(most.clone(), &interval));
        let is_decided = at_most
            .as_ref()
            .is_some_and(|it| it.answer != Decision::Undecided);
        if is_decided && !bounds.is_exact {
            bounds.enough = Some(Enough::Decided);
        }
        // The bounds to a loopy game may stay apart however long the search is.
        if !bounds.is_exact && bounds.enough.is_none() && !is_loopy {
            bounds.stopped = search.expired();
        }
        let certify = || certifying::certificate(measure, &interval, &evidence);
        let certificate = match extras.certificate.then(certify).transpose() {
            Ok(certificate) => certificate,
            Err(cause) => return Ok(Err(cause)),
        };
        let measurement = Measurement {
            bounds,
            at_most,
            witness: extras.witness.then(|| reading::witness(&evidence)),
            certificate,
            reason: None,
        };
        Ok(Ok((measurement, inspect(&interval, &evidence))))
    })?
}

impl fmt::Display for Measurement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(AtMost { answer, .. }) = &self.at_most {
            write!(f, "{answer}: ")?;
        }
        write!(f, "{}", self.bounds)?;
        if let Some(reason) = &self.reason {
            write!(f, "\n{reason}")?;
        }
        match &self.witness {
            Some(witness) => write!(f, "{witness}"),
            None => Ok(()),
        }
    }
}
