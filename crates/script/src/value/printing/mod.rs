//! Writing values as text. Wherever it can be, the text is an input that gives the value back.

mod collections;
mod compounds;
mod graphs;
mod latex;
mod objects;
mod rulesets;

use std::fmt;
use std::sync::Arc;

use upstar_rules::Grid;
use upstar_study::Tabular;
use upstar_values::{Form, Loopy, Style, TooLong, Writer, budget, limits};

use super::compounds::CompoundType;
use super::grids::cell_value;
use super::number::Number;
use super::object::Object;
use super::{Datum, Progression, Value};
use crate::dialect::{Dialect, Difference};
use crate::syntax::lexer;

/// The text so far, which must not pass `limit` bytes.
struct Page {
    text: String,
    games: Writer,
    style: Style,
    dialect: Dialect,
    limit: usize,
    /// Whether these are the arguments of the call that makes an object.
    is_in_call: bool,
    /// Whether objects are written whole, and never as their own `ToOutput` says.
    is_input: bool,
    /// The dialect in which an input is to be read.
    reader: Dialect,
}

impl Page {
    fn new(style: Style, dialect: Dialect, limit: usize) -> Page {
        let is_cgsuite = style == Style::Text && dialect.follows(Difference::PrintedGames);
        let style = if is_cgsuite { Style::Cgsuite } else { style };
        Page {
            text: String::new(),
            games: Writer::new(style),
            style,
            dialect,
            limit,
            is_in_call: false,
            is_input: false,
            reader: Dialect::Standard,
        }
    }

    fn put(&mut self, text: impl fmt::Display) -> Result<(), TooLong> {
        _ = fmt::Write::write_fmt(&mut self.text, format_args!("{text}"));
        if self.text.len() > self.limit {
            Err(TooLong)
        } else {
            Ok(())
        }
    }

