//! `upstar distance`.

use std::io::Write;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::{Budget, Interrupt, Measure, Subject};
use serde_json::{Map, Value};
use upstar_distance::Evidence;

use crate::command::arguments;
use crate::command::files::Row;
use crate::command::flags::{LEAST_TIME_FOR_GAMES, ReportFormat};
use crate::command::output::stdout;
use crate::command::report::{Bounds, Failure};
use crate::command::{Finished, evidence, files, interrupt, measure, ordered, say};

type Object = Map<String, Value>;

pub fn run(arguments: &arguments::Distance) -> Finished {
    let read = |path| {
        arguments
            .common
            .read(|| files::read_pairs(path, upstar_script::could_be_game))
    };
    let rows = arguments.pairs.as_deref().map(read).transpose()?;
    let job = Job {
        arguments,
        interrupt: interrupt::watch(),
        met_limit: false.into(),
    };
    let all_good = measure_all(&job, rows)?;
    if job.interrupt.is_raised() {
        interrupt::end_as_interrupted();
    }
    Ok(all_good)
}

fn measure_all(job: &Job, rows: Option<Vec<Row<2>>>) -> Finished {
    let arguments = job.arguments;
    let Some(rows) = rows else {
        let games = [&*arguments.games[0], &*arguments.games[1]];
        return job.print(
            crate::command::progress::while_solving(|| {
                job.measure(games, ["G", "H"], 1, Object::new())
            }),
            Object::new(),
        );
    };
    let mut all_good = true;
    let print = |(result, known)| job.print(result, known).map(|good| all_good &= good);
    let measured = ordered::for_each(
        &rows,
        rayon::current_num_threads(),
        &job.interrupt,
        |row| job.measure_row(row),
        print,
    )?;
    if let Some(row) = rows.get(measured) {
        say(format_args!(
            "error: interrupted; the rows from line {} on were not measured",
            row.line
        ));
    }
    Ok(all_good)
}

struct Job<'a> {
    arguments: &'a arguments::Distance,
    interrupt: Interrupt,
    /// Whether one measure of a table of them met a limit.
    met_limit: AtomicBool,
}

impl Job<'_> {
    /// The row's result, and the JSON fields that say which row it is.
    fn measure_row(&self, row: &Row<2>) -> (Result<String, Failure>, Object) {
        let place = format!("line {}", row.line);
        let mut known = Object::from_iter([("line".to_owned(), row.line.into())]);
        let result = row
            .cells
            .as_ref()
            .map_err(|message| Failure::new(message.clone()))
            .and_then(|[g, h]| {
                known.extend([
                    ("g".to_owned(), g.as_str().into()),
                    ("h".to_owned(), h.as_str().into()),
                ]);
                self.measure([g, h], ["g", "h"], row.line, known.clone())
            });
        match self.arguments.format {
            ReportFormat::Text => (
                result
                    .map(|text| {
                        format!(
                            "{place}:{}{text}",
                            if self.arguments.metric.len() > 1 {
                                "\n"
                            } else {
                                " "
                            }
                        )
                    })
                    .map_err(|failure| failure.within(&place)),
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
        object: Object,
    ) -> Result<String, Failure> {
        let arguments::Distance {
            common,
            time_limit,
            format,
            metric: measures,
            ..
        } = self.arguments;
        let mut searching = self.budget(*time_limit);
        let (for_games, mut session) = (
            self.budget(LEAST_TIME_FOR_GAMES.max(*time_limit)),
            common.session(),
        );
        let mut subject = |side: usize| {
            let read = || {
                let subject = measure::subject(&mut session, games[side], names[side], line)?;
                if let [only] = measures {
                    only.prepare(&subject)?;
                }
                Ok(subject)
            };
            Failure::catch(&for_games, read).map_err(|failure| failure.within(names[side]))
        };
        let subjects = [subject(0)?, subject(1)?];
        if let [only] = measures {
            return self.one(*only, &subjects, &searching, Bounds::text, object);
        }
        let width = measures
            .iter()
            .map(|measure| measure.name().len())
            .max()
            .unwrap_or(0);
        let rows = measures.iter().map(|&measure| {
            let row = self.one(
                measure,
                &subjects,
                &searching,
                Bounds::in_row,
                object.clone(),
            );
            self.met_limit.fetch_or(
                row.as_ref().is_err_and(|failure| !failure.is_undefined),
                Relaxed,
            );
            searching = self.budget(*time_limit);
            match (format, row) {
                (ReportFormat::Text, row) => {
                    format!(
                        "{measure:<width$}  {}",
                        row.unwrap_or_else(|failure| format!("none: {}", failure.line))
                    )
                }
                (ReportFormat::Json, row) => row.unwrap_or_else(|failure| {
                    let mut object = object.clone();
                    object.extend([
                        ("metric".into(), measure.name().into()),
                        ("error".into(), failure.line.into()),
                    ]);
                    Value::Object(object).to_string()
                }),
            }
        });
        Ok(rows.collect::<Vec<_>>().join("\n"))
    }

    fn budget(&self, time: Duration) -> Budget {
        self.arguments
            .common
            .budget(time)
            .with_interrupt(self.interrupt.clone())
    }

    fn one(
        &self,
        measure: Measure,
        [g, h]: &[Subject; 2],
        searching: &Budget,
        text: fn(&Bounds) -> String,
        mut object: Object,
    ) -> Result<String, Failure> {
        let arguments::Distance {
            common,
            time_limit,
            explain,
            format,
            ..
        } = self.arguments;
        // A search stops itself. What is left has time to finish: unfolding, and writing the witness.
        Failure::catch(
            &common.budget(time_limit.saturating_add(2 * LEAST_TIME_FOR_GAMES)),
            || {
                let (interval, evidence) = measure.explain(g, h, searching)?;
                let is_loopy = matches!(evidence, Evidence::Unfolded(_));
                let stopped = searching.expired().filter(|_| !is_loopy);
                let bounds = Bounds {
                    stopped,
                    ..Bounds::new(measure, interval, is_loopy)
                };
                let (lines, fields) = if *explain {
                    evidence::show(&evidence)
                } else {
                    Default::default()
                };
                if *format == ReportFormat::Text {
                    return Ok(text(&bounds) + &lines);
                }
                object.extend(bounds.fields().into_iter().chain(fields));
                Ok(Value::Object(object).to_string())
            },
        )
    }

    fn print(&self, result: Result<String, Failure>, known: Object) -> Finished {
        match result {
            Ok(text) => writeln!(stdout(), "{text}").map(|()| !self.met_limit.load(Relaxed)),
            Err(failure) => failure.print(self.arguments.format, known),
        }
    }
}
