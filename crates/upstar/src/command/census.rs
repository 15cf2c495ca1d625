//! `upstar census`.

use clap::Args;
use upstar_study::{self as study, Census};

use super::flags::StudyFlags;
use super::report::ReportFormat;
use super::{Finished, say};

#[derive(Args)]
pub struct Arguments {
    /// The most vertices that reach a cycle
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=4))]
    pub vertices: u8,
    /// Draw this many graphs of each size that has more
    #[arg(long, value_name = "N", default_value_t = Census::USUAL_SAMPLE)]
    pub sample: u64,
    /// How far to search for a proof for each graph
    #[arg(long, value_name = "N", default_value_t = Census::USUAL_TRIES)]
    pub tries: usize,
    #[command(flatten)]
    pub flags: StudyFlags,
}

pub fn run(
    Arguments {
        vertices,
        sample,
        tries,
        flags,
    }: &Arguments,
) -> Finished {
    let format = flags.format;
    format.report(|| {
        let census = study::census(
            usize::from(*vertices),
            *sample,
            *tries,
            &flags.effort(),
            || {},
        )?;
        format.print_if_text(&census)?;
        format.print_tables(&census)?;
        if format == ReportFormat::Json {
            for size in &census.sizes {
                say(size);
            }
            for entry in &census.entries {
                format.print_as("", entry)?;
            }
        }
        Ok(())
    })
}
