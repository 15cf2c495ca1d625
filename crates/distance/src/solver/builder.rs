//! Putting a model together from its links.

use super::model::{Link, Model};
use super::pairs::{COLUMNS, Pair, ROWS};
use super::scale::Scale;
use crate::alignment::NONE;
use crate::graph::{Graph, Side};

/// This gathers links, and makes each constraint when a link first needs it.
pub(super) struct Builder<'a> {
    model: Model,
    graphs: [&'a Graph; 2],
    scale: &'a Scale,
    /// The ranks of each edge of each graph.
    ranks: [Vec<Ranks>; 2],
    /// For each pair and graph, where the entries for the edges at its vertex begin in `table`.
    offsets: Vec<[usize; 2]>,
    /// The constraint for each pair and each edge at its vertices, or [`NONE`] until it is made.
    table: Vec<u32>,
}

/// An edge's place among the edges at its tail, and among those at its head.
#[derive(Clone, Copy)]
struct Ranks {
    at_tail: u32,
    at_head: u32,
}

impl<'a> Builder<'a> {
    /// Starts a model with no links. A row or column whose vertex is [`NONE`] stands for no vertex.
    pub fn new(
        graphs: [&'a Graph; 2],
        scale: &'a Scale,
        pairs: Vec<Pair>,
        vertices: [Vec<u32>; 2],
    ) -> Builder<'a> {
        let mut degrees = graphs.map(|graph| vec![0; graph.vertex_count()]);
        let mut ranks = graphs.map(|graph| Vec::with_capacity(graph.edges().len()));
        for side in Side::BOTH {
            let degrees = &mut degrees[side];
            for edge in graphs[side].edges() {
                ranks[side].push(Ranks {
                    at_tail: degrees[edge.tail as usize],
                    at_head: degrees[edge.head as usize],
                });
                degrees[edge.tail as usize] += 1;
                degrees[edge.head as usize] += 1;
            }
        }
        let degree = |side: Side, line: u32| match vertices[side][line as usize] {
            NONE => 0,
            vertex => degrees[side][vertex as usize] as usize,
        };
        let mut offsets = Vec::with_capacity(pairs.len());
        let mut entries = 0;
        for pair in &pairs {
            let for_row = degree(ROWS, pair.row);
            offsets.push([entries, entries + for_row]);
            entries += for_row + degree(COLUMNS, pair.column);
        }
        let model = Model {
            prices: Side::BOTH.map(|side| vec![0.0; vertices[side].len()]),
            vertices,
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
            table: vec![NONE; entries],
        }
    }

    fn weight(&self, side: Side, number: u32) -> i64 {
        self.scale.weight(self.graphs[side].edge_depth(number))
    }

    /// Counts an edge in the cost, unless a link saves it. The first multipliers give half its
    /// weight to each end, which proves a bound of about 0.
    pub fn put_at_stake(&mut self, side: Side, number: u32) {
        let edge = self.graphs[side].edge(number);
        let weight = self.weight(side, number);
        self.model.base += weight;
        for end in [edge.tail, edge.head] {
            self.model.prices[side][end as usize] += weight as f64 / 2.0;
        }
    }

    /// Adds a match of two `edges`. For each of them, `at_tails` and `at_heads` give the place of
    /// the pair that it needs at that end, or [`NONE`].
    pub fn link(&mut self, saving: i64, edges: [u32; 2], at_tails: [u32; 2], at_heads: [u32; 2]) {
        if saving <= 0 {
            return;
        }
        let tail = |ranks: Ranks| ranks.at_tail;
        let head = |ranks: Ranks| ranks.at_head;
        let constraints = [
            self.constraint(ROWS, edges, at_tails, tail),
            self.constraint(COLUMNS, edges, at_tails, tail),
            self.constraint(ROWS, edges, at_heads, head),
            self.constraint(COLUMNS, edges, at_heads, head),
        ];
        self.model.links.push(Link {
            saving,
            constraints,
        });
    }

    /// The constraint on the edge of the graph on `side`, at the end whose `rank` is taken.
    #[inline]
    fn constraint(
        &mut self,
        side: Side,
        edges: [u32; 2],
        owners: [u32; 2],
        rank: impl Fn(Ranks) -> u32,
    ) -> u32 {
        let edge = edges[side];
        let owner = owners[side];
        if owner == NONE {
            return NONE;
        }
        let entry =
            self.offsets[owner as usize][side] + rank(self.ranks[side][edge as usize]) as usize;
        if self.table[entry] == NONE {
            self.table[entry] = self.model.owners.len() as u32;
            self.model.owners.push(owner);
            self.model.shares.push(self.weight(side, edge) as f64 / 2.0);
        }
        self.table[entry]
    }

    /// The model in its simplest form, or `None` if it has no solution.
    pub fn finish(self) -> Option<Model> {
        let alive = vec![true; self.model.pairs.len()];
        self.model.restricted(alive, |_| true)
    }
}
