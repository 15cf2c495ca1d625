//! Fox and Geese on a board of any width that has no top (*Winning Ways*, chapter 20).
//!
//! Rows count upwards from 1, and the cells that are used have an even sum of row and column. Left
//! moves a goose one step diagonally down. Right slides the fox diagonally any way over empty
//! cells, by at most its range.
//!
//! No goose ever enters the row of the highest, or one above it. A fox that is there can pass for
//! ever, and the value is `off`. So a board with two spare rows on top gives the same values as the
//! endless one, and `fox_and_geese` solves that.

use std::sync::Arc;

use upstar_values::{Limit, Player, budget, limits};

use super::animals::{Animals, Cell, EMPTY, FOX};
use super::fox_and_geese;
use crate::family::{
    Argument, Definition, Family, Kind, LayoutSolver, Legend, Look, Meaning, Parameter, Reading,
    Rules, Surface, read_grid,
};
use crate::layout::{Grid, Layout, Pieces};
use crate::misread::Misread;
use crate::solver::GameValue;

const PIECES: Pieces = Pieces::Grid(".xo");

pub static GENERAL: Family = Family {
    path: "grid.GenFoxAndGeese",
    parameters: &[
        ("boardWidth", Some(Argument::Integer(8))),
        ("foxRange", Some(Argument::Integer(1))),
    ],
    rules: "Fox and Geese on a board with no top row, in which the fox slides up to `foxRange` \
        cells.",
    syntax: "The set of the geese's (row,column), and then the fox's; each has an even sum. Or the \
        board from its highest row down, where `x` is a goose, `o` the fox, and `.` empty.",
    example: ["GenFoxAndGeese(4)({(3,3),(4,2)},(1,1))", "{3|over}"],
    fields: &["geese", "fox"],
    field_values: Some(|layout| Animals::on(layout.grid()).fields()),
    build,
    legend: Legend {
        letters: &[
            Meaning::left('x', "goose", Look::Coloured),
            Meaning::right('o', "fox", Look::Coloured),
        ],
        surface: Surface::Chequered,
        ..Legend::USUAL
    },
    ..Family::PLAIN
};

pub static CEYLONESE: Family = Family {
    path: "grid.CeyloneseFoxAndGeese",
    parameters: &[],
    rules: "Fox and Geese on a board with no top row, in which the fox may slide two cells.",
    example: ["CeyloneseFoxAndGeese({(3,1),(3,3)},(2,4))", "off"],
    kind: Kind::Case(&GENERAL, |_| Ok([8, 2].map(Parameter::Integer).into())),
    ..GENERAL
};

#[derive(Clone)]
struct Endless {
    width: i64,
    range: i64,
    /// The same game on boards that have a top.
    bounded: Arc<dyn Definition>,
}

fn build(given: &[Parameter]) -> Result<Box<dyn Definition>, Misread> {
    let widest = (limits::BOARD_CELLS / 4) as i64;
    let width = match given[0] {
        Parameter::Integer(width) if (2..=widest).contains(&width) => width,
        _ => return Err(given[0].mismatch(&format!("a `boardWidth` from 2 to {widest}"))),
    };
    let range = match given[1] {
        Parameter::Integer(range @ 1..) => range.min(width),
        Parameter::Infinity => width,
        _ => return Err(given[1].mismatch("a `foxRange` that is 1 or more")),
    };
    let bounded = fox_and_geese::with_range(range as u32)?.into();
    Ok(Box::new(Endless {
        width,
        range,
        bounded,
    }))
}

impl Endless {
    fn is_used(&self, (row, column): Cell) -> bool {
        row >= 1 && (1..=self.width).contains(&column) && row % 2 == column % 2
    }

    /// Whether the solver has room for a board whose highest animal is in this row.
    fn has_room(&self, row: i64) -> bool {
        row <= limits::BOARD_CELLS as i64 / self.width - 2
    }

    /// The board from the highest animal's row down.
    fn layout(&self, animals: &Animals) -> Layout {
        let rows = animals.highest_row();
        animals.placed([rows, self.width], |row| rows - row)
    }

