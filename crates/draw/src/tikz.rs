//! TikZ, which needs no library or package besides itself.

use std::fmt::Write;

use crate::Picture;
use crate::picture::{Colour, Mark, Point, Segment};

/// TeX has no length past 16,383 points, so a larger picture is scaled down.
const LARGEST: f64 = 8000.0;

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
    pub(crate) fn to_tikz(&self) -> String {
        let scale = (LARGEST / self.size[0].max(self.size[1])).min(1.0);
        let at = |&[x, y]: &Point| format!("({:.1},{:.1})", x * scale, y * scale);
        let mut tikz = format!(
            "\\begin{{tikzpicture}}[x=1pt, y=-1pt, line join=round, every node/.style={{inner sep=0, scale={scale:.4}, font=\\small}}]\n"
        );
        _ = writeln!(tikz, "\\useasboundingbox (0,0) rectangle {};", at(&self.size));
        for (mark, _) in &self.marks {
            match mark {
                Mark::Path { start, segments, pen, fill } => {
                    let stroke = pen.map(|pen| {
                        format!("draw={}, line width={:.2}pt", colour(pen.colour), pen.width * scale)
                    });
                    let dashes = pen
                        .and_then(|pen| pen.dashes())
                        .map(|[on, off]| format!("dash pattern=on {on}pt off {off}pt"));
                    let style: Vec<String> =
                        [stroke, dashes, fill.map(|fill| format!("fill={}", colour(fill)))]
                            .into_iter()
                            .flatten()
                            .collect();
                    _ = write!(tikz, "\\path[{}] {}", style.join(", "), at(start));
                    tikz.extend(segments.iter().map(|segment| match segment {
                        Segment::Line(end) => format!(" -- {}", at(end)),
                        Segment::Curve([first, second, end]) => {
                            format!(" .. controls {} and {} .. {}", at(first), at(second), at(end))
                        }
                    }));
                    tikz += if fill.is_some() { " -- cycle;\n" } else { ";\n" };
                }
                Mark::Text { centre, label, colour: ink, is_upright } => {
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
