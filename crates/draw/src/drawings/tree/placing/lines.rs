//! The lines of the moves, once the nodes have their places.

use upstar_values::budget;

use super::Placement;
use crate::picture::Point;

/// Where nodes are shared, the moves meet a node this far apart, if it is wide enough.
pub const SPACING: f64 = 6.5;
/// They may spread this far even on a dot.
const LEAST_SPREAD: f64 = 4.0;
/// A line keeps this far from a node that is not its own.
const BERTH: f64 = 2.0;

/// A move, by its node and its place among the moves of that node.
type Move = (usize, usize);

impl Placement {
    /// The corners of the line for the move at `place` among those of `node`.
    pub fn line(&self, node: usize, place: usize) -> Vec<Point> {
        let route = &self.routes[node][place];
        let end = route[route.len() - 1];
        let mut points = vec![self.foot(node)];
        for &passing in &route[1..route.len() - 1] {
            let levels = self.rows[self.slots[passing].row];
            points.extend(levels.map(|level| [self.across[passing], level]));
        }
        let mut tip = self.top(end);
        if self.is_shared {
            let mut leaving = Vec::new();
            let mut arriving = Vec::new();
            for (from, routes) in self.routes.iter().enumerate() {
                budget::tick();
                for (other, route) in routes.iter().enumerate() {
                    if from == node {
                        leaving.push((route[1], (from, other)));
                    }
                    if route[route.len() - 1] == end {
                        arriving.push((route[route.len() - 2], (from, other)));
                    }
                }
            }
            points[0][0] += self.offset(node, leaving, (node, place));
            tip[0] += self.offset(end, arriving, (node, place));
        }
        points.push(tip);
        points
    }

    /// How far from the middle of `node` the move `made` meets it. The `moves` on that side of the
    /// node go in the order of the slots that they join it to.
    fn offset(&self, node: usize, mut moves: Vec<(usize, Move)>, made: Move) -> f64 {
        moves.sort_by(|(a, _), (b, _)| self.across[*a].total_cmp(&self.across[*b]));
        let before = moves.iter().take_while(|(_, other)| *other != made).count();
        let gaps = (moves.len() - 1) as f64;
        let spread = (self.slots[node].size[0] - SPACING).max(LEAST_SPREAD);
        (before as f64 - gaps / 2.0) * SPACING.min(spread / gaps)
    }

    /// Whether the line of some move comes close to a node that is taller than its own.
    pub fn is_obstructed(&self) -> bool {
        self.routes.iter().flatten().any(|route| {
            let [from, to] = [route[route.len() - 2], route[route.len() - 1]];
            self.hits_neighbour(self.foot(from), to)
        })
    }

    /// Whether the straight line from a point above to the top of `node` meets a taller node.
    fn hits_neighbour(&self, from: Point, node: usize) -> bool {
        budget::tick();
        let to = self.top(node);
        let is_hit = |other: usize| {
            let [x, top] = self.top(other);
            let half = self.slots[other].size[0] / 2.0 + BERTH;
            let part = (top - BERTH - from[1]) / (to[1] - from[1]);
            let entry = from[0] + (to[0] - from[0]) * part;
            top < to[1] - BERTH && entry.min(to[0]) < x + half && entry.max(to[0]) > x - half
        };
        let is_beside = |&other: &usize| self.slots[other].row == self.slots[node].row;
        (0..self.routes.len()).filter(is_beside).any(is_hit)
    }
}
