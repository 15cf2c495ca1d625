//! Built-ins on strings, and on how values print.

use upstar_values::Style;

use super::{Topic, table};
use crate::eval::runner::Runner;
use crate::syntax::error::Fault;
use crate::value::builtin::Call;
use crate::value::collections::offsets;
use crate::value::grids::grid_text;
use crate::value::text::check_length;
use crate::value::{Computed, Value};

pub(super) static TEXT: Topic = Topic {
    title: "Text",
    builtins: table! {
        Anything "Replace" ("s", "old", "new") "s with every match replaced", r#""t..f".Replace(".", "_")"# => r#""t__f""#, replace;
        Anything "Substring" ("s", "i", "j") "the characters from i to j", r#""thermal".Substring(2, 4)"# => r#""her""#, substring;
        Anything "Table" ("rows") "a list of lists, printed in columns", "Table([[1,*],[20,^]])" => " 1 | *\n---+--\n20 | ^", |a| tabulate(&a[0]);
        Anything "ToInteger" ("s") "the integer that a string spells", r#""42".ToInteger + 1"# => "43",
            |a| a[0].text()?.trim().parse::<dashu_int::IBig>().map(Value::from).map_err(|_| a[0].mismatch("the digits of an integer"));
        Anything "ToLatex" ("x") "x as LaTeX for math mode", "(1/2).ToLatex" => r"\frac{1}{2}", |a| printed(&a[0], Style::Latex).map(Value::output);
        Anything "ToOutput" ("x") "x as it prints, to be joined with other text", r#"(1/2).ToOutput + "!""# => "1/2!", |a| printed(&a[0], Style::Text).map(Value::output);
        Anything "ToString" ("x", "chars?") "x as a string; a grid with a character for each of 0, 1, ...", "(^*).ToString" => r#""^*""#, to_string;
        Anything "ToUnquotedOutput" ("s") "s, to be printed without quotes", r#""plain".ToUnquotedOutput"# => "plain", |a| a[0].text().map(Value::output);
        Anything "ToValue" ("s") "the value of the expression in a string, which sees no variable", r#""{1|0}".ToValue + 1"# => "{2|1}",
            |a| Ok(Runner::for_data(a.world()).evaluate(a[0].text()?)?.unwrap_or(Value::NOTHING));
    },
};

pub(super) fn printed(value: &Value, style: Style) -> Result<String, Fault> {
    value
        .to_text(style)
        .map_err(|cause| Fault::new(cause.to_string()))
}

fn replace(arguments: &Call) -> Computed {
    let (text, old, new) = (
        arguments[0].text()?,
        arguments[1].text()?,
        arguments[2].text()?,
    );
    check_length(
        text.matches(old)
            .count()
            .saturating_mul(new.len())
            .saturating_add(text.len()),
    )?;
    Ok(text.replace(old, new).as_str().into())
}

fn substring(arguments: &Call) -> Computed {
    let text = arguments[0].text()?;
    let places = offsets(&arguments[1], &arguments[2], text.chars().count())?;
    Ok(text
        .chars()
        .take(places.end)
        .skip(places.start)
        .collect::<String>()
        .as_str()
        .into())
}

fn to_string(arguments: &Call) -> Computed {
    match (arguments.optional(1), arguments[0].as_text()) {
        (Some(chars), _) => grid_text(arguments[0].grid()?, chars.text()?),
        (None, Some(text)) => Ok(text.into()),
        (None, None) => Ok(printed(&arguments[0], Style::Text)?.as_str().into()),
    }
}

fn tabulate(rows: &Value) -> Computed {
    let cells = |row: &Value| {
        row.frozen()
            .elements()?
            .iter()
            .map(|cell| printed(cell, Style::Text))
            .collect::<Result<Vec<_>, _>>()
    };
    let rows = rows
        .elements()?
        .iter()
        .map(cells)
        .collect::<Result<Vec<_>, _>>()?;
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0))
        .map(width)
        .collect();
    check_length((widths.iter().sum::<usize>() + 3 * widths.len()).saturating_mul(2 * rows.len()))?;
    let rule = widths
        .iter()
        .map(|&width| "-".repeat(width))
        .collect::<Vec<_>>()
        .join("-+-");
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&widths)
            .map(|(cell, width)| " ".repeat(width - cell.chars().count()) + cell)
            .collect::<Vec<_>>()
            .join(" | ")
    };
    Ok(Value::output(
        rows.iter()
            .map(line)
            .collect::<Vec<_>>()
            .join(&format!("\n{rule}\n")),
    ))
}
