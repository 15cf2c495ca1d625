//! `upstar draw`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::unmarked;
use super::flags::Gauging;
use super::list::Source;
use super::report::Failure;
use super::{Finished, claims, files, progress, say};
use crate::command::output::stdout;
use crate::{Format, Session, Value};

/// The games of each figure of *Mind the Gap*, as far as its text gives them.
const FIGURES: [&[&str]; 10] = [
    &["1/8", "1/16", "1/256"],
    &["^*", "^4*", "^5"],
    &["^", "^[2]", "^[3]", "^[4]"],
    &["chi", "Chi(2)", "Chi(3)", "Chi(4)"],
    &["psi", "Psi(3)"],
    &["dud", "Delta(1)", "Delta(2)", "Delta(5)"],
    &["carousel"],
    &["tis", "tisn"],
    &["H1(4)", "H2(3)", "semistar"],
    &["H1(1) + H2(1)", "H1(2) + H2(2)", "H1(3) + H2(3)"],
];

#[derive(Args)]
#[command(
    group = clap::ArgGroup::new("subject").required(true).args(["games", "term", "list", "born_by", "paper"]),
    group = clap::ArgGroup::new("collection").args(["list", "born_by"]),
    mut_arg("metric", |flag| flag.help("Which distance to show [default: wd, or for a map wd-l1]").hide_default_value(true))
)]
pub struct Arguments {
    /// One game or position, or two games to align
    #[arg(value_name = "GAME", num_args = 1..=2, value_parser = unmarked)]
    games: Vec<String>,
    /// The file to write: NAME.svg, .png, .tikz (a fragment), .tex (a document) or .dot [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format, where no extension gives it [default: svg]
    #[arg(long, value_parser = Format::named)]
    format: Option<Format>,
    /// Cut a short game this many moves down, or unfold a loopy one so far
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Draw the graph of a position's value, and not its board
    #[arg(long, requires = "games")]
    graph: bool,
    /// Draw the thermograph
    #[arg(long, requires = "games", conflicts_with_all = ["graph", "depth"])]
    thermograph: bool,
    /// Draw terms 1, 2, ... of a sequence in n, side by side
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    term: Option<String>,
    /// How many terms [default: 4, or 12 with --distances]
    #[arg(long, value_name = "N", requires = "term", value_parser = clap::value_parser!(u16).range(1..=1000))]
    count: Option<u16>,
    /// Plot the distance from each term to the next, or to the game of --to
    #[arg(long, requires = "term")]
    distances: bool,
    /// The game that the terms are measured to
    #[arg(
        long,
        value_name = "GAME",
        requires = "distances",
        allow_hyphen_values = true
    )]
    to: Option<String>,
    /// Draw a heat map of a list of games; `-` is standard input
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    /// Draw the list as points in the plane
    #[arg(long, requires = "collection")]
    map: bool,
    /// Redraw the games of the paper's ten figures, into this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "output")]
    paper: Option<PathBuf>,
    #[command(flatten)]
    pub gauging: Gauging,
}

fn evaluate(session: &mut Session, input: &str, name: &str) -> Result<Value, Failure> {
    session
        .evaluate(input)
        .map_err(|error| Failure::of_input(&error, name, 1))?
        .ok_or_else(|| Failure::new(format!("{name} has no value")))
}

fn call(session: &Session, name: &str, arguments: Vec<Value>) -> Result<Value, Failure> {
    session
        .call(name, arguments)
        .map_err(|error| Failure::new(error.cause()))
}

/// `Nothing` for what was not given.
fn optional(value: Option<impl Into<Value>>) -> Value {
    value.map_or_else(Value::default, Into::into)
}

