//! Results as tables, and tables as LaTeX.
//!
//! A result says once how it is a table, by [`Tabular`]. The cells keep their types, so a game is
//! set as mathematics, a name stays text, and bounds are marked as bounds. What the result's text
//! says besides its rows, such as a verdict and whether it is proved, becomes the notes.
//!
//! ```
//! # mod upstar { pub mod study { pub use upstar_study::*; } pub use upstar_values::*; }
//! use upstar::Game;
//! use upstar::study::{Tabular, advise};
//!
//! let latex = advise(&[Game::integer(1).switch()]).to_latex();
//! assert!(latex.contains(r"1 & $\pm 1$ & $0$ & $1$ \\"));
//! ```

mod latex;
mod phrase;
mod stored;

pub use latex::to_latex;
#[doc(hidden)]
pub use latex::{
    LATEX_CLOSING, LATEX_OPENING, can_be_set, latex_fragment, latex_spaced, latex_text,
    latex_typed, read_latex_typed,
};
pub use phrase::Phrase;
pub(crate) use phrase::phrase;
pub(crate) use stored::StoredLabel;
use upstar_values::budget;

/// A table keeps only as many rows as have this many cells, which fill some hundreds of pages.
const MOST_CELLS: usize = 50_000;

/// A result that can be set as one table or as several.
pub trait Tabular {
    /// Its tables, in order.
    fn tables(&self) -> Vec<Table>;

    /// Its tables as LaTeX, which is what `--format latex` prints.
    fn to_latex(&self) -> String {
        to_latex(&self.tables())
    }
}

/// The heading of a column, and how its cells line up.
#[derive(Clone, Debug)]
pub struct Column {
    heading: Phrase,
    is_numeric: bool,
}

impl Column {
    /// A column of words or of games, which line up on the left.
    pub fn text(heading: impl Into<Phrase>) -> Column {
        Column {
            heading: heading.into(),
            is_numeric: false,
        }
    }

    /// A column of numbers, which line up on the right.
    pub fn numbers(heading: impl Into<Phrase>) -> Column {
        Column {
            heading: heading.into(),
            is_numeric: true,
        }
    }
}

/// Rows under headings, with a line above them and notes below. One without columns is only notes.
#[derive(Clone, Debug, Default)]
pub struct Table {
    title: Option<Phrase>,
    /// The first names the rows, and is repeated in each part of a table that is too wide.
    columns: Vec<Column>,
    rows: Vec<Vec<Phrase>>,
    rows_left_out: usize,
    notes: Vec<Phrase>,
}

impl Table {
    /// A table of `rows`, in which a short row ends in blanks. Rows past 50,000 cells are left out,
    /// and a note then says so.
    pub fn new(
        columns: Vec<Column>,
        rows: impl IntoIterator<Item = Vec<Phrase>, IntoIter: ExactSizeIterator>,
    ) -> Table {
        let rows = rows.into_iter();
        let count = rows.len();
        let room = (MOST_CELLS / columns.len().max(1)).max(1);
        let mut kept = Vec::new();
        for mut row in rows.take(room) {
            budget::tick();
            row.resize_with(columns.len(), Phrase::default);
            kept.push(row);
        }
        Table {
            columns,
            rows_left_out: count - kept.len(),
            rows: kept,
            ..Table::default()
        }
    }

    /// The same table, under a line that says what it is of.
    #[must_use]
    pub fn titled(self, title: impl Into<Phrase>) -> Table {
        Table {
            title: Some(title.into()),
            ..self
        }
    }

    /// The same table, with more sentences under it.
    #[must_use]
    pub fn noting(mut self, notes: impl IntoIterator<Item: Into<Phrase>>) -> Table {
        self.notes.extend(notes.into_iter().map(Into::into));
        self
    }
}

impl Tabular for Table {
    fn tables(&self) -> Vec<Table> {
        vec![self.clone()]
    }
}

impl<T: Tabular> Tabular for Vec<T> {
    fn tables(&self) -> Vec<Table> {
        self.iter().flat_map(T::tables).collect()
    }
}
