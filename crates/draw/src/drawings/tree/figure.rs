//! The nodes of a tree in their places, joined by its moves.

use std::hash::Hash;

use upstar_study::{Continuation, GameTree, TreeEdge};
use upstar_values::{Player, budget};

use super::nodes::{DrawnNode, Legend, Portraits, continuation_mark};
use super::placing::{Placement, SPACING};
use crate::drawings::boards::{SMALL, written};
use crate::picture::{
    Arc, BLACK, Diagram, Edge, GREY, Label, Name, Node, Pen, Picture, Point, Segment, Shape, Text,
    Tile, pale,
};

/// The room between a node and its moves, unless it is a dot.
const CLEARANCE: f64 = 3.0;
const WIDEST_FOR_ARROWS: f64 = 52.0;
/// An arrow turns downwards about this far above its tip.
const TURN: f64 = 17.0;
const NOTE_SCALE: f64 = 0.6;

/// A tree that is ready to be drawn. After the nodes of its positions come those that count the
/// moves for which there was no room.
pub(super) struct Figure {
    nodes: Vec<DrawnNode>,
    continuations: Vec<Continuation>,
    edges: Vec<Vec<TreeEdge>>,
    /// The size of each node with the room around it.
    frames: Vec<Point>,
    placement: Placement,
    /// How many of the nodes are positions, and how many of those show their frames.
    positions: usize,
    framed: usize,
    pub legend: Legend,
    /// What the title calls the root.
    pub name: Option<String>,
}

fn pen(edge: &TreeEdge) -> Pen {
    let mut pen = match edge.mover {
        Some(player) => Pen::of(player, 0.8),
        None => Pen::new(BLACK, 0.6),
    };
    if edge.is_dominated {
        pen.colour = pale(pen.colour);
    }
    pen
}

/// What a move of a scoring game earns.
fn note(edge: &TreeEdge) -> Option<Label> {
    let text = match (edge.points, edge.moves_again) {
        (0, false) => return None,
        (0, true) => "again".to_owned(),
        (points, false) => format!("{points:+}"),
        (points, true) => format!("{points:+} again"),
    };
    Some(Label::from(text).scaled(NOTE_SCALE))
}

/// The point that a segment from `start` reaches at `time`, by de Casteljau's rule.
fn along(start: Point, segment: Segment, time: f64) -> Point {
    let mut points = [&[start], segment.points()].concat();
    while points.len() > 1 {
        let between =
            |ends: &[Point]| [0, 1].map(|it| (1.0 - time) * ends[0][it] + time * ends[1][it]);
        points = points.windows(2).map(between).collect();
    }
    points[0]
}

impl Figure {
    pub fn new<P: Clone + Eq + Hash>(tree: &GameTree<P>, portraits: &Portraits<P>) -> Figure {
        let mut legend = Legend::default();
        let mut nodes = Vec::new();
        let mut continuations = Vec::new();
        let mut edges = Vec::new();
        let positions = || tree.nodes.iter().map(|node| &node.position);
        let room = positions()
            .map(|it| portraits.overhang(it))
            .fold(0.0, f64::max);
        for node in &tree.nodes {
            budget::tick_by(16);
            nodes.push(portraits.node(&node.position, room, &mut legend));
            continuations.push(node.continuation);
            edges.push(node.edges.clone());
        }
        for &(mover, count) in &tree.left_out {
            let edge = TreeEdge {
                to: nodes.len(),
                mover,
                is_dominated: false,
                points: 0,
                moves_again: false,
            };
            // The counts stand outermost.
            match mover {
                Some(Player::Left) => edges[0].insert(0, edge),
                _ => edges[0].push(edge),
            }
            let text = format!("{count} more");
            let picture = written(Label::from(&text).scaled(SMALL));
            nodes.push(DrawnNode { picture, text });
            continuations.push(Continuation::Drawn);
            edges.push(Vec::new());
        }

        let frame = |node: &DrawnNode| match node.text.is_empty() {
            true => node.picture.size,
            false => node.picture.size.map(|side| side + 2.0 * CLEARANCE),
        };
        let mut frames: Vec<Point> = nodes.iter().map(frame).collect();
        let has_boards = positions().any(|it| portraits.shows_board(it));
        // A board is wide enough for the arrowheads that meet it.
        let mut arrivals = vec![0.0; nodes.len()];
        for edge in edges.iter().flatten() {
            arrivals[edge.to] += 1.0;
        }
        for (frame, count) in frames.iter_mut().zip(arrivals) {
            if has_boards && count > 2.0 {
                frame[0] = frame[0].max((SPACING * count).min(WIDEST_FOR_ARROWS));
            }
        }
        // A count of moves is as tall as the boards beside it, so that its line is straight.
        let heights = tree.nodes[0].edges.iter().map(|edge| frames[edge.to][1]);
        let tallest = heights.fold(0.0, f64::max);
        for frame in &mut frames[tree.nodes.len()..] {
            frame[1] = frame[1].max(tallest);
        }
        // A node also keeps room for the mark under it, and for the note on a move to it.
        let mut sizes = frames.clone();
        for (size, &continuation) in sizes.iter_mut().zip(&continuations) {
            size[0] = size[0].max(continuation_mark(continuation).trimmed().size[0]);
        }
        for edge in edges.iter().flatten() {
            let width = note(edge).map_or(0.0, |note| note.width());
            sizes[edge.to][0] = sizes[edge.to][0].max(width);
        }
        let mut placement = Placement::new(&sizes, &edges);
        // Frames keep apart boards that have gaps, and let a move end short of a taller board.
        let is_framed = positions().any(|it| portraits.has_gaps(it)) || placement.is_obstructed();
        if is_framed {
            placement.level_tops();
            for (node, frame) in frames.iter_mut().enumerate() {
                frame[1] = placement.height(node);
            }
        }
        Figure {
            placement,
            framed: if is_framed && has_boards {
                tree.nodes.len()
            } else {
                0
            },
            positions: tree.nodes.len(),
            nodes,
            continuations,
            edges,
            frames,
            legend,
            name: portraits.name(&tree.nodes[0].position),
        }
    }

