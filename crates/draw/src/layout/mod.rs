//! Drawing any graph in layers (Sugiyama, Tagawa and Toda, *Methods for visual understanding of
//! hierarchical system structures*, 1981).
//!
//! The stages are `depths`, `narrowing`, `ordering` and `placing`, and then `routes` draws the
//! edges. An edge has a slot of its own in each layer that it crosses, and bends only between
//! layers. So no edge passes through a vertex or a label.

mod depths;
mod layers;
mod narrowing;
mod ordering;
mod placing;
mod routes;

use layers::{Layers, Side};
use upstar_values::budget;

use crate::picture::{Arc, BLACK, Diagram, GREY, Label, Name, Pen, Picture, Point, Shape, Tile};

const NODE_HEIGHT: f64 = 16.0;
/// How far each loop stands out from its vertex, or from the loop within it.
const LOOP_REACH: f64 = 14.0;
/// In a graph that is too wide, the boxes of a layer get each of these parts of the width in turn.
const PARTS_FOR_BOXES: [f64; 2] = [0.7, 0.5];

/// Where the parts of a diagram go. The first slots are the vertices.
struct Placement {
    /// The centre of each slot.
    places: Vec<Point>,
    /// The width of the box of each vertex.
    widths: Vec<f64>,
    /// The slots of each edge, from its upper end to its lower. A loop has only one.
    routes: Vec<Vec<usize>>,
    /// This is 1 if the layers go down the page, and -1 if they go up.
    down: f64,
}

impl Diagram {
    pub fn draw(self, title: impl Into<Label>) -> Picture {
        self.draw_in_layers(f64::INFINITY, title)
    }

    /// Draws it taller, if that keeps it within `width`. If nothing does, it is drawn as it comes.
    pub fn draw_within(self, width: f64, title: &str) -> Picture {
        let plain = self.clone().draw(title);
        if plain.size[0] <= width {
            return plain;
        }
        let narrower = PARTS_FOR_BOXES.into_iter();
        narrower
            .map(|part| self.clone().draw_in_layers(part * width, title))
            .find(|picture| picture.size[0] <= width)
            .unwrap_or(plain)
    }

    /// How many layers its edges cross, all together. The time that its layout takes, and the size
    /// of its file, grow as this does.
    pub fn layers_crossed(&self) -> usize {
        let levels = self.levels(&depths::depths(self));
        let span = |arc: &Arc| levels[arc.ends[0]].abs_diff(levels[arc.ends[1]]);
        self.arcs
            .iter()
            .map(|arc| span(arc).saturating_sub(1))
            .sum()
    }

    /// Draws it with boxes that are no wider than `room` together, in each layer.
    fn draw_in_layers(self, room: f64, title: impl Into<Label>) -> Picture {
        let placement = self.placement(room);
        let mut picture = Picture::default();
        let names: Vec<Name> = self.nodes.iter().map(|_| picture.new_name()).collect();
        placement.draw_arcs(&self, &names, &mut picture);
        for (vertex, node) in self.nodes.iter().enumerate() {
            let pen = Pen {
                colour: if node.is_cut { GREY } else { BLACK },
                width: 0.7,
                is_dashed: node.is_cut,
            };
            let centre = placement.places[vertex];
            let size = [placement.widths[vertex], NODE_HEIGHT];
            picture.add(Shape::Tile(Tile {
                radius: 4.0,
                pen: Some(pen),
                fill: Some(node.fill),
                label: Some(node.label.clone()),
                name: Some(names[vertex]),
                ..Tile::new(centre, size)
            }));
        }
        picture.diagrams.push(self);
        picture.finished(title)
    }

