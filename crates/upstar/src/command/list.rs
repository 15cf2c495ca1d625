//! A list of games with their names, from a file or from the games born by a day.

use std::io;
use std::path::Path;

use clap::Args;
use rayon::prelude::*;
use sha2::Digest;
use upstar_study::NamedGames;
use upstar_study::files::Row;
use upstar_study::tables::Phrase;

use super::flags::ListFlags;
use super::report::Failure;
use super::{progress, say};
use crate::{Game, Measure, Session, Subject};

/// The flags that go with a file of games.
#[derive(Args)]
pub struct Source {
    /// Take all the games born by day N, from 0 to 3, and not a file
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=3))]
    born_by: Option<u32>,
    /// The heading of the file's column of games [default: game]
    #[arg(long, value_name = "NAME", conflicts_with = "born_by")]
    column: Option<String>,
}

#[derive(Default)]
pub struct List {
    /// The games of the good rows.
    pub named: NamedGames,
    /// Each game's line in the file, or its place among those born by a day.
    pub lines: Vec<usize>,
    /// Whether each game has a name of its own, and does not go by its text.
    is_named: Vec<bool>,
}

impl List {
    /// How a table shows the game at `place`.
    pub fn label(&self, place: usize) -> Phrase {
        let name = self.named.names[place].as_str();
        if self.is_named[place] {
            name.into()
        } else {
            Phrase::of_expression(name, &self.named.games[place])
        }
    }
}

impl Source {
    /// Evaluates the games, and reports each row that has none that `measure` applies to.
    pub fn read(
        &self,
        file: Option<&Path>,
        measure: Measure,
        flags: &ListFlags,
    ) -> io::Result<List> {
        let rows = match file {
            Some(path) => flags.common.read_games(path, self.column.as_deref())?,
            None => {
                let games = self.born_by.and_then(Game::born_by).unwrap_or_default();
                let row = |(line, game): (usize, Game)| Row {
                    line,
                    cells: Ok([game.to_string()]),
                    name: None,
                };
                (1..).zip(games).map(row).collect()
            }
        };
        let effort = flags.effort();
        let bar = progress::bar(rows.len() as u64, "games");
        let evaluate = |row: &Row<1>| -> Result<Subject, Failure> {
            bar.inc(1);
            let [text] = row.cells.as_ref().map_err(Failure::new)?;
            Failure::catch(&effort.for_game(), || {
                let mut session = if file.is_some() {
                    flags.common.session()
                } else {
                    Session::default()
                };
                let game = session
                    .subject(text)
                    .map_err(|error| Failure::of_input(&error, "", row.line))?;
                measure.prepare(&game)?;
                Ok(game)
            })
        };
        let games: Vec<_> = rows.par_iter().map(evaluate).collect();
        bar.finish_and_clear();

        let mut list = List::default();
        let inputs = rows
            .iter()
            .flat_map(|row| &row.cells)
            .map(|[text]| text.as_str());
        let mut digest = flags.common.reading.digest(inputs);
        for (Row { line, cells, name }, game) in rows.into_iter().zip(games) {
            match game {
                Ok(game) => {
                    let [text] = cells.unwrap_or_default();
                    list.is_named.push(name.is_some());
                    let name = name.unwrap_or_else(|| text.clone());
                    digest.update(serde_json::to_string(&[&text, &name])?);
                    list.named.names.push(name);
                    list.named.games.push(game);
                    list.lines.push(line);
                }
                Err(failure) => {
                    say(failure.within(format_args!("line {line}")).report);
                    list.named.left_out += 1;
                }
            }
        }
        list.named.digest = format!("{:x}", digest.finalize());
        if list.lines.is_empty() {
            return Err(io::Error::other(
                "the list has no game to measure; if it is a table, give the heading of the games \
                 with --column",
            ));
        }
        Ok(list)
    }
}
