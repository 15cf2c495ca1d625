//! `upstar eval`.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use serde_json::json;
use upstar::{Style, TooLong, Value};

use crate::arguments::{Eval, ValueFormat};
use crate::report::Failure;
use crate::{Finished, lines, say};

pub fn run(arguments: &Eval) -> Finished {
    let from_stdin = arguments.expressions.is_empty();
    let inputs: Box<dyn Iterator<Item = io::Result<String>>> = if from_stdin {
        Box::new(lines::open(Path::new("-"))?)
    } else {
        Box::new(arguments.expressions.iter().cloned().map(Ok))
    };
    let mut session = arguments.common.session();
    let mut out = io::stdout().lock();
    let mut all_good = true;
    for (number, input) in (1..).zip(inputs) {
        let input = input?;
        let line = if from_stdin { number } else { 1 };
        let budget = arguments.common.budget(arguments.time_limit.unwrap_or(Duration::MAX));
        let shown = Failure::catch(&budget, || {
            let value = session.evaluate(&input).map_err(|error| Failure::of_input(&error, "", line))?;
            Ok(show(&input, value.as_ref(), arguments.format))
        });
        all_good &= shown.is_ok();
        match shown {
            Ok(text) => text.iter().try_for_each(|text| writeln!(out, "{text}"))?,
            Err(failure) if arguments.format == ValueFormat::Json => {
                writeln!(out, "{}", json!({"input": input, "error": failure.line}))?;
            }
            Err(failure) => say(failure.report),
        }
    }
    Ok(all_good)
}

/// The line to print. Only JSON has one for an input without a value.
fn show(input: &str, value: Option<&Value>, format: ValueFormat) -> Option<String> {
    let style = match format {
        ValueFormat::Json => return Some(object(input, value).to_string()),
        ValueFormat::Listing => match value?.as_game() {
            Some(game) => return Some(game.to_listing()),
            None => match value?.as_typed_loopy() {
                Some(game) => return Some(game.to_listing()),
                None => Style::Text,
            },
        },
        ValueFormat::Text => Style::Text,
        ValueFormat::Explicit => Style::Explicit,
        ValueFormat::Unicode => Style::Unicode,
        ValueFormat::Latex => Style::Latex,
    };
    let value = value?;
    Some(value.to_text(style).unwrap_or_else(|TooLong| {
        say("note: the value passes the print limit of 1 MiB; `--format listing` prints any game in a form that reads back");
        value.summary()
    }))
}

fn object(input: &str, value: Option<&Value>) -> serde_json::Value {
    let Some(value) = value else { return json!({"input": input, "text": ""}) };
    let Ok(text) = value.to_text(Style::Text) else {
        return json!({"input": input, "text": value.summary(), "too_long": true});
    };
    match value.as_game().and_then(|game| game.to_text(Style::Explicit).ok()) {
        Some(explicit) => json!({"input": input, "text": text, "explicit": explicit}),
        None => json!({"input": input, "text": text}),
    }
}
