//! Lists and tables of games, as people save them. Every line that could be data is read or
//! reported.

use std::io;
use std::path::Path;

use upstar_values::{budget, clip};

use super::cells::{Record, quoted, split};
use super::spreadsheet::{is_date, without_text_mark};
use super::{error_in, read_lines};

/// The wanted cells of one row, or why they could not be read.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::files;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("games.csv");
/// std::fs::write(&path, "name,game\nstar,*\n")?;
/// let row = &files::read_games(&path, None, |_| true)?.rows[0];
/// assert_eq!((row.line, row.name.as_deref()), (2, Some("star")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Row<const N: usize> {
    /// Its line, from 1.
    pub line: usize,
    /// The cells, in the order asked for.
    pub cells: Result<[String; N], String>,
    /// What it has in a column headed `name`, or for a pair `id`.
    pub name: Option<String>,
}

/// The rows of a file.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::files;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("games.csv");
/// std::fs::write(&path, "game\n*\n2-Jan\n")?;
/// let table = files::read_games(&path, None, |_| true)?;
/// assert!(table.rows[0].cells.is_ok());
/// assert!(table.rows[1].cells.is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table<const N: usize> {
    /// The rows, good and bad, in order.
    pub rows: Vec<Row<N>>,
    /// The lines that were skipped as remarks, although they hold games.
    pub doubtful_remarks: Vec<usize>,
}

impl<const N: usize> Table<N> {
    /// What to tell the user of the remarks that may have been meant as rows, if there are any.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::files;
    ///
    /// let table = files::Table::<1> { rows: Vec::new(), doubtful_remarks: vec![3] };
    /// assert!(table.note().unwrap().contains("line(s) 3"));
    /// ```
    pub fn note(&self) -> Option<String> {
        if self.doubtful_remarks.is_empty() {
            return None;
        }
        let lines = clip(&crate::text::joined(&self.doubtful_remarks, ", "));
        Some(format!(
            "note: line(s) {lines} hold games, but begin as remarks do and were skipped"
        ))
    }
}

/// Whether some text gives a game. It tells a title from a row that has strayed above the header.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::files;
///
/// let is_integer: files::CouldBeGame = |text| text.parse::<i64>().is_ok();
/// assert!(!is_integer("My games"));
/// ```
pub type CouldBeGame = fn(&str) -> bool;

const SEPARATORS: [char; 3] = ['\t', ',', ';'];
/// The headings that a column of games may have, most likely first.
const GAME_HEADINGS: [&str; 8] = [
    "game",
    "games",
    "expression",
    "position",
    "value",
    "g",
    "term",
    "terms",
];
/// The headings of columns that only count or name the rows.
const INDEX_HEADINGS: [&str; 7] = ["name", "n", "index", "id", "#", "i", "k"];

/// The rows of a table with the columns g and h. `-` is standard input.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::files;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("games.csv");
/// std::fs::write(&path, "g,h\n{0,*|0},1/2\n")?;
/// let table = files::read_pairs(&path, |_| true)?;
/// assert_eq!(table.rows[0].cells.clone()?, ["{0,*|0}", "1/2"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_pairs(path: &Path, could_be_game: CouldBeGame) -> io::Result<Table<2>> {
    read_columns(&read_lines(path)?, ["g", "h"], could_be_game)
        .map_err(|cause| error_in(path, cause))
}

/// The rows of a list of games: one a line, or a table with a column of them. `-` is standard
/// input.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::files;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("games.csv");
/// std::fs::write(&path, "before;after\n*;*2\n")?;
/// let table = files::read_games(&path, Some("after"), |_| true)?;
/// assert_eq!(table.rows[0].cells.clone()?, ["*2"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_games(
    path: &Path,
    column: Option<&str>,
    could_be_game: CouldBeGame,
) -> io::Result<Table<1>> {
    games_in(&read_lines(path)?, column, could_be_game).map_err(|cause| error_in(path, cause))
}

fn games_in(
    lines: &[String],
    column: Option<&str>,
    could_be_game: CouldBeGame,
) -> Result<Table<1>, String> {
    if let Some(column) = column {
        return read_columns(lines, [column], could_be_game).map_err(|cause| {
            let first = lines
                .iter()
                .find(|line| !line.trim().is_empty() && !is_comment(line));
            format!(
                "{cause}; the file begins `{}`",
                clip(first.map_or("", |line| line))
            )
        });
    }
    if let Some(header) = Header::of_games(lines) {
        let is_present = |heading: &&str| !header.places_of(heading).is_empty();
        let heading = GAME_HEADINGS.into_iter().find(is_present);
        return header.rows(lines, [heading.expect("the header has one")], could_be_game);
    }
    let Some(header) = Header::find(lines, heads_index) else {
        return Ok(Table {
            rows: plain_rows(lines),
            doubtful_remarks: Vec::new(),
        });
    };
    let others = header
        .cells
        .iter()
        .filter(|cell| !cell.is_empty() && !is_one_of(&INDEX_HEADINGS, cell));
    match others.collect::<Vec<_>>()[..] {
        [only] if !could_be_game(only) => header.rows(lines, [only], could_be_game),
        _ => Err(
            "no column is headed game or term; give the heading of the games with --column".into(),
        ),
    }
}

