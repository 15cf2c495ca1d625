//! A matrix as a square table, from memory or from a journal.

use std::io::{self, BufRead};

use upstar_distance::{Interval, Measure, Subject};

use super::journal::{FAILED, Journal};
use super::{Destination, Matrix, NamedGames};
use crate::distance::measure_note;
use crate::tables::{Column, Phrase, StoredLabel, Table, phrase};
use crate::text;

/// A matrix in LaTeX has at most this many games. That is some forty pages.
pub(super) const MOST_GAMES: usize = 100;
/// If a game takes more characters than this, the columns go by numbers.
const LONGEST_HEADING: usize = 12;

/// Refuses a list of `count` games if its table would be too large.
pub(super) fn check_size(count: usize) -> io::Result<()> {
    if count <= MOST_GAMES {
        return Ok(());
    }
    Err(io::Error::other(format!(
        "a matrix in LaTeX has at most {MOST_GAMES} games, and this list has {count}; write it as \
         CSV, or draw its heat map"
    )))
}

/// The table whose rows and columns go by `labels`, and whose row at each place is from `cells`.
fn square(measure: Measure, labels: &[Phrase], cells: impl Fn(usize) -> Vec<Phrase>) -> Table {
    let is_long = |label: &Phrase| label.to_string().chars().count() > LONGEST_HEADING;
    let is_numbered = labels.iter().any(is_long);
    let number = |place: usize| format!("({})", place + 1);
    let mut columns = vec![Column::text(measure.name())];
    for (place, label) in labels.iter().enumerate() {
        columns.push(match is_numbered {
            true => Column::numbers(number(place)),
            false => Column::numbers(label.clone()),
        });
    }
    let rows = labels.iter().enumerate().map(|(place, label)| {
        let label = match is_numbered {
            true => phrase![number(place), " ", label.clone()],
            false => label.clone(),
        };
        [vec![label], cells(place)].concat()
    });
    Table::new(columns, rows)
}

impl Matrix {
    /// Its table, for the `list` that it was measured from. It fails if the list is of another
    /// length, or has over 100 games.
    pub fn table(&self, list: &NamedGames) -> io::Result<Table> {
        if [list.games.len(), list.names.len()] != [self.size; 2] {
            return Err(io::Error::other("the matrix is of another list"));
        }
        check_size(self.size)?;
        let row = |place| self.row(place).map(Phrase::from).collect();
        let is_loopy = |game: &Subject| game.as_game().is_none();
        let note = measure_note(self.measure, list.games.iter().any(is_loopy));
        Ok(square(self.measure, &list.labels(), row)
            .noting([note])
            .noting(list.omission()))
    }
}

/// The note that `left_out` rows of a list are missing, if any are.
fn omission(left_out: usize) -> Option<Phrase> {
    (left_out > 0).then(|| format!("{left_out} bad row(s) of the list are left out.").into())
}

impl NamedGames {
    /// What a table of these games should say of the bad rows of their list, if it had any.
    pub fn omission(&self) -> Option<Phrase> {
        omission(self.left_out)
    }

    /// How a table shows each game: as mathematics if it goes by its text, and else by its name.
    fn labels(&self) -> Vec<Phrase> {
        let label = |(name, game): (&String, &Subject)| {
            if *name == text::of_subject(game) {
                Phrase::from(game)
            } else {
                Phrase::from(name.as_str())
            }
        };
        self.names.iter().zip(&self.games).map(label).collect()
    }
}

/// What a journal keeps of how to show the games, since a shard is merged without its list.
pub(super) fn labels(list: &NamedGames, destination: &Destination) -> Vec<StoredLabel> {
    if !destination.may_become_table(list.games.len()) {
        return Vec::new();
    }
    let labels = destination.labels.clone().unwrap_or_else(|| list.labels());
    labels.iter().map(StoredLabel::of).collect()
}

/// The table of a whole journal.
pub(super) fn of_journal(journal: &Journal) -> io::Result<Table> {
    let header = &journal.header;
    let size = header.names.len();
    check_size(size)?;
    let pairs = header.pairs();
    let mut cells = Vec::new();
    for line in journal.reader()?.lines().take(pairs.count() as usize) {
        cells.push(match line?.trim_end() {
            line if line.starts_with(FAILED) => Phrase::from("error"),
            line => match line.parse::<Interval>() {
                Ok(distance) => distance.into(),
                Err(_) => return Err(io::Error::other("the journal is damaged")),
            },
        });
    }
    let cell = |row, column| match pairs.place_of(row, column) {
        Some(pair) => cells[pair].clone(),
        None => Matrix::diagonal(header.measure).into(),
    };
    let row = |row| (0..size).map(|column| cell(row, column)).collect();
    let labels: Vec<Phrase> = (0..size).map(|place| header.label(place)).collect();

    let mut notes = vec![measure_note(header.measure, !header.loopy.is_empty())];
    if let count @ 1.. = journal.failures {
        notes.push(format!("{count} pair(s) met a limit, and have no distance.").into());
    }
    notes.extend(omission(header.left_out));
    Ok(square(header.measure, &labels, row).noting(notes))
}
