//! Placing a tree so that Left's moves slant to the left and Right's to the right.
//!
//! Subtrees are placed from the leaves up, each as close to the one before it as their outlines
//! allow (Reingold and Tilford, *Tidier drawings of trees*, 1981). A position that several moves
//! reach stands below all of them. It hangs from one, and the others may slant either way. A move
//! has a slot of its own in each row that it passes, so it crosses no board.

mod centring;
mod lines;

use upstar_study::TreeEdge;
use upstar_values::{Player, budget};

pub(super) use self::lines::SPACING;
use crate::picture::Point;

/// The least room between two nodes of a row.
const GAP: f64 = 4.0;
/// The width that a move takes where it passes a row.
const PASSING: f64 = 3.0;
/// A move goes at least this far to its player's side.
const SLANT: f64 = 13.0;
/// The room between two rows grows from the first to the second as the moves get flatter.
const ROW_GAPS: [f64; 2] = [20.0, 56.0];
/// Moves that cross and have arrowheads need this much more room between rows.
const ROOM_FOR_ARROWS: f64 = 7.0;

/// A node, or the place where a move passes a row.
struct Slot {
    row: usize,
    size: Point,
    /// The slots that hang from it, with the way that each slants.
    below: Vec<(Option<Player>, usize)>,
}

/// Where the parts of a tree go. The first slots are its nodes.
pub(super) struct Placement {
    slots: Vec<Slot>,
    /// The middle of each slot, from left to right.
    across: Vec<f64>,
    /// The top and the foot of each row.
    rows: Vec<[f64; 2]>,
    /// For each node, the slots of each of its moves from there down.
    routes: Vec<Vec<Vec<usize>>>,
    is_shared: bool,
}

/// The length of the longest line of moves to each node.
fn rows_of(edges: &[Vec<TreeEdge>]) -> Vec<usize> {
    let mut arriving = vec![0; edges.len()];
    for edge in edges.iter().flatten() {
        arriving[edge.to] += 1;
    }
    let mut rows = vec![0; edges.len()];
    let mut ready = vec![0];
    while let Some(node) = ready.pop() {
        for edge in &edges[node] {
            rows[edge.to] = rows[edge.to].max(rows[node] + 1);
            arriving[edge.to] -= 1;
            if arriving[edge.to] == 0 {
                ready.push(edge.to);
            }
        }
    }
    rows
}

impl Placement {
    /// Places nodes of these `sizes`, each with its `edges`.
    pub fn new(sizes: &[Point], edges: &[Vec<TreeEdge>]) -> Placement {
        let slot = |(row, &size)| Slot {
            row,
            size,
            below: Vec::new(),
        };
        let mut placement = Placement {
            slots: rows_of(edges).into_iter().zip(sizes).map(slot).collect(),
            across: Vec::new(),
            rows: Vec::new(),
            routes: Vec::new(),
            // A tree has one move to each node but its root.
            is_shared: edges.iter().flatten().count() >= edges.len(),
        };
        placement.hang(edges);
        placement.place_across();
        placement.centre_shared_nodes();
        placement.place_rows();
        placement
    }

    /// Gives each move its route, and hangs each slot from one in the row above.
    fn hang(&mut self, edges: &[Vec<TreeEdge>]) {
        let mut is_hung = vec![false; edges.len()];
        for (from, moves) in edges.iter().enumerate() {
            let mut routes = Vec::new();
            for edge in moves {
                let is_for_both =
                    |other: &TreeEdge| other.to == edge.to && other.mover != edge.mover;
                let mut slant = edge.mover.filter(|_| !moves.iter().any(is_for_both));
                let mut route = vec![from];
                let mut last = from;
                for row in self.slots[from].row + 1..self.slots[edge.to].row {
                    budget::tick();
                    let passing = self.slots.len();
                    self.slots.push(Slot {
                        row,
                        size: [PASSING, 0.0],
                        below: Vec::new(),
                    });
                    self.slots[last].below.push((slant.take(), passing));
                    route.push(passing);
                    last = passing;
                }
                if last == from && !is_hung[edge.to] {
                    is_hung[edge.to] = true;
                    self.slots[from].below.push((slant, edge.to));
                }
                route.push(edge.to);
                routes.push(route);
            }
            self.slots[from]
                .below
                .sort_by_key(|&(slant, _)| match slant {
                    Some(Player::Left) => 0,
                    None => 1,
                    Some(Player::Right) => 2,
                });
            self.routes.push(routes);
        }
    }

    fn place_across(&mut self) {
        let mut order: Vec<usize> = (0..self.slots.len()).collect();
        order.sort_by_key(|&slot| self.slots[slot].row);
        // Until the end, each slot is placed from the one that it hangs from.
        self.across = vec![0.0; self.slots.len()];
        let mut outlines: Vec<Vec<[f64; 2]>> = vec![Vec::new(); self.slots.len()];
        for &slot in order.iter().rev() {
            outlines[slot] = self.place_below(slot, &mut outlines);
        }
        for &slot in &order {
            for &(_, lower) in &self.slots[slot].below {
                self.across[lower] += self.across[slot];
            }
        }
    }

