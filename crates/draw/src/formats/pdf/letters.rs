//! The characters that a PDF uses, and the subset of the font that it carries for them.
//!
//! Each character has a code of its own, even if the font lacks it, so that it can be copied.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::deflated;
use crate::formats::font;
use crate::picture::{FONT_SIZE, LETTER_WIDTH};

/// The codes belong to no standard collection of characters.
const OWN_CODES: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};
/// PDF measures a font in this many parts of its size.
const UNITS: f32 = 1000.0;
/// The thickness of an upright stroke, in those parts.
const STEM: f32 = 95.0;

/// The code of each character that has been used. Codes start at 1.
#[derive(Default)]
pub(super) struct Letters(BTreeMap<char, u16>);

impl Letters {
    /// The codes of the characters of `text`, in two bytes each.
    pub fn encode(&mut self, text: &str) -> Result<Vec<u8>, &'static str> {
        let mut bytes = Vec::new();
        for symbol in text.chars() {
            let unused = u16::try_from(self.0.len() + 1)
                .or(Err("the picture has too many different characters for PDF"))?;
            bytes.extend(self.0.entry(symbol).or_insert(unused).to_be_bytes());
        }
        Ok(bytes)
    }

    /// The name of a subset starts with six capitals, which tell it from the other subsets in a
    /// document.
    fn font_name(&self) -> String {
        let mut hash = 0u64;
        for (&symbol, &code) in &self.0 {
            hash = (hash * 65_599 + u64::from(symbol) * u64::from(code)) % 26u64.pow(6);
        }
        let capital = |place: u32| char::from(b'A' + (hash / 26u64.pow(place) % 26) as u8);
        (0..6).map(capital).collect::<String>() + "+DejaVuSansMono"
    }

    /// Writes the font as objects from `next` on, and gives the first, unless there is no text.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Result<Option<Ref>, &'static str> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let face = font::face();
        let mut kept = GlyphRemapper::new();
        let mut glyphs = vec![[0; 2]; self.0.len() + 1];
        let mut meanings = UnicodeCmap::new(Name(b"Letters"), OWN_CODES);
        for (&symbol, &code) in &self.0 {
            let glyph = face.glyph_index(symbol).unwrap_or_default();
            glyphs[usize::from(code)] = kept.remap(glyph.0).to_be_bytes();
            meanings.pair(code, symbol);
        }
        let subset = subsetter::subset(font::file(), 0, &kept)
            .or(Err("the font could not be embedded in the PDF"))?;

        let [whole, inner, descriptor, file, to_glyphs, to_unicode] = [(); 6].map(|()| next.bump());
        let name = self.font_name();
        let name = Name(name.as_bytes());
        pdf.type0_font(whole)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(inner)
            .to_unicode(to_unicode);
        pdf.cid_font(inner)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(OWN_CODES)
            .font_descriptor(descriptor)
            .default_width((UNITS * (LETTER_WIDTH / FONT_SIZE) as f32).round())
            .cid_to_gid_map_stream(to_glyphs);
        let scaled = |length: i16| UNITS * f32::from(length) / f32::from(face.units_per_em());
        let bounds = face.global_bounding_box();
        let [left, foot, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(scaled);
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::FIXED_PITCH | FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, foot, right, top))
            .italic_angle(0.0)
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(scaled(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(STEM)
            .font_file2(file);
        pdf.stream(file, &deflated(&subset))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
        pdf.stream(to_glyphs, glyphs.as_flattened());
        pdf.stream(to_unicode, &meanings.finish());
        Ok(Some(whole))
    }
}
