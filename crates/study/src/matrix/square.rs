//! Reading a journal, which has each pair once, as the rows of a square matrix.

use std::io::{self, BufRead};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use upstar_distance::Interval;

use super::journal::{FAILED, Journal, REMEMBERED_CELLS};

/// About this many cells are held at once.
const BAND_CELLS: usize = 1 << 21;

/// What a journal says of one pair.
pub enum Cell<'a> {
    Measured(Interval),
    /// The pair has no distance, for this reason.
    Failed(&'a str),
}

impl Cell<'_> {
    pub fn is_exact(&self) -> bool {
        matches!(self, Cell::Measured(distance) if distance.exact().is_some())
    }
}

/// Turns the lines of a journal into the bytes of some format.
pub struct Renderer<F> {
    render: F,
    /// The bytes for lines that have been met before.
    known: FxHashMap<String, Rc<[u8]>>,
    line: String,
}

impl<F: Fn(Cell) -> Vec<u8>> Renderer<F> {
    pub fn new(render: F) -> Renderer<F> {
        Renderer {
            render,
            known: FxHashMap::default(),
            line: String::new(),
        }
    }

    /// The next cell as it is rendered, and the length of its line in the journal.
    pub fn next(&mut self, reader: &mut impl BufRead) -> io::Result<(Rc<[u8]>, u64)> {
        self.line.clear();
        let length = reader.read_line(&mut self.line)? as u64;
        if let Some(bytes) = self.known.get(&self.line) {
            return Ok((bytes.clone(), length));
        }
        let text = self.line.trim_end();
        let cell = match text.strip_prefix(FAILED) {
            Some(cause) => Cell::Failed(cause),
            None => match text.parse() {
                Ok(distance) => Cell::Measured(distance),
                Err(_) => return Err(io::Error::other("the journal is damaged")),
            },
        };
        let bytes: Rc<[u8]> = (self.render)(cell).into();
        if self.known.len() < REMEMBERED_CELLS {
            self.known.insert(self.line.clone(), bytes.clone());
        }
        Ok((bytes, length))
    }
}

/// Gives `write` each row's number and rendered cells.
///
/// A band of rows needs the same band of columns from each earlier row, which goes on from where
/// the last band left it.
pub fn for_each_row(
    journal: &Journal,
    render: impl Fn(Cell) -> Vec<u8>,
    mut write: impl FnMut(usize, &[Rc<[u8]>]) -> io::Result<()>,
) -> io::Result<()> {
    let size = journal.header.names.len();
    let diagonal = Cell::Measured(super::Matrix::diagonal(journal.header.measure));
    let diagonal: Rc<[u8]> = render(diagonal).into();
    let mut renderer = Renderer::new(render);
    // For each row above the band, this is the offset of its first cell that is still needed.
    let mut cursors: Vec<u64> = Vec::new();
    // This is the offset of the first cell that has never been read.
    let mut offset = 0;
    let height = (BAND_CELLS / size.max(1)).max(1);
    for top in (0..size).step_by(height) {
        let bottom = size.min(top + height);
        let mut band = vec![Vec::with_capacity(size); bottom - top];
        for cursor in &mut cursors {
            let mut reader = journal.reader_at(*cursor, 8 * height)?;
            for row in &mut band {
                let (cell, length) = renderer.next(&mut reader)?;
                *cursor += length;
                row.push(cell);
            }
        }
        let mut reader = journal.reader_at(offset, 1 << 16)?;
        for row in top..bottom {
            let mut cells = std::mem::take(&mut band[row - top]);
            cells.push(diagonal.clone());
            for column in row + 1..size {
                if column == bottom {
                    cursors.push(offset);
                }
                let (cell, length) = renderer.next(&mut reader)?;
                offset += length;
                if let Some(later_row) = band.get_mut(column - top) {
                    later_row.push(cell.clone());
                }
                cells.push(cell);
            }
            write(row, &cells)?;
        }
    }
    Ok(())
}
