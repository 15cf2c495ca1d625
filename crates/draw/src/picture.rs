//! A picture as a list of marks, in points from the top left, which each format writes in its own way.

use std::path::Path;

use upstar_values::Player;

use crate::diagram::Diagram;

pub(crate) type Point = [f64; 2];
pub(crate) type Colour = [u8; 3];

pub(crate) const BLACK: Colour = [0x20; 3];
pub(crate) const WHITE: Colour = [0xff; 3];
pub(crate) const GREY: Colour = [0x8c; 3];
pub(crate) const PALE: Colour = [0xdc; 3];
pub(crate) const GREEN: Colour = [0x1b, 0x8a, 0x5a];
/// Left's blue is much darker than Right's red, and Right's lines are dashed.
pub(crate) const COLOURS: [Colour; 2] = [[0x12, 0x3f, 0x9e], [0xe5, 0x48, 0x3a]];
pub(crate) const FONT_SIZE: f64 = 10.0;
/// Text is monospaced, so its width is known without a font.
pub(crate) const LETTER_WIDTH: f64 = 0.602 * FONT_SIZE;
const MARGIN: f64 = 6.0;

#[derive(Clone, Copy)]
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

    pub fn of(player: Player, width: f64) -> Pen {
        Pen {
            colour: COLOURS[player],
            width,
            is_dashed: player == Player::Right,
        }
    }

    pub fn dashes(self) -> Option<[f64; 2]> {
        self.is_dashed
            .then_some([3.0 + self.width, 1.5 + self.width / 2.0])
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Segment {
    Line(Point),
    Curve([Point; 3]),
}

impl Segment {
    pub fn points(&self) -> &[Point] {
        match self {
            Segment::Line(end) => std::slice::from_ref(end),
            Segment::Curve(points) => points,
        }
    }
}

/// Text, and how LaTeX should set it if it is mathematics.
#[derive(Clone, Default)]
pub(crate) struct Label {
    pub text: String,
    pub latex: Option<String>,
}

impl<T: Into<String>> From<T> for Label {
    fn from(text: T) -> Label {
        Label {
            text: text.into().replace(
                |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}'),
                " ",
            ),
            latex: None,
        }
    }
}

impl Label {
    pub fn width(&self) -> f64 {
        self.text.chars().count() as f64 * LETTER_WIDTH
    }
}

#[derive(Clone)]
pub(crate) enum Mark {
    /// It is closed if it has a fill.
    Path {
        start: Point,
        segments: Vec<Segment>,
        pen: Option<Pen>,
        fill: Option<Colour>,
    },
    /// By its centre. Upright text reads from bottom to top.
    Text {
        centre: Point,
        label: Label,
        colour: Colour,
        is_upright: bool,
    },
}

/// Something drawn.
#[derive(Clone, Default)]
pub struct Picture {
    pub(crate) title: String,
    pub(crate) size: Point,
    /// Each with the number of the edit that it shows, if any.
    pub(crate) marks: Vec<(Mark, Option<usize>)>,
    /// The graphs in it, for DOT.
    pub(crate) diagrams: Vec<Diagram>,
}

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For the web and for most editors.
    Svg,
    /// At 216 pixels an inch, or fewer if it is very large.
    Png,
    /// A `tikzpicture`, to put in a document.
    Tikz,
    /// A whole LaTeX document.
    Tex,
    /// For Graphviz to lay out. Only graphs have it.
    Dot,
}

impl Format {
    /// The format with this extension.
    pub fn named(extension: &str) -> Result<Format, &'static str> {
        let formats = [
            ("svg", Format::Svg),
            ("png", Format::Png),
            ("tikz", Format::Tikz),
            ("tex", Format::Tex),
            ("dot", Format::Dot),
            ("gv", Format::Dot),
        ];
        formats
            .iter()
            .find(|known| known.0.eq_ignore_ascii_case(extension))
            .map(|known| known.1)
            .ok_or("the formats are svg, png, tikz (a fragment), tex (a document) and dot")
    }

    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<Format, &'static str> {
        Format::named(&path.extension().unwrap_or_default().to_string_lossy())
    }
}

