//! Writing loopy games: by name, or in braces with a label on each vertex that play returns to.

use std::fmt;

use super::writer::MOST_BARS;
use super::{Style, TooLong, Writer};
use crate::Player::{self, Left, Right};
use crate::loopy::Form;
use crate::{Dyadic, Game, Loopy, budget, limits};

impl Loopy {
    /// The value as text: a stopper's simplest form, or `onside & offside`.
    pub fn to_text(&self, style: Style) -> Result<String, TooLong> {
        self.to_text_within(style, limits::PRINT_BYTES)
    }

    #[doc(hidden)]
    pub fn to_text_within(&self, style: Style, limit: usize) -> Result<String, TooLong> {
        let [on, off] = Player::BOTH.map(|player| self.side_form(player));
        if on == off {
            return on.to_text_within(style, limit);
        }
        if on == Loopy::on().side_form(Left) && off == (-&Loopy::on()).side_form(Right) {
            return Ok(style.word("dud"));
        }
        let onside = on.as_side(on.to_text_within(style, limit)?, style) + style.ampersand();
        let offside = off.to_text_within(style, limit.saturating_sub(onside.len()))?;
        Ok(onside + &off.as_side(offside, style))
    }

    /// A description in angle brackets, for a value that is too long to print.
    pub fn summary(&self) -> String {
        let [on, off] = Player::BOTH.map(|player| self.side_form(player).vertex_count());
        format!(
            "<too long to print: a loopy game, outcome {}, sides of {on} and {off} vertices>",
            self.outcome()
        )
    }

    /// One line in which each vertex of each side is written once. It has no length limit.
    pub fn to_listing(&self) -> String {
        let [on, off] = Player::BOTH.map(|player| self.side_form(player));
        let side = |form: &Form| form.as_side(form.listed(), Style::Text);
        let sides = if on == off {
            on.listed()
        } else {
            format!("{} & {}", side(on), side(off))
        };
        format!("{} {sides}", super::listing::HEADER)
    }
}

impl Form {
    /// The graph itself as text, with no simplification of the vertices that reach a cycle.
    pub fn to_text(&self, style: Style) -> Result<String, TooLong> {
        self.to_text_within(style, limits::PRINT_BYTES)
    }

    fn to_text_within(&self, style: Style, limit: usize) -> Result<String, TooLong> {
        let mut writer = FormWriter {
            form: self,
            style,
            shorts: Writer::new(style),
            room: limit,
            path: Vec::new(),
            labels: 0,
        };
        Ok(writer.vertex(0)?.braced(style))
    }

    /// The `text` of this graph, ready to stand beside `&`, which binds more tightly than the plus in `1+*2`.
    fn as_side(&self, text: String, style: Style) -> String {
        let is_sum = self
            .short_value(0)
            .and_then(Game::nus)
            .is_some_and(|nus| style.needs_plus(nus));
        if is_sum { format!("({text})") } else { text }
    }

    /// A label stays in force to the end of the outermost braces, so each vertex is defined once.
    fn listed(&self) -> String {
        fn list(form: &Form, vertex: u32, defined: &mut [bool], text: &mut String) {
            let is_plain = |game: &Game| game.nus().is_some();
            if let Some(game) = form.short_value(vertex).filter(is_plain) {
                return text.push_str(
                    &Writer::new(Style::Text)
                        .write(game, usize::MAX)
                        .unwrap_or_default(),
                );
            }
            *text += &format!("_{vertex}");
            if !std::mem::replace(&mut defined[vertex as usize], true) {
                for player in Player::BOTH {
                    text.push(['{', '|'][player]);
                    for (index, &option) in form.options(vertex, player).iter().enumerate() {
                        text.push_str(if index == 0 { "" } else { "," });
                        budget::deeper(|| list(form, option, defined, text));
                    }
                }
                text.push('}');
            }
        }
        let mut text = String::new();
        list(self, 0, &mut vec![false; self.vertex_count()], &mut text);
        text
    }
}

/// A vertex's text. If `bars` is not 0 the text still lacks its braces, and has a run of that many.
struct Piece {
    text: String,
    bars: u8,
}

impl Piece {
    fn braced(self, style: Style) -> String {
        let [open, close] = style.braces();
        if self.bars == 0 {
            self.text
        } else {
            format!("{open}{}{close}", self.text)
        }
    }
}

struct FormWriter<'a> {
    form: &'a Form,
    style: Style,
    shorts: Writer,
    /// Bytes that may still be written.
    room: usize,
    /// The vertices whose braces are open, and the labels of those that have been referred to.
    path: Vec<(u32, Option<String>)>,
    /// How many labels have been used.
    labels: usize,
}

