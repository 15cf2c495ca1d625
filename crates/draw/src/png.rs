//! PNG, with the letters of DejaVu Sans Mono built in.

use std::io::{self, Write};

use tiny_skia::{
    Color, FillRule, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};
use ttf_parser::{Face, OutlineBuilder};
use upstar_values::budget;

use crate::Picture;
use crate::picture::{Colour, FONT_SIZE, LETTER_WIDTH, Mark, Segment};

const PIXELS_A_POINT: f64 = 3.0;
const POINTS_A_METRE: f64 = 72.0 / 0.0254;
const MOST_PIXELS: f64 = 4e7;
const LONGEST_SIDE: f64 = 30_000.0;

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

fn paint([red, green, blue]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

impl Picture {
    pub(crate) fn to_png(&self) -> Option<Vec<u8>> {
        let [width, height] = self.size;
        let scale = PIXELS_A_POINT
            .min((MOST_PIXELS / (width * height)).sqrt())
            .min(LONGEST_SIDE / width.max(height));
        budget::reserve((4.0 * width * height * scale * scale) as usize);
        let (mut pixels, face) = (
            Pixmap::new(
                (width * scale).ceil() as u32,
                (height * scale).ceil() as u32,
            )?,
            Face::parse(dejavu::sans_mono::regular(), 0).ok()?,
        );
        let (view, em) = (
            Transform::from_scale(scale as f32, scale as f32),
            FONT_SIZE as f32 / f32::from(face.units_per_em()),
        );
        pixels.fill(Color::WHITE);
        for (mark, _) in &self.marks {
            budget::tick_by(16);
            match mark {
                Mark::Path {
                    start,
                    segments,
                    pen,
                    fill,
                } => {
                    let mut path = PathBuilder::new();
                    path.move_to(start[0] as f32, start[1] as f32);
                    segments.iter().for_each(|segment| match *segment {
                        Segment::Line([x, y]) => path.line_to(x as f32, y as f32),
                        Segment::Curve([[a, b], [c, d], [x, y]]) => path
                            .cubic_to(a as f32, b as f32, c as f32, d as f32, x as f32, y as f32),
                    });
                    fill.iter().for_each(|_| path.close());
                    let Some(path) = path.finish() else { continue };
                    fill.iter().for_each(|&fill| {
                        pixels.fill_path(&path, &paint(fill), FillRule::Winding, view, None)
                    });
                    if let Some(pen) = pen {
                        let dash = pen.dashes().and_then(|lengths| {
                            StrokeDash::new(lengths.map(|length| length as f32).into(), 0.0)
                        });
                        pixels.stroke_path(
                            &path,
                            &paint(pen.colour),
                            &Stroke {
                                width: pen.width as f32,
                                dash,
                                line_join: LineJoin::Round,
                                ..Stroke::default()
                            },
                            view,
                            None,
                        );
                    }
                }
                Mark::Text {
                    centre,
                    label,
                    colour,
                    is_upright,
                } => {
                    let line = view
                        .pre_translate(centre[0] as f32, centre[1] as f32)
                        .pre_rotate(if *is_upright { -90.0 } else { 0.0 });
                    for (place, symbol) in label.text.chars().enumerate() {
                        let mut outline = Outline(PathBuilder::new());
                        face.outline_glyph(
                            face.glyph_index(symbol).unwrap_or_default(),
                            &mut outline,
                        );
                        let letter = line
                            .pre_translate(
                                (place as f64 * LETTER_WIDTH - label.width() / 2.0) as f32,
                                0.35 * FONT_SIZE as f32,
                            )
                            .pre_scale(em, -em);
                        outline.0.finish().iter().for_each(|path| {
                            pixels.fill_path(path, &paint(*colour), FillRule::Winding, letter, None)
                        });
                    }
                }
            }
        }
        encoded(&pixels, scale).ok()
    }
}

/// The file states its resolution, so that a document shows it at the size of the SVG.
fn encoded(pixels: &Pixmap, pixels_a_point: f64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    let pixels_a_metre = (pixels_a_point * POINTS_A_METRE).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: pixels_a_metre,
        yppu: pixels_a_metre,
        unit: png::Unit::Meter,
    }));
    // Every pixel is opaque, so its premultiplied colour is its own.
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 16)?;
    for row in pixels.data().chunks(4 * pixels.width() as usize) {
        budget::tick();
        rows.write_all(row)?;
    }
    rows.finish()?;
    writer.finish()?;
    Ok(bytes)
}
