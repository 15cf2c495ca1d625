//! From candidate pairs to a model with integer weights.

use upstar_values::{Dyadic, Player};

use super::candidates::{self, EdgeMatch, Pair};
use super::model::{Link, Model};
use super::scale::Scale;
use crate::Graph;
use crate::alignment::{Instance, NONE};
use crate::tally::Tally;

/// What a set of candidate pairs leaves undecided.
pub(super) struct Residue {
    pairs: Vec<Pair>,
    matches: Vec<EdgeMatch>,
    /// For each graph, whether each edge is in one of `matches`.
    undecided: [Vec<bool>; 2],
    pub scale: Scale,
}

impl Residue {
    /// `None` if no alignment that pairs each vertex of the first graph from `pairs` costs less than `best`.
    pub fn new(instance: Instance, mut pairs: Vec<Pair>, best: &Dyadic) -> Option<Residue> {
        let graphs = instance.graphs;
        let mut alive = vec![true; pairs.len()];
        let left = candidates::propagate(&pairs, &mut alive, graphs.map(Graph::vertex_count))?;
        let mut alive = alive.into_iter();
        pairs.retain(|_| alive.next() == Some(true));

        let mut settled = Tally::default();
        let mut matchable = graphs.map(|graph| vec![false; graph.edges().len()]);
        let mut undecided = matchable.clone();
        let mut matches = candidates::edge_matches(graphs, &pairs);
        let mut deepest = 0;
        matches.retain(|EdgeMatch { edges, ends }| {
            let is_open = ends
                .iter()
                .any(|&end| left[pairs[end as usize].0 as usize] > 1);
            let [a, b] = [0, 1].map(|side| {
                matchable[side][edges[side] as usize] = true;
                undecided[side][edges[side] as usize] = is_open;
                graphs[side].edge_depth(edges[side])
            });
            if is_open {
                deepest = deepest.max(a).max(b);
            } else {
                instance.metric.charge_kept(&mut settled, a, b);
            }
            is_open
        });
        for (graph, matchable) in graphs.into_iter().zip(matchable) {
            (0..)
                .zip(matchable)
                .filter(|&(_, matchable)| !matchable)
                .for_each(|(edge, _)| settled.add(graph.edge_depth(edge), 1));
        }
        let mut scale = Scale::new(settled.total(), best, deepest)?;
        // With no edge below depth 1, as under ed, each kept edge saves an even number of units.
        scale.stride +=
            u8::from(deepest == 1 && graphs.iter().all(|graph| graph.deepest_edge() == 1));
        Some(Residue {
            pairs,
            matches,
            undecided,
            scale,
        })
    }

    pub fn model(self, instance: Instance) -> Option<(Model, Scale)> {
        let Residue {
            pairs,
            matches,
            undecided,
            scale,
        } = self;
        let graphs = instance.graphs;
        let mut builder = Builder::new(
            graphs,
            &scale,
            pairs,
            graphs.map(|graph| graph.vertices().collect()),
        );
        for (side, undecided) in undecided.into_iter().enumerate() {
            (0..)
                .zip(undecided)
                .filter(|&(_, open)| open)
                .for_each(|(edge, _)| builder.put_at_stake(side, edge));
        }
        for EdgeMatch { edges, ends } in matches {
            let saving = scale.saving(
                instance.metric,
                graphs[0].edge_depth(edges[0]),
                graphs[1].edge_depth(edges[1]),
            );
            builder.link(saving, edges, [ends[0], ends[0], ends[1], ends[1]]);
        }
        Some((builder.finish()?, scale))
    }
}

/// Gathers links, and makes each constraint when a link first needs it.
pub(super) struct Builder<'a> {
    model: Model,
    graphs: [&'a Graph; 2],
    scale: &'a Scale,
    /// For each graph and edge, its place among the edges at its tail, and among those at its head.
    ranks: [Vec<[u32; 2]>; 2],
    /// For each pair and graph, where the entries for the edges at its vertex begin in `constraints`.
    offsets: Vec<[usize; 2]>,
    constraints: Vec<u32>,
}

