//! Rectangles of small numbers, and their text.

use smallvec::SmallVec;
use upstar_values::{Limit, budget, limits};

use crate::Misread;

/// Each cell is a place in some list of pieces. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid {
    rows: u32,
    columns: u32,
    cells: SmallVec<[u8; 24]>,
}

impl Grid {
    /// A grid with `piece` in every cell.
    pub fn filled(rows: usize, columns: usize, piece: u8) -> Grid {
        if rows.max(1).saturating_mul(columns.max(1)) > limits::RANGE {
            budget::halt(Limit::GridCells);
        }
        budget::reserve(rows * columns);
        Grid {
            rows: rows as u32,
            columns: columns as u32,
            cells: SmallVec::from_elem(piece, rows * columns),
        }
    }

    /// Reads rows between bars or line breaks. Spaces are skipped, and so is case unless `pieces` has a letter in both.
    pub fn parse(text: &str, pieces: &str) -> Result<Grid, Misread> {
        let (mut grid, mut length, mut row_start) = (Grid::filled(0, 0, 0), 0, 0);
        let mut after_bar = false;
        for (place, symbol) in text.char_indices().chain([(text.len(), '\n')]) {
            budget::tick();
            let exact = pieces.chars().position(|piece| piece == symbol);
            let piece = exact.or_else(|| {
                pieces
                    .chars()
                    .position(|piece| piece.to_lowercase().eq(symbol.to_lowercase()))
            });
            if let Some(piece) = piece.and_then(|piece| u8::try_from(piece).ok()) {
                row_start = if length == 0 { place } else { row_start };
                grid.cells.push(piece);
                (length, after_bar) = (length + 1, false);
            } else if matches!(symbol, '|' | '\n' | '\r') {
                if length > 0 && grid.rows > 0 && length != grid.columns
                    || length == 0 && after_bar && symbol == '|'
                {
                    let cause = format!(
                        "row {} has {length} cell(s), and the first has {}",
                        grid.rows + 1,
                        grid.columns
                    );
                    return Err(Misread::at(
                        text,
                        if length == 0 { place } else { row_start },
                        cause,
                    ));
                } else if length > 0 {
                    (grid.rows, grid.columns) = (grid.rows + 1, length);
                }
                (length, after_bar) = (0, symbol == '|');
            } else if !symbol.is_whitespace() && symbol != '\u{feff}' {
                let known: Vec<String> = pieces.chars().map(String::from).collect();
                return Err(Misread::at(
                    text,
                    place,
                    format!(
                        "{symbol:?} is not a piece; the pieces are {}",
                        known.join(" ")
                    ),
                ));
            }
        }
        Ok(grid)
    }

    /// The rows between bars. `None` if a cell has no character in `pieces`.
    pub fn to_text(&self, pieces: &str) -> Option<String> {
        let pieces: Vec<char> = pieces.chars().collect();
        let row = |cells: &[u8]| {
            cells
                .iter()
                .map(|&cell| pieces.get(cell as usize))
                .collect::<Option<String>>()
        };
        Some(
            self.cells
                .chunks(self.columns().max(1))
                .map(row)
                .collect::<Option<Vec<_>>>()?
                .join("|"),
        )
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns as usize
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The cells, to change.
    pub fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.cells
    }

    /// The place among the cells of a row and a column, unless that is off the edge.
    pub fn place(&self, row: i64, column: i64) -> Option<usize> {
        let is_inside =
            (0..self.rows.into()).contains(&row) && (0..self.columns.into()).contains(&column);
        is_inside.then(|| row as usize * self.columns() + column as usize)
    }

    /// The row and the column of a place.
    pub fn coordinates(&self, place: usize) -> (i64, i64) {
        (
            (place as u32 / self.columns).into(),
            (place as u32 % self.columns).into(),
        )
    }

    /// The places that share an edge with this one.
    pub fn neighbours(&self, place: usize) -> impl Iterator<Item = usize> {
        let (row, column) = self.coordinates(place);
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |(down, right)| self.place(row + down, column + right))
    }

    /// The places that steps between neighbours reach from `start`, where each step must be to one that `belongs`.
    pub fn flood(
        &self,
        start: usize,
        seen: &mut [bool],
        belongs: impl Fn(u8) -> bool,
    ) -> SmallVec<[usize; 16]> {
        let (mut region, mut next) = (SmallVec::from_elem(start, 1), 0);
        seen[start] = true;
        while let Some(&place) = region.get(next) {
            budget::tick();
            next += 1;
            region.extend(self.neighbours(place).filter(|&other| {
                belongs(self.cells[other]) && !std::mem::replace(&mut seen[other], true)
            }));
        }
        region
    }

    /// The least rectangle around `places`, with `padding` in its other cells.
    pub fn cropped(&self, places: &[usize], padding: u8) -> Grid {
        let points = || places.iter().map(|&place| self.coordinates(place));
        let Some(first) = points().next() else {
            return Grid::filled(0, 0, padding);
        };
        let (top, left) = points().fold(first, |least, point| {
            (least.0.min(point.0), least.1.min(point.1))
        });
        let (bottom, right) = points().fold(first, |most, point| {
            (most.0.max(point.0), most.1.max(point.1))
        });
        let mut grid = Grid::filled(
            (bottom - top + 1) as usize,
            (right - left + 1) as usize,
            padding,
        );
        for (&place, (row, column)) in places.iter().zip(points()) {
            budget::tick();
            grid.cells[((row - top) * (right - left + 1) + column - left) as usize] =
                self.cells[place];
        }
        grid
    }

    /// The edge-connected regions between the cells that hold `wall`, each cropped and padded with it.
    pub fn regions(&self, wall: u8) -> Vec<Grid> {
        let (mut seen, mut regions) = (
            SmallVec::<[bool; 64]>::from_elem(false, self.cells.len()),
            Vec::new(),
        );
        for start in 0..self.cells.len() {
            if self.cells[start] != wall && !seen[start] {
                regions
                    .push(self.cropped(&self.flood(start, &mut seen, |cell| cell != wall), wall));
            }
        }
        regions
    }
}
