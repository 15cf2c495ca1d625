//! Distances when a game may be loopy: the infimum over the unfoldings of its graph, as typed and in simplest form.

mod agreement;
pub(crate) mod counting;
mod shared_tail;
mod unfolding;

use std::cell::LazyCell;

use upstar_values::{Budget, Form, Loopy};

pub use agreement::Agreement;
pub use agreement::TreeClasses;
pub use shared_tail::SharedTail;
pub use unfolding::{Tail, Unfolding};

use crate::alignment::{Alignment, Instance};
use crate::{Edit, Fraction, Metric, solver};

/// Two loopy graphs are aligned this many moves past the last new vertex by search, and from there greedily.
const SHARED_DEPTH: u32 = 8;
/// A short game's edges may find partners deeper than they are themselves, as far down as this.
const SPARE_DEPTH: u32 = 24;

/// Proved bounds on a distance between games that may be loopy, and a witness for the upper one.
///
/// The lower bound is about unfoldings. The paper allows any graph of equal value, which could be nearer.
pub struct LoopyDistance {
    /// The measure that was used.
    pub metric: Metric,
    /// No two unfoldings are nearer than this.
    pub lower: Fraction,
    /// The cost of the witness.
    pub upper: Fraction,
    /// What the witness keeps of the two tails.
    pub shared_tail: Option<SharedTail>,
    /// `None` if the graphs have a common unfolding, so that nothing need be edited.
    witness: Option<([Unfolding; 2], Alignment)>,
}

/// The graphs that a game's distances range over.
pub(crate) fn forms(game: &Loopy) -> Vec<&Form> {
    let mut forms: Vec<&Form> = game.form().into_iter().chain(game.as_stopper()).collect();
    forms.dedup();
    forms
}

impl LoopyDistance {
    /// Measures the distance from `g` to `h`, searching until `budget` runs out.
    /// `None` if one of them has no graph, because it was given by two different sides.
    pub fn between(g: &Loopy, h: &Loopy, metric: Metric, budget: &Budget) -> Option<LoopyDistance> {
        let (ours, theirs) = (forms(g), forms(h));
        let pairs: Vec<[&Form; 2]> = ours
            .iter()
            .flat_map(|&g| theirs.iter().map(move |&h| [g, h]))
            .collect();
        let share = |place: usize| budget.part(1.0 / (pairs.len() - place) as f64);
        let results = pairs
            .iter()
            .enumerate()
            .map(|(place, &[g, h])| LoopyDistance::between_forms(g, h, metric, &share(place)));
        results.reduce(|a, b| {
            let lower = a.lower.clone().min(b.lower.clone());
            LoopyDistance {
                lower,
                ..if b.upper < a.upper { b } else { a }
            }
        })
    }

    /// The same for two graphs alone.
    pub fn between_forms(g: &Form, h: &Form, metric: Metric, budget: &Budget) -> LoopyDistance {
        let agreement = LazyCell::new(|| Agreement::between(g, h));
        LoopyDistance::given_agreement(g, h, &agreement, metric, budget)
    }

    /// As [`LoopyDistance::between_forms`]. The `agreement` of the two graphs may take quadratic
    /// time, so it is worked out only if it is needed, and the caller may use it again.
    pub(crate) fn given_agreement(
        g: &Form,
        h: &Form,
        agreement: &LazyCell<Agreement, impl FnOnce() -> Agreement>,
        metric: Metric,
        budget: &Budget,
    ) -> LoopyDistance {
        let mut best: Option<LoopyDistance> = None;
        let mut lower = counting::lower_bound([g, h]);
        let is_short = g.is_ender() && h.is_ender();
        if !g.is_ender() && !h.is_ender() && **agreement == Agreement::Complete {
            return LoopyDistance {
                metric,
                upper: lower.clone(),
                lower,
                shared_tail: None,
                witness: None,
            };
        }
        let candidates = candidates(g, h);
        let count = candidates.len();
        for (place, unfoldings) in candidates.into_iter().enumerate() {
            let instance = Instance {
                graphs: unfoldings.each_ref().map(Unfolding::graph),
                metric,
            };
            let bounds = solver::solve(instance, &budget.part(1.0 / (count - place) as f64));
            if is_short {
                lower = Fraction::from(&bounds.lower);
            }
            // The search does not see the tails, and may spoil a plain pattern that would go on down them.
            let plain = || solver::first_alignment(instance);
            let plain = unfoldings
                .iter()
                .all(|unfolding| unfolding.tail().is_some())
                .then(plain);
            for alignment in plain.into_iter().chain([bounds.alignment]) {
                let found = LoopyDistance::witnessed(unfoldings.clone(), alignment, metric);
                best = Some(
                    best.filter(|best| best.upper <= found.upper)
                        .unwrap_or(found),
                );
            }
            if best.as_ref().is_some_and(|best| best.upper == lower) {
                break;
            }
        }
        let best = best.expect("there is always a candidate");
        if lower < best.upper {
            lower = lower.max(agreement.least_distance());
        }
        LoopyDistance { lower, ..best }
    }

