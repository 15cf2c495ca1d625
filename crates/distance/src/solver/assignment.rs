//! The sparse, rectangular assignment problem, by shortest augmenting paths, with its dual prices.

use upstar_values::Budget;

use super::candidates::Pair;
use crate::alignment::NONE;
use crate::graph::group;

pub(super) struct Assignment {
    /// The pair of each row.
    pub chosen: Vec<u32>,
    /// Prices of the columns that prove it best.
    pub prices: Vec<i64>,
}

/// Some rows have too few columns between them.
pub(super) struct Infeasible;

/// Chooses one pair in each row and at most one in each column, of the greatest total worth.
/// Gives `None` if the budget runs out first.
pub(super) fn solve(
    row_starts: &[u32],
    pairs: &[Pair],
    worths: &[i64],
    columns: usize,
    budget: &Budget,
) -> Result<Option<Assignment>, Infeasible> {
    let rows = row_starts.len() - 1;
    let (mut chosen, mut holders) = (vec![NONE; rows], vec![NONE; columns]);
    let mut prices = vec![0; columns];
    // For each column reached: the least loss on a path to it, and the pair at the end of that path.
    let (mut losses, mut via) = (vec![i64::MAX; columns], vec![NONE; columns]);
    let (mut frontier, mut settled) = (Vec::<u32>::new(), Vec::<u32>::new());
    for start in 0..rows {
        if start % 64 == 63 && budget.expired().is_some() {
            return Ok(None);
        }
        let (mut row, mut offset) = (start, 0);
        let end = loop {
            let places = group(row_starts, row);
            for ((place, &(_, column)), worth) in places
                .clone()
                .zip(&pairs[places.clone()])
                .zip(&worths[places])
            {
                let loss = offset - worth + prices[column as usize];
                if loss < losses[column as usize] {
                    frontier.extend((losses[column as usize] == i64::MAX).then_some(column));
                    (losses[column as usize], via[column as usize]) = (loss, place as u32);
                }
            }
            // Among ties an empty column ends the search soonest.
            let rank = |&(_, &column): &(usize, &u32)| {
                2 * losses[column as usize] + i64::from(holders[column as usize] != NONE)
            };
            let nearest = frontier.swap_remove(
                frontier
                    .iter()
                    .enumerate()
                    .min_by_key(rank)
                    .ok_or(Infeasible)?
                    .0,
            ) as usize;
            if holders[nearest] == NONE {
                break nearest;
            }
            settled.push(nearest as u32);
            row = holders[nearest] as usize;
            offset = losses[nearest] + worths[chosen[row] as usize] - prices[nearest];
        };
        settled
            .iter()
            .for_each(|&column| prices[column as usize] += losses[end] - losses[column as usize]);
        frontier
            .drain(..)
            .chain(settled.drain(..))
            .chain([end as u32])
            .for_each(|column| losses[column as usize] = i64::MAX);
        let mut place = via[end];
        while place != NONE {
            let (row, column) = pairs[place as usize];
            holders[column as usize] = row;
            let released = std::mem::replace(&mut chosen[row as usize], place);
            place = if released == NONE {
                NONE
            } else {
                via[pairs[released as usize].1 as usize]
            };
        }
    }
    Ok(Some(Assignment { chosen, prices }))
}
