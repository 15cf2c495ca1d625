//! The axes of a plot, whose origin is at the bottom left, so that heights are negative.

use crate::picture::{BLACK, FONT_SIZE, Label, PALE, Pen, Picture};

pub(crate) const WIDTH: f64 = 240.0;
pub(crate) const HEIGHT: f64 = 170.0;
pub(crate) const AXIS: Pen = Pen::new(BLACK, 0.7);
const GUIDE: Pen = Pen::new(PALE, 0.5);

#[derive(Clone, Copy)]
pub(crate) enum Axis {
    Horizontal,
    Vertical,
}

/// A labelled place along an axis.
pub(crate) struct Tick {
    pub at: f64,
    pub label: Label,
}

impl Tick {
    /// How far its label reaches along the axis on either side.
    fn reach(&self, axis: Axis) -> f64 {
        match axis {
            Axis::Horizontal => (self.label.width() + 6.0) / 2.0,
            Axis::Vertical => (FONT_SIZE + 2.0) / 2.0,
        }
    }
}

impl Picture {
    /// Draws the label and the guide line of each of `ticks` that has room, the earlier ones first.
    pub(crate) fn ticks(&mut self, axis: Axis, ticks: impl IntoIterator<Item = Tick>) {
        let mut kept: Vec<Tick> = Vec::new();
        for tick in ticks {
            let is_clear =
                |other: &Tick| (tick.at - other.at).abs() >= tick.reach(axis) + other.reach(axis);
            if kept.iter().all(is_clear) {
                kept.push(tick);
            }
        }
        for Tick { at, label } in kept {
            match axis {
                Axis::Horizontal => {
                    self.line(&[[at, 3.0], [at, -HEIGHT]], GUIDE);
                    self.role("guide");
                    self.text([at, 11.0], 0.5, label, BLACK);
                    self.role("x tick");
                }
                Axis::Vertical => {
                    self.line(&[[-3.0, at], [WIDTH, at]], GUIDE);
                    self.role("guide");
                    self.text([-6.0, at], 1.0, label, BLACK);
                    self.role("y tick");
                }
            }
        }
    }

    pub(crate) fn axes(&mut self) {
        self.line(&[[0.0, -HEIGHT], [0.0, 0.0], [WIDTH, 0.0]], AXIS);
        self.role("axes");
    }
}