    pub fn size(&self) -> Point {
        self.placement.size()
    }

    /// Whether only dominated moves lead to each node.
    fn are_pale(&self) -> Vec<bool> {
        let mut are_pale = vec![true; self.nodes.len()];
        are_pale[0] = false;
        for edge in self.edges.iter().flatten() {
            are_pale[edge.to] &= edge.is_dominated;
        }
        are_pale
    }

    /// Its marks, and its graph for DOT.
    pub fn draw(&self) -> Picture {
        let mut picture = Picture::default();
        let mut diagram = Diagram {
            has_arrows: true,
            ..Diagram::default()
        };
        let mut names = Vec::new();
        for (node, is_pale) in self.are_pale().into_iter().enumerate() {
            budget::tick_by(16);
            names.push(self.draw_node(&mut picture, node, is_pale));
            diagram.nodes.push(Node {
                is_cut: self.continuations[node] != Continuation::Drawn,
                ..Node::new(self.nodes[node].text.as_str().into())
            });
        }
        for (from, edges) in self.edges.iter().enumerate() {
            for (place, edge) in edges.iter().enumerate() {
                budget::tick_by(16);
                self.draw_edge(&mut picture, [names[from], names[edge.to]], from, place);
                diagram.arcs.push(Arc {
                    note: note(edge),
                    ..Arc::new([from, edge.to], pen(edge))
                });
            }
        }
        picture.diagrams.push(diagram);
        picture
    }

    fn draw_node(&self, picture: &mut Picture, node: usize, is_pale: bool) -> Name {
        let [x, foot] = self.placement.foot(node);
        let frame = self.frames[node];
        let mut marks = self.nodes[node].picture.clone();
        let [width, height] = marks.size;
        marks.include(
            continuation_mark(self.continuations[node]),
            [width / 2.0, height],
        );
        if is_pale {
            marks = marks.paled();
        }
        let middle = foot - frame[1] / 2.0;
        // Values are level at the foot of a row, and a count of moves stands at the top.
        let clearance = CLEARANCE.min((frame[1] - height) / 2.0);
        let above = match node < self.positions {
            true => frame[1] - height - clearance,
            false => clearance,
        };
        let corner = [x - width / 2.0, foot - frame[1] + above];
        let mut tile = Tile::new([x, middle], frame);
        if node >= self.framed {
            return picture.node_around(tile, marks, corner);
        }
        tile.radius = CLEARANCE;
        tile.pen = Some(Pen::new(if is_pale { pale(GREY) } else { GREY }, 0.4));
        let first = picture.marks.len();
        let name = picture.node_around(tile, marks, corner);
        picture.marks[first].role = Some(
            if is_pale {
                "pale position box"
            } else {
                "position box"
            }
            .into(),
        );
        name
    }

    fn draw_edge(&self, picture: &mut Picture, ends: [Name; 2], from: usize, place: usize) {
        let edge = &self.edges[from][place];
        let points = self.placement.line(from, place);
        let pen = pen(edge);
        let mut line = Edge {
            ends: Some(ends),
            ..Edge::through(&points, pen)
        };
        // Arrowheads that all point down stay apart.
        if let (true, &[.., last, tip]) = (self.placement.is_shared(), &points[..]) {
            let turn = [tip[0], tip[1] - TURN];
            let halfway = [0, 1].map(|axis| last[axis].midpoint(turn[axis]));
            line.segments.pop();
            line.segments.push(Segment::Curve([halfway, turn, tip]));
            line.has_arrow = true;
        }
        line.note = note(edge).map(|note| {
            let centre = along(line.start, line.segments[0], 0.6);
            Text::new(centre, note, pen.colour)
        });
        picture.add(Shape::Edge(line));
        picture.role(match (edge.mover, edge.is_dominated) {
            (Some(Player::Left), false) => "left move",
            (Some(Player::Right), false) => "right move",
            (None, false) => "move",
            (Some(Player::Left), true) => "dominated left move",
            (Some(Player::Right), true) => "dominated right move",
            (None, true) => "dominated move",
        });
    }
}
