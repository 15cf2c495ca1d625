//! Drawing the edges of a graph whose slots have been placed.

use super::layers::Side;
use super::{LOOP_REACH, NODE_HEIGHT, Placement};
use crate::picture::{BLACK, Diagram, Edge, Name, Picture, Point, Segment, Shape, Text};

/// The line of an edge, from its upper end to its lower.
struct Curve {
    start: Point,
    segments: Vec<Segment>,
}

/// An edge that meets one side of a box.
#[derive(Clone)]
struct Spoke {
    arc: usize,
    /// How far right it is in the next layer.
    towards: f64,
}

impl Placement {
    /// Draws the edges between the nodes that have these `names`.
    pub fn draw_arcs(&self, diagram: &Diagram, names: &[Name], picture: &mut Picture) {
        let leaving = self.ports(Side::Below);
        let arriving = self.ports(Side::Above);
        let mut loops = vec![0; self.widths.len()];
        for (number, arc) in diagram.arcs.iter().enumerate() {
            let slots = &self.routes[number];
            let curve = if let [vertex] = slots[..] {
                loops[vertex] += 1;
                self.loop_at(vertex, loops[vertex] - 1)
            } else {
                self.curve_through(slots, leaving[number], arriving[number])
            };
            let note = arc.note.clone().zip(slots.get(1));
            let mut edge = Edge {
                ends: Some(arc.ends.map(|end| names[end])),
                start: curve.start,
                segments: curve.segments,
                pen: arc.pen,
                has_arrow: diagram.has_arrows,
                note: note.map(|(label, &slot)| Text::new(self.places[slot], label, BLACK)),
            };
            if slots[0] != arc.ends[0] {
                edge = edge.reversed();
            }
            picture.add(Shape::Edge(edge));
            if let Some(mark) = picture.marks.last_mut() {
                mark.edit = arc.edit;
            }
        }
    }

    /// For each edge, how far from the centre it meets the box that has it on this side. The edges
    /// of a box are spread out in the order of where they go.
    fn ports(&self, side: Side) -> Vec<f64> {
        let mut fans = vec![Vec::new(); self.widths.len()];
        for (arc, slots) in self.routes.iter().enumerate() {
            if let (Side::Below, &[vertex, next, ..]) | (Side::Above, &[.., next, vertex]) =
                (side, &slots[..])
            {
                let towards = self.places[next][0];
                fans[vertex].push(Spoke { arc, towards });
            }
        }
        let mut ports = vec![0.0; self.routes.len()];
        for (mut fan, width) in fans.into_iter().zip(&self.widths) {
            fan.sort_by(|a, b| a.towards.total_cmp(&b.towards));
            let spacing = ((width - 4.0) / fan.len() as f64).min(8.0);
            let middle = (fan.len() as f64 - 1.0) / 2.0;
            for (place, spoke) in fan.iter().enumerate() {
                ports[spoke.arc] = spacing * (place as f64 - middle);
            }
        }
        ports
    }

    /// An edge that runs straight through each of its slots, and curves between them.
    fn curve_through(&self, slots: &[usize], leaving: f64, arriving: f64) -> Curve {
        let half = self.down * NODE_HEIGHT / 2.0;
        let bend = |from: Point, to: Point| {
            let middle = from[1].midpoint(to[1]);
            Segment::Curve([[from[0], middle], [to[0], middle], to])
        };
        let upper = self.places[slots[0]];
        let lower = self.places[slots[slots.len() - 1]];
        let start = [upper[0] + leaving, upper[1] + half];
        let end = [lower[0] + arriving, lower[1] - half];
        let mut segments = Vec::new();
        let mut at = start;
        for &slot in &slots[1..slots.len() - 1] {
            let [x, y] = self.places[slot];
            let entry = y - half;
            segments.push(bend(at, [x, entry]));
            at = [x, entry + 2.0 * half];
            segments.push(Segment::Line(at));
        }
        segments.push(bend(at, end));
        Curve { start, segments }
    }

    /// The loop at `vertex` that follows `earlier` others. They go right and left in turn, and ever
    /// further out.
    fn loop_at(&self, vertex: usize, earlier: u32) -> Curve {
        let [x, y] = self.places[vertex];
        let way = if earlier.is_multiple_of(2) { 1.0 } else { -1.0 };
        let reach = LOOP_REACH * f64::from(earlier / 2 + 1);
        let edge = x + way * self.widths[vertex] / 2.0;
        let far = edge + way * reach * 1.3;
        let curve = [[far, y - 10.0], [far, y + 10.0], [edge, y + 3.0]];
        Curve {
            start: [edge, y - 3.0],
            segments: vec![Segment::Curve(curve)],
        }
    }
}