    /// The upper bound that an alignment of the finite parts gives.
    fn witnessed(
        unfoldings: [Unfolding; 2],
        alignment: Alignment,
        metric: Metric,
    ) -> LoopyDistance {
        let finite = Instance {
            graphs: unfoldings.each_ref().map(Unfolding::graph),
            metric,
        }
        .cost(&alignment);
        let shared_tail = SharedTail::below(&unfoldings, &alignment);
        let (lower, upper) = Default::default();
        let mut distance = LoopyDistance {
            metric,
            lower,
            upper,
            shared_tail,
            witness: Some((unfoldings, alignment)),
        };
        distance.upper = distance.tail_cost(0) + distance.tail_cost(1) + Fraction::from(&finite);
        distance
    }

    /// The weight of the edges that are not kept in the tail of the first game (0) or of the second (1).
    pub fn tail_cost(&self, side: usize) -> Fraction {
        let whole = self
            .unfoldings()
            .and_then(|unfoldings| unfoldings[side].tail())
            .map(|tail| tail.weight.clone());
        whole.unwrap_or_default()
            - self
                .shared_tail
                .as_ref()
                .map(|shared| shared.weight.clone())
                .unwrap_or_default()
    }

    /// The distance, if the bounds meet.
    pub fn exact(&self) -> Option<&Fraction> {
        (self.lower == self.upper).then_some(&self.upper)
    }

    /// The two unfoldings. There are none if the graphs have one in common.
    pub fn unfoldings(&self) -> Option<&[Unfolding; 2]> {
        self.witness.as_ref().map(|(unfoldings, _)| unfoldings)
    }

    /// The paired vertices of the unfoldings' finite parts.
    pub fn alignment(&self) -> impl Iterator<Item = (u32, u32)> {
        self.witness
            .iter()
            .flat_map(|(_, alignment)| alignment.pairs())
    }

    /// The edits in the finite parts. Before them the first tail is removed, and after them the second is added.
    pub fn edits(&self) -> impl Iterator<Item = Edit> {
        self.witness.iter().flat_map(|(unfoldings, alignment)| {
            Instance {
                graphs: unfoldings.each_ref().map(Unfolding::graph),
                metric: self.metric,
            }
            .edits(alignment)
        })
    }
}

/// Both graphs in layers, and each loopy one shaped after the other. Shallow ones come first.
fn candidates(g: &Form, h: &Form) -> Vec<[Unfolding; 2]> {
    let least = [g, h].map(|form| Unfolding::new(form, None, 0));
    let mut depths = match least
        .iter()
        .find(|unfolding| unfolding.tail().is_none())
        .map(Unfolding::graph)
    {
        Some(short) => vec![
            short.deepest_edge() + 2,
            SPARE_DEPTH.min(short.vertex_count() as u32),
        ],
        None => vec![
            least
                .iter()
                .filter_map(Unfolding::tail)
                .map(|tail| tail.depth)
                .max()
                .unwrap_or(0)
                + SHARED_DEPTH,
        ],
    };
    depths.dedup_by(|later, earlier| later <= earlier || g.is_ender() && h.is_ender());
    let mut candidates = Vec::new();
    for depth in depths {
        let layered = [g, h].map(|form| Unfolding::new(form, None, depth));
        candidates.push(layered.clone());
        for side in (0..2).filter(|&side| layered[side].tail().is_some()) {
            let mut shaped = layered.clone();
            shaped[side] = Unfolding::new([g, h][side], Some(&layered[1 - side]), depth);
            candidates.extend(
                (shaped[side].graph().edges() != layered[side].graph().edges()).then_some(shaped),
            );
        }
    }
    candidates
}
