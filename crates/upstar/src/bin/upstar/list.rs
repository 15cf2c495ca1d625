//! A list of games with their names, from a file or from the games born by a day.

use std::io;
use std::path::PathBuf;

use clap::Args;
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use upstar::{Game, Subject};
use upstar_distance::Gauge;

use crate::flags::{Common, LEAST_TIME_FOR_GAMES};
use crate::report::Failure;
use crate::table::{self, Row};
use crate::{lines, measure, progress, say};

/// The headings that a column of games may have, most likely first.
const GAME_COLUMNS: [&str; 6] = ["game", "games", "expression", "position", "value", "g"];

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
    pub fn read(&self, file: Option<&PathBuf>, gauge: &Gauge, common: &Common) -> io::Result<List> {
        let rows = match (file, self.born_by.and_then(Game::born_by)) {
            (Some(path), _) => {
                self.rows(&lines::read_all(path)?).map_err(|cause| lines::error_in(path, cause))?
            }
            (None, games) => (1..)
                .zip(games.unwrap_or_default())
                .map(|(line, game)| Row { line, cells: Ok([game.to_string()]), name: None })
                .collect(),
        };
        let bar = progress::bar(rows.len() as u64, "games");
        let evaluate = |row: &Row<1>| {
            bar.inc(1);
            let [text] = row.cells.as_ref().map_err(|message| Failure::new(message.clone()))?;
            Failure::catch(&common.budget(gauge.time.max(LEAST_TIME_FOR_GAMES)), || {
                let mut session = if file.is_some() { common.session() } else { upstar::Session::default() };
                let game = measure::subject(&mut session, text, "", row.line)?;
                gauge.measure.prepare(&game)?;
                Ok(game)
            })
        };
        let games: Vec<_> = rows.par_iter().map(evaluate).collect();
        bar.finish_and_clear();
        let mut list = List::default();
        let mut digest = Sha256::new_with_prefix([u8::from(common.reads_cgsuite_output())]);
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

    fn rows(&self, lines: &[String]) -> Result<Vec<Row<1>>, String> {
        if let Some(column) = &self.column {
            return table::read(lines, [column]).map_err(|cause| {
                let first = lines.iter().find(|line| !line.trim().is_empty() && !table::is_comment(line));
                format!("{cause}; the file begins `{}`", upstar_script::clip(first.map_or("", |line| line)))
            });
        }
        let headed = GAME_COLUMNS
            .into_iter()
            .filter_map(|column| Some((table::header_line(lines, [column])?, column)));
        match headed.min_by_key(|&(line, _)| line) {
            Some((_, column)) => table::read(lines, [column]),
            None if table::header_line(lines, ["name"]).is_some() => {
                Err("no column is headed game; give the heading of the games with --column".into())
            }
            None => Ok(table::read_plain(lines)),
        }
    }
}
