//! `upstar distance`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use upstar_study::files::{self, Row};
use upstar_study::tables::Phrase;
use upstar_study::{self as study, Effort, Extras, MeasuredPair, MeasuredPairs, Measurement};

use super::flags::{Common, GapFlag, distance, measure_names, seconds};
use super::negative::unmarked;
use super::report::{Failure, Joined, ReportFormat};
use super::{Finished, interrupt, progress, say};
use crate::{Aim, Fraction, Interrupt, Measure, Value};

#[derive(Args)]
pub struct Arguments {
    /// The two games, G and H, as any expressions
    #[arg(value_name = "GAME", value_parser = unmarked, conflicts_with = "pairs")]
    pub games: Vec<String>,
    /// Measure each row of a table with columns g and h; `-` is standard input
    #[arg(long, value_name = "FILE")]
    pub pairs: Option<PathBuf>,
    /// Which distance to measure
    #[arg(long, value_name = "NAME", default_value = "wd")]
    #[arg(ignore_case = true, value_parser = measures())]
    pub metric: &'static [Measure],
    /// Answer yes, no or undecided to whether the distance is at most this, and stop once that
    /// is known
    #[arg(long, value_name = "DISTANCE", value_parser = distance, allow_hyphen_values = true)]
    pub at_most: Option<Fraction>,
    #[command(flatten)]
    pub until: GapFlag,
    /// Show the witness: for wd, the alignment and each edit with its cost
    #[arg(long)]
    pub explain: bool,
    /// Write a certificate of the upper bound, for `upstar check`; only under wd and wd-l1
    #[arg(long, value_name = "FILE", conflicts_with = "pairs")]
    pub certificate: Option<PathBuf>,
    /// How to print results
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    pub format: ReportFormat,
    /// After this long on a pair, give proved bounds; `inf` for no limit
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    pub time_limit: Duration,
    #[command(flatten)]
    pub common: Common,
}

impl Arguments {
    fn aim(&self) -> Aim {
        let aim = Aim::default().with_gap(self.until.gap.clone());
        match &self.at_most {
            Some(threshold) => aim.with_threshold(threshold.clone()),
            None => aim,
        }
    }
}

fn measures() -> impl TypedValueParser<Value = &'static [Measure]> {
    let names = measure_names().chain([PossibleValue::new("all").help("a table of them all")]);
    PossibleValuesParser::new(names).map(|name| {
        let named = Measure::ALL
            .iter()
            .find(|&&measure| Some(measure) == Measure::named(&name));
        named.map_or(Measure::ALL, std::slice::from_ref)
    })
}

/// The fields of JSON that say which row of a table a result is for.
#[derive(Default, Serialize)]
struct Origin<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    g: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<&'a str>,
}

/// The fields of JSON for one measure of several that gives no distance.
#[derive(Serialize)]
struct Unmeasured<'a> {
    metric: &'static str,
    error: &'a str,
}

/// What each of the measures gives for one pair, unless its games are bad.
type Measured = Result<Pair, Failure>;

struct Pair {
    /// The values of G and H.
    games: [Value; 2],
    results: Vec<Result<Measurement, Failure>>,
}

pub fn run(arguments: &Arguments) -> Finished {
    let read = |path| {
        arguments
            .common
            .read(|| files::read_pairs(path, upstar_script::could_be_game))
    };
    let rows = arguments.pairs.as_deref().map(read).transpose()?;
    if let [only] = arguments.metric {
        arguments.until.remark_if_idle(*only);
    }
    let interrupt = interrupt::watch();
    let mut table = MeasuredPairs {
        measures: arguments.metric.to_vec(),
        pairs: Vec::new(),
        omissions: Vec::new(),
    };
    let all_good = match rows {
        Some(rows) => {
            let all_good = measure_rows(arguments, &rows, &interrupt, &mut table)?;
            arguments.format.print_tables(&table)?;
            all_good
        }
        None => {
            let games = [&*arguments.games[0], &*arguments.games[1]];
            let measured =
                progress::while_solving(|| measure(arguments, games, ["G", "H"], 1, &interrupt));
            let first = measured
                .iter()
                .flat_map(|pair| &pair.results)
                .flatten()
                .next();
            let certificate = first.and_then(|found| found.certificate.clone());
            // The failure of the only measure is an error, and needs no table.
            if let Ok(pair) = &measured
                && (first.is_some() || pair.results.len() > 1)
            {
                table.pairs.push(pair.row(games));
                arguments.format.print_tables(&table)?;
            }
            let is_good = print(arguments, measured, &Origin::default())?;
            if let (Some(path), Some(certificate)) = (&arguments.certificate, certificate) {
                certificate.save(path)?;
            }
            is_good
        }
    };
    if interrupt.is_raised() {
        interrupt::end_as_interrupted();
    }
    Ok(all_good)
}

