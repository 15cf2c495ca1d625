//! Small pictures of graphs, with dots for vertices. As in *Winning Ways*, the ground is a line,
//! which each edge meets at a point of its own.

use upstar_rules::{LabelledGraph, Network, Orientation, Pieces, Rules};
use upstar_values::Player;

use super::graph_places::{Neighbours, range};
use super::{SMALL, written};
use crate::drawings::network::coloured_pen;
use crate::picture::{
    BLACK, COLOURS, Edge, GREY, Label, Pen, Picture, Point, Segment, Shape, Text, Tile, WHITE,
};

/// A graph with more vertices or edges than this is shown by its size alone.
const MOST_DRAWN: usize = 120;
const DOT_RADIUS: f64 = 1.5;
const LETTERS: f64 = 0.6;

/// An edge, with its colour or whatever else is written on it.
struct Link {
    ends: [usize; 2],
    label: String,
}

#[derive(Default)]
struct Sketch {
    labels: Vec<String>,
    is_on_ground: Vec<bool>,
    links: Vec<Link>,
    is_directed: bool,
    has_ground: bool,
}

/// Whether the graph has a ground, and is small enough to be drawn on it.
pub(super) fn stands_on_ground(network: &Network) -> bool {
    let is_ground = |&end: &u32| network.labels[end as usize] == b'g';
    let ends = network.links.iter().flat_map(|link| link.ends);
    let vertices = network.labels.len() + ends.filter(is_ground).count();
    network.labels.contains(&b'g') && vertices.max(network.links.len()) <= MOST_DRAWN
}

/// The graph of a built-in ruleset's position.
pub(super) fn of_network(network: &Network, rules: &Rules) -> Picture {
    let mut sketch = Sketch {
        is_directed: matches!(rules.pieces(), Pieces::Network(.., true)),
        has_ground: network.labels.contains(&b'g'),
        ..Sketch::default()
    };
    let mut is_shown = vec![!rules.family().is_scoring(); network.labels.len()];
    // A coin without strings has been taken.
    for end in network.links.iter().flat_map(|link| link.ends) {
        is_shown[end as usize] = true;
    }
    let mut vertices = Vec::new();
    for (vertex, &letter) in network.labels.iter().enumerate() {
        vertices.push(match letter {
            _ if letter == b'g' || !is_shown[vertex] => None,
            b'.' => Some(sketch.add_vertex(String::new(), false)),
            _ => {
                Some(sketch.add_vertex(network.letter_text(vertex).replace(['{', '}'], ""), false))
            }
        });
    }
    for link in &network.links {
        let mut place = |end: u32| {
            vertices[end as usize].unwrap_or_else(|| sketch.add_vertex(String::new(), true))
        };
        let from = place(link.ends[0]);
        let is_loop = link.ends[0] == link.ends[1];
        let to = if is_loop { from } else { place(link.ends[1]) };
        sketch.links.push(Link {
            ends: [from, to],
            label: char::from(link.colour).to_string().replace('-', ""),
        });
    }
    sketch.draw()
}

/// The graph of a script's position.
pub(super) fn of_labelled(graph: &LabelledGraph<String>) -> Picture {
    let links = graph.edges().map(|edge| Link {
        ends: [edge.from, edge.to],
        label: edge.label,
    });
    let sketch = Sketch {
        labels: graph.labels().to_vec(),
        is_on_ground: vec![false; graph.vertex_count()],
        links: links.collect(),
        is_directed: graph.orientation() == Orientation::Directed,
        has_ground: false,
    };
    sketch.draw()
}

/// The point at `distance` from `from` on the way to `to`.
fn towards(from: Point, to: Point, distance: f64) -> Point {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(1e-9);
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * distance / length)
}

/// Whether the straight line between two `ends` passes close by `point`.
fn passes([from, to]: [Point; 2], point: Point) -> bool {
    let apart = |a: Point, b: Point| (a[0] - b[0]).hypot(a[1] - b[1]);
    apart(from, point) + apart(point, to) < apart(from, to) + 0.6
}

impl Sketch {
    fn add_vertex(&mut self, label: String, is_on_ground: bool) -> usize {
        self.labels.push(label);
        self.is_on_ground.push(is_on_ground);
        self.labels.len() - 1
    }

    fn label(&self, vertex: usize) -> Label {
        Label::from(&self.labels[vertex]).scaled(LETTERS)
    }

    /// The direction for a loop at `vertex`, which is the furthest from its other links.
    fn way_out(&self, vertex: usize, places: &[Point]) -> Point {
        let [x, y] = places[vertex];
        let crowding = |way: &Point| {
            let mut most: f64 = -0.5;
            for link in self.links.iter().filter(|link| link.ends.contains(&vertex)) {
                for other in link.ends.into_iter().filter(|&end| end != vertex) {
                    let [dx, dy] =
                        towards([0.0; 2], [places[other][0] - x, places[other][1] - y], 1.0);
                    most = most.max(dx * way[0] + dy * way[1]);
                }
            }
            most
        };
        let ways = [[0.0, -1.0], [-1.0, 0.0], [1.0, 0.0], [0.0, 1.0]];
        let best = ways
            .into_iter()
            .min_by(|a, b| crowding(a).total_cmp(&crowding(b)));
        best.unwrap_or(ways[0])
    }

    fn radius(&self, vertex: usize) -> f64 {
        match self.labels[vertex].is_empty() {
            true if self.is_on_ground[vertex] => 0.0,
            true => DOT_RADIUS,
            false => (self.label(vertex).width() / 2.0 + 1.0).max(3.8),
        }
    }

