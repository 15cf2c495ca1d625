//! `upstar distance`.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use serde_json::{Map, Value};
use upstar::{Distance, Graph, Interrupt, Metric};

use crate::arguments::{self, ReportFormat};
use crate::report::{self, Failure};
use crate::table::{self, Row};
use crate::witness::Witness;
use crate::{Finished, lines, ordered, say};

/// Bounds need the games, so even under a shorter time limit these get this long to be computed.
const LEAST_TIME_FOR_GAMES: Duration = Duration::from_secs(10);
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
    let read = || {
        table::read(&lines::open(path)?.collect::<io::Result<Vec<_>>>()?, ["g", "h"])
            .map_err(io::Error::other)
    };
    let name = if path == Path::new("-") { "standard input".into() } else { path.display().to_string() };
    read().map_err(|error| io::Error::other(format!("{name}: {error}")))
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
        let arguments::Distance { common, time_limit, explain, format, .. } = self.arguments;
        let [for_games, for_search] = [LEAST_TIME_FOR_GAMES.max(*time_limit), *time_limit]
            .map(|time| common.budget(time).with_interrupt(self.interrupt.clone()));
        let mut session = common.session();
        let mut graph = |side: usize| {
            let build = || {
                session
                    .game(games[side])
                    .map(Graph::new)
                    .map_err(|error| Failure::of_input(&error, names[side], line))
            };
            Failure::catch(&for_games, build).map_err(|failure| failure.within(names[side]))
        };
        let (g, h) = (graph(0)?, graph(1)?);
        let distance = Distance::between(&g, &h, Metric::Wd, &for_search);
        let stopped = for_search.expired();
        Failure::catch(&common.budget(Duration::MAX), || {
            let witness = explain.then(|| Witness::new(&distance));
            if *format == ReportFormat::Text {
                return Ok(report::text(&distance, stopped)
                    + &witness.map(|witness| witness.text()).unwrap_or_default());
            }
            object.extend(report::fields(&distance));
            witness.inspect(|witness| witness.add_fields(&mut object));
            Ok(Value::Object(object).to_string())
        })
    }

    fn print(&self, result: Result<String, Failure>, mut known: Object) -> Finished {
        let is_good = result.is_ok();
        match result {
            Ok(text) => writeln!(io::stdout(), "{text}")?,
            Err(failure) if self.arguments.format == ReportFormat::Json => {
                known.insert("error".into(), failure.line.into());
                writeln!(io::stdout(), "{}", Value::Object(known))?;
            }
            Err(failure) => say(failure.report),
        }
        Ok(is_good)
    }
}