/// Prints each row as it is measured, or for LaTeX adds it to `table`.
fn measure_rows(
    arguments: &Arguments,
    rows: &[Row<2>],
    interrupt: &Interrupt,
    table: &mut MeasuredPairs,
) -> Finished {
    let measure_row = |row: &Row<2>| {
        let [g, h] = row.cells.as_ref().map_err(Failure::new)?;
        measure(arguments, [g, h], ["g", "h"], row.line, interrupt)
    };
    let mut waiting = rows.iter();
    let mut all_good = true;
    let print_row = |measured: Measured| -> std::io::Result<()> {
        let row = waiting.next().expect("each result has its row");
        let cell = |side: usize| row.cells.as_ref().ok().map(|cells| cells[side].as_str());
        let origin = Origin {
            line: Some(row.line),
            g: cell(0),
            h: cell(1),
        };
        if arguments.format == ReportFormat::Latex {
            add_row(table, row, &measured);
        }
        all_good &= print(arguments, measured, &origin)?;
        Ok(())
    };
    study::in_order(
        rows,
        rayon::current_num_threads(),
        interrupt,
        measure_row,
        print_row,
    )?;
    if let Some(Row { line, .. }) = waiting.next() {
        let rest = format!("the rows from line {line} on were not measured");
        say(format_args!("error: interrupted; {rest}"));
        table
            .omissions
            .push(format!("The run was interrupted, and {rest}."));
    }
    Ok(all_good)
}

fn add_row(table: &mut MeasuredPairs, row: &Row<2>, measured: &Measured) {
    match (measured, &row.cells) {
        (Ok(pair), Ok([g, h])) => {
            let mut added = pair.row([g, h]);
            added.name = row.name.clone();
            added.line = Some(row.line);
            table.pairs.push(added);
        }
        (Err(failure), _) => {
            let name = row
                .name
                .as_ref()
                .map_or(String::new(), |name| format!(" ({name})"));
            let (line, cause) = (row.line, &failure.line);
            table.omissions.push(format!(
                "Line {line}{name} of the file is left out: {cause}."
            ));
        }
        (Ok(_), Err(_)) => unreachable!("a row without cells is not measured"),
    }
}

impl Pair {
    /// Its row of a table, if its games were typed as these `inputs`.
    fn row(&self, inputs: [&str; 2]) -> MeasuredPair {
        let shown =
            |side: usize| Phrase::of_expression(inputs[side], self.games[side].as_measured());
        let distance = |result: &Result<Measurement, Failure>| match result {
            Ok(found) => Ok(found.clone()),
            Err(failure) => Err(failure.line.clone()),
        };
        MeasuredPair::new(
            [0, 1].map(shown),
            self.results.iter().map(distance).collect(),
        )
    }
}