    fn draw(&self) -> Picture {
        let count = self.labels.len();
        if count == 0 && !self.has_ground {
            return written(Label::formula("∅", "\\emptyset").scaled(SMALL));
        }
        if count.max(self.links.len()) > MOST_DRAWN {
            let size = format!("a graph of {} edges", self.links.len());
            return written(Label::from(size).scaled(SMALL));
        }
        let widest = (0..count).map(|it| self.radius(it)).fold(0.0, f64::max);
        let has_notes = self.links.iter().any(|link| link.note().is_some());
        let room = if self.is_directed || has_notes {
            16.0
        } else {
            7.0
        };
        let unit = (2.0 * widest + room).max(13.0);
        let neighbours = Neighbours::new(count, self.links.iter().map(|link| link.ends));
        let places = neighbours.places(&self.is_on_ground);
        let places: Vec<Point> = places.iter().map(|it| it.map(|x| x * unit)).collect();

        let mut picture = Picture::default();
        if self.has_ground {
            let [left, right] = if count == 0 {
                [0.0; 2]
            } else {
                range(&places, 0)
            };
            picture.line(
                &[[left - 7.0, 0.0], [right + 7.0, 0.0]],
                Pen::new(GREY, 1.0),
            );
            picture.role("ground");
        }
        for place in 0..self.links.len() {
            picture.add(Shape::Edge(self.edge(place, &places)));
            picture.role(self.links[place].role());
        }
        for (vertex, &centre) in places.iter().enumerate() {
            if self.is_on_ground[vertex] {
                continue;
            }
            let radius = self.radius(vertex);
            picture.add(Shape::Tile(match self.labels[vertex].is_empty() {
                true => Tile::disc(centre, radius, None, BLACK),
                false => Tile {
                    label: Some(self.label(vertex)),
                    ..Tile::disc(centre, radius, Some(Pen::new(BLACK, 0.4)), WHITE)
                },
            }));
            picture.role("vertex");
        }
        let has_colours = self
            .links
            .iter()
            .any(|link| coloured_pen(&link.label).is_some());
        let key = [
            (self.has_ground, "A grey line is the ground."),
            (
                widest > DOT_RADIUS,
                "A ringed vertex has the label with which it is typed.",
            ),
            (
                has_colours,
                "In a graph, Left's edges are blue, Right's are red, and either's green.",
            ),
        ];
        picture.keyed(key).trimmed()
    }

    /// The link at `place` as it is drawn. It bends to keep clear of other vertices, of the ground,
    /// and of other links with the same ends.
    fn edge(&self, place: usize, places: &[Point]) -> Edge {
        let link = &self.links[place];
        let [tail, head] = link.ends;
        let ends = link.ends.map(|end| places[end]);
        let [from, to] = ends;
        let is_parallel = |other: &&Link| other.ends == [tail, head] || other.ends == [head, tail];
        let earlier = self.links[..place].iter().filter(is_parallel).count() as f64;
        let parallel = self.links.iter().filter(is_parallel).count() as f64;
        let controls = if tail == head {
            let reach = 2.0 * self.radius(tail) + 9.0 + 5.0 * earlier;
            let [dx, dy] = self.way_out(tail, places).map(|part| part * reach);
            [-0.7, 0.7].map(|side| [from[0] + dx - side * dy, from[1] + dy + side * dx])
        } else {
            let mut others = (0..places.len()).filter(|other| !link.ends.contains(other));
            let is_blocked = others.any(|other| passes(ends, places[other]))
                || link.ends.iter().all(|&end| self.is_on_ground[end]);
            let bend = match is_blocked {
                true => 7.0 + 5.0 * earlier,
                false => 7.0 * (earlier - (parallel - 1.0) / 2.0),
            };
            // Both directions bend to the same side, which is upwards for a level line.
            let [left, right] = if from < to { [from, to] } else { [to, from] };
            let [dx, dy] = towards([0.0; 2], [right[0] - left[0], right[1] - left[1]], bend);
            [0.25, 0.75].map(|part| {
                let along = |axis: usize| from[axis] + part * (to[axis] - from[axis]);
                [along(0) + dy, along(1) - dx]
            })
        };
        let end = towards(to, controls[1], self.radius(head));
        let middle = [0, 1].map(|axis| {
            (from[axis] + to[axis] + 3.0 * (controls[0][axis] + controls[1][axis])) / 8.0
        });
        let pen = match coloured_pen(&link.label) {
            Some(pen) => Pen {
                width: 0.7 * pen.width,
                ..pen
            },
            None => Pen::new(BLACK, 0.6),
        };
        Edge {
            segments: vec![Segment::Curve([controls[0], controls[1], end])],
            has_arrow: self.is_directed,
            note: link.note().map(|note| Text::new(middle, note, BLACK)),
            ..Edge::through(&[towards(from, controls[0], self.radius(tail))], pen)
        }
    }
}

impl Link {
    fn role(&self) -> &'static str {
        match coloured_pen(&self.label).map(|pen| pen.colour) {
            Some(colour) if colour == COLOURS[Player::Left] => "left link",
            Some(colour) if colour == COLOURS[Player::Right] => "right link",
            Some(_) => "green link",
            None => "plain link",
        }
    }

    /// Its label, unless that is shown by its colour.
    fn note(&self) -> Option<Label> {
        let is_written = !self.label.is_empty() && coloured_pen(&self.label).is_none();
        is_written.then(|| Label::from(&self.label).scaled(LETTERS))
    }
}
