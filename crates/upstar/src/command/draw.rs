//! `upstar draw`.

mod idle;
mod pictures;
mod tree;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use upstar_study::{NamedGames, files};

use self::idle::Typed;
use self::pictures::{alignment, collection, game_tree, one_game, sequence};
use self::tree::TreeFlags;
use super::flags::ListFlags;
use super::list::Source;
use super::negative::unmarked;
use super::output::stdout;
use super::report::{Failure, ReportFormat};
use super::{Finished, progress, say};
use crate::{Format, Picture};

#[derive(Args)]
#[command(
    group = clap::ArgGroup::new("subject")
        .required(true)
        .args(["games", "term", "list", "born_by", "paper"]),
    group = clap::ArgGroup::new("collection").args(["list", "born_by"]),
    mut_arg("metric", |flag| {
        flag.help("Which distance to show [default: wd, or for a map wd-l1]")
            .hide_default_value(true)
    }),
    mut_arg("time_limit", |flag| {
        flag.help(
            "After this long on a pair, take proved bounds; in a tree, leave values unknown \
             [default: 10, or 5 for a tree, or 0.5 with --distances]",
        )
        .hide_default_value(true)
    })
)]
pub struct Arguments {
    // This comes first, since each of the others removes its flag as it is read.
    #[command(flatten)]
    typed: Typed,
    /// One game or position, or two games to align
    #[arg(value_name = "GAME", num_args = 1..=2, value_parser = unmarked)]
    games: Vec<String>,
    /// The file to write: NAME.svg, .pdf, .png, .tikz (a fragment), .tex (a document) or .dot
    /// [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format, where no extension gives it [default: svg]
    #[arg(long, value_parser = Format::named)]
    format: Option<Format>,
    /// Cut a tree or a short game this many moves down, or unfold a loopy one so far
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Of two games aligned, draw the N costliest edits and fold the rest [default: as many as can
    /// be read on a page]
    #[arg(long, value_name = "N")]
    #[arg(conflicts_with_all = ["tree", "term", "collection", "paper"])]
    edits: Option<usize>,
    /// Draw all of a graph or an alignment, with nothing cut or folded
    #[arg(long, conflicts_with_all = [
        "depth", "edits", "thermograph", "tree", "boards", "term", "collection", "paper"
    ])]
    whole: bool,
    /// Draw the graph of a position's value, and not its board
    #[arg(long, requires = "games")]
    graph: bool,
    /// Draw the boards of a sum side by side, and not the graph of its value
    #[arg(long, conflicts_with_all = ["graph", "thermograph", "term", "collection", "paper"])]
    boards: bool,
    /// Draw the thermograph
    #[arg(long, requires = "games", conflicts_with_all = ["graph", "depth"])]
    thermograph: bool,
    /// Draw terms 1, 2, ... of a sequence in n, side by side
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    term: Option<String>,
    /// How many terms [default: 4, or 12 with --distances]
    #[arg(long, value_name = "N", requires = "term")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1000))]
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
    pub flags: ListFlags,
    #[command(flatten)]
    tree: TreeFlags,
}

impl Arguments {
    /// The time limit, if one was given.
    fn time_limit(&self) -> Option<Duration> {
        self.typed
            .has("time_limit")
            .then(|| self.flags.effort().time)
    }
}

pub fn run(arguments: &Arguments) -> Finished {
    if let Some(folder) = &arguments.paper {
        return paper(arguments, folder);
    }
    let path = arguments.output.as_deref().filter(|&path| path != "-");
    let format = format_of(path, arguments.format)?;
    if let Some(path) = path {
        files::check_is_no_input(path, &arguments.list)?;
    }
    let flags = &arguments.flags;
    let mut list = NamedGames::default();
    if arguments.games.is_empty() && arguments.term.is_none() {
        list = arguments
            .source
            .read(arguments.list.as_deref(), flags.metric, flags)?
            .named;
    }
    let finished = ReportFormat::Text.report(|| {
        let draw = || {
            let session = &mut flags.common.session();
            let picture = match (&arguments.games[..], &arguments.term) {
                ([game], _) if arguments.tree.tree => game_tree(arguments, session, game)?,
                ([game], _) => one_game(arguments, session, game)?,
                ([g, h], _) => alignment(arguments, session, [g, h])?,
                (_, Some(term)) => sequence(arguments, session, term)?,
                _ => collection(arguments, &list)?,
            };
            write(&picture, path, format)
        };
        progress::while_solving(|| Failure::catch(&flags.effort().budget, draw))
    })?;
    Ok(finished && list.left_out == 0)
}

fn format_of(path: Option<&Path>, given: Option<Format>) -> io::Result<Format> {
    let Some(path) = path else {
        let format = given.unwrap_or(Format::Svg);
        if format.is_binary() && io::stdout().is_terminal() {
            let extension = format.extension();
            return Err(io::Error::other(format!(
                "{extension} is not text, so it is not written to a terminal; add `-o \
                 NAME.{extension}`, or redirect the output"
            )));
        }
        return Ok(format);
    };
    match (Format::of(path), given) {
        (Ok(implied), Some(given)) if implied != given => Err(io::Error::other(
            "the file's extension and --format disagree",
        )),
        (Ok(format), _) | (_, Some(format)) => Ok(format),
        (Err(cause), None) => Err(files::error_in(path, cause)),
    }
}

fn paper(arguments: &Arguments, folder: &Path) -> Finished {
    arguments
        .typed
        .remark_unless(&["depth"], "the paper's figures");
    std::fs::create_dir_all(folder).map_err(|cause| files::error_in(folder, cause))?;
    let format = arguments.format.unwrap_or(Format::Svg);
    let extension = format.extension();
    let draw = || {
        for (number, picture) in (1..).zip(Picture::of_paper(arguments.depth)?) {
            write(
                &picture,
                Some(&folder.join(format!("figure-{number:02}.{extension}"))),
                format,
            )?;
        }
        Ok(())
    };
    ReportFormat::Text.report(|| Failure::catch(&arguments.flags.effort().budget, draw))
}

fn write(picture: &Picture, path: Option<&Path>, format: Format) -> Result<(), Failure> {
    if let Some(warning) = picture.warning(format) {
        say(format_args!("warning: {warning}"));
    }
    if let Some(notice) = picture.cut_in(format) {
        say(format_args!("note: {notice}"));
    }
    let bytes = picture.render(format).map_err(Failure::new)?;
    match path {
        Some(path) => files::replace(path, |file| file.write_all(&bytes))?,
        None => progress::aside(|| stdout().write_all(&bytes))?,
    }
    Ok(())
}
