//! The flags that commands share, and the sessions and budgets that they set up.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use upstar_study::files::{self, Row, Table};
use upstar_study::{Effort, Tabular};

use super::reading::Reading;
use super::report::{Failure, ReportFormat};
use super::{Finished, progress, say};
use crate::{Budget, Fraction, Gap, Measure, Session, Value};

/// The flags of the commands that measure many distances for one answer.
#[derive(Args)]
pub struct StudyFlags {
    /// How to print results
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    pub format: ReportFormat,
    /// After this long on one distance, take proved bounds; `inf` for no limit
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0.5")]
    time_limit: Duration,
    #[command(flatten)]
    pub common: Common,
}

impl StudyFlags {
    pub fn effort(&self) -> Effort {
        self.common.effort(self.time_limit)
    }
}

/// The flags of the commands that give one answer.
#[derive(Args)]
pub struct QuestionFlags {
    /// How to print results
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    pub format: ReportFormat,
    /// Give up after this long [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    pub common: Common,
}

impl QuestionFlags {
    /// Asks `question` within the limits, and prints its answer or its failure.
    pub fn answer<T: Display + Serialize + Tabular>(
        &self,
        question: impl FnOnce() -> Result<T, Failure>,
    ) -> Finished {
        let budget = self.common.budget(self.time_limit.unwrap_or(Duration::MAX));
        self.format.report(|| {
            let answer = progress::while_solving(|| Failure::catch(&budget, question))?;
            Ok(self.format.print_whole(&answer)?)
        })
    }
}

/// The flags of the commands that measure a list of games.
#[derive(Args)]
pub struct ListFlags {
    /// Which distance to measure
    #[arg(long, value_name = "NAME", default_value = "wd")]
    #[arg(ignore_case = true, value_parser = one_measure())]
    pub metric: Measure,
    /// After this long on a pair, take proved bounds; `inf` for no limit
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    time_limit: Duration,
    #[command(flatten)]
    pub common: Common,
}

impl ListFlags {
    pub fn effort(&self) -> Effort {
        self.common.effort(self.time_limit)
    }
}

/// The flag of the commands that can make do with bounds.
#[derive(Args)]
pub struct GapFlag {
    /// Stop on a pair once 1 - lower/upper is at most this, such as 5%, 0.05 or 1/20
    #[arg(
        long,
        value_name = "GAP",
        default_value = "0",
        allow_hyphen_values = true
    )]
    pub gap: Gap,
}

impl GapFlag {
    /// Says so if the gap can have no effect on the search under `measure`.
    pub fn remark_if_idle(&self, measure: Measure) {
        if !self.gap.fraction().is_zero() && !measure.stops_at_aim() {
            say(format_args!(
                "note: --gap does not shorten the search under {measure}"
            ));
        }
    }
}

pub fn measure_names() -> impl Iterator<Item = PossibleValue> {
    Measure::ALL
        .iter()
        .map(|measure| PossibleValue::new(measure.name()).help(measure.meaning()))
}

pub fn one_measure() -> impl TypedValueParser<Value = Measure> {
    PossibleValuesParser::new(measure_names()).map(|name| Measure::named(&name).unwrap_or_default())
}

/// The flags of every command that computes.
#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    pub reading: Reading,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Memory for the whole process, such as 512M or 16G
    #[arg(long, value_name = "SIZE", value_parser = bytes, default_value = "4G")]
    memory_limit: usize,
}

impl Common {
    pub fn session(&self) -> Session {
        self.reading.session_in(None)
    }

    /// Reads a table within the memory limit, and passes on any note about it.
    pub fn read<const N: usize>(
        &self,
        read: impl FnOnce() -> io::Result<Table<N>>,
    ) -> io::Result<Vec<Row<N>>> {
        let table = self.budget(Duration::MAX).run(read);
        let table = table.map_err(|halt| io::Error::other(Failure::from(halt).line))??;
        if let Some(note) = table.note() {
            say(note);
        }
        Ok(table.rows)
    }

    pub fn read_games(&self, path: &Path, column: Option<&str>) -> io::Result<Vec<Row<1>>> {
        self.read(|| files::read_games(path, column, upstar_script::could_be_game))
    }

    /// A budget that starts now.
    pub fn budget(&self, time: Duration) -> Budget {
        Budget::default()
            .with_memory(self.memory_limit)
            .with_time(time)
    }

    /// It allows `time` for each distance, and any time for the whole question.
    pub fn effort(&self, time: Duration) -> Effort {
        Effort {
            budget: self.budget(Duration::MAX),
            time,
            hurry: None,
        }
    }
}

/// Evaluates the argument called `name`, which must have a value.
pub fn evaluate(session: &mut Session, input: &str, name: &str) -> Result<Value, Failure> {
    let value = session
        .evaluate(input)
        .map_err(Failure::in_argument(name))?;
    value.ok_or_else(|| Failure::new(format_args!("{name} has no value")))
}

/// Reads a decimal, a fraction, or an expression that gives one.
pub fn distance(text: &str) -> Result<Fraction, &'static str> {
    let evaluated = || {
        let mut session = Session::default();
        session.on_print(|_| {});
        Fraction::parse(&session.evaluate(text).ok()??.to_string())
    };
    Fraction::parse(text)
        .or_else(evaluated)
        .ok_or("expected a number that is 0 or more, such as 3/2, 0.001 or 1/2^10")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds: &f64| seconds >= 0.0)
        .ok_or("expected seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..]
        .trim_end_matches('B')
        .trim_end_matches('I');
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|&prefix| prefix == unit);
    let size = number
        .trim()
        .parse()
        .ok()
        .zip(power)
        .map(|(count, power): (f64, _)| count * 1024f64.powi(power as i32));
    let size = size
        .filter(|&size| size >= f64::from(1 << 20))
        .ok_or("expected at least 1M, with a unit as in 512M or 16G")?;
    Ok(size as usize)
}
