//! What a picture is made of: paths and lines of text, with their pens and colours.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use upstar_values::Player;

/// How far right and how far down, in points.
pub(crate) type Point = [f64; 2];
/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

pub(crate) const BLACK: Colour = [0x20; 3];
pub(crate) const WHITE: Colour = [0xff; 3];
pub(crate) const GREY: Colour = [0x8c; 3];
pub(crate) const PALE: Colour = [0xdc; 3];
/// The box of a part of an alignment that is folded, and of one that repeats for ever.
pub(crate) const FOLDED: Colour = [0xdd, 0xe8, 0xf8];
pub(crate) const REPEATING: Colour = [0xfd, 0xf0, 0xb8];
pub(crate) const GREEN: Colour = [0x1b, 0x8a, 0x5a];
/// This is Red's colour in Xiangqi.
pub(crate) const RED: Colour = [0xc0, 0x27, 0x1d];

/// Left's blue is much darker than Right's red, and Right's lines are dashed.
pub(crate) const COLOURS: [Colour; 2] = [[0x12, 0x3f, 0x9e], [0xe5, 0x48, 0x3a]];

pub(crate) const FONT_SIZE: f64 = 10.0;

/// Text is monospaced, so its width is known without a font.
pub(crate) const LETTER_WIDTH: f64 = 0.602 * FONT_SIZE;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub is_dashed: bool,
}

impl Pen {
    pub const fn new(colour: Colour, width: f64) -> Pen {
        Pen {
            colour,
            width,
            is_dashed: false,
        }
    }

    /// The pen for one player's moves.
    pub fn of(player: Player, width: f64) -> Pen {
        Pen {
            colour: COLOURS[player],
            width,
            is_dashed: player == Player::Right,
        }
    }

    /// The lengths of a dash and of the gap after it, if the line is dashed.
    pub fn dashes(self) -> Option<[f64; 2]> {
        self.is_dashed
            .then_some([3.0 + self.width, 1.5 + self.width / 2.0])
    }
}

/// A piece of a path, which starts where the one before it ends.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Segment {
    Line(Point),
    /// A cubic Bézier curve, by its two control points and its end.
    Curve([Point; 3]),
}

impl Segment {
    pub fn points(&self) -> &[Point] {
        match self {
            Segment::Line(end) => std::slice::from_ref(end),
            Segment::Curve(points) => points,
        }
    }

    pub fn end(&self) -> Point {
        let (Segment::Line(end) | Segment::Curve([_, _, end])) = *self;
        end
    }

    pub(super) fn points_mut(&mut self) -> &mut [Point] {
        match self {
            Segment::Line(end) => std::slice::from_mut(end),
            Segment::Curve(points) => points,
        }
    }
}

/// Text, and how LaTeX should set it if it is mathematics.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Label {
    pub text: String,
    pub latex: Option<String>,
    /// The size of its letters, as a part of the usual size.
    pub scale: f64,
}

impl Default for Label {
    fn default() -> Label {
        Label::from("")
    }
}

/// Characters that XML does not allow become spaces.
impl<T: Into<String>> From<T> for Label {
    fn from(text: T) -> Label {
        let is_unprintable =
            |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
        // A letter and its accent become one character, which has one place in the line.
        let text: String = text.into().nfc().collect();
        Label {
            text: text.replace(is_unprintable, " "),
            latex: None,
            scale: 1.0,
        }
    }
}

impl Label {
    /// Mathematics, as plain text and as LaTeX.
    pub fn formula(text: impl Into<String>, latex: impl Into<String>) -> Label {
        Label {
            text: text.into(),
            latex: Some(latex.into()),
            scale: 1.0,
        }
    }

    /// The label with letters of this part of the usual size.
    pub fn scaled(self, scale: f64) -> Label {
        Label { scale, ..self }
    }

    pub fn width(&self) -> f64 {
        self.text.chars().count() as f64 * LETTER_WIDTH * self.scale
    }

    pub fn height(&self) -> f64 {
        FONT_SIZE * self.scale
    }
}

/// A path, which is closed if it has a fill.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Path {
    pub start: Point,
    pub segments: Vec<Segment>,
    pub pen: Option<Pen>,
    pub fill: Option<Colour>,
}

impl Path {
    /// Its start, and then the points of each segment.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let rest = self.segments.iter().flat_map(Segment::points);
        std::iter::once(&self.start).chain(rest).copied()
    }

    pub(super) fn points_mut(&mut self) -> impl Iterator<Item = &mut Point> {
        let rest = self.segments.iter_mut().flat_map(Segment::points_mut);
        std::iter::once(&mut self.start).chain(rest)
    }
}

/// One line of text.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Text {
    pub centre: Point,
    pub label: Label,
    pub colour: Colour,
    /// Whether it reads from bottom to top.
    pub is_upright: bool,
    /// The part of its width, from 0 to 1, that stays put if it is set in another font.
    pub along: f64,
}

impl Text {
    /// A level line of text around a centre.
    pub fn new(centre: Point, label: Label, colour: Colour) -> Text {
        Text {
            centre,
            label,
            colour,
            is_upright: false,
            along: 0.5,
        }
    }
}
