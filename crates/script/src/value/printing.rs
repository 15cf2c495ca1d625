//! Writing the calculator's values.

use std::fmt;

use upstar_values::{Game, Style, TooLong, Writer, budget, limits};

use super::number::Number;
use super::object::Object;
use super::{Datum, Value};
use crate::syntax::lexer;
use crate::syntax::symbol::symbol;

struct Page {
    text: String,
    games: Writer,
    style: Style,
    limit: usize,
}

impl Page {
    fn put(&mut self, text: impl fmt::Display) -> Result<(), TooLong> {
        _ = fmt::Write::write_fmt(&mut self.text, format_args!("{text}"));
        if self.text.len() > self.limit {
            Err(TooLong)
        } else {
            Ok(())
        }
    }

    fn each<T>(
        &mut self,
        [open, between, close]: [&str; 3],
        items: impl IntoIterator<Item = T>,
        write: fn(&mut Page, T) -> Result<(), TooLong>,
    ) -> Result<(), TooLong> {
        self.put(open)?;
        for (index, item) in items.into_iter().enumerate() {
            self.put(if index == 0 { "" } else { between })?;
            budget::deeper(|| write(self, item))?;
        }
        self.put(close)
    }

    fn entry(&mut self, (key, value): (&Value, &Value)) -> Result<(), TooLong> {
        self.write(key)
            .and_then(|()| self.put(" => "))
            .and_then(|()| self.write(value))
    }

    /// A term that might not read back as one operand is put in parentheses.
    fn term(&mut self, value: &Value) -> Result<(), TooLong> {
        let start = self.text.len();
        self.write(value)?;
        let text = &self.text[start..];
        let is_one_operand = match value.0 {
            Datum::Compound(_) | Datum::Ordinal(_) => false,
            Datum::Loopy(_) if text.contains('&') => false,
            _ if value.is_position() => true,
            _ => {
                text.starts_with('{')
                    || text
                        .chars()
                        .all(|symbol| symbol.is_alphanumeric() || symbol == '/')
            }
        };
        if is_one_operand {
            return Ok(());
        }
        self.text.insert(start, '(');
        self.put(")")
    }

    /// A sum that begins with two plain values is quoted, or reading it would add them up.
    fn sum(&mut self, added: &[Value], subtracted: &[Value]) -> Result<(), TooLong> {
        let first_two = added.iter().chain(subtracted).take(2);
        let is_quoted = first_two.filter(|term| !term.is_position()).count() == 2;
        let quote = if is_quoted { "'" } else { "" };
        let minus = match (added, subtracted) {
            ([], []) => "0",
            (_, []) => "",
            ([], _) if is_quoted => "0 - ",
            ([], _) => "-",
            _ => " - ",
        };
        self.each([quote, " + ", minus], added, Page::term)?;
        self.each(["", " - ", quote], subtracted, Page::term)
    }

    fn object(&mut self, object: &std::sync::Arc<Object>) -> Result<(), TooLong> {
        match object
            .ask(symbol!("ToOutput"), None)
            .or_else(|| object.ask(symbol!("ToString"), None))
        {
            Some(Ok(output)) => {
                return if let Some(text) = output.as_text() {
                    self.put(text)
                } else {
                    budget::deeper(|| self.write(&output))
                };
            }
            Some(Err(_)) => self.put("<its ToOutput fails> ")?,
            None => {}
        }
        let name = object.class.name();
        let board = object
            .parameters
            .first()
            .filter(|_| object.parameters.len() == 1)
            .and_then(|board| board.grid().ok()?.to_text(&object.char_map().ok()?));
        match (&object.outer, board) {
            (Some(outer), Some(board)) => {
                return self.put(format_args!(
                    "{}.{name}({})",
                    outer.class.name(),
                    lexer::quoted(&board)
                ));
            }
            (Some(outer), None) => self.object(outer).and_then(|()| self.put("."))?,
            (None, _) => {}
        }
        self.put(name)?;
        if object.class.definition().is_singleton {
            Ok(())
        } else {
            self.each(["(", ",", ")"], &object.parameters, Page::write)
        }
    }

