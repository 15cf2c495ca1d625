//! Laying a loopy graph out in braces, with a label on each vertex that play returns to.

use super::form_sharing::Sharing;
use super::loopy_names::name_of;
use super::writer::MOST_BARS;
use super::{Style, TooLong, Writer, cgsuite_names};
use crate::budget;
use crate::loopy::Form;
use crate::player::Player::{self, Left, Right};
use crate::short::Game;

/// Each word is charged this many bytes more than its length, for the punctuation around it.
const PUNCTUATION_BYTES: usize = 3;
/// Labels use the letters from a to u. They stop short of v, which is a down.
const LABEL_LETTERS: usize = 21;

/// The text of `form`, unless it takes more than about `limit` bytes.
pub(super) fn write(form: &Form, style: Style, limit: usize) -> Result<String, TooLong> {
    FormWriter::new(form, style, limit, None).text()
}

/// As [`write`], but the text reads back with just the vertices of `form`.
pub(super) fn write_exactly(form: &Form, style: Style, limit: usize) -> Result<String, TooLong> {
    // A label comes before its braces, so it takes a first draft to find which need one.
    let mut writer = FormWriter::new(form, style, limit, Some(Sharing::new(form)));
    let draft = writer.text()?;
    match writer.sharing.and_then(Sharing::for_second_draft) {
        None => Ok(draft),
        sharing => FormWriter::new(form, style, limit, sharing).text(),
    }
}

/// The text of a vertex, or of one player's options.
struct Piece {
    text: String,
    /// If this is not 0, the text still lacks its braces, and has a run of this many bars.
    bars: u8,
}

impl Piece {
    /// A piece that needs no more braces.
    fn closed(text: String) -> Piece {
        Piece { text, bars: 0 }
    }

    fn braced(self, style: Style) -> String {
        let [open, close] = style.braces();
        if self.bars == 0 {
            self.text
        } else {
            format!("{open}{}{close}", self.text)
        }
    }
}

/// A vertex whose braces are open.
struct OpenVertex {
    vertex: u32,
    /// Unless it is shared, it gets a label when an option first refers back to it.
    label: Option<String>,
}

struct FormWriter<'a> {
    form: &'a Form,
    style: Style,
    /// This writes the vertices that are short games.
    shorts: Writer,
    /// The number of bytes that may still be written.
    room: usize,
    /// The open vertices, outermost first.
    path: Vec<OpenVertex>,
    label_count: usize,
    /// Without this, a vertex is written again wherever play reaches it by another way.
    sharing: Option<Sharing<'a>>,
}

impl<'a> FormWriter<'a> {
    fn new(form: &'a Form, style: Style, limit: usize, sharing: Option<Sharing<'a>>) -> Self {
        FormWriter {
            form,
            style,
            shorts: Writer::new(style),
            room: limit,
            path: Vec::new(),
            label_count: 0,
            sharing,
        }
    }

    fn text(&mut self) -> Result<String, TooLong> {
        Ok(self.vertex(0)?.braced(self.style))
    }

    fn charge(&mut self, bytes: usize) -> Result<(), TooLong> {
        self.room = self
            .room
            .checked_sub(bytes + PUNCTUATION_BYTES)
            .ok_or(TooLong)?;
        Ok(())
    }

    fn word(&mut self, text: String) -> Result<Piece, TooLong> {
        self.charge(text.len())?;
        Ok(Piece::closed(text))
    }

    /// Only in CGSuite's style may a short game lose its braces to the bars of a loopy one.
    fn short(&mut self, game: Game) -> Result<Piece, TooLong> {
        let text = self.shorts.write(game, self.room)?;
        let word = self.word(text)?;
        match self.shorts.outer_bars(game) {
            bars @ 1.. if self.style == Style::Cgsuite => {
                let text = word.text[1..word.text.len() - 1].to_owned();
                Ok(Piece { text, bars })
            }
            _ => Ok(word),
        }
    }

    /// The text of a vertex that is ± its Left options. A sole option that is a sum of a number
    /// and a name stands in parentheses.
    fn switch(&mut self, vertex: u32) -> Result<Piece, TooLong> {
        let options = budget::deeper(|| self.side(vertex, Left))?;
        let is_sole = self.form.options(vertex, Left).len() == 1;
        let text = options.braced(self.style);
        let sign = self.style.plus_minus();
        Ok(Piece::closed(if !is_sole {
            format!("{sign}{{{text}}}")
        } else if text.starts_with('{') || text.chars().all(char::is_alphabetic) {
            format!("{sign}{text}")
        } else {
            format!("{sign}({text})")
        }))
    }