    fn placement(&self, room: f64) -> Placement {
        let depths = depths::depths(self);
        let widths = self.box_widths(&depths);
        let levels = self.levels(&narrowing::narrowed(self, &depths, &widths, room));
        let mut loops = vec![0u32; levels.len()];
        for arc in &self.arcs {
            let [tail, head] = arc.ends;
            if tail == head {
                loops[tail] += 1;
            }
        }
        let mut layers = Layers::default();
        for (vertex, &level) in levels.iter().enumerate() {
            let room_for_loops = 2.0 * LOOP_REACH * f64::from(loops[vertex].div_ceil(2));
            layers.add_slot(level, widths[vertex] + room_for_loops);
        }
        let routes: Vec<Vec<usize>> = self
            .arcs
            .iter()
            .map(|arc| add_route(&mut layers, arc))
            .collect();

        layers.untangle();
        let mut centres = layers.centres();
        let between_ends: Vec<&[usize]> = routes
            .iter()
            .filter_map(|slots| slots.get(1..slots.len() - 1))
            .collect();
        layers.straighten(&mut centres, &between_ends);

        let down = if self.grows_up { -1.0 } else { 1.0 };
        let heights = heights(&layers, &centres, levels.len(), down);
        let places = centres
            .iter()
            .zip(&layers.levels)
            .map(|(&x, &level)| [x, heights[level]])
            .collect();
        Placement {
            places,
            widths,
            routes,
            down,
        }
    }

    /// The layer of each vertex. Notes stand in a layer of their own, under the upper ends of their
    /// edges.
    fn levels(&self, depths: &[usize]) -> Vec<usize> {
        let mut has_notes = vec![false; depths.len()];
        for arc in self.arcs.iter().filter(|arc| arc.note.is_some()) {
            let [upper, _] = upper_and_lower(arc, depths);
            has_notes[depths[upper]] = true;
        }
        let mut levels = vec![0];
        for (depth, has_notes) in has_notes.into_iter().enumerate() {
            levels.push(levels[depth] + 1 + usize::from(has_notes));
        }
        depths.iter().map(|&depth| levels[depth]).collect()
    }

    /// The width of each box, which has room for its label and for the edges on either side.
    fn box_widths(&self, levels: &[usize]) -> Vec<f64> {
        let mut degrees = vec![[0u32; 2]; levels.len()];
        for arc in &self.arcs {
            let [upper, lower] = upper_and_lower(arc, levels);
            degrees[upper][Side::Below] += 1;
            degrees[lower][Side::Above] += 1;
        }
        let mut widths = Vec::new();
        for (node, [above, below]) in self.nodes.iter().zip(degrees) {
            let for_label = node.label.width() + 10.0;
            let for_edges = 8.0 + 4.0 * f64::from(above.max(below).min(16));
            widths.push(for_label.max(NODE_HEIGHT).max(for_edges));
        }
        widths
    }
}

fn upper_and_lower(arc: &Arc, levels: &[usize]) -> [usize; 2] {
    let [tail, head] = arc.ends;
    if levels[tail] <= levels[head] {
        [tail, head]
    } else {
        [head, tail]
    }
}

/// Gives an edge a slot in each layer between its ends, of which the first holds its note.
fn add_route(layers: &mut Layers, arc: &Arc) -> Vec<usize> {
    let [upper, lower] = upper_and_lower(arc, &layers.levels);
    let mut slots = vec![upper];
    for level in layers.levels[upper] + 1..layers.levels[lower] {
        budget::tick();
        let width = match &arc.note {
            Some(note) if slots.len() == 1 => note.width() + 4.0,
            _ => 0.0,
        };
        slots.push(layers.add_slot(level, width));
    }
    if upper != lower {
        slots.push(lower);
    }
    for pair in slots.windows(2) {
        layers.join(pair[0], pair[1]);
    }
    slots
}

/// The height of each layer. Where edges run far sideways the layers move apart, so that they do
/// not run flat. The first `vertex_count` slots are the vertices.
fn heights(layers: &Layers, centres: &[f64], vertex_count: usize, down: f64) -> Vec<f64> {
    let has_vertex = |row: &Vec<usize>| row.iter().any(|&slot| slot < vertex_count);
    let mut heights = Vec::new();
    let mut height = 0.0;
    for (level, row) in layers.rows.iter().enumerate() {
        heights.push(height);
        let least_gap = match layers.rows.get(level + 1) {
            Some(next) if has_vertex(row) && has_vertex(next) => 22.0,
            Some(next) if has_vertex(next) => 12.0,
            _ => 6.0,
        };
        let mut sideways = 0.0f64;
        for &slot in row {
            for &lower in &layers.links[slot][Side::Below] {
                sideways = sideways.max((centres[slot] - centres[lower]).abs());
            }
        }
        height += down * (NODE_HEIGHT + (sideways / 4.0).clamp(least_gap, 90.0));
    }
    heights
}
