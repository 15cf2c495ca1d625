//! Values as the cells of a table, for LaTeX.

use dashu_base::Sign;
use upstar_distance::Interval;
use upstar_study::tables::{Column, Phrase, Table};
use upstar_values::{Style, budget};

use super::number::Number;
use super::records::shapes;
use super::{Datum, Value};

/// A value in a table, with what it prints as.
pub(crate) struct TableCell {
    pub value: Value,
    pub text: String,
}

impl Value {
    /// The table that this is, if `Table` or one of its kin made it.
    #[doc(hidden)]
    pub fn as_table(&self) -> Option<&Table> {
        match &self.0 {
            Datum::Figure(_, figure) => figure.table.as_ref(),
            _ => None,
        }
    }

    /// Whether it is text that prints without quotes.
    #[doc(hidden)]
    pub fn is_output(&self) -> bool {
        self.is_text() && !matches!(self.0, Datum::Text(_))
    }

    /// How a table shows this, if it is a game or a number whose distances are measured. A loopy
    /// game is shown by its graph.
    #[doc(hidden)]
    pub fn as_measured(&self) -> Phrase {
        match self.as_typed_loopy().and_then(|game| game.form()) {
            Some(graph) => graph.into(),
            None => self.phrase(|| self.to_string()),
        }
    }

    /// How a table shows this, given how to get its `text`.
    fn phrase(&self, text: impl FnOnce() -> String) -> Phrase {
        if let Some(bounds) = self.as_bounds() {
            return bounds.into();
        }
        match (&self.0, self.as_game()) {
            (Datum::Loopy(game), _) => game.into(),
            (Datum::Game(_) | Datum::Number(Number::Dyadic(_)) | Datum::Uptimal(_), Some(game)) => {
                game.into()
            }
            (Datum::Number(Number::Infinite(sign)), _) => {
                let minus = if *sign == Sign::Negative { "-" } else { "" };
                Phrase::formula(text(), format!(r"{minus}\infty"))
            }
            (Datum::Text(words), _) => Phrase::from(&**words),
            (Datum::Nothing | Datum::Boolean(_) | Datum::Player(_) | Datum::Outcome(_), _) => {
                text().into()
            }
            _ if self.is_text() => text().into(),
            _ if self.is_mathematics() => match self.to_text(Style::Latex) {
                Ok(latex) => Phrase::formula(text(), latex),
                Err(_) => Phrase::typed(text()),
            },
            _ => Phrase::typed(text()),
        }
    }

    fn as_bounds(&self) -> Option<Interval> {
        match &self.0 {
            Datum::Record(shape, fields) if std::ptr::eq(*shape, &shapes::BOUNDS) => {
                format!("{} to {}", fields[0], fields[1]).parse().ok()
            }
            _ => None,
        }
    }

    /// Whether it is a game or a number, or is made of nothing else.
    fn is_mathematics(&self) -> bool {
        let are_all =
            |values: &[Value]| budget::deeper(|| values.iter().all(Value::is_mathematics));
        match &self.0 {
            Datum::Number(_)
            | Datum::Surreal(_)
            | Datum::SurrealSum(_)
            | Datum::TransfiniteNimber(_)
            | Datum::Game(_)
            | Datum::Loopy(_)
            | Datum::Misere(_) => true,
            Datum::List(elements) if elements.range().is_some() => false,
            Datum::List(elements) | Datum::Set(elements) => are_all(elements),
            _ => false,
        }
    }
}

impl TableCell {
    fn phrase(&self) -> Phrase {
        self.value.phrase(|| self.text.clone())
    }

    fn is_numeric(&self) -> bool {
        matches!(self.value.0, Datum::Number(_) | Datum::Surreal(_))
            || self.value.as_bounds().is_some()
            || self.text.is_empty()
    }

    fn is_words(&self) -> bool {
        self.value.is_text() || self.text.is_empty()
    }
}

/// The table of `rows`. A first row that has only words is the headings, if others follow it.
pub(crate) fn table_of(rows: &[Vec<TableCell>]) -> Table {
    let (headings, body) = match rows {
        [first, _, ..] if first.iter().all(TableCell::is_words) => (&first[..], &rows[1..]),
        _ => (&[][..], rows),
    };
    let mut columns = Vec::new();
    for place in 0..rows.iter().map(Vec::len).max().unwrap_or(0) {
        budget::tick();
        let heading = headings
            .get(place)
            .map(TableCell::phrase)
            .unwrap_or_default();
        let mut cells = body.iter().filter_map(|row| row.get(place));
        columns.push(match cells.all(TableCell::is_numeric) {
            true => Column::numbers(heading),
            false => Column::text(heading),
        });
    }
    let row = |cells: &Vec<TableCell>| cells.iter().map(TableCell::phrase).collect();
    Table::new(columns, body.iter().map(row))
}
