//! TikZ that an author can edit, and that needs no library or package besides itself.
//!
//! The styles and the colours come first, then the marks with their named nodes, and last the edges
//! between the names. Every definition is local to the picture.

mod colours;
mod edges;
mod labels;
mod marks;
mod prose;
mod styles;

use std::fmt::Write;

use rustc_hash::FxHashMap;
use upstar_study::tables::can_be_set;
use upstar_values::budget;

use crate::picture::{MARGIN, Mark, Name, Picture, Point, Primitive, Shape, Tile};
use colours::Colours;
use styles::Styles;

/// TeX has no length past 16,383 points, so a larger picture is scaled down.
const LARGEST: f64 = 8000.0;

/// pdfTeX has 5,000,000 words of memory, of which LaTeX, TikZ and a document take about 2,000,000.
const SPARE_WORDS: usize = 2_500_000;
/// About what a mark, and each point of a path, keeps in that memory until the page is written.
const WORDS_A_MARK: usize = 100;
const WORDS_A_POINT: usize = 30;

const TOO_LARGE: &str = "this picture may pass the memory of pdfTeX; compile it with lualatex, or \
    draw it as PDF";
const LACKING: &str = "a label has a character that plain LaTeX lacks, which is written by its \
    code, as in [U+68CB]";
const TOO_LARGE_AND_LACKING: &str = "this picture may pass the memory of pdfTeX, so compile it \
    with lualatex; and a label has a character that plain LaTeX lacks, which is written by \
    its code";

/// The letters have one size in every document, since the picture has room for just that. Lines of
/// text have one height and depth, so that they stand level.
const SETTINGS: [&str; 2] = [
    "x=1pt, y=1pt, >=stealth, line join=round, transform shape",
    r"font=\fontsize{9}{11}\selectfont, inner sep=0pt, text height=6.5pt, text depth=2pt",
];

/// The statements of a picture so far, and what they have used.
struct Writer<'a> {
    body: String,
    styles: Styles,
    colours: Colours,
    nodes: FxHashMap<Name, &'a Tile>,
    /// How far from its centre the edges of each node meet its top and its foot.
    spreads: FxHashMap<Name, f64>,
    /// The point that coordinates are measured from.
    origin: Point,
    scale: f64,
}

fn may_pass_memory(picture: &Picture) -> bool {
    let mut words = 0;
    for mark in &picture.marks {
        for part in mark.shape.primitives() {
            let points = match part {
                Primitive::Path(path) => path.points().count(),
                Primitive::Text(text) => text.label.text.len(),
            };
            words += WORDS_A_MARK + WORDS_A_POINT * points;
        }
        if words > SPARE_WORDS {
            return true;
        }
    }
    false
}

pub(super) fn warning(picture: &Picture) -> Option<&'static str> {
    let labels = picture.marks.iter().filter_map(|mark| mark.shape.label());
    let mut texts = labels.filter(|label| label.latex.is_none());
    let is_lacking = texts.any(|label| !label.text.chars().all(can_be_set));
    match (may_pass_memory(picture), is_lacking) {
        (true, true) => Some(TOO_LARGE_AND_LACKING),
        (true, false) => Some(TOO_LARGE),
        (false, true) => Some(LACKING),
        (false, false) => None,
    }
}

pub(super) fn write_document(picture: &Picture) -> String {
    let preamble = "\\documentclass[tikz, border=3pt]{standalone}\n\\begin{document}\n";
    format!("{preamble}{}\\end{{document}}\n", write(picture))
}

pub(super) fn write(picture: &Picture) -> String {
    let mut writer = Writer::new(picture);
    writer.marks(&picture.marks);
    if picture.marks.is_empty() {
        // A box with no size cannot be resized.
        writer.body += "\\useasboundingbox (0,0) rectangle (1,1);\n";
    }

    let mut options = Vec::from(SETTINGS.map(String::from));
    if writer.scale < 1.0 {
        options.push(format!("nodes={{scale={:.4}}}", writer.scale.max(0.001)));
    }
    options.extend(writer.styles.definitions());
    // A document may define this style, to change all its pictures at once.
    options.push("every upstar picture/.try".into());

    let mut tikz = prose::caption_in_comments(picture.heading(), &picture.key);
    _ = writeln!(tikz, "\\begin{{tikzpicture}}[");
    _ = writeln!(tikz, "  {}]", options.join(",\n  "));
    if may_pass_memory(picture) {
        _ = writeln!(tikz, "\\typeout{{Upstar: {TOO_LARGE}.}}");
    }
    tikz + &writer.colours.definitions() + &writer.body + "\\end{tikzpicture}\n"
}

/// A number with at most this many decimal places.
fn decimal(number: f64, places: usize) -> String {
    let text = format!("{number:.places$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        short => short.to_owned(),
    }
}

fn node_name(Name(number): Name) -> String {
    format!("v{number}")
}