    /// Refuses a cell where no animal may start.
    fn checked(&self, cell: Cell) -> Result<Cell, Misread> {
        let (row, column) = cell;
        if !self.is_used(cell) {
            return Err(Misread::new(format!(
                "({row},{column}) is not a cell of the board: the row is 1 or more, the column is \
                 from 1 to {}, and their sum is even",
                self.width
            )));
        }
        if !self.has_room(row) {
            return Err(Misread::new(format!(
                "the board passes the limit of {} cells",
                limits::BOARD_CELLS
            )));
        }
        Ok(cell)
    }

    fn cell(&self, argument: &Argument) -> Result<Cell, Misread> {
        match *argument {
            Argument::Pair(row, column) => self.checked((row, column)),
            _ => Err(Misread::new(format!(
                "expected a row and a column, such as (3,1), found {argument}"
            ))),
        }
    }

    fn with_animals(&self, geese: &[Argument], fox: &Argument) -> Result<Layout, Misread> {
        let geese = geese.iter().map(|goose| self.cell(goose));
        let animals = Animals {
            geese: geese.collect::<Result<_, _>>()?,
            fox: self.cell(fox)?,
        };
        if animals.geese.contains(&animals.fox) {
            return Err(Misread::new(format!("a goose and the fox are at {fox}")));
        }
        Ok(self.layout(&animals))
    }

    /// The cells to which an animal at `from` can slide in one of `ways`.
    fn slides(&self, animals: &Animals, from: Cell, ways: &[Cell], range: i64) -> Vec<Cell> {
        let is_free = |&cell: &Cell| {
            self.is_used(cell) && cell != animals.fox && !animals.geese.contains(&cell)
        };
        let mut cells = Vec::new();
        for (up, right) in ways {
            let line = (1..=range).map(|steps| (from.0 + steps * up, from.1 + steps * right));
            cells.extend(line.take_while(is_free));
        }
        cells
    }
}

impl Definition for Endless {
    fn pieces(&self) -> Pieces {
        PIECES
    }

    fn read(&self, arguments: &[Argument]) -> Reading<Layout> {
        if let [Argument::List(geese), fox] = arguments {
            return Some(self.with_animals(geese, fox));
        }
        let trimmed = |grid: Grid| {
            let Some(first) = grid.cells().iter().position(|&cell| cell != EMPTY) else {
                return Layout::Grid(grid);
            };
            let kept: Vec<usize> = (first - first % grid.columns()..grid.cells().len()).collect();
            Layout::Grid(grid.cropped(&kept, EMPTY))
        };
        Some(read_grid(PIECES, arguments)?.map(trimmed))
    }

    fn check(&self, layout: &Layout) -> Result<(), Misread> {
        let grid = layout.grid();
        if grid.columns() as i64 != self.width {
            let cause = format!("the board needs {} columns", self.width);
            return Err(Misread::new(cause));
        }
        if grid.cells().iter().filter(|&&cell| cell == FOX).count() != 1 {
            return Err(Misread::new("the board needs one fox"));
        }
        let animals = Animals::on(grid);
        for &cell in animals.geese.iter().chain([&animals.fox]) {
            self.checked(cell)?;
        }
        Ok(())
    }

    fn may_be_occupied(&self, grid: &Grid, place: usize) -> bool {
        let (row, column) = grid.coordinates(place);
        grid.columns() as i64 == self.width && self.is_used((grid.rows() as i64 - row, column + 1))
    }

    fn solver(&self, _: &[&Layout]) -> Arc<dyn LayoutSolver> {
        Arc::new(self.clone())
    }

    fn is_impartial(&self) -> bool {
        false
    }
}

