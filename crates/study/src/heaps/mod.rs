//! The nim sequence of a heap game with its period, and its misère quotient.
//!
//! The Grundy value of a heap is the least number that is not the value of any of its options. For
//! a finite octal game, a period that lasts long enough lasts for ever (Guy and Smith, *The
//! G-values of various games*, 1956). The misère quotient is the monoid of sums of heaps, in which
//! two sums are one if no third tells their misère outcomes apart (Plambeck and Siegel, *Misère
//! quotients for impartial games*, 2008).

mod table;

use std::fmt;

use serde::Serialize;
use upstar_rules::{HeapGame, Presentation, Quotient};
use upstar_values::{Halt, budget, limits};

use crate::{Effort, Unanswered, text};

/// The first Grundy values of a heap game, and its period if one was proved.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::Family;
/// use upstar::study::{Effort, NimSequence, nim_sequence};
///
/// let rules = Family::named("Kayles").unwrap().with(vec![])?;
/// let kayles = rules.as_heap_game().unwrap();
/// let found = nim_sequence(kayles, 6, NimSequence::USUAL_REACH, &Effort::default())?;
/// assert_eq!((found.period, found.preperiod), (Some(12), Some(71)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NimSequence {
    /// The values from heap 0.
    pub values: Vec<u64>,
    /// The largest heap that the search for a period reached.
    pub checked_to: u64,
    /// The least period.
    pub period: Option<usize>,
    /// The least heap from which it holds.
    pub preperiod: Option<usize>,
    /// The least period over which the values rise by a saltus. They then have no plain `period`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arithmetic_period: Option<usize>,
    /// The least heap from which that holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arithmetic_preperiod: Option<usize>,
    /// What each arithmetic period adds to the values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saltus: Option<u32>,
    /// Whether a period with a saltus was sought.
    #[serde(skip)]
    pub may_have_saltus: bool,
    /// Whether the periodicity theorem of Guy and Smith covers the game.
    #[serde(skip)]
    pub has_theorem: bool,
    /// What ended the search early, if anything did.
    #[serde(skip)]
    pub stopped: Option<Halt>,
}

impl NimSequence {
    /// A period is usually sought up to this heap.
    pub const USUAL_REACH: u64 = 1 << 20;
    /// This many values are usually given.
    pub const USUAL_COUNT: u64 = 40;

    /// The heap up to which a period of `game` is usually sought. In an endless code each heap has
    /// moves to all the smaller ones, so the search is kept short.
    pub fn usual_reach(game: &HeapGame) -> u64 {
        if game.rules().has_periodicity_theorem() {
            Self::USUAL_REACH
        } else {
            1 << 10
        }
    }
}

/// Gives `count` values, and seeks a period up to heap `largest` for the time that `effort` allows.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::Family;
/// use upstar::study::{Effort, nim_sequence};
///
/// let rules = Family::named("Kayles").unwrap().with(vec![])?;
/// let kayles = rules.as_heap_game().unwrap();
/// assert_eq!(nim_sequence(kayles, 6, 0, &Effort::default())?.values, [0, 1, 2, 3, 1, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn nim_sequence(
    game: &HeapGame,
    count: u64,
    largest: u64,
    effort: &Effort,
) -> Result<NimSequence, Unanswered> {
    effort.check()?;
    if count > limits::HEAP as u64 {
        return Err(Unanswered::OutOfRange("at most 2^25 values can be listed"));
    }
    // The values are no search, so they are not hurried.
    let listing = effort.budget.clone().at_most(effort.time);
    let values = listing.run(|| first_values(game, count))?;
    let has_theorem = game.rules().has_periodicity_theorem();
    let may_have_saltus = game.rules().may_have_saltus();
    let mut checked_to = 0;
    let mut period = None;
    let mut rising = None;
    let ended = effort.for_search().run(|| {
        let is_sought = has_theorem || may_have_saltus;
        while is_sought && period.is_none() && rising.is_none() && checked_to < largest {
            let next = largest.min(checked_to + checked_to / 4 + 64);
            period = game.period(next);
            rising = game.arithmetic_period(next);
            checked_to = next;
        }
    });
    effort.check()?;
    Ok(NimSequence {
        values,
        checked_to,
        period: period.map(|found| found.period),
        preperiod: period.map(|found| found.preperiod),
        arithmetic_period: rising.map(|found| found.period),
        arithmetic_preperiod: rising.map(|found| found.preperiod),
        saltus: rising.map(|found| found.saltus),
        may_have_saltus,
        has_theorem,
        stopped: ended.err(),
    })
}

fn first_values(game: &HeapGame, count: u64) -> Vec<u64> {
    budget::reserve(count as usize * size_of::<u64>());
    let mut values = Vec::new();
    for heap in 0..count {
        budget::tick();
        values.push(game.nim_value(heap));
    }
    values
}

impl NimSequence {
    /// What is known of its period.
    fn on_period(&self) -> String {
        if let (Some(period), Some(preperiod), Some(saltus)) = (
            self.arithmetic_period,
            self.arithmetic_preperiod,
            self.saltus,
        ) {
            return format!(
                "Period {period} with saltus {saltus} from heap {preperiod}, all least. This is \
                 proved by induction."
            );
        }
        let sought = if self.has_theorem {
            "Period"
        } else {
            "Period with a saltus"
        };
        let reach = self.checked_to;
        match (self.period.zip(self.preperiod), self.stopped) {
            (Some((period, preperiod)), _) => format!(
                "Period {period} from heap {preperiod}, both least. This is proved by the \
                 periodicity theorem."
            ),
            _ if !self.has_theorem && !self.may_have_saltus => {
                "No period is sought: the periodicity theorem does not cover this game.".into()
            }
            (None, None) => format!("{sought}: none found up to {reach}."),
            (None, Some(halt)) => format!("{sought}: none found up to {reach}, where {halt}."),
        }
    }
}

