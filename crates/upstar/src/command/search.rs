//! `upstar search`.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::{Interrupt, Measure};
use clap::Args;
use serde_json::{Map, Value, json};
use upstar_script::{Find, Finds, Goal, Scope, Search};

use crate::command::flags::{Gauging, LEAST_TIME_FOR_GAMES, ReportFormat, Shard};
use crate::command::report::{Bounds, Failure};
use crate::command::{Finished, files, ordered, progress, say};

const VERSION: u64 = 1;
const SAVE_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Args)]
#[command(group = clap::ArgGroup::new("goal").required(true).args(["nearest", "equal", "hottest"]))]
pub struct Arguments {
    /// A ruleset, such as Konane or 'Subtraction([1,3])'
    ruleset: String,
    /// The most rows and columns, as in 3x4; or the most cells of a strip, vertices of a graph or chips of a heap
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
    #[arg(short = 'k', long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Use only these pieces, such as .xo
    #[arg(long, value_name = "LETTERS")]
    pieces: Option<String>,
    /// Search sizes in full while they have at most this many positions in all, and anneal the rest
    #[arg(long, value_name = "N", default_value_t = Scope::default().most)]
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
    #[arg(long, value_name = "I/N", value_parser = Shard::parse)]
    shard: Option<Shard>,
    /// How to print results
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    format: ReportFormat,
    #[command(flatten)]
    pub gauging: Gauging,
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

/// The search, and all that its results depend on.
fn plan(arguments: &Arguments) -> Result<(Search, Value), Failure> {
    let (gauge, common) = (arguments.gauging.gauge(), &arguments.gauging.common);
    // Its classes outlive it, and need its variables.
    let session = Box::leak(Box::new(common.session()));
    let mut read = |input: &str, name| {
        session
            .evaluate(input)
            .map_err(|error| Failure::of_input(&error, name, 1))?
            .ok_or_else(|| Failure::new(format!("{name} has no value")))
    };
    let Arguments {
        size,
        pieces,
        count,
        exhaustive,
        runs,
        seed,
        nearest,
        equal,
        shard,
        ..
    } = arguments;
    let ruleset = read(&arguments.ruleset, "RULESET")?;
    let shard = shard.unwrap_or(Shard::WHOLE);
    let input = json!({"ruleset": arguments.ruleset, "size": size, "nearest": nearest, "equal": equal, "metric": gauge.measure.name(), "count": count,
        "pieces": pieces, "exhaustive": exhaustive, "runs": runs, "seed": seed, "shard": [shard.index, shard.count], "reading": common.digest()});
    let scope = Scope {
        size: *size,
        pieces: pieces.clone(),
        count: *count as usize,
        most: *exhaustive,
        runs: *runs,
        seed: *seed,
        time: gauge.time.max(LEAST_TIME_FOR_GAMES),
    };
    let goal = match (nearest, equal) {
        (Some(game), _) => Goal::Nearest(read(game, "--nearest")?, gauge),
        (_, Some(game)) => Goal::Equal(read(game, "--equal")?),
        _ => Goal::Hottest,
    };
    Ok((
        Search::new(&ruleset, goal, scope).map_err(|error| Failure::of_input(&error, "", 1))?,
        input,
    ))
}

/// The units done, and what they found.
fn load(path: &Path, input: &Value, search: &Search) -> io::Result<(usize, Finds)> {
    let state: Value = serde_json::from_slice(&std::fs::read(path)?).unwrap_or_default();
    match state["upstar_search"].as_u64() {
        None => return Err(io::Error::other("this is not the state of a search")),
        Some(version) if version > VERSION => {
            return Err(io::Error::other(
                "a later version of Upstar wrote this file",
            ));
        }
        _ if state["input"] != *input => {
            return Err(io::Error::other(
                "this is the state of another search; run that as before, or delete it to start again",
            ));
        }
        _ => {}
    }
    let read = || {
        let keys: Vec<(usize, Vec<u32>)> = serde_json::from_value(state["best"].clone()).ok()?;
        let best = keys
            .into_iter()
            .map(|key| search.recall(key))
            .collect::<Option<_>>()?;
        Some((
            state["done"].as_u64()? as usize,
            Finds {
                best,
                skipped: state["skipped"].as_u64()?,
                bounded: state["bounded"].as_u64()?,
            },
        ))
    };
    read().ok_or_else(|| {
        io::Error::other("this state is damaged, or one of its positions met a limit")
    })
}

fn save(path: &Path, input: &Value, done: usize, finds: &Finds) -> io::Result<()> {
    let best: Vec<_> = finds.best.iter().map(|find| &find.key).collect();
    let state = json!({"upstar_search": VERSION, "input": input, "done": done, "best": best, "skipped": finds.skipped, "bounded": finds.bounded});
    files::replace(path, |file| writeln!(file, "{state}"))
}

fn show(find: &Find, role: &str, measure: Measure, format: ReportFormat) -> io::Result<()> {
    let mut object = json!({"role": role, "position": find.position.to_string(), "value": find.value.to_string()});
    let score = if let Some(distance) = &find.distance {
        object["distance"] = Bounds::new(measure, distance.clone(), find.value.as_game().is_none())
            .fields()
            .into();
        format!("  at {distance}")
    } else if find.score.is_nothing() {
        String::new()
    } else {
        object["temperature"] = find.score.to_string().into();
        format!("  temperature {}", find.score)
    };
    format.print(
        &format!(
            "{role:<5}  {}  = {}{score}",
            find.position,
            upstar_script::clip(&find.value.to_string())
        ),
        &object,
    )
}

pub fn run(arguments: &Arguments) -> Finished {
    let (format, gauge) = (arguments.format, arguments.gauging.gauge());
    let (search, input) = match Failure::catch(&gauge.budget, || plan(arguments)) {
        Ok(planned) => planned,
        Err(failure) => return failure.print(format, Map::new()),
    };
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    let units: Vec<usize> = (shard.index as usize - 1..search.unit_count())
        .step_by(shard.count as usize)
        .collect();
    let earlier = arguments
        .resume
        .as_deref()
        .filter(|path| path.exists())
        .map(|path| load(path, &input, &search).map_err(|cause| files::error_in(path, cause)));
    let (mut done, mut finds) = earlier.transpose()?.unwrap_or_default();
    if done > 0 {
        say(format_args!(
            "resuming after {done} of {} units",
            units.len()
        ));
    }
    let keep = |done, finds: &Finds| {
        arguments
            .resume
            .iter()
            .try_for_each(|path| save(path, &input, done, finds))
    };
    keep(done, &finds)?;
    let (bar, stop, mut saved, mut failed) = (
        progress::bar(units.len() as u64, "units").with_position(done as u64),
        Interrupt::default(),
        Instant::now(),
        None,
    );
    let budget = gauge.budget.clone().with_interrupt(stop.clone());
    let work = |&unit: &usize| {
        Failure::catch(&budget, || {
            search
                .run(unit)
                .map_err(|error| Failure::of_input(&error, "", 1))
        })
    };
    let waiting = units
        .get(done..)
        .filter(|_| !search.is_settled(&finds))
        .unwrap_or_default();
    let threads = if search.is_parallel() {
        rayon::current_num_threads()
    } else {
        1
    };
    ordered::for_each(waiting, threads, &stop, work, |result| {
        match result {
            _ if stop.is_raised() => return Ok(()),
            Err(failure) => failed = Some(failure),
            Ok(found) => {
                (done, finds.skipped, finds.bounded) = (
                    done + 1,
                    finds.skipped + found.skipped,
                    finds.bounded + found.bounded,
                );
                for find in found
                    .best
                    .into_iter()
                    .filter(|find| search.offer(&mut finds, find.clone()))
                {
                    bar.suspend(|| show(&find, "found", gauge.measure, format))?;
                }
            }
        }
        bar.inc(1);
        if failed.is_some() || search.is_settled(&finds) {
            stop.raise();
        }
        if saved.elapsed() < SAVE_INTERVAL {
            Ok(())
        } else {
            keep(done, &finds).map(|()| saved = Instant::now())
        }
    })?;
    bar.finish_and_clear();
    keep(done, &finds)?;
    if let Some(failure) = failed {
        return failure.print(format, Map::new());
    }
    finds
        .best
        .iter()
        .try_for_each(|find| show(find, "best", gauge.measure, format))?;
    conclude(&search, &finds, shard, format).map(|()| true)
}

fn conclude(search: &Search, finds: &Finds, shard: Shard, format: ReportFormat) -> io::Result<()> {
    let [whole, mut annealed] = search.sizes();
    let mut notes = vec![if search.is_settled(finds) {
        annealed.clear();
        "No earlier position does as well, up to symmetry.".to_owned()
    } else {
        format!(
            "Sizes searched in full, up to symmetry: {}.",
            if whole.is_empty() {
                "none".into()
            } else {
                whole.join(", ")
            }
        )
    }];
    notes.extend((!annealed.is_empty()).then(|| {
        format!(
            "Sizes only annealed, where better positions may exist: {}.",
            annealed.join(", ")
        )
    }));
    notes.extend((finds.skipped > 0).then(|| {
        format!(
            "{} position(s) met a limit, and were not judged.",
            finds.skipped
        )
    }));
    notes.extend((finds.bounded > 0).then(|| {
        format!(
            "{} position(s) were ranked by an upper bound on their distance.",
            finds.bounded
        )
    }));
    notes.extend((shard.count > 1).then(|| {
        format!(
            "All this holds of shard {}/{} alone.",
            shard.index, shard.count
        )
    }));
    notes.splice(
        ..0,
        finds.best.is_empty().then(|| "Nothing was found.".into()),
    );
    let is_proved = annealed.is_empty() && finds.skipped + finds.bounded == 0 && shard.count == 1;
    let object = json!({"role": "summary", "proved_best": is_proved, "in_full": whole, "annealed": annealed, "skipped": finds.skipped, "bounded": finds.bounded});
    format.print(&notes.join("\n"), &object)
}
