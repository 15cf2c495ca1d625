//! Depth-first search for graphs of about a dozen vertices.
//!
//! The vertices of the smaller graph are the lanes of short vectors, and are paired in a fixed order
//! with the vertices of the larger one, the rows. Pairing more never costs more, so every lane is paired.
//! A free pair can save what its edges to paired vertices save, plus at most one edge for each edge that
//! both of its vertices send to free ones. The best two rows for each lane then bound the whole.

use std::array::from_fn;

use upstar_values::{Dyadic, Player};

use super::Bounds;
use crate::alignment::{Alignment, Instance};

const MOST_ROWS: usize = 16;
/// With at most 2·16² edges a graph, every sum of weights then fits an `i16`.
const MOST_DEPTH: u32 = 5;
/// After this many steps the relaxation is the quicker way.
const MOST_STEPS: u32 = 3000;

type Lanes<const N: usize> = [i16; N];

/// The exact distance, or `None` if the graphs are too large or the search runs long.
pub(super) fn solve(instance: Instance) -> Option<Bounds> {
    let [g, h] = instance.graphs;
    let top = g.deepest_edge().max(h.deepest_edge());
    match g.vertex_count() - 1 {
        _ if h.vertex_count() > MOST_ROWS || top > MOST_DEPTH => None,
        0..=8 => Search::<8>::run(instance, top),
        _ => Search::<16>::run(instance, top),
    }
}

#[derive(Clone, Copy)]
struct Row<const N: usize> {
    /// What each lane would save, with this row, on edges to and from paired vertices.
    settled: Lanes<N>,
    /// How many edges of each colour the vertex sends to free vertices.
    free_edges: [i16; 2],
    vertex: u8,
}

/// A lane's neighbours, as masks of all ones, by colour.
#[derive(Clone, Copy)]
struct Neighbours<const N: usize> {
    heads: [Lanes<N>; 2],
    tails: [Lanes<N>; 2],
}

struct Search<const N: usize> {
    lanes: usize,
    /// For the lanes, and last for the source.
    neighbours: [Neighbours<N>; MOST_ROWS + 1],
    /// For each step, how many edges of each colour each free lane sends to free lanes.
    free_edges: [[Lanes<N>; 2]; MOST_ROWS + 1],
    /// The rows that each row has an edge to, as bits, by colour.
    heads: [[u16; 2]; MOST_ROWS],
    /// What one kept edge saves if its tail is this row and lane.
    saving: [Lanes<N>; MOST_ROWS],
    chosen: [u8; N],
    best: i16,
    best_choice: [u8; N],
    steps: u32,
}

const SOURCE: usize = MOST_ROWS;

impl<const N: usize> Search<N> {
    fn run(instance: Instance, top: u32) -> Option<Bounds> {
        let [g, h] = instance.graphs;
        let weight = |depth: u32| ((1 << top) >> depth) as i16;
        let lanes = g.vertex_count() - 1;
        // Vertices that many heavy edges lead to come first, which soon leaves few edges between free ones.
        let mut pull = [0; MOST_ROWS];
        let mut total = 0;
        for edge in g.edges() {
            total += weight(g.depth(edge.tail));
            pull[edge.head as usize] += if edge.tail == 0 { 0 } else { weight(g.depth(edge.tail)) + 1 };
        }
        let mut order: [usize; N] = from_fn(|lane| lane + 1);
        order[..lanes].sort_by_key(|&vertex| -pull[vertex]);
        let mut lane_of = [SOURCE; MOST_ROWS];
        let mut lane_weights = [0; N];
        for (lane, &vertex) in order[..lanes].iter().enumerate() {
            lane_of[vertex] = lane;
            lane_weights[lane] = weight(g.depth(vertex as u32));
        }
        let mut search = Search {
            lanes,
            neighbours: [Neighbours { heads: [[0; N]; 2], tails: [[0; N]; 2] }; MOST_ROWS + 1],
            free_edges: [[[0; N]; 2]; MOST_ROWS + 1],
            heads: [[0; 2]; MOST_ROWS],
            saving: [[0; N]; MOST_ROWS],
            chosen: [0; N],
            best: -1,
            best_choice: [0; N],
            steps: 0,
        };
        for edge in g.edges() {
            let (tail, head) = (lane_of[edge.tail as usize], lane_of[edge.head as usize]);
            search.neighbours[tail].heads[edge.player][head] = -1;
            if tail != SOURCE {
                search.neighbours[head].tails[edge.player][tail] = -1;
            }
        }
        for step in (0..lanes).rev() {
            let (later, tails) = (search.free_edges[step + 1], search.neighbours[step].tails);
            search.free_edges[step] =
                from_fn(|colour| from_fn(|lane| later[colour][lane] - tails[colour][lane]));
        }
        for edge in h.edges() {
            total += weight(h.depth(edge.tail));
            search.heads[edge.tail as usize][edge.player] |= 1 << edge.head;
        }
        let mut rows = [Row { settled: [0; N], free_edges: [0; 2], vertex: 0 }; MOST_ROWS];
        for vertex in h.vertices() {
            search.saving[vertex as usize] =
                lane_weights.map(|own| instance.metric.saving(own, weight(h.depth(vertex))));
            rows[vertex as usize].vertex = vertex as u8;
            rows[vertex as usize].free_edges =
                Player::BOTH.map(|player| h.out_edges(vertex, player).len() as i16);
        }
        search.descend(0, &rows[1..h.vertex_count()], (SOURCE, 0, 2 * weight(0)), 0);
        (search.steps <= MOST_STEPS).then(|| {
            let mut alignment = Alignment::new(instance.graphs);
            (0..lanes).for_each(|lane| alignment.join(order[lane] as u32, search.best_choice[lane].into()));
            let cost = Dyadic::new(total - search.best, top as usize);
            Bounds { lower: cost.clone(), upper: cost, alignment }
        })
    }

