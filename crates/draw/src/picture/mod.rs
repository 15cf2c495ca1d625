//! A picture as a list of marks, in points from the top left, which each format writes in its own
//! way.

mod diagram;
mod mark;
mod nodes;
mod restyle;
mod rows;
mod shades;
mod shape;
mod step;

pub(crate) use diagram::{Arc, Diagram, Node};
pub(crate) use mark::{
    BLACK, COLOURS, Colour, FOLDED, FONT_SIZE, GREEN, GREY, LETTER_WIDTH, Label, PALE, Path, Pen,
    Point, RED, REPEATING, Segment, Text, WHITE,
};
pub(crate) use restyle::{PERCENT_WHEN_PALE, pale};
pub(crate) use shades::{Mix, SHADES, shade};
pub(crate) use shape::{Edge, Mark, Name, Primitive, Shape, Tile};
pub use step::Step;

pub(crate) const MARGIN: f64 = 6.0;

/// Something drawn.
///
/// ```
/// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
/// use upstar::{Game, Picture};
///
/// let picture = Picture::of_game(Game::integer(2), None);
/// assert_eq!(picture.title(), "the graph of 2");
/// assert!(picture.to_svg().starts_with("<svg"));
/// ```
#[derive(Clone, Default)]
pub struct Picture {
    pub(crate) title: String,
    /// A title that says more, if there is more to say.
    pub(crate) heading: Option<String>,
    pub(crate) key: Vec<String>,
    pub(crate) cut: Option<String>,
    pub(crate) steps: Vec<Step>,
    /// Its width and its height.
    pub(crate) size: Point,
    /// Later marks cover earlier ones.
    pub(crate) marks: Vec<Mark>,
    /// How many names its nodes have taken.
    pub(crate) name_count: usize,
    /// The graphs in it, for DOT.
    pub(crate) diagrams: Vec<Diagram>,
    /// What DOT has in place of the first of those, if that is cut or folded to fit a page.
    pub(crate) whole_diagram: Option<Diagram>,
}

impl Picture {
    /// What it shows, in a few words.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The picture with another title.
    #[doc(hidden)]
    #[must_use]
    pub fn titled(mut self, title: String) -> Picture {
        self.title = Label::from(title).text;
        self
    }

    /// What it shows, in words that can stand above it. They may say more than its title does.
    pub fn heading(&self) -> &str {
        self.heading.as_deref().unwrap_or(&self.title)
    }

    pub(crate) fn headed(mut self, heading: impl Into<Label>) -> Picture {
        self.heading = Some(heading.into().text);
        self
    }

    /// What was left out so that it can be read, and which flag of the command draws more.
    pub fn cut(&self) -> Option<&str> {
        self.cut.as_deref()
    }

    /// What its marks mean, in a sentence for each kind of mark.
    pub fn key(&self) -> &[String] {
        &self.key
    }

    /// The picture with one more sentence in its key.
    #[doc(hidden)]
    #[must_use]
    pub fn explained(mut self, sentence: impl Into<String>) -> Picture {
        let sentence = sentence.into();
        if !self.key.contains(&sentence) {
            self.key.push(sentence);
        }
        self
    }

    pub(crate) fn add(&mut self, shape: Shape) {
        self.marks.push(Mark {
            shape,
            edit: None,
            role: None,
            within: None,
        });
    }

    /// Says what the last mark stands for, in a few plain words that can name a style of TikZ.
    /// They must not be a key that TikZ has already, as `left` and `label` are.
    pub(crate) fn role(&mut self, role: &'static str) {
        if let Some(mark) = self.marks.last_mut() {
            mark.role = Some(role.into());
        }
    }

    pub(crate) fn path(
        &mut self,
        start: Point,
        segments: Vec<Segment>,
        pen: Option<Pen>,
        fill: Option<Colour>,
    ) {
        self.add(Shape::Path(Path {
            start,
            segments,
            pen,
            fill,
        }));
    }

    /// Draws straight lines from each of `points` to the next.
    pub(crate) fn line(&mut self, points: &[Point], pen: Pen) {
        let segments = points[1..].iter().copied().map(Segment::Line).collect();
        self.path(points[0], segments, Some(pen), None);
    }

    /// Draws a rectangle around a centre. With half its side as the `radius` of its corners, a
    /// square is a circle.
    pub(crate) fn tile(
        &mut self,
        centre: Point,
        size: Point,
        radius: f64,
        pen: Option<Pen>,
        fill: Colour,
    ) {
        self.add(Shape::Tile(Tile {
            radius,
            pen,
            fill: Some(fill),
            ..Tile::new(centre, size)
        }));
    }

    pub(crate) fn disc(&mut self, centre: Point, radius: f64, pen: Option<Pen>, fill: Colour) {
        self.add(Shape::Tile(Tile::disc(centre, radius, pen, fill)));
    }

    /// Writes `label` so that the point at `along` of its width, from 0 to 1, is at `place`.
    pub(crate) fn text(
        &mut self,
        place: Point,
        along: f64,
        label: impl Into<Label>,
        colour: Colour,
    ) {
        let label = label.into();
        let centre = [place[0] + (0.5 - along) * label.width(), place[1]];
        self.add(Shape::Text(Text {
            along,
            ..Text::new(centre, label, colour)
        }));
    }

    fn shift(&mut self, by: Point) {
        for mark in &mut self.marks {
            mark.shape.shift(by);
        }
    }

    /// The top left and the bottom right corner of the least rectangle around the marks.
    fn corners(&self) -> [Point; 2] {
        if self.marks.is_empty() {
            return [[0.0; 2]; 2];
        }
        let mut least = [f64::MAX; 2];
        let mut most = [f64::MIN; 2];
        for mark in &self.marks {
            mark.shape.outline(|[x, y]| {
                least = [least[0].min(x), least[1].min(y)];
                most = [most[0].max(x), most[1].max(y)];
            });
        }
        [least, most]
    }

    /// The picture with its title, and with its marks moved so that they just fit within a margin.
    pub(crate) fn finished(mut self, title: impl Into<Label>) -> Picture {
        let [least, most] = self.corners();
        self.shift(least.map(|edge| MARGIN - edge));
        self.size = [0, 1].map(|axis| most[axis] - least[axis] + 2.0 * MARGIN);
        self.title = title.into().text;
        self
    }

    /// The picture with a line of text beneath it.
    pub(crate) fn captioned(mut self, caption: impl Into<Label>) -> Picture {
        self.text(
            [self.size[0] / 2.0, self.size[1] + 3.0],
            0.5,
            caption,
            BLACK,
        );
        self.role("caption");
        let title = self.title.clone();
        self.finished(title)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finished_disc_just_fits_within_the_margin() {
        let mut picture = Picture::default();
        picture.disc([-40.0, 75.0], 10.0, None, BLACK);
        let picture = picture.finished("a disc");
        assert_eq!(picture.corners(), [[MARGIN; 2], [MARGIN + 20.0; 2]]);
        assert_eq!(picture.size, [20.0 + 2.0 * MARGIN; 2]);
    }
}
