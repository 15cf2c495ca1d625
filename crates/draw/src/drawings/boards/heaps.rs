//! Small pictures of heaps, cakes and coordinates.

use upstar_rules::{Grid, Pieces, Rules};

use super::{SMALL, row, written};
use crate::picture::{BLACK, Label, PALE, Pen, Picture};

/// A larger heap, or a cake with a longer side, is shown by its size alone.
const COUNTED: u64 = 10;
const CHIP: [f64; 2] = [9.0, 2.6];
const RIM: Pen = Pen::new(BLACK, 0.4);

/// Text on a grey ground, so that it is not taken for a value.
fn boxed(text: String) -> Picture {
    let label = Label::from(text).scaled(SMALL);
    let mut picture = Picture::default();
    picture.tile([0.0; 2], [label.width() + 5.0, 11.0], 2.0, Some(RIM), PALE);
    picture.role("heap");
    picture.text([0.0; 2], 0.5, label, BLACK);
    picture.role("heap size");
    picture.trimmed()
}

/// A pile of chips with its size above it.
fn heap(size: u64) -> Picture {
    if size == 0 || size > COUNTED {
        return boxed(size.to_string());
    }
    let mut picture = Picture::default();
    for chip in 0..size {
        picture.tile([0.0, -CHIP[1] * chip as f64], CHIP, 1.2, Some(RIM), PALE);
        picture.role("chip");
    }
    let label = Label::from(size.to_string()).scaled(0.6);
    picture.text([0.0, -CHIP[1] * size as f64 - 3.0], 0.5, label, BLACK);
    picture.trimmed()
}

fn cake(&[rows, columns]: &[u64; 2]) -> Picture {
    if rows.min(columns) == 0 || rows.max(columns) > COUNTED {
        return boxed(format!("{rows} by {columns}"));
    }
    let grid = Grid::filled(rows as usize, columns as usize, 0);
    let mut picture = Picture::of_grid(&grid, ".", "Cutcake");
    picture.key.clear();
    picture.scaled(0.3, 1.0).trimmed()
}

/// The parts of a position that is made of numbers, side by side.
pub(super) fn of_numbers(numbers: &[u64], rules: &Rules) -> Picture {
    let pairs = numbers.as_chunks::<2>().0.iter();
    if numbers.is_empty() {
        return written(Label::formula("∅", "\\emptyset").scaled(SMALL));
    }
    if rules.family().general().name() == "GenCutcake" {
        return row(pairs.map(cake), 3.0, 1.0).explained("Each rectangle is a cake.");
    }
    if let ("PokerNim", [heaps @ .., left, right]) = (rules.family().name(), numbers) {
        let held = boxed(format!("L{left} R{right}"));
        let parts = heaps.iter().copied().map(heap).chain([held]);
        return row(parts, 2.0, 1.0).explained("L and R give the chips that Left and Right hold.");
    }
    match rules.pieces() {
        Pieces::Numbers(2) => row(pairs.map(|[a, b]| boxed(format!("{a},{b}"))), 2.0, 1.0)
            .explained("A grey box has the two numbers of one part."),
        _ => row(numbers.iter().copied().map(heap), 2.0, 1.0)
            .explained("A pile or a grey box is a heap, with its size."),
    }
}
