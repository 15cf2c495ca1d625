//! The lower bound `cut`, which is wd-live with edits at unreachable tails free.
//!
//! Let C be a subgraph that the two graphs share, all of which the source reaches. Its cost is the
//! weight of the edges of either graph that leave a vertex of C and are not in C, each weighed by
//! its tail's depth in C. `cut` is the least such cost, and docs/mathematics/live.md proves that it
//! is a bound. A branch and bound grows C breadth first.

use upstar_values::{Dyadic, Player, budget};

use crate::alignment::{Alignment, NONE};
use crate::exact::{ceil_scaled, depth_of};
use crate::graph::{Edge, Graph, SOURCE, Side};

/// Weights are integers, in units this many halvings below the upper bound.
const WINDOW_BITS: u32 = 36;

/// Raises `lower` to the cut of ever deeper parts of the graphs, and puts each best C in `pruned`.
pub(super) fn raise(
    graphs: [&Graph; 2],
    upper: &Dyadic,
    lower: &mut Dyadic,
    pruned: &mut Alignment,
) {
    let heavy_depth = depth_of(upper).max(0) as u32;
    let unit_depth = heavy_depth + WINDOW_BITS;
    let ceiling = i64::try_from(ceil_scaled(upper, unit_depth as usize)).unwrap_or(i64::MAX);
    for horizon in heavy_depth..=unit_depth {
        let mut search = Search {
            graphs,
            unit_depth,
            horizon,
            alignment: Alignment::new(graphs),
            queue: vec![Member {
                vertex: SOURCE,
                depth: 0,
            }],
            best: ceiling,
            best_pairs: Vec::new(),
            met_horizon: false,
        };
        search.visit(0, search.mismatch(SOURCE, SOURCE, 0));
        let cut = Dyadic::new(search.best, unit_depth as usize);
        *lower = cut.min(upper.clone()).max(lower.clone());
        if !search.best_pairs.is_empty() {
            *pruned = Alignment::new(graphs);
            for (u, v) in search.best_pairs {
                pruned.join(u, v);
            }
        }
        if !search.met_horizon || lower == upper {
            return;
        }
    }
}

/// A vertex of the first graph that is in C, and its depth in C.
#[derive(Clone, Copy)]
struct Member {
    vertex: u32,
    depth: u32,
}

struct Search<'a> {
    graphs: [&'a Graph; 2],
    /// A unit of cost is the weight of this depth.
    unit_depth: u32,
    /// Edges below this depth in C are free.
    horizon: u32,
    alignment: Alignment,
    /// The vertices of C, in breadth-first order.
    queue: Vec<Member>,
    /// The cost of the best C, and its pairs.
    best: i64,
    best_pairs: Vec<(u32, u32)>,
    /// Whether some best C went below the horizon, so that a deeper one could raise the bound.
    met_horizon: bool,
}

impl Search<'_> {
    /// Weights that pass the upper bound are capped, which changes nothing.
    fn weight(&self, depth: u32) -> i64 {
        if depth > self.horizon {
            0
        } else {
            1 << (self.unit_depth - depth).min(WINDOW_BITS + 1)
        }
    }

    fn partner(&self, u: u32) -> u32 {
        self.alignment.partner(Side::First, u)
    }

    /// What a pair costs even if it keeps all the edges that it can.
    fn mismatch(&self, u: u32, v: u32, depth: u32) -> i64 {
        let [g, h] = self.graphs;
        let surplus = |player| g.out_degree(u, player).abs_diff(h.out_degree(v, player)) as i64;
        (surplus(Player::Left) + surplus(Player::Right)) * self.weight(depth)
    }

    /// Decides the edges of the vertices in the queue from `place` on.
    /// The `cost` includes the mismatches of all the vertices in the queue.
    fn visit(&mut self, place: usize, cost: i64) {
        if cost >= self.best {
            return;
        }
        if let Some(member) = self.queue.get(place) {
            if member.depth <= self.horizon {
                self.start_colour(place, Player::Left, cost);
                return;
            }
            self.met_horizon = true;
        }
        self.best = cost;
        let pair = |member: &Member| (member.vertex, self.partner(member.vertex));
        self.best_pairs = self.queue.iter().map(pair).collect();
    }

    /// Decides `player`'s edges from the vertex at `place`, and all later edges.
    fn start_colour(&mut self, place: usize, player: Player, cost: i64) {
        let [g, h] = self.graphs;
        let u = self.queue[place].vertex;
        let edges = g.out_edges(u, player);
        let spare = edges
            .len()
            .saturating_sub(h.out_degree(self.partner(u), player));
        self.decide(place, player, edges.start, spare, cost);
    }

    /// Keeps or drops edge `number` and the later ones.
    /// The mismatch has already paid for `spare` more drops.
    fn decide(&mut self, place: usize, player: Player, number: u32, spare: usize, cost: i64) {
        let [g, h] = self.graphs;
        let Member { vertex: u, depth } = self.queue[place];
        if cost >= self.best {
            return;
        }
        if number == g.out_edges(u, player).end {
            match player {
                Player::Left => self.start_colour(place, Player::Right, cost),
                Player::Right => self.visit(place + 1, cost),
            }
            return;
        }
        budget::deeper(|| {
            let head = g.edge(number).head;
            let image = Edge {
                tail: self.partner(u),
                player,
                head: self.partner(head),
            };
            if image.head == NONE {
                for (mismatch, partner) in self.partners(head, image.tail, player, depth + 1) {
                    self.alignment.join(head, partner);
                    self.queue.push(Member {
                        vertex: head,
                        depth: depth + 1,
                    });
                    self.decide(place, player, number + 1, spare, cost + mismatch);
                    self.queue.pop();
                    self.alignment.separate(head, partner);
                }
            } else if h.contains(image) {
                // An edge to a vertex that is already in C shortens nothing, so it is best kept.
                self.decide(place, player, number + 1, spare, cost);
                return;
            }
            // Dropping an edge that was not paid for leaves one of the other graph over as well.
            if spare == 0 {
                self.decide(place, player, number + 1, 0, cost + 2 * self.weight(depth));
            } else {
                self.decide(place, player, number + 1, spare - 1, cost);
            }
        });
    }

    /// The free options of `v` for `player`, each after its mismatch with `head`, cheapest first.
    fn partners(&self, head: u32, v: u32, player: Player, depth: u32) -> Vec<(i64, u32)> {
        let mut partners = Vec::new();
        for partner in self.graphs[Side::Second].heads(v, player) {
            if self.alignment.is_free(Side::Second, partner) {
                partners.push((self.mismatch(head, partner, depth), partner));
            }
        }
        partners.sort_unstable();
        partners
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::Game;

    use super::*;

    fn cut(g: Game, h: Game) -> Dyadic {
        let [g, h] = [g, h].map(Graph::new);
        let mut lower = Dyadic::ZERO;
        raise(
            [&g, &h],
            &Dyadic::from(100),
            &mut lower,
            &mut Alignment::new([&g, &h]),
        );
        lower
    }

    #[test]
    fn only_the_edges_that_leave_the_shared_part_are_paid_for() {
        assert_eq!(cut(Game::ZERO, Game::nimber(3)), Dyadic::from(6));
        assert_eq!(cut(Game::integer(2), Game::integer(9)), Dyadic::new(1, 2));
        assert_eq!(cut(Game::UP, Game::UP), Dyadic::ZERO);
    }
}
