//! The same picture made smaller, or paler.

use super::{Colour, Label, Pen, Picture, Point, Segment, Shape};

/// A pale mark keeps this much of its colour.
pub(crate) const PERCENT_WHEN_PALE: f64 = 45.0;

/// The colour mixed with white.
pub(crate) fn pale(colour: Colour) -> Colour {
    colour.map(|part| (255.0 - PERCENT_WHEN_PALE / 100.0 * (255.0 - f64::from(part))) as u8)
}

impl Picture {
    /// The marks with each length multiplied by `factor`, and the size of each letter by
    /// `for_letters`. Lines get thinner more slowly, so that they still print.
    pub(crate) fn scaled(mut self, factor: f64, for_letters: f64) -> Picture {
        let point = |point: &mut Point| *point = point.map(|length| length * factor);
        let thinner = |pen: Pen| Pen {
            width: (20.0 * pen.width * factor.sqrt()).round() / 20.0,
            ..pen
        };
        let label = |label: &mut Label| label.scale *= for_letters;
        for mark in &mut self.marks {
            match &mut mark.shape {
                Shape::Path(path) => {
                    for bend in path.points_mut() {
                        point(bend);
                    }
                    path.pen = path.pen.map(thinner);
                }
                Shape::Text(text) => {
                    point(&mut text.centre);
                    label(&mut text.label);
                }
                Shape::Tile(tile) => {
                    point(&mut tile.centre);
                    point(&mut tile.size);
                    tile.radius *= factor;
                    tile.pen = tile.pen.map(thinner);
                    if let Some(own) = &mut tile.label {
                        label(own);
                    }
                }
                Shape::Edge(edge) => {
                    point(&mut edge.start);
                    for bend in edge.segments.iter_mut().flat_map(Segment::points_mut) {
                        point(bend);
                    }
                    edge.pen = thinner(edge.pen);
                    if let Some(note) = &mut edge.note {
                        point(&mut note.centre);
                        label(&mut note.label);
                    }
                }
            }
        }
        self
    }

    /// The picture with all its colours mixed with white.
    pub(crate) fn paled(mut self) -> Picture {
        let fade = |pen: Pen| Pen {
            colour: pale(pen.colour),
            ..pen
        };
        for mark in &mut self.marks {
            match &mut mark.shape {
                Shape::Path(path) => {
                    path.pen = path.pen.map(fade);
                    path.fill = path.fill.map(pale);
                }
                Shape::Text(text) => text.colour = pale(text.colour),
                Shape::Tile(tile) => {
                    tile.pen = tile.pen.map(fade);
                    tile.fill = tile.fill.map(pale);
                    tile.ink = pale(tile.ink);
                }
                Shape::Edge(edge) => {
                    edge.pen = fade(edge.pen);
                    if let Some(note) = &mut edge.note {
                        note.colour = pale(note.colour);
                    }
                }
            }
            mark.role = mark.role.take().map(|role| format!("pale {role}").into());
        }
        self
    }

    /// The marks moved so that they just fit their size, with no margin, to go in another picture.
    pub(crate) fn trimmed(mut self) -> Picture {
        let [least, most] = self.corners();
        self.shift(least.map(|edge| -edge));
        self.size = [0, 1].map(|axis| most[axis] - least[axis]);
        self
    }
}
