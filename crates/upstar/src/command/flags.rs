//! The flags that commands share, and the sessions and budgets that they set up.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::{Budget, Dialect, Measure, Session};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use sha2::{Digest, Sha256};
use upstar_study::TimedMeasure;

use crate::command::report::Failure;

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
    pub fn within_limits<T>(
        &self,
        step: impl FnOnce() -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        Failure::catch(
            &self.common.budget(
                self.time_limit
                    .saturating_mul(4)
                    .saturating_add(LEAST_TIME_FOR_GAMES),
            ),
            step,
        )
    }
}

/// The flags of the commands that give one answer.
#[derive(Args)]
pub struct Asking {
    /// How to print results
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    pub format: ReportFormat,
    /// Give up after this long [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    pub common: Common,
}

impl Asking {
    pub fn answer<T>(&self, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
        crate::command::progress::while_solving(|| {
            Failure::catch(
                &self.common.budget(self.time_limit.unwrap_or(Duration::MAX)),
                work,
            )
        })
    }
}

/// Part `index`, from 1, of `count`.
#[derive(Clone, Copy, PartialEq)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    pub fn parse(text: &str) -> Result<Shard, &'static str> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let (index, count): (u32, u32) = numbers
            .filter(|&(index, count)| count > 0 && index <= count)
            .ok_or("expected I/N, such as 3/8, with I from 1 to N or from 0 to N - 1")?;
        Ok(Shard {
            index: if index == 0 { count } else { index },
            count,
        })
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
    pub fn gauge(&self) -> TimedMeasure {
        TimedMeasure {
            measure: self.metric,
            budget: self.common.budget(Duration::MAX),
            time: self.time_limit,
        }
    }
}

pub fn measure_names() -> impl Iterator<Item = PossibleValue> {
    Measure::ALL
        .iter()
        .map(|measure| PossibleValue::new(measure.name()).help(measure.meaning()))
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
    /// A folder of CGScript classes and scripts; it may be given several times
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    path: Vec<PathBuf>,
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
        self.session_in(None)
    }

    /// A session that looks in `first` before the folders of `--path`.
    pub fn session_in(&self, first: Option<&Path>) -> Session {
        let mut session =
            Session::new([Dialect::Standard, Dialect::CgsuiteOutput][self.input as usize]);
        // A folder that cannot be listed has no names to give.
        first
            .into_iter()
            .chain(self.path.iter().map(PathBuf::as_path))
            .for_each(|folder| _ = session.add_folder(folder));
        session
    }

    /// Of all that decides what an expression means: the dialect, and the scripts on the path.
    pub fn digest_start(&self) -> Sha256 {
        let mut digest = Sha256::new_with_prefix([self.input as u8]);
        for folder in self
            .path
            .iter()
            .filter_map(|folder| std::fs::read_dir(folder).ok())
        {
            let files = folder
                .flatten()
                .map(|entry| entry.path())
                .filter(|file| file.extension().is_some_and(|end| end == "cgs"));
            files
                .collect::<BTreeSet<_>>()
                .iter()
                .for_each(|file| digest.update(std::fs::read(file).unwrap_or_default()));
        }
        digest
    }

    pub fn digest(&self) -> String {
        format!("{:x}", self.digest_start().finalize())
    }

    /// Reads a file within the memory limit.
    pub fn read<T>(&self, read: impl FnOnce() -> std::io::Result<T>) -> std::io::Result<T> {
        let read = Failure::catch(&self.budget(Duration::MAX), || Ok(read()));
        read.unwrap_or_else(|failure| Err(std::io::Error::other(failure.line)))
    }

    /// A budget that starts now.
    pub fn budget(&self, time: Duration) -> Budget {
        Budget::default()
            .with_memory(self.memory_limit)
            .with_time(time)
    }
}

fn folder(text: &str) -> std::io::Result<PathBuf> {
    std::fs::read_dir(text).map(|_| text.into())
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