impl<'a> Builder<'a> {
    /// A row or column whose vertex is [`NONE`] stands for no vertex.
    pub fn new(
        graphs: [&'a Graph; 2],
        scale: &'a Scale,
        pairs: Vec<Pair>,
        vertices: [Vec<u32>; 2],
    ) -> Builder<'a> {
        let mut degrees = graphs.map(|graph| vec![0; graph.vertex_count()]);
        let ranks = [0, 1].map(|side| {
            let mut next = |vertex: u32| {
                degrees[side][vertex as usize] += 1;
                degrees[side][vertex as usize] - 1
            };
            graphs[side]
                .edges()
                .iter()
                .map(|edge| [next(edge.tail), next(edge.head)])
                .collect()
        });
        let mut total = 0;
        let mut reserve = |side: usize, line: u32| {
            let degree = degrees[side]
                .get(vertices[side][line as usize] as usize)
                .map_or(0, |&degree| degree as usize);
            total += degree;
            total - degree
        };
        let offsets = pairs
            .iter()
            .map(|&(row, column)| [reserve(0, row), reserve(1, column)])
            .collect();
        let prices = [0, 1].map(|side| vec![0.0; vertices[side].len()]);
        let model = Model {
            vertices,
            prices,
            pair_savings: vec![0; pairs.len()],
            pairs,
            ..Model::default()
        };
        Builder {
            model,
            graphs,
            scale,
            ranks,
            offsets,
            constraints: vec![NONE; total],
        }
    }

    /// Counts an edge in the cost, unless a link saves it. The first multipliers give half its weight
    /// to each end, which proves a bound of about 0.
    pub fn put_at_stake(&mut self, side: usize, number: u32) {
        let (edge, weight) = (self.graphs[side].edge(number), self.weight(side, number));
        self.model.base += weight;
        [edge.tail, edge.head]
            .into_iter()
            .for_each(|end| self.model.prices[side][end as usize] += weight as f64 / 2.0);
    }

    fn weight(&self, side: usize, edge: u32) -> i64 {
        self.scale.weight(self.graphs[side].edge_depth(edge))
    }

    /// Adds a match of `edges`. `owners` are the pairs that it needs, in the order of [`Link::constraints`].
    pub fn link(&mut self, saving: i64, edges: [u32; 2], owners: [u32; 4]) {
        if saving <= 0 {
            return;
        }
        let constraints = std::array::from_fn(|slot| {
            let (side, end, owner) = (slot % 2, slot / 2, owners[slot]);
            if owner == NONE {
                return NONE;
            }
            let entry = self.offsets[owner as usize][side]
                + self.ranks[side][edges[side] as usize][end] as usize;
            if self.constraints[entry] == NONE {
                self.constraints[entry] = self.model.owners.len() as u32;
                self.model.owners.push(owner);
                self.model
                    .shares
                    .push(self.weight(side, edges[side]) as f64 / 2.0);
            }
            self.constraints[entry]
        });
        self.model.links.push(Link {
            saving,
            constraints,
        });
    }

    pub fn finish(self) -> Option<Model> {
        self.model
            .restricted(vec![true; self.model.pairs.len()], |_| true)
    }
}

/// A measure of the model of `pairs`: its pairs, its links at most, and the table that builds it.
pub(super) fn size([g, h]: [&Graph; 2], pairs: &[Pair]) -> usize {
    let at = |&(u, v): &Pair, player| {
        let [ours, theirs] = [g.out_edges(u, player).len(), h.out_edges(v, player).len()];
        ours * theirs
            + (ours + theirs + g.in_edges(u, player).len() + h.in_edges(v, player).len()) / 32
    };
    pairs
        .iter()
        .map(|pair| 1 + at(pair, Player::Left) + at(pair, Player::Right))
        .sum()
}
