//! A census of small loopy graphs: which of them do short games approach?
//!
//! *Mind the Gap*, section 3.2, shows that some loopy games are limits of short ones and some are
//! not. The census sorts graphs by that, and by whether they are plum trees, stoppers or
//! stopper-sided.

mod report;
mod small_graphs;

use rayon::prelude::*;
use serde::Serialize;
pub(crate) use small_graphs::small_graphs;
use upstar_values::{Form, Loopy};

use crate::approximation::{Attempt, FEWEST_MOVES, Prover, settle};
use crate::{Answer, Effort, ProofMethod, Unanswered, text};

const MOST_VERTICES: usize = 4;

/// What is known of a graph, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    ProvedLimit,
    EvidenceOnly,
    Unknown,
    Obstructed,
}

const STANDINGS: [(Standing, &str); 4] = [
    (Standing::ProvedLimit, "proved limit"),
    (Standing::EvidenceOnly, "evidence only"),
    (Standing::Unknown, "unknown"),
    (Standing::Obstructed, "obstructed"),
];

/// The graphs with one number of vertices that reach a cycle.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{Census, Effort, census};
///
/// let found = census(1, Census::USUAL_SAMPLE, Census::USUAL_TRIES, &Effort::default(), || {})?;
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
/// let found = census(1, Census::USUAL_SAMPLE, Census::USUAL_TRIES, &Effort::default(), || {})?;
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
    /// Whether that is proved, by a certificate that has passed the checker.
    pub proved: bool,
    /// How it is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<ProofMethod>,
    /// The better of that and the answer for the simplest form of its value.
    #[serde(skip)]
    pub answer_for_value: Answer,
    /// Whether that is proved.
    #[serde(skip)]
    pub proved_for_value: bool,
}

/// All the graphs of a census. It displays as a table of counts.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{Census, Effort, census};
///
/// let found = census(1, Census::USUAL_SAMPLE, Census::USUAL_TRIES, &Effort::default(), || {})?;
/// assert!(found.to_string().contains("proved limit / evidence only / unknown / obstructed"));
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
    /// How far the search for a proof usually goes for each graph.
    pub const USUAL_TRIES: usize = 100;
}

/// Surveys the graphs in which from 1 to `vertices` vertices reach a cycle, and all other moves are
/// to 0. A size that can be written down in more than `sample` ways is sampled. `tries` is as for
/// [`approximate`](crate::approximate). `progress` hears of each graph.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{Census, Effort, census};
///
/// let found = census(1, Census::USUAL_SAMPLE, Census::USUAL_TRIES, &Effort::default(), || {})?;
/// assert_eq!(found.entries.len(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn census(
    vertices: usize,
    sample: u64,
    tries: usize,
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
    let prover = Prover::new(tries);
    let survey = |graph: Form| {
        progress();
        CensusEntry::of(graph, &prover, effort)
    };
    let entries = graphs
        .into_par_iter()
        .map(survey)
        .collect::<Result<_, Unanswered>>()?;
    Ok(Census { sizes, entries })
}

/// The answer for `graph`, and how it is proved if it is.
fn answer_for(
    graph: &Form,
    prover: &Prover,
    effort: &Effort,
) -> Result<(Answer, Option<ProofMethod>), Unanswered> {
    if let Some(settled) = settle(graph, prover, effort)? {
        return Ok((Answer::from(&settled.finding), Some(settled.method)));
    }
    effort.step(|| {
        Ok(
            match Attempt::search(graph, FEWEST_MOVES, &Attempt::WIDTHS[..3]) {
                Attempt::Found(_) => (Answer::Approached, None),
                Attempt::Unknown(_) => (Answer::Unknown, None),
            },
        )
    })
}

impl Standing {
    fn of(answer: Answer, is_proved: bool) -> Standing {
        match answer {
            Answer::Approached if is_proved => Standing::ProvedLimit,
            Answer::Approached => Standing::EvidenceOnly,
            Answer::Unknown => Standing::Unknown,
            Answer::Obstructed => Standing::Obstructed,
        }
    }
}

impl CensusEntry {
    /// The graph as it would be typed. Different graphs may have one value, and other answers.
    ///
    /// ```
    /// use upstar_study::{Effort, census};
    ///
    /// let census = census(1, 1000, 0, &Effort::default(), || {})?;
    /// assert_eq!(census.entries[1].value.to_string(), "on");
    /// assert_eq!(census.entries[1].graph_text(), "{0,pass|}");
    /// # Ok::<(), upstar_study::Unanswered>(())
    /// ```
    pub fn graph_text(&self) -> String {
        text::of_form(&self.graph)
    }

    fn of(graph: Form, prover: &Prover, effort: &Effort) -> Result<CensusEntry, Unanswered> {
        let (answer, method) = answer_for(&graph, prover, effort)?;
        let value = Loopy::from(graph.clone());
        let (stopper_sided, simplest) =
            effort.step(|| Ok::<_, Unanswered>((value.is_stopper_sided(), value.as_stopper())))?;
        let mut for_value = (answer, method.is_some());
        if let Some(simplest) = simplest
            && for_value != (Answer::Approached, true)
        {
            let (answer, method) = answer_for(simplest, prover, effort)?;
            if Standing::of(answer, method.is_some()) < Standing::of(for_value.0, for_value.1) {
                for_value = (answer, method.is_some());
            }
        }
        Ok(CensusEntry {
            plum_tree: graph.is_plumtree(),
            stopper: graph.is_stopper(),
            stopper_sided,
            graph,
            value,
            answer,
            proved: method.is_some(),
            method,
            answer_for_value: for_value.0,
            proved_for_value: for_value.1,
        })
    }

    fn standing(&self) -> Standing {
        Standing::of(self.answer, self.proved)
    }
}
