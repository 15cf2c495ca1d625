//! The flags that commands share, and the sessions and budgets that they set up.

use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use upstar::{Budget, Dialect, Measure, Session};
use upstar_distance::Gauge;

use crate::report::Failure;

/// Bounds need the games, so even under a shorter time limit these get this long to be computed.
pub const LEAST_TIME_FOR_GAMES: Duration = Duration::from_secs(10);

/// The flags of the commands that measure many distances for one answer.
#[derive(Args)]
pub struct Study {
    /// How to print results
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    pub format: ReportFormat,
    /// After this long on one distance, take proved bounds; `inf` for no limit
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0.5")]
    time_limit: Duration,
    #[command(flatten)]
    pub common: Common,
}

impl Study {
    /// For one distance.
    pub fn search_budget(&self) -> Budget {
        self.common.budget(self.time_limit)
    }

    /// Runs one step: making a term and measuring it a few times.
    pub fn within_limits<T>(&self, step: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
        Failure::catch(
            &self.common.budget(self.time_limit.saturating_mul(4).saturating_add(LEAST_TIME_FOR_GAMES)),
            step,
        )
    }
}

/// The flags of the commands that measure a list of games.
#[derive(Args)]
pub struct Gauging {
    /// Which distance to measure
    #[arg(long, value_name = "NAME", default_value = "wd", ignore_case = true, value_parser = one_measure())]
    metric: Measure,
    /// After this long on a pair, take proved bounds; `inf` for no limit
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    time_limit: Duration,
    #[command(flatten)]
    pub common: Common,
}

impl Gauging {
    pub fn gauge(&self) -> Gauge {
        Gauge { measure: self.metric, budget: self.common.budget(Duration::MAX), time: self.time_limit }
    }
}

pub fn measure_names() -> impl Iterator<Item = PossibleValue> {
    Measure::ALL.iter().map(|measure| PossibleValue::new(measure.name()).help(measure.meaning()))
}

fn one_measure() -> impl TypedValueParser<Value = Measure> {
    PossibleValuesParser::new(measure_names()).map(|name| Measure::named(&name).unwrap_or_default())
}

/// The flags of every command that computes.
#[derive(Args)]
pub struct Common {
    /// How to read `3*2`, `1^3` and `0.11`
    #[arg(long, value_enum, default_value_t = Input::Standard)]
    input: Input,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Memory for the whole process, such as 512M or 16G
    #[arg(long, value_name = "SIZE", value_parser = bytes, default_value = "4G")]
    memory_limit: usize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ReportFormat {
    /// The fraction and a decimal
    Text,
    /// One object for each pair
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
enum Input {
    /// As a product, a power and a decimal
    Standard,
    /// As CGSuite prints 3 + *2, 1 + ^3 and an uptimal
    CgsuiteOutput,
}

impl Common {
    pub fn session(&self) -> Session {
        Session::new(if self.reads_cgsuite_output() { Dialect::CgsuiteOutput } else { Dialect::Standard })
    }

    pub fn reads_cgsuite_output(&self) -> bool {
        matches!(self.input, Input::CgsuiteOutput)
    }

    /// A budget that starts now.
    pub fn budget(&self, time: Duration) -> Budget {
        Budget::default().with_memory(self.memory_limit).with_time(time)
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds: &f64| seconds >= 0.0)
        .ok_or("expected seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..].trim_end_matches('B').trim_end_matches('I');
    let power = ["", "K", "M", "G", "T"].iter().position(|&prefix| prefix == unit);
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