    /// Places what hangs from `slot`, and gives the outline of it all: how far it reaches to the
    /// left and to the right in each row.
    fn place_below(&mut self, slot: usize, outlines: &mut [Vec<[f64; 2]>]) -> Vec<[f64; 2]> {
        let mut joined: Vec<[f64; 2]> = Vec::new();
        // The slot itself must stand between these.
        let mut least = f64::MIN;
        let mut most = f64::MAX;
        let mut last = 0.0;
        for &(slant, lower) in &self.slots[slot].below {
            let outline = std::mem::take(&mut outlines[lower]);
            budget::tick_by(outline.len() as u32);
            let clearances = joined.iter().zip(&outline);
            let clearances = clearances.map(|([_, right], [left, _])| right - left + GAP);
            let mut x = clearances.fold(0.0, f64::max);
            match slant {
                Some(Player::Left) => least = x + SLANT,
                Some(Player::Right) => {
                    x = x.max(least + SLANT);
                    most = most.min(x - SLANT);
                }
                None => {}
            }
            for (row, [left, right]) in outline.into_iter().enumerate() {
                match joined.get_mut(row) {
                    Some(reach) => reach[1] = x + right,
                    None => joined.push([x + left, x + right]),
                }
            }
            self.across[lower] = x;
            last = x;
        }
        let own = (last / 2.0).max(least).min(most);
        for &(_, lower) in &self.slots[slot].below {
            self.across[lower] -= own;
        }
        let half = self.slots[slot].size[0] / 2.0;
        let mut outline = vec![[-half, half]];
        outline.extend(joined.iter().map(|reach| reach.map(|x| x - own)));
        outline
    }

    fn place_rows(&mut self) {
        let count = self
            .slots
            .iter()
            .map(|slot| slot.row + 1)
            .max()
            .unwrap_or(0);
        let mut heights = vec![0.0f64; count];
        let mut sideways = vec![0.0f64; count];
        for slot in &self.slots {
            heights[slot.row] = heights[slot.row].max(slot.size[1]);
        }
        for step in self.routes.iter().flatten().flat_map(|it| it.windows(2)) {
            let row = self.slots[step[0]].row;
            sideways[row] = sideways[row].max((self.across[step[0]] - self.across[step[1]]).abs());
        }
        let mut top = 0.0;
        for (height, sideways) in heights.into_iter().zip(sideways) {
            self.rows.push([top, top + height]);
            top += height + (sideways / 4.0).clamp(ROW_GAPS[0], ROW_GAPS[1]);
            if self.is_shared {
                top += ROOM_FOR_ARROWS;
            }
        }
    }

    /// Makes each node as tall as its row.
    pub fn level_tops(&mut self) {
        for slot in &mut self.slots[..self.routes.len()] {
            let [top, foot] = self.rows[slot.row];
            slot.size[1] = foot - top;
        }
    }

    pub fn height(&self, slot: usize) -> f64 {
        self.slots[slot].size[1]
    }

    /// Whether several moves reach some node.
    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    /// The width and the height of the whole.
    pub fn size(&self) -> Point {
        let mut left = 0.0f64;
        let mut right = 0.0f64;
        for (slot, x) in self.slots.iter().zip(&self.across) {
            left = left.min(x - slot.size[0] / 2.0);
            right = right.max(x + slot.size[0] / 2.0);
        }
        [right - left, self.rows.last().map_or(0.0, |row| row[1])]
    }

    /// The middle of the foot of a slot. The feet of a row are level.
    pub fn foot(&self, slot: usize) -> Point {
        [self.across[slot], self.rows[self.slots[slot].row][1]]
    }

    fn top(&self, slot: usize) -> Point {
        let [x, y] = self.foot(slot);
        [x, y - self.slots[slot].size[1]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each node after the first hangs from an earlier one, in a way that looks random.
    fn tree(seed: usize) -> (Vec<Point>, Vec<Vec<TreeEdge>>) {
        let mixed = |node: usize, salt: usize| ((node + 31 * seed + salt).pow(2) % 1009) / 3;
        let mut edges = vec![Vec::new(); 40];
        for to in 1..40 {
            edges[mixed(to, 0) % to].push(TreeEdge {
                to,
                mover: Some(Player::BOTH[mixed(to, 7) % 2]),
                is_dominated: false,
                points: 0,
                moves_again: false,
            });
        }
        let size = |node| [mixed(node, 3) % 60, mixed(node, 5) % 40].map(|side| side as f64);
        ((0..40).map(size).collect(), edges)
    }

    #[test]
    fn each_move_slants_to_its_player_and_no_two_nodes_meet() {
        for seed in 0..50 {
            let (sizes, edges) = tree(seed);
            let placement = Placement::new(&sizes, &edges);
            for (node, moves) in edges.iter().enumerate() {
                let [x, y] = placement.foot(node);
                for edge in moves {
                    let [below_x, below_y] = placement.top(edge.to);
                    let leftwards = edge.mover.unwrap().sign() as f64 * (x - below_x);
                    assert!(leftwards > SLANT - 1e-6 && below_y > y);
                }
                for other in (0..node).filter(|&other| placement.foot(other)[1] == y) {
                    let apart = (placement.foot(other)[0] - x).abs();
                    assert!(apart > (sizes[node][0] + sizes[other][0]) / 2.0 + GAP - 1e-6);
                }
            }
        }
    }
}
