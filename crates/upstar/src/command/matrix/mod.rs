//! `upstar matrix` and `upstar merge`.
//!
//! Distances go to a journal as they are found. The matrix is written from the journal once that is whole,
//! so neither step holds it in memory.

mod formats;
mod journal;
mod shards;
mod square;

use std::fmt::Write;
use std::io;
use std::path::PathBuf;

use clap::Args;
use upstar_study::TimedMeasure;

use crate::command::flags::{Gauging, Shard};
use crate::command::list::{List, Source};
use crate::command::{Finished, progress, say};
use formats::Output;
use journal::{Header, Journal};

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
    #[arg(long, value_name = "I/N", value_parser = Shard::parse, requires = "output", conflicts_with = "format")]
    shard: Option<Shard>,
    #[command(flatten)]
    pub gauging: Gauging,
}

#[derive(Args)]
pub struct Merge {
    /// Every shard of one matrix, in any order
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub fn run(arguments: &Arguments) -> Finished {
    let Arguments {
        file,
        source,
        output,
        shard,
        gauging,
    } = arguments;
    let format = if shard.is_some() {
        output.check_shard().map(|()| None)
    } else {
        output.format().map(Some)
    }?;
    output.spare(format, file.as_slice())?;
    let gauge = gauging.gauge();
    let list = source.read(file.as_ref(), &gauge, &gauging.common)?;
    let header = Header {
        measure: gauge.measure,
        input: list.digest.clone(),
        shard: shard.unwrap_or(Shard::WHOLE),
        names: list.names.clone(),
        loopy: (0..list.games.len())
            .filter(|&place| list.games[place].as_game().is_none())
            .collect(),
        left_out: list.left_out,
    };
    let mut journal = match output.journal_path() {
        Some(path) => Journal::resume(path, header)?,
        None => Journal::temporary(header, &output.folder())?,
    };
    fill(&mut journal, &list, &gauge)?;
    let is_whole = list.left_out == 0 && journal.failures == 0;
    match format {
        Some(format) => output
            .write(format, &journal)
            .and_then(|()| journal.remove()),
        None => journal.keep_as(output.path().expect("a shard requires it")),
    }?;
    Ok(is_whole)
}

fn fill(journal: &mut Journal, list: &List, gauge: &TimedMeasure) -> io::Result<()> {
    let (pairs, start) = (journal.header.pairs(), journal.cells);
    if start > 0 {
        say(format_args!(
            "resuming after {start} of {} pairs",
            pairs.count()
        ));
    }
    if journal.bounded + journal.failures > 0 {
        let count = journal.bounded + journal.failures;
        say(format_args!(
            "note: {count} of them met a limit and stay as they are; to measure them again, delete the .partial file"
        ));
    }
    let bar = progress::bar(pairs.count(), "pairs").with_position(start);
    bar.reset_eta();
    let measure = |i: usize, j: usize, batch: &mut String| {
        _ = match gauge.run(|budget| {
            gauge
                .measure
                .between(&list.games[i], &list.games[j], budget)
        }) {
            Ok(distance) => writeln!(batch, "{distance}"),
            Err(failure) => {
                bar.suspend(|| {
                    say(format_args!(
                        "error: lines {} and {}: {failure}",
                        list.lines[i], list.lines[j]
                    ))
                });
                writeln!(batch, "{}{failure}", journal::FAILED)
            }
        };
    };
    pairs.for_each(start, measure, |batch, count| {
        journal.append(&batch).map(|()| bar.inc(count))
    })
}

pub fn merge(Merge { shards, output }: &Merge) -> Finished {
    let format = output.format()?;
    let shards = shards::expanded(shards);
    output.spare(Some(format), &shards)?;
    let journal = shards::merged(&shards, &output.folder())?;
    output.write(format, &journal)?;
    if journal.failures > 0 {
        say(format_args!(
            "error: {} pair(s) could not be measured, and have no distance",
            journal.failures
        ));
    }
    let left_out = journal.header.left_out;
    if left_out > 0 {
        say(format_args!(
            "error: the shards left out {left_out} bad row(s) of the list"
        ));
    }
    Ok(journal.failures == 0 && left_out == 0)
}
