//! Depth-first search for graphs of about a dozen vertices, or of up to 32 against a limit.
//!
//! The vertices of the smaller graph are the lanes of short vectors, and are paired in a fixed order
//! with the vertices of the larger one, the rows. Pairing more never costs more, so every lane is paired.
//! A free pair can save what its edges to paired vertices save, plus at most one edge for each edge that
//! both of its vertices send to free ones. The best two rows for each lane then bound the whole.

use std::array::from_fn;

use upstar_values::{Dyadic, Player};

use super::Bounds;
use crate::Metric;
use crate::alignment::{Alignment, Instance};

/// With weights of at most 2^6 and this many edges a graph, every sum fits an `i16`.
const MOST_EDGES: usize = 240;
const MOST_DEPTH: u32 = 5;
/// After this many steps the relaxation is the quicker way.
const MOST_STEPS: u32 = 3000;
/// It rules a pair out sooner than it solves one. This is the number of steps times the square of the lanes.
const RULING_WORK: u32 = 150_000;

type Lanes<const N: usize> = [i16; N];

/// The exact distance, or `None` if the graphs are too large or the search runs long.
pub(super) fn solve(instance: Instance) -> Option<Bounds> {
    let [g, h] = instance.graphs;
    let top = g.deepest_edge().max(h.deepest_edge());
    let weight = |depth: u32| ((1 << top) >> depth) as i16;
    let (cost, alignment) = match g.vertex_count() - 1 {
        _ if h.vertex_count() > 16 || top > MOST_DEPTH => None,
        0..=8 => Search::<8, 16>::run(instance, weight, None),
        _ => Search::<16, 16>::run(instance, weight, None),
    }??;
    let cost = Dyadic::new(cost, top as usize);
    Some(Bounds {
        lower: cost.clone(),
        upper: cost,
        alignment,
    })
}

