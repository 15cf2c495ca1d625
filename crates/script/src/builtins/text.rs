//! Built-ins on strings, and on how values print.

use upstar_values::Style;

use super::{Topic, table};
use crate::dialect::Dialect;
use crate::eval::runner::Runner;
use crate::syntax::error::Fault;
use crate::value::builtin::Call;
use crate::value::collections::offsets;
use crate::value::grids::grid_text;
use crate::value::number::parse_integer;
use crate::value::text::check_length;
use crate::value::{Computed, Value, regex};

pub(super) static TEXT: Topic = Topic {
    title: "Text",
    builtins: table! {
        Anything ".Matches" ("s", "regex")
            "whether all of s matches a regular expression, in Java's syntax",
            r#""heap 12".Matches("[a-z]+ [0-9]+")"# => "true",
            |a| regex::matches(a[0].text()?, a[1].text()?).map(Value::from);
        Anything "Replace" ("s", "old", "new")
            "s with every match replaced",
            r#""t..f".Replace(".", "_")"# => r#""t__f""#,
            replace;
        Anything ".ReplaceRegex" ("s", "regex", "new")
            "s with every match replaced; `$1` in the new text is the first group",
            r#""3x4".ReplaceRegex("(.)x(.)", "$2 by $1")"# => r#""4 by 3""#,
            replace_regex;
        Anything "Substring" ("s", "i", "j")
            "the characters from i to j",
            r#""thermal".Substring(2, 4)"# => r#""her""#,
            substring;
        Anything "ToInteger" ("s")
            "the integer that a string spells",
            r#""42".ToInteger + 1"# => "43",
            to_integer;
        Anything "ToLatex" ("x")
            "x as LaTeX for math mode, or a `Table` as a table of booktabs",
            "(1/2).ToLatex" => r"\frac{1}{2}",
            to_latex;
        Anything ".ToLowerCase" ("s")
            "s in small letters",
            r#""Up".ToLowerCase"# => r#""up""#,
            |a| Ok(a[0].text()?.to_lowercase().as_str().into());
        Anything "ToOutput" ("x")
            "x as it prints, to be joined with other text",
            r#"(1/2).ToOutput + "!""# => "1/2!",
            to_output;
        Anything "ToString" ("x", "chars?")
            "x as a string; a grid with a character for each of 0, 1, ...",
            "(^*).ToString" => r#""^*""#,
            to_string;
        Anything ".ToUpperCase" ("s")
            "s in capitals",
            r#""Up".ToUpperCase"# => r#""UP""#,
            |a| Ok(a[0].text()?.to_uppercase().as_str().into());
        Anything "ToValue" ("s")
            "the value of the expression in a string, which sees no variable",
            r#""{1|0}".ToValue + 1"# => "{2|1}",
            to_value;
    },
};

fn to_latex(arguments: &Call) -> Computed {
    printed(&arguments[0], Style::Latex, arguments.dialect()).map(Value::output)
}

fn to_output(arguments: &Call) -> Computed {
    printed(&arguments[0], Style::Text, arguments.dialect()).map(Value::output)
}

/// The value as text, or a fault if that passes the print limit.
pub(super) fn printed(value: &Value, style: Style, dialect: Dialect) -> Result<String, Fault> {
    value
        .to_text_in(style, dialect)
        .map_err(|cause| Fault::new(cause.to_string()))
}

fn replace(arguments: &Call) -> Computed {
    let text = arguments[0].text()?;
    let old = arguments[1].text()?;
    let new = arguments[2].text()?;
    let inserted = text.matches(old).count().saturating_mul(new.len());
    check_length(inserted.saturating_add(text.len()))?;
    Ok(text.replace(old, new).as_str().into())
}

fn replace_regex(arguments: &Call) -> Computed {
    let text = regex::replaced(
        arguments[0].text()?,
        arguments[1].text()?,
        arguments[2].text()?,
    )?;
    Ok(text.as_str().into())
}

fn to_integer(arguments: &Call) -> Computed {
    let digits = arguments[0].text()?.trim();
    match parse_integer(digits.to_owned()) {
        Some(integer) => Ok(integer.into()),
        None => Err(arguments[0].mismatch("the digits of an integer")),
    }
}

fn to_value(arguments: &Call) -> Computed {
    let runner = Runner::for_data(arguments.world());
    let value = runner.evaluate(arguments[0].text()?)?;
    Ok(value.unwrap_or(Value::NOTHING))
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
        (None, None) => Ok(printed(&arguments[0], Style::Text, arguments.dialect())?
            .as_str()
            .into()),
    }
}
