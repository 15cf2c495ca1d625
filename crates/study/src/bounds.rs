//! What is proved of one distance.

use std::fmt;

use serde::{Serialize, Serializer};
use upstar_distance::{Amount, Gap, Interval, Measure};
use upstar_values::Halt;

use crate::text;

const DECIMAL_DIGITS: usize = 10;
/// In a table, a fraction with more characters than this is rounded.
const BRIEF_CHARACTERS: usize = 11;

/// What to say beside a table that has a distance to a loopy game.
pub const UNFOLDINGS_NOTE: &str =
    "note: a distance to a loopy game is the least over the unfoldings of its graph";

/// Proved bounds on a distance, which meet if it is exact.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, distance};
/// use upstar::{Game, Measure, Subject};
///
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let bounds = distance(&g, &h, Measure::Wd, false, &Effort::default())?.bounds;
/// assert!(bounds.is_exact);
/// assert_eq!(bounds.upper.to_string(), "2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Bounds {
    /// The measure.
    #[serde(serialize_with = "text::shown")]
    pub metric: Measure,
    /// The distance is at least this.
    #[serde(serialize_with = "text::shown")]
    pub lower: Amount,
    /// The distance is at most this.
    #[serde(serialize_with = "text::shown")]
    pub upper: Amount,
    /// Whether the bounds meet.
    #[serde(rename = "exact")]
    pub is_exact: bool,
    /// Whether a game is loopy, so that this is the least distance over the unfoldings of its
    /// graph.
    #[serde(
        rename = "over",
        serialize_with = "unfoldings",
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub is_loopy: bool,
    /// What ended the search before the bounds met, if its budget did.
    #[serde(
        serialize_with = "text::shown_if_any",
        skip_serializing_if = "Option::is_none"
    )]
    pub stopped: Option<Halt>,
    /// Why bounds that do not meet are all that was asked for, if they are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enough: Option<Enough>,
}

/// Why a search had no need to go on. In JSON it is `"gap"` or `"decided"`.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::Enough;
///
/// assert_eq!(Enough::Gap("1/20".parse()?).to_string(), "within the gap of 5%");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Enough {
    /// The bounds are within this gap, which was asked for.
    Gap(Gap),
    /// The bounds decide whether the distance is at most the threshold.
    Decided,
}

impl Serialize for Enough {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Enough::Gap(_) => "gap",
            Enough::Decided => "decided",
        })
    }
}

impl fmt::Display for Enough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Enough::Gap(gap) => write!(f, "within the gap of {gap}"),
            Enough::Decided => f.write_str("enough to decide"),
        }
    }
}

fn unfoldings<S: Serializer>(_: &bool, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str("unfoldings")
}

/// `3/16 = 0.1875`, with `≈` if the decimal is rounded.
fn with_decimal(amount: &Amount) -> String {
    let Amount::Finite(number) = amount else {
        return amount.to_string();
    };
    let (dyadic, is_dyadic) = number.to_dyadic();
    match dyadic.to_decimal(DECIMAL_DIGITS) {
        (decimal, true) if dyadic.is_integer() => format!("{number} = {decimal}.0"),
        (decimal, true) if is_dyadic => format!("{number} = {decimal}"),
        (decimal, _) => format!("{number} ≈ {decimal}"),
    }
}

fn briefly(amount: &Amount) -> String {
    let text = amount.to_string();
    match amount {
        Amount::Finite(number) if text.len() > BRIEF_CHARACTERS => {
            format!("≈{}", number.to_dyadic().0.to_decimal(3).0)
        }
        _ => text,
    }
}

/// The text of `distance` for a cell of a table.
pub(crate) fn brief(distance: &Interval) -> String {
    match distance.exact() {
        Some(exact) => briefly(exact),
        None => format!(
            "{} to {}",
            briefly(&distance.lower),
            briefly(&distance.upper)
        ),
    }
}

impl Bounds {
    /// The bounds of `interval` under `metric`.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use upstar::study::Bounds;
    /// use upstar::Measure;
    ///
    /// let bounds = Bounds::new(Measure::Wd, "1/8 to 3/16".parse().unwrap(), false);
    /// assert!(!bounds.is_exact);
    /// ```
    pub fn new(metric: Measure, interval: Interval, is_loopy: bool) -> Bounds {
        let Interval { lower, upper } = interval;
        Bounds {
            metric,
            is_exact: lower == upper,
            lower,
            upper,
            is_loopy,
            stopped: None,
            enough: None,
        }
    }

    /// The same bounds, which say so if they are apart but within the `gap` that was asked for.
    pub(crate) fn asked_to(mut self, gap: &Gap) -> Bounds {
        if !self.is_exact && self.interval().gap() <= *gap {
            self.enough = Some(Enough::Gap(gap.clone()));
        }
        self
    }

    /// The two bounds alone. They display as `3/16`, or as `1/8 to 3/16`.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use upstar::study::Bounds;
    /// use upstar::Measure;
    ///
    /// let bounds = Bounds::new(Measure::Wd, "3/16".parse().unwrap(), false);
    /// assert_eq!(bounds.interval().to_string(), "3/16");
    /// ```
    pub fn interval(&self) -> Interval {
        Interval {
            lower: self.lower.clone(),
            upper: self.upper.clone(),
        }
    }

    /// The name of `metric`, and what it means in a few words.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use upstar::study::Bounds;
    /// use upstar::Measure;
    ///
    /// let reading = Bounds::reading(Measure::Discrete, false);
    /// assert_eq!(reading, "discrete: 0 for equal games and otherwise 1");
    /// ```
    pub fn reading(metric: Measure, is_loopy: bool) -> String {
        let scope = if is_loopy {
            "; least over the unfoldings of the graph"
        } else {
            ""
        };
        format!("{metric}: {}{scope}", metric.meaning())
    }

    /// The text for a row of a table that names its measure.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use upstar::study::Bounds;
    /// use upstar::Measure;
    ///
    /// let bounds = Bounds::new(Measure::Wd, "3/16".parse().unwrap(), false);
    /// assert_eq!(bounds.in_row(), "3/16 = 0.1875");
    /// ```
    pub fn in_row(&self) -> String {
        let scope = if self.is_loopy {
            " (least over the unfoldings)"
        } else {
            ""
        };
        self.value() + scope
    }

    /// The text for a cell of a table. A long fraction is rounded, and stands after `≈`.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use upstar::study::Bounds;
    /// use upstar::Measure;
    ///
    /// let bounds = Bounds::new(Measure::Wd, "3/16".parse().unwrap(), false);
    /// assert_eq!(bounds.brief(), "3/16");
    /// ```
    pub fn brief(&self) -> String {
        brief(&self.interval())
    }

    fn value(&self) -> String {
        let upper = with_decimal(&self.upper);
        if self.is_exact {
            return upper;
        }
        let reason = match (&self.enough, self.stopped) {
            (Some(enough), _) => format!(" ({enough})"),
            (None, Some(halt)) => format!(" ({halt})"),
            _ if self.is_loopy || self.metric == Measure::WdLive => String::new(),
            _ => " (the graphs are too large to search)".into(),
        };
        format!(
            "bounds, not exact{reason}: at least {}, at most {upper}",
            with_decimal(&self.lower)
        )
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} ({})",
            self.value(),
            Bounds::reading(self.metric, self.is_loopy)
        )
    }
}
