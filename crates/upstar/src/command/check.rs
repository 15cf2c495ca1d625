//! `upstar check`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde::Serialize;
use upstar_study::{self as study, Certificate, Effort, files};

use super::Finished;
use super::flags::{bytes, seconds};
use super::report::{Failure, Joined, ReportFormat};
use crate::Budget;

#[derive(Args)]
pub struct Arguments {
    /// A file that `--certificate` wrote; `-` is standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// How to print results
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    format: ReportFormat,
    /// Give up after this long [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Memory for the whole process, such as 512M or 16G
    #[arg(long, value_name = "SIZE", value_parser = bytes, default_value = "4G")]
    memory_limit: usize,
}

/// The field of JSON that says whether the checker has passed the file.
#[derive(Serialize)]
struct Verdict {
    proved: bool,
}

pub fn run(arguments: &Arguments) -> Finished {
    let format = arguments.format;
    let budget = Budget::default()
        .with_memory(arguments.memory_limit)
        .with_time(arguments.time_limit.unwrap_or(Duration::MAX));
    match Failure::catch(&budget, || checked(arguments)) {
        Ok(certificate) => {
            let object = Joined {
                first: Verdict { proved: true },
                second: &certificate,
            };
            let text = format_args!("The certificate is valid. It proves:\n\n{certificate}");
            format.print_as(text, &object)?;
            format.print_tables(&certificate).map(|()| true)
        }
        Err(failure) => failure.print(format, Verdict { proved: false }),
    }
}

fn checked(Arguments { file, .. }: &Arguments) -> Result<Certificate, Failure> {
    let text = files::read_text(file).map_err(Failure::new)?;
    Ok(study::check(&text, &Effort::default())?)
}