fn is_one_of(headings: &[&str], cell: &str) -> bool {
    headings.iter().any(|name| name.eq_ignore_ascii_case(cell))
}

fn heading_count(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// Whether one of `cells` is the heading of a column of games.
fn heads_games(cells: &[String]) -> bool {
    cells.iter().any(|cell| is_one_of(&GAME_HEADINGS, cell))
}

/// Whether one of `cells` heads a column that counts or names the rows, and none is in braces.
fn heads_index(cells: &[String]) -> bool {
    // A lone `n` or `k` could be a game.
    let headings: &[&str] = if heading_count(cells) > 1 {
        &INDEX_HEADINGS
    } else {
        &["name"]
    };
    let has_index = cells.iter().any(|cell| is_one_of(headings, cell));
    has_index && !cells.iter().any(|cell| cell.contains('{'))
}

fn read_columns<const N: usize>(
    lines: &[String],
    headings: [&str; N],
    could_be_game: CouldBeGame,
) -> Result<Table<N>, String> {
    let names_all = |cells: &[String]| {
        headings
            .iter()
            .all(|heading| cells.iter().any(|cell| cell.eq_ignore_ascii_case(heading)))
    };
    let Some(header) = Header::find(lines, names_all) else {
        return Err(format!(
            "no header: a line must name the columns {}, between tabs, commas or semicolons",
            headings.join(" and ")
        ));
    };
    header.rows(lines, headings, could_be_game)
}

/// A remark has a space after its `#`, so that an id such as `#12`, or `#N/A`, is data.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches(' ');
    let is_remark = line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
    is_remark || line.trim_end() == "#" || line.starts_with("//") || line.starts_with("```")
}

/// The rows of a file that has one cell a line and no header.
fn plain_rows(lines: &[String]) -> Vec<Row<1>> {
    let mut rows = Vec::new();
    for (line, text) in (1..).zip(lines) {
        budget::tick();
        // A spreadsheet quotes a cell that has a comma, and may add empty cells after it.
        let text = text.trim().trim_end_matches(SEPARATORS);
        let cell = match quoted(text, &[], ',') {
            Some(cell) if cell.rest.is_empty() => cell.contents,
            _ => text.to_owned(),
        };
        if !cell.is_empty() && !is_comment(&cell) {
            rows.push(Row {
                line,
                cells: checked(&cell, "the row").map(|cell| [cell]),
                name: None,
            });
        }
    }
    rows
}

/// The text of a cell that should hold a game. `place` says where it is.
fn checked(cell: &str, place: &str) -> Result<String, String> {
    if cell.is_empty() {
        Err(format!("the row has nothing in {place}"))
    } else if is_date(cell) {
        Err(format!(
            "{place} holds the date or time {cell}; a spreadsheet may have made it from a game"
        ))
    } else if cell.starts_with('#') {
        Err(format!(
            "{place} holds `{}`, which is no game; a remark begins with `# `",
            clip(cell)
        ))
    } else {
        Ok(without_text_mark(cell).into())
    }
}

/// The line that names the columns.
struct Header {
    separator: char,
    cells: Vec<String>,
    /// The places of the lines that it takes.
    lines: std::ops::Range<usize>,
}

impl Header {
    /// The first line whose cells pass `is_header`.
    fn find(lines: &[String], is_header: impl Fn(&[String]) -> bool) -> Option<Header> {
        for start in (0..lines.len()).filter(|&start| !is_comment(&lines[start])) {
            budget::tick();
            for separator in SEPARATORS {
                let Record { cells, line_count } = split(&lines[start..], separator, false);
                if is_header(&cells) {
                    return Some(Header {
                        separator,
                        cells,
                        lines: start..start + line_count,
                    });
                }
            }
        }
        None
    }

    /// The line that heads a column of games.
    fn of_games(lines: &[String]) -> Option<Header> {
        let header = Header::find(lines, heads_games)?;
        // A line with the one word `Games` is a title, if the next line is a wider header.
        let has_text = |&line: &usize| !lines[line].trim_matches([' ', '\t', ',', ';']).is_empty();
        let is_wider = |cells: &[String]| heads_games(cells) && heading_count(cells) > 1;
        if heading_count(&header.cells) == 1
            && let Some(next) = (header.lines.end..lines.len()).find(has_text)
            && let Some(wider) = Header::find(&lines[..=next], is_wider)
        {
            return Some(wider);
        }
        Some(header)
    }

