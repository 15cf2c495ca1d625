//! `upstar nearest`.

use std::io;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use upstar_study::tables::Phrase;
use upstar_study::{self as study, Bounds, Nearest, Wanted};

use super::flags::{GapFlag, ListFlags, distance};
use super::list::{List, Source};
use super::negative::unmarked;
use super::report::{Failure, ReportFormat};
use super::{Finished, progress, say};
use crate::{Amount, Fraction, Measure};

#[derive(Args)]
#[command(group = clap::ArgGroup::new("list").required(true).args(["among", "born_by"]))]
pub struct Arguments {
    /// The game to measure from
    #[arg(value_parser = unmarked)]
    game: String,
    /// A list of games; `-` is standard input
    #[arg(long, value_name = "FILE")]
    among: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    /// How many to give [default: 5, or all with --within]
    #[arg(short = 'k', long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Give only games at most this far away, such as 3/2 or 0.25
    #[arg(long, value_name = "DISTANCE", value_parser = distance, allow_hyphen_values = true)]
    within: Option<Fraction>,
    /// How to print results
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    format: ReportFormat,
    #[command(flatten)]
    until: GapFlag,
    #[command(flatten)]
    pub flags: ListFlags,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(flatten)]
    distance: &'a Bounds,
}

pub fn run(arguments: &Arguments) -> Finished {
    arguments.until.remark_if_idle(arguments.flags.metric);
    let Arguments {
        source,
        among,
        flags,
        ..
    } = arguments;
    // This is refused before a long list is read.
    if flags.metric == Measure::Bd {
        return Err(io::Error::other(
            "bd grows as games get nearer; use --metric bd-ultra",
        ));
    }
    let effort = flags.effort();
    let mut is_whole = true;
    let finished = arguments.format.report(|| {
        let target = Failure::catch(&effort.for_game(), || {
            let target = flags
                .common
                .session()
                .subject(&arguments.game)
                .map_err(Failure::in_argument(""))?;
            flags.metric.prepare(&target)?;
            Ok(target)
        })?;
        let list = source.read(among.as_deref(), flags.metric, flags)?;
        let count = arguments.count.map(|count| count as usize);
        let wanted = Wanted::new(count, arguments.within.clone().map(Amount::Finite));
        let bar = progress::bar(list.lines.len() as u64, "games");
        let found = study::nearest_to_gap(
            &target,
            &list.named.games,
            &wanted,
            flags.metric,
            &arguments.until.gap,
            &effort,
            || bar.inc(1),
        )?;
        bar.finish_and_clear();
        is_whole = list.named.left_out == 0 && found.failures.is_empty();
        print(arguments, &list, &found)?;
        if arguments.format == ReportFormat::Latex {
            let target = Phrase::of_expression(&arguments.game, &target);
            let table = found.table(target, flags.metric, |place| list.label(place));
            arguments
                .format
                .print_tables(&table.noting(list.named.omission()))?;
        }
        Ok(())
    })?;
    Ok(finished && is_whole)
}

fn print(arguments: &Arguments, list: &List, found: &Nearest) -> io::Result<()> {
    for failure in &found.failures {
        say(format_args!(
            "error: line {}: {}",
            list.lines[failure.place], failure.error
        ));
    }
    let distances = || found.neighbours.iter().map(|near| &near.distance);
    let width = distances()
        .map(|distance| distance.interval().to_string().len())
        .max()
        .unwrap_or(0);
    for near in &found.neighbours {
        let row = Row {
            name: &list.named.names[near.place],
            line: arguments.among.is_some().then_some(list.lines[near.place]),
            distance: &near.distance,
        };
        let distance = near.distance.interval().to_string();
        let name = row.name.replace(char::is_control, " ");
        arguments
            .format
            .print_as(format_args!("{distance:<width$}  {name}"), &row)?;
    }
    if distances().any(|distance| !distance.is_exact) {
        say(
            "note: some distances are only bounded, so every game that the bounds do not rule out \
             is listed",
        );
    }
    let gap = &arguments.until.gap;
    let is_beyond_gap = |distance: &&Bounds| !distance.is_exact && distance.enough.is_none();
    if let count @ 1.. = distances().filter(is_beyond_gap).count()
        && !gap.fraction().is_zero()
    {
        say(format_args!(
            "note: {count} of them did not reach the gap of {gap}"
        ));
    }
    if distances().any(|distance| distance.is_loopy) {
        say(study::UNFOLDINGS_NOTE);
    }
    Ok(())
}
