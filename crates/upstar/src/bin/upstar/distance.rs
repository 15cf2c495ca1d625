//! `upstar distance`.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Map, Value};
use upstar::Interrupt;

use crate::arguments::{self, Kind};
use crate::flags::{LEAST_TIME_FOR_GAMES, ReportFormat};
use crate::measure::{self, Subject};
use crate::report::Failure;
use crate::table::{self, Row};
use crate::{Finished, lines, ordered};

const STATUS_AFTER_SECOND_CTRL_C: i32 = 130;

type Object = Map<String, Value>;

pub fn run(arguments: &arguments::Distance) -> Finished {
    let rows = arguments.pairs.as_deref().map(read_pairs).transpose()?;
    let job = Job { arguments, interrupt: Interrupt::default() };
    let interrupt = job.interrupt.clone();
    // Without a handler Ctrl-C simply ends the process, which is no reason not to start.
    let _ = ctrlc::set_handler(move || {
        if interrupt.is_raised() {
            std::process::exit(STATUS_AFTER_SECOND_CTRL_C);
        }
        interrupt.raise();
    });
    let Some(rows) = rows else {
        let games = [&*arguments.games[0], &*arguments.games[1]];
        return job.print(job.measure(games, ["G", "H"], 1, Object::new()), Object::new());
    };
    let mut all_good = true;
    let print = |(result, known)| job.print(result, known).map(|good| all_good &= good);
    let measured = ordered::for_each(&rows, &job.interrupt, |row| job.measure_row(row), print)?;
    if let Some(row) = rows.get(measured) {
        return Err(io::Error::other(format!(
            "interrupted; the rows from line {} on were not measured",
            row.line
        )));
    }
    Ok(all_good)
}

fn read_pairs(path: &Path) -> io::Result<Vec<Row<2>>> {
    table::read(&lines::read_all(path)?, ["g", "h"]).map_err(|message| lines::error_in(path, message))
}

struct Job<'a> {
    arguments: &'a arguments::Distance,
    interrupt: Interrupt,
}

impl Job<'_> {
    /// The row's result, and the JSON fields that say which row it is.
    fn measure_row(&self, row: &Row<2>) -> (Result<String, Failure>, Object) {
        let place = format!("line {}", row.line);
        let mut known = Object::from_iter([("line".to_owned(), row.line.into())]);
        let result =
            row.cells.as_ref().map_err(|message| Failure::new(message.clone())).and_then(|[g, h]| {
                known.extend([("g".to_owned(), g.as_str().into()), ("h".to_owned(), h.as_str().into())]);
                self.measure([g, h], ["g", "h"], row.line, known.clone())
            });
        match self.arguments.format {
            ReportFormat::Text => (
                result.map(|text| format!("{place}: {text}")).map_err(|failure| failure.within(&place)),
                known,
            ),
            ReportFormat::Json => (result, known),
        }
    }

    /// What to print for one pair. In JSON it follows the fields of `object`.
    fn measure(
        &self,
        games: [&str; 2],
        names: [&str; 2],
        line: usize,
        mut object: Object,
    ) -> Result<String, Failure> {
        let arguments::Distance { common, time_limit, explain, format, metric, .. } = self.arguments;
        let [for_games, for_search] = [LEAST_TIME_FOR_GAMES.max(*time_limit), *time_limit]
            .map(|time| common.budget(time).with_interrupt(self.interrupt.clone()));
        let mut session = common.session();
        // A search stops itself. What is left has time to finish: unfolding, and writing the witness.
        let for_the_rest = common.budget(time_limit.saturating_add(2 * LEAST_TIME_FOR_GAMES));
        let metric = match metric.kind() {
            Kind::Aligned(metric) => metric,
            Kind::Plain(measure) => {
                let mut short = |side: usize| {
                    let read = || {
                        measure::short_game(
                            &mut session,
                            games[side],
                            names[side],
                            line,
                            measure.reading()[0],
                        )
                    };
                    Failure::catch(&for_games, read).map_err(|failure| failure.within(names[side]))
                };
                let (g, h) = (short(0)?, short(1)?);
                return Failure::catch(&for_the_rest, || {
                    let measured = measure.between(g, h, &for_search);
                    if *format == ReportFormat::Text {
                        return Ok(measured.text(*explain));
                    }
                    measured.add_fields(&mut object, *explain);
                    Ok(Value::Object(object).to_string())
                });
            }
        };
        let mut subject = |side: usize| {
            let read = || Subject::read(&mut session, games[side], names[side], line);
            Failure::catch(&for_games, read).map_err(|failure| failure.within(names[side]))
        };
        let (g, h) = (subject(0)?, subject(1)?);
        Failure::catch(&for_the_rest, || {
            let (bounds, witness) = measure::distance([&g, &h], metric, *explain, &for_search)?;
            if *format == ReportFormat::Text {
                return Ok(bounds.text() + &witness.map(|witness| witness.text()).unwrap_or_default());
            }
            object.extend(bounds.fields());
            witness.inspect(|witness| witness.add_fields(&mut object));
            Ok(Value::Object(object).to_string())
        })
    }

    fn print(&self, result: Result<String, Failure>, known: Object) -> Finished {
        match result {
            Ok(text) => writeln!(io::stdout(), "{text}").map(|()| true),
            Err(failure) => failure.print(self.arguments.format, known),
        }
    }
}
