//! Drawing the edges of a graph whose slots have been placed.

use super::layers::Side;
use super::{LOOP_REACH, NODE_HEIGHT, Placement};
use crate::picture::{BLACK, Diagram, Picture, Point, Segment, WHITE};

/// An edge as it is drawn.
struct Curve {
    start: Point,
    segments: Vec<Segment>,
    /// The point that its arrow comes from, and the tip of the arrow.
    arrow: [Point; 2],
}

/// An edge that meets one side of a box.
#[derive(Clone)]
struct Spoke {
    arc: usize,
    /// How far right it is in the next layer.
    towards: f64,
}

impl Placement {
    pub fn draw_arcs(&self, diagram: &Diagram, picture: &mut Picture) {
        let leaving = self.ports(Side::Below);
        let arriving = self.ports(Side::Above);
        let mut loops = vec![0; self.widths.len()];
        for (number, arc) in diagram.arcs.iter().enumerate() {
            let slots = &self.routes[number];
            let curve = if let [vertex] = slots[..] {
                loops[vertex] += 1;
                self.loop_at(vertex, loops[vertex] - 1)
            } else {
                let points_down = slots[0] == arc.ends[0];
                self.curve_through(slots, leaving[number], arriving[number], points_down)
            };
            let first_mark = picture.marks.len();
            picture.path(curve.start, curve.segments, Some(arc.pen), None);
            if diagram.has_arrows {
                let [from, tip] = curve.arrow;
                picture.arrowhead(from, tip, arc.pen.colour);
            }
            if let Some(note) = &arc.note
                && let Some(&slot) = slots.get(1)
            {
                let centre = self.places[slot];
                picture.tile(centre, [note.width() + 2.0, 12.0], 0.0, None, WHITE);
                picture.text(centre, 0.5, note.clone(), BLACK);
            }
            for mark in &mut picture.marks[first_mark..] {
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
    fn curve_through(
        &self,
        slots: &[usize],
        leaving: f64,
        arriving: f64,
        points_down: bool,
    ) -> Curve {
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
        let arrow = if points_down {
            [[end[0], end[1] - half], end]
        } else {
            [[start[0], start[1] + half], start]
        };
        Curve {
            start,
            segments,
            arrow,
        }
    }

    /// The loop at `vertex` that follows `earlier` others. They go right and left in turn, and ever
    /// further out.
    fn loop_at(&self, vertex: usize, earlier: u32) -> Curve {
        let [x, y] = self.places[vertex];
        let way = if earlier.is_multiple_of(2) { 1.0 } else { -1.0 };
        let reach = LOOP_REACH * f64::from(earlier / 2 + 1);
        let edge = x + way * self.widths[vertex] / 2.0;
        let far = edge + way * reach * 1.3;
        let arrow = [[far, y + 10.0], [edge, y + 3.0]];
        Curve {
            start: [edge, y - 3.0],
            segments: vec![Segment::Curve([[far, y - 10.0], arrow[0], arrow[1]])],
            arrow,
        }
    }
}
