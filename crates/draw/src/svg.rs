//! SVG.

use std::fmt::Write;

use upstar_values::budget;

use crate::Picture;
use crate::picture::{Colour, FONT_SIZE, Mark, Segment};

pub(crate) fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

impl Picture {
    /// As an SVG document, which can also stand inside HTML.
    pub fn to_svg(&self) -> String {
        let [width, height] = self.size;
        let mut svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width:.1}pt" height="{height:.1}pt" viewBox="0 0 {width:.1} {height:.1}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="{FONT_SIZE}" text-anchor="middle" stroke-linejoin="round">
<title>{}</title>
<rect width="100%" height="100%" fill="#fff"/>
"##,
            escaped(&self.title)
        );
        for (mark, edit) in &self.marks {
            budget::tick();
            let edit = edit
                .map(|number| format!(r#" data-edit="{number}""#))
                .unwrap_or_default();
            _ = match mark {
                Mark::Path {
                    start: [x, y],
                    segments,
                    pen,
                    fill,
                } => {
                    _ = write!(svg, r#"<path d="M{x:.1} {y:.1}"#);
                    for segment in segments {
                        svg.push(if matches!(segment, Segment::Line(_)) {
                            'L'
                        } else {
                            'C'
                        });
                        segment
                            .points()
                            .iter()
                            .for_each(|[x, y]| _ = write!(svg, "{x:.1} {y:.1} "));
                    }
                    let stroke = pen
                        .map(|pen| {
                            format!(
                                r#" stroke="{}" stroke-width="{}""#,
                                hex(pen.colour),
                                pen.width
                            )
                        })
                        .unwrap_or_default();
                    let dashes = pen
                        .and_then(|pen| pen.dashes())
                        .map(|[on, off]| format!(r#" stroke-dasharray="{on} {off}""#))
                        .unwrap_or_default();
                    writeln!(
                        svg,
                        r#"{}" fill="{}"{stroke}{dashes}{edit}/>"#,
                        if fill.is_some() { "Z" } else { "" },
                        fill.map_or("none".into(), hex)
                    )
                }
                Mark::Text {
                    centre: [x, y],
                    label,
                    colour,
                    is_upright,
                } => {
                    let turn = if *is_upright {
                        format!(r#" transform="rotate(-90 {x:.1} {y:.1})""#)
                    } else {
                        String::new()
                    };
                    writeln!(
                        svg,
                        r#"<text x="{x:.1}" y="{:.1}" fill="{}"{turn}{edit}>{}</text>"#,
                        y + 0.35 * FONT_SIZE,
                        hex(*colour),
                        escaped(&label.text)
                    )
                }
            };
        }
        svg + "</svg>\n"
    }
}
