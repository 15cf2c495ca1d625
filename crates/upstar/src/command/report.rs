//! Distances and failures, in words and in JSON.

use std::io::{self, Write};

use crate::{Amount, Budget, Error, Halt, Interval, Measure, Style, Undefined};
use serde_json::{Map, Value, json};
use upstar_distance::{Fraction, LoopyDistance, Step};
use upstar_values::Form;

use crate::command::flags::ReportFormat;
use crate::command::output::stdout;
use crate::command::{Finished, say};

const DECIMAL_DIGITS: usize = 10;
pub const UNFOLDINGS_NOTE: &str =
    "note: a distance to a loopy game is the least over the unfoldings of its graph";

impl ReportFormat {
    /// Prints whichever of the two this format asks for.
    pub fn print(self, text: &str, object: &Value) -> io::Result<()> {
        match self {
            ReportFormat::Text => writeln!(stdout(), "{text}"),
            ReportFormat::Json => writeln!(stdout(), "{object}"),
        }
    }
}

/// Why an input has no result.
pub struct Failure {
    /// In one line, for JSON.
    pub line: String,
    /// For people, with the place shown.
    pub report: String,
    /// Whether the input was good, and the question has no answer for it.
    pub is_undefined: bool,
}

impl Failure {
    pub fn new(message: String) -> Failure {
        Failure {
            report: format!("error: {message}"),
            line: message,
            is_undefined: false,
        }
    }

    /// An error in the input called `name`, which begins on line `line` of its source.
    pub fn of_input(error: &Error, name: &str, line: usize) -> Failure {
        let advice = error.halt().and_then(advice);
        let prefix = if name.is_empty() {
            String::new()
        } else {
            format!("{name}: ")
        };
        Failure {
            is_undefined: false,
            line: format!(
                "{prefix}{error}{}",
                advice
                    .map(|advice| format!("; {advice}"))
                    .unwrap_or_default()
            ),
            report: error.report(name, line)
                + &advice
                    .map(|advice| format!("\nhelp: {advice}"))
                    .unwrap_or_default(),
        }
    }

    /// Runs `work` under `budget`, and makes a failure of any limit that it meets.
    pub fn catch<T>(
        budget: &Budget,
        work: impl FnOnce() -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        budget.run(work).unwrap_or_else(|halt| {
            Err(Failure::new(advice(halt).map_or_else(
                || halt.to_string(),
                |advice| format!("{halt}; {advice}"),
            )))
        })
    }

    /// Prints the report, or in JSON the `known` fields and the error.
    pub fn print(self, format: ReportFormat, mut known: Map<String, Value>) -> Finished {
        if format == ReportFormat::Json {
            known.insert("error".into(), self.line.into());
            writeln!(stdout(), "{}", Value::Object(known))?;
        } else {
            say(self.report);
        }
        Ok(false)
    }

    /// Says where a failure happened, unless its report shows that already.
    pub fn within(self, place: &str) -> Failure {
        if self.report.contains('\n') {
            self
        } else {
            Failure::new(format!("{place}: {}", self.line))
        }
    }
}

impl From<Undefined> for Failure {
    fn from(cause: Undefined) -> Failure {
        Failure {
            is_undefined: true,
            ..Failure::new(cause.to_string())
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

/// A graph by its name, or as it would be typed.
pub fn form_text(form: &Form) -> String {
    let typed = || {
        form.to_text(Style::Text)
            .unwrap_or_else(|_| "<too long to print>".into())
    };
    form.name().map_or_else(typed, str::to_owned)
}

/// `3/16 = 0.1875`, with `≈` if the decimal is rounded.
pub fn with_decimal(number: &Fraction) -> String {
    let (dyadic, is_dyadic) = number.to_dyadic();
    match dyadic.to_decimal(DECIMAL_DIGITS) {
        (decimal, true) if dyadic.is_integer() => format!("{number} = {decimal}.0"),
        (decimal, true) if is_dyadic => format!("{number} = {decimal}"),
        (decimal, _) => format!("{number} ≈ {decimal}"),
    }
}

/// The measure's name, and what it means in a few words.
pub fn reading(measure: Measure, is_loopy: bool) -> String {
    let scope = if is_loopy {
        "; least over the unfoldings of the graph"
    } else {
        ""
    };
    format!("{measure}: {}{scope}", measure.meaning())
}

/// What is proved of one distance.
pub struct Bounds {
    pub metric: Measure,
    pub lower: Amount,
    pub upper: Amount,
    pub is_loopy: bool,
    /// Why the search ended, if its budget ran out.
    pub stopped: Option<Halt>,
}

impl Bounds {
    pub fn new(metric: Measure, Interval { lower, upper }: Interval, is_loopy: bool) -> Bounds {
        Bounds {
            metric,
            lower,
            upper,
            is_loopy,
            stopped: None,
        }
    }

    pub fn of(distance: &LoopyDistance) -> Bounds {
        Bounds::new(
            distance.metric.into(),
            Interval::new(distance.lower.clone(), distance.upper.clone()),
            true,
        )
    }

    pub fn of_step(step: &Step) -> Bounds {
        Bounds::new(
            Measure::WdL1,
            Interval::new(step.lower.clone(), step.upper.clone()),
            false,
        )
    }

    pub fn text(&self) -> String {
        format!("{} ({})", self.value(), reading(self.metric, self.is_loopy))
    }

    /// For a row that names its measure.
    pub fn in_row(&self) -> String {
        self.value()
            + if self.is_loopy {
                " (least over the unfoldings)"
            } else {
                ""
            }
    }

    pub fn value(&self) -> String {
        let [lower, upper] = [&self.lower, &self.upper].map(|bound| match bound {
            Amount::Finite(number) => with_decimal(number),
            Amount::Infinite => bound.to_string(),
        });
        let reason = match self.stopped {
            _ if self.lower == self.upper => return upper,
            Some(halt) => format!(" ({halt})"),
            None if self.is_loopy || self.metric == Measure::WdLive => String::new(),
            None => " (the graphs are too large to search)".into(),
        };
        format!("bounds, not exact{reason}: at least {lower}, at most {upper}")
    }

    /// For a table: `3/16`, or `1/8 to 3/16`. A long fraction is shown rounded, after `≈`.
    pub fn brief(&self) -> String {
        let short = |bound: &Amount| match (bound, bound.to_string()) {
            (Amount::Finite(number), text) if text.len() > 11 => {
                format!("≈{}", number.to_dyadic().0.to_decimal(3).0)
            }
            (_, text) => text,
        };
        if self.lower == self.upper {
            short(&self.upper)
        } else {
            format!("{} to {}", short(&self.lower), short(&self.upper))
        }
    }

    pub fn fields(&self) -> Map<String, Value> {
        let mut fields = Map::from_iter([
            ("metric".into(), json!(self.metric.to_string())),
            ("lower".into(), json!(self.lower.to_string())),
            ("upper".into(), json!(self.upper.to_string())),
            ("exact".into(), json!(self.lower == self.upper)),
        ]);
        fields.extend(self.is_loopy.then(|| ("over".into(), json!("unfoldings"))));
        let stopped = self.stopped.filter(|_| self.lower != self.upper);
        fields.extend(stopped.map(|halt| ("stopped".into(), json!(halt.to_string()))));
        fields
    }
}
