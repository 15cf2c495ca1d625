//! PDF: one page that just holds the picture, with text that can be searched and copied.
//!
//! The file has no date and no identifier, so a picture always gives the same bytes.

mod letters;

use pdf_writer::types::LineJoinStyle;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use upstar_values::budget;

use super::font::BASELINE;
use crate::picture::{Colour, Path, Picture, Primitive, Segment, Text};
use letters::Letters;

/// PDF allows no longer page, in points, so a larger picture is scaled down.
const LONGEST_SIDE: f64 = 14_400.0;
const SHORTEST_SIDE: f64 = 3.0;
const FONT: Name = Name(b"Letters");

pub(super) fn write(picture: &Picture) -> Result<Vec<u8>, &'static str> {
    let [width, height] = picture.size;
    let scale = (LONGEST_SIDE / width.max(height)).min(1.0);
    let [page_width, page_height] = picture
        .size
        .map(|side| (side * scale).clamp(SHORTEST_SIDE, LONGEST_SIDE) as f32);

    let mut letters = Letters::default();
    let mut content = Content::new();
    // A picture is measured down from its top, and a page up from its foot.
    content.transform([scale as f32, 0.0, 0.0, -scale as f32, 0.0, page_height]);
    content.set_line_join(LineJoinStyle::RoundJoin);
    for mark in &picture.marks {
        budget::tick();
        for part in &mark.shape.primitives() {
            match part {
                Primitive::Path(path) => draw_path(&mut content, path),
                Primitive::Text(text) => draw_text(&mut content, text, &mut letters)?,
            }
        }
    }

    let mut pdf = Pdf::new();
    // pdfLaTeX warns of a figure whose version is later than its own.
    pdf.set_version(1, 4);
    let mut next = Ref::new(1);
    let [catalog, pages, page_id, contents, about] = [(); 5].map(|()| next.bump());
    let font = letters.embed(&mut pdf, &mut next)?;
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page_id]).count(1);
    let mut page = pdf.page(page_id);
    page.parent(pages).contents(contents);
    page.media_box(Rect::new(0.0, 0.0, page_width, page_height));
    page.resources().fonts().pairs(font.map(|id| (FONT, id)));
    page.finish();
    pdf.stream(contents, &deflated(&content.finish()))
        .filter(Filter::FlateDecode);
    pdf.document_info(about)
        .title(TextStr(&picture.title))
        .subject(TextStr(&picture.key.join(" ")))
        .producer(TextStr("Upstar"));
    Ok(pdf.finish())
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 3)
}

/// A length to a hundredth of a point, which is short to write.
fn rounded(length: f64) -> f32 {
    ((100.0 * length).round() / 100.0) as f32
}

fn channels(colour: Colour) -> [f32; 3] {
    colour.map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
}

fn set_fill(content: &mut Content, colour: Colour) {
    let [red, green, blue] = channels(colour);
    content.set_fill_rgb(red, green, blue);
}

fn draw_path(content: &mut Content, path: &Path) {
    if let Some(fill) = path.fill {
        set_fill(content, fill);
    }
    if let Some(pen) = path.pen {
        let [red, green, blue] = channels(pen.colour);
        content.set_stroke_rgb(red, green, blue);
        content.set_line_width(rounded(pen.width));
        content.set_dash_pattern(pen.dashes().into_iter().flatten().map(rounded), 0.0);
    }
    content.move_to(rounded(path.start[0]), rounded(path.start[1]));
    for &segment in &path.segments {
        match segment {
            Segment::Line([x, y]) => content.line_to(rounded(x), rounded(y)),
            Segment::Curve(points) => {
                let [[a, b], [c, d], [x, y]] = points.map(|point| point.map(rounded));
                content.cubic_to(a, b, c, d, x, y)
            }
        };
    }
    match (path.fill, path.pen) {
        (Some(_), Some(_)) => content.close_fill_nonzero_and_stroke(),
        (Some(_), None) => content.fill_nonzero(),
        (None, Some(_)) => content.stroke(),
        (None, None) => content.end_path(),
    };
}

fn draw_text(
    content: &mut Content,
    text: &Text,
    letters: &mut Letters,
) -> Result<(), &'static str> {
    if text.label.text.is_empty() {
        return Ok(());
    }
    let [x, y] = text.centre;
    let half = text.label.width() / 2.0;
    let baseline = BASELINE * text.label.scale;
    // These are the direction of the line, the direction of the letters' tops, and the start.
    let placing = if text.is_upright {
        [0.0, -1.0, -1.0, 0.0, x + baseline, y + half]
    } else {
        [1.0, 0.0, 0.0, -1.0, x - half, y + baseline]
    };
    set_fill(content, text.colour);
    content
        .begin_text()
        .set_font(FONT, text.label.height() as f32)
        .set_text_matrix(placing.map(rounded))
        .show(Str(&letters.encode(&text.label.text)?))
        .end_text();
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Format;
    use crate::picture::{BLACK, Pen};

    fn page_size(picture: &Picture) -> Vec<f64> {
        let pdf = String::from_utf8_lossy(&write(picture).unwrap()).into_owned();
        let (_, rest) = pdf.split_once("/MediaBox [0 0 ").unwrap();
        let (sides, _) = rest.split_once(']').unwrap();
        sides.split(' ').map(|side| side.parse().unwrap()).collect()
    }

    #[test]
    fn the_page_is_the_picture_as_far_as_pdf_allows() {
        let diagonal = |corner| {
            let mut picture = Picture::default();
            picture.line(&[[0.0; 2], corner], Pen::new(BLACK, 1.0));
            picture.finished("a line")
        };
        assert_eq!(page_size(&diagonal([88.0, 38.0])), [100.0, 50.0]);
        assert_eq!(page_size(&diagonal([28_788.0, 88.0])), [14_400.0, 50.0]);
        assert_eq!(page_size(&diagonal([0.0, 1e6])), [3.0, 14_400.0]);
    }

    #[test]
    fn a_character_that_the_font_lacks_is_remarked_on() {
        let warning = |text: &str| Picture::default().captioned(text).warning(Format::Pdf);
        assert_eq!(warning("é ω ↑∗ ‖ ж"), None);
        assert!(warning("棋").is_some());
    }
}