impl LayoutSolver for Endless {
    fn may_loop(&self) -> bool {
        true
    }

    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout> {
        const WAYS: [Cell; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
        let animals = Animals::on(layout.grid());
        let mut options = Vec::new();
        if player == Player::Left {
            for (place, &goose) in animals.geese.iter().enumerate() {
                for to in self.slides(&animals, goose, &WAYS[..2], 1) {
                    let mut moved = animals.clone();
                    moved.geese[place] = to;
                    options.push(self.layout(&moved));
                }
            }
        } else {
            for fox in self.slides(&animals, animals.fox, &WAYS, self.range) {
                if !self.has_room(fox.0) {
                    budget::halt(Limit::BoardCells);
                }
                let geese = animals.geese.clone();
                options.push(self.layout(&Animals { geese, fox }));
            }
        }
        options
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        let animals = Animals::on(layout.grid());
        let board = animals.placed([animals.highest_row() + 2, self.width], |row| row - 1);
        self.bounded.solver(&[&board]).value(&board)
    }

    fn forget(&self) {
        self.bounded.forget();
    }
}

/// What a table of Fox and Geese has for one cell of the board.
#[derive(Clone, Debug, PartialEq)]
pub enum FoxCell {
    /// No animal ever stands there.
    Unused,
    /// A goose stands there.
    Goose,
    /// The position has this value if the fox stands there.
    Value(GameValue),
}

impl Rules {
    /// In Fox and Geese, the value for each place of the fox, from the highest goose's row down.
    pub fn fox_values(&self, geese: &[Cell]) -> Result<Vec<Vec<FoxCell>>, Misread> {
        if self.family().path == fox_and_geese::FOX_AND_GEESE.path {
            return GENERAL.choose(Vec::new())?.fox_values(geese);
        }
        let Some(&Parameter::Integer(width)) = self.parameter("boardWidth") else {
            return Err(Misread::new(format!("{self} is not Fox and Geese")));
        };
        let Some(&(top, _)) = geese.iter().max() else {
            return Err(Misread::new("the table needs a goose"));
        };
        let pair = |&(row, column): &Cell| Argument::Pair(row, column);
        let flock = Argument::List(geese.iter().map(pair).collect());
        let entry = |cell: Cell| {
            if geese.contains(&cell) {
                return Ok(FoxCell::Goose);
            }
            if cell.0 % 2 != cell.1 % 2 {
                return Ok(FoxCell::Unused);
            }
            let position = self.position(&[flock.clone(), pair(&cell)])?;
            position.value().map(FoxCell::Value)
        };
        // A goose that is off the board is refused even if the fox has no place.
        let free = (1..)
            .map(|row| (2 * row - 1, 1))
            .find(|cell| !geese.contains(cell));
        self.position(&[
            flock.clone(),
            pair(&free.expect("the geese are finitely many")),
        ])?;
        let row = |row| (1..=width).map(|column| entry((row, column))).collect();
        (1..=top).rev().map(row).collect()
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::Loopy;

    use super::*;
    use crate::rulesets::whole_graph;

    #[test]
    fn values_are_those_of_the_graph_of_a_taller_board() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut checked = 0;
        while checked < 30 {
            let [width, range] = [rng.i64(2..6), rng.i64(1..4)];
            let rules = GENERAL.choose([width, range].map(Parameter::Integer).into());
            let rules = rules.unwrap();
            let mut cell = |rows| Argument::Pair(rng.i64(rows), rng.i64(1..=width));
            let geese = Argument::List(vec![cell(2..4), cell(3..4)]);
            let Ok(position) = rules.position(&[geese, cell(1..3)]) else {
                continue;
            };
            let solver = rules.definition().solver(&[]);
            let options = |layout: &Layout, player| {
                let mut options = solver.options(layout, player);
                options.retain(|option| option.grid().rows() <= 6);
                options
            };
            if let Some(expected) = whole_graph::value(position.layout().clone(), options, 200) {
                let value = position.value().unwrap();
                assert!(value.to_loopy() == expected, "{position}");
                checked += 1;
            }
        }
    }

    #[test]
    fn a_table_starts_at_the_highest_goose() {
        let rules = GENERAL.choose(vec![Parameter::Integer(3)]).unwrap();
        let table = rules.fox_values(&[(3, 1)]).unwrap();
        let off = FoxCell::Value((-&Loopy::on()).into());
        assert_eq!(table.len(), 3);
        assert_eq!(table[0], [FoxCell::Goose, FoxCell::Unused, off]);
        assert!(rules.fox_values(&[(3, 2)]).is_err());
    }
}