/// Whether a short search proves that no alignment costs less than `limit`.
pub(super) fn rules_out(instance: Instance, limit: &Dyadic) -> bool {
    let [g, h] = instance.graphs;
    // Taking the lightest weight from them all lowers what kept edges pay, as well as the others.
    let is_cut = g.deepest_edge().max(h.deepest_edge()) > MOST_DEPTH + 1;
    let discount = i16::from(is_cut && instance.metric == Metric::WdL1);
    let weight =
        |depth: u32| ((2i16 << MOST_DEPTH).checked_shr(depth).unwrap_or(0) - discount).max(0);
    let Ok(limit) = i16::try_from(-(-limit).floor_scaled(MOST_DEPTH as usize + 1)) else {
        return false;
    };
    let found = match g.vertex_count() - 1 {
        _ if h.vertex_count() > 32 || g.edges().len().max(h.edges().len()) > MOST_EDGES => None,
        0..=8 => Search::<8, 32>::run(instance, weight, Some(limit)),
        9..=16 => Search::<16, 32>::run(instance, weight, Some(limit)),
        _ => Search::<32, 32>::run(instance, weight, Some(limit)),
    };
    matches!(found, Some(None))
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

/// For `N` lanes and `R` rows.
struct Search<const N: usize, const R: usize> {
    lanes: usize,
    /// For the lanes, and last for the source.
    neighbours: [Neighbours<N>; R],
    /// For each step, how many edges of each colour each free lane sends to free lanes.
    free_edges: [[Lanes<N>; 2]; R],
    /// The rows that each row has an edge to, as bits, by colour.
    heads: [[u32; 2]; R],
    /// What one kept edge saves if its tail is this row and lane.
    saving: [Lanes<N>; R],
    chosen: [u8; N],
    best: i16,
    best_choice: [u8; N],
    /// How many more steps may be taken, or `None` once there were too many.
    steps: Option<u32>,
    stops_at_first: bool,
}

impl<const N: usize, const R: usize> Search<N, R> {
    const SOURCE: usize = R - 1;

    /// The best alignment and its cost, or `None` if the search runs long. With a `limit` it only looks
    /// for any that costs less, and gives `None` too if there is one.
    fn run(
        instance: Instance,
        weight: impl Fn(u32) -> i16,
        limit: Option<i16>,
    ) -> Option<Option<(i16, Alignment)>> {
        let [g, h] = instance.graphs;
        let lanes = g.vertex_count() - 1;
        // Vertices that many heavy edges lead to come first, which soon leaves few edges between free ones.
        let mut pull = [0; R];
        let mut total = 0i16;
        for edge in g.edges() {
            total += weight(g.depth(edge.tail));
            let own = weight(g.depth(edge.tail));
            if limit.is_none() {
                pull[edge.head as usize] += if edge.tail == 0 { 0 } else { own + 1 };
            } else {
                // Against a limit the heavy vertices come first, so that the cost mounts early.
                [edge.tail, edge.head]
                    .into_iter()
                    .for_each(|end| pull[end as usize] += own);
            }
        }
        let mut order: [usize; N] = from_fn(|lane| lane + 1);
        order[..lanes].sort_by_key(|&vertex| -pull[vertex]);
        let mut lane_of = [Self::SOURCE; R];
        let mut lane_weights = [0; N];
        for (lane, &vertex) in order[..lanes].iter().enumerate() {
            lane_of[vertex] = lane;
            lane_weights[lane] = weight(g.depth(vertex as u32));
        }
        let mut search = Search {
            lanes,
            neighbours: [Neighbours {
                heads: [[0; N]; 2],
                tails: [[0; N]; 2],
            }; R],
            free_edges: [[[0; N]; 2]; R],
            heads: [[0; 2]; R],
            saving: [[0; N]; R],
            chosen: [0; N],
            best: -1,
            best_choice: [0; N],
            steps: Some(if limit.is_some() {
                RULING_WORK / (N * N) as u32
            } else {
                MOST_STEPS
            }),
            stops_at_first: limit.is_some(),
        };
        for edge in g.edges() {
            let (tail, head) = (lane_of[edge.tail as usize], lane_of[edge.head as usize]);
            search.neighbours[tail].heads[edge.player][head] = -1;
            if tail != Self::SOURCE {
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
        let mut rows = [Row {
            settled: [0; N],
            free_edges: [0; 2],
            vertex: 0,
        }; R];
        for vertex in h.vertices() {
            search.saving[vertex as usize] =
                lane_weights.map(|own| instance.metric.saving(own, weight(h.depth(vertex))));
            rows[vertex as usize].vertex = vertex as u8;
            rows[vertex as usize].free_edges =
                Player::BOTH.map(|player| h.out_edges(vertex, player).len() as i16);
        }
        search.best = limit.map_or(-1, |limit| total.saturating_sub(limit));
        search.descend(
            0,
            &rows[1..h.vertex_count()],
            (Self::SOURCE, 0, 2 * weight(0)),
            0,
        );
        search.steps?;
        Some(limit.is_none().then(|| {
            let mut alignment = Alignment::new(instance.graphs);
            (0..lanes).for_each(|lane| {
                alignment.join(order[lane] as u32, search.best_choice[lane].into())
            });
            (total - search.best, alignment)
        }))
    }

    /// Pairs lane `step` and those after it, given the lane and row paired last and the saving on their edges.
    fn descend(&mut self, step: usize, before: &[Row<N>], last: (usize, u8, i16), saved: i16) {
        self.steps = self.steps.and_then(|steps| steps.checked_sub(1));
        if step == self.lanes {
            if saved > self.best {
                (self.best, self.best_choice) = (saved, self.chosen);
                self.steps = self.steps.filter(|_| !self.stops_at_first);
            }
            return;
        }
        let (last_lane, last_row, last_saving) = last;
        let (neighbours, free_edges) = (self.neighbours[last_lane], self.free_edges[step]);
        let last_heads = self.heads[last_row as usize % R];
        let mut rows = [Row {
            settled: [0; N],
            free_edges: [0; 2],
            vertex: 0,
        }; R];
        let mut possibles = [[0; N]; R];
        let (mut best, mut second): (Lanes<N>, Lanes<N>) = ([0; N], [0; N]);
        for ((row, before), possible) in rows.iter_mut().zip(before).zip(&mut possibles) {
            let vertex = before.vertex as usize % R;
            let saving = self.saving[vertex];
            let sends =
                Player::each(|player| -((self.heads[vertex][player] >> last_row & 1) as i16));
            let receives =
                Player::each(|player| -((last_heads[player] >> vertex & 1) as i16) & last_saving);
            let own = [
                before.free_edges[0] + sends[0],
                before.free_edges[1] + sends[1],
            ];
            (row.free_edges, row.vertex) = (own, before.vertex);
            for lane in 0..N {
                let kept = |c: usize| {
                    (saving[lane] & sends[c] & neighbours.tails[c][lane])
                        + (receives[c] & neighbours.heads[c][lane])
                };
                let open = free_edges[0][lane].min(own[0]) + free_edges[1][lane].min(own[1]);
                let settled = before.settled[lane] + kept(0) + kept(1);
                let most = settled + saving[lane] * open;
                (row.settled[lane], possible[lane]) = (settled, most);
                second[lane] = second[lane].max(best[lane].min(most));
                best[lane] = best[lane].max(most);
            }
        }
        // Each later lane gets its second best. Only one can take any row, and gain that row's price on top.
        let mut later = [0; N];
        later[step + 1..].fill(-1);
        let count = before.len();
        let mut bound = saved + (0..N).map(|lane| second[lane] & later[lane]).sum::<i16>();
        // The lowest bits of a key hold the row's place, so that one maximum finds both.
        let mut keys = [i32::MIN; R];
        for (place, (key, possible)) in keys.iter_mut().zip(&possibles[..count]).enumerate() {
            let price = (0..N)
                .map(|lane| (possible[lane] - second[lane]) & later[lane])
                .fold(0, i16::max);
            bound += price;
            *key = i32::from(possible[step % N] - price) << 5 | place as i32;
        }
        while self.steps.is_some() {
            let key = keys[..count].iter().copied().max().unwrap_or(i32::MIN);
            if i32::from(bound) + (key >> 5) <= self.best.into() {
                return;
            }
            let place = key as usize % R;
            keys[place] = i32::MIN;
            let row = rows[place];
            self.chosen[step] = row.vertex;
            rows[place] = rows[count - 1];
            let last = (step, row.vertex, self.saving[row.vertex as usize][step]);
            self.descend(
                step + 1,
                &rows[..count - 1],
                last,
                saved + row.settled[step],
            );
            rows[place] = row;
        }
    }
}
