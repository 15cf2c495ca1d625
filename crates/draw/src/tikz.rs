//! TikZ, which needs no library or package besides itself.

use std::fmt::Write;

use upstar_values::budget;

use crate::Picture;
use crate::picture::{Colour, Mark, Point, Segment};

/// TeX has no length past 16,383 points, so a larger picture is scaled down.
const LARGEST: f64 = 8000.0;

/// pdfTeX has 5,000,000 words of memory, of which LaTeX, TikZ and a document take about 2,000,000.
const SPARE_WORDS: usize = 2_500_000;
/// About what a mark, and each point of a path, keeps in that memory until the page is written.
const WORDS_A_MARK: usize = 100;
const WORDS_A_POINT: usize = 30;

pub(crate) const TOO_LARGE: &str = "this picture may pass the memory of pdfTeX; compile it with lualatex, or draw it as PNG or SVG";

fn colour([red, green, blue]: Colour) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

/// For the typewriter font. A character that plain LaTeX may not have becomes `?`.
fn escaped(text: &str) -> String {
    let written = |symbol: char| match symbol {
        '\\' | '{' | '}' | '$' | '&' | '#' | '^' | '_' | '%' | '~' | '"' => {
            format!("\\char{}{{}}", symbol as u32)
        }
        ' ' => "\\ ".into(),
        '`' | '!' | '?' => format!("{symbol}{{}}"),
        '−' => "-".into(),
        '…' => "...".into(),
        _ if symbol.is_ascii()
            || "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßōÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝ".contains(symbol) =>
        {
            symbol.into()
        }
        _ => "?{}".into(),
    };
    text.chars().map(written).collect()
}

impl Picture {
    pub(crate) fn may_pass_tex_memory(&self) -> bool {
        let points = |mark: &Mark| match mark {
            Mark::Path { segments, .. } => 1 + segments.iter().flat_map(Segment::points).count(),
            Mark::Text { label, .. } => label.text.len(),
        };
        let words = self
            .marks
            .iter()
            .map(|(mark, _)| WORDS_A_MARK + WORDS_A_POINT * points(mark));
        words.sum::<usize>() > SPARE_WORDS
    }

    pub(crate) fn to_tikz(&self) -> String {
        let scale = (LARGEST / self.size[0].max(self.size[1])).min(1.0);
        let at = |&[x, y]: &Point| format!("({:.1},{:.1})", x * scale, y * scale);
        let mut tikz = format!(
            "\\begin{{tikzpicture}}[x=1pt, y=-1pt, line join=round, every node/.style={{inner sep=0, scale={scale:.4}, font=\\small}}]\n"
        );
        if self.may_pass_tex_memory() {
            _ = writeln!(tikz, "\\typeout{{Upstar: {TOO_LARGE}.}}");
        }
        _ = writeln!(
            tikz,
            "\\useasboundingbox (0,0) rectangle {};",
            at(&self.size)
        );
        for (mark, _) in &self.marks {
            budget::tick();
            match mark {
                Mark::Path {
                    start,
                    segments,
                    pen,
                    fill,
                } => {
                    let stroke = pen.map(|pen| {
                        format!(
                            "draw={}, line width={:.2}pt",
                            colour(pen.colour),
                            pen.width * scale
                        )
                    });
                    let dashes = pen
                        .and_then(|pen| pen.dashes())
                        .map(|[on, off]| format!("dash pattern=on {on}pt off {off}pt"));
                    let style: Vec<String> = [
                        stroke,
                        dashes,
                        fill.map(|fill| format!("fill={}", colour(fill))),
                    ]
                    .into_iter()
                    .flatten()
                    .collect();
                    _ = write!(tikz, "\\path[{}] {}", style.join(", "), at(start));
                    tikz.extend(segments.iter().map(|segment| match segment {
                        Segment::Line(end) => format!(" -- {}", at(end)),
                        Segment::Curve([first, second, end]) => {
                            format!(
                                " .. controls {} and {} .. {}",
                                at(first),
                                at(second),
                                at(end)
                            )
                        }
                    }));
                    tikz += if fill.is_some() {
                        " -- cycle;\n"
                    } else {
                        ";\n"
                    };
                }
                Mark::Text {
                    centre,
                    label,
                    colour: ink,
                    is_upright,
                } => {
                    let text = label.latex.as_ref().map_or_else(
                        || format!("\\ttfamily {}", escaped(&label.text)),
                        |latex| format!("${latex}$"),
                    );
                    _ = writeln!(
                        tikz,
                        "\\node[text={}{}] at {} {{{text}}};",
                        colour(*ink),
                        if *is_upright { ", rotate=90" } else { "" },
                        at(centre)
                    );
                }
            }
        }
        tikz + "\\end{tikzpicture}\n"
    }
}
