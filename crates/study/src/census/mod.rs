//! A census of small loopy graphs: which of them do short games approach?
//!
//! *Mind the Gap*, section 3.2, shows that some loopy games are limits of short ones and some are
//! not. The census sorts graphs by that, and by whether they are plum trees, stoppers or
//! stopper-sided.

mod small_graphs;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use rayon::prelude::*;
use serde::Serialize;
use small_graphs::small_graphs;
use upstar_values::{Form, Loopy};

use crate::approximation::Attempt;
use crate::{Answer, Effort, Unanswered, text};

/// A graph counts as approached if canonical games look like it for this many moves.
const MOVES: usize = 16;
const MOST_VERTICES: usize = 4;
const ANSWERS: [Answer; 3] = [Answer::Approached, Answer::Unknown, Answer::Obstructed];

/// The graphs with one number of vertices that reach a cycle.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{Census, Effort, census};
///
/// let found = census(1, Census::USUAL_SAMPLE, &Effort::default(), || {})?;
/// assert_eq!(found.sizes[0].to_string(), "Loopy vertices: 1. Graphs: 12 (all).");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CensusSize {
    /// The number of those vertices.
    pub vertices: usize,
    /// The number of graphs.
    pub graphs: usize,
    /// The number of seeded draws that they came from, unless they are all that there are.
    pub sample: Option<u64>,
}

/// One graph of the census.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Answer, Census, Effort, census};
/// use upstar::Loopy;
///
/// let found = census(1, Census::USUAL_SAMPLE, &Effort::default(), || {})?;
/// let on = found.entries.iter().find(|entry| entry.value == Loopy::on()).unwrap();
/// assert_eq!(on.answer, Answer::Approached);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CensusEntry {
    /// The graph.
    #[serde(serialize_with = "text::graph")]
    pub graph: Form,
    /// The game on that graph.
    #[serde(serialize_with = "text::shown")]
    pub value: Loopy,
    /// Whether its only cycles are passes.
    pub plum_tree: bool,
    /// Whether alternating play on it ends.
    pub stopper: bool,
    /// Whether both its sides are stoppers, if that was decided.
    pub stopper_sided: Option<bool>,
    /// Whether short games approach the graph.
    pub answer: Answer,
    /// The better of that and the answer for the simplest form of its value.
    #[serde(skip)]
    pub answer_for_value: Answer,
}

/// All the graphs of a census. It displays as a table of counts.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{Census, Effort, census};
///
/// let found = census(1, Census::USUAL_SAMPLE, &Effort::default(), || {})?;
/// assert!(found.to_string().contains("approached / unknown / obstructed"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// How many graphs there are of each size.
    pub sizes: Vec<CensusSize>,
    /// The graphs, from the smallest.
    pub entries: Vec<CensusEntry>,
}

impl Census {
    /// A size is usually sampled if it can be written down in more ways than this.
    pub const USUAL_SAMPLE: u64 = 100_000;
}

/// Surveys the graphs in which from 1 to `vertices` vertices reach a cycle, and all other moves are
/// to 0. A size that can be written down in more than `sample` ways is sampled. `progress` hears of
/// each graph.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{Census, Effort, census};
///
/// let found = census(1, Census::USUAL_SAMPLE, &Effort::default(), || {})?;
/// assert_eq!(found.entries.len(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn census(
    vertices: usize,
    sample: u64,
    effort: &Effort,
    progress: impl Fn() + Sync,
) -> Result<Census, Unanswered> {
    if !(1..=MOST_VERTICES).contains(&vertices) {
        return Err(Unanswered::OutOfRange("a census has from 1 to 4 vertices"));
    }
    let mut sizes = Vec::new();
    let mut graphs = Vec::new();
    for size in 1..=vertices {
        let found = effort.run(|| small_graphs(size, sample))?;
        let sample = if found.is_complete {
            None
        } else {
            Some(sample)
        };
        sizes.push(CensusSize {
            vertices: size,
            graphs: found.graphs.len(),
            sample,
        });
        graphs.extend(found.graphs);
    }
    let survey = |graph: Form| {
        progress();
        effort.step(|| Ok(CensusEntry::of(graph)))
    };
    let entries = graphs
        .into_par_iter()
        .map(survey)
        .collect::<Result<_, Unanswered>>()?;
    Ok(Census { sizes, entries })
}

