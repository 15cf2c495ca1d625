//! A list of games with their names, from a file or from the games born by a day.

use std::io;
use std::path::PathBuf;

use crate::{Game, Subject};
use clap::Args;
use rayon::prelude::*;
use sha2::Digest;
use upstar_study::TimedMeasure;

use crate::command::files::Row;
use crate::command::flags::{Common, LEAST_TIME_FOR_GAMES};
use crate::command::report::Failure;
use crate::command::{files, measure, progress, say};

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
    pub names: Vec<String>,
    pub games: Vec<Subject>,
    /// Each game's line in the file, or its place among those born by a day.
    pub lines: Vec<usize>,
    /// Of the text of the good rows.
    pub digest: String,
    /// How many rows were bad.
    pub left_out: usize,
}

impl Source {
    /// Evaluates the games, and reports each row that has none that `gauge` can measure.
    pub fn read(
        &self,
        file: Option<&PathBuf>,
        gauge: &TimedMeasure,
        common: &Common,
    ) -> io::Result<List> {
        let rows = match (file, self.born_by.and_then(Game::born_by)) {
            (Some(path), _) => common.read(|| {
                files::read_games(path, self.column.as_deref(), upstar_script::could_be_game)
            })?,
            (None, games) => (1..)
                .zip(games.unwrap_or_default())
                .map(|(line, game)| Row {
                    line,
                    cells: Ok([game.to_string()]),
                    name: None,
                })
                .collect(),
        };
        let bar = progress::bar(rows.len() as u64, "games");
        let evaluate = |row: &Row<1>| {
            bar.inc(1);
            let [text] = row
                .cells
                .as_ref()
                .map_err(|message| Failure::new(message.clone()))?;
            Failure::catch(&common.budget(gauge.time.max(LEAST_TIME_FOR_GAMES)), || {
                let mut session = if file.is_some() {
                    common.session()
                } else {
                    crate::Session::default()
                };
                let game = measure::subject(&mut session, text, "", row.line)?;
                gauge.measure.prepare(&game)?;
                Ok(game)
            })
        };
        let games: Vec<_> = rows.par_iter().map(evaluate).collect();
        bar.finish_and_clear();
        let mut list = List::default();
        let mut digest = common.digest_start();
        for (Row { line, cells, name }, game) in rows.into_iter().zip(games) {
            match game {
                Ok(game) => {
                    let [text] = cells.unwrap_or_default();
                    let name = name.unwrap_or_else(|| text.clone());
                    digest.update(serde_json::json!([text, name]).to_string());
                    list.names.push(name);
                    list.games.push(game);
                    list.lines.push(line);
                }
                Err(failure) => {
                    say(failure.within(&format!("line {line}")).report);
                    list.left_out += 1;
                }
            }
        }
        list.digest = format!("{:x}", digest.finalize());
        if list.games.is_empty() {
            return Err(io::Error::other(
                "the list has no game to measure; if it is a table, give the heading of the games with --column",
            ));
        }
        Ok(list)
    }
}
