//! The sparse, rectangular assignment problem, with its dual prices.
//!
//! This is the Hungarian method by shortest augmenting paths. The rows are assigned one at a time,
//! each along the alternating path to an empty column that loses least.

use upstar_values::Budget;

use super::pairs::Pair;
use crate::alignment::NONE;
use crate::graph::grouping::group;

const ROWS_PER_CHECK: usize = 64;
/// This is the loss of a column that no path has reached.
const UNREACHED: i64 = i64::MAX;

pub(super) struct Assignment {
    /// The place of the pair of each row.
    pub chosen: Vec<u32>,
    /// Prices of the columns that prove the assignment best.
    pub prices: Vec<i64>,
}

/// Why no assignment was found.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Failure {
    /// Some rows have too few columns between them.
    Infeasible,
    /// The budget ran out.
    OutOfTime,
}

/// Chooses one pair in each row and at most one in each column, of the greatest total profit.
pub(super) fn solve(
    row_starts: &[u32],
    pairs: &[Pair],
    profits: &[i64],
    columns: usize,
    budget: &Budget,
) -> Result<Assignment, Failure> {
    let rows = row_starts.len() - 1;
    let mut chosen = vec![NONE; rows];
    // This is the row that holds each column.
    let mut holders = vec![NONE; columns];
    let mut prices = vec![0; columns];
    // For each column reached, these hold the least loss on a path to it and its last pair.
    let mut losses = vec![UNREACHED; columns];
    let mut via = vec![NONE; columns];
    let mut frontier = Vec::<u32>::new();
    let mut settled = Vec::<u32>::new();
    for start in 0..rows {
        if start % ROWS_PER_CHECK == ROWS_PER_CHECK - 1 && budget.expired().is_some() {
            return Err(Failure::OutOfTime);
        }

        // Dijkstra's algorithm finds the nearest empty column.
        let mut row = start;
        let mut offset = 0;
        let end = loop {
            let places = group(row_starts, row);
            let offers = pairs[places.clone()].iter().zip(&profits[places.clone()]);
            for (place, (pair, profit)) in places.zip(offers) {
                let column = pair.column as usize;
                let loss = offset - profit + prices[column];
                if loss < losses[column] {
                    if losses[column] == UNREACHED {
                        frontier.push(pair.column);
                    }
                    losses[column] = loss;
                    via[column] = place as u32;
                }
            }
            // Among ties an empty column ends the search soonest.
            let rank = |&(_, &column): &(usize, &u32)| {
                2 * losses[column as usize] + i64::from(holders[column as usize] != NONE)
            };
            let Some((place, _)) = frontier.iter().enumerate().min_by_key(rank) else {
                return Err(Failure::Infeasible);
            };
            let nearest = frontier.swap_remove(place) as usize;
            if holders[nearest] == NONE {
                break nearest;
            }
            settled.push(nearest as u32);
            row = holders[nearest] as usize;
            offset = losses[nearest] + profits[chosen[row] as usize] - prices[nearest];
        };

        // The new prices leave each row with a pair that is its best, net of price.
        for column in settled.drain(..) {
            prices[column as usize] += losses[end] - losses[column as usize];
            losses[column as usize] = UNREACHED;
        }
        for column in frontier.drain(..) {
            losses[column as usize] = UNREACHED;
        }
        losses[end] = UNREACHED;

        // Each row on the path takes the next column, and releases its own to the row before.
        let mut place = via[end];
        loop {
            let pair = pairs[place as usize];
            holders[pair.column as usize] = pair.row;
            let released = std::mem::replace(&mut chosen[pair.row as usize], place);
            if released == NONE {
                break;
            }
            place = via[pairs[released as usize].column as usize];
        }
    }
    Ok(Assignment { chosen, prices })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prices_prove_the_assignment_best() {
        let mut rng = fastrand::Rng::with_seed(4);
        let pairs: Vec<Pair> = (0..20)
            .map(|place| Pair::new(place / 5, place % 5))
            .collect();
        for _ in 0..100 {
            let profits: Vec<i64> = pairs.iter().map(|_| rng.i64(0..10)).collect();
            let Assignment { chosen, prices } =
                solve(&[0, 5, 10, 15, 20], &pairs, &profits, 5, &Budget::default()).unwrap();
            let columns = chosen
                .iter()
                .fold(0u32, |set, place| set | 1 << (place % 5));
            assert_eq!(columns.count_ones(), 4);
            assert!(prices.iter().all(|&price| price >= 0));
            let best_net = |row: &[i64]| (0..5).map(|v| row[v] - prices[v]).max().unwrap();
            let dual = prices.iter().sum::<i64>() + profits.chunks(5).map(best_net).sum::<i64>();
            let primal: i64 = chosen.iter().map(|&place| profits[place as usize]).sum();
            assert_eq!(primal, dual);
        }
    }

    #[test]
    fn two_rows_with_one_column_have_no_assignment() {
        let pairs = [Pair::new(0, 0), Pair::new(1, 0)];
        let result = solve(&[0, 1, 2], &pairs, &[1, 1], 1, &Budget::default());
        assert_eq!(result.err(), Some(Failure::Infeasible));
    }
}