impl<'a> Writer<'a> {
    fn new(picture: &'a Picture) -> Writer<'a> {
        let mut nodes = FxHashMap::default();
        for mark in &picture.marks {
            if let Shape::Tile(tile) = &mark.shape {
                nodes.extend(tile.name.map(|name| (name, tile)));
            }
        }
        let [width, height] = picture.size;
        Writer {
            body: String::new(),
            styles: Styles::default(),
            colours: Colours::default(),
            spreads: edges::spreads(&picture.marks, &nodes),
            nodes,
            origin: [MARGIN, height - MARGIN],
            scale: (LARGEST / width.max(height)).min(1.0),
        }
    }

    /// Writes the marks. A name must be known before it is used, so the edges between nodes wait
    /// until the end.
    fn marks(&mut self, marks: &[Mark]) {
        let is_joining =
            |mark: &&Mark| matches!(&mark.shape, Shape::Edge(edge) if edge.ends.is_some());
        let mut marks = Vec::from_iter(marks);
        marks.sort_by_key(is_joining);
        for group in marks.chunk_by(|a, b| a.within == b.within) {
            match group[0].within {
                Some(name) => self.marks_within(name, group),
                None => self.statements(group, ""),
            }
        }
    }

    /// Writes the parts of a node, measured from its centre.
    fn marks_within(&mut self, name: Name, marks: &[&Mark]) {
        let outer = std::mem::replace(&mut self.origin, self.nodes[&name].centre);
        _ = writeln!(self.body, "\\begin{{scope}}[shift=({})]", node_name(name));
        self.statements(marks, "  ");
        self.body += "\\end{scope}\n";
        self.origin = outer;
    }

    fn statements(&mut self, marks: &[&Mark], indent: &str) {
        for mark in marks {
            budget::tick();
            let role = mark.role.as_deref();
            let statement = match &mark.shape {
                Shape::Path(path) => self.path(path, role),
                Shape::Text(text) => self.text(text, role),
                Shape::Tile(tile) => self.tile(tile, role),
                Shape::Edge(edge) => self.edge(edge, role),
            };
            _ = writeln!(self.body, "{indent}{statement};");
        }
    }

    /// The coordinates of `to` as seen from `from`. In TikZ they grow upwards.
    fn step(&self, from: Point, to: Point) -> String {
        let [right, up] = [to[0] - from[0], from[1] - to[1]].map(|way| way * self.scale);
        format!("({},{})", decimal(right, 1), decimal(up, 1))
    }

    fn at(&self, point: Point) -> String {
        self.step(self.origin, point)
    }

    fn length(&self, length: f64) -> String {
        format!("{}pt", decimal(length * self.scale, 2))
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::{Game, Loopy, Player};

    use super::*;
    use crate::picture::{BLACK, Edge, Pen};

    fn assert_has(tikz: &str, parts: &[&str]) {
        for part in parts {
            assert!(tikz.contains(part), "no {part} in\n{tikz}");
        }
    }

    #[test]
    fn a_graph_has_named_nodes_and_only_the_styles_that_it_uses() {
        let tikz = write(&Picture::of_game(Game::integer(1), None));
        assert!(tikz.starts_with(r"% \caption{The graph of $1$."), "{tikz}");
        let parts = [r"\node[vertex] (v1) at (", r"[left edge] (v0) -- (v1);"];
        assert_has(&tikz, &parts);
        assert_eq!(tikz.matches(r"\providecolor{LeftBlue}").count(), 1);
        assert!(!tikz.contains("RightRed") && !tikz.contains("right edge"));
    }

    #[test]
    fn the_nodes_of_a_row_have_different_names() {
        let on = || Picture::of_loopy(&Loopy::on(), None).unwrap();
        let tikz = write(&Picture::of_sequence(vec![on(), on()]));
        assert_has(&tikz, &["(v0) at", "(v1) at", "v1.east)", "{$n = 2$}"]);
    }

    #[test]
    fn a_picture_in_a_node_is_measured_from_it() {
        let mut picture = Picture::default();
        let names = [0.0, 50.0].map(|x| {
            let mut part = Picture::default();
            part.disc([1.0, 2.0], 3.0, None, BLACK);
            picture.node_around(Tile::new([x, 0.0], [20.0; 2]), part, [x, 0.0])
        });
        let pen = Pen::of(Player::Right, 1.0);
        picture.add(Shape::Edge(Edge {
            ends: Some(names),
            ..Edge::through(&[[10.0, 5.0], [40.0, 0.0]], pen)
        }));
        let parts = [
            "\\begin{scope}[shift=(v1)]\n  \\path[dot] (1,-2) circle;\n",
            "([yshift=-5pt]v0.east) -- (v1.west);",
        ];
        assert_has(&write(&picture.finished("")), &parts);
    }

    #[test]
    fn a_picture_that_is_too_long_for_tex_is_scaled_and_joined_at_anchors() {
        let tikz = write(&Picture::of_game(Game::integer(300), Some(300)));
        assert_has(&tikz, &["nodes={scale=0.", "(v0.south) -- (v1.north);"]);
    }

    #[test]
    fn an_empty_picture_has_a_size() {
        let tikz = write(&Picture::default().finished("nothing"));
        assert_has(&tikz, &["(0,0) rectangle (1,1);"]);
    }

    #[test]
    fn numbers_are_short() {
        let texts = [100.0, -0.01, 2.54, 0.0].map(|number| decimal(number, 1));
        assert_eq!(texts, ["100", "0", "2.5", "0"]);
    }
}
