//! `upstar matrix` and `upstar merge`.

use std::io;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use upstar_study::{self as study, Destination, MatrixEvent, MatrixFormat, Shard};

use super::flags::{GapFlag, ListFlags};
use super::list::Source;
use super::output::stdout;
use super::{Finished, progress, say};

#[derive(Args)]
#[command(group = clap::ArgGroup::new("list").required(true).args(["file", "born_by"]))]
pub struct Arguments {
    /// A list of games; `-` is standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: Output,
    /// Measure only part I of N, into a file NAME.shard for `upstar merge`
    #[arg(
        long,
        value_name = "I/N",
        requires = "output",
        conflicts_with = "format"
    )]
    shard: Option<Shard>,
    #[command(flatten)]
    until: GapFlag,
    #[command(flatten)]
    pub flags: ListFlags,
}

#[derive(Args)]
pub struct Merge {
    /// Every shard of one matrix, in any order
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
struct Output {
    /// The file to write: NAME.csv, NAME.jsonl, NAME.npy or NAME.tex [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format, where no extension gives it [default: csv]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// In CSV, put no apostrophe before text such as 3/16 or -1/2, which a spreadsheet
    /// takes for a date or a formula
    #[arg(long)]
    plain_names: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A square table of exact decimals
    #[value(alias = "text")]
    Csv,
    /// One object for each pair
    #[value(alias = "jsonl")]
    Json,
    /// A square table for a paper, which needs the package booktabs
    #[value(alias = "tex")]
    Latex,
}

impl Output {
    fn destination(&self, shard: Option<Shard>) -> io::Result<Destination> {
        let format = self.format.map(|format| match format {
            Format::Csv => MatrixFormat::Csv,
            Format::Json => MatrixFormat::JsonLines,
            Format::Latex => MatrixFormat::Latex,
        });
        let path = self.output.as_deref().filter(|&path| path != "-");
        let mut destination = Destination::new(path, shard.map(MatrixFormat::Shard).or(format))?;
        destination.has_plain_names = self.plain_names;
        Ok(destination)
    }
}

pub fn run(arguments: &Arguments) -> Finished {
    let Arguments {
        file,
        source,
        output,
        shard,
        until,
        flags,
    } = arguments;
    until.remark_if_idle(flags.metric);
    let mut destination = output.destination(*shard)?;
    destination.check_spares(file.as_slice())?;
    let list = source.read(file.as_deref(), flags.metric, flags)?;
    destination.label_games(list.lines.len(), |place| list.label(place));
    let bar = progress::bar(0, "pairs");
    let show = |event| match event {
        MatrixEvent::Begun {
            done,
            inexact,
            total,
        } => {
            if done > 0 {
                say(format_args!("resuming after {done} of {total} pairs"));
            }
            if inexact > 0 {
                say(format_args!(
                    "note: {inexact} of them met a limit and stay as they are; to measure them \
                     again, delete the .partial file"
                ));
            }
            bar.set_length(total);
            bar.set_position(done);
            bar.reset_eta();
        }
        MatrixEvent::Measured(count) => {
            bar.inc(count);
            if bar.length() == Some(bar.position()) {
                bar.finish_and_clear();
            }
        }
        MatrixEvent::Failed(places, cause) => {
            let [first, second] = places.map(|place| list.lines[place]);
            bar.suspend(|| say(format_args!("error: lines {first} and {second}: {cause}")));
        }
    };
    let summary = study::write_matrix_to_gap(
        &list.named,
        flags.metric,
        &until.gap,
        &destination,
        &mut stdout(),
        &flags.effort(),
        show,
    )?;
    for note in &summary.notes {
        say(note);
    }
    Ok(summary.left_out == 0 && summary.failures == 0)
}

pub fn merge(Merge { shards, output }: &Merge) -> Finished {
    let summary = study::merge(shards, &output.destination(None)?, &mut stdout())?;
    for note in &summary.notes {
        say(note);
    }
    let study::MatrixSummary {
        failures, left_out, ..
    } = summary;
    if failures > 0 {
        say(format_args!(
            "error: {failures} pair(s) could not be measured, and have no distance"
        ));
    }
    if left_out > 0 {
        say(format_args!(
            "error: the shards left out {left_out} bad row(s) of the list"
        ));
    }
    Ok(failures == 0 && left_out == 0)
}