fn measure(
    arguments: &Arguments,
    games: [&str; 2],
    names: [&str; 2],
    line: usize,
    interrupt: &Interrupt,
) -> Measured {
    let extras = Extras {
        witness: arguments.explain,
        certificate: arguments.certificate.is_some(),
    };
    if extras.certificate && arguments.metric.len() > 1 {
        return Err(Failure::new(
            "a certificate is for one measure, wd or wd-l1",
        ));
    }
    let start = Instant::now();
    let mut effort = Effort {
        hurry: Some(interrupt.clone()),
        ..arguments.common.effort(arguments.time_limit)
    };
    let for_games = effort.for_game().with_interrupt(interrupt.clone());
    let mut session = arguments.common.session();
    let mut value = |input: &str, name: &str| {
        let read = || {
            let value = session.any_game_or_number(input);
            value.map_err(|error| Failure::of_input(&error, name, line))
        };
        Failure::catch(&for_games, read).map_err(|failure| failure.within(name))
    };
    let g = value(games[0], names[0])?;
    let h = value(games[1], names[1])?;
    if g.has_surreal_part() || h.has_surreal_part() {
        let by_theorem = |&measure: &Measure| {
            Failure::catch(&for_games, || {
                let [g, h] = [g.surreal_sum()?, h.surreal_sum()?];
                let found = study::transfinite_distance(&g, &h, measure, extras, &arguments.aim());
                Ok(found?)
            })
        };
        let results = arguments.metric.iter().map(by_theorem).collect();
        return Ok(Pair {
            games: [g, h],
            results,
        });
    }
    let subject = |game: &Value, name: &str| {
        let read = || {
            let subject = game.subject()?;
            if let [only] = arguments.metric {
                only.prepare(&subject)?;
            }
            Ok(subject)
        };
        Failure::catch(&for_games, read).map_err(|failure| failure.within(name))
    };
    let games = [g, h];
    let g = subject(&games[0], names[0])?;
    let h = subject(&games[1], names[1])?;

    // The time that the games took counts against the first measure.
    effort.time = effort.time.saturating_sub(start.elapsed());
    let mut results = Vec::new();
    for &measure in arguments.metric {
        let search = |aim: &Aim| study::distance_toward(&g, &h, measure, extras, aim, &effort);
        // The rows of a table are measured several at a time, so their bounds are not shown.
        let found = match arguments.pairs {
            Some(_) => search(&arguments.aim()),
            None => progress::showing_bounds(measure, arguments.aim(), search),
        };
        results.push(found.map_err(Failure::from));
        effort.time = arguments.time_limit;
    }
    Ok(Pair { games, results })
}

fn print(arguments: &Arguments, measured: Measured, origin: &Origin) -> Finished {
    let format = arguments.format;
    let place = origin
        .line
        .filter(|_| format != ReportFormat::Json)
        .map(|line| format!("line {line}"));
    let only = match measured.map(|pair| pair.results) {
        Ok(results) if results.len() > 1 => {
            if let Some(place) = &place {
                format.print_if_text(format_args!("{place}:"))?;
            }
            return print_table(arguments, &results, origin);
        }
        Ok(mut results) => results.remove(0),
        Err(failure) => Err(failure),
    };
    match (only, place) {
        (Ok(second), Some(place)) => format
            .print_if_text(format_args!("{place}: {second}"))
            .map(|()| true),
        (Ok(second), None) => format
            .print_as(
                &second,
                &Joined {
                    first: origin,
                    second: &second,
                },
            )
            .map(|()| true),
        (Err(failure), Some(place)) => failure.within(place).print(format, origin),
        (Err(failure), None) => failure.print(format, origin),
    }
}

/// Prints a row for each measure. One that does not apply to the games is no failure.
fn print_table(
    arguments: &Arguments,
    results: &[Result<Measurement, Failure>],
    origin: &Origin,
) -> Finished {
    let width = arguments
        .metric
        .iter()
        .map(|measure| measure.name().len())
        .max()
        .unwrap_or(0);
    let mut all_good = true;
    for (measure, result) in arguments.metric.iter().zip(results) {
        match result {
            Ok(measurement) => {
                let witness = measurement
                    .witness
                    .as_ref()
                    .map(ToString::to_string)
                    .unwrap_or_default();
                let answer = match &measurement.at_most {
                    Some(at_most) => format!("{:<9}  ", at_most.answer),
                    None => String::new(),
                };
                let text = format!(
                    "{measure:<width$}  {answer}{}{witness}",
                    measurement.bounds.in_row()
                );
                arguments.format.print_as(
                    text,
                    &Joined {
                        first: origin,
                        second: measurement,
                    },
                )?;
            }
            Err(failure) => {
                all_good &= failure.is_undefined;
                if arguments.format == ReportFormat::Latex && !failure.is_undefined {
                    say(format_args!("error: {measure}: {}", failure.line));
                }
                let text = format!("{measure:<width$}  none: {}", failure.line);
                let second = Unmeasured {
                    metric: measure.name(),
                    error: &failure.line,
                };
                arguments.format.print_as(
                    text,
                    &Joined {
                        first: origin,
                        second,
                    },
                )?;
            }
        }
    }
    Ok(all_good)
}