fn picture(arguments: &Arguments, list: Option<[Value; 2]>) -> Result<Value, Failure> {
    let Arguments {
        games,
        depth,
        term,
        count,
        gauging,
        ..
    } = arguments;
    let (session, gauge) = (&mut gauging.common.session(), gauging.gauge());
    let (metric, seconds) = (
        gauge.measure.name(),
        crate::Dyadic::new(gauge.time.as_millis(), 10).into(),
    );
    match (&games[..], term, list) {
        (.., Some([games, names])) if arguments.map => call(
            session,
            "DrawMap",
            vec![
                games,
                names,
                optional((metric != "wd").then_some(metric)),
                seconds,
            ],
        ),
        (.., Some([games, names])) => call(
            session,
            "DrawHeatMap",
            vec![games, names, metric.into(), seconds],
        ),
        ([g, h], ..) if !arguments.thermograph => {
            let games = vec![
                evaluate(session, g, "G")?,
                evaluate(session, h, "H")?,
                metric.into(),
                seconds,
            ];
            call(session, "DrawAlignment", games)
        }
        ([game], ..) => {
            let game = evaluate(session, game, "GAME")?;
            let step = [
                (arguments.thermograph, "Thermograph"),
                (arguments.graph, "GameValue"),
            ]
            .into_iter()
            .find(|step| step.0);
            call(
                session,
                "Draw",
                vec![
                    step.map_or(Ok(game.clone()), |step| call(session, step.1, vec![game]))?,
                    optional(*depth),
                ],
            )
        }
        (_, Some(term), _) => {
            let mut nth = |n: u16| {
                session.assign("n", usize::from(n));
                let term = evaluate(session, term, "--term")?;
                if term.is_position() && arguments.distances {
                    call(session, "GameValue", vec![term])
                } else {
                    Ok(term)
                }
            };
            let terms = (1..=count.unwrap_or(if arguments.distances { 12 } else { 4 }))
                .map(&mut nth)
                .collect::<Result<Value, _>>()?;
            let limit = arguments
                .to
                .as_ref()
                .map(|game| evaluate(session, game, "--to"))
                .transpose()?;
            if arguments.distances {
                call(session, "DrawDistances", vec![terms, optional(limit)])
            } else {
                call(session, "DrawTerms", vec![terms, optional(*depth)])
            }
        }
        _ => Err(Failure::new("--thermograph takes one game".into())),
    }
}

fn write(
    arguments: &Arguments,
    path: Option<&Path>,
    format: Format,
    draw: impl FnOnce() -> Result<Value, Failure>,
) -> Finished {
    let render = || {
        let drawn = draw()?;
        let picture = drawn.as_picture().expect("it was drawn");
        if let Some(warning) = picture.warning(format) {
            progress::aside(|| say(format_args!("warning: {warning}")));
        }
        picture
            .render(format)
            .map_err(|cause| Failure::new(cause.into()))
    };
    match (
        progress::while_solving(|| Failure::catch(&arguments.gauging.gauge().budget, render)),
        path,
    ) {
        (Ok(bytes), Some(path)) => {
            files::replace(path, |file| file.write_all(&bytes)).map(|()| true)
        }
        (Ok(bytes), None) => stdout().write_all(&bytes).map(|()| true),
        (Err(failure), _) => {
            say(failure.report);
            Ok(false)
        }
    }
}

fn paper(arguments: &Arguments, folder: &Path) -> Finished {
    std::fs::create_dir_all(folder).map_err(|cause| files::error_in(folder, cause))?;
    let format = arguments.format.unwrap_or(Format::Svg);
    (1..)
        .zip(FIGURES)
        .try_fold(true, |all_good, (number, games)| {
            let draw = || {
                let session = &mut Session::default();
                let values = evaluate(
                    session,
                    &format!("{} [{}]", claims::DEFINITIONS, games.join(",")),
                    "",
                )?;
                call(
                    session,
                    "DrawTerms",
                    vec![
                        values,
                        optional(arguments.depth),
                        games.iter().copied().collect(),
                    ],
                )
            };
            let path = folder.join(format!(
                "figure-{number:02}.{}",
                format!("{format:?}").to_lowercase()
            ));
            Ok(write(arguments, Some(&path), format, draw)? && all_good)
        })
}

pub fn run(arguments: &Arguments) -> Finished {
    if let Some(folder) = &arguments.paper {
        return paper(arguments, folder);
    }
    let path = arguments
        .output
        .as_deref()
        .filter(|&path| path != Path::new("-"));
    let format = match (path.map(Format::of), arguments.format) {
        (Some(Ok(implied)), Some(given)) if implied != given => {
            return Err(io::Error::other(
                "the file's extension and --format disagree",
            ));
        }
        (Some(Ok(format)), _) | (_, Some(format)) => format,
        (Some(Err(cause)), None) => {
            return Err(files::error_in(path.unwrap_or(Path::new("")), cause));
        }
        (None, None) => Format::Svg,
    };
    if let Some(path) = path {
        files::check_is_no_input(path, &arguments.list)?;
    }
    let is_list = arguments.games.is_empty() && arguments.term.is_none();
    let list = is_list
        .then(|| {
            arguments.source.read(
                arguments.list.as_ref(),
                &arguments.gauging.gauge(),
                &arguments.gauging.common,
            )
        })
        .transpose()?;
    let values = list.as_ref().map(|list| {
        let games = list.games.iter().map(|game| {
            game.as_game()
                .map_or_else(|| game.to_loopy().into(), Value::from)
        });
        [
            games.collect(),
            list.names.iter().map(String::as_str).collect(),
        ]
    });
    Ok(
        write(arguments, path, format, || picture(arguments, values))?
            && list.is_none_or(|list| list.left_out == 0),
    )
}
