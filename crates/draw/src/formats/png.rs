//! PNG, with the letters of the built-in font.

use std::io::{self, Write};

use tiny_skia::{
    Color, FillRule, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};
use ttf_parser::{Face, OutlineBuilder};
use upstar_values::budget;

use super::font;
use crate::picture::{Colour, FONT_SIZE, LETTER_WIDTH, Path, Picture, Primitive, Segment, Text};

const PIXELS_A_POINT: f64 = 3.0;
const POINTS_A_METRE: f64 = 72.0 / 0.0254;
const MOST_PIXELS: f64 = 4e7;
const LONGEST_SIDE: f64 = 30_000.0;

/// The outline of a letter, as the font gives it.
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

/// The file, or `None` if the picture is too large.
pub(super) fn write(picture: &Picture) -> Option<Vec<u8>> {
    let [width, height] = picture.size;
    let scale = PIXELS_A_POINT
        .min((MOST_PIXELS / (width * height)).sqrt())
        .min(LONGEST_SIDE / width.max(height));
    budget::reserve((4.0 * width * height * scale * scale) as usize);
    let [columns, rows] = picture.size.map(|side| (side * scale).ceil() as u32);
    let mut pixels = Pixmap::new(columns, rows)?;
    let face = font::face();
    let view = Transform::from_scale(scale as f32, scale as f32);
    pixels.fill(Color::WHITE);
    for mark in &picture.marks {
        budget::tick_by(16);
        for part in &mark.shape.primitives() {
            match part {
                Primitive::Path(path) => draw_path(&mut pixels, path, view),
                Primitive::Text(text) => draw_text(&mut pixels, text, &face, view),
            }
        }
    }
    encoded(&pixels, scale).ok()
}

fn draw_path(pixels: &mut Pixmap, path: &Path, view: Transform) {
    let mut builder = PathBuilder::new();
    builder.move_to(path.start[0] as f32, path.start[1] as f32);
    for &segment in &path.segments {
        match segment {
            Segment::Line([x, y]) => builder.line_to(x as f32, y as f32),
            Segment::Curve([[a, b], [c, d], [x, y]]) => {
                builder.cubic_to(a as f32, b as f32, c as f32, d as f32, x as f32, y as f32);
            }
        }
    }
    if path.fill.is_some() {
        builder.close();
    }
    let Some(outline) = builder.finish() else {
        return;
    };
    if let Some(fill) = path.fill {
        pixels.fill_path(&outline, &paint(fill), FillRule::Winding, view, None);
    }
    if let Some(pen) = path.pen {
        let dash = pen
            .dashes()
            .and_then(|[on, off]| StrokeDash::new(vec![on as f32, off as f32], 0.0));
        let stroke = Stroke {
            width: pen.width as f32,
            dash,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        pixels.stroke_path(&outline, &paint(pen.colour), &stroke, view, None);
    }
}

fn draw_text(pixels: &mut Pixmap, text: &Text, face: &Face, view: Transform) {
    let em = FONT_SIZE as f32 / f32::from(face.units_per_em());
    let line = view
        .pre_translate(text.centre[0] as f32, text.centre[1] as f32)
        .pre_rotate(if text.is_upright { -90.0 } else { 0.0 })
        .pre_scale(text.label.scale as f32, text.label.scale as f32);
    let half_width = text.label.width() / text.label.scale / 2.0;
    for (place, symbol) in text.label.text.chars().enumerate() {
        let mut outline = Outline(PathBuilder::new());
        face.outline_glyph(face.glyph_index(symbol).unwrap_or_default(), &mut outline);
        if let Some(path) = outline.0.finish() {
            let left = place as f64 * LETTER_WIDTH - half_width;
            let letter = line
                .pre_translate(left as f32, font::BASELINE as f32)
                .pre_scale(em, -em);
            pixels.fill_path(&path, &paint(text.colour), FillRule::Winding, letter, None);
        }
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