impl FormWriter<'_> {
    fn word(&mut self, text: String) -> Result<Piece, TooLong> {
        self.room = self.room.checked_sub(text.len() + 3).ok_or(TooLong)?;
        Ok(Piece { text, bars: 0 })
    }

    fn vertex(&mut self, vertex: u32) -> Result<Piece, TooLong> {
        if let Some(game) = self.form.short_value(vertex) {
            let text = self.shorts.write(game, self.room)?;
            return self.word(text);
        }
        if let Some(level) = self.path.iter().position(|&(open, _)| open == vertex) {
            let text = if level + 1 == self.path.len() {
                self.style.word("pass")
            } else {
                let fresh = || {
                    self.labels += 1;
                    label(self.labels - 1)
                };
                self.path[level].1.get_or_insert_with(fresh).clone()
            };
            return self.word(text);
        }
        if let Some(name) = self.name(vertex).filter(|_| self.style != Style::Explicit) {
            return self.word(name);
        }
        self.word(String::new())?;
        self.path.push((vertex, None));
        let (left, right) = (
            budget::deeper(|| self.side(vertex, Left))?,
            budget::deeper(|| self.side(vertex, Right))?,
        );
        // Beside an empty side, the bars of an enclosing game would run into these.
        let needs_braces = left.text.is_empty() || right.text.is_empty();
        let bars = left.bars.max(right.bars) + 1;
        let piece = Piece {
            text: format!("{}{}{}", left.text, self.style.bars(bars), right.text),
            bars,
        };
        Ok(match self.path.pop().and_then(|(_, label)| label) {
            Some(label) => Piece {
                text: label + &piece.braced(self.style),
                bars: 0,
            },
            None if needs_braces => Piece {
                text: piece.braced(self.style),
                bars: 0,
            },
            None => piece,
        })
    }

    fn side(&mut self, vertex: u32, player: Player) -> Result<Piece, TooLong> {
        let mut options = self.form.options(vertex, player).to_vec();
        options.sort_by(
            |&a, &b| match (self.form.short_value(a), self.form.short_value(b)) {
                (Some(a), Some(b)) => a.print_order(b),
                (ours, theirs) => {
                    (ours.is_none(), a == vertex).cmp(&(theirs.is_none(), b == vertex))
                }
            },
        );
        let mut pieces = options
            .into_iter()
            .map(|option| self.vertex(option))
            .collect::<Result<Vec<_>, _>>()?;
        if let Some(only) = pieces.pop_if(|_| self.form.options(vertex, player).len() == 1) {
            let keeps_braces = only.bars >= MOST_BARS || self.style == Style::Explicit;
            return Ok(if keeps_braces {
                Piece {
                    text: only.braced(self.style),
                    bars: 0,
                }
            } else {
                only
            });
        }
        Ok(Piece {
            text: pieces
                .into_iter()
                .map(|piece| piece.braced(self.style))
                .collect::<Vec<_>>()
                .join(","),
            bars: 0,
        })
    }

    /// The number x and the m for which `vertex` is x + \*m.
    fn star(&self, vertex: u32) -> Option<(&'static Dyadic, u64)> {
        self.form
            .short_value(vertex)?
            .nus()
            .filter(|nus| nus.ups == 0)
            .map(|nus| (&nus.number, nus.nimber))
    }

    /// The x and m for which `vertex` has the form of x ± ↑^\[on\] + \*m: {x, pass | x}, or {pass | x + \*(m xor 1)}.
    fn upon(&self, vertex: u32, ahead: Player) -> Option<(&'static Dyadic, u64)> {
        let &[theirs] = self.form.options(vertex, ahead.opponent()) else {
            return None;
        };
        let (number, nimber) = self.star(theirs)?;
        let mut expected = if nimber == 0 {
            vec![vertex, theirs]
        } else {
            vec![vertex]
        };
        expected.sort_unstable();
        (self.form.options(vertex, ahead) == expected).then_some((number, nimber ^ 1))
    }

    /// The name of a vertex whose graph is exactly that of a named game.
    fn name(&self, vertex: u32) -> Option<String> {
        let (form, style) = (self.form, self.style);
        let beside = |number: &Dyadic, name: String| {
            if number.is_zero() {
                name
            } else {
                style.number(number) + &name
            }
        };
        let is_on = |vertex, ahead: Player| {
            form.options(vertex, ahead) == [vertex]
                && form.options(vertex, ahead.opponent()).is_empty()
        };
        Player::BOTH.into_iter().find_map(|ahead| {
            let (mine, theirs) = (form.options(vertex, ahead), form.options(vertex, ahead.opponent()));
            let power = |number, summed, nimber| {
                beside(number, style.power(ahead, &style.word("on"), summed) + &style.nimber(nimber))
            };
            if is_on(vertex, ahead) {
                return Some(style.word(["on", "off"][ahead]));
            }
            if let Some((number, nimber)) = self.upon(vertex, ahead) {
                return Some(power(number, true, nimber));
            }
            let &[reply] = theirs else { return None };
            match *mine {
                [only] if only == vertex && reply == vertex => return Some(style.word("dud")),
                [only] if ahead == Left && is_on(only, Left) && is_on(reply, Right) => {
                    return Some(style.plus_minus().to_owned() + &style.word("on"));
                }
                [only] if reply == vertex => {
                    return Some(beside(
                        form.short_value(only)?.as_number()?,
                        style.word(["over", "under"][ahead]),
                    ));
                }
                [only] if form.options(reply, ahead) == [only] && matches!(*form.options(reply, ahead.opponent()), [threat] if is_on(threat, ahead.opponent())) => {
                    let [open, close] = style.tiny(ahead);
                    return Some(beside(form.short_value(only)?.as_number()?, format!("{open}{}{close}", style.word("on"))));
                }
                _ => {}
            }
            let (number, nimber) = self.upon(reply, ahead.opponent())?;
            let is_smaller = |&option: &u32| {
                self.star(option).is_some_and(|star| star.0 == number && star.1 <= nimber ^ 1)
            };
            (mine.len() as u64 == (nimber ^ 1) + 1 && mine.iter().all(is_smaller))
                .then(|| power(number, false, nimber ^ 1))
        })
    }
}

/// a, b, c, …, u, then a1, b1, …. It stops short of v, which is a down.
fn label(index: usize) -> String {
    let letter = char::from(b'a' + (index % 21) as u8);
    if index < 21 {
        letter.to_string()
    } else {
        format!("{letter}{}", index / 21)
    }
}

/// The value in [`Style::Text`], or its summary if that is too long.
impl fmt::Display for Loopy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            &self
                .to_text(Style::Text)
                .unwrap_or_else(|TooLong| self.summary()),
        )
    }
}

impl fmt::Debug for Loopy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