fn answer_for(graph: &Form) -> Answer {
    if graph.is_ender() {
        return Answer::Approached;
    }
    match Attempt::search(graph, MOVES, &Attempt::WIDTHS[..3]) {
        Attempt::Found(_) => Answer::Approached,
        Attempt::Unknown(_) => Answer::Unknown,
        Attempt::Obstructed(_) => Answer::Obstructed,
    }
}

impl CensusEntry {
    /// The graph as it would be typed. Different graphs may have one value, and other answers.
    ///
    /// ```
    /// use upstar_study::{Effort, census};
    ///
    /// let census = census(1, 1000, &Effort::default(), || {})?;
    /// assert_eq!(census.entries[1].value.to_string(), "on");
    /// assert_eq!(census.entries[1].graph_text(), "{0,pass|}");
    /// # Ok::<(), upstar_study::Unanswered>(())
    /// ```
    pub fn graph_text(&self) -> String {
        text::of_form(&self.graph)
    }
    fn of(graph: Form) -> CensusEntry {
        let value = Loopy::from(graph.clone());
        let answer = answer_for(&graph);
        let answer_for_value = match value.as_stopper() {
            Some(simplest) if answer != Answer::Approached => answer.min(answer_for(simplest)),
            _ => answer,
        };
        CensusEntry {
            plum_tree: graph.is_plumtree(),
            stopper: graph.is_stopper(),
            stopper_sided: value.is_stopper_sided(),
            graph,
            value,
            answer,
            answer_for_value,
        }
    }
}

/// How many of `answers` there are of each kind.
fn counts(answers: &[Answer]) -> String {
    let count = |kind| answers.iter().filter(|&&answer| answer == kind).count();
    text::joined(ANSWERS.map(count), " / ")
}

impl fmt::Display for CensusSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Loopy vertices: {}. Graphs: {} ",
            self.vertices, self.graphs
        )?;
        match self.sample {
            Some(draws) => write!(f, "(a sample, from {draws} seeded draws)."),
            None => write!(f, "(all)."),
        }
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A value takes the best answer of any of its graphs.
        let mut best_by_value = BTreeMap::<String, Answer>::new();
        let mut rows = BTreeMap::<_, Vec<(Answer, String)>>::new();
        for entry in &self.entries {
            let value = entry.value.to_string();
            let best = best_by_value
                .entry(value.clone())
                .or_insert(entry.answer_for_value);
            *best = entry.answer_for_value.min(*best);
            let kind = [
                Some(entry.plum_tree),
                Some(entry.stopper),
                entry.stopper_sided,
            ];
            rows.entry(Reverse(kind))
                .or_default()
                .push((entry.answer, value));
        }
        for size in &self.sizes {
            writeln!(f, "{size}")?;
        }
        write!(f, "\nCounts are {}. ", text::joined(ANSWERS, " / "))?;
        writeln!(
            f,
            "Approached is evidence: {MOVES} moves agree. Obstructed is proved,"
        )?;
        writeln!(
            f,
            "but for a value only of its graphs in this census and of its simplest form.\n"
        )?;
        write!(
            f,
            "plum tree  stopper  stopper-sided  {:<21}their values",
            "graphs"
        )?;
        for (Reverse(kind), row) in rows {
            let [plum, stopper, sided] = kind.map(|answer| match answer {
                Some(true) => "yes",
                Some(false) => "no",
                None => "undecided",
            });
            let (of_graphs, mut values): (Vec<Answer>, Vec<String>) = row.into_iter().unzip();
            values.sort();
            values.dedup();
            let of_values: Vec<Answer> = values.iter().map(|value| best_by_value[value]).collect();
            write!(f, "\n{plum:<11}{stopper:<9}{sided:<15}")?;
            write!(f, "{:<21}{}", counts(&of_graphs), counts(&of_values))?;
        }
        Ok(())
    }
}