    fn write(&mut self, value: &Value) -> Result<(), TooLong> {
        let (room, [open, close]) = (
            self.limit.checked_sub(self.text.len()).ok_or(TooLong)?,
            self.style.braces(),
        );
        match &value.0 {
            Datum::Nothing => self.put("Nothing"),
            Datum::Boolean(truth) => self.put(truth),
            Datum::Number(Number::Dyadic(number)) if number.bits() / 4 > room => Err(TooLong),
            Datum::Number(number) => self.put(number.to_text(self.style)),
            Datum::Game(game) => self
                .games
                .write(*game, room)
                .and_then(|text| self.put(text)),
            Datum::Loopy(game) => self.put(game.to_text_within(self.style, room)?),
            Datum::Misere(game) => self.put(game.to_text(room)?),
            Datum::Uptimal(uptimal) => self.put(format_args!("Uptimal(\"{uptimal}\")")),
            Datum::Thermograph(thermograph) => self.put(thermograph),
            Datum::Picture(picture) => self.put(format_args!("<picture of {}>", picture.title())),
            Datum::Player(player) => self.put(player),
            Datum::Outcome(outcome) => self.put(outcome),
            Datum::Text(text) => self.put(lexer::quoted(text)),
            Datum::Output(text) => self.put(text),
            Datum::Point(row, column) => self.put(format_args!("({row},{column})")),
            Datum::Grid(grid) if grid.cells().is_empty() => self.put(format_args!(
                "Grid.Empty({},{})",
                grid.rows(),
                grid.columns()
            )),
            Datum::Grid(grid) | Datum::Strip(grid) => {
                let (class, rows) = (
                    if matches!(value.0, Datum::Grid(_)) {
                        "Grid"
                    } else {
                        "Strip"
                    },
                    grid.cells().chunks(grid.columns().max(1)),
                );
                self.put(class)?;
                self.each([".FromRows([", ",", "])"], rows, |page, row| {
                    page.each(["[", ",", "]"], row, |page, cell| page.put(cell))
                })
            }
            Datum::List(elements) => match elements.range() {
                Some([first, last, step]) if step.is_one() => {
                    self.put(format_args!("{first}..{last}"))
                }
                Some([first, last, step]) => self.put(format_args!("{first}..{last}..{step}")),
                None => self.each(["[", ",", "]"], elements.iter(), Page::write),
            },
            Datum::Set(elements) => self.each([open, ",", close], elements.iter(), Page::write),
            Datum::Map([keys, _]) if keys.is_empty() => self.put(format_args!("{open}=>{close}")),
            Datum::Map([keys, values]) => self.each(
                [open, ", ", close],
                keys.iter().zip(values.iter()),
                Page::entry,
            ),
            Datum::Mutable(_) => self.each(
                ["MutableList([", ",", "])"],
                value.frozen().spliced(),
                Page::write,
            ),
            Datum::Record(shape, values) => {
                self.put(shape.name)?;
                self.each(
                    ["(", ", ", ")"],
                    shape.fields.iter().zip(values.iter()),
                    |page, (field, value)| page.entry((&Value::output(*field), value)),
                )
            }
            Datum::Shape(shape) => self.put(shape.name),
            Datum::Function(function) => self.put(
                function
                    .program
                    .text(function.program.node(function.definition).span),
            ),
            Datum::Builtin(builtin) => self.put(builtin.name),
            Datum::Script(program) => self.put(format_args!(
                "<the script {}>",
                program.source.file.as_deref().unwrap_or_default()
            )),
            Datum::Class(class, outer) => {
                outer
                    .iter()
                    .try_for_each(|outer| self.object(outer).and_then(|()| self.put(".")))?;
                self.put(class.name())
            }
            Datum::Object(object) => self.object(object),
            Datum::Space(name) => self.put(name),
            Datum::Family(family) => self.put(family.name()),
            Datum::Rules(rules) => self.put(rules),
            Datum::Position(position) => self.put(position),
            Datum::Form([left, right]) => {
                self.put("'")?;
                self.each([open, ",", "|"], left.iter(), Page::write)?;
                self.each(["", ",", close], right.iter(), Page::write)?;
                self.put("'")
            }
            Datum::Compound([added, subtracted]) => self.sum(added, subtracted),
            Datum::Ordinal(parts) => self.each(["", " : ", ""], parts.iter(), Page::term),
            Datum::Variant(game) => {
                self.each(["ImpartialVariantGame(", "", ")"], game.iter(), Page::write)
            }
        }
    }
}

impl Value {
    /// The value as text that reads back, unless that passes the print limit of 1 MiB.
    pub fn to_text(&self, style: Style) -> Result<String, TooLong> {
        self.to_text_within(style, limits::PRINT_BYTES)
    }

    pub(crate) fn to_text_within(&self, style: Style, bytes: usize) -> Result<String, TooLong> {
        let mut page = Page {
            text: String::new(),
            games: Writer::new(style),
            style,
            limit: bytes,
        };
        page.write(self).map(|()| page.text)
    }

    /// What sort of value it is, in a word, for another language to choose a type by.
    #[doc(hidden)]
    pub fn kind(&self) -> &'static str {
        match &self.0 {
            Datum::Nothing => "nothing",
            Datum::Boolean(_) => "boolean",
            Datum::Number(_) => "number",
            Datum::Game(_) | Datum::Loopy(_) | Datum::Uptimal(_) => "game",
            Datum::Text(_) | Datum::Output(_) => "text",
            Datum::Player(_) => "player",
            Datum::Outcome(_) => "outcome",
            Datum::List(_) => "list",
            Datum::Set(_) => "set",
            Datum::Map(_) => "map",
            Datum::Record(..) => "record",
            Datum::Picture(_) => "picture",
            Datum::Rules(_) => "rules",
            Datum::Thermograph(_) => "thermograph",
            _ if self.is_position() => "position",
            _ => "other",
        }
    }

    /// The numerator and the denominator, if it is a number. Infinity is ±1/0.
    pub fn as_ratio(&self) -> Option<(dashu_int::IBig, dashu_int::IBig)> {
        self.as_number().map(Number::parts)
    }

    /// A description in angle brackets, for a value that is too long to print.
    pub fn summary(&self) -> String {
        if let Some(game) = self.as_typed_loopy() {
            return game.summary();
        }
        match self.as_elements() {
            Some(elements) => format!(
                "<too long to print: a collection of {} elements>",
                elements.len()
            ),
            None => self
                .as_game()
                .map_or_else(|| "<too long to print>".to_owned(), Game::summary),
        }
    }
}

/// The value in [`Style::Text`], or its summary if that is too long.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            &self
                .to_text(Style::Text)
                .unwrap_or_else(|TooLong| self.summary()),
        )
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