    fn vertex(&mut self, vertex: u32) -> Result<Piece, TooLong> {
        if let Some(game) = self.form.short_value(vertex) {
            return self.short(game);
        }
        if let Some(level) = self.path.iter().position(|open| open.vertex == vertex) {
            let text = self.reference(level);
            return self.word(text);
        }
        if let Some(label) = self.sharing.as_mut().and_then(|it| it.refer_back(vertex)) {
            return self.word(label);
        }
        if self.style != Style::Explicit
            && let Some(name) = name_of(self.form, vertex, self.style)
            && (self.sharing.as_mut()).is_none_or(|it| it.give_name(vertex, &name))
        {
            return self.word(name);
        }
        if self.style == Style::Cgsuite {
            if let Some(name) =
                budget::deeper(|| cgsuite_names::tiny(self.form, vertex, self.room))?
            {
                return self.word(name);
            }
            if cgsuite_names::is_switch(self.form, vertex) {
                return self.switch(vertex);
            }
        }

        self.charge(0)?;
        let is_shared = self.sharing.as_ref().is_some_and(|it| it.is_shared(vertex));
        let label = is_shared.then(|| self.new_label());
        self.path.push(OpenVertex { vertex, label });
        let left = budget::deeper(|| self.side(vertex, Left))?;
        let right = budget::deeper(|| self.side(vertex, Right))?;
        let label = self.path.pop().and_then(|open| open.label);
        if let Some(sharing) = &mut self.sharing {
            sharing.close(vertex, label.clone());
        }

        let bars = left.bars.max(right.bars) + 1;
        let text = format!("{}{}{}", left.text, self.style.bars(bars), right.text);
        let piece = Piece { text, bars };
        if let Some(label) = label {
            return Ok(Piece::closed(label + &piece.braced(self.style)));
        }
        // Beside an empty side, the bars of an enclosing game would run into these.
        if left.text.is_empty() || right.text.is_empty() {
            return Ok(Piece::closed(piece.braced(self.style)));
        }
        Ok(piece)
    }

    /// The text of a move back to the open vertex at this `level` of the path.
    fn reference(&mut self, level: usize) -> String {
        if level + 1 == self.path.len() {
            return self.style.word("pass");
        }
        if let Some(label) = &self.path[level].label {
            return label.clone();
        }
        let label = self.new_label();
        self.path[level].label = Some(label.clone());
        label
    }

    fn new_label(&mut self) -> String {
        self.label_count += 1;
        label(self.label_count - 1)
    }

    fn side(&mut self, vertex: u32, player: Player) -> Result<Piece, TooLong> {
        let mut options = self.form.options(vertex, player).to_vec();
        if let [only] = options[..] {
            let piece = self.vertex(only)?;
            if piece.bars >= MOST_BARS || self.style == Style::Explicit {
                return Ok(Piece::closed(piece.braced(self.style)));
            }
            return Ok(piece);
        }
        // Short games come first, and a pass comes last.
        let value = |option| self.form.short_value(option);
        let rank = |option| (value(option).is_none(), option == vertex);
        options.sort_by(|&a, &b| match (value(a), value(b)) {
            (Some(g), Some(h)) => self.shorts.compare(g, h),
            _ => rank(a).cmp(&rank(b)),
        });
        let mut texts = Vec::new();
        for option in options {
            texts.push(self.vertex(option)?.braced(self.style));
        }
        Ok(Piece::closed(texts.join(",")))
    }
}

/// The labels are a, b, c, …, u, and then a1, b1, and so on.
fn label(index: usize) -> String {
    let letter = char::from(b'a' + (index % LABEL_LETTERS) as u8);
    match index / LABEL_LETTERS {
        0 => letter.to_string(),
        round => format!("{letter}{round}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::loopy::samples::named;

    #[test]
    fn a_cycle_has_a_label_unless_it_is_a_pass() {
        let explicit = |name| write(named(name).form().unwrap(), Style::Explicit, 100).unwrap();
        assert_eq!(explicit("over"), "{0|pass}");
        assert_eq!(explicit("tisn"), "a{|{a|}}");
    }

    #[test]
    fn no_label_reads_as_a_down() {
        assert_eq!([0, 20, 21, 43].map(label), ["a", "u", "a1", "b2"]);
    }
}
