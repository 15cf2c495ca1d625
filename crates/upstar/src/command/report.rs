//! Printing a result as text, as JSON or as LaTeX, and saying why there is none.

use std::fmt::Display;
use std::io::{self, Write};

use clap::ValueEnum;
use serde::Serialize;
use upstar_study::{Tabular, Unanswered};

use super::output::stdout;
use super::{Finished, say};
use crate::{Budget, Error, Halt, Undefined};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ReportFormat {
    /// For reading
    Text,
    /// One object a line
    Json,
    /// Tables for a paper, which need the package booktabs
    Latex,
}

impl ReportFormat {
    /// Prints the text of `result`, or its JSON.
    pub fn print(self, result: &(impl Display + Serialize)) -> io::Result<()> {
        self.print_as(result, result)
    }

    /// Prints whichever of the two this format asks for. LaTeX waits for [`Self::print_tables`].
    pub fn print_as(self, text: impl Display, object: &impl Serialize) -> io::Result<()> {
        match self {
            ReportFormat::Text => writeln!(stdout(), "{text}"),
            ReportFormat::Json => writeln!(stdout(), "{}", serde_json::to_string(object)?),
            ReportFormat::Latex => Ok(()),
        }
    }

    /// Prints a line that only people need, such as a heading.
    pub fn print_if_text(self, line: impl Display) -> io::Result<()> {
        match self {
            ReportFormat::Text => writeln!(stdout(), "{line}"),
            ReportFormat::Json | ReportFormat::Latex => Ok(()),
        }
    }

    /// Prints the tables of the whole `result`, if the format is LaTeX.
    pub fn print_tables(self, result: &impl Tabular) -> io::Result<()> {
        match self {
            ReportFormat::Latex => write!(stdout(), "{}", result.to_latex()),
            ReportFormat::Text | ReportFormat::Json => Ok(()),
        }
    }

    /// Prints a result that comes all at once.
    pub fn print_whole(self, result: &(impl Display + Serialize + Tabular)) -> io::Result<()> {
        self.print(result)?;
        self.print_tables(result)
    }

    /// Runs a command that prints its own results, and prints its failure if it has one.
    pub fn report(self, command: impl FnOnce() -> Result<(), Failure>) -> Finished {
        match command() {
            Ok(()) => Ok(true),
            Err(failure) => failure.print(self, ()),
        }
    }
}

/// Two objects of JSON as one.
#[derive(Serialize)]
pub struct Joined<A, B> {
    #[serde(flatten)]
    pub first: A,
    #[serde(flatten)]
    pub second: B,
}

/// The object of JSON that stands in place of a result.
#[derive(Serialize)]
pub struct Failed<'a> {
    pub error: &'a str,
}

/// Why an input has no result.
pub struct Failure {
    /// The cause in one line, for JSON.
    pub line: String,
    /// The cause for people, with its place shown.
    pub report: String,
    /// Whether the input was good, and the question has no answer for it.
    pub is_undefined: bool,
    /// An error of a file or of standard output, which ends the command.
    fatal: Option<io::Error>,
}

impl Failure {
    pub fn new(message: impl Display) -> Failure {
        Failure {
            report: format!("error: {message}"),
            line: message.to_string(),
            is_undefined: false,
            fatal: None,
        }
    }

    /// An error in the input called `name`, which begins on line `line` of its source.
    pub fn of_input(error: &Error, name: &str, line: usize) -> Failure {
        let mut failure = match name {
            "" => Failure::new(error),
            _ => Failure::new(format_args!("{name}: {error}")),
        };
        failure.report = error.report(name, line);
        if let Some(advice) = error.halt().and_then(advice) {
            failure.line += &format!("; {advice}");
            failure.report += &format!("\nhelp: {advice}");
        }
        failure
    }

    /// Makes a failure of an error in the argument called `name`.
    pub fn in_argument(name: &str) -> impl Fn(Error) -> Failure {
        move |error| Failure::of_input(&error, name, 1)
    }

    /// Runs `work` under `budget`, and makes a failure of any limit that it meets.
    pub fn catch<T>(
        budget: &Budget,
        work: impl FnOnce() -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        budget.run(work).unwrap_or_else(|halt| Err(halt.into()))
    }

    /// Prints the report, or in JSON the `known` fields and the error.
    pub fn print(self, format: ReportFormat, known: impl Serialize) -> Finished {
        if let Some(error) = self.fatal {
            return Err(error);
        }
        match format {
            ReportFormat::Text | ReportFormat::Latex => say(self.report),
            ReportFormat::Json => {
                let second = Failed { error: &self.line };
                format.print_as(
                    "",
                    &Joined {
                        first: known,
                        second,
                    },
                )?;
            }
        }
        Ok(false)
    }

    /// Says where a failure happened, unless its report shows that already.
    pub fn within(self, place: impl Display) -> Failure {
        if self.report.contains('\n') || self.fatal.is_some() {
            self
        } else {
            Failure::new(format_args!("{place}: {}", self.line))
        }
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Failure {
        match advice(halt) {
            Some(advice) => Failure::new(format_args!("{halt}; {advice}")),
            None => Failure::new(halt),
        }
    }
}

impl From<Undefined> for Failure {
    fn from(cause: Undefined) -> Failure {
        Failure {
            is_undefined: true,
            ..Failure::new(cause)
        }
    }
}

impl From<Unanswered> for Failure {
    fn from(cause: Unanswered) -> Failure {
        match cause {
            Unanswered::Halted(halt) => halt.into(),
            Unanswered::Undefined(cause) => cause.into(),
            other => Failure::new(other),
        }
    }
}

/// A fault has no place in the input to point at.
impl From<upstar_script::Fault> for Failure {
    fn from(fault: upstar_script::Fault) -> Failure {
        let error = fault.about("");
        match error.halt() {
            Some(halt) => halt.into(),
            None => Failure::new(error.cause()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        let failure = Failure::new(&error);
        Failure {
            fatal: Some(error),
            ..failure
        }
    }
}

fn advice(halt: Halt) -> Option<&'static str> {
    match halt {
        Halt::Time => Some("raise it with --time-limit"),
        Halt::Memory => Some("raise it with --memory-limit"),
        _ => None,
    }
}
