//! The lower bound `cut`: wd-live with edits at unreachable tails free.
//!
//! It is the least, over the subgraphs C that the two graphs share and that the source reaches, of the edges
//! that leave a vertex of C and are not in C, each weighed by its tail's depth in C. C is grown breadth first.

use upstar_values::{Dyadic, Player, budget};

use crate::alignment::{Alignment, NONE};
use crate::solver::depth_of;
use crate::{Edge, Graph};

/// Weights are integers, in units this many halvings below the upper bound.
const WINDOW_BITS: u32 = 36;

/// Raises `lower` to the cut of ever deeper parts of the graphs, and puts each best C in `pruned`.
pub(super) fn raise(
    graphs: [&Graph; 2],
    upper: &Dyadic,
    lower: &mut Dyadic,
    pruned: &mut Alignment,
) {
    let heavy = depth_of(upper).max(0) as u32;
    let unit = heavy + WINDOW_BITS;
    let ceiling = i64::try_from(-(-upper).floor_scaled(unit as usize)).unwrap_or(i64::MAX);
    for horizon in heavy..=unit {
        let mut growth = Growth {
            graphs,
            unit,
            horizon,
            alignment: Alignment::new(graphs),
            queue: vec![(0, 0)],
            best: ceiling,
            best_queue: Vec::new(),
            met_horizon: false,
        };
        growth.visit(0, growth.mismatch(0, 0, 0));
        *lower = Dyadic::new(growth.best, unit as usize)
            .min(upper.clone())
            .max(lower.clone());
        if !growth.best_queue.is_empty() {
            *pruned = Alignment::new(graphs);
            growth
                .best_queue
                .iter()
                .for_each(|&(u, v)| pruned.join(u, v));
        }
        if !growth.met_horizon || lower == upper {
            return;
        }
    }
}

struct Growth<'a> {
    graphs: [&'a Graph; 2],
    unit: u32,
    /// Edges below this depth in C are free.
    horizon: u32,
    alignment: Alignment,
    /// The first graph's vertices in C, in order, with their depths in C.
    queue: Vec<(u32, u32)>,
    best: i64,
    /// The pairs of the best C.
    best_queue: Vec<(u32, u32)>,
    met_horizon: bool,
}

impl Growth<'_> {
    /// Weights that pass the upper bound are capped, which changes nothing.
    fn weight(&self, depth: u32) -> i64 {
        if depth > self.horizon {
            0
        } else {
            1 << (self.unit - depth).min(WINDOW_BITS + 1)
        }
    }

    /// What a pair costs even if it keeps all the edges that it can.
    fn mismatch(&self, u: u32, v: u32, depth: u32) -> i64 {
        let [g, h] = self.graphs;
        let surplus = |player| {
            g.out_edges(u, player)
                .len()
                .abs_diff(h.out_edges(v, player).len()) as i64
        };
        (surplus(Player::Left) + surplus(Player::Right)) * self.weight(depth)
    }

    /// Decides the edges of the vertices in the queue from `place` on. `cost` includes all their mismatches.
    fn visit(&mut self, place: usize, cost: i64) {
        match self.queue.get(place) {
            _ if cost >= self.best => {}
            Some(&(u, depth)) if depth <= self.horizon => {
                self.start_colour(place, u, Player::Left, cost)
            }
            beyond => {
                self.met_horizon |= beyond.is_some();
                self.best = cost;
                self.best_queue = self
                    .queue
                    .iter()
                    .map(|&(u, _)| (u, self.alignment.partner(0, u)))
                    .collect();
            }
        }
    }

    fn start_colour(&mut self, place: usize, u: u32, player: Player, cost: i64) {
        let [g, h] = self.graphs;
        let edges = g.out_edges(u, player);
        let spare = edges
            .len()
            .saturating_sub(h.out_edges(self.alignment.partner(0, u), player).len());
        self.decide(place, player, edges.start, spare, cost);
    }

    /// Keeps or drops edge `number` and the later ones. The mismatch has paid for `spare` more drops.
    fn decide(&mut self, place: usize, player: Player, number: u32, spare: usize, cost: i64) {
        let ([g, h], (u, depth)) = (self.graphs, self.queue[place]);
        if cost >= self.best {
            return;
        }
        if number == g.out_edges(u, player).end {
            return match player {
                Player::Left => self.start_colour(place, u, Player::Right, cost),
                Player::Right => self.visit(place + 1, cost),
            };
        }
        budget::deeper(|| {
            let (head, v) = (g.edge(number).head, self.alignment.partner(0, u));
            match self.alignment.partner(0, head) {
                NONE => {
                    let mut images: Vec<(i64, u32)> = (h.heads(v, player))
                        .filter(|&image| self.alignment.is_free(1, image))
                        .map(|image| (self.mismatch(head, image, depth + 1), image))
                        .collect();
                    images.sort_unstable();
                    for (mismatch, image) in images {
                        self.alignment.join(head, image);
                        self.queue.push((head, depth + 1));
                        self.decide(place, player, number + 1, spare, cost + mismatch);
                        self.queue.pop();
                        self.alignment.join(head, NONE);
                        self.alignment.join(NONE, image);
                    }
                }
                // An edge to a vertex that is already in C shortens nothing, so it is best kept.
                image
                    if h.contains(Edge {
                        tail: v,
                        player,
                        head: image,
                    }) =>
                {
                    return self.decide(place, player, number + 1, spare, cost);
                }
                _ => {}
            }
            let price = if spare == 0 {
                2 * self.weight(depth)
            } else {
                0
            };
            self.decide(
                place,
                player,
                number + 1,
                spare.saturating_sub(1),
                cost + price,
            );
        });
    }
}
