//! The kinds of file that a picture can be written as.

mod dot;
mod font;
mod pdf;
mod png;
mod svg;
mod tikz;

use std::path::Path;

use crate::picture::Picture;

/// A kind of file.
///
/// ```
/// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
/// use upstar::{Format, Game, Picture};
///
/// let bytes = Picture::of_game(Game::nimber(2), None).render(Format::Png).unwrap();
/// assert!(bytes.starts_with(b"\x89PNG"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// SVG is for the web and for most editors.
    Svg,
    /// PNG has 216 pixels an inch, or fewer if it is very large.
    Png,
    /// A `tikzpicture`, to put in a document.
    Tikz,
    /// A whole LaTeX document.
    Tex,
    /// DOT is for Graphviz to lay out. Only graphs have it.
    Dot,
    /// One page that just holds the picture, as vectors, with its font embedded.
    Pdf,
}

impl Format {
    /// The format with this extension.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::Format;
    ///
    /// assert_eq!(Format::named("gv"), Ok(Format::Dot));
    /// assert!(Format::named("bmp").is_err());
    /// ```
    pub fn named(extension: &str) -> Result<Format, &'static str> {
        match extension.to_ascii_lowercase().as_str() {
            "svg" => Ok(Format::Svg),
            "png" => Ok(Format::Png),
            "pdf" => Ok(Format::Pdf),
            "tikz" => Ok(Format::Tikz),
            "tex" => Ok(Format::Tex),
            "dot" | "gv" => Ok(Format::Dot),
            _ => Err("the formats are svg, pdf, png, tikz (a fragment), tex (a document) and dot"),
        }
    }

    /// The usual extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Format::Svg => "svg",
            Format::Png => "png",
            Format::Pdf => "pdf",
            Format::Tikz => "tikz",
            Format::Tex => "tex",
            Format::Dot => "dot",
        }
    }

    /// Whether its files are not text, and so should not be written to a terminal.
    pub fn is_binary(self) -> bool {
        matches!(self, Format::Png | Format::Pdf)
    }

    /// The format that a file's name asks for.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::Format;
    ///
    /// assert_eq!(Format::of("figures/star.SVG".as_ref()), Ok(Format::Svg));
    /// ```
    pub fn of(path: &Path) -> Result<Format, &'static str> {
        Format::named(&path.extension().unwrap_or_default().to_string_lossy())
    }
}

impl Picture {
    /// The formats that it can be written in.
    pub fn formats(&self) -> Vec<Format> {
        let mut formats = vec![
            Format::Svg,
            Format::Pdf,
            Format::Png,
            Format::Tikz,
            Format::Tex,
        ];
        if !self.diagrams.is_empty() {
            formats.push(Format::Dot);
        }
        formats
    }

    /// What the file in this format cannot show, or what may keep it from being used, if anything.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::{Format, Game, Picture};
    ///
    /// assert_eq!(Picture::of_game(Game::nimber(2), None).warning(Format::Tex), None);
    /// ```
    pub fn warning(&self, format: Format) -> Option<&'static str> {
        let labels = self.marks.iter().filter_map(|mark| mark.shape.label());
        match format {
            Format::Png | Format::Pdf => font::lacks_any(labels).then_some(font::LACKING),
            Format::Tikz | Format::Tex => tikz::warning(self),
            Format::Svg | Format::Dot => None,
        }
    }

    /// As [`Picture::cut`], for the file in this format. DOT is not cut for want of room.
    #[doc(hidden)]
    pub fn cut_in(&self, format: Format) -> Option<&str> {
        let is_whole = format == Format::Dot && self.whole_diagram.is_some();
        self.cut().filter(|_| !is_whole)
    }

    /// The contents of a file.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::{Format, Game, Picture};
    ///
    /// let bytes = Picture::of_game(Game::nimber(2), None).render(Format::Dot).unwrap();
    /// assert_eq!(String::from_utf8(bytes).unwrap().matches("->").count(), 6);
    /// ```
    pub fn render(&self, format: Format) -> Result<Vec<u8>, &'static str> {
        match format {
            Format::Svg => Ok(svg::write(self).into()),
            Format::Png => png::write(self).ok_or("the picture is too large for PNG"),
            Format::Pdf => pdf::write(self),
            Format::Tikz => Ok(tikz::write(self).into()),
            Format::Tex => Ok(tikz::write_document(self).into()),
            Format::Dot if self.diagrams.is_empty() => {
                Err("DOT is for graphs, and this picture is not one")
            }
            Format::Dot => {
                let first = self.whole_diagram.as_ref().unwrap_or(&self.diagrams[0]);
                Ok(dot::write([first].into_iter().chain(&self.diagrams[1..])).into())
            }
        }
    }

    /// The picture as an SVG document, which can also stand inside HTML.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::{Game, Picture};
    ///
    /// let svg = Picture::of_game(Game::integer(1), None).to_svg();
    /// assert!(svg.contains("<title>the graph of 1</title>"));
    /// ```
    pub fn to_svg(&self) -> String {
        svg::write(self)
    }
}
