//! The things in a picture. Each knows what it is, so that TikZ can say so, and can be taken apart
//! into the plain paths and text that the other formats draw.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{BLACK, Colour, Label, Path, Pen, Point, Segment, Text, WHITE};

/// The control points of a quarter circle lie this part of its radius from the corner that it
/// rounds.
const BEND: f64 = 0.448;
const NOTE_HEIGHT: f64 = 12.0;

/// The name of a node, by which edges are joined to it. No two nodes of a picture share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Name(pub usize);

/// A rectangle whose corners may be round. With half its side as their `radius`, a square is a
/// circle. With a name it is a *node*.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tile {
    pub centre: Point,
    pub size: Point,
    pub radius: f64,
    pub pen: Option<Pen>,
    pub fill: Option<Colour>,
    /// What is written at its centre, in the colour `ink`.
    pub label: Option<Label>,
    pub ink: Colour,
    pub name: Option<Name>,
}

/// A line that may join two nodes, end in an arrow, and have something written on it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Edge {
    /// The nodes at its start and at its end, if it is joined to any.
    pub ends: Option<[Name; 2]>,
    pub start: Point,
    pub segments: Vec<Segment>,
    pub pen: Pen,
    pub has_arrow: bool,
    /// This is written on a white ground, which hides the line.
    pub note: Option<Text>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Shape {
    Path(Path),
    Text(Text),
    Tile(Tile),
    Edge(Edge),
}

/// What every shape can be drawn with.
pub(crate) enum Primitive {
    Path(Path),
    Text(Text),
}

/// One thing in a picture.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub shape: Shape,
    /// The number of the edit that it shows, if any.
    pub edit: Option<usize>,
    /// What it stands for, such as `cell`. TikZ names its style so.
    pub role: Option<Cow<'static, str>>,
    /// The node that it is a part of, and moves with.
    pub within: Option<Name>,
}

impl Tile {
    /// A rectangle with nothing drawn on it or in it.
    pub fn new(centre: Point, size: Point) -> Tile {
        Tile {
            centre,
            size,
            radius: 0.0,
            pen: None,
            fill: None,
            label: None,
            ink: BLACK,
            name: None,
        }
    }

    /// A filled circle.
    pub fn disc(centre: Point, radius: f64, pen: Option<Pen>, fill: Colour) -> Tile {
        Tile {
            radius,
            pen,
            fill: Some(fill),
            ..Tile::new(centre, [2.0 * radius; 2])
        }
    }

    fn border(&self) -> Path {
        let [x, y] = self.centre;
        let [a, b] = self.size.map(|side| side / 2.0);
        let radius = self.radius;
        let bend = radius * BEND;
        let mut segments = Vec::new();
        // The corners go clockwise from the top right.
        for [right, down] in [[1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]] {
            let inset =
                |along: f64, across: f64| [x + right * (a - along), y + down * (b - across)];
            let mut corner = [
                inset(radius, 0.0),
                inset(bend, 0.0),
                inset(0.0, bend),
                inset(0.0, radius),
            ];
            if right == down {
                corner.reverse();
            }
            let [start, curve @ ..] = corner;
            segments.push(Segment::Line(start));
            if radius > 0.0 {
                segments.push(Segment::Curve(curve));
            }
        }
        Path {
            start: [x - a + radius, y - b],
            segments,
            pen: self.pen,
            fill: self.fill,
        }
    }

    fn primitives(&self) -> Vec<Primitive> {
        let mut parts = Vec::new();
        if self.pen.is_some() || self.fill.is_some() {
            parts.push(Primitive::Path(self.border()));
        }
        if let Some(label) = &self.label {
            let text = Text::new(self.centre, label.clone(), self.ink);
            parts.push(Primitive::Text(text));
        }
        parts
    }
}

/// The point at `distance` from `tip` on the way to `from`.
fn back_from(tip: Point, from: Point, distance: f64) -> Point {
    let length = (tip[0] - from[0]).hypot(tip[1] - from[1]).max(1e-9);
    [0, 1].map(|axis| tip[axis] + (from[axis] - tip[axis]) * distance / length)
}

/// The head, of this `length`, of an arrow that comes from `from`.
fn arrowhead(from: Point, tip: Point, length: f64, colour: Colour) -> Path {
    let [x, y] = back_from(tip, from, length);
    let barb = |side: f64| Segment::Line([x + side * (tip[1] - y), y - side * (tip[0] - x)]);
    Path {
        start: tip,
        segments: vec![barb(0.44), barb(-0.44)],
        pen: None,
        fill: Some(colour),
    }
}