impl Picture {
    /// What it shows, in a few words.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What may keep the file in this format from being used, if anything.
    pub fn warning(&self, format: Format) -> Option<&'static str> {
        let is_tex = matches!(format, Format::Tikz | Format::Tex);
        (is_tex && self.may_pass_tex_memory()).then_some(crate::tikz::TOO_LARGE)
    }

    /// The contents of a file.
    pub fn render(&self, format: Format) -> Result<Vec<u8>, &'static str> {
        Ok(match format {
            Format::Svg => self.to_svg().into(),
            Format::Png => self.to_png().ok_or("the picture is too large for PNG")?,
            Format::Tikz => self.to_tikz().into(),
            Format::Tex => format!(
                "\\documentclass[tikz]{{standalone}}\n\\begin{{document}}\n{}\\end{{document}}\n",
                self.to_tikz()
            )
            .into(),
            Format::Dot if self.diagrams.is_empty() => {
                return Err("DOT is for graphs, and this picture is not one");
            }
            Format::Dot => crate::dot::write(&self.diagrams).into(),
        })
    }

    pub(crate) fn path(
        &mut self,
        start: Point,
        segments: Vec<Segment>,
        pen: Option<Pen>,
        fill: Option<Colour>,
    ) {
        self.marks.push((
            Mark::Path {
                start,
                segments,
                pen,
                fill,
            },
            None,
        ));
    }

    pub(crate) fn line(&mut self, points: &[Point], pen: Pen) {
        self.path(
            points[0],
            points[1..].iter().copied().map(Segment::Line).collect(),
            Some(pen),
            None,
        );
    }

    /// A rectangle around `centre`. With half its side as the `radius` of its corners, a square is a circle.
    pub(crate) fn tile(
        &mut self,
        [x, y]: Point,
        size: Point,
        radius: f64,
        pen: Option<Pen>,
        fill: Colour,
    ) {
        let ([a, b], bend) = (size.map(|side| side / 2.0), radius * 0.448);
        let mut segments = Vec::new();
        for [right, down] in [[1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]] {
            let inset =
                |along: f64, across: f64| [x + right * (a - along), y + down * (b - across)];
            let mut corner = [
                inset(radius, 0.0),
                inset(bend, 0.0),
                inset(0.0, bend),
                inset(0.0, radius),
            ];
            if right == down {
                corner.reverse();
            }
            segments.push(Segment::Line(corner[0]));
            segments.extend(
                (radius > 0.0).then_some(Segment::Curve([corner[1], corner[2], corner[3]])),
            );
        }
        self.path([x - a + radius, y - b], segments, pen, Some(fill));
    }

    pub(crate) fn disc(&mut self, centre: Point, radius: f64, pen: Option<Pen>, fill: Colour) {
        self.tile(centre, [2.0 * radius; 2], radius, pen, fill);
    }

    pub(crate) fn arrowhead(&mut self, from: Point, [x, y]: Point, colour: Colour) {
        let length = (x - from[0]).hypot(y - from[1]).max(1e-9);
        let [dx, dy] = [(x - from[0]) / length, (y - from[1]) / length];
        let barb = |side: f64| Segment::Line([x - 5.0 * dx + side * dy, y - 5.0 * dy - side * dx]);
        self.path([x, y], vec![barb(2.2), barb(-2.2)], None, Some(colour));
    }

    /// Puts the point at `along` of the text's width, from 0 to 1, at `place`.
    pub(crate) fn text(
        &mut self,
        place: Point,
        along: f64,
        label: impl Into<Label>,
        colour: Colour,
    ) {
        let label = label.into();
        self.marks.push((
            Mark::Text {
                centre: [place[0] + (0.5 - along) * label.width(), place[1]],
                label,
                colour,
                is_upright: false,
            },
            None,
        ));
    }

    fn shift(&mut self, by: Point) {
        let moved = |point: &mut Point| *point = [point[0] + by[0], point[1] + by[1]];
        for (mark, _) in &mut self.marks {
            match mark {
                Mark::Text { centre, .. } => moved(centre),
                Mark::Path {
                    start, segments, ..
                } => {
                    moved(start);
                    segments.iter_mut().for_each(|segment| match segment {
                        Segment::Line(end) => moved(end),
                        Segment::Curve(points) => points.iter_mut().for_each(moved),
                    });
                }
            }
        }
    }

    /// Moves the marks so that they just fit, within a margin.
    pub(crate) fn finished(mut self, title: impl Into<Label>) -> Picture {
        let (mut least, mut most) = ([f64::MAX; 2], [f64::MIN; 2]);
        let mut include = |point: Point| {
            (least, most) = (
                [0, 1].map(|axis| least[axis].min(point[axis])),
                [0, 1].map(|axis| most[axis].max(point[axis])),
            )
        };
        for (mark, _) in &self.marks {
            match mark {
                Mark::Path {
                    start, segments, ..
                } => segments
                    .iter()
                    .flat_map(Segment::points)
                    .chain([start])
                    .copied()
                    .for_each(&mut include),
                Mark::Text {
                    centre: [x, y],
                    label,
                    is_upright,
                    ..
                } => {
                    let [a, b] = if *is_upright {
                        [FONT_SIZE, label.width()]
                    } else {
                        [label.width(), FONT_SIZE]
                    }
                    .map(|side| side / 2.0);
                    [[x - a, y - b], [x + a, y + b]]
                        .into_iter()
                        .for_each(&mut include);
                }
            }
        }
        if self.marks.is_empty() {
            (least, most) = Default::default();
        }
        self.shift(least.map(|edge| MARGIN - edge));
        Picture {
            size: [0, 1].map(|axis| most[axis] - least[axis] + 2.0 * MARGIN),
            title: title.into().text,
            ..self
        }
    }

    /// With a line of text beneath.
    pub(crate) fn captioned(mut self, caption: impl Into<Label>) -> Picture {
        self.text(
            [self.size[0] / 2.0, self.size[1] + 3.0],
            0.5,
            caption,
            BLACK,
        );
        let title = self.title.clone();
        self.finished(title)
    }

    /// Side by side, with their feet level.
    pub(crate) fn row(pictures: Vec<Picture>, title: &str) -> Picture {
        let mut row = Picture::default();
        for mut picture in pictures {
            picture.shift([row.size[0], -picture.size[1]]);
            row.size[0] += picture.size[0] + 2.0 * MARGIN;
            row.marks.extend(picture.marks);
            row.diagrams.extend(picture.diagrams);
        }
        row.finished(title)
    }
}
