//! `upstar eval` and `upstar run`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use crate::{Error, Interrupt, Session, Style, TooLong, Value};
use serde_json::json;

use crate::command::arguments::{Eval, Evaluating, Run, ValueFormat};
use crate::command::output::stdout;
use crate::command::report::Failure;
use crate::command::{Finished, files, progress, say};

pub struct Evaluator<'a> {
    flags: &'a Evaluating,
    pub session: Session,
    interrupt: Interrupt,
    /// In JSON, the lines that a script prints go into its object.
    printed: mpsc::Receiver<String>,
    /// The errors of standard output, when a script prints there.
    failed_writes: mpsc::Receiver<io::Error>,
}

impl Evaluator<'_> {
    pub fn new(flags: &Evaluating, interrupt: Interrupt) -> Evaluator<'_> {
        Evaluator::in_folder(flags, interrupt, None)
    }

    fn in_folder<'a>(
        flags: &'a Evaluating,
        interrupt: Interrupt,
        folder: Option<&Path>,
    ) -> Evaluator<'a> {
        let (mut session, (printer, printed)) = (flags.common.session_in(folder), mpsc::channel());
        let (failure, failed_writes) = mpsc::channel();
        session.allow_files();
        if flags.format == ValueFormat::Json {
            session.on_print(move |line| _ = printer.send(line.into()));
        } else {
            session.try_on_print(move |line| {
                progress::aside(|| writeln!(stdout(), "{line}")).map_err(|cause| {
                    let kind = cause.kind();
                    _ = failure.send(cause);
                    kind.into()
                })
            });
        }
        Evaluator {
            flags,
            session,
            interrupt,
            printed,
            failed_writes,
        }
    }

    /// Prints what `evaluate` gives for `input`, which begins on `line`.
    pub fn show(
        &mut self,
        input: &str,
        line: usize,
        evaluate: impl FnOnce(&mut Session) -> Result<Option<Value>, Error>,
        complain: impl FnOnce(String),
    ) -> Finished {
        let (format, time) = (
            self.flags.format,
            self.flags.time_limit.unwrap_or(Duration::MAX),
        );
        let budget = self
            .flags
            .common
            .budget(time)
            .with_interrupt(self.interrupt.clone());
        let work = || {
            let value =
                evaluate(&mut self.session).map_err(|error| Failure::of_input(&error, "", line))?;
            Ok(if format == ValueFormat::Json {
                object(input, value.as_ref())
            } else {
                text(value.as_ref(), format).into()
            })
        };
        let shown = progress::while_solving(|| Failure::catch(&budget, work));
        if let Ok(cause) = self.failed_writes.try_recv() {
            return Err(cause);
        }
        let is_good = shown.is_ok();
        match shown {
            shown if format == ValueFormat::Json => {
                let mut object =
                    shown.unwrap_or_else(|failure| json!({"input": input, "error": failure.line}));
                if let printed @ [_, ..] = &self.printed.try_iter().collect::<Vec<_>>()[..] {
                    object["printed"] = printed.into();
                }
                writeln!(stdout(), "{object}")?;
            }
            Ok(text) => text
                .as_str()
                .into_iter()
                .try_for_each(|text| writeln!(stdout(), "{text}"))?,
            Err(failure) => complain(failure.report),
        }
        Ok(is_good)
    }
}

pub fn run(Eval { expressions, flags }: &Eval) -> Finished {
    let from_stdin = expressions.is_empty();
    let inputs: Box<dyn Iterator<Item = io::Result<String>>> = if from_stdin {
        Box::new(files::Lines::of_standard_input()?)
    } else {
        Box::new(expressions.iter().cloned().map(Ok))
    };
    let (mut evaluator, mut all_good) = (Evaluator::new(flags, Interrupt::default()), true);
    for (number, input) in (1..).zip(inputs) {
        let input = input?;
        all_good &= evaluator.show(
            &input,
            if from_stdin { number } else { 1 },
            |session| session.evaluate(&input),
            say,
        )?;
    }
    Ok(all_good)
}

pub fn script(
    Run {
        file,
        arguments,
        flags,
    }: &Run,
) -> Finished {
    let folder = file
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let mut evaluator = Evaluator::in_folder(flags, Interrupt::default(), Some(folder));
    evaluator.session.assign(
        "Arguments",
        arguments.iter().map(String::as_str).collect::<Value>(),
    );
    // A script that ends in a loop or a call of `Print` has said what it had to.
    let run =
        |session: &mut Session| Ok(session.run_file(file)?.filter(|value| !value.is_nothing()));
    evaluator.show(&file.to_string_lossy(), 1, run, say)
}

/// The line to print, if there is a value.
fn text(value: Option<&Value>, format: ValueFormat) -> Option<String> {
    let style = match format {
        ValueFormat::Listing => match value?.as_game() {
            Some(game) => return Some(game.to_listing()),
            None => match value?.as_typed_loopy() {
                Some(game) => return Some(game.to_listing()),
                None => Style::Text,
            },
        },
        ValueFormat::Text | ValueFormat::Json => Style::Text,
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
    let Some(value) = value else {
        return json!({"input": input, "text": ""});
    };
    let Ok(text) = value.to_text(Style::Text) else {
        return json!({"input": input, "text": value.summary(), "too_long": true});
    };
    match value
        .as_game()
        .and_then(|game| game.to_text(Style::Explicit).ok())
    {
        Some(explicit) => json!({"input": input, "text": text, "explicit": explicit}),
        None => json!({"input": input, "text": text}),
    }
}
