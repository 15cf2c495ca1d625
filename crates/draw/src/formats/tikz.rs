//! TikZ, which needs no library or package besides itself.

use std::fmt::Write;

use upstar_values::budget;

use crate::picture::{Colour, Path, Picture, Point, Primitive, Segment, Text};

/// TeX has no length past 16,383 points, so a larger picture is scaled down.
const LARGEST: f64 = 8000.0;

/// pdfTeX has 5,000,000 words of memory, of which LaTeX, TikZ and a document take about 2,000,000.
const SPARE_WORDS: usize = 2_500_000;
/// About what a mark, and each point of a path, keeps in that memory until the page is written.
const WORDS_A_MARK: usize = 100;
const WORDS_A_POINT: usize = 30;

pub(super) const TOO_LARGE: &str = "this picture may pass the memory of pdfTeX; compile it with \
    lualatex, or draw it as PNG or SVG";

/// Plain LaTeX can set these letters, besides those of ASCII.
const ACCENTED: &str = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßōÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝ";

fn colour([red, green, blue]: Colour) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

/// The text for the typewriter font. A character that plain LaTeX may not have becomes `?`.
fn escaped(text: &str) -> String {
    let written = |symbol: char| match symbol {
        '\\' | '{' | '}' | '$' | '&' | '#' | '^' | '_' | '%' | '~' | '"' => {
            format!("\\char{}{{}}", symbol as u32)
        }
        ' ' => "\\ ".into(),
        '`' | '!' | '?' => format!("{symbol}{{}}"),
        '−' => "-".into(),
        '…' => "...".into(),
        _ if symbol.is_ascii() || ACCENTED.contains(symbol) => symbol.into(),
        _ => "?{}".into(),
    };
    text.chars().map(written).collect()
}

pub(super) fn may_pass_memory(picture: &Picture) -> bool {
    let mut words = 0;
    for part in picture
        .marks
        .iter()
        .flat_map(|mark| mark.shape.primitives())
    {
        let points = match part {
            Primitive::Path(path) => path.points().count(),
            Primitive::Text(text) => text.label.text.len(),
        };
        words += WORDS_A_MARK + WORDS_A_POINT * points;
    }
    words > SPARE_WORDS
}

pub(super) fn write_document(picture: &Picture) -> String {
    let preamble = "\\documentclass[tikz]{standalone}\n\\begin{document}\n";
    format!("{preamble}{}\\end{{document}}\n", write(picture))
}

pub(super) fn write(picture: &Picture) -> String {
    let [width, height] = picture.size;
    let scale = (LARGEST / width.max(height)).min(1.0);
    let mut tikz = format!(
        "\\begin{{tikzpicture}}[x=1pt, y=-1pt, line join=round, \
         every node/.style={{inner sep=0, scale={scale:.4}, font=\\small}}]\n"
    );
    if may_pass_memory(picture) {
        _ = writeln!(tikz, "\\typeout{{Upstar: {TOO_LARGE}.}}");
    }
    let corner = coordinates(picture.size, scale);
    _ = writeln!(tikz, "\\useasboundingbox (0,0) rectangle {corner};");
    for mark in &picture.marks {
        budget::tick();
        for part in &mark.shape.primitives() {
            match part {
                Primitive::Path(path) => write_path(&mut tikz, path, scale),
                Primitive::Text(text) => write_text(&mut tikz, text, scale),
            }
        }
    }
    tikz + "\\end{tikzpicture}\n"
}

fn coordinates([x, y]: Point, scale: f64) -> String {
    format!("({:.1},{:.1})", x * scale, y * scale)
}

fn write_path(tikz: &mut String, path: &Path, scale: f64) {
    let at = |point: Point| coordinates(point, scale);
    let mut style = Vec::new();
    if let Some(pen) = path.pen {
        style.push(format!("draw={}", colour(pen.colour)));
        style.push(format!("line width={:.2}pt", pen.width * scale));
        if let Some([on, off]) = pen.dashes() {
            style.push(format!("dash pattern=on {on}pt off {off}pt"));
        }
    }
    if let Some(fill) = path.fill {
        style.push(format!("fill={}", colour(fill)));
    }
    _ = write!(tikz, "\\path[{}] {}", style.join(", "), at(path.start));
    for &segment in &path.segments {
        match segment {
            Segment::Line(end) => _ = write!(tikz, " -- {}", at(end)),
            Segment::Curve(points) => {
                let [first, second, end] = points.map(at);
                _ = write!(tikz, " .. controls {first} and {second} .. {end}");
            }
        }
    }
    if path.fill.is_some() {
        tikz.push_str(" -- cycle");
    }
    tikz.push_str(";\n");
}

fn write_text(tikz: &mut String, text: &Text, scale: f64) {
    let content = match &text.label.latex {
        Some(latex) => format!("${latex}$"),
        None => format!("\\ttfamily {}", escaped(&text.label.text)),
    };
    let ink = colour(text.colour);
    let turn = if text.is_upright { ", rotate=90" } else { "" };
    let centre = coordinates(text.centre, scale);
    _ = writeln!(tikz, "\\node[text={ink}{turn}] at {centre} {{{content}}};");
}
