//! The statements for edges. Their ends are anchors of named nodes, their control points are
//! measured from their ends, and their notes are nodes on them, so all these follow a moved node.

use rustc_hash::FxHashMap;

use super::labels::{Setting, type_size};
use super::{Writer, decimal, node_name};
use crate::picture::{
    COLOURS, Edge, GREEN, GREY, Mark, Name, Pen, Point, Segment, Shape, Text, Tile,
};

/// Points that are closer than this are taken to be the same.
const CLOSE: f64 = 0.05;
/// An edge that is wider than this is called thick.
const THICK: f64 = 1.7;
/// A note is placed to this part of its segment.
const PLACES: u32 = 100;

/// A curve that leaves one level and meets the next at right angles.
const DOWN: &str =
    r"down/.style={to path={.. controls +(0,-#1) and +(0,#1) .. (\tikztotarget) \tikztonodes}}";
const UP: &str =
    r"up/.style={to path={.. controls +(0,#1) and +(0,-#1) .. (\tikztotarget) \tikztonodes}}";

/// A segment with its start.
#[derive(Clone, Copy)]
struct Piece {
    from: Point,
    segment: Segment,
}

/// Where an edge meets a node.
struct Port {
    anchor: &'static str,
    /// How far right and how far down it is from the anchor.
    shift: Point,
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Whether `point` is on the straight way from `from` to `to`.
fn is_between(point: Point, from: Point, to: Point) -> bool {
    let area = (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
    let length = distance(from, to);
    area.abs() <= CLOSE * length && distance(from, point).max(distance(point, to)) <= length + CLOSE
}

impl Piece {
    /// The point at `time`, from 0 to 1, by de Casteljau's rule.
    fn at(self, time: f64) -> Point {
        let mut points = [&[self.from], self.segment.points()].concat();
        while points.len() > 1 {
            let between = |pair: &[Point]| {
                [0, 1].map(|axis| pair[0][axis] + time * (pair[1][axis] - pair[0][axis]))
            };
            points = points.windows(2).map(between).collect();
        }
        points[0]
    }
}

/// The pieces of an edge, in which each straight run is one line.
fn pieces(edge: &Edge) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut from = edge.start;
    for &(mut segment) in &edge.segments {
        let end = segment.end();
        if segment.points().iter().all(|&it| is_between(it, from, end)) {
            segment = Segment::Line(end);
        }
        let is_straight = |segment| matches!(segment, Segment::Line(_));
        match pieces.last_mut() {
            Some(last)
                if is_straight(last.segment)
                    && is_straight(segment)
                    && is_between(from, last.from, end) =>
            {
                last.segment = segment;
            }
            _ => pieces.push(Piece { from, segment }),
        }
        from = end;
    }
    pieces
}

/// The piece, by its place, and the time on it, that come nearest to `point`.
fn nearest(pieces: &[Piece], point: Point) -> Option<(usize, f64)> {
    let times = || (0..=PLACES).map(|step| f64::from(step) / f64::from(PLACES));
    let places = (0..pieces.len()).flat_map(|place| times().map(move |time| (place, time)));
    let gaps = places.map(|(place, time)| (distance(pieces[place].at(time), point), place, time));
    let (_, place, time) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((place, time))
}

impl Port {
    fn new(node: &Tile, point: Point) -> Port {
        let [right, down] = [0, 1].map(|axis| point[axis] - node.centre[axis]);
        let [a, b] = node.size.map(|side| side / 2.0);
        let (anchor, shift) = if down > b - CLOSE {
            ("south", [right, down - b])
        } else if down < CLOSE - b {
            ("north", [right, down + b])
        } else if right > a - CLOSE {
            ("east", [right - a, down])
        } else if right < CLOSE - a {
            ("west", [right + a, down])
        } else {
            ("center", [right, down])
        };
        Port { anchor, shift }
    }

    fn is_on_border(&self) -> bool {
        let across = match self.anchor {
            "south" | "north" => self.shift[1],
            "east" | "west" => self.shift[0],
            _ => return false,
        };
        across.abs() < CLOSE
    }
}

/// For each node, how far from its centre an edge meets its top or its foot.
pub(super) fn spreads(marks: &[Mark], nodes: &FxHashMap<Name, &Tile>) -> FxHashMap<Name, f64> {
    let mut spreads = FxHashMap::default();
    for mark in marks {
        let Shape::Edge(edge) = &mark.shape else {
            continue;
        };
        for (&name, point) in edge.ends.iter().flatten().zip([edge.start, edge.end()]) {
            let port = Port::new(nodes[&name], point);
            if matches!(port.anchor, "south" | "north") {
                let spread: &mut f64 = spreads.entry(name).or_default();
                *spread = spread.max(port.shift[0].abs());
            }
        }
    }
    spreads
}

fn usual_role(pen: Pen) -> String {
    let weight = if pen.width > THICK { "thick " } else { "" };
    let kind = match pen.colour {
        colour if colour == COLOURS[0] => "left",
        colour if colour == COLOURS[1] => "right",
        GREEN => "green",
        GREY => "grey",
        _ => "plain",
    };
    format!("{weight}{kind} edge")
}

impl Writer<'_> {
    pub(super) fn edge(&mut self, edge: &Edge, role: Option<&str>) -> String {
        let mut options = self.stroke(Some(edge.pen));
        if edge.has_arrow {
            options.push("->".into());
        }
        let role = role.map_or_else(|| usual_role(edge.pen), String::from);
        let style = self.styles.name(&role, options);
        let pieces = pieces(edge);
        let [start, end] = self.ends(edge, &pieces);
        let note_place = (edge.note.as_ref()).and_then(|note| nearest(&pieces, note.centre));

        let mut statement = format!("\\draw[{style}] {start}");
        for (place, piece) in pieces.iter().enumerate() {
            statement += if place % 2 == 0 && place > 0 {
                "\n  "
            } else {
                " "
            };
            statement += &self.link(piece.from, piece.segment);
            if let (Some(note), Some((noted, time))) = (&edge.note, note_place)
                && noted == place
            {
                statement += &self.note(note, time, piece.at(time));
            }
            statement.push(' ');
            if place + 1 == pieces.len() {
                statement += &end;
            } else {
                statement += &self.at(piece.segment.end());
            }
        }
        statement
    }