    /// Writes `items` between an opening and a closing, with a separator between each two.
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
        self.write(key)?;
        self.put(" => ")?;
        self.write(value)
    }

    /// Writes a term of a sum, in parentheses if it might not read back as one operand.
    fn term(&mut self, value: &Value) -> Result<(), TooLong> {
        let start = self.text.len();
        self.write(value)?;
        let text = &self.text[start..];
        let is_one_operand = match value.0 {
            Datum::Compound(_) | Datum::Ordinal(_) | Datum::Combined(..) => false,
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

    /// Writes a sum. One that begins with two plain values is quoted, or reading it would add them
    /// up.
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

    fn board(&mut self, grid: &Grid, is_strip: bool) -> Result<(), TooLong> {
        let as_cgsuite = self.dialect.follows(Difference::PrintedGrids);
        let (rows, columns) = (grid.rows(), grid.columns());
        let row = |page: &mut Page, row: &[u8]| {
            page.each(["[", ",", "]"], row, |page, &cell| {
                page.put(cell_value(cell, page.dialect))
            })
        };
        let open = match (as_cgsuite, is_strip) {
            (true, true) => return self.each(["Strip(", "", ")"], [grid.cells()], row),
            (true, false) => "Grid([",
            (false, true) => "Strip.FromRows([",
            (false, false) if grid.cells().is_empty() => {
                return self.put(format_args!("Grid.Empty({rows},{columns})"));
            }
            (false, false) => "Grid.FromRows([",
        };
        self.each([open, ",", "])"], grid.cells().chunks(columns.max(1)), row)
    }

    fn range(&mut self, Progression { first, last, step }: &Progression) -> Result<(), TooLong> {
        if step.is_one() {
            self.put(format_args!("{first}..{last}"))
        } else {
            self.put(format_args!("{first}..{last}..{step}"))
        }
    }

    fn write(&mut self, value: &Value) -> Result<(), TooLong> {
        let room = self.limit.checked_sub(self.text.len()).ok_or(TooLong)?;
        if let Some(written) = self.cgsuite_compound(value) {
            return written;
        }
        if let Some(written) = self.guarded_for_latex(value, room) {
            return written;
        }
        let [open, close] = self.style.braces();
        match &value.0 {
            Datum::Nothing => self.put("Nothing"),
            Datum::Boolean(truth) => self.put(truth),
            Datum::Number(Number::Dyadic(number)) if number.bits() / 4 > room => Err(TooLong),
            Datum::Number(number) => self.put(number.to_text(self.style)),
            Datum::Surreal(number) => self.put(number.to_text(self.style)?),
            Datum::SurrealSum(sum) => self.put(sum.to_text(self.style)?),
            Datum::TransfiniteNimber(nimber) => self.put(nimber.to_text(self.style)?),
            Datum::Generator(_) => self.put("Random.instance"),
            Datum::Game(game) => {
                let text = self.games.write(*game, room)?;
                self.put(text)
            }
            // An input keeps the graph, where the usual text gives only the value.
            Datum::Loopy(game) => match game.form().filter(|_| self.is_input) {
                Some(form) => self.put(form.name_or(Form::to_exact_text, self.style)?),
                None => self.put(game.to_text_within(self.style, room)?),
            },
            Datum::Misere(game) if self.style == Style::Cgsuite => {
                self.put(game.to_cgsuite_text(room)?)
            }
            Datum::Uptimal(uptimal) if self.style == Style::Cgsuite => self.put(uptimal),
            Datum::Misere(game) => self.put(game.to_text(room)?),
            Datum::Uptimal(uptimal) => self.put(format_args!("Uptimal(\"{uptimal}\")")),
            Datum::Thermograph(thermograph) => self.put(thermograph),
            Datum::Picture(picture) => self.put(format_args!("<picture of {}>", picture.title())),
            Datum::Certificate(certificate) => match certificate.theorems().len() {
                1 => self.put("<certificate of 1 proof>"),
                count => self.put(format_args!("<certificate of {count} proofs>")),
            },
            Datum::Player(player) => self.put(player),
            Datum::Outcome(outcome) => self.put(outcome),
            Datum::Text(text) => self.put(lexer::quoted(text)),
            Datum::Output(text) => self.put(text),
            Datum::Figure(_, figure) => self.put(&figure.text),
            Datum::Point(row, column) => self.put(format_args!("({row},{column})")),
            Datum::Grid(grid) => self.board(grid, false),
            Datum::Strip(strip) => self.board(strip, true),
            Datum::Graph(graph) => self.graph(graph),
            Datum::Vertex(graph, vertex) => self.vertex(graph, *vertex),
            Datum::Edge(_) => value.edge().map_or(Ok(()), |edge| self.edge(&edge)),
            Datum::List(elements) => match elements.range() {
                Some(progression) => self.range(progression),
                None => self.each(["[", ",", "]"], elements.iter(), Page::write),
            },
            Datum::Set(elements) => {
                let sorted = self.dialect.sorted(elements);
                self.each([open, ",", close], &sorted, Page::write)
            }
            Datum::Map([keys, _]) if keys.is_empty() => self.put(format_args!("{open}=>{close}")),
            Datum::Map([keys, values]) => self.each(
                [open, ", ", close],
                self.dialect
                    .sorted_by(keys.iter().zip(values.iter()), |entry| entry.0),
                Page::entry,
            ),
            Datum::Mutable(mutable) => self.mutable(mutable),
            Datum::Entry(pair) => self.map_entry(pair),
            Datum::Record(shape, values) => {
                self.put(shape.name)?;
                self.each(
                    ["(", ", ", ")"],
                    shape.fields[..shape.printed].iter().zip(values.iter()),
                    |page, (field, value)| page.entry((&Value::output(*field), value)),
                )
            }
            Datum::Shape(shape) => self.put(shape.name),
            Datum::Function(function) if self.dialect.follows(Difference::PrintedFunctions) => {
                self.put(function.program.tidy_lambda(function.definition))
            }
            Datum::Function(function) => self.put(function.text()),
            Datum::Builtin(builtin) => self.put(builtin.name),
            Datum::Script(program) => self.put(format_args!(
                "<the script {}>",
                program.source.file.as_deref().unwrap_or_default()
            )),
            Datum::Class(..) | Datum::BuiltinClass(_) | Datum::Family(_) => self.class(value),
            Datum::Literal(class, _) => self.literal(class.name(), value),
            Datum::Object(object) => self.object(object),
            Datum::Package(path) => self.put(path.text()),
            Datum::Callback(function) => self.put(function),
            Datum::Rules(rules) => self.rules(rules),
            Datum::Position(position) => self.position(position),
            Datum::Form([left, right]) => {
                self.put("'")?;
                self.each([open, ",", "|"], left.iter(), Page::write)?;
                self.each(["", ",", close], right.iter(), Page::write)?;
                self.put("'")
            }
            Datum::Compound([added, subtracted]) => self.sum(added, subtracted),
            Datum::Ordinal(parts) if !parts[0].keeps_its_form() => {
                self.combined(CompoundType::OrdinalSum, parts)
            }
            Datum::Ordinal(parts) => self.each(["", " : ", ""], parts.iter(), Page::term),
            Datum::Combined(kind, parts) => self.combined(*kind, parts),
            Datum::Variant(variant, base) | Datum::VariantRules(variant, base) => {
                self.variant(*variant, &base[0])
            }
        }
    }
}

impl Object {
    /// Its text as it would be if its class had no `ToOutput` and no `ToString`.
    pub fn usual_text(self: &Arc<Object>) -> Result<String, TooLong> {
        let dialect = self.class.interpreter.dialect();
        let mut page = Page::new(Style::Text, dialect, limits::PRINT_BYTES);
        page.construction(self)?;
        Ok(page.text)
    }
}

impl Value {
    /// The value as text that reads back, unless that passes the print limit of 1 MiB.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// use upstar_values::Style;
    ///
    /// let half = session.evaluate("1/2")?.unwrap();
    /// assert_eq!(half.to_text(Style::Text)?, "1/2");
    /// assert_eq!(half.to_text(Style::Latex)?, r"\frac{1}{2}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_text(&self, style: Style) -> Result<String, TooLong> {
        self.to_text_in(style, Dialect::Standard)
    }

    /// As [`Value::to_text`], but as `dialect` prints it. CGSuite's text may not read back.
    ///
    /// ```
    /// use upstar_script::{Dialect, Session};
    /// use upstar_values::Style;
    ///
    /// let toad = Session::default().evaluate("Icon.Toad")?.unwrap();
    /// assert_eq!(toad.to_text_in(Style::Text, Dialect::Cgsuite)?, "Toad");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_text_in(&self, style: Style, dialect: Dialect) -> Result<String, TooLong> {
        if let (Style::Latex, Some(table)) = (style, self.as_table()) {
            return Ok(table.to_latex());
        }
        let mut page = Page::new(style, dialect, limits::PRINT_BYTES);
        page.write(self)?;
        Ok(page.text)
    }

    /// A text that is meant to give it back, although it may be less plain than what it prints.
    pub(crate) fn to_input(&self) -> Option<String> {
        self.to_input_in(Dialect::Standard)
    }

    /// As [`Value::to_input`], for a session in `dialect`.
    pub(crate) fn to_input_in(&self, dialect: Dialect) -> Option<String> {
        let mut page = Page::new(Style::Text, Dialect::Standard, limits::PRINT_BYTES);
        page.is_input = true;
        page.reader = dialect;
        page.write(self).ok().map(|()| page.text)
    }

    /// Its text in `dialect`, or its summary if that is too long.
    pub(crate) fn shown(&self, dialect: Dialect) -> String {
        self.to_text_in(Style::Text, dialect)
            .unwrap_or_else(|TooLong| self.summary())
    }

    pub(crate) fn to_text_within(&self, style: Style, bytes: usize) -> Result<String, TooLong> {
        let mut page = Page::new(style, Dialect::Standard, bytes);
        page.write(self)?;
        Ok(page.text)
    }

    /// A description in angle brackets, for a value that is too long to print.
    ///
    /// ```
    /// use upstar_script::Value;
    /// let list: Value = (0..3_i64).map(Value::from).collect();
    /// assert_eq!(list.summary(), "<too long to print: a collection of 3 elements>");
    /// ```
    pub fn summary(&self) -> String {
        if let Some(game) = self.as_typed_loopy() {
            game.summary()
        } else if let Some(game) = self.as_game() {
            game.summary()
        } else if let Some(elements) = self.as_elements() {
            format!(
                "<too long to print: a collection of {} elements>",
                elements.len()
            )
        } else {
            "<too long to print>".to_owned()
        }
    }
}

