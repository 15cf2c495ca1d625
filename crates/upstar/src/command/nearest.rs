//! `upstar nearest`.

use std::io;
use std::path::PathBuf;

use crate::{Amount, Fraction, Measure};
use clap::Args;
use serde_json::{Map, json};
use upstar_study::{Nearest, Neighbour};

use crate::command::arguments::unmarked;
use crate::command::flags::{Gauging, LEAST_TIME_FOR_GAMES, ReportFormat};
use crate::command::list::Source;
use crate::command::report::{self, Bounds, Failure};
use crate::command::{Finished, measure, progress, say};

const USUAL_COUNT: usize = 5;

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
    pub gauging: Gauging,
}

fn distance(text: &str) -> Result<Fraction, &'static str> {
    let value = || {
        crate::Session::default()
            .evaluate(text)
            .ok()
            .flatten()
            .map(|value| value.to_string())
    };
    Fraction::parse(text)
        .or_else(|| Fraction::parse(&value()?))
        .ok_or("expected a number that is 0 or more, such as 3/2, 0.001 or 1/2^10")
}

pub fn run(arguments: &Arguments) -> Finished {
    let (gauge, common) = (arguments.gauging.gauge(), &arguments.gauging.common);
    if gauge.measure == Measure::Bd {
        return Err(io::Error::other(
            "bd grows as games get nearer; use --metric bd-ultra",
        ));
    }
    let target = Failure::catch(&common.budget(gauge.time.max(LEAST_TIME_FOR_GAMES)), || {
        let target = measure::subject(&mut common.session(), &arguments.game, "", 1)?;
        Ok(gauge.measure.prepare(&target).map(|()| target)?)
    });
    let target = match target {
        Ok(target) => target,
        Err(failure) => return failure.print(arguments.format, Map::new()),
    };
    let list = arguments
        .source
        .read(arguments.among.as_ref(), &gauge, common)?;
    let usual = if arguments.within.is_some() {
        usize::MAX
    } else {
        USUAL_COUNT
    };
    let count = arguments.count.map_or(usual, |count| count as usize);
    let within = arguments
        .within
        .clone()
        .map_or(Amount::Infinite, Amount::Finite);
    let bar = progress::bar(list.games.len() as u64, "games");
    let Nearest {
        neighbours,
        failures,
    } = Nearest::find(&target, &list.games, (count, &within), &gauge, |settled| {
        bar.inc(settled)
    });
    bar.finish_and_clear();
    for (place, failure) in &failures {
        say(format_args!(
            "error: line {}: {failure}",
            list.lines[*place]
        ));
    }
    let bounds = |neighbour: &Neighbour| {
        let is_loopy = target
            .as_game()
            .and(list.games[neighbour.place].as_game())
            .is_none();
        Bounds::new(gauge.measure, neighbour.distance.clone(), is_loopy)
    };
    let width = neighbours
        .iter()
        .map(|neighbour| neighbour.distance.to_string().len())
        .max()
        .unwrap_or(0);
    for neighbour in &neighbours {
        let (name, line) = (&list.names[neighbour.place], list.lines[neighbour.place]);
        let mut object = Map::from_iter([("name".into(), json!(name))]);
        object.extend(
            arguments
                .among
                .as_ref()
                .map(|_| ("line".into(), json!(line))),
        );
        object.extend(bounds(neighbour).fields());
        let name = name.replace(char::is_control, " ");
        arguments.format.print(
            &format!("{:<width$}  {name}", neighbour.distance.to_string()),
            &object.into(),
        )?;
    }
    if neighbours
        .iter()
        .any(|neighbour| neighbour.distance.exact().is_none())
    {
        say(
            "note: some distances are only bounded, so every game that the bounds do not rule out is listed",
        );
    }
    if neighbours
        .iter()
        .any(|neighbour| bounds(neighbour).is_loopy)
    {
        say(report::UNFOLDINGS_NOTE);
    }
    Ok(list.left_out == 0 && failures.is_empty())
}