    /// The coordinates of the two ends. A straight edge that points from centre to centre needs
    /// only the names.
    fn ends(&self, edge: &Edge, pieces: &[Piece]) -> [String; 2] {
        let points = [edge.start, edge.end()];
        let Some(names) = edge.ends else {
            return points.map(|point| self.at(point));
        };
        let nodes = names.map(|name| self.nodes[&name]);
        let ports = [0, 1].map(|end| Port::new(nodes[end], points[end]));
        // TeX overflows when it looks for the border of a node that is scaled and far out.
        let is_central = self.scale == 1.0
            && matches!(pieces, [only] if matches!(only.segment, Segment::Line(_)))
            && ports.iter().all(Port::is_on_border)
            && (points.iter()).all(|&point| is_between(point, nodes[0].centre, nodes[1].centre));
        [0, 1].map(|end| {
            let name = node_name(names[end]);
            let Port { anchor, shift } = ports[end];
            let shifts = self.shifts(shift, self.scale).join(", ");
            if is_central {
                format!("({name})")
            } else if shifts.is_empty() {
                format!("({name}.{anchor})")
            } else {
                format!("([{shifts}]{name}.{anchor})")
            }
        })
    }

    /// The options that move something so far right and down.
    fn shifts(&self, [right, down]: Point, scale: f64) -> Vec<String> {
        let mut shifts = Vec::new();
        for (key, length) in [("xshift", right), ("yshift", -down)] {
            let length = decimal(length * scale, 1);
            if length != "0" {
                shifts.push(format!("{key}={length}pt"));
            }
        }
        shifts
    }

    /// What stands between the start of a segment and its end.
    pub(super) fn link(&mut self, from: Point, segment: Segment) -> String {
        let Segment::Curve([first, second, end]) = segment else {
            return "--".to_owned();
        };
        let fall = first[1] - from[1];
        let is_level_to_level = distance(first, [from[0], from[1] + fall]) < CLOSE
            && distance(second, [end[0], end[1] - fall]) < CLOSE;
        if !is_level_to_level {
            let [leaving, arriving] = [self.step(from, first), self.step(end, second)];
            return format!(".. controls +{leaving} and +{arriving} ..");
        }
        let (way, definition) = if fall > 0.0 {
            ("down", DOWN)
        } else {
            ("up", UP)
        };
        self.styles.require(definition);
        format!("to[{way}={}]", decimal(fall.abs() * self.scale, 1))
    }

    /// The node for a note, which is near the point `on_edge` that its segment reaches at `time`.
    fn note(&mut self, note: &Text, time: f64, on_edge: Point) -> String {
        let mut options = vec!["fill=white".to_owned(), "inner sep=1.5pt".to_owned()];
        options.extend(self.ink(note.colour));
        options.extend(type_size(&note.label));
        let mut used = vec![self.styles.name("edge note", options)];
        used.push(format!("pos={}", decimal(time, 2)));
        if distance(note.centre, on_edge) > 1.0 {
            let shift = [0, 1].map(|axis| note.centre[axis] - on_edge[axis]);
            used.extend(self.shifts(shift, 1.0));
        }
        used.extend(self.fitting(&note.label, note.label.width() + 2.0));
        let words = Setting::Literal.latex(&note.label);
        format!(" node[{}] {{{words}}}", used.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::BLACK;

    #[test]
    fn a_straight_run_is_one_line_and_holds_its_note() {
        let points = [[0.0, 0.0], [0.0, 10.0], [0.0, 40.0], [5.0, 40.0]];
        let mut edge = Edge::through(&points, Pen::new(BLACK, 1.0));
        edge.segments[0] = Segment::Curve([[0.0, 5.0], [0.0, 5.0], [0.0, 10.0]]);
        let pieces = pieces(&edge);
        assert_eq!(pieces.len(), 2);
        assert_eq!(nearest(&pieces, [0.0, 10.0]), Some((0, 0.25)));
    }
}
