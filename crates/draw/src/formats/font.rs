//! The font that PNG and PDF have built in, which is DejaVu Sans Mono.

use ttf_parser::Face;

use crate::picture::{FONT_SIZE, Label};

/// How far below the middle of a line of text its letters stand.
pub(super) const BASELINE: f64 = 0.35 * FONT_SIZE;

pub(super) const LACKING: &str = "a label has a character that the built-in font lacks, which is \
    drawn as an empty box; SVG can show it";

pub(super) fn file() -> &'static [u8] {
    dejavu::sans_mono::regular()
}

pub(super) fn face() -> Face<'static> {
    Face::parse(file(), 0).expect("the built-in font is sound")
}

/// Whether any of `labels` has a character that the font cannot draw.
pub(super) fn lacks_any<'a>(labels: impl Iterator<Item = &'a Label>) -> bool {
    let face = face();
    let mut symbols = labels.flat_map(|label| label.text.chars());
    symbols.any(|symbol| face.glyph_index(symbol).is_none())
}
