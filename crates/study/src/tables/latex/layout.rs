//! Fitting the columns of a table into the width of a page.
//!
//! Long cells are set on several lines. If the columns are too many even so, the table is set in
//! parts, each of which begins with the column that names the rows.

/// The width of the text in the class `article`, in ems of the size that tables are set in.
pub const PAGE_WIDTH: f64 = 35.5;
/// The space between two columns.
const GAP: f64 = 1.3;
/// No column is squeezed to less than this.
const NARROWEST: f64 = 7.0;

/// The room that the cells of a column need, in ems.
#[derive(Clone, Copy, Default)]
pub struct Need {
    /// The width at which each cell takes one line.
    pub width: f64,
    /// The width of the widest thing that cannot be broken.
    pub least_width: f64,
}

impl Need {
    fn narrowest(self) -> f64 {
        self.width.min(self.least_width.max(NARROWEST))
    }
}

/// A column in one part of a table.
#[derive(Debug, PartialEq)]
pub struct Placed {
    pub column: usize,
    /// The width of its lines, if some cell needs more than one.
    pub wrapped_at: Option<f64>,
}

/// The parts of a table whose columns have these `needs`.
pub fn parts(needs: &[Need]) -> Vec<Vec<Placed>> {
    let mut parts = Vec::new();
    let mut part = vec![0];
    for column in 1..needs.len() {
        part.push(column);
        if part.len() > 2 && spare_room(&part, needs) < 0.0 {
            part.pop();
            parts.push(placed(&part, needs));
            part = vec![0, column];
        }
    }
    parts.push(placed(&part, needs));
    parts
}

/// What is left of the page when the columns of `part` are at their narrowest.
fn spare_room(part: &[usize], needs: &[Need]) -> f64 {
    let columns: f64 = part.iter().map(|&column| needs[column].narrowest()).sum();
    PAGE_WIDTH - columns - GAP * (part.len() - 1) as f64
}

/// Shares the spare room among the columns that lack some. Those that lack little get all that they
/// lack, and the others get more as they lack more.
fn placed(part: &[usize], needs: &[Need]) -> Vec<Placed> {
    let lack = |column: usize| needs[column].width - needs[column].narrowest();
    let claim = |column: usize| lack(column).sqrt();
    let mut waiting = part.to_vec();
    waiting.sort_by(|&a, &b| lack(a).total_cmp(&lack(b)));
    let mut spare = spare_room(part, needs).max(0.0);
    let mut placed = Vec::new();
    for (place, &column) in waiting.iter().enumerate() {
        let claims: f64 = waiting[place..].iter().map(|&other| claim(other)).sum();
        let is_whole = lack(column) * claims <= spare * claim(column);
        let share = if is_whole {
            lack(column)
        } else {
            spare * claim(column) / claims
        };
        spare -= share;
        let wrapped_at = (!is_whole).then(|| needs[column].narrowest() + share);
        placed.push(Placed { column, wrapped_at });
    }
    placed.sort_by_key(|placed| placed.column);
    placed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_fits_the_page_and_every_column_is_set_once() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let count = random.usize(1..30);
            let need = |_| Need {
                width: 60.0 * random.f64().powi(4),
                least_width: 0.0,
            };
            let needs: Vec<Need> = (0..count).map(need).collect();
            let mut columns = vec![0];
            for part in parts(&needs) {
                let width = |it: &Placed| it.wrapped_at.unwrap_or(needs[it.column].width) + GAP;
                assert!(part.iter().map(width).sum::<f64>() - GAP <= PAGE_WIDTH + 1e-9);
                assert_eq!(part[0].column, 0);
                columns.extend(part[1..].iter().map(|placed| placed.column));
            }
            assert_eq!(columns, Vec::from_iter(0..count));
        }
    }
}