impl Edge {
    /// A line through `points` that is joined to nothing.
    pub fn through(points: &[Point], pen: Pen) -> Edge {
        Edge {
            ends: None,
            start: points[0],
            segments: points[1..].iter().copied().map(Segment::Line).collect(),
            pen,
            has_arrow: false,
            note: None,
        }
    }

    pub fn end(&self) -> Point {
        self.segments.last().map_or(self.start, Segment::end)
    }

    /// The same line, run from its end to its start. Its `ends` and its arrow are left as they are.
    pub fn reversed(mut self) -> Edge {
        for segment in &mut self.segments {
            let end = segment.end();
            *segment = match *segment {
                Segment::Line(_) => Segment::Line(self.start),
                Segment::Curve([first, second, _]) => Segment::Curve([second, first, self.start]),
            };
            self.start = end;
        }
        self.segments.reverse();
        self
    }

    fn primitives(&self) -> Vec<Primitive> {
        let mut line = Path {
            start: self.start,
            segments: self.segments.clone(),
            pen: Some(self.pen),
            fill: None,
        };
        let mut head = None;
        if self.has_arrow {
            let tip = self.end();
            let from = line.points().filter(|&point| point != tip).last();
            let from = from.unwrap_or(tip);
            let length = 3.5 + 1.5 * self.pen.width.max(1.0);
            head = Some(arrowhead(from, tip, length, self.pen.colour));
            // The line stops within the head, or it would blunt the tip.
            let last_step = (tip[0] - from[0]).hypot(tip[1] - from[1]);
            if let Some(end) = line.points_mut().last() {
                *end = back_from(tip, from, last_step.min(0.7 * length));
            }
        }
        let mut parts = vec![Primitive::Path(line)];
        parts.extend(head.map(Primitive::Path));
        if let Some(note) = &self.note {
            let ground = Tile {
                fill: Some(WHITE),
                ..Tile::new(note.centre, note_size(note))
            };
            parts.push(Primitive::Path(ground.border()));
            parts.push(Primitive::Text(note.clone()));
        }
        parts
    }
}

fn note_size(note: &Text) -> Point {
    [note.label.width() + 2.0, NOTE_HEIGHT * note.label.scale]
}

impl Shape {
    /// The paths and the text that draw it, in order.
    pub fn primitives(&self) -> Vec<Primitive> {
        match self {
            Shape::Path(path) => vec![Primitive::Path(path.clone())],
            Shape::Text(text) => vec![Primitive::Text(text.clone())],
            Shape::Tile(tile) => tile.primitives(),
            Shape::Edge(edge) => edge.primitives(),
        }
    }

    pub fn label(&self) -> Option<&Label> {
        match self {
            Shape::Path(_) => None,
            Shape::Text(text) => Some(&text.label),
            Shape::Tile(tile) => tile.label.as_ref(),
            Shape::Edge(edge) => edge.note.as_ref().map(|note| &note.label),
        }
    }

    pub(super) fn shift(&mut self, by: Point) {
        let shift = |point: &mut Point| *point = [point[0] + by[0], point[1] + by[1]];
        match self {
            Shape::Text(text) => shift(&mut text.centre),
            Shape::Tile(tile) => shift(&mut tile.centre),
            Shape::Path(path) => {
                for point in path.points_mut() {
                    shift(point);
                }
            }
            Shape::Edge(edge) => {
                shift(&mut edge.start);
                for point in edge.segments.iter_mut().flat_map(Segment::points_mut) {
                    shift(point);
                }
                if let Some(note) = &mut edge.note {
                    shift(&mut note.centre);
                }
            }
        }
    }

    /// Gives `visit` points such that any upright rectangle around them is around the shape.
    pub fn outline(&self, mut visit: impl FnMut(Point)) {
        let mut visit_box = |[x, y]: Point, [width, height]: Point| {
            visit([x - width / 2.0, y - height / 2.0]);
            visit([x + width / 2.0, y + height / 2.0]);
        };
        match self {
            Shape::Path(path) => {
                for point in path.points() {
                    visit(point);
                }
            }
            Shape::Text(text) => {
                let mut size = [text.label.width(), text.label.height()];
                if text.is_upright {
                    size.reverse();
                }
                visit_box(text.centre, size);
            }
            Shape::Tile(tile) => {
                visit_box(tile.centre, tile.size);
                if let Some(label) = &tile.label {
                    visit_box(tile.centre, [label.width(), label.height()]);
                }
            }
            Shape::Edge(edge) => {
                if let Some(note) = &edge.note {
                    visit_box(note.centre, note_size(note));
                }
                visit(edge.start);
                for &point in edge.segments.iter().flat_map(Segment::points) {
                    visit(point);
                }
            }
        }
    }
}
