//! Settling whether a graph is a limit, with a proof that has passed the checker.

use std::fmt;

use serde::{Serialize, Serializer};
use upstar_check::Proof;
use upstar_check::approach::{ApproachProof, Reason};
use upstar_check::graph::{Graph, Options};
use upstar_values::{Flaw, FlawKind, Form};

use super::heating::Heatings;
use super::order::{self, Contradiction};
use super::outright::{Outright, needs};
use super::terms::Construction;
use crate::Certificate;
use crate::certificate::listed_graph;
use crate::tables::{Phrase, phrase};

/// The searches are first made with this many tries, which settle most graphs.
const FEW_TRIES: usize = 300;
/// The order test never looks at more positions than this.
const MOST_POSITIONS: usize = 2500;
/// The checker could not take a graph with more needs than this.
const MOST_NEEDS: usize = 4_000_000;

/// How a graph has been proved to be a limit, or to be none.
///
/// ```
/// assert_eq!(upstar_study::ProofMethod::OrderTest.to_string(), "the order test");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ProofMethod {
    /// By comparisons that are decided in finitely many moves. It can prove either answer.
    OutrightTest,
    /// The followers of a canonical game with the graph's tree could not be ordered.
    OrderTest,
    /// Games in which moves score points tend to the graph.
    Heating,
}

impl fmt::Display for ProofMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            ProofMethod::OutrightTest => "the outright test",
            ProofMethod::OrderTest => "the order test",
            ProofMethod::Heating => "heating",
        })
    }
}

impl Serialize for ProofMethod {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What has been proved about a graph.
pub(crate) struct Settled {
    pub method: ProofMethod,
    pub finding: Finding,
    pub certificate: Certificate,
}

/// Whether a graph is a limit.
pub(crate) enum Finding {
    /// It is the limit of these games.
    Limit(Construction),
    /// It is no limit. In any short game that looks like it for long enough, this clause is true.
    Obstructed(Phrase),
}

/// Looks for proofs. It remembers its searches, which graphs with the same tree can share.
pub(crate) struct Prover {
    tries: usize,
    heatings: Heatings,
}

impl Prover {
    /// A prover that looks at up to `tries` positions in the order test, and as many heatings.
    pub fn new(tries: usize) -> Prover {
        Prover {
            tries,
            heatings: Heatings::default(),
        }
    }

    /// Settles `form` by the outright test, which needs no search.
    pub fn outright(form: &Form) -> Option<Settled> {
        let graph = listed_graph(form);
        if let Some(flaw) = form.flaw() {
            let reason = reason_for(&graph.0, flaw);
            return checked(graph, reason, Finding::Obstructed(describe(form, flaw)));
        }
        let mut all_needs = Vec::new();
        for vertex in 0..graph.0.len() {
            all_needs.extend(needs(&graph.0, vertex));
            if all_needs.len() > MOST_NEEDS {
                return None;
            }
        }
        let outright = Outright::decide(&graph.0, &all_needs);
        if all_needs
            .iter()
            .any(|&need| outright.result(need) != Some(false))
        {
            return None;
        }
        let reason = Reason::OutrightCanonical(outright.proof(&all_needs));
        checked(graph, reason, Finding::Limit(Construction::Cut))
    }

    /// Settles `form` by the order test or by a heating.
    pub fn search(&self, form: &Form) -> Option<Settled> {
        let first = self.tries.min(FEW_TRIES);
        for tries in [first, self.tries]
            .into_iter()
            .skip(usize::from(first == self.tries))
        {
            let settled = by_order(form, tries).or_else(|| self.by_heating(form, tries));
            if settled.is_some() {
                return settled;
            }
        }
        None
    }

    pub(super) fn by_heating(&self, form: &Form, tries: usize) -> Option<Settled> {
        let graph = listed_graph(form);
        let proof = self
            .heatings
            .proof(&graph.0, &short_vertices(form), tries)?;
        let finding = Finding::Limit(Construction::Heating(proof.clone()));
        checked(graph, Reason::Heating(proof), finding)
    }
}

pub(super) fn by_order(form: &Form, tries: usize) -> Option<Settled> {
    let graph = listed_graph(form);
    let Contradiction { proof, root, moves } =
        order::contradiction(&graph.0, &short_vertices(form), tries.min(MOST_POSITIONS))?;
    let clause = phrase![
        format!("some option within {moves} moves of "),
        shown(form, root as u32),
        " is dominated or reversible, however the followers compare",
    ];
    checked(graph, Reason::Order(proof), Finding::Obstructed(clause))
}

/// The finding, if the checker passes the reason for it. A proof can be too large for that.
fn checked(graph: Graph, reason: Reason, finding: Finding) -> Option<Settled> {
    let method = match reason {
        Reason::Order(_) => ProofMethod::OrderTest,
        Reason::Heating(_) => ProofMethod::Heating,
        _ => ProofMethod::OutrightTest,
    };
    let proof = Proof::Approach(Box::new(ApproachProof { graph, reason }));
    let certificate = Certificate::checked(vec![proof]);
    if let Err(refusal) = &certificate {
        let is_too_large = refusal.to_string().contains("the limit of");
        debug_assert!(is_too_large, "{refusal}");
    }
    Some(Settled {
        method,
        finding,
        certificate: certificate.ok()?,
    })
}

fn short_vertices(form: &Form) -> Vec<bool> {
    let vertices = 0..form.vertex_count() as u32;
    vertices
        .map(|vertex| form.short_value(vertex).is_some())
        .collect()
}

fn reason_for(graph: &[Options<usize>], flaw: Flaw) -> Reason {
    let [worse, better] = match flaw.kind {
        FlawKind::DominatedBy(better) => [flaw.option, better],
        FlawKind::ReversedBy(reply) => [reply, flaw.vertex],
        FlawKind::NotOfAnInteger => return Reason::NotAnInteger(flaw.vertex as usize),
    };
    let need = flaw.player.orient(worse as usize, better as usize);
    Reason::NeedHolds {
        of: flaw.vertex as usize,
        need,
        outright: Outright::decide(graph, &[need]).proof(&[need]),
    }
}

fn shown(form: &Form, vertex: u32) -> Phrase {
    Phrase::from(&form.follower(vertex)).clipped()
}

/// What is wrong with one move of `graph`, as a clause.
pub(crate) fn describe(graph: &Form, flaw: Flaw) -> Phrase {
    let Flaw {
        vertex,
        player,
        option,
        kind,
    } = flaw;
    let show = |vertex| shown(graph, vertex);
    let subject = phrase![player, "'s move from ", show(vertex), " to ", show(option)];
    match kind {
        FlawKind::DominatedBy(better) => {
            phrase![subject, " is dominated by the move to ", show(better)]
        }
        FlawKind::ReversedBy(reply) => phrase![subject, " is reversible through ", show(reply)],
        FlawKind::NotOfAnInteger => phrase![
            subject,
            format!(" cannot stay: {} has no move from ", player.opponent()),
            show(vertex),
            ", which would make that an integer",
        ],
    }
}
