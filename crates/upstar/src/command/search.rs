//! `upstar search`.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;
use sha2::Digest;
use upstar_script::Fault;
use upstar_study::{Effort, Find, Finds, Goal, Scope, Search, SearchEvent, SearchFile, Shard};

use super::flags::{ListFlags, evaluate};
use super::report::{Failure, Joined, ReportFormat};
use super::{Finished, progress, say};
use crate::{Session, Value};

const SAVE_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Args)]
#[command(group = clap::ArgGroup::new("goal").required(true).args(["nearest", "equal", "hottest"]))]
pub struct Arguments {
    /// A ruleset, such as Konane or 'Subtraction([1,3])'
    ruleset: String,
    /// The most rows and columns, as in 3x4; or the most cells of a strip, vertices of a graph or
    /// chips of a heap
    #[arg(long, value_name = "SIZE", value_parser = size)]
    size: [usize; 2],
    /// Seek the positions nearest this game
    #[arg(long, value_name = "GAME", allow_hyphen_values = true)]
    nearest: Option<String>,
    /// Seek the smallest positions that equal this game
    #[arg(long, value_name = "GAME", allow_hyphen_values = true)]
    equal: Option<String>,
    /// Seek the positions of greatest temperature
    #[arg(long)]
    hottest: bool,
    /// How many to give
    #[arg(short = 'k', long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Use only these pieces, such as .xo
    #[arg(long, value_name = "LETTERS")]
    pieces: Option<String>,
    /// Search sizes in full while they have at most this many positions in all, and anneal the rest
    #[arg(long, value_name = "N", default_value_t = Scope::default().exhaustive)]
    exhaustive: u64,
    /// Runs of annealing
    #[arg(long, value_name = "N", default_value_t = Scope::default().runs)]
    runs: u64,
    /// For the annealing
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Keep the search's state in this file, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Search only part I of N, where 0 stands for N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How to print results
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    format: ReportFormat,
    #[command(flatten)]
    pub flags: ListFlags,
}

fn size(text: &str) -> Result<[usize; 2], &'static str> {
    let (rows, columns) = text
        .split_once(['x', 'X', '×', ','])
        .unwrap_or((text, text));
    rows.trim()
        .parse()
        .ok()
        .zip(columns.trim().parse().ok())
        .map(Into::into)
        .ok_or("expected a size such as 8 or 3x4")
}

/// All that the results of a search depend on, as the file of its state has it.
#[derive(Serialize)]
struct Input<'a> {
    ruleset: &'a str,
    size: [usize; 2],
    nearest: &'a Option<String>,
    equal: &'a Option<String>,
    metric: &'static str,
    count: u32,
    pieces: &'a Option<String>,
    exhaustive: u64,
    runs: u64,
    seed: u64,
    shard: [u32; 2],
    reading: String,
}

/// What a line of JSON is: `found`, `best` or `summary`.
#[derive(Serialize)]
struct Role {
    role: &'static str,
}

impl Arguments {
    fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    fn goal(&self, session: &mut Session) -> Result<Goal, Failure> {
        let mut read = |input, flag| session.subject(input).map_err(Failure::in_argument(flag));
        Ok(match (&self.nearest, &self.equal) {
            (Some(game), _) => Goal::Nearest(read(game, "--nearest")?),
            (_, Some(game)) => Goal::Equal(read(game, "--equal")?),
            _ => Goal::Hottest,
        })
    }

    fn scope(&self, effort: &Effort) -> Scope {
        Scope {
            size: self.size,
            pieces: self.pieces.clone(),
            count: self.count as usize,
            exhaustive: self.exhaustive,
            runs: self.runs,
            seed: self.seed,
            measure: self.flags.metric,
            time: effort.time.max(Effort::LEAST_TIME_FOR_GAMES),
        }
    }

    fn file(&self) -> io::Result<Option<SearchFile>> {
        let Some(path) = &self.resume else {
            return Ok(None);
        };
        let inputs = [
            Some(&self.ruleset),
            self.nearest.as_ref(),
            self.equal.as_ref(),
        ];
        let reading = &self.flags.common.reading;
        let digest = reading.digest(inputs.into_iter().flatten().map(String::as_str));
        let input = Input {
            ruleset: &self.ruleset,
            size: self.size,
            nearest: &self.nearest,
            equal: &self.equal,
            metric: self.flags.metric.name(),
            count: self.count,
            pieces: &self.pieces,
            exhaustive: self.exhaustive,
            runs: self.runs,
            seed: self.seed,
            shard: self.shard().numbers(),
            reading: format!("{:x}", digest.finalize()),
        };
        SearchFile::new(path.clone(), &input).map(Some)
    }

    fn print(&self, role: &'static str, find: &Find<Value>) -> io::Result<()> {
        let object = Joined {
            first: Role { role },
            second: find,
        };
        self.format
            .print_as(format_args!("{role:<5}  {find}"), &object)
    }
}

/// What ends a search early.
enum Stop {
    Ruleset(Fault),
    Write(io::Error),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Stop::Ruleset(fault)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Write(error)
    }
}

pub fn run(arguments: &Arguments) -> Finished {
    arguments.format.report(|| {
        let effort = arguments.flags.effort();
        let mut session = arguments.flags.common.session();
        let ruleset = Failure::catch(&effort.budget, || {
            evaluate(&mut session, &arguments.ruleset, "RULESET")
        })?;
        let goal = Failure::catch(&effort.budget, || arguments.goal(&mut session))?;
        let located = |fault: Fault| Failure::of_input(&fault.about(&ruleset.to_string()), "", 1);
        let search =
            Search::new(&ruleset, goal, arguments.scope(&effort), &effort).map_err(located)?;
        let finds = run_units(arguments, &search).map_err(|stop| match stop {
            Stop::Ruleset(fault) => located(fault),
            Stop::Write(error) => error.into(),
        })?;
        let result = search.conclude(finds, arguments.shard());
        for find in &result.best {
            arguments.print("best", find)?;
        }
        arguments.format.print_tables(&result)?;
        let first = Role { role: "summary" };
        Ok(arguments.format.print_as(
            &result,
            &Joined {
                first,
                second: &result,
            },
        )?)
    })
}

/// Runs the units that are not done yet, and keeps the state as it goes.
fn run_units(arguments: &Arguments, search: &Search<Value>) -> Result<Finds<Value>, Stop> {
    let file = arguments.file()?;
    let save = |finds: &Finds<Value>| file.as_ref().map_or(Ok(()), |file| file.save(finds));
    let finds = file
        .as_ref()
        .map(|file| file.load(search))
        .transpose()?
        .unwrap_or_default();
    let total = search.unit_count(arguments.shard());
    if finds.done > 0 {
        say(format_args!(
            "resuming after {} of {total} units",
            finds.done
        ));
    }
    save(&finds)?;
    let bar = progress::bar(total as u64, "units").with_position(finds.done as u64);
    let mut saved = Instant::now();
    let finds = search.run(arguments.shard(), finds, |event| -> Result<(), Stop> {
        match event {
            SearchEvent::Found(find) => bar.suspend(|| arguments.print("found", find))?,
            SearchEvent::UnitDone(finds) => {
                bar.inc(1);
                if saved.elapsed() >= SAVE_INTERVAL {
                    save(finds)?;
                    saved = Instant::now();
                }
            }
        }
        Ok(())
    })?;
    save(&finds)?;
    Ok(finds)
}