    /// Pairs lane `step` and those after it, given the lane and row paired last and the saving on their edges.
    fn descend(&mut self, step: usize, before: &[Row<N>], last: (usize, u8, i16), saved: i16) {
        self.steps += 1;
        if step == self.lanes {
            if saved > self.best {
                (self.best, self.best_choice) = (saved, self.chosen);
            }
            return;
        }
        let (last_lane, last_row, last_saving) = last;
        let (neighbours, free_edges) = (self.neighbours[last_lane], self.free_edges[step]);
        let last_heads = self.heads[last_row as usize % MOST_ROWS];
        let mut rows = [Row { settled: [0; N], free_edges: [0; 2], vertex: 0 }; MOST_ROWS];
        let mut possibles = [[0; N]; MOST_ROWS];
        let (mut best, mut second): (Lanes<N>, Lanes<N>) = ([0; N], [0; N]);
        for ((row, before), possible) in rows.iter_mut().zip(before).zip(&mut possibles) {
            let vertex = before.vertex as usize % MOST_ROWS;
            let saving = self.saving[vertex];
            let sends = self.heads[vertex].map(|heads| -((heads >> last_row & 1) as i16));
            let receives = last_heads.map(|heads| -((heads >> vertex & 1) as i16) & last_saving);
            let own = [before.free_edges[0] + sends[0], before.free_edges[1] + sends[1]];
            let settled: Lanes<N> = from_fn(|lane| {
                let kept = |c: usize| {
                    (saving[lane] & sends[c] & neighbours.tails[c][lane])
                        + (receives[c] & neighbours.heads[c][lane])
                };
                before.settled[lane] + kept(0) + kept(1)
            });
            *possible = from_fn(|lane| {
                settled[lane]
                    + saving[lane] * (free_edges[0][lane].min(own[0]) + free_edges[1][lane].min(own[1]))
            });
            second = from_fn(|lane| second[lane].max(best[lane].min(possible[lane])));
            best = from_fn(|lane| best[lane].max(possible[lane]));
            *row = Row { settled, free_edges: own, vertex: before.vertex };
        }
        // Each later lane gets its second best. Only one can take any row, and gain that row's price on top.
        let later: Lanes<N> = from_fn(|lane| -i16::from(lane as i16 > step as i16));
        let count = before.len();
        let mut bound = saved + (0..N).map(|lane| second[lane] & later[lane]).sum::<i16>();
        // The lowest bits of a key hold the row's place, so that one maximum finds both.
        let mut keys = [i32::MIN; MOST_ROWS];
        for (place, (key, possible)) in keys.iter_mut().zip(&possibles[..count]).enumerate() {
            let price = (0..N).map(|lane| (possible[lane] - second[lane]) & later[lane]).fold(0, i16::max);
            bound += price;
            *key = i32::from(possible[step % N] - price) << 4 | place as i32;
        }
        while self.steps <= MOST_STEPS {
            let key = keys[..count].iter().copied().max().unwrap_or(i32::MIN);
            if i32::from(bound) + (key >> 4) <= self.best.into() {
                return;
            }
            let place = key as usize % MOST_ROWS;
            keys[place] = i32::MIN;
            let row = rows[place];
            self.chosen[step] = row.vertex;
            rows[place] = rows[count - 1];
            let last = (step, row.vertex, self.saving[row.vertex as usize][step]);
            self.descend(step + 1, &rows[..count - 1], last, saved + row.settled[step]);
            rows[place] = row;
        }
    }
}
