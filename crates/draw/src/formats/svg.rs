//! SVG, in which the marks of an edit carry its number for the explorer.

use std::fmt::Write;

use upstar_values::budget;

use super::font::BASELINE;
use crate::picture::{Colour, FONT_SIZE, Path, Picture, Primitive, Segment, Text};

pub(super) fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

pub(super) fn write(picture: &Picture) -> String {
    let [width, height] = picture.size;
    let mut svg = String::from(r#"<svg xmlns="http://www.w3.org/2000/svg" role="img""#);
    _ = write!(svg, r#" width="{width:.1}pt" height="{height:.1}pt""#);
    _ = write!(svg, r#" viewBox="0 0 {width:.1} {height:.1}""#);
    svg += r#" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace""#;
    _ = write!(svg, r#" font-size="{FONT_SIZE}""#);
    _ = writeln!(svg, r#" text-anchor="middle" stroke-linejoin="round">"#);
    _ = writeln!(svg, "<title>{}</title>", escaped(&picture.title));
    if !picture.key.is_empty() {
        _ = writeln!(svg, "<desc>{}</desc>", escaped(&picture.key.join(" ")));
    }
    _ = writeln!(svg, r##"<rect width="100%" height="100%" fill="#fff"/>"##);
    for mark in &picture.marks {
        budget::tick();
        let edit = match mark.edit {
            Some(number) => format!(r#" data-edit="{number}""#),
            None => String::new(),
        };
        for part in &mark.shape.primitives() {
            match part {
                Primitive::Path(path) => write_path(&mut svg, path, &edit),
                Primitive::Text(text) => write_text(&mut svg, text, &edit),
            }
        }
    }
    svg + "</svg>\n"
}

/// Writes a `path` element, whose last attribute is `edit`.
fn write_path(svg: &mut String, path: &Path, edit: &str) {
    let [x, y] = path.start;
    _ = write!(svg, r#"<path d="M{x:.1} {y:.1}"#);
    for segment in &path.segments {
        svg.push(match segment {
            Segment::Line(_) => 'L',
            Segment::Curve(_) => 'C',
        });
        for [x, y] in segment.points() {
            _ = write!(svg, "{x:.1} {y:.1} ");
        }
    }
    match path.fill {
        Some(fill) => _ = write!(svg, r#"Z" fill="{}""#, hex(fill)),
        None => svg.push_str(r#"" fill="none""#),
    }
    if let Some(pen) = path.pen {
        _ = write!(svg, r#" stroke="{}""#, hex(pen.colour));
        _ = write!(svg, r#" stroke-width="{}""#, pen.width);
        if let Some([on, off]) = pen.dashes() {
            _ = write!(svg, r#" stroke-dasharray="{on} {off}""#);
        }
    }
    _ = writeln!(svg, "{edit}/>");
}

/// Writes a `text` element, whose last attribute is `edit`.
fn write_text(svg: &mut String, text: &Text, edit: &str) {
    let [x, y] = text.centre;
    let baseline = y + BASELINE * text.label.scale;
    let colour = hex(text.colour);
    _ = write!(svg, r#"<text x="{x:.1}" y="{baseline:.1}" fill="{colour}""#);
    if text.label.scale != 1.0 {
        _ = write!(svg, r#" font-size="{:.1}""#, text.label.height());
    }
    if text.is_upright {
        _ = write!(svg, r#" transform="rotate(-90 {x:.1} {y:.1})""#);
    }
    _ = writeln!(svg, "{edit}>{}</text>", escaped(&text.label.text));
}
