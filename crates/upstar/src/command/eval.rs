//! `upstar eval` and `upstar run`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use clap::{Args, ValueEnum};
use serde::Serialize;
use upstar_study::files;

use super::flags::{Common, seconds};
use super::latex_tables::LatexTables;
use super::negative::unmarked;
use super::output::stdout;
use super::report::Failure;
use super::{Finished, progress, say};
use crate::{Dialect, Error, Interrupt, Session, Style, Value};

#[derive(Args)]
pub struct Eval {
    /// Expressions, which share their variables
    #[arg(value_name = "EXPR", value_parser = unmarked)]
    pub expressions: Vec<String>,
    #[command(flatten)]
    pub flags: EvalFlags,
}

#[derive(Args)]
pub struct Run {
    /// The script
    pub file: PathBuf,
    /// Strings, which the script gets as the list `Arguments`
    #[arg(value_name = "ARG", value_parser = unmarked)]
    pub arguments: Vec<String>,
    #[command(flatten)]
    pub flags: EvalFlags,
}

/// The flags of `eval`, `run` and the prompt.
#[derive(Args)]
pub struct EvalFlags {
    /// How to print values
    #[arg(long, value_enum, default_value_t = ValueFormat::Text)]
    pub format: ValueFormat,
    /// Give up on an expression after this long [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ValueFormat {
    /// In ASCII
    Text,
    /// Only braces, commas, single bars, numbers and nimbers
    Explicit,
    /// With arrows and other symbols
    Unicode,
    /// For LaTeX's math mode; a `Table` is a table of booktabs
    Latex,
    /// One object for each input
    Json,
    /// Each follower named once; it has no length limit and reads back
    Listing,
}

/// What one input gives. In JSON it is one object, and in the other formats only the text prints.
#[derive(Default, Serialize)]
struct Shown<'a> {
    input: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explicit: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    too_long: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    printed: Vec<String>,
}

pub struct Evaluator<'a> {
    flags: &'a EvalFlags,
    pub session: Session,
    interrupt: Interrupt,
    /// In JSON, the lines that a script prints go into its object.
    printed: mpsc::Receiver<String>,
    /// The errors of standard output, when a script prints there.
    failed_writes: mpsc::Receiver<io::Error>,
    tables: LatexTables,
}

impl Evaluator<'_> {
    pub fn new(flags: &EvalFlags, interrupt: Interrupt) -> Evaluator<'_> {
        Evaluator::in_folder(flags, interrupt, None)
    }

    fn in_folder<'a>(
        flags: &'a EvalFlags,
        interrupt: Interrupt,
        folder: Option<&Path>,
    ) -> Evaluator<'a> {
        let mut session = flags.common.reading.session_in(folder);
        let (printer, printed) = mpsc::channel();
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
        let tables = LatexTables::default();
        if flags.format == ValueFormat::Latex {
            let tables = tables.clone();
            session.on_table(move |table| tables.written(table));
        }
        Evaluator {
            tables,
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
        let format = self.flags.format;
        let budget = self
            .flags
            .common
            .budget(self.flags.time_limit.unwrap_or(Duration::MAX));
        let budget = budget.with_interrupt(self.interrupt.clone());
        let work = || {
            let value = evaluate(&mut self.session);
            let value = value.map_err(|error| Failure::of_input(&error, "", line))?;
            let value = value.as_ref();
            let mut shown = Shown::new(input, value, format, self.session.dialect());
            if format == ValueFormat::Latex {
                shown.text = shown.text.map(|text| self.tables.among(value, text));
            }
            Ok(shown)
        };
        let shown = progress::while_solving(|| Failure::catch(&budget, work));
        if let Ok(cause) = self.failed_writes.try_recv() {
            return Err(cause);
        }
        let is_good = shown.is_ok();
        match shown {
            shown if format == ValueFormat::Json => {
                let failed = |failure: Failure| Shown {
                    input,
                    error: Some(failure.line),
                    ..Shown::default()
                };
                let mut shown = shown.unwrap_or_else(failed);
                shown.printed = self.printed.try_iter().collect();
                writeln!(stdout(), "{}", serde_json::to_string(&shown)?)?;
            }
            Ok(Shown {
                text: Some(text), ..
            }) => writeln!(stdout(), "{text}")?,
            Ok(_) => {}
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
    let mut evaluator = Evaluator::new(flags, Interrupt::default());
    let mut all_good = true;
    for (number, input) in (1..).zip(inputs) {
        let input = input?;
        all_good &= evaluator.show(
            &input,
            if from_stdin { number } else { 1 },
            |session| session.evaluate(&input),
            say,
        )?;
    }
    evaluator.tables.close()?;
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
    let is_good = evaluator.show(&file.to_string_lossy(), 1, run, say)?;
    evaluator.tables.close()?;
    Ok(is_good)
}

impl<'a> Shown<'a> {
    fn new(
        input: &'a str,
        value: Option<&Value>,
        format: ValueFormat,
        dialect: Dialect,
    ) -> Shown<'a> {
        let is_json = format == ValueFormat::Json;
        let mut shown = Shown {
            input,
            text: is_json.then(String::new),
            ..Shown::default()
        };
        let Some(value) = value else { return shown };
        let style = match format {
            ValueFormat::Text | ValueFormat::Json | ValueFormat::Listing => Style::Text,
            ValueFormat::Explicit => Style::Explicit,
            ValueFormat::Unicode => Style::Unicode,
            ValueFormat::Latex => Style::Latex,
        };
        let listing = if format == ValueFormat::Listing {
            value.to_listing()
        } else {
            None
        };
        let text = listing.or_else(|| value.to_text_in(style, dialect).ok());
        shown.too_long = text.is_none();
        shown.text = Some(text.unwrap_or_else(|| value.summary()));
        if shown.too_long && !is_json {
            let fix = if value.as_game().is_some() || value.as_typed_loopy().is_some() {
                "`--format listing` prints any game in a form that reads back"
            } else {
                "print its parts one at a time, or use `WriteGames`"
            };
            say(format_args!(
                "note: the value passes the print limit of 1 MiB; {fix}"
            ));
        } else if !shown.too_long && is_json {
            shown.explicit = value
                .as_game()
                .and_then(|game| game.to_text(Style::Explicit).ok());
        }
        shown
    }
}
