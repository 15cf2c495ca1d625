//! The text of a loopy game, which is its simplest form or `onside & offside`.

use std::fmt;

use super::form_sharing::has_twins_by_name;
use super::{Style, TooLong, form_writer};
use crate::limits;
use crate::loopy::{Form, Loopy};
use crate::player::Player::{self, Left, Right};
use crate::short::Game;

impl Loopy {
    /// The value as text: a stopper's simplest form, or `onside & offside`.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Loopy, Style};
    /// assert_eq!(Loopy::named("tis").unwrap().to_text(Style::Text).unwrap(), "1 & 0");
    /// ```
    pub fn to_text(&self, style: Style) -> Result<String, TooLong> {
        self.to_text_within(style, limits::PRINT_BYTES)
    }

    /// The value as text, unless that takes more than about `limit` bytes.
    #[doc(hidden)]
    pub fn to_text_within(&self, style: Style, limit: usize) -> Result<String, TooLong> {
        let [on, off] = Player::each(|player| self.side_form(player));
        if on == off {
            return form_writer::write(on, style, limit);
        }
        if on == Loopy::on().side_form(Left) && off == (-&Loopy::on()).side_form(Right) {
            return Ok(style.word("dud"));
        }
        let onside = form_writer::write(on, style, limit)?;
        let start = on.as_side(onside, style) + style.ampersand();
        let offside = form_writer::write(off, style, limit.saturating_sub(start.len()))?;
        Ok(start + &off.as_side(offside, style))
    }

    /// A description in angle brackets, for a value that is too long to print.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Loopy;
    /// assert!(Loopy::on().summary().contains("a loopy game, outcome L"));
    /// ```
    pub fn summary(&self) -> String {
        let [on, off] = Player::each(|player| self.side_form(player).vertex_count());
        let outcome = self.outcome();
        format!(
            "<too long to print: a loopy game, outcome {outcome}, sides of {on} and {off} vertices>"
        )
    }
}

impl Form {
    /// The graph itself as text, with no simplification of the vertices that reach a cycle. It
    /// reads back with the same tree of play, and so with the same distances.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Loopy, Style};
    /// let tis = Loopy::named("tis").unwrap();
    /// assert_eq!(tis.form().unwrap().to_text(Style::Text).unwrap(), "a{{|a}|}");
    /// ```
    pub fn to_text(&self, style: Style) -> Result<String, TooLong> {
        // The options of `{on,on|}` would read back as one.
        match style != Style::Cgsuite && has_twins_by_name(self, style) {
            true => self.to_exact_text(style),
            false => self.to_plain_text(style),
        }
    }

    /// A text that reads back with just these vertices. One that has two ways to it has a label.
    #[doc(hidden)]
    pub fn to_exact_text(&self, style: Style) -> Result<String, TooLong> {
        form_writer::write_exactly(self, style, limits::PRINT_BYTES)
    }

    /// A text that has each name wherever it fits, and each vertex wherever play reaches it.
    #[doc(hidden)]
    pub fn to_plain_text(&self, style: Style) -> Result<String, TooLong> {
        form_writer::write(self, style, limits::PRINT_BYTES)
    }

    /// Its name if it has one, and otherwise what `write` makes of it.
    #[doc(hidden)]
    pub fn name_or(
        &self,
        write: fn(&Form, Style) -> Result<String, TooLong>,
        style: Style,
    ) -> Result<String, TooLong> {
        match self.name() {
            Some(name) => Ok(style.word(name)),
            None => write(self, style),
        }
    }

    /// Makes the `text` of this graph ready to stand beside `&`, which binds more tightly than the
    /// plus in `1+*2`.
    pub(super) fn as_side(&self, text: String, style: Style) -> String {
        match self.short_value(0).and_then(Game::nus) {
            Some(nus) if style.needs_plus(nus) => format!("({text})"),
            _ => text,
        }
    }
}

/// The value in [`Style::Text`], or its summary if that is too long.
impl fmt::Display for Loopy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_text(Style::Text) {
            Ok(text) => f.pad(&text),
            Err(TooLong) => f.pad(&self.summary()),
        }
    }
}

impl fmt::Debug for Loopy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
