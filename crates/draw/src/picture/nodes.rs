//! Named nodes, the pictures that stand in them, and the edges between them.
//!
//! TikZ keeps these ties, so that an author who moves a node moves its picture and its edges too.

use super::{Edge, Name, Pen, Picture, Point, Shape, Tile};

impl Picture {
    /// Draws `tile` as a node, and gives its name.
    pub(crate) fn node(&mut self, tile: Tile) -> Name {
        let name = self.new_name();
        self.add(Shape::Tile(Tile {
            name: Some(name),
            ..tile
        }));
        name
    }

    /// A name for a node that is still to be drawn, so that its edges can be drawn under it.
    pub(crate) fn new_name(&mut self) -> Name {
        self.name_count += 1;
        Name(self.name_count - 1)
    }

    /// Adds all that `part` has, moved by `by`. Its nodes get new names.
    pub(crate) fn include(&mut self, mut part: Picture, by: Point) {
        part.shift(by);
        let taken = self.name_count;
        let rename = |name: Name| Name(name.0 + taken);
        for mut mark in part.marks {
            mark.within = mark.within.map(rename);
            match &mut mark.shape {
                Shape::Tile(tile) => tile.name = tile.name.map(rename),
                Shape::Edge(edge) => edge.ends = edge.ends.map(|ends| ends.map(rename)),
                Shape::Path(_) | Shape::Text(_) => {}
            }
            self.marks.push(mark);
        }
        self.name_count += part.name_count;
        self.diagrams.extend(part.diagrams);
        for sentence in part.key {
            if !self.key.contains(&sentence) {
                self.key.push(sentence);
            }
        }
    }

    /// Draws the node `frame` with `part` in it, moved by `by`, and gives the name of the node.
    /// A frame from [`Tile::new`] is not seen.
    pub(crate) fn node_around(&mut self, frame: Tile, part: Picture, by: Point) -> Name {
        let name = self.node(frame);
        let first = self.marks.len();
        self.include(part, by);
        for mark in &mut self.marks[first..] {
            mark.within.get_or_insert(name);
        }
        name
    }

    /// Draws a straight arrow that is joined to nothing.
    pub(crate) fn arrow(&mut self, from: Point, tip: Point, pen: Pen) {
        self.add(Shape::Edge(Edge {
            has_arrow: true,
            ..Edge::through(&[from, tip], pen)
        }));
    }
}
