//! A picture as a short text, which the explorer sends with an answer and gets back to save.
//!
//! The text is the picture's fields in postcard's binary form, deflated, in Base64. Every number
//! comes back bit for bit, so the file that is saved is the one that was shown.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::{deflate, inflate};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::picture::{Diagram, Label, Mark, Name, Pen, Picture, Point, Shape, Step};

/// This is several times what the largest heat map takes.
const MOST_BYTES: usize = 1 << 27;
/// No drawing comes near these lengths, in points.
const FARTHEST: f64 = 1e9;
const WIDEST_PEN: f64 = 100.0;
/// No label comes near this many times the usual size.
const LARGEST_LETTERS: f64 = 100.0;

const DAMAGED: &str = "this is not a picture that this version of Upstar drew";

/// A picture as one string of JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Packed(String);

/// The fields of a picture. They are repeated here so that `Picture`, which is public, promises no
/// stored form; the compiler checks that none is missing.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Picture")]
struct Fields {
    title: String,
    heading: Option<String>,
    key: Vec<String>,
    cut: Option<String>,
    steps: Vec<Step>,
    size: Point,
    marks: Vec<Mark>,
    name_count: usize,
    diagrams: Vec<Diagram>,
    whole_diagram: Option<Diagram>,
}

#[derive(Serialize)]
struct Lent<'a>(#[serde(with = "Fields")] &'a Picture);

#[derive(Deserialize)]
struct Owned(#[serde(with = "Fields")] Picture);

impl From<&Picture> for Packed {
    fn from(picture: &Picture) -> Packed {
        let bytes = postcard::to_extend(&Lent(picture), Vec::new())
            .expect("a vector has room for any picture");
        Packed(STANDARD.encode(deflate::compress_to_vec(&bytes, 1)))
    }
}

impl Packed {
    /// The picture that was packed, unless the text has been damaged.
    pub fn picture(self) -> Result<Picture, &'static str> {
        let deflated = STANDARD.decode(self.0).or(Err(DAMAGED))?;
        let bytes =
            inflate::decompress_to_vec_with_limit(&deflated, MOST_BYTES).or(Err(DAMAGED))?;
        let Owned(picture) = postcard::from_bytes(&bytes).or(Err(DAMAGED))?;
        if is_sound(&picture) {
            Ok(picture)
        } else {
            Err(DAMAGED)
        }
    }
}

/// Whether every format can write the picture.
fn is_sound(picture: &Picture) -> bool {
    let mut nodes = FxHashSet::default();
    for mark in &picture.marks {
        if let Shape::Tile(tile) = &mark.shape {
            nodes.extend(tile.name);
        }
    }
    let is_side = |side: &f64| (1.0..FARTHEST).contains(side);
    picture.size.iter().all(is_side)
        && picture.marks.iter().all(|mark| is_sound_mark(mark, &nodes))
        && picture.diagrams.iter().all(is_sound_diagram)
        && picture.whole_diagram.iter().all(is_sound_diagram)
}

fn is_length(length: f64) -> bool {
    length.abs() < FARTHEST
}

fn is_sound_pen(pen: Pen) -> bool {
    (0.0..WIDEST_PEN).contains(&pen.width)
}

fn is_sound_mark(mark: &Mark, nodes: &FxHashSet<Name>) -> bool {
    let mut is_finite = true;
    mark.shape
        .outline(|point| is_finite &= point.into_iter().all(is_length));
    let is_node = |name: &Name| nodes.contains(name);
    let is_sound_shape = match &mark.shape {
        Shape::Path(path) => path.pen.is_none_or(is_sound_pen),
        Shape::Text(text) => is_length(text.along),
        Shape::Tile(tile) => is_length(tile.radius) && tile.pen.is_none_or(is_sound_pen),
        Shape::Edge(edge) => is_sound_pen(edge.pen) && edge.ends.iter().flatten().all(is_node),
    };
    let is_sound_label = |label: &Label| (0.0..LARGEST_LETTERS).contains(&label.scale);
    is_finite
        && mark.shape.label().is_none_or(is_sound_label)
        && is_sound_shape
        && mark.within.iter().all(is_node)
}

fn is_sound_diagram(diagram: &Diagram) -> bool {
    let is_vertex = |&end: &usize| end < diagram.nodes.len();
    let mut arcs = diagram.arcs.iter();
    arcs.all(|arc| arc.ends.iter().all(is_vertex) && is_sound_pen(arc.pen))
}

#[cfg(test)]
mod tests {
    use upstar_values::Game;

    use super::*;
    use crate::picture::BLACK;

    fn graph() -> Picture {
        Picture::of_game(Game::UP + Game::STAR, None)
    }

    #[test]
    fn a_picture_comes_back_the_same_in_every_format() {
        let heat = Game::new([Game::integer(3)], [Game::STAR]).thermograph();
        for picture in [graph(), Picture::of_thermograph(&heat)] {
            let unpacked = Packed::from(&picture).picture().unwrap();
            assert_eq!(unpacked.formats(), picture.formats());
            for format in picture.formats() {
                assert_eq!(unpacked.render(format), picture.render(format));
            }
        }
    }

    #[test]
    fn an_unsound_picture_is_refused() {
        let faults: [fn(&mut Picture); 6] = [
            |picture| picture.size[0] = f64::NAN,
            |picture| picture.size[1] = -5.0,
            |picture| picture.diagrams[0].arcs[0].ends[1] = 99,
            |picture| picture.disc([f64::INFINITY, 0.0], 1.0, None, BLACK),
            |picture| picture.line(&[[0.0; 2]; 2], Pen::new(BLACK, f64::NAN)),
            |picture| picture.marks[0].within = Some(Name(99)),
        ];
        for fault in faults {
            let mut picture = graph();
            fault(&mut picture);
            assert_eq!(Packed::from(&picture).picture().err(), Some(DAMAGED));
        }
    }

    #[test]
    fn a_text_that_is_cut_short_is_refused() {
        let Packed(text) = Packed::from(&graph());
        for length in [0, 1, 8, text.len() / 8 * 4] {
            assert!(Packed(text[..length].to_owned()).picture().is_err());
        }
    }
}