/// The value in [`Style::Text`], or its summary if that is too long.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.shown(Dialect::Standard))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Value {
    /// The game that this is, with each follower named once. It has no length limit, and reads
    /// back.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let value = session.evaluate("{3|2||1}")?.unwrap();
    /// let listing = value.to_listing().unwrap();
    /// assert_eq!(session.evaluate(&listing)?, Some(value));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_listing(&self) -> Option<String> {
        match self.as_game() {
            Some(game) => Some(game.to_listing()),
            None => self.as_typed_loopy().map(Loopy::to_listing),
        }
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::Game;

    use super::*;

    fn integers(values: &[i64]) -> Vec<Value> {
        values.iter().copied().map(Value::from).collect()
    }

    #[test]
    fn each_collection_has_its_own_brackets() {
        assert_eq!(Value::list(integers(&[2, 1])).to_string(), "[2,1]");
        assert_eq!(Value::set(integers(&[2, 1])).to_string(), "{1,2}");
        assert_eq!(Value::set(Vec::new()).to_string(), "{}");
        assert_eq!(Value::map(Vec::new()).to_string(), "{=>}");
    }

    #[test]
    fn a_string_is_quoted_and_output_is_not() {
        assert_eq!(Value::from("a\n").to_string(), r#""a\n""#);
        assert_eq!(Value::output("a\n").to_string(), "a\n");
    }

    #[test]
    fn forms_and_sums_of_plain_values_are_quoted() {
        let form = Value::form([integers(&[0, 1]), Vec::new()]);
        assert_eq!(form.to_string(), "'{0,1|}'");
        let sum = Value::compound(vec![form, Game::UP.into()], Vec::new());
        assert_eq!(sum.to_string(), "'{0,1|}' + (^)");
        let sum = Value::compound(Vec::new(), integers(&[1, -2]));
        assert_eq!(sum.to_string(), "'0 - 1 - (-2)'");
    }

    #[test]
    fn the_limit_counts_every_byte() {
        let list = Value::list(integers(&[10, 20]));
        assert_eq!(list.to_text_within(Style::Text, 7).unwrap(), "[10,20]");
        assert!(list.to_text_within(Style::Text, 6).is_err());
    }
}