impl fmt::Display for NimSequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Values from heap 0: {}", text::joined(&self.values, " "))?;
        f.write_str(&self.on_period())
    }
}

/// The misère quotient of a heap game. Its elements are words such as `ab^2`.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::Family;
/// use upstar::study::{Effort, misere_quotient};
///
/// let rules = Family::named("Kayles").unwrap().with(vec![])?;
/// let kayles = rules.as_heap_game().unwrap();
/// let quotient = misere_quotient(kayles, 2, &Effort::default())?;
/// assert!(!quotient.is_complete);
/// assert_eq!(quotient.heaps, ["a", "b"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MisereQuotient {
    /// Whether it is proved that no larger heap changes it.
    #[serde(rename = "complete")]
    pub is_complete: bool,
    /// The largest heap that was computed.
    pub largest_heap: usize,
    /// The period of the heaps' elements, if it is complete.
    pub period: Option<usize>,
    /// The least heap from which that holds.
    pub preperiod: Option<usize>,
    /// The number of its elements.
    pub order: usize,
    /// Each generator, with the heap that it stands for.
    pub generators: Vec<(String, usize)>,
    /// Each relation, as two words that are equal.
    pub relations: Vec<(String, String)>,
    /// The generators and the relations together, as in `<a,b | a^2=1, b^3=b>`.
    #[serde(skip)]
    pub presentation: String,
    /// The elements whose positions the second player wins.
    pub p_portion: Vec<String>,
    /// The element of each heap from 1.
    pub heaps: Vec<String>,
    /// Each heap at which it grew, with its order and the size of its P-portion there.
    pub growth: Vec<(usize, usize, usize)>,
}

/// Adds heaps until the quotient is complete, up to heap `largest` and for the time that `effort`
/// allows. To hurry it is to cancel it.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::Family;
/// use upstar::study::{Effort, misere_quotient};
///
/// let rules = Family::named("Kayles").unwrap().with(vec![])?;
/// let kayles = rules.as_heap_game().unwrap();
/// assert_eq!(misere_quotient(kayles, 2, &Effort::default())?.order, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn misere_quotient(
    game: &HeapGame,
    largest: u64,
    effort: &Effort,
) -> Result<MisereQuotient, Unanswered> {
    let find = || {
        let quotient = Quotient::new(game.rules(), largest, &effort.for_search());
        let found = quotient.presentation();
        let presentation = found.to_string();
        let Presentation {
            generators,
            relations,
            p_elements,
            heaps,
        } = found;
        MisereQuotient {
            is_complete: quotient.period.is_some(),
            largest_heap: quotient.largest_heap(),
            period: quotient.period.map(|found| found.period),
            preperiod: quotient.period.map(|found| found.preperiod),
            order: quotient.order(),
            generators,
            relations,
            presentation,
            p_portion: p_elements,
            heaps,
            growth: quotient.growth,
        }
    };
    effort.run(find)
}

impl MisereQuotient {
    /// Whether larger heaps may change it.
    fn on_completeness(&self) -> String {
        match self.period.zip(self.preperiod) {
            Some((period, preperiod)) => format!(
                "Complete: the heaps repeat with period {period} from heap {preperiod}. This is \
                 proved by the periodicity theorem."
            ),
            None => format!(
                "Partial: this is the quotient for heaps up to {}. Larger heaps may change it.",
                self.largest_heap
            ),
        }
    }
}

impl fmt::Display for MisereQuotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.on_completeness())?;
        writeln!(f, "Q = {}, of order {}", self.presentation, self.order)?;
        writeln!(f, "P = {{{}}}", self.p_portion.join(", "))?;
        writeln!(f, "Heaps from 1: {}", self.heaps.join(" "))?;
        let growth = self
            .growth
            .iter()
            .map(|(heap, order, p_order)| format!("{heap}:{order}/{p_order}"));
        write!(
            f,
            "Growth, as heap:order/P-elements: {}",
            text::joined(growth, " ")
        )
    }
}

#[cfg(test)]
mod tests {
    use upstar_rules::{Argument, Family};

    use super::*;

    #[test]
    fn the_usual_search_of_an_endless_code_ends_by_itself() {
        let code = vec![Argument::Text("0.0[010]".into())];
        let rules = Family::named("TakeAndBreak").unwrap().with(code).unwrap();
        let game = rules.as_heap_game().unwrap();
        assert_eq!(NimSequence::usual_reach(game), 1024);
        let found = nim_sequence(game, 0, 1024, &Effort::default()).unwrap();
        assert_eq!((found.checked_to, found.stopped), (1024, None));
    }

    #[test]
    fn a_huge_count_is_refused_and_hurrying_keeps_the_values() {
        let rules = Family::named("Kayles").unwrap().with(vec![]).unwrap();
        let kayles = rules.as_heap_game().unwrap();
        let huge = nim_sequence(kayles, u64::MAX, 0, &Effort::default());
        assert!(matches!(huge, Err(Unanswered::OutOfRange(_))));
        let hurried = nim_sequence(kayles, 5000, u64::MAX, &Effort::hurried()).unwrap();
        assert_eq!(hurried.values.len(), 5000);
    }
}