    fn places_of(&self, heading: &str) -> Vec<usize> {
        (0..self.cells.len())
            .filter(|&place| self.cells[place].eq_ignore_ascii_case(heading))
            .collect()
    }

    /// The row that `lines` begins with.
    fn split(&self, lines: &[String]) -> Record {
        let heeding_brackets = split(lines, self.separator, self.separator != '\t');
        if heeding_brackets.cells.len() < self.cells.len() {
            // An unclosed bracket must not hide the cells after it.
            let plain = split(lines, self.separator, false);
            if plain.cells.len() == self.cells.len() {
                return plain;
            }
        }
        heeding_brackets
    }

    /// The rows below the header. What stands above it is a title, and is reported only if it holds
    /// games.
    fn rows<const N: usize>(
        &self,
        lines: &[String],
        headings: [&str; N],
        could_be_game: CouldBeGame,
    ) -> Result<Table<N>, String> {
        let mut places = [0; N];
        for (place, heading) in places.iter_mut().zip(headings) {
            let [only] = self.places_of(heading)[..] else {
                return Err(format!(
                    "line {}: two columns are named {heading}",
                    self.lines.end
                ));
            };
            *place = only;
        }
        // Pairs often have ids. A game of a list goes by its text, unless it has a name.
        let name_headings = if N == 1 {
            &["name"][..]
        } else {
            &["name", "id"]
        };
        let name_place = name_headings
            .iter()
            .find_map(|heading| self.places_of(heading).first().copied());
        let mut table = Table {
            rows: Vec::new(),
            doubtful_remarks: Vec::new(),
        };
        let mut next = 0;
        while next < lines.len() {
            budget::tick();
            if next == self.lines.start {
                next = self.lines.end;
                continue;
            }
            let line = next + 1;
            let is_title = next < self.lines.start;
            let end = if is_title {
                self.lines.start
            } else {
                lines.len()
            };
            let Record { cells, line_count } = self.split(&lines[next..end]);
            let games = self.pick(&cells, places, headings);
            let holds_games = || {
                games
                    .as_ref()
                    .is_ok_and(|games| games.iter().all(|game| could_be_game(game)))
            };
            // A name or an id may begin with slashes.
            let is_id = cells[0].starts_with("//") && !cells[0].starts_with("// ");
            if is_comment(&lines[next]) && !(is_id && holds_games()) {
                if holds_games() {
                    table.doubtful_remarks.push(line);
                }
                next += 1;
                continue;
            }
            next += line_count;
            let is_blank = cells[1..].iter().all(String::is_empty)
                && (cells[0].is_empty() || is_comment(&cells[0]));
            if is_blank || cells == self.cells || is_title && !holds_games() {
                continue;
            }
            let name = match name_place.and_then(|place| cells.get(place)) {
                Some(name) if !name.is_empty() => Some(name.clone()),
                _ => None,
            };
            let cells = if is_title {
                Err(self.misplaced_row())
            } else {
                games
            };
            table.rows.push(Row { line, cells, name });
        }
        Ok(table)
    }

    fn misplaced_row(&self) -> String {
        let line = self.lines.start + 1;
        format!(
            "the row stands above the header, which is line {line}; move it down, or begin it \
             with `# `"
        )
    }

    /// The cells at `places`, which are in the columns with these `headings`.
    fn pick<const N: usize>(
        &self,
        cells: &[String],
        places: [usize; N],
        headings: [&str; N],
    ) -> Result<[String; N], String> {
        let width = self.cells.len();
        if cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            return Err(format!(
                "the row has {} cells and the header has {width}; quote a cell that holds the \
                 separator",
                cells.len()
            ));
        }
        let mut picked = [const { String::new() }; N];
        for ((game, place), heading) in picked.iter_mut().zip(places).zip(headings) {
            *game = checked(
                cells.get(place).map_or("", |cell| cell),
                &format!("column {heading}"),
            )?;
        }
        Ok(picked)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_are_found_under_any_usual_header() {
        let texts = [
            "*\n^",
            "Games\nname,game\na,*\nb,^",
            "n;height\n1;*\n2;^",
            "# a remark\ngame\n*\n\n^",
        ];
        for text in texts {
            let lines: Vec<String> = text.lines().map(String::from).collect();
            let table = games_in(&lines, None, |text| text.len() == 1).unwrap();
            let games = table.rows.into_iter().flat_map(|row| row.cells.unwrap());
            assert!(games.eq(["*", "^"]), "{text}");
        }
        assert!(games_in(&[], None, |_| true).unwrap().rows.is_empty());
    }
}
