//! Built-ins on grids, strips, coordinates and players.

use std::sync::Arc;

use upstar_rules::Grid;

use super::{Topic, table};
use crate::syntax::error::Fault;
use crate::value::builtin::Call;
use crate::value::collections::offsets;
use crate::value::{Computed, Datum, Value};

pub(super) static GRIDS: Topic = Topic {
    title: "Grids, coordinates and players",
    builtins: table! {
        Anything "Col" ("c") "the column of coordinates", "(4,7).Col" => "7", |a| Ok(a[0].point()?.1.into());
        Anything "ColCount" ("grid") "the number of columns", "Grid.Empty(2,5).ColCount" => "5", |a| Ok(a[0].grid()?.columns().into());
        Anything "FindAll" ("grid", "n") "the cells that hold n, row by row", r#"Strip.Parse("a.a", ".a").FindAll(1)"# => "[1,3]", find_all;
        Anything "Grid.Empty" ("rows", "columns") "a grid of zeros", "Grid.Empty(1,2)" => "Grid.FromRows([[0,0]])", |a| Ok(grid(Grid::filled(a[0].count()?, a[1].count()?, 0)));
        Anything "Grid.FromRows" ("rows") "the grid with these lists as rows; a cell holds 0 to 255", "Grid.FromRows([[0,1],[2,0]])[(2,1)]" => "2", |a| from_rows(&a[0]).map(grid);
        Anything "Grid.Parse" ("s", "chars") "the grid whose cells are places in `chars`, from 0; bars separate rows", r#"Grid.Parse(".a|a.", ".a").RowCount"# => "2", |a| Ok(grid(Grid::parse(a[0].text()?, a[1].text()?)?));
        Anything "IsInBounds" ("grid", "c") "whether c is a cell; reading one that is not gives `Nothing`", "Grid.Empty(2,2).IsInBounds((3,1))" => "false", |a| Ok(a[0].cell(&a[1])?.is_some().into());
        Anything "Opponent" ("player") "the other player", "Left.Opponent" => "Right", |a| Ok(a[0].player()?.opponent().into());
        Anything "Ordinal" ("player") "1 for Left and 2 for Right", "Right.Ordinal" => "2", |a| Ok((a[0].player()? as usize + 1).into());
        Anything "Row" ("c") "the row of coordinates", "(4,7).Row" => "4", |a| Ok(a[0].point()?.0.into());
        Anything "RowCount" ("grid") "the number of rows", "Grid.Empty(2,5).RowCount" => "2", |a| Ok(a[0].grid()?.rows().into());
        Anything "Sign" ("x") "1 for Left and -1 for Right, or the sign of a number", "Right.Sign" => "-1",
            |a| Ok(a[0].as_number().map_or_else(|| a[0].player().map(|player| player.sign().into()), |number| Ok(number.parts().0.signum()))?.into());
        Anything "Strip.Empty" ("length") "a strip of zeros", "Strip.Empty(3).Length" => "3", |a| Value::strip(Grid::filled(1, a[0].count()?, 0));
        Anything "Strip.FromRows" ("rows") "the strip with this one row", "Strip.FromRows([[0,1]])[2]" => "1", |a| Value::strip(from_rows(&a[0])?);
        Anything "Strip.Parse" ("s", "chars") "the strip whose cells are places in `chars`, from 0", r#"Strip.Parse("ba", ".ab")[1]"# => "2", |a| Value::strip(Grid::parse(a[0].text()?, a[1].text()?)?);
        Anything "UpdatedRange" ("strip", "i", "j", "n") "a copy with n in the cells from i to j", r#"Strip.Empty(4).UpdatedRange(2, 3, 1).ToString(".a")"# => r#"".aa.""#, updated_range;
    },
};

fn grid(grid: Grid) -> Value {
    Value(Datum::Grid(Arc::new(grid)))
}

fn from_rows(rows: &Value) -> Result<Grid, Fault> {
    let rows = rows
        .elements()?
        .iter()
        .map(|row| row.elements()?.iter().map(Value::piece).collect())
        .collect::<Result<Vec<Vec<u8>>, _>>()?;
    let mut grid = Grid::filled(rows.len(), rows.first().map_or(0, Vec::len), 0);
    if rows.iter().any(|row| row.len() != grid.columns()) {
        return Err(Fault::new("the rows must have one length"));
    }
    grid.cells_mut().copy_from_slice(&rows.concat());
    Ok(grid)
}

fn find_all(arguments: &Call) -> Computed {
    let (grid, piece) = (arguments[0].grid()?, arguments[1].piece()?);
    let cell = |place: usize| match grid.coordinates(place) {
        _ if matches!(arguments[0].0, Datum::Strip(_)) => (place + 1).into(),
        (row, column) => Value(Datum::Point(row + 1, column + 1)),
    };
    Ok((0..grid.cells().len())
        .filter(|&place| grid.cells()[place] == piece)
        .map(cell)
        .collect())
}

fn updated_range(arguments: &Call) -> Computed {
    let mut strip = arguments[0].grid()?.clone();
    let cells = offsets(&arguments[1], &arguments[2], strip.cells().len())?;
    strip.cells_mut()[cells].fill(arguments[3].piece()?);
    Ok(arguments[0].with_grid(strip))
}
