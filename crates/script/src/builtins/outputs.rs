//! Built-ins that make outputs, which are texts that print without quotes.

use std::sync::Arc;

use upstar_rules::FoxCell;
use upstar_values::Style;

use super::lists::grouped;
use super::text::printed;
use super::{Topic, table};
use crate::dialect::{Dialect, Difference};
use crate::syntax::error::Fault;
use crate::value::builtin::Call;
use crate::value::cell::Cell;
use crate::value::mutable::Mutable;
use crate::value::tables::{TableCell, table_of};
use crate::value::text::{Figure, FigureText, check_length};
use crate::value::{Computed, Datum, Value};

pub(super) static OUTPUTS: Topic = Topic {
    title: "Outputs and tables",
    builtins: table! {
        Changeable ".Append" ("output", "more")
            "`Nothing`, after extending a `TextOutput` in place",
            r#"o := TextOutput("up "); o.Append(^.ToOutput); o"# => "up ^",
            append;
        Anything "GridOutput" ("grid", "iconNames", "alt")
            "an output that prints as alt",
            r#"GridOutput(Grid.Empty(1,2), ["Blank"], "..")"# => "..",
            |a| stand_in(a, Figure::Grid);
        Anything ".MkOutput" ("c", "sep")
            "the elements as they print, with sep between them",
            r#"[4,*].MkOutput("/")"# => "4/*",
            joined_output;
        Anything ".PeriodicTable" ("list", "n")
            "the `Table` of the runs of n elements",
            "(1..3).PeriodicTable(2)" => "1 | 2\n--+--\n3",
            |a| tabulate(&grouped(a)?, a.dialect());
        Anything "StripOutput" ("strip", "iconNames", "alt")
            "an output that prints as alt",
            r#"StripOutput(Strip.Empty(2), ["Blank"], "..")"# => "..",
            |a| stand_in(a, Figure::Strip);
        Anything "Table" ("rows")
            "a list of lists, printed in columns; in LaTeX a first row of strings is the headings",
            "Table([[1,*],[20,^]])" => " 1 | *\n---+--\n20 | ^",
            |a| tabulate(&a[0], a.dialect());
        Anything "TextOutput" ("s?")
            "an output that starts as s, and that `Append` extends",
            r#"TextOutput("mean ") + (7/4).ToOutput"# => "mean 7/4",
            text_output;
        Anything "ToUnquotedOutput" ("s")
            "s, to be printed without quotes",
            r#""plain".ToUnquotedOutput"# => "plain",
            to_unquoted_output;
        Anything ".ValuesTable" ("ruleset", "geese")
            "in Fox and Geese, the value for each place of the fox, from the highest goose down",
            "GenFoxAndGeese(3).ValuesTable({(1,1)})" => "X |  | off",
            values_table;
    },
};

fn text_output(arguments: &Call) -> Computed {
    let text = arguments.or(0, String::new(), |text| Ok(text.text()?.to_owned()))?;
    Ok(Mutable::Output(Cell::new(text)).into())
}

fn to_unquoted_output(arguments: &Call) -> Computed {
    let text = arguments[0].text()?;
    if arguments.dialect().follows(Difference::ExtensibleOutput) {
        return text_output(arguments);
    }
    Ok(Value::output(text))
}

fn append(arguments: &Call) -> Computed {
    let Some(Mutable::Output(output)) = arguments[0].as_mutable() else {
        return Err(arguments[0]
            .mismatch("a `TextOutput`")
            .hint("`TextOutput(s)` makes one, and `+` joins any two outputs"));
    };
    let more = arguments[1].frozen();
    let more = more.text()?;
    let [length, room] = output.read(|text| [text.len(), text.capacity()]);
    if length + more.len() > room {
        check_length(length + more.len())?;
    }
    output.change(|text| text.push_str(more));
    Ok(Value::NOTHING)
}

/// The text that stands in for CGSuite's picture of a board.
fn stand_in(arguments: &Call, figure: Figure) -> Computed {
    arguments[0].grid()?;
    Ok(figure.of_text(arguments[2].text()?))
}

fn joined_output(arguments: &Call) -> Computed {
    let separator = arguments[1].text()?;
    let mut text = String::new();
    for (place, element) in arguments[0].members()?.spliced().iter().enumerate() {
        let room = text.capacity();
        text += if place == 0 { "" } else { separator };
        text += &printed(element, Style::Text, arguments.dialect())?;
        if text.capacity() > room {
            check_length(text.len())?;
        }
    }
    Ok(Value::output(text))
}

fn values_table(arguments: &Call) -> Computed {
    let rules = arguments[0].to_rules()?;
    let rules = rules.ok_or_else(|| arguments[0].mismatch("a ruleset of Fox and Geese"))?;
    let geese = arguments[1].elements()?.iter().map(Value::point);
    let cell = |cell: FoxCell| match cell {
        FoxCell::Unused => Value::output(""),
        FoxCell::Goose => Value::output("X"),
        FoxCell::Value(value) => value.into(),
    };
    let rows = rules.fox_values(&geese.collect::<Result<Vec<_>, Fault>>()?)?;
    let row = |row: Vec<FoxCell>| row.into_iter().map(cell).collect::<Value>();
    tabulate(&rows.into_iter().map(row).collect(), arguments.dialect())
}

/// A list of lists, with each column as wide as its widest cell and a rule between the rows.
pub(super) fn tabulate(list: &Value, dialect: Dialect) -> Computed {
    let mut rows = Vec::new();
    let mut widths: Vec<usize> = Vec::new();
    for row in list.elements()? {
        let mut cells = Vec::new();
        for (column, value) in row.frozen().elements()?.iter().enumerate() {
            let cell = if value.is_nothing() && dialect.follows(Difference::BlankCells) {
                String::new()
            } else {
                printed(value, Style::Text, dialect)?
            };
            if column == widths.len() {
                widths.push(0);
            }
            widths[column] = widths[column].max(cell.chars().count());
            cells.push(TableCell {
                value: value.clone(),
                text: cell,
            });
        }
        rows.push(cells);
    }
    let line_length = widths.iter().sum::<usize>() + 3 * widths.len();
    check_length(line_length.saturating_mul(2 * rows.len()))?;
    let mut lines = Vec::new();
    for cells in &rows {
        let padded = |(cell, &width): (&TableCell, &usize)| {
            " ".repeat(width - cell.text.chars().count()) + &cell.text
        };
        let cells: Vec<String> = cells.iter().zip(&widths).map(padded).collect();
        lines.push(cells.join(" | "));
    }
    let dashes: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
    let rule = format!("\n{}\n", dashes.join("-+-"));
    let figure = FigureText {
        text: lines.join(&rule).into(),
        table: Some(table_of(&rows)),
    };
    Ok(Value(Datum::Figure(Figure::Table, Arc::new(figure))))
}
