//! Lists of the pairs that an alignment may use, and what follows from its being one to one.

use rustc_hash::FxHashMap;

use crate::alignment::NONE;
use crate::graph::grouping::Groups;
use crate::graph::{Graph, SOURCE, Side};

/// The first graph's vertices are the rows, and the second's are the columns.
pub(super) const ROWS: Side = Side::First;
pub(super) const COLUMNS: Side = Side::Second;

/// A row and a column that may be partners. They are vertices, unless a model has renumbered them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pair {
    pub row: u32,
    pub column: u32,
}

impl Pair {
    /// Every alignment has this pair.
    pub const SOURCES: Pair = Pair::new(SOURCE, SOURCE);

    #[inline]
    pub const fn new(row: u32, column: u32) -> Pair {
        Pair { row, column }
    }
}

/// This finds a pair's place in a list.
pub(super) enum PairIndex {
    Table { columns: usize, places: Vec<u32> },
    Map(FxHashMap<Pair, u32>),
}

impl PairIndex {
    /// A table if `pairs` would fill enough of one, and otherwise a map.
    pub fn new(graphs: [&Graph; 2], pairs: &[Pair]) -> PairIndex {
        let [rows, columns] = graphs.map(Graph::vertex_count);
        if rows.saturating_mul(columns) > 8 * pairs.len() {
            return PairIndex::sparse(pairs);
        }
        let mut places = vec![NONE; rows * columns];
        for (place, pair) in (0..).zip(pairs) {
            places[pair.row as usize * columns + pair.column as usize] = place;
        }
        PairIndex::Table { columns, places }
    }

    pub fn sparse(pairs: &[Pair]) -> PairIndex {
        PairIndex::Map(pairs.iter().copied().zip(0..).collect())
    }

    #[inline]
    pub fn place(&self, pair: Pair) -> Option<u32> {
        match self {
            PairIndex::Table { columns, places } => {
                let place = places[pair.row as usize * columns + pair.column as usize];
                (place != NONE).then_some(place)
            }
            PairIndex::Map(places) => places.get(&pair).copied(),
        }
    }
}

/// Every row takes exactly one pair, so a row with one left claims its column from the other rows.
/// Clears `alive` accordingly. Gives the number of pairs left in each row, or `None` if a row has
/// none.
pub(super) fn propagate(
    pairs: &[Pair],
    alive: &mut [bool],
    rows: usize,
    columns: usize,
) -> Option<Vec<u32>> {
    let mut remaining = vec![0u32; rows];
    // The xor of the places left in a row is the place of its last pair.
    let mut last = vec![0u32; rows];
    for (place, (pair, &alive)) in (0..).zip(pairs.iter().zip(&*alive)) {
        remaining[pair.row as usize] += u32::from(alive);
        last[pair.row as usize] ^= if alive { place } else { 0 };
    }
    let mut claims: Vec<usize> = (0..rows).filter(|&row| remaining[row] <= 1).collect();
    if claims.is_empty() {
        return Some(remaining);
    }
    let keys = pairs.iter().map(|pair| pair.column as usize);
    let by_column = Groups::new(columns, keys.zip(0..));
    while let Some(row) = claims.pop() {
        if remaining[row] == 0 {
            return None;
        }
        let claimed = last[row];
        for &place in by_column.get(pairs[claimed as usize].column as usize) {
            if place == claimed || !alive[place as usize] {
                continue;
            }
            alive[place as usize] = false;
            let rival = pairs[place as usize].row as usize;
            remaining[rival] -= 1;
            last[rival] ^= place;
            if remaining[rival] <= 1 {
                claims.push(rival);
            }
        }
    }
    Some(remaining)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_claim_leads_to_the_next() {
        let pairs = [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (2, 3)].map(|(u, v)| Pair::new(u, v));
        let mut alive = [true; 6];
        assert_eq!(propagate(&pairs, &mut alive, 3, 4), Some(vec![1, 1, 2]));
        assert_eq!(alive, [true, false, true, false, true, true]);
    }

    #[test]
    fn two_rows_cannot_share_their_only_column() {
        let pairs = [Pair::new(0, 0), Pair::new(1, 0)];
        assert_eq!(propagate(&pairs, &mut [true; 2], 2, 1), None);
    }
}
